//! What an explanation sets aside, to see what else stands in a goal's way.

use super::grounding::Candidate;
use crate::expr::Clause;
use crate::ids::Binding;
use crate::plan::transition::Simulator;
use crate::world::Reach;

/// Stands for any object that has not been looked at, or does not exist yet. No id is negative.
pub(crate) const UNKNOWN_TARGET: Binding = Binding::to(-1);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Relaxation {
    /// Operators, and the targets on which they count as open.
    steps: Vec<(u32, Binding)>,
    /// The conditions that count as met, by their keys.
    clauses: Vec<(usize, Binding)>,
    /// Everything counts as in range.
    pub needs_no_move: bool,
}

impl Relaxation {
    pub fn open(&mut self, operator: u32, target: Binding) {
        self.steps.extend((!self.opens(operator, target)).then_some((operator, target)));
    }

    pub fn opens(&self, operator: u32, target: Binding) -> bool {
        self.steps.contains(&(operator, target))
    }

    pub fn waive(&mut self, clause: &Clause, target: Binding) {
        self.clauses.extend((!self.waives(clause, target)).then_some(clause.key_on(target)));
    }

    pub fn waives(&self, clause: &Clause, target: Binding) -> bool {
        self.clauses.contains(&clause.key_on(target))
    }

    /// Whether it waives the condition on any target.
    pub fn touches(&self, clause: &Clause) -> bool {
        self.clauses.iter().any(|(key, _)| *key == clause.key_on(Binding::NONE).0)
    }

    /// Whether steps can be taken under it. Nothing is known of an object that does not exist.
    pub fn is_concrete(&self) -> bool {
        self.steps.iter().all(|(_, target)| *target != UNKNOWN_TARGET)
    }

    /// By operator: those `found` that the agent can get to, and those that are opened.
    pub(in crate::plan) fn candidates(
        &self,
        sim: Simulator<'_, '_>,
        mut found: Vec<Vec<Candidate>>,
    ) -> Vec<Vec<Candidate>> {
        let present = sim.present;
        for (operator, candidates) in sim.task.operators.iter().zip(&mut found) {
            let aim = &sim.way(operator).aim;
            candidates
                .retain(|it| present.failed_approach(aim, it.target).is_none() && present.has_path(aim, it.target));
        }
        for &(operator, target) in &self.steps {
            let reach = present.reach(&sim.task.way(present.model, operator).aim, target).unwrap_or(Reach::ANYWHERE);
            found[operator as usize].push(Candidate { target, reach, least_cost: 0 });
        }
        found
    }
}
