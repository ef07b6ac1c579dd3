//! What a step or a move does to a planned state. This alone defines the meaning of a plan.
//!
//! [`Simulator::step`] and [`Simulator::go`] are the transitions. A caller that must treat one phase otherwise says so
//! with a [`Variant`], and cannot change their order.

use super::step::{MIN_COST, PlanStep};
use super::task::{
    AbstractState, CompiledEffect, CompiledTest, Conditions, Operator, Planned, PlannedRange, State, StepArgs, Task,
    Travel,
};
use crate::expr::{Change, Clause, Comparison, Expr, FactEffect, Op};
use crate::geometry::Point;
use crate::ids::Binding;
use crate::model::{GoalWay, Way};
use crate::number;
use crate::world::{Asking, MovePath, PlannedMove, Present, Reach};

/// A task in the present.
#[derive(Clone, Copy)]
pub(super) struct Simulator<'a, 'w> {
    pub task: &'a Task,
    pub present: &'a Present<'w>,
}

/// The phases of a transition, each with its usual meaning as the default.
pub(super) trait Variant<'w> {
    /// How a move goes, if it has a way.
    #[inline]
    fn path(
        &mut self,
        sim: Simulator<'_, 'w>,
        mover: &Operator,
        from: Point,
        to: (Binding, &Reach),
    ) -> Option<MovePath> {
        sim.path(mover, from, to)
    }

    #[inline]
    fn price(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &[i64], step_args: StepArgs) -> i64 {
        sim.price(operator, state, step_args)
    }

    /// Tests `requires`, narrowing ranges to fit.
    #[inline]
    fn meet(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) -> bool {
        sim.meet(&operator.requires, state, step_args)
    }

    #[inline]
    fn apply(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) {
        sim.apply(operator, state, step_args);
    }
}

/// Every phase as usual.
pub(super) struct Usual;

/// Applies the effects whatever `requires` says, at no cost.
pub(super) struct EffectsOnly;

/// Keeps the state from just before the effects, and prices nothing.
pub(super) struct KeepingBefore<'s>(pub &'s mut State);

/// Keeps that state too, and says whether the effects changed it.
pub(super) struct Compared<'s> {
    before: &'s mut State,
    is_priced: bool,
    pub has_changed: bool,
}

impl Variant<'_> for Usual {}

impl Variant<'_> for EffectsOnly {
    fn price(&mut self, _: Simulator<'_, '_>, _: &Operator, _: &[i64], _: StepArgs) -> i64 {
        0
    }

    fn meet(&mut self, _: Simulator<'_, '_>, _: &Operator, _: &mut State, _: StepArgs) -> bool {
        true
    }
}

impl Variant<'_> for KeepingBefore<'_> {
    fn price(&mut self, _: Simulator<'_, '_>, _: &Operator, _: &[i64], _: StepArgs) -> i64 {
        0
    }

    #[inline]
    fn apply(&mut self, sim: Simulator<'_, '_>, operator: &Operator, state: &mut State, step_args: StepArgs) {
        self.0.clone_from(state);
        sim.apply(operator, state, step_args);
    }
}

impl<'s> Compared<'s> {
    pub fn with(before: &'s mut State) -> Self {
        Compared { before, is_priced: true, has_changed: false }
    }

    pub fn unpriced(before: &'s mut State) -> Self {
        Compared { is_priced: false, ..Compared::with(before) }
    }
}

impl Variant<'_> for Compared<'_> {
    #[inline]
    fn price(&mut self, sim: Simulator<'_, '_>, operator: &Operator, state: &[i64], step_args: StepArgs) -> i64 {
        if self.is_priced { sim.price(operator, state, step_args) } else { 0 }
    }

    #[inline]
    fn apply(&mut self, sim: Simulator<'_, '_>, operator: &Operator, state: &mut State, step_args: StepArgs) {
        self.before.clone_from(state);
        sim.apply(operator, state, step_args);
        self.has_changed = self.before != state;
    }
}

