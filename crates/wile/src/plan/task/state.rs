//! The planned state: only what a task's steps can change, packed into a few words.
//!
//! In order: one word of flags; a word for each other fact, or two for a range; the agent's
//! position, if it can move; then the objects' facts that differ from the present, sorted, so that
//! equal states have equal words.

use rustc_hash::FxHashMap;

use super::range::PlannedRange;
use crate::expr::{Expr, Items, Op, Values};
use crate::geometry::Point;
use crate::ids::{Binding, FactId, KindId, NONE, ObjectId};
use crate::vocabulary::{Home, Type, Vocabulary};
use crate::world::Present;

pub(in crate::plan) type State = Vec<i64>;

/// The rest of the word is left for what else the bounds track.
const MAX_FLAGS: usize = 56;
/// An object, a fact and two words of value.
const FIELD_WORDS: usize = 4;

/// Later facts are looked up by hash, so that a huge domain does not take goals × facts to load.
const NEAR_FACTS: usize = 512;
const UNUSED: (Slot, bool) = (Slot::Present, false);
const NOT_YET: (i64, i64) = (NONE, 0);

/// Adding zero turns -0 into 0, so that one place has one spelling.
fn spelling(point: Point) -> [i64; 3] {
    point.map(|axis| (axis + 0.0).to_bits() as i64)
}

/// Where a fact's planned value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum Slot {
    /// Nowhere: no step changes it.
    Present,
    Flag(u8),
    Word(u16),
    Range(u16),
    Field {
        ranged: bool,
    },
}

/// How the agent has travelled so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::plan) enum Travel {
    NotYet,
    Done,
    /// A move was made for this target and range, and the step that it serves is still to come.
    Toward {
        target: Binding,
        range: f64,
        is_first: bool,
    },
}

#[derive(Debug, Default)]
pub(in crate::plan) struct Layout {
    /// By fact: its slot, and whether a step writes it.
    near: Vec<(Slot, bool)>,
    far: FxHashMap<FactId, (Slot, bool)>,
    /// In the order of their bits, each with its slot among the agent's facts unless it is shared.
    pub flags: Vec<(FactId, Option<u32>)>,
    /// The facts that have words of their own.
    pub words: Vec<FactId>,
    pub has_ranges: bool,
    /// The motives of which nothing matters to a plan but how they compare with these.
    pub limits: Vec<(FactId, Vec<i64>)>,
    position: Option<usize>,
    fields_start: usize,
}

/// How a task uses a fact.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub written: bool,
    pub ranged: bool,
    /// A condition is just this fact or its negation.
    pub tested: bool,
}

impl Layout {
    /// `facts` come most important first.
    pub(super) fn new(words: &Vocabulary, facts: &[(FactId, Usage)], can_move: bool) -> Layout {
        let count = facts.iter().map(|(fact, _)| fact.index() + 1).filter(|count| *count <= NEAR_FACTS).max();
        let mut layout = Layout { near: vec![UNUSED; count.unwrap_or(0)], ..Layout::default() };
        let mut next = 1;
        for &(fact, usage) in facts {
            let def = words.fact(fact);
            let plain = def.home.is_plain();
            layout.has_ranges |= usage.ranged;
            let slot = if plain
                && def.shape.ty == Type::Bool
                && (usage.written || usage.tested)
                && layout.flags.len() < MAX_FLAGS
            {
                layout.flags.push((fact, (def.home == Home::Agent).then_some(def.slot as u32)));
                Slot::Flag(layout.flags.len() as u8 - 1)
            } else if !usage.written {
                Slot::Present
            } else if plain {
                layout.words.push(fact);
                let at = next;
                next += 1 + u16::from(usage.ranged);
                if usage.ranged { Slot::Range(at) } else { Slot::Word(at) }
            } else {
                Slot::Field { ranged: usage.ranged }
            };
            *layout.near.get_mut(fact.index()).unwrap_or_else(|| layout.far.entry(fact).or_insert(UNUSED)) =
                (slot, usage.written);
        }
        layout.position = can_move.then_some(next.into());
        layout.fields_start = usize::from(next) + if can_move { 5 } else { 0 };
        layout
    }

    #[inline]
    fn entry(&self, fact: FactId) -> (Slot, bool) {
        self.near.get(fact.index()).or_else(|| self.far.get(&fact)).copied().unwrap_or(UNUSED)
    }

    pub fn slot(&self, fact: FactId) -> Slot {
        self.entry(fact).0
    }

