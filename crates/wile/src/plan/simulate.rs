//! What a step does to a planned state. This alone defines the meaning of a plan.

use super::MIN_COST;
use super::candidates::Reach;
use super::range::Range;
use super::state::{Focus, Planned, State, Travel};
use super::task::{Conditions, Operator, Task, Test, Update};
use crate::expr::{Change, Comparison, Effect, Expr, Op};
use crate::geometry::{Point, distance, stop_short};
use crate::model::{GoalWay, Way};
use crate::number;
use crate::world::Present;

/// A task in the present.
#[derive(Clone, Copy)]
pub(super) struct Simulator<'a, 'w> {
    pub task: &'a Task,
    pub present: &'a Present<'w>,
}

impl<'a, 'w> Simulator<'a, 'w> {
    pub fn way(&self, operator: &Operator) -> &'w Way {
        &self.present.model.ways[operator.way]
    }

    pub fn goal(&self) -> &'w GoalWay {
        &self.present.model.goal_ways[self.task.goal_way]
    }

    pub fn view<'s>(&self, state: &'s [i64], focus: Focus) -> Planned<'s, 'w>
    where
        'a: 's,
    {
        Planned { present: self.present, layout: &self.task.layout, state, focus }
    }

    pub fn position(&self, state: &[i64]) -> Point {
        self.task.layout.position(self.present, state)
    }

    pub fn travel(&self, state: &[i64]) -> Travel {
        self.task.layout.travel(state)
    }

    pub fn in_range(&self, state: &[i64], reach: &Reach) -> bool {
        reach.is_met(self.position(state), self.travel(state) != Travel::NotYet)
    }

    /// Whether what needs `reach` of `target` may come next: it is in range, and no move is owed to another.
    pub fn can_come_next(&self, state: &[i64], target: i64, reach: &Reach) -> bool {
        match self.travel(state) {
            // A first move would end at once if it served what has already arrived.
            Travel::Toward { target: toward, within, is_first } => {
                toward == target && within == reach.within && !(is_first && reach.arrived)
            }
            _ => self.in_range(state, reach),
        }
    }

    /// Whether the parts of `requires` that no step can change hold.
    pub fn fixed_conditions_hold(&self, operator: &Operator, target: i64) -> bool {
        operator.requires.fixed.iter().all(|condition| condition.holds(&self.present.on(target)))
    }

    #[inline]
    pub fn price(&self, operator: &Operator, state: &[i64], focus: Focus) -> i64 {
        operator.cost.eval(&self.view(state, focus)).max(MIN_COST)
    }

    /// Prices a step and meets its `requires`, but applies no effects. On failure `state` is spoilt.
    #[inline]
    pub fn begin(&self, operator: &Operator, state: &mut State, focus: Focus) -> Option<i64> {
        if self.task.layout.has_ranges {
            // The price reads ranges as they are before they are narrowed.
            let cost = self.price(operator, state, focus);
            return self.meet(&operator.requires, state, focus).then_some(cost);
        }
        self.meet(&operator.requires, state, focus).then(|| self.price(operator, state, focus))
    }

    /// Tests the conditions that can vary, narrowing ranges to fit.
    #[inline]
    pub fn meet(&self, conditions: &Conditions, state: &mut State, focus: Focus) -> bool {
        conditions.flags_hold(state[0])
            && conditions.tests.iter().all(|test| match test {
                Test::Word { at, comparison, value } => comparison.holds(state[*at], *value),
                Test::Plain(expr) => expr.holds(&self.view(state, focus)),
                Test::Narrowing(expr) => self.narrow(expr, state, focus),
            })
    }

    pub fn narrow(&self, condition: &Expr, state: &mut State, focus: Focus) -> bool {
        let args = &condition.args;
        match condition.op {
            Op::And => args.iter().all(|part| self.narrow(part, state, focus)),
            // An alternative that holds as things stand costs the ranges nothing.
            Op::Or => {
                let is_certain = |part: &Expr| self.is_certain(part, state, focus);
                args.iter().any(is_certain)
                    || args
                        .iter()
                        .find(|part| self.is_possible(part, state, focus))
                        .is_some_and(|part| self.narrow(part, state, focus))
            }
            Op::Compare(comparison) => {
                self.narrow_side(&args[0], comparison, &args[1], state, focus)
                    && self.narrow_side(&args[1], comparison.mirrored(), &args[0], state, focus)
            }
            _ => condition.holds(&self.view(state, focus)),
        }
    }

    fn narrow_side(&self, side: &Expr, comparison: Comparison, other: &Expr, state: &mut State, focus: Focus) -> bool {
        let view = self.view(state, focus);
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
    pub fn is_possible(&self, condition: &Expr, state: &[i64], focus: Focus) -> bool {
        self.judge(condition, state, focus, false)
    }

    /// Whether every value in each range meets the condition.
    fn is_certain(&self, condition: &Expr, state: &[i64], focus: Focus) -> bool {
        self.judge(condition, state, focus, true)
    }

    fn judge(&self, condition: &Expr, state: &[i64], focus: Focus, for_all: bool) -> bool {
        let (view, args) = (self.view(state, focus), &condition.args);
        match condition.op {
            Op::And => args.iter().all(|part| self.judge(part, state, focus, for_all)),
            Op::Or => args.iter().any(|part| self.judge(part, state, focus, for_all)),
            Op::Compare(comparison) => match (view.range(&args[0]), view.range(&args[1])) {
                (left, right) if left.low == left.high && right.low == right.high => {
                    comparison.holds(left.low, right.low)
                }
                (left, right) if for_all => left.narrowed(comparison.negated(), right).is_none(),
                (left, right) => left.narrowed(comparison, right).is_some(),
            },
            _ => condition.holds(&view),
        }
    }

    /// Applies a step's effects and what it advertises.
    #[inline]
    pub fn apply(&self, operator: &Operator, state: &mut State, focus: Focus) {
        state[0] = state[0] & !operator.flags_cleared | operator.flags_set;
        for update in &operator.updates {
            match update {
                Update::AddToWord { at, amount, min, max } => state[*at] = (state[*at] + amount).max(*min).min(*max),
                Update::General(effect) => self.apply_effect(effect, state, focus),
            }
        }
    }

    pub fn apply_effect(&self, effect: &Effect, state: &mut State, focus: Focus) {
        let (layout, view) = (&self.task.layout, self.view(state, focus));
        let (shape, owner) = (&self.present.model.words.fact(effect.fact).shape, view.owner(&effect.place));
        let old = || layout.get(self.present, state, effect.fact, owner);
        let new = match &effect.change {
            Change::Set(value) => Range::point(self.present.world.fit(shape, value.eval(&view))),
            Change::Add(amount) => old().shifted(amount.eval(&view), shape.min, shape.max),
            Change::Sizeless(direction) => old().pushed(*direction, shape.min, shape.max),
        };
        layout.set(self.present, state, effect.fact, owner, new);
    }

    /// A move by `operator` from the planned position to within reach of `target`, if the game has a path.
    pub fn route(&self, operator: &Operator, state: &[i64], target: i64, reach: &Reach) -> Option<Focus> {
        let length = self.present.path_length(self.way(operator).action, self.position(state), target)?;
        Some(Focus { target, length: Some(number::from_length((length - reach.within).max(0.0))) })
    }

    /// Like `route`, without asking the game.
    pub fn straight_route(&self, state: &[i64], target: i64, reach: &Reach) -> Focus {
        Focus { target, length: Some(number::from_length(distance(self.position(state), reach.at) - reach.within)) }
    }

    /// Puts the agent where a move ends.
    pub fn arrive(&self, state: &mut State, target: i64, reach: &Reach) {
        let stop = stop_short(self.position(state), reach.at, reach.within);
        self.task.layout.set_position(state, stop);
        let is_first = self.travel(state) == Travel::NotYet;
        self.task.layout.set_travel(state, Travel::Toward { target, within: reach.within, is_first });
    }

    /// Notes that a step with a `within` has been taken, so that no move is owed.
    pub fn settle(&self, state: &mut State) {
        if let Travel::Toward { .. } = self.travel(state) {
            self.task.layout.set_travel(state, Travel::Done);
        }
    }

    /// Whether the goal's `wants` and `within` hold. Ranges in `state` may be narrowed.
    pub fn goal_holds(&self, state: &mut State, target: i64, reach: Option<&Reach>) -> bool {
        let placed = |state: &State| match reach {
            Some(reach) => self.can_come_next(state, target, reach),
            None => !matches!(self.travel(state), Travel::Toward { .. }),
        };
        self.meet(&self.task.wants, state, Focus::on(target)) && placed(state)
    }
}
