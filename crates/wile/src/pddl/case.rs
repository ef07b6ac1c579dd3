//! Runs a rule on an unknown state. Whenever the rule asks what is not yet known, the run forks.
//!
//! The answers that one run was given are an action's precondition, and its writes are the effect.
//! A fork is taken by running the rule again from the start, so rules read as straight-line code.

use std::collections::BTreeMap;

use super::Refusal;
use super::linear::Linear;
use super::offers::Offers;
use super::places::Places;
use super::span::Span;
use super::task::{Action, Deed};
use super::variables::{Heading, Variable, Variables};
use crate::expr::Comparison;
use crate::ids::Binding;
use crate::world::Present;

/// All that no step changes.
#[derive(Clone, Copy)]
pub(super) struct Statics<'a> {
    pub present: &'a Present<'a>,
    pub offers: &'a Offers<'a>,
    pub places: &'a Places,
}

impl Statics<'_> {
    pub fn start(&self, variable: Variable) -> Span {
        let multipliers = &self.offers.multipliers;
        Span::point(match variable {
            Variable::Fact((fact, owner)) => self.present.value(fact, owner),
            Variable::Heading if self.offers.any_arrived => Heading::Unmoved.code(),
            Variable::Heading => Heading::Free.code(),
            Variable::Multiplier => multipliers.first().copied().filter(|_| multipliers.len() == 1).unwrap_or(0),
            Variable::Position | Variable::Unread(_) | Variable::GoalReached => 0,
        })
    }
}

/// Why a run gave no action.
pub(super) enum NoAction {
    /// The rule does not apply in this case.
    Blocked,
    Inexpressible(String),
    /// The same, once it is known whose feature it is.
    Refused(Refusal),
}

pub(super) type Evaluated<T = ()> = Result<T, NoAction>;

pub(super) fn ensure(holds: bool) -> Evaluated {
    if holds { Ok(()) } else { Err(NoAction::Blocked) }
}

/// The branch taken at each fork, and how many it has.
#[derive(Default)]
pub(super) struct Trail {
    forks: Vec<(usize, usize)>,
    next: usize,
    /// About one unit for each value looked at.
    pub work: usize,
}

impl Trail {
    /// Turns to the next case, if there is one.
    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((taken, count)) = self.forks.pop() {
            if taken + 1 < count {
                self.forks.push((taken + 1, count));
                return true;
            }
        }
        false
    }
}

/// What a run has written to a variable.
#[derive(Clone)]
pub(super) enum Held {
    Known(Span),
    /// It reads at least one fluent.
    Sum(Linear),
}

pub(super) struct Case<'c, 'a> {
    pub statics: Statics<'a>,
    pub variables: &'c Variables,
    trail: &'c mut Trail,
    needs: BTreeMap<Variable, Vec<Span>>,
    tests: Vec<(Linear, Comparison)>,
    /// The least and the most that `tests` leave a fluent, so that few impossible cases are written.
    bounds: BTreeMap<Variable, (i128, i128)>,
    pub written: BTreeMap<Variable, Held>,
    /// What `target` and the further targets mean.
    pub target: Binding,
    /// What `distance` means in a move.
    pub length: Option<i64>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(statics: Statics<'a>, variables: &'c Variables, trail: &'c mut Trail) -> Self {
        let (needs, tests, bounds, written) = Default::default();
        Case { statics, variables, trail, needs, tests, bounds, written, target: Binding::NONE, length: None }
    }

    pub fn charge(&mut self, work: usize) {
        self.trail.work += work;
    }

    /// Forks into `count` branches, which must be at least one.
    pub fn fork(&mut self, count: usize) -> usize {
        let trail = &mut *self.trail;
        trail.work += 1;
        if trail.next == trail.forks.len() {
            trail.forks.push((0, count));
        }
        trail.next += 1;
        trail.forks[trail.next - 1].0
    }

    /// The values that a listed variable may still have had before the step.
    fn possible(&self, variable: Variable) -> Option<&Vec<Span>> {
        self.needs.get(&variable).or_else(|| self.variables.listed.get(&variable))
    }

    /// Whether the variable's value is, or can be made, known.
    pub fn is_knowable(&self, variable: Variable) -> bool {
        match self.written.get(&variable) {
            Some(held) => matches!(held, Held::Known(_)),
            None => !self.variables.fluents.contains(&variable),
        }
    }

    /// The value of a knowable variable, forking once for each that it may have.
    pub fn know(&mut self, variable: Variable) -> Span {
        if let Some(Held::Known(value)) = self.written.get(&variable) {
            return *value;
        }
        let index = self.fork(self.possible(variable).map_or(1, Vec::len));
        let Some(value) = self.possible(variable).map(|values| values[index]) else {
            return self.statics.start(variable);
        };
        self.needs.insert(variable, vec![value]);
        value
    }

    /// Whether a knowable variable passes a test, forking at most in two.
    pub fn passes(&mut self, variable: Variable, test: impl Fn(Span) -> bool) -> bool {
        let Some(values) = self.possible(variable).filter(|_| !self.written.contains_key(&variable)) else {
            return test(self.know(variable));
        };
        let (passing, failing): (Vec<_>, Vec<_>) = values.iter().partition(|value| test(**value));
        self.trail.work += passing.len() + failing.len();
        if passing.is_empty() || failing.is_empty() {
            return failing.is_empty();
        }
        let passes = self.fork(2) == 0;
        self.needs.insert(variable, if passes { passing } else { failing });
        passes
    }

