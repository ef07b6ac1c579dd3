//! What an agent is doing, why nothing else, and what it did before, as data.
//!
//! The planner keeps no notes, so that it stays fast. Reasons are found afterwards, by asking the
//! same state the same questions one at a time.

mod actions;
mod barriers;
mod blocks;
mod branches;
mod brevity;
mod cancelling;
mod catalog;
mod choices;
mod dead_end;
mod further_labels;
mod goals;
mod inquiry;
mod jobs;
mod journal;
mod overlay;
mod parts;
mod readings;
mod record;
mod rejection;
mod shortage;
mod standing;
mod unmet;
mod useful;
mod wiring;
mod wording;

pub(crate) use cancelling::why_cancelled;
pub use further_labels::FurtherLabels;
pub(crate) use inquiry::{InquiryLimits, RunningPlan, deliberate};
pub(crate) use jobs::waiting_for;
pub use journal::{Journal, Update};
pub use record::{Explanation, PlanRecord, StepRecord, TeamRecord};
pub use rejection::{DecisionRecord, Rejection};
pub(crate) use wiring::Wiring;
pub(crate) use wording::{values_in, verdict_on};

use crate::PlanStatus;
use crate::plan::Verdict;
use crate::world::Present;

/// The status of a decision that found no plan, from how each goal fared.
pub(crate) fn status_without_plan(present: &Present<'_>, verdicts: &[Verdict]) -> PlanStatus {
    let status = |(index, verdict): (usize, &Verdict)| match verdict {
        Verdict::NoCandidate if present.goal_is_satisfied(present.model.names.goals.id(index)) => {
            Some(PlanStatus::Satisfied)
        }
        Verdict::NoCandidate => Some(PlanStatus::Unavailable),
        Verdict::Unreachable => Some(PlanStatus::Unreachable),
        Verdict::GaveUp => Some(PlanStatus::GaveUp),
        Verdict::NotTried | Verdict::Beaten | Verdict::Planned => None,
    };
    verdicts.iter().enumerate().filter_map(status).max().unwrap_or_default()
}
