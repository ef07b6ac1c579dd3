//! Abstraction heuristic, tabulated at load by regression from the goal. Admissible.
//!
//! It relaxes what the abstraction does, with every action open and at its least cost, and moves free. Each entry is a
//! partial state with its goal distance, and the step that leads to a cheaper entry. Entries are in order of cost, so
//! the first match is the bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::abstraction::{AbstractState, Abstraction, CostCase, Literals, NO_FLOOR, Shift, contradicts};
use crate::number::LIMIT;
use crate::plan::step::IMPOSSIBLE;

const MAX_ENTRIES: usize = 1024;

/// A table may have this many, which is under 64 KB, if that makes it whole. Otherwise more would only slow each look-up.
const MAX_ENTRIES_IF_WHOLE: usize = 1792;
/// Bounds the time and memory of a build when there are many actions.
const MAX_GENERATED: usize = 40_000;
/// A domain with more tasks shares out the entries and partial states of so many.
const MAX_FULL_TABLES: usize = 256;

/// One bit for each entry of a block.
type Bits = [u64; 4];
const BLOCK_ENTRIES: usize = 256;

#[derive(Debug)]
pub(in crate::plan) struct RegressionTable {
    entries: Vec<TableEntry>,
    blocks: Vec<TableBlock>,
    /// What a state that matches no entry costs at least. A full table proves that it has no plan.
    beyond: i64,
}

#[derive(Clone, Copy, Debug)]
struct TableEntry {
    cost: i64,
    operator: u32,
    /// The entry that the step leads to. The first entry is the goal, and has no step.
    next: u32,
}

/// An index over a run of entries: for each need, the entries that have it.
#[derive(Debug, Default)]
struct TableBlock {
    len: usize,
    asked: Literals,
    /// By literal's bit.
    by_literal: Vec<Bits>,
    /// For each counter, its floors in rising order, each with the entries that need that much or more.
    by_floor: Vec<Vec<(i64, Bits)>>,
}

/// Needs that may become an entry.
struct PartialState {
    literals: Literals,
    floors: Vec<i64>,
    entry: TableEntry,
}

impl RegressionTable {
    /// `tasks` is how many tables the domain has.
    pub fn new(abstraction: &Abstraction, tasks: usize) -> RegressionTable {
        let [max_entries, max_generated] =
            [MAX_ENTRIES, MAX_GENERATED].map(|most| (most * MAX_FULL_TABLES / tasks.max(MAX_FULL_TABLES)).max(2));
        let max_entries = if max_entries == MAX_ENTRIES { MAX_ENTRIES_IF_WHOLE } else { max_entries };
        let mut table = RegressionTable { entries: Vec::new(), blocks: Vec::new(), beyond: IMPOSSIBLE };
        let entry = TableEntry { cost: 0, operator: 0, next: 0 };
        let goal = PartialState {
            literals: abstraction.goal.literals,
            floors: vec![NO_FLOOR; abstraction.counters.len()],
            entry,
        };
        let mut generated: Vec<PartialState> =
            goal.with_floors(abstraction, &abstraction.goal.floors).into_iter().collect();
        let mut queue: BinaryHeap<_> = (0..generated.len()).map(|partial| Reverse((0, 0, partial))).collect();
        while let Some(Reverse((cost, _, index))) = queue.pop() {
            if table.find(generated[index].literals, &generated[index].floors).is_some() {
                continue;
            }
            if table.entries.len() == max_entries || generated.len() > max_generated {
                table.beyond = cost;
                break;
            }
            table.push(&generated[index]);
            for case in &abstraction.cases {
                if let Some(earlier) = generated[index].regress(abstraction, case, table.entries.len() - 1) {
                    // At one cost, those that ask less go first, and make the others needless.
                    queue.push(Reverse((earlier.entry.cost, earlier.size(), generated.len())));
                    generated.push(earlier);
                }
            }
        }
        if let Some(first_cut) = table.entries.get(MAX_ENTRIES).filter(|_| table.beyond < IMPOSSIBLE) {
            table.beyond = first_cut.cost;
            table.entries.truncate(MAX_ENTRIES);
            table.blocks.truncate(MAX_ENTRIES / BLOCK_ENTRIES);
        }
        table.entries.shrink_to_fit();
        table
    }

    /// `IMPOSSIBLE` if the goal cannot be reached.
    pub fn bound(&self, abstract_state: &AbstractState) -> i64 {
        self.look_up(abstract_state).0
    }

    /// The bound, and the operators of a plan of the abstraction that costs just that, if the table has one.
    pub fn look_up(&self, abstract_state: &AbstractState) -> (i64, Option<impl Iterator<Item = u32>>) {
        let found = self.find(abstract_state.literals, &abstract_state.counters);
        let plan = |first: usize| {
            let entries = std::iter::successors(Some(first), |entry| Some(self.entries[*entry].next as usize));
            entries.take_while(|entry| *entry != 0).map(|entry| self.entries[entry].operator)
        };
        (found.map_or(self.beyond, |entry| self.entries[entry].cost), found.map(plan))
    }

