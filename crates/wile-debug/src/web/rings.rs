//! The ranges of a plan that have a `beyond`, which a route alone does not explain.

use serde::Serialize;
use wile::inspect::StepRange;
use wile::{StepRecord, StepStatus};

use super::ways::position_of;
use crate::format::{MemberId, Point};
use crate::past::Past;

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ring {
    agent: MemberId,
    /// Where the step's target is.
    at: Point,
    beyond: f64,
    within: Option<f64>,
    by_path: bool,
}

/// Of the steps that are not over. A move and the step that it leads to share one.
pub fn rings(past: &Past, agent: MemberId, time: f64) -> Vec<Ring> {
    let Some(life) = past.members.get(agent as usize).map(|member| &member.life) else { return Vec::new() };
    let mut ranges = life.ranges.at(time).unwrap_or_default();
    ranges.retain(|(_, range)| range.beyond > 0.0);
    if ranges.is_empty() {
        return Vec::new();
    }
    let journal = life.plans.journal(life.born(time), time);
    let is_ahead = |step: &&StepRecord| matches!(step.status, StepStatus::Pending | StepStatus::Running);
    let ring = |(index, StepRange { within, beyond, by_path }): (usize, StepRange)| {
        let target = journal.now()?.steps.get(index).filter(is_ahead)?.target.as_ref()?;
        Some(Ring { agent, at: position_of(past, target, time)?, beyond, within, by_path })
    };
    let mut rings: Vec<_> = ranges.into_iter().filter_map(ring).collect();
    rings.dedup();
    rings
}
