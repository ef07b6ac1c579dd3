//! An abstraction of a task: yes-or-no atoms, and counters that must reach a floor.
//!
//! What does not fit is read in the plan's favour: such a condition is dropped, and such an effect
//! gives whatever is needed. So every real plan is a plan of the abstraction, at no greater cost.

use smallvec::SmallVec;

use super::state::Planned;
use crate::expr::Expr;

/// Bit `i` says that atom `i` is true, and bit `64 + i` that it is false.
pub(in crate::plan) type Literals = u128;

pub(in crate::plan) const MAX_COUNTERS: usize = 24;
/// The floor of a counter of which nothing is asked.
pub(in crate::plan) const NO_FLOOR: i64 = i64::MIN;

/// Counters, each with a value for it.
pub(in crate::plan) type PerCounter<T> = SmallVec<[(usize, T); 4]>;

pub(super) fn contradicts(literals: Literals) -> bool {
    literals as u64 & (literals >> 64) as u64 != 0
}

pub(super) fn opposites(literals: Literals) -> Literals {
    literals.rotate_left(64)
}

#[derive(Debug, Default)]
pub(in crate::plan) struct Abstraction {
    /// The state's flags are the first atoms; these follow. Each says that a place has a value.
    pub atoms: Vec<(Expr, i64)>,
    pub flag_count: usize,
    pub counters: Vec<Counter>,
    pub goal: AbstractConditions,
    /// By operator.
    pub operators: Vec<AbstractOperator>,
    pub cases: Vec<CostCase>,
    /// For each literal's bit, the operators that may give it.
    pub achievers: Vec<SmallVec<[u32; 4]>>,
}

/// A number, or its negative, so that every limit on it is a floor.
#[derive(Debug)]
pub(in crate::plan) struct Counter {
    pub place: Expr,
    pub sign: i64,
    pub min: i64,
    pub max: i64,
    /// Floors this low are dropped: they always, or all but always, hold.
    pub ground: i64,
    /// The counter for the same number with the other sign.
    pub opposite: Option<usize>,
    /// The operators that may raise it, and by how much at most.
    pub raisers: Vec<(u32, Option<i64>)>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct AbstractConditions {
    pub literals: Literals,
    pub floors: PerCounter<i64>,
}

#[derive(Debug, Default)]
pub(in crate::plan) struct AbstractOperator {
    pub needs: AbstractConditions,
    /// What it may make true.
    pub adds: Literals,
    /// What it surely makes false.
    pub deletes: Literals,
    pub shifts: PerCounter<Shift>,
}

/// The most that a step does for a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum Shift {
    By(i64),
    To(i64),
    /// To this, or not at all.
    PerhapsTo(i64),
}

/// An operator with one branch of its cost: `if` costs are split, so that bounds can price each side.
#[derive(Debug)]
pub(in crate::plan) struct CostCase {
    pub operator: u32,
    pub needs: Literals,
    /// `None` if the cost was not split.
    pub branch: Option<Expr>,
    /// Whatever the present. A move counts as free, as walks are bounded apart.
    pub least_cost: i64,
}

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct AbstractState {
    pub literals: Literals,
    /// The most that each counter may be.
    pub counters: Vec<i64>,
}

impl AbstractState {
    /// Makes it all that any target of the goal could make it.
    pub fn forget_target(&mut self, abstraction: &Abstraction) {
        for (index, _) in abstraction.atoms.iter().enumerate().filter(|(_, (place, _))| place.reads_target()) {
            self.literals |= (1 | 1 << 64) << (abstraction.flag_count + index);
        }
        for (value, counter) in self.counters.iter_mut().zip(&abstraction.counters) {
            *value = if counter.place.reads_target() { counter.max } else { *value };
        }
    }

    /// `view` is of a state, with the goal's target.
    pub fn fill(&mut self, abstraction: &Abstraction, view: &Planned<'_, '_>) {
        let mut truths = view.state[0] as u64;
        for (index, (place, value)) in abstraction.atoms.iter().enumerate() {
            truths |= u64::from(place.eval(view) == *value) << (abstraction.flag_count + index);
        }
        self.literals = u128::from(truths) | u128::from(!truths) << 64;
        self.counters.clear();
        self.counters.extend(abstraction.counters.iter().map(|counter| {
            let range = view.range(&counter.place);
            if counter.sign > 0 { range.high } else { -range.low }
        }));
    }
}