impl<'a, 'w> Simulator<'a, 'w> {
    /// Takes a step where the agent stands, and gives its cost. Whether that is in range is for the caller to say.
    ///
    /// On failure `state` is spoilt, here and in `go`.
    #[inline(always)]
    pub fn step(
        &self,
        operator: &Operator,
        state: &mut State,
        target: Binding,
        how: &mut impl Variant<'w>,
    ) -> Option<i64> {
        let cost = self.take(operator, state, StepArgs::on(target), how)?;
        if operator.has_range && matches!(self.travel(state), Travel::Toward { .. }) {
            self.task.layout.set_travel(state, Travel::Done);
        }
        Some(cost)
    }

    /// Makes a move to within reach of `target`, and gives its cost. A step there is then owed.
    #[inline]
    pub fn go(
        &self,
        mover: &Operator,
        state: &mut State,
        (target, reach): (Binding, &Reach),
        how: &mut impl Variant<'w>,
    ) -> Option<i64> {
        let path =
            how.path(*self, mover, self.position(state), (target, reach)).filter(|_| reach.beyond <= reach.within)?;
        let length = number::from_length(path.length);
        let cost = self.take(mover, state, StepArgs { target, length: Some(length) }, how)?;
        let is_first = self.travel(state) == Travel::NotYet;
        self.task.layout.set_position(state, path.end);
        self.task.layout.set_travel(state, Travel::Toward { target, range: reach.range_key(), is_first });
        Some(cost)
    }

    #[inline(always)]
    pub fn path(&self, mover: &Operator, from: Point, (target, reach): (Binding, &Reach)) -> Option<MovePath> {
        match self.present.has_paths() {
            true => self.games_path(&PlannedMove::new(self.way(mover).action, from, target, reach)),
            false => Some(reach.straight_path(from)),
        }
    }

    /// A lower bound is of no use to a search that may gain from a longer way.
    #[inline(never)]
    fn games_path(&self, asked: &PlannedMove) -> Option<MovePath> {
        match self.task.may_gain_from_length && self.present.asking() == Asking::Never {
            true => self.present.with_asking(Asking::AndKeepIfLate, || self.present.path(asked)),
            false => self.present.path(asked),
        }
    }

    // Left to itself the compiler makes a call of it, which costs a short decision 5%.
    #[inline(always)]
    fn take(
        &self,
        operator: &Operator,
        state: &mut State,
        step_args: StepArgs,
        how: &mut impl Variant<'w>,
    ) -> Option<i64> {
        // The price reads ranges as they are before they are narrowed. With none, a step that fails is not priced.
        let early = self.task.layout.has_ranges.then(|| how.price(*self, operator, state, step_args));
        if !how.meet(*self, operator, state, step_args) {
            return None;
        }
        let cost = early.unwrap_or_else(|| how.price(*self, operator, state, step_args));
        how.apply(*self, operator, state, step_args);
        Some(cost)
    }

