//! Goal selection: which tasks are searched, with how much work, and which plan wins.

mod choose;
mod failures;
mod lazy;
mod outward;
mod planner;
mod probe;
mod profiler;
mod settled;
mod slicing;
mod widening;

pub(crate) use failures::Failures;
pub(crate) use planner::{Choice, Findings, Holding, Planner, Request, SearchSettings, Verdict};
pub(crate) use probe::Probe;
pub use profiler::Effort;
pub(crate) use slicing::{Premise, Progress};
