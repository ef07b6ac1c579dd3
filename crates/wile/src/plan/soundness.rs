//! Checks a paused search that a save has brought, so that a forged one cannot make the planner panic.
//!
//! Each part of a search checks its own indices and numbers against a [`Soundness`].

use super::step::{IMPOSSIBLE, PlanStep};
use super::task::Task;
use crate::model::Model;
use crate::number::LIMIT;

#[derive(Clone, Copy)]
pub(super) struct Soundness<'a> {
    pub model: &'a Model,
    pub task: &'a Task,
    pub roots: usize,
    pub candidates: usize,
}

pub(super) fn is_cost(cost: i64) -> bool {
    (0..=LIMIT).contains(&cost)
}

/// A few impossible costs may have been added up.
pub(super) fn is_bound(bound: i64) -> bool {
    (0..=3 * IMPOSSIBLE).contains(&bound)
}

pub(super) fn is_score(score: i64) -> bool {
    score.unsigned_abs() <= IMPOSSIBLE as u64
}

pub(super) fn is_work(work: u64) -> bool {
    work < 1 << 40
}

impl Soundness<'_> {
    pub fn is_operator(&self, operator: u32) -> bool {
        (operator as usize) < self.task.operators.len()
    }

    pub fn are_steps<'s>(&self, steps: impl IntoIterator<Item = &'s PlanStep>) -> bool {
        steps.into_iter().all(|step| self.is_operator(step.operator) && is_cost(step.cost))
    }

    pub fn is_state(&self, state: &[i64]) -> bool {
        self.task.layout.is_sound(&self.model.words, state)
    }
}
