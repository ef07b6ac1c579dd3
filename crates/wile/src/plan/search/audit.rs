//! Checks a finished plan against the rule that every step is of use.

use crate::plan::PlanStep;
use crate::plan::replay::Script;
use crate::plan::roots::Root;
use crate::plan::simulate::Simulator;
use crate::plan::state::{Focus, State};
use crate::plan::task::Role;
use crate::plan::usefulness::{Debts, Ledger};

#[derive(Clone, Debug, Default)]
pub(super) struct Audit {
    state: State,
    before: State,
    ledger: Ledger,
    debts: Debts,
}

impl Audit {
    pub fn every_step_is_of_use(
        &mut self,
        sim: Simulator<'_, '_>,
        root: &Root,
        start: &[i64],
        steps: &[PlanStep],
    ) -> bool {
        let script = Script::new(sim.task, root.target, steps);
        let Audit { state, before, ledger, debts } = self;
        start.clone_into(state);
        ledger.clear();
        debts.clear();
        for (index, step) in steps.iter().enumerate() {
            let operator = sim.operator(step);
            ledger.read(sim, &operator.reads, state, Focus::on(step.target), debts);
            let Some((_, focus)) = sim.retrace(&script, index, state) else { return false };
            before.clone_from(state);
            sim.apply(operator, state, focus);
            if operator.role == Role::Step {
                ledger.owe(sim, before, state, debts);
            }
        }
        ledger.read(sim, &sim.task.goal_reads, state, Focus::on(root.target), debts);
        debts.is_empty()
    }
}