    pub fn operator(&self, step: &PlanStep) -> &'a Operator {
        &self.task.operators[step.operator as usize]
    }

    /// A quick test of what would stop a move, which spares asking the game for its path.
    #[inline]
    pub fn may_go(&self, mover: &Operator, state: &[i64], target: Binding) -> bool {
        mover.requires.flags_hold(state[0]) && self.present.move_barrier(self.way(mover), target).is_none()
    }

    /// Whether anything but its own `requires` can stop or lengthen a move.
    pub fn may_refuse_moves(&self) -> bool {
        let may_abort = |operator: usize| !self.way(&self.task.operators[operator]).aim.abort_when.is_empty();
        self.present.has_paths() || self.present.blackboard.has_back_offs() || self.task.moves.clone().any(may_abort)
    }

    pub fn abstract_state(&self, state: &[i64], goal_target: Binding, into: &mut AbstractState) {
        into.fill(&self.task.abstraction, &self.view(state, StepArgs::on(goal_target)));
    }

    pub fn way(&self, operator: &Operator) -> &'w Way {
        &self.present.model.ways[operator.way]
    }

    pub fn goal(&self) -> &'w GoalWay {
        &self.present.model.goal_ways[self.task.goal_way]
    }

    pub fn view<'s>(&self, state: &'s [i64], step_args: StepArgs) -> Planned<'s, 'w>
    where
        'a: 's,
    {
        Planned { present: self.present, layout: &self.task.layout, state, step_args }
    }

    pub fn position(&self, state: &[i64]) -> Point {
        self.task.layout.position(self.present, state)
    }

    pub fn travel(&self, state: &[i64]) -> Travel {
        self.task.layout.travel(state)
    }

    #[inline]
    pub fn in_range(&self, state: &[i64], target: Binding, reach: &Reach) -> bool {
        self.present.is_in_range(self.position(state), self.travel(state) != Travel::NotYet, target, reach)
    }

    /// Whether what needs `reach` of `target` may come next: it is in range, and no move is owed to another.
    #[inline(always)]
    pub fn can_come_next(&self, state: &[i64], target: Binding, reach: &Reach) -> bool {
        match self.travel(state) {
            // A first move would end at once if it served what has already arrived.
            Travel::Toward { target: toward, range, is_first } => {
                toward.object == target.object && range == reach.range_key() && !(is_first && reach.arrived)
            }
            _ => self.in_range(state, target, reach),
        }
    }

    /// Whether the parts of `requires` that no step can change hold.
    pub fn fixed_conditions_hold(&self, operator: &Operator, target: Binding) -> bool {
        operator.requires.fixed.iter().all(|condition| condition.holds(&self.present.on(target)))
    }

    #[inline]
    pub fn price(&self, operator: &Operator, state: &[i64], step_args: StepArgs) -> i64 {
        operator.cost.eval(&self.view(state, step_args)).max(MIN_COST)
    }

    /// Tests the conditions that can vary, narrowing ranges to fit.
    #[inline]
    pub fn meet(&self, conditions: &Conditions, state: &mut State, step_args: StepArgs) -> bool {
        conditions.flags_hold(state[0])
            && conditions.tests.iter().all(|test| match test {
                CompiledTest::Word { at, comparison, value } => comparison.holds(state[*at], *value),
                CompiledTest::Plain(expr) => expr.holds(&self.view(state, step_args)),
                CompiledTest::Narrowing(expr) => self.narrow(expr, state, step_args),
            })
    }

    /// Like `meet`, for conditions as they were written.
    pub fn first_unmet<'c>(&self, clauses: &'c [Clause], state: &mut State, step_args: StepArgs) -> Option<&'c Clause> {
        clauses.iter().find(|clause| !self.narrow(&clause.expr, state, step_args))
    }

    pub fn narrow(&self, condition: &Expr, state: &mut State, step_args: StepArgs) -> bool {
        let args = &condition.args;
        match condition.op {
            Op::And => args.iter().all(|part| self.narrow(part, state, step_args)),
            // An alternative that holds as things stand costs the ranges nothing.
            Op::Or => {
                let is_certain = |part: &Expr| self.is_certain(part, state, step_args);
                args.iter().any(is_certain)
                    || args
                        .iter()
                        .find(|part| self.is_possible(part, state, step_args))
                        .is_some_and(|part| self.narrow(part, state, step_args))
            }
            Op::Compare(comparison) => {
                self.narrow_side(&args[0], comparison, &args[1], state, step_args)
                    && self.narrow_side(&args[1], comparison.mirrored(), &args[0], state, step_args)
            }
            Op::Over(..) | Op::Entrywise { .. } if self.task.layout.has_ranges => {
                self.narrow(&condition.unrolled(&self.view(state, step_args)), state, step_args)
            }
            _ => condition.holds(&self.view(state, step_args)),
        }
    }

    fn narrow_side(
        &self,
        side: &Expr,
        comparison: Comparison,
        other: &Expr,
        state: &mut State,
        step_args: StepArgs,
    ) -> bool {
        let view = self.view(state, step_args);
        let (range, other) = (view.range(side), view.range(other));
        if range.low == range.high && other.low == other.high {
            return comparison.holds(range.low, other.low);
        }
        let Some(narrowed) = range.narrowed(comparison, other) else { return false };
        if let Some(fact) = side.fact().filter(|_| narrowed != range) {
            let owner = view.owner(side);
            self.task.layout.set(self.present, state, fact, owner, narrowed);
        }
        true
    }

    /// Whether some value in each range would meet the condition.
    pub fn is_possible(&self, condition: &Expr, state: &[i64], step_args: StepArgs) -> bool {
        self.judge(condition, state, step_args, false)
    }

    /// Whether every value in each range meets the condition.
    fn is_certain(&self, condition: &Expr, state: &[i64], step_args: StepArgs) -> bool {
        self.judge(condition, state, step_args, true)
    }

    fn judge(&self, condition: &Expr, state: &[i64], step_args: StepArgs, for_all: bool) -> bool {
        let (view, args) = (self.view(state, step_args), &condition.args);
        match condition.op {
            Op::And => args.iter().all(|part| self.judge(part, state, step_args, for_all)),
            Op::Or => args.iter().any(|part| self.judge(part, state, step_args, for_all)),
            Op::Compare(comparison) => match (view.range(&args[0]), view.range(&args[1])) {
                (left, right) if left.low == left.high && right.low == right.high => {
                    comparison.holds(left.low, right.low)
                }
                (left, right) if for_all => left.narrowed(comparison.negated(), right).is_none(),
                (left, right) => left.narrowed(comparison, right).is_some(),
            },
            Op::Over(..) | Op::Entrywise { .. } => self.judge(&condition.unrolled(&view), state, step_args, for_all),
            _ => condition.holds(&view),
        }
    }

    /// Applies a step's effects and what it advertises.
    #[inline]
    fn apply(&self, operator: &Operator, state: &mut State, step_args: StepArgs) {
        state[0] = state[0] & !operator.flags_cleared | operator.flags_set;
        for update in &operator.updates {
            match update {
                CompiledEffect::AddToWord { at, amount, min, max } => {
                    state[*at] = (state[*at] + amount).max(*min).min(*max)
                }
                CompiledEffect::SetWord { at, value } => state[*at] = *value,
                CompiledEffect::General(effect) => self.apply_effect(effect, state, step_args),
            }
        }
    }

    pub fn apply_effect(&self, effect: &FactEffect, state: &mut State, step_args: StepArgs) {
        if effect.is_entrywise() {
            return self.apply_entrywise(effect, state, step_args);
        }
        let (layout, view) = (&self.task.layout, self.view(state, step_args));
        let (shape, owner) = (&self.present.model.words.fact(effect.fact).shape, view.owner(&effect.place));
        let old = || layout.get(self.present, state, effect.fact, owner);
        let new = match &effect.change {
            Change::Set(value) => PlannedRange::point(self.present.world.fit(shape, value.eval(&view))),
            Change::Add(amount) => old().shifted(amount.eval(&view), shape.min, shape.max),
            Change::Sizeless(direction) => old().pushed(*direction, shape.min, shape.max),
        };
        layout.set(self.present, state, effect.fact, owner, new);
    }

    #[inline(never)]
    fn apply_entrywise(&self, effect: &FactEffect, state: &mut State, step_args: StepArgs) {
        let (layout, shape) = (&self.task.layout, &self.present.model.words.fact(effect.fact).shape);
        for (key, operand) in effect.entry_operands(&self.view(state, step_args)) {
            let new = match effect.change {
                Change::Set(_) => PlannedRange::point(shape.bring_in(operand)),
                _ => layout.get(self.present, state, effect.fact, key).shifted(operand, shape.min, shape.max),
            };
            layout.set(self.present, state, effect.fact, key, new);
        }
    }

    /// Whether the goal's `wants` and `within` hold. Ranges in `state` may be narrowed.
    pub fn goal_holds(&self, state: &mut State, target: Binding, reach: Option<&Reach>) -> bool {
        let placed = |state: &State| match reach {
            Some(reach) => self.can_come_next(state, target, reach),
            None => !matches!(self.travel(state), Travel::Toward { .. }),
        };
        self.meet(&self.task.wants, state, StepArgs::on(target)) && placed(state)
    }
}