    pub fn held(&mut self, variable: Variable) -> Held {
        match self.is_knowable(variable) {
            true => Held::Known(self.know(variable)),
            false => self.written.get(&variable).cloned().unwrap_or_else(|| Held::Sum(Linear::fluent(variable))),
        }
    }

    pub fn set(&mut self, variable: Variable, value: i64) {
        self.written.insert(variable, Held::Known(Span::point(value)));
    }

    /// Whether `left` compares so with `right`, forking if fluents decide it.
    pub fn compares(&mut self, left: &Linear, comparison: Comparison, right: &Linear) -> bool {
        use Comparison::*;
        if left.factors == right.factors {
            return comparison.holds((left.constant - right.constant).signum() as i64, 0);
        }
        let difference = left.clone().minus(right);
        let (least, most) = self.extent(&difference);
        // PDDL has no `!=` but by negation or disjunction.
        let mut branches = match comparison {
            Equal | Unequal => vec![Equal, Less, Greater],
            _ => vec![comparison, comparison.negated()],
        };
        let first = branches[0];
        branches.retain(|branch| {
            let (low, high) = extent_of(*branch);
            low <= most && high >= least
        });
        let branch = branches.get(self.fork(branches.len().max(1))).copied().unwrap_or(first);
        if branches.len() > 1 {
            self.assume(difference, branch);
        }
        (branch == first) != (comparison == Unequal)
    }

    /// `sum / period`, rounded down, with a case for each value. `None` if it has too many. The period is positive.
    pub fn whole_turns(&mut self, sum: &Linear, period: i128) -> Option<i128> {
        let (least, most) = self.extent(sum);
        let (first, last) = (least.div_euclid(period), most.div_euclid(period));
        (last - first < MAX_TURNS).then_some(())?;
        let start_of = |turn: i128| Linear { constant: turn * period, ..Linear::default() };
        Some((first..last).find(|turn| self.compares(sum, Comparison::Less, &start_of(turn + 1))).unwrap_or(last))
    }

    fn assume(&mut self, sum: Linear, comparison: Comparison) {
        if let (1, Some((&fluent, &factor @ (1 | -1)))) = (sum.factors.len(), sum.factors.first_key_value()) {
            let (low, high) = extent_of(comparison);
            let ends = [low, high].map(|end| (end - sum.constant) * factor);
            let (least, most) = self.bounds_of(fluent);
            self.bounds.insert(fluent, (least.max(ends[0].min(ends[1])), most.min(ends[0].max(ends[1]))));
        }
        self.tests.push((sum, comparison));
    }

    fn bounds_of(&self, fluent: Variable) -> (i128, i128) {
        self.bounds.get(&fluent).copied().unwrap_or_else(|| {
            let Variable::Fact((fact, _)) = fluent else { return (-UNBOUNDED, UNBOUNDED) };
            let shape = &self.statics.present.model.words.fact(fact).shape;
            (shape.min.into(), shape.max.into())
        })
    }

    fn extent(&self, sum: &Linear) -> (i128, i128) {
        sum.factors.iter().fold((sum.constant, sum.constant), |(least, most), (fluent, factor)| {
            let (low, high) = self.bounds_of(*fluent);
            (least + (low * factor).min(high * factor), most + (low * factor).max(high * factor))
        })
    }

    /// The listed variables that the run has asked about.
    pub fn asked(&self) -> impl Iterator<Item = Variable> {
        self.needs.keys().copied()
    }

    pub fn into_action(mut self, deed: Deed, cost: Linear) -> Action {
        let (mut sets, mut assigns) = (BTreeMap::new(), BTreeMap::new());
        for (variable, held) in std::mem::take(&mut self.written) {
            match held {
                Held::Sum(sum) if sum == Linear::fluent(variable) => {}
                Held::Sum(sum) => _ = assigns.insert(variable, sum),
                Held::Known(value) if self.variables.fluents.contains(&variable) => {
                    assigns.insert(variable, value.low.into());
                }
                Held::Known(value) => {
                    let before = self.possible(variable);
                    if before.map_or_else(|| self.statics.start(variable) != value, |before| *before != [value]) {
                        sets.insert(variable, value);
                    }
                }
            }
        }
        Action { deed, needs: self.needs, tests: self.tests, sets, assigns, cost }
    }
}

const UNBOUNDED: i128 = 1 << 120;
const MAX_TURNS: i128 = 128;

/// The least and the most that compare so with zero.
fn extent_of(comparison: Comparison) -> (i128, i128) {
    match comparison {
        Comparison::Less => (-UNBOUNDED, -1),
        Comparison::AtMost => (-UNBOUNDED, 0),
        Comparison::Equal => (0, 0),
        Comparison::AtLeast => (0, UNBOUNDED),
        Comparison::Greater => (1, UNBOUNDED),
        Comparison::Unequal => (-UNBOUNDED, UNBOUNDED),
    }
}