    pub fn bytes(&self) -> usize {
        let floors = |block: &TableBlock| {
            block.by_floor.iter().map(|floors| floors.capacity() * size_of::<(i64, Bits)>()).sum::<usize>()
        };
        let blocks = self.blocks.iter().map(|block| {
            size_of::<TableBlock>() + size_of_val(&*block.by_literal) + size_of_val(&*block.by_floor) + floors(block)
        });
        size_of_val(&*self.entries) + blocks.sum::<usize>()
    }

    fn find(&self, held: Literals, counters: &[i64]) -> Option<usize> {
        self.blocks
            .iter()
            .enumerate()
            .find_map(|(index, block)| Some(index * BLOCK_ENTRIES + block.find(held, counters)?))
    }

    fn push(&mut self, partial: &PartialState) {
        if self.entries.len().is_multiple_of(BLOCK_ENTRIES) {
            let by_floor = vec![Vec::new(); partial.floors.len()];
            self.blocks.push(TableBlock { by_literal: vec![Bits::default(); 128], by_floor, ..TableBlock::default() });
        }
        self.blocks[self.entries.len() / BLOCK_ENTRIES].push(partial);
        self.entries.push(partial.entry);
    }
}

impl TableBlock {
    fn find(&self, held: Literals, counters: &[i64]) -> Option<usize> {
        let mut unmet = Bits::default();
        let mut rule_out = |entries: &Bits| (0..4).for_each(|word| unmet[word] |= entries[word]);
        let missing = self.asked & !held;
        for (mut bits, rows) in
            [missing as u64, (missing >> 64) as u64].into_iter().zip(self.by_literal.as_chunks::<64>().0)
        {
            while bits != 0 {
                rule_out(&rows[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        for (floors, value) in self.by_floor.iter().zip(counters) {
            if let Some((_, entries)) = floors.get(floors.partition_point(|(floor, _)| floor <= value)) {
                rule_out(entries);
            }
        }
        let word = unmet.iter().position(|word| *word != u64::MAX)?;
        Some(word * 64 + unmet[word].trailing_ones() as usize).filter(|entry| *entry < self.len)
    }

    fn push(&mut self, partial: &PartialState) {
        let (word, bit) = (self.len / 64, 1 << (self.len % 64));
        self.len += 1;
        self.asked |= partial.literals;
        for literal in (0..128).filter(|literal| partial.literals >> literal & 1 != 0) {
            self.by_literal[literal][word] |= bit;
        }
        for (floors, &floor) in self.by_floor.iter_mut().zip(&partial.floors).filter(|(_, floor)| **floor != NO_FLOOR) {
            let row = floors.binary_search_by_key(&floor, |(floor, _)| *floor).unwrap_or_else(|row| {
                floors.insert(row, (floor, floors.get(row).map_or(Bits::default(), |(_, higher)| *higher)));
                row
            });
            floors[..=row].iter_mut().for_each(|(_, entries)| entries[word] |= bit);
        }
    }
}

impl PartialState {
    fn size(&self) -> u32 {
        self.literals.count_ones() + self.floors.iter().filter(|floor| **floor != NO_FLOOR).count() as u32
    }

    /// What must hold before `case` for this to hold after it, if it helps.
    fn regress(&self, abstraction: &Abstraction, case: &CostCase, next: usize) -> Option<PartialState> {
        let abstracted = &abstraction.operators[case.operator as usize];
        let raises = |&(counter, shift): &(usize, Shift)| match (self.floors[counter], shift) {
            (NO_FLOOR, _) => false,
            (_, Shift::By(gain)) => gain > 0,
            (floor, Shift::To(value) | Shift::PerhapsTo(value)) => value >= floor,
        };
        if self.literals & abstracted.deletes != 0
            || self.literals & abstracted.adds == 0 && !abstracted.shifts.iter().any(raises)
        {
            return None;
        }
        let mut floors = self.floors.clone();
        for &(counter, shift) in abstracted.shifts.iter().filter(|(counter, _)| self.floors[*counter] != NO_FLOOR) {
            floors[counter] = match shift {
                Shift::By(gain) if floors[counter] - gain > abstraction.counters[counter].ground => {
                    floors[counter] - gain
                }
                Shift::To(value) if value < floors[counter] => return None,
                Shift::PerhapsTo(value) if value < floors[counter] => floors[counter],
                _ => NO_FLOOR,
            };
        }
        let entry = TableEntry {
            cost: (self.entry.cost + case.least_cost).min(LIMIT),
            operator: case.operator,
            next: next as u32,
        };
        PartialState { literals: self.literals & !abstracted.adds | case.needs, floors, entry }
            .with_floors(abstraction, &abstracted.needs.floors)
    }

    /// This with more floors, unless no state could meet it.
    fn with_floors(mut self, abstraction: &Abstraction, more: &[(usize, i64)]) -> Option<PartialState> {
        for &(counter, floor) in more {
            self.floors[counter] = self.floors[counter].max(floor);
        }
        let is_out_of_reach = abstraction.counters.iter().zip(&self.floors).any(|(counter, &floor)| {
            let other = counter.opposite.map_or(NO_FLOOR, |opposite| self.floors[opposite]);
            floor > counter.max || other != NO_FLOOR && floor > -other
        });
        (!is_out_of_reach && !contradicts(self.literals)).then_some(self)
    }
}
