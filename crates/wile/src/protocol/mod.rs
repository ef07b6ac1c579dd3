//! What passes between Wile and a game, as plain data and two traits.

mod decision;
mod event;
mod further;
mod game;
mod jobs;
mod outcome;
mod questions;
mod team;
mod why_not;

pub use decision::{Decision, Plan, PlanStatus, Step, StepStatus};
pub use event::{Approach, Event, EventKind, Run};
pub use further::FurtherTargets;
pub use game::{Game, Later, PathAnswer, PathQuestion, SensorQuestion, Target, WhyNotQuestion};
pub use jobs::Jobs;
#[cfg(feature = "rayon")]
pub use jobs::Rayon;
pub use outcome::{Outcome, Reason, ReasonKind};
pub use questions::{LateSensorQuestion, QuestionId, Questions};
pub use team::{Member, Membership, Team};
pub use why_not::WhyNot;

macro_rules! displayed_by_name {
    ($($name:ty),*) => {$(
        /// Its name in files and JSON.
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

displayed_by_name!(Outcome, PlanStatus, ReasonKind, StepStatus, WhyNot);
