//! Finds each step's parent: the first later step that would fail, or cost more, without it.

use super::replay::{PlanToReplay, served_by};
use crate::plan::task::{Role, State};
use crate::plan::transition::{EffectsOnly, KeepingBefore, Simulator, Usual};
use crate::world::Present;

/// Buffers for finding parents.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parents {
    state: State,
    without: State,
    /// `None` is the goal.
    found: Vec<Option<usize>>,
}

impl Parents {
    /// For a plan that was found in this same present.
    pub fn of(&mut self, present: &Present<'_>, script: &PlanToReplay<'_>) -> &[Option<usize>] {
        let (sim, steps) = (Simulator { task: script.task, present }, script.steps);
        self.found.clear();
        self.found.resize(steps.len(), None);
        script.task.layout.start(present, &mut self.state);
        // Leaving out any one of a run of like steps comes to the same, so only the last is tried.
        let is_like_next = |index: usize| steps.get(index + 1) == Some(&steps[index]) && !script.task.layout.has_ranges;
        for index in 0..steps.len().saturating_sub(1) {
            let operator = sim.operator(&steps[index]);
            if index == 0 && script.under_way.is_some() {
                // A step that is under way need not meet its conditions again.
                self.without.clone_from(&self.state);
                sim.step(operator, &mut self.state, steps[0].target, &mut EffectsOnly);
            } else if script.retrace(sim, index, &mut self.state, &mut KeepingBefore(&mut self.without)).is_none() {
                break;
            }
            if operator.role == Role::Move {
                self.found[index] = served_by(script.task, steps, index);
            } else if !is_like_next(index) {
                self.found[index] = self.first_to_suffer(sim, script, index + 1);
            }
        }
        for index in (0..steps.len()).rev().filter(|index| is_like_next(*index)) {
            self.found[index] = self.found[index + 1];
        }
        &self.found
    }

    fn first_to_suffer(&mut self, sim: Simulator<'_, '_>, script: &PlanToReplay<'_>, from: usize) -> Option<usize> {
        (from..script.steps.len()).find(|&index| {
            script.retrace(sim, index, &mut self.without, &mut Usual).is_none_or(|cost| cost > script.steps[index].cost)
        })
    }
}
