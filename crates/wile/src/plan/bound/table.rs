//! A table of what it costs at least to reach the goal, made at load by working back from it.
//!
//! Each entry is a set of needs with the least cost from any state that meets them, and the step
//! that leads to a cheaper entry. Entries are in order of cost, so the first match is the bound.
//! Admissible: it is exact for the sketch, with every action open and at its least cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sketch::{Case, Glimpse, Literals, NO_FLOOR, Shift, Sketch, contradicts};
use crate::number::LIMIT;
use crate::plan::IMPOSSIBLE;

const MAX_ENTRIES: usize = 1024;
/// Bounds the time and memory of a build when there are many actions.
const MAX_TRIALS: usize = 40_000;
/// A domain with more tasks shares out the entries and trials of so many.
const MAX_FULL_TABLES: usize = 256;

/// One bit for each entry of a block.
type Bits = [u64; 4];
const BLOCK_ENTRIES: usize = 256;

#[derive(Debug)]
pub(in crate::plan) struct Table {
    entries: Vec<Entry>,
    blocks: Vec<Block>,
    /// What a state that matches no entry costs at least. A full table proves that it has no plan.
    beyond: i64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    cost: i64,
    operator: u32,
    /// The entry that the step leads to. The first entry is the goal, and has no step.
    next: u32,
}

/// An index over a run of entries: for each need, the entries that have it.
#[derive(Debug, Default)]
struct Block {
    len: usize,
    asked: Literals,
    /// By literal's bit.
    by_literal: Vec<Bits>,
    /// For each counter, its floors in rising order, each with the entries that need that much or more.
    by_floor: Vec<Vec<(i64, Bits)>>,
}

/// Needs that may become an entry.
struct Trial {
    literals: Literals,
    floors: Vec<i64>,
    entry: Entry,
}

impl Table {
    /// `tasks` is how many tables the domain has.
    pub fn new(sketch: &Sketch, tasks: usize) -> Table {
        let [max_entries, max_trials] =
            [MAX_ENTRIES, MAX_TRIALS].map(|most| (most * MAX_FULL_TABLES / tasks.max(MAX_FULL_TABLES)).max(2));
        let mut table = Table { entries: Vec::new(), blocks: Vec::new(), beyond: IMPOSSIBLE };
        let entry = Entry { cost: 0, operator: 0, next: 0 };
        let goal = Trial { literals: sketch.goal.literals, floors: vec![NO_FLOOR; sketch.counters.len()], entry };
        let mut trials: Vec<Trial> = goal.with_floors(sketch, &sketch.goal.floors).into_iter().collect();
        let mut queue: BinaryHeap<_> = (0..trials.len()).map(|trial| Reverse((0, 0, trial))).collect();
        while let Some(Reverse((cost, _, index))) = queue.pop() {
            if table.find(trials[index].literals, &trials[index].floors).is_some() {
                continue;
            }
            if table.entries.len() == max_entries || trials.len() > max_trials {
                table.beyond = cost;
                break;
            }
            table.push(&trials[index]);
            for case in &sketch.cases {
                if let Some(earlier) = trials[index].before(sketch, case, table.entries.len() - 1) {
                    // At one cost, those that ask less go first, and make the others needless.
                    queue.push(Reverse((earlier.entry.cost, earlier.size(), trials.len())));
                    trials.push(earlier);
                }
            }
        }
        table.entries.shrink_to_fit();
        table
    }

    /// `IMPOSSIBLE` if the goal cannot be reached.
    pub fn bound(&self, glimpse: &Glimpse) -> i64 {
        self.look_up(glimpse).0
    }

    /// The bound, and the operators of a plan of the sketch that costs just that, if the table has one.
    pub fn look_up(&self, glimpse: &Glimpse) -> (i64, Option<impl Iterator<Item = u32>>) {
        let found = self.find(glimpse.literals, &glimpse.counters);
        let chain = |first: usize| {
            let entries = std::iter::successors(Some(first), |entry| Some(self.entries[*entry].next as usize));
            entries.take_while(|entry| *entry != 0).map(|entry| self.entries[entry].operator)
        };
        (found.map_or(self.beyond, |entry| self.entries[entry].cost), found.map(chain))
    }

