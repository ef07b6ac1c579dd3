//! A planning task with no parameters left, and how to read it in a state.
//!
//! It is exact, with one exception that favours the plan: a range is two variables, its ends, which nothing narrows.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::jagged::Jagged;
use super::sums::Terms;
use crate::expr::{Direction, Expr, Interval, Op, Values};
use crate::ids::{Binding, FactId};
use crate::number::{LIMIT, ONE};
use crate::plan::ground::MoveCost;
use crate::plan::task::{Layout, PlannedRange, Slot};
use crate::world::Reach;

/// Work on a ground task is counted in operations of about 17 instructions. So many make a unit.
pub(in crate::plan) const OPERATIONS_A_UNIT: u64 = 192;
/// The variable that says for which root, from 1, the goal's `does` has been taken.
pub(in crate::plan) const FINISHED: u32 = 0;
/// The same for the goal itself.
pub(super) const REACHED: u32 = 1;
pub(in crate::plan) const ANY_ROOT: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct GroundTask {
    pub variables: Vec<GroundVariable>,
    /// By variable.
    pub start: Vec<i64>,
    /// The first always holds, and is the need of an action that has none.
    pub conditions: Vec<GroundCondition>,
    /// Sums of variables, signed so that every limit on one is a floor.
    pub resources: Vec<Terms>,
    pub formulas: Vec<Formula>,
    /// Moves come first.
    pub actions: Vec<GroundAction>,
    pub moves: u32,
    pub move_cost: MoveCost,
    /// By root: the condition that its goal actions give.
    pub goals: Vec<u32>,
    /// Far candidates were left out to keep it small, so it proves nothing.
    pub is_partial: bool,
    /// No action writes a formula to a fact that may refuse its value.
    pub is_exact: bool,

    // By action.
    pub needs: Jagged<u32>,
    pub effects: Jagged<GroundEffect>,
    pub flows: Jagged<Flow>,
    /// The conditions that it may make true, and the most that one run does for each.
    pub adds: Jagged<(u32, i64)>,

    // By condition, of the actions that are not plainly out of reach.
    pub achievers: Jagged<u32>,
    pub users: Jagged<u32>,
    /// Each action is here under one of its needs.
    pub watchers: Jagged<u32>,
    /// By resource: the actions that may raise it, and by how much at most.
    pub producers: Jagged<(u32, i64)>,

    pub(super) variable_of: FxHashMap<(FactId, i64), u32>,
    /// The variables of facts with no dot.
    pub(super) plain: Vec<(u32, Slot)>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct GroundVariable {
    /// `None` for the two that are not facts.
    pub fact: Option<FactId>,
    pub owner: i64,
    pub min: i64,
    pub max: i64,
    pub is_number: bool,
    /// Otherwise it is only added to.
    pub is_ever_set: bool,
    /// It is the low end of a range. The next variable is the high end.
    pub is_range: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::plan) enum GroundCondition {
    Is { variable: u32, value: i64 },
    IsNot { variable: u32, value: i64 },
    AtLeast { resource: u32, floor: i64 },
    Holds { formula: u32 },
}

/// An expression whose only leaves are constants, `distance`, and variables, which stand as `Op::Fact`.
#[derive(Clone, Debug)]
pub(in crate::plan) struct Formula {
    pub expr: Expr,
    /// Each variable, with a way of moving it that may raise the value.
    pub reads: SmallVec<[(u32, Direction); 4]>,
    pub reads_length: bool,
    pub reads_range: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum Amount {
    Constant(i64),
    Formula(u32),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct GroundEffect {
    pub variable: u32,
    /// Or else it adds.
    pub sets: bool,
    pub amount: Amount,
}

/// What an action has to do with a resource.
#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct Flow {
    pub resource: u32,
    pub floor: Option<i64>,
    /// The most that a run adds. It is negative only if a loss is certain.
    pub gain: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum ActionKind {
    Move,
    Step,
    Finish,
    /// It ends every plan: it needs what the goal wants, at the goal's place, and is free.
    Goal,
}

#[derive(Clone, Debug)]
pub(in crate::plan) struct GroundAction {
    pub kind: ActionKind,
    pub operator: u32,
    /// Among the grounding's.
    pub candidate: u32,
    pub target: Binding,
    /// `None` if it has no `within`.
    pub reach: Option<Reach>,
    /// The only root that may use it, or `ANY_ROOT`.
    pub root: u32,
    pub cost: Amount,
    /// Zero for a move, as walks are bounded apart.
    pub least_cost: i64,
    /// The actions of the same step, which differ in the values that they assume. At most one applies.
    pub cases: Range<u32>,
    /// So many of its first needs are those values.
    pub assumed: usize,
    /// Its cost and amounts are constant and its needs convex, so many runs can be made at once.
    pub is_linear: bool,
    pub is_reachable: bool,
    /// It is the same in a later lowering if its needs and effects are.
    pub digest: u64,
    /// In any plan, if it uses up a value that comes only so often.
    pub most_runs: Option<u32>,
    /// The share that a run spends of stocks which nothing refills and other steps need too.
    pub scarcity: f64,
}

/// The values of all variables, and the length of a move.
#[derive(Clone, Copy)]
pub(in crate::plan) struct GroundValues<'a> {
    pub ground: &'a GroundTask,
    pub values: &'a [i64],
    pub length: i64,
}

impl Flow {
    /// If it spends the resource under a floor: the least that is left after a run.
    pub fn left(&self) -> Option<i64> {
        self.floor.filter(|_| self.gain < 0).map(|floor| floor + self.gain)
    }
}

impl GroundAction {
    pub fn serves(&self, root: u32) -> bool {
        self.root == ANY_ROOT || self.root == root
    }
}

impl GroundTask {
    #[inline]
    pub fn action(&self, action: u32) -> &GroundAction {
        &self.actions[action as usize]
    }

    pub fn action_ids(&self) -> Range<u32> {
        0..self.actions.len() as u32
    }

    /// Whether the action needs this value of a variable, and leaves another.
    pub fn uses_up(&self, action: u32, need: u32) -> bool {
        let GroundCondition::Is { variable, value } = self.conditions[need as usize] else { return false };
        let last = self.effects[action].iter().rfind(|effect| effect.variable == variable);
        last.is_some_and(|effect| matches!(effect.amount, Amount::Constant(new) if new != value))
    }

    /// For an operator that is no move.
    pub fn actions_of_operator(&self, operator: u32) -> Range<u32> {
        let steps = &self.actions[self.moves as usize..];
        let first_from = |operator: u32| {
            self.moves + steps.partition_point(|it| it.kind != ActionKind::Goal && it.operator < operator) as u32
        };
        first_from(operator)..first_from(operator + 1)
    }

    /// Those that stand for a step, over all roots and cases.
    pub fn actions_of(&self, operator: u32, target: Binding) -> Range<u32> {
        let mut found = self.actions_of_operator(operator).filter(|action| self.action(*action).target == target);
        found.next().map_or(0..0, |first| first..found.next_back().unwrap_or(first) + 1)
    }

    /// About how many operations a pass over the whole of it takes.
    pub fn size(&self) -> u64 {
        (self.conditions.len() + self.users.items().len() + self.adds.items().len()) as u64
    }

    #[inline]
    pub fn at<'a>(&'a self, values: &'a [i64]) -> GroundValues<'a> {
        GroundValues { ground: self, values, length: 0 }
    }

    /// The values in a planned state.
    pub fn read_state(&self, layout: &Layout, state: &[i64], values: &mut Vec<i64>) {
        values.clone_from(&self.start);
        let mut put = |variable: u32, words: &[i64]| match self.variables[variable as usize].is_range {
            true => {
                let range = PlannedRange::unpack(words);
                values[variable as usize..][..2].copy_from_slice(&[range.low, range.high]);
            }
            false => values[variable as usize] = words[0],
        };
        for &(variable, slot) in &self.plain {
            match slot {
                Slot::Flag(bit) => put(variable, &[state[0] >> bit & 1]),
                Slot::Word(at) | Slot::Range(at) => put(variable, &state[at.into()..]),
                Slot::Present | Slot::Field { .. } => {}
            }
        }
        for [owner, fact, words @ ..] in layout.fields(state) {
            self.variable_of.get(&(FactId::new(*fact as usize), *owner)).into_iter().for_each(|it| put(*it, words));
        }
    }

    pub fn declared(&self, leaf: &Expr) -> Interval {
        match leaf.fact().map(|variable| &self.variables[variable.index()]) {
            Some(variable) => Interval::between(variable.min, variable.max),
            None => Interval::between(0, LIMIT),
        }
    }

    pub fn bounds(&self, amount: Amount) -> Interval {
        match amount {
            Amount::Constant(value) => Interval::between(value, value),
            Amount::Formula(formula) => self.formulas[formula as usize].expr.bounds(&|leaf| self.declared(leaf)),
        }
    }

    /// Calls `visit` with each variable that a condition reads.
    pub fn for_each_read(&self, condition: u32, mut visit: impl FnMut(u32)) {
        match self.conditions[condition as usize] {
            GroundCondition::Is { variable, .. } | GroundCondition::IsNot { variable, .. } => visit(variable),
            GroundCondition::AtLeast { resource, .. } => {
                self.resources[resource as usize].iter().for_each(|(variable, _)| visit(*variable))
            }
            GroundCondition::Holds { formula } => {
                self.formulas[formula as usize].reads.iter().for_each(|(variable, _)| visit(*variable))
            }
        }
    }
}

impl GroundValues<'_> {
    #[inline]
    pub fn level(&self, resource: u32) -> i64 {
        match &self.ground.resources[resource as usize][..] {
            [(variable, sign)] => sign * self.values[*variable as usize],
            terms => {
                let term = |(variable, factor): &(u32, i64)| *factor as i128 * self.values[*variable as usize] as i128;
                terms.iter().map(term).sum::<i128>().clamp((-2 * LIMIT).into(), (2 * LIMIT).into()) as i64
            }
        }
    }

    #[inline]
    pub fn amount(&self, amount: Amount) -> i64 {
        match amount {
            Amount::Constant(value) => value,
            Amount::Formula(formula) => self.ground.formulas[formula as usize].expr.eval(self),
        }
    }

    #[inline]
    pub fn holds(&self, condition: u32) -> bool {
        match self.ground.conditions[condition as usize] {
            GroundCondition::Is { variable, value } => self.values[variable as usize] == value,
            GroundCondition::IsNot { variable, value } => self.values[variable as usize] != value,
            GroundCondition::AtLeast { resource, floor } => self.level(resource) >= floor,
            GroundCondition::Holds { formula } => self.formula_holds(&self.ground.formulas[formula as usize]),
        }
    }

    #[inline]
    pub fn allows(&self, action: u32) -> bool {
        self.ground.needs[action].iter().all(|need| self.holds(*need))
    }

    fn formula_holds(&self, formula: &Formula) -> bool {
        let ends = |leaf: &Expr| match leaf.fact().map(FactId::index) {
            Some(at) if self.ground.variables[at].is_range => Interval::between(self.values[at], self.values[at + 1]),
            _ => Interval::point(leaf.eval(self)),
        };
        if formula.reads_range { formula.expr.bounds(&ends).may_hold() } else { formula.expr.holds(self) }
    }

    /// How far a condition is from holding. It is zero if it does.
    pub fn shortfall(&self, condition: u32) -> i64 {
        match self.ground.conditions[condition as usize] {
            GroundCondition::AtLeast { resource, floor } => (floor - self.level(resource)).max(0),
            _ if self.holds(condition) => 0,
            GroundCondition::Holds { formula } => self.ground.formulas[formula as usize].expr.shortfall(self).max(1),
            _ => ONE,
        }
    }

    /// By condition, as relaxations take it: with moves of any length, and one run enough unless it is a floor.
    pub fn relaxed_shortfalls(&self, shortfalls: &mut Vec<i64>) {
        shortfalls.clear();
        shortfalls.extend(self.ground.conditions.iter().zip(0..).map(|(condition, id)| match *condition {
            GroundCondition::AtLeast { resource, floor } => (floor - self.level(resource)).max(0),
            GroundCondition::Holds { formula } if self.ground.formulas[formula as usize].reads_length => 0,
            _ => (!self.holds(id)).into(),
        }));
    }
}

impl Values for GroundValues<'_> {
    #[inline]
    fn read(&self, op: Op, _: &[i64]) -> i64 {
        let Op::Fact(variable) = op else { return self.length };
        let at = variable.index();
        match self.ground.variables[at].is_range {
            true => self.ground.start[at].max(self.values[at]).min(self.values[at + 1]),
            false => self.values[at],
        }
    }
}
