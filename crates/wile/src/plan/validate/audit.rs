//! Checks a finished plan against the rule that every step is of use.

use super::replay::PlanToReplay;
use super::usefulness::{UnusedChanges, UseTracker};
use crate::plan::ground::Root;
use crate::plan::step::PlanStep;
use crate::plan::task::{Role, State, StepArgs};
use crate::plan::transition::{KeepingBefore, Simulator};

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Audit {
    state: State,
    before: State,
    uses: UseTracker,
    unused: UnusedChanges,
}

impl Audit {
    pub fn every_step_is_of_use(
        &mut self,
        sim: Simulator<'_, '_>,
        root: &Root,
        start: &[i64],
        steps: &[PlanStep],
    ) -> bool {
        let script = PlanToReplay::new(sim.task, root.target, steps);
        let Audit { state, before, uses, unused } = self;
        start.clone_into(state);
        uses.clear();
        unused.clear();
        for (index, step) in steps.iter().enumerate() {
            let operator = sim.operator(step);
            uses.read(sim, &operator.reads, state, StepArgs::on(step.target), unused);
            if script.retrace(sim, index, state, &mut KeepingBefore(before)).is_none() {
                return false;
            }
            if operator.role == Role::Step {
                uses.note_changes(sim, before, state, unused);
            }
        }
        uses.read(sim, &sim.task.goal_reads, state, StepArgs::on(root.target), unused);
        unused.is_empty()
    }
}
