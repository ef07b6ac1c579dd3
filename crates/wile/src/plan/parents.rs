//! Finds each step's parent: the first later step that would fail, or cost more, without it.

use super::replay::{Script, served_by};
use super::simulate::Simulator;
use super::state::{Focus, State};
use super::task::Role;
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
    pub fn of(&mut self, present: &Present<'_>, script: &Script<'_>) -> &[Option<usize>] {
        let (sim, steps) = (Simulator { task: script.task, present }, script.steps);
        self.found.clear();
        self.found.resize(steps.len(), None);
        script.task.layout.start(present, &mut self.state);
        // Leaving out any one of a run of like steps comes to the same, so only the last is tried.
        let is_like_next = |index: usize| steps.get(index + 1) == Some(&steps[index]) && !script.task.layout.has_ranges;
        for index in 0..steps.len().saturating_sub(1) {
            let operator = sim.operator(&steps[index]);
            // A step that is under way need not meet its conditions again.
            let running = script.under_way.filter(|_| index == 0).map(|_| (0, Focus::on(steps[0].target)));
            let Some((_, focus)) = running.or_else(|| sim.retrace(script, index, &mut self.state)) else { break };
            if operator.role == Role::Move {
                self.found[index] = served_by(script.task, steps, index);
            } else if !is_like_next(index) {
                self.without.clone_from(&self.state);
                self.found[index] = self.first_to_suffer(sim, script, index + 1);
            }
            sim.apply(operator, &mut self.state, focus);
        }
        for index in (0..steps.len()).rev().filter(|index| is_like_next(*index)) {
            self.found[index] = self.found[index + 1];
        }
        &self.found
    }

    fn first_to_suffer(&mut self, sim: Simulator<'_, '_>, script: &Script<'_>, from: usize) -> Option<usize> {
        (from..script.steps.len()).find(|&index| {
            let step = &script.steps[index];
            let Some((cost, focus)) = sim.retrace(script, index, &mut self.without) else { return true };
            sim.apply(sim.operator(step), &mut self.without, focus);
            cost > step.cost
        })
    }
}
