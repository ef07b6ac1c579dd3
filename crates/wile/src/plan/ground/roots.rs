//! A goal's candidates. Each is the root of its own branch of one search.

use serde::{Deserialize, Serialize};

use super::finder::Finder;
use crate::ids::Binding;
use crate::model::GoalWay;
use crate::number::{self, LIMIT};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::transition::Simulator;
use crate::world::{Present, Reach, Waiver};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Root {
    pub target: Binding,
    pub reach: Option<Reach>,
    cost: i64,
    multiplier: i64,
}

impl Root {
    pub fn new(present: &Present<'_>, way: &GoalWay, target: Binding) -> Root {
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

    /// A cost from which on no plan scores under `cutoff`.
    pub fn least_cost_for(&self, cutoff: i64) -> i64 {
        let cost =
            if self.multiplier == number::ONE { cutoff - self.cost } else { number::from_f64(self.most_cost(cutoff)) };
        if self.score(cost.max(0)) >= cutoff && cutoff < IMPOSSIBLE { cost } else { IMPOSSIBLE }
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

/// Fills `roots` with the candidates of one way of a goal.
pub(in crate::plan) fn find_roots(sim: Simulator<'_, '_>, waiver: Waiver, finder: &mut Finder, roots: &mut Vec<Root>) {
    roots.clear();
    finder.was_cut = false;
    let (present, way) = (sim.present, sim.goal());
    let aim = &way.aim;
    let mut keep = |target: Binding, _| roots.push(Root::new(present, way, target));
    match waiver {
        _ if present.goal_barrier(aim, waiver).is_some() => {}
        Waiver::Forced(target) if target != Binding::NONE => {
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
