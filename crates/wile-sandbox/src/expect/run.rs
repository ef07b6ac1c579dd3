//! Expectations about a run.

use wile::inspect::Grammar;
use wile::{AgentId, Condition, Runtime};
use wile_source::{Node, Report};

use super::pattern::Pattern;
use crate::reading::Reading;
use crate::ticks::MAX_SECONDS;

pub(super) const CHECKS: &[&str] = &["happens", "never", "always", "finally"];

const DEFAULT_SECONDS: f64 = 60.0;

pub(crate) struct RunExpectation {
    pub agent: Option<AgentId>,
    pub seconds: f64,
    pub happens: Vec<Pattern>,
    pub never: Vec<Pattern>,
    pub always: Vec<Condition>,
    pub finally: Vec<Condition>,
}

impl RunExpectation {
    /// Patterns that name no agent are about `agent`, if it is given.
    pub fn read(node: &Node, report: &Report, runtime: &Runtime, agent: Option<AgentId>) -> RunExpectation {
        let seconds = |node: &Node| match report.amount(node)? {
            seconds @ ..=MAX_SECONDS => Some(seconds),
            _ => report.refuse(node, format!("a run lasts at most {MAX_SECONDS} seconds")),
        };
        let seconds = node.get("seconds").and_then(seconds).unwrap_or(DEFAULT_SECONDS);
        let patterns = |field: &str| {
            node.list(field).iter().map(|pattern| Pattern::read(pattern, report, runtime, agent, seconds)).collect()
        };
        let conditions = |field: &str| {
            node.list(field)
                .iter()
                .filter_map(|node| {
                    report.compiled(node, runtime, Grammar::Expectation, wile::inspect::parse_expectation)
                })
                .collect()
        };
        RunExpectation {
            agent,
            seconds,
            happens: patterns("happens"),
            never: patterns("never"),
            always: conditions("always"),
            finally: conditions("finally"),
        }
    }
}
