//! Which actions can help the goal, and which candidates `nearest` keeps. That turns on what plans can use, so the planner is asked.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::{Binding, GoalId};
use crate::model::Aim;
use crate::plan::{Planner, Request, Tasks};
use crate::world::Present;
use crate::world::Waiver;

/// An action's or goal's way goes by the address of its aim.
pub(super) struct Selection {
    kept: FxHashSet<(*const Aim, Binding)>,
    /// Those that can help, each with how often its counts were doubled.
    doublings: FxHashMap<*const Aim, u32>,
}

impl Selection {
    pub fn find(present: &Present<'_>, tasks: &Tasks, goal: GoalId) -> Selection {
        let (model, mut planner, mut kept) = (present.model, Planner::default(), FxHashSet::default());
        if model.aims().any(Aim::has_any_nearest) {
            planner.choose(present, tasks, Request { only: Some(goal), ..Request::default() });
            for task in tasks.of(model, present.blackboard.ty, goal).map(|task| tasks.get(task)) {
                let mut keep = |aim: &Aim, targets: Vec<Binding>| {
                    kept.extend(targets.into_iter().map(|target| (std::ptr::from_ref(aim), target.bare())));
                };
                keep(&model.goal_ways[task.goal_way].aim, planner.root_targets(present, task, Waiver::None));
                for operator in task.operator_ids() {
                    keep(&task.way(model, operator).aim, planner.action_targets(present, task, operator));
                }
            }
        }
        let mut doublings = FxHashMap::default();
        for task in tasks.of(model, present.blackboard.ty, goal).map(|task| tasks.get(task)) {
            for aim in
                task.operator_ids().map(|it| &task.way(model, it).aim).chain([&model.goal_ways[task.goal_way].aim])
            {
                let most: &mut u32 = doublings.entry(std::ptr::from_ref(aim)).or_default();
                *most = planner.doublings(task).max(*most);
            }
        }
        Selection { kept, doublings }
    }

    pub fn can_help(&self, aim: &Aim) -> bool {
        self.doublings.contains_key(&std::ptr::from_ref(aim))
    }

    /// What the `nearest` of one of its further targets has come to.
    pub fn widened(&self, aim: &Aim, nearest: u32) -> u32 {
        nearest.saturating_mul(2_u32.saturating_pow(self.doublings.get(&std::ptr::from_ref(aim)).map_or(0, |it| *it)))
    }

    pub fn keeps(&self, aim: &Aim, target: i64) -> bool {
        aim.nearest.is_none() || self.kept.contains(&(std::ptr::from_ref(aim), Binding::to(target)))
    }
}
