//! Lowers a task and its candidates to a [`GroundTask`]: numbered variables, conditions and actions.
//!
//! Long searches take their heuristics from it. It knows nothing of kinds, targets or sensors, so a new form in the
//! file format needs only to be lowered here.

mod answers;
mod digest;
mod folding;
mod ground_task;
mod indexing;
mod jagged;
mod lowering;
mod phases;
mod stocks;
mod sums;

pub(super) use answers::{AnswerLog, Asker};
pub(super) use digest::{mix, mix_further};
pub(super) use ground_task::{
    ActionKind, Amount, FINISHED, Flow, GroundAction, GroundCondition, GroundEffect, GroundTask, GroundValues,
    OPERATIONS_A_UNIT,
};
pub(super) use indexing::Exploration;
pub(super) use jagged::Jagged;
pub(super) use lowering::Lifted;
pub(super) use phases::Lowering;
pub(super) use sums::Sum;