    pub fn is_written(&self, fact: FactId) -> bool {
        self.entry(fact).1
    }

    /// Whether a step can change what `expr` gives, other than by moving.
    pub fn varies(&self, expr: &Expr) -> bool {
        expr.any(&|part| part.fact().is_some_and(|fact| self.is_written(fact)))
    }

    #[inline]
    fn now(&self, present: &Present<'_>, fact: FactId, object: i64) -> i64 {
        present.value_against(fact, object, || {
            self.limits.iter().find(|(motive, _)| *motive == fact).map(|(_, limits)| &limits[..])
        })
    }

    /// Fills `state` with the present.
    pub fn start(&self, present: &Present<'_>, state: &mut State) {
        let value = |fact: FactId| self.now(present, fact, NONE);
        let flag = |&(fact, slot): &(FactId, Option<u32>)| {
            slot.map_or_else(|| value(fact), |slot| present.blackboard.facts[slot as usize])
        };
        state.clear();
        state.push(self.flags.iter().rev().fold(0, |bits, fact| bits << 1 | flag(fact)));
        for &fact in &self.words {
            match self.slot(fact) {
                Slot::Range(_) => state.extend(PlannedRange::point(value(fact)).pack()),
                _ => state.push(value(fact)),
            }
        }
        if self.position.is_some() {
            let [x, y, z] = spelling(present.at);
            state.extend_from_slice(&[x, y, z, NOT_YET.0, NOT_YET.1]);
        }
    }

    /// Whether these words could be a state.
    pub fn is_sound(&self, words: &Vocabulary, state: &[i64]) -> bool {
        let fits = |fact: FactId, value: &[i64]| {
            let is_ranged = matches!(self.slot(fact), Slot::Range(_) | Slot::Field { ranged: true });
            let range = if is_ranged { PlannedRange::unpack(value) } else { PlannedRange::point(value[0]) };
            let shape = &words.fact(fact).shape;
            shape.min <= range.low && range.low <= range.high && range.high <= shape.max
        };
        let word_fits = |fact: &FactId| match self.slot(*fact) {
            Slot::Word(at) | Slot::Range(at) => fits(*fact, &state[at.into()..]),
            _ => true,
        };
        let field_fits = |field: &[i64; FIELD_WORDS]| {
            (0..words.facts.len() as i64).contains(&field[1]) && fits(FactId::new(field[1] as usize), &field[2..])
        };
        state.len().checked_sub(self.fields_start).is_some_and(|rest| rest.is_multiple_of(FIELD_WORDS))
            && self.words.iter().all(word_fits)
            && self.fields(state).iter().all(field_fits)
    }

    pub fn position(&self, present: &Present<'_>, state: &[i64]) -> Point {
        self.position.map_or(present.at, |at| std::array::from_fn(|axis| f64::from_bits(state[at + axis] as u64)))
    }

    pub fn set_position(&self, state: &mut [i64], point: Point) {
        if let Some(at) = self.position {
            state[at..at + 3].copy_from_slice(&spelling(point));
        }
    }

    pub fn travel(&self, state: &[i64]) -> Travel {
        match self.position.map(|at| (state[at + 3], state[at + 4])) {
            None | Some(NOT_YET) => Travel::NotYet,
            Some((NONE, _)) => Travel::Done,
            Some((target, range)) => Travel::Toward {
                target: Binding::to(target),
                range: f64::from_bits(range as u64).abs(),
                is_first: range < 0,
            },
        }
    }

    pub fn set_travel(&self, state: &mut [i64], travel: Travel) {
        if let Some(at) = self.position {
            (state[at + 3], state[at + 4]) = match travel {
                Travel::NotYet => NOT_YET,
                Travel::Done => (NONE, 1),
                // A range's key is never negative, so its sign is free.
                Travel::Toward { target, range, is_first } => {
                    (target.object, (if is_first { -range } else { range }).to_bits() as i64)
                }
            };
        }
    }