    pub fn bytes(&self) -> usize {
        let floors = |block: &Block| {
            block.by_floor.iter().map(|floors| floors.capacity() * size_of::<(i64, Bits)>()).sum::<usize>()
        };
        let blocks = self.blocks.iter().map(|block| {
            size_of::<Block>() + size_of_val(&*block.by_literal) + size_of_val(&*block.by_floor) + floors(block)
        });
        size_of_val(&*self.entries) + blocks.sum::<usize>()
    }

    fn find(&self, held: Literals, counters: &[i64]) -> Option<usize> {
        self.blocks
            .iter()
            .enumerate()
            .find_map(|(index, block)| Some(index * BLOCK_ENTRIES + block.find(held, counters)?))
    }

    fn push(&mut self, trial: &Trial) {
        if self.entries.len().is_multiple_of(BLOCK_ENTRIES) {
            let by_floor = vec![Vec::new(); trial.floors.len()];
            self.blocks.push(Block { by_literal: vec![Bits::default(); 128], by_floor, ..Block::default() });
        }
        self.blocks[self.entries.len() / BLOCK_ENTRIES].push(trial);
        self.entries.push(trial.entry);
    }
}

impl Block {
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

    fn push(&mut self, trial: &Trial) {
        let (word, bit) = (self.len / 64, 1 << (self.len % 64));
        self.len += 1;
        self.asked |= trial.literals;
        for literal in (0..128).filter(|literal| trial.literals >> literal & 1 != 0) {
            self.by_literal[literal][word] |= bit;
        }
        for (floors, &floor) in self.by_floor.iter_mut().zip(&trial.floors).filter(|(_, floor)| **floor != NO_FLOOR) {
            let row = floors.binary_search_by_key(&floor, |(floor, _)| *floor).unwrap_or_else(|row| {
                floors.insert(row, (floor, floors.get(row).map_or(Bits::default(), |(_, higher)| *higher)));
                row
            });
            floors[..=row].iter_mut().for_each(|(_, entries)| entries[word] |= bit);
        }
    }
}

impl Trial {
    fn size(&self) -> u32 {
        self.literals.count_ones() + self.floors.iter().filter(|floor| **floor != NO_FLOOR).count() as u32
    }

    /// What must hold before `case` for this to hold after it, if it helps.
    fn before(&self, sketch: &Sketch, case: &Case, next: usize) -> Option<Trial> {
        let outline = &sketch.outlines[case.operator as usize];
        let raises = |&(counter, shift): &(usize, Shift)| match (self.floors[counter], shift) {
            (NO_FLOOR, _) => false,
            (_, Shift::By(gain)) => gain > 0,
            (floor, Shift::To(value) | Shift::PerhapsTo(value)) => value >= floor,
        };
        if self.literals & outline.breaks != 0
            || self.literals & outline.gives == 0 && !outline.shifts.iter().any(raises)
        {
            return None;
        }
        let mut floors = self.floors.clone();
        for &(counter, shift) in outline.shifts.iter().filter(|(counter, _)| self.floors[*counter] != NO_FLOOR) {
            floors[counter] = match shift {
                Shift::By(gain) if floors[counter] - gain > sketch.counters[counter].ground => floors[counter] - gain,
                Shift::To(value) if value < floors[counter] => return None,
                Shift::PerhapsTo(value) if value < floors[counter] => floors[counter],
                _ => NO_FLOOR,
            };
        }
        let entry =
            Entry { cost: (self.entry.cost + case.least_cost).min(LIMIT), operator: case.operator, next: next as u32 };
        Trial { literals: self.literals & !outline.gives | case.needs, floors, entry }
            .with_floors(sketch, &outline.needs.floors)
    }

    /// This with more floors, unless no state could meet it.
    fn with_floors(mut self, sketch: &Sketch, more: &[(usize, i64)]) -> Option<Trial> {
        for &(counter, floor) in more {
            self.floors[counter] = self.floors[counter].max(floor);
        }
        let is_out_of_reach = sketch.counters.iter().zip(&self.floors).any(|(counter, &floor)| {
            let other = counter.opposite.map_or(NO_FLOOR, |opposite| self.floors[opposite]);
            floor > counter.max || other != NO_FLOOR && floor > -other
        });
        (!is_out_of_reach && !contradicts(self.literals)).then_some(self)
    }
}
