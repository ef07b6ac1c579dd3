//! Which goals the present leaves open, and which it satisfies.

use super::{Barrier, Present};
use crate::ids::{Binding, GoalId, NONE};
use crate::model::{Aim, GoalWay};

/// Which of a goal's `when` conditions are set aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Waiver {
    #[default]
    None,
    /// The goal is under way on this target, so `when` gates only other candidates.
    Holding(Binding),
    /// The game has asked for the goal, on this target unless it is `NONE`.
    Forced(Binding),
    /// The agent bids for a role that gives this target. Nothing is set aside.
    Offered(Binding),
    /// As `Holding`, for a member whose role gives the target.
    Assigned(Binding),
}

impl Waiver {
    /// The target, if the goal may have no other.
    #[inline]
    pub fn only_target(self) -> Option<Binding> {
        match self {
            Waiver::None | Waiver::Holding(_) => None,
            Waiver::Forced(target) => Some(target).filter(|target| *target != Binding::NONE),
            Waiver::Offered(target) | Waiver::Assigned(target) => Some(target.bare()),
        }
    }

    pub fn held(self) -> Option<Binding> {
        if let Waiver::Holding(held) | Waiver::Assigned(held) = self { Some(held) } else { None }
    }
    /// Whether the parts of `when` that read the candidate are set aside for this one.
    pub fn spares(self, aim: &Aim, target: Binding) -> bool {
        match self {
            Waiver::None | Waiver::Offered(_) => false,
            Waiver::Holding(held) | Waiver::Assigned(held) => {
                (held == target || held.bare() == target && aim.is_partial(target)) && aim.option.is_none()
            }
            Waiver::Forced(forced) => forced != Binding::NONE,
        }
    }
}

impl<'w> Present<'w> {
    /// What closes one way of a goal, whatever its target.
    pub fn goal_barrier(&self, aim: &'w Aim, waiver: Waiver) -> Option<Barrier<'w>> {
        let of_option = || self.first_false(&aim.when[aim.own_when..], Binding::NONE).map(Barrier::When);
        match waiver {
            Waiver::None | Waiver::Offered(_) => self.barrier(aim),
            Waiver::Holding(_) | Waiver::Assigned(_) => self.restraint(aim).or_else(of_option),
            Waiver::Forced(_) => of_option(),
        }
    }

    pub fn goal_ways(&self, goal: GoalId) -> &'w [GoalWay] {
        &self.model.goal_ways[self.model.goal_ways_of(self.blackboard.ty, goal)]
    }

    /// Whether `wants` and `within` hold now, for a goal with no `does`.
    pub fn has_what_it_wants(&self, way: &GoalWay, target: Binding) -> bool {
        way.does.is_empty()
            && self.all_hold(&way.wants, target)
            && self.reach(&way.aim, target).is_none_or(|reach| self.is_within(target, &reach))
    }

    /// Whether the candidate has what the goal wants, under this way or another that is open.
    fn is_satisfied(&self, way: &GoalWay, target: Binding) -> bool {
        let by_another = |other: &GoalWay| {
            let object = if self.is_aimed_at(&other.aim, Binding::NONE) { NONE } else { target.object };
            let target = if other.aim.further.is_empty() { Binding::to(object) } else { Binding { object, ..target } };
            !std::ptr::eq(way, other)
                && (other.aim.further.is_empty() || other.aim.has_same_further(&way.aim))
                && self.is_aimed_at(&other.aim, target)
                && self.has_what_it_wants(other, target)
                && self.barrier(&other.aim).is_none()
                && self.all_hold(&other.aim.when_target, target)
        };
        self.has_what_it_wants(way, target)
            || way.aim.option.is_some() && self.goal_ways(way.goal).iter().any(by_another)
    }

    /// What rules out one candidate of a goal.
    pub fn root_barrier(&self, way: &'w GoalWay, target: Binding, skip_when: bool) -> Option<Barrier<'w>> {
        if !skip_when && let Some(clause) = self.first_false(way.aim.when_for(target), target) {
            return Some(Barrier::When(clause));
        }
        if !way.aim.is_partial(target) && self.is_satisfied(way, target) {
            Some(Barrier::Satisfied)
        } else {
            self.hindrance(&way.aim, target)
        }
    }

    /// Whether a goal that the game asks for, on this target or on any, has what it wants already.
    pub fn forced_goal_is_satisfied(&self, goal: GoalId, target: Binding) -> bool {
        let is_satisfied = |way: &GoalWay| {
            let mut open = self.completions(&way.aim, target);
            open.retain(|it| {
                (0..way.aim.further.len()).all(|index| self.all_hold(way.aim.when_of_further(index), *it))
            });
            self.is_aimed_at(&way.aim, target)
                && !open.is_empty()
                && open.iter().all(|it| self.has_what_it_wants(way, *it))
        };
        self.goal_ways(goal).iter().any(is_satisfied) || target == Binding::NONE && self.goal_is_satisfied(goal)
    }

    /// Whether the goal has candidates that pass `when`, and all have what it wants.
    pub fn goal_is_satisfied(&self, goal: GoalId) -> bool {
        let (mut satisfied, mut unsatisfied) = (false, false);
        for way in self.goal_ways(goal).iter().filter(|way| self.barrier(&way.aim).is_none()) {
            self.for_each_binding(&way.aim, |target, _| match self.root_barrier(way, target, false) {
                Some(Barrier::When(_)) => {}
                Some(Barrier::Satisfied) => satisfied = true,
                _ => unsatisfied = true,
            });
        }
        satisfied && !unsatisfied
    }
}
