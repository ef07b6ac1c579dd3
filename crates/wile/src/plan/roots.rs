//! A goal's candidates. Each is the root of its own branch of one search.

use serde::{Deserialize, Serialize};

use super::IMPOSSIBLE;
use super::candidates::{Barrier, Finder, Reach};
use super::simulate::Simulator;
use crate::ids::{GoalId, NONE};
use crate::model::{Aim, GoalWay};
use crate::number::{self, LIMIT};
use crate::world::Present;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Root {
    pub target: i64,
    pub reach: Option<Reach>,
    cost: i64,
    multiplier: i64,
}

impl Root {
    pub fn new(present: &Present<'_>, way: &GoalWay, target: i64) -> Root {
        Root {
            target,
            reach: present.reach(&way.aim, target),
            cost: present.eval(&way.cost, target),
            multiplier: present.eval(&way.score_multiplier, target).max(1),
        }
    }

    /// A plan that costs more than this cannot score under `cutoff`. It errs on the high side.
    pub fn most_cost(&self, cutoff: i64) -> f64 {
        let (total, own) = ((cutoff + 1) as f64 / self.multiplier as f64, number::to_f64(self.cost));
        total - own + (total.abs() + own.abs()) * 1e-9 + 1e-3
    }

    pub fn is_sound(&self) -> bool {
        self.cost.unsigned_abs() <= LIMIT as u64 && (1..=LIMIT).contains(&self.multiplier)
    }

    #[inline]
    pub fn score(&self, plan_cost: i64) -> i64 {
        if plan_cost >= IMPOSSIBLE {
            return IMPOSSIBLE;
        }
        number::mul(number::add(self.cost, plan_cost.min(LIMIT)), self.multiplier)
    }
}

/// Which of a goal's `when` conditions are set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiver {
    None,
    /// The goal is under way on this target, so `when` gates only other candidates.
    Holding(i64),
    /// The game has asked for the goal, on this target unless it is `NONE`.
    Forced(i64),
}

impl Waiver {
    /// Whether the parts of `when` that read the candidate are set aside for this one.
    pub fn spares(self, aim: &Aim, target: i64) -> bool {
        match self {
            Waiver::None => false,
            Waiver::Holding(held) => held == target && aim.option.is_none(),
            Waiver::Forced(forced) => forced != NONE,
        }
    }
}

impl<'w> Present<'w> {
    /// What closes one way of a goal, whatever its target.
    pub(crate) fn goal_barrier(&self, aim: &'w Aim, waiver: Waiver) -> Option<Barrier<'w>> {
        let of_option = || self.first_false(&aim.when[aim.own_when..], NONE).map(Barrier::When);
        match waiver {
            Waiver::None => self.barrier(aim),
            Waiver::Holding(_) => self.restraint(aim).or_else(of_option),
            Waiver::Forced(_) => of_option(),
        }
    }

    pub(crate) fn goal_ways(&self, goal: GoalId) -> &'w [GoalWay] {
        &self.model.goal_ways[self.model.goal_ways_of(self.mind.ty, goal)]
    }

    /// Whether `wants` and `within` hold now, for a goal with no `does`.
    pub(crate) fn has_what_it_wants(&self, way: &GoalWay, target: i64) -> bool {
        way.does.is_empty()
            && self.all_hold(&way.wants, target)
            && self.reach(&way.aim, target).is_none_or(|reach| self.is_within(&reach))
    }

    /// Whether the candidate has what the goal wants, under this way or another that is open.
    fn is_satisfied(&self, way: &GoalWay, target: i64) -> bool {
        let by_another = |other: &GoalWay| {
            let target = if self.is_aimed_at(&other.aim, NONE) { NONE } else { target };
            !std::ptr::eq(way, other)
                && self.is_aimed_at(&other.aim, target)
                && self.has_what_it_wants(other, target)
                && self.barrier(&other.aim).is_none()
                && self.all_hold(&other.aim.when_target, target)
        };
        self.has_what_it_wants(way, target)
            || way.aim.option.is_some() && self.goal_ways(way.goal).iter().any(by_another)
    }

    /// What rules out one candidate of a goal.
    pub(crate) fn root_barrier(&self, way: &'w GoalWay, target: i64, skip_when: bool) -> Option<Barrier<'w>> {
        if !skip_when && let Some(clause) = self.first_false(&way.aim.when_target, target) {
            return Some(Barrier::When(clause));
        }
        if self.is_satisfied(way, target) { Some(Barrier::Satisfied) } else { self.hindrance(&way.aim, target) }
    }

    /// Whether a goal that the game asks for, on this target or on any, has what it wants already.
    pub(crate) fn forced_goal_is_satisfied(&self, goal: GoalId, target: i64) -> bool {
        let is_satisfied = |way: &GoalWay| self.is_aimed_at(&way.aim, target) && self.has_what_it_wants(way, target);
        self.goal_ways(goal).iter().any(is_satisfied) || target == NONE && self.goal_is_satisfied(goal)
    }

    /// Whether the goal has candidates that pass `when`, and all have what it wants.
    pub(crate) fn goal_is_satisfied(&self, goal: GoalId) -> bool {
        let (mut satisfied, mut unsatisfied) = (false, false);
        for way in self.goal_ways(goal).iter().filter(|way| self.barrier(&way.aim).is_none()) {
            self.for_each_target(&way.aim, |target, _| match self.root_barrier(way, target, false) {
                Some(Barrier::When(_)) => {}
                Some(Barrier::Satisfied) => satisfied = true,
                _ => unsatisfied = true,
            });
        }
        satisfied && !unsatisfied
    }
}

/// Fills `roots` with the candidates of one way of a goal.
pub(super) fn find_roots(sim: Simulator<'_, '_>, waiver: Waiver, finder: &mut Finder, roots: &mut Vec<Root>) {
    roots.clear();
    finder.was_cut = false;
    let (present, way) = (sim.present, sim.goal());
    let aim = &way.aim;
    let mut keep = |target: i64, _| roots.push(Root::new(present, way, target));
    match waiver {
        _ if present.goal_barrier(aim, waiver).is_some() => {}
        Waiver::Forced(target) if target != NONE => {
            if present.is_aimed_at(aim, target) && finder.passes(present.root_barrier(way, target, true), target) {
                keep(target, present.at);
            }
        }
        _ => finder.find(
            present,
            aim,
            f64::INFINITY,
            |target| present.root_barrier(way, target, waiver.spares(aim, target)),
            |target| sim.task.may_reach(present, target),
            keep,
        ),
    }
}