    /// The objects' facts that differ from the present.
    pub fn fields<'s>(&self, state: &'s [i64]) -> &'s [[i64; FIELD_WORDS]] {
        state[self.fields_start..].as_chunks().0
    }

    fn find_field(&self, state: &[i64], object: i64, fact: FactId) -> Result<usize, usize> {
        self.fields(state).binary_search_by_key(&(object, fact.index() as i64), |field| (field[0], field[1]))
    }

    /// The planned values of a fact; `object` is its owner if it is a kind's fact.
    pub fn get(&self, present: &Present<'_>, state: &[i64], fact: FactId, object: i64) -> PlannedRange {
        let now = || PlannedRange::point(self.now(present, fact, object));
        match self.slot(fact) {
            Slot::Present => now(),
            Slot::Flag(bit) => PlannedRange::point(state[0] >> bit & 1),
            Slot::Word(at) => PlannedRange::point(state[usize::from(at)]),
            Slot::Range(at) => PlannedRange::unpack(&state[usize::from(at)..]),
            Slot::Field { ranged } => {
                match self.find_field(state, object, fact).map(|index| &self.fields(state)[index]) {
                    Ok(field) if ranged => PlannedRange::unpack(&field[2..]),
                    Ok(field) => PlannedRange::point(field[2]),
                    Err(_) => now(),
                }
            }
        }
    }

    pub fn set(&self, present: &Present<'_>, state: &mut State, fact: FactId, object: i64, value: PlannedRange) {
        match self.slot(fact) {
            Slot::Present => {}
            Slot::Flag(bit) => state[0] = state[0] & !(1 << bit) | value.low << bit,
            Slot::Word(at) => state[usize::from(at)] = value.low,
            Slot::Range(at) => state[usize::from(at)..][..2].copy_from_slice(&value.pack()),
            Slot::Field { .. } if !present.has_fact(object, fact) => {}
            Slot::Field { ranged } => {
                let found = self.find_field(state, object, fact);
                let start = self.fields_start + FIELD_WORDS * found.unwrap_or_else(|gap| gap);
                if found.is_ok() {
                    state.drain(start..start + FIELD_WORDS);
                }
                if value != PlannedRange::point(self.now(present, fact, object)) {
                    let [low, high] = if ranged { value.pack() } else { [value.low, 0] };
                    state.extend([object, fact.index() as i64, low, high]);
                    state[start..].rotate_right(FIELD_WORDS);
                }
            }
        }
    }
}

/// What a step acts on.
#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct StepArgs {
    pub target: Binding,
    /// The length, if the step is a move.
    pub length: Option<i64>,
}

impl StepArgs {
    pub fn on(target: Binding) -> StepArgs {
        StepArgs { target, length: None }
    }
}

/// A planned state as expressions read it.
pub(in crate::plan) struct Planned<'a, 'w> {
    pub present: &'a Present<'w>,
    pub layout: &'a Layout,
    pub state: &'a [i64],
    pub step_args: StepArgs,
}

impl Planned<'_, '_> {
    /// The object whose fact `place` reads, or `NONE`.
    pub fn owner(&self, place: &Expr) -> i64 {
        place.args.first().map_or(NONE, |owner| owner.eval(self))
    }

    fn value(&self, fact: FactId, object: i64) -> i64 {
        match self.layout.slot(fact) {
            Slot::Present => self.layout.now(self.present, fact, object),
            Slot::Flag(bit) => self.state[0] >> bit & 1,
            Slot::Word(at) => self.state[usize::from(at)],
            _ => match self.layout.get(self.present, self.state, fact, object) {
                range if range.low == range.high => range.low,
                range => range.nearest(self.present.value(fact, object)),
            },
        }
    }

    /// All the values of a bare fact, or the one value of any other expression.
    #[inline]
    pub fn range(&self, expr: &Expr) -> PlannedRange {
        match expr.fact() {
            Some(fact) => self.layout.get(self.present, self.state, fact, self.owner(expr)),
            None => PlannedRange::point(expr.eval(self)),
        }
    }
}

impl Values for Planned<'_, '_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        let Planned { present, layout, state, step_args } = *self;
        match op {
            Op::Fact(fact) | Op::Field(fact) => self.value(fact, args.first().copied().unwrap_or(NONE)),
            Op::Distance => step_args
                .length
                .unwrap_or_else(|| present.distance_from(layout.position(present, state), step_args.target.object)),
            _ => present.on(step_args.target).read(op, args),
        }
    }

    #[inline]
    fn fact(&self, fact: FactId) -> i64 {
        self.value(fact, NONE)
    }

    #[inline]
    fn field(&self, fact: FactId, owner: &Expr) -> i64 {
        self.value(fact, if owner.op == Op::Me { self.present.me() } else { owner.eval(self) })
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.present.all_of_kind(kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.present.add_items(fact, owner, items);
        let changed = self.layout.fields(self.state).iter().filter(|field| field[1] == fact.index() as i64);
        let changed = changed.take_while(|_| self.layout.is_written(fact));
        changed.for_each(|field| self.present.add_item_of(field[0], owner, items));
    }
}
