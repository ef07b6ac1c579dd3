//! How a step or a plan ends, and why.

use std::fmt;
use std::sync::Arc;

/// How a step or a plan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum Outcome {
    /// It did what it was for.
    Completed,
    /// It turned out not to be needed. Its effects were not applied.
    CompletedEarly,
    /// It was tried and did not work.
    Failed,
    /// It was no longer valid.
    Aborted,
    /// It was replaced.
    Cancelled,
}

impl Outcome {
    /// Its name in files and JSON, such as `completed_early`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Completed => "completed",
            Outcome::CompletedEarly => "completed_early",
            Outcome::Failed => "failed",
            Outcome::Aborted => "aborted",
            Outcome::Cancelled => "cancelled",
        }
    }
}

/// Why a step or a plan ended as it did. `Display` puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The kind of reason.
    pub kind: ReasonKind,
    /// The condition that decided it, as the domain has it.
    pub condition: Option<Arc<str>>,
}

macro_rules! kinds {
    ($($kind:ident $name:literal $words:literal,)*) => {
        /// The kinds of [`Reason`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        #[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
        pub enum ReasonKind {
            $(#[doc = concat!("`", $name, "`: ", $words, ".")] $kind,)*
        }

        impl ReasonKind {
            pub(crate) const NAMES: &[&str] = &[$($name,)*];

            /// Its name in files and JSON, such as `target_lost`.
            pub fn name(self) -> &'static str {
                match self { $(ReasonKind::$kind => $name,)* }
            }

            /// Every kind. Not stable.
            #[doc(hidden)]
            pub fn all() -> impl Iterator<Item = ReasonKind> {
                [$(ReasonKind::$kind,)*].into_iter()
            }

            fn words(self) -> &'static str {
                match self { $(ReasonKind::$kind => $words,)* }
            }
        }
    };
}

kinds! {
    Arrived "arrived" "the agent is near enough",
    NotNeeded "not_needed" "the plan works without it",
    Satisfied "satisfied" "the goal has what it wants",
    Reported "reported" "the game reported a failure",
    FailWhen "fail_when" "a `fail_when` holds",
    Timeout "timeout" "it ran out of time",
    NoProgress "no_progress" "three tries made no progress",
    AbortWhen "abort_when" "an `abort_when` holds",
    TargetLost "target_lost" "a target is gone or has changed",
    Unmet "unmet" "a need would not be met",
    When "when" "a `when` no longer holds",
    OutOfRange "out_of_range" "a target would be out of range",
    NoPath "no_path" "there is no path",
    Disabled "disabled" "it was turned off",
    Cooldown "cooldown" "a step is on cooldown",
    FailedLately "failed_lately" "a step failed lately",
    Claimed "claimed" "a target is claimed",
    Outranked "outranked" "a goal of higher rank has a plan",
    Dearer "dearer" "another plan is cheaper",
    Graph "graph" "the graph no longer leads to the goal",
    Game "game" "the game asked",
    Reloaded "reloaded" "a reload changed what the plan rests on",
    Despawned "despawned" "the agent was removed",
    PartnerLost "partner_lost" "the team has lost a member",
    JobDone "job_done" "the job that it supported is done",
}

impl ReasonKind {
    pub(crate) fn with(self, condition: &Arc<str>) -> Reason {
        Reason { kind: self, condition: Some(condition.clone()) }
    }
}

impl From<ReasonKind> for Reason {
    fn from(kind: ReasonKind) -> Reason {
        Reason { kind, condition: None }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.condition, self.kind) {
            (Some(condition), ReasonKind::Unmet) => write!(f, "`{condition}` would not be met"),
            (Some(condition), ReasonKind::When) => write!(f, "`{condition}` no longer holds"),
            (Some(condition), _) => write!(f, "`{condition}` holds"),
            (None, kind) => f.write_str(kind.words()),
        }
    }
}
