//! Which actions can help the goal, and which candidates `nearest` keeps. That turns on what plans can use, so the planner is asked.

use rustc_hash::FxHashSet;

use crate::ids::{Binding, GoalId};
use crate::model::Aim;
use crate::plan::{Planner, Request, Tasks};
use crate::world::Present;
use crate::world::Waiver;

/// An action's or goal's way goes by the address of its aim.
pub(super) struct Selection {
    kept: FxHashSet<(*const Aim, Binding)>,
    helpful: FxHashSet<*const Aim>,
}

impl Selection {
    pub fn find(present: &Present<'_>, tasks: &Tasks, goal: GoalId) -> Selection {
        let (model, mut planner, mut kept) = (present.model, Planner::default(), FxHashSet::default());
        if model.aims().any(|aim| aim.nearest.is_some()) {
            planner.choose(present, tasks, Request { only: Some(goal), ..Request::default() });
            for task in tasks.of(model, present.blackboard.ty, goal).map(|task| tasks.get(task)) {
                let mut keep = |aim: &Aim, targets: Vec<Binding>| {
                    kept.extend(targets.into_iter().map(|target| (std::ptr::from_ref(aim), target)));
                };
                keep(&model.goal_ways[task.goal_way].aim, planner.root_targets(present, task, Waiver::None));
                for operator in task.operator_ids() {
                    keep(&task.way(model, operator).aim, planner.action_targets(present, task, operator));
                }
            }
        }
        let tasks = tasks.of(model, present.blackboard.ty, goal).map(|task| tasks.get(task));
        let aims = tasks.flat_map(|task| task.operator_ids().map(|it| std::ptr::from_ref(&task.way(model, it).aim)));
        Selection { kept, helpful: aims.collect() }
    }

    pub fn can_help(&self, aim: &Aim) -> bool {
        self.helpful.contains(&std::ptr::from_ref(aim))
    }

    pub fn keeps(&self, aim: &Aim, target: i64) -> bool {
        aim.nearest.is_none() || self.kept.contains(&(std::ptr::from_ref(aim), Binding::to(target)))
    }
}
