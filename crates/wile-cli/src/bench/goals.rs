//! Which goals cost the most, and why.

use std::io::{self, Write};

use serde_json::{Value, json};
use wile::Domain;
use wile::inspect::GoalProfile;

use crate::json;
use crate::style::plain;
use crate::table::{self, Side};

/// Each count's key in JSON, which with spaces is its heading.
const COUNTS: [&str; 8] =
    ["work", "nodes", "candidates", "sensor_calls", "path_questions", "searched", "found", "gave_up"];

pub struct Goal<'a> {
    name: &'a str,
    /// Of all goals' work.
    share: f64,
    counts: [u64; COUNTS.len()],
}

/// The goals that cost anything, dearest first.
pub fn ranked(domain: &Domain, mut profiles: Vec<GoalProfile>) -> Vec<Goal<'_>> {
    profiles.retain(|profile| profile.effort != Default::default());
    profiles.sort_by_key(|profile| std::cmp::Reverse(profile.effort.work));
    let total: u64 = profiles.iter().map(|profile| profile.effort.work).sum();
    let goal = |GoalProfile { goal, effort: it, searched, found, gave_up }| Goal {
        name: domain.goal_name(goal),
        share: it.work as f64 / total.max(1) as f64,
        counts: [it.work, it.nodes, it.candidates, it.sensor_calls, it.path_questions, searched, found, gave_up],
    };
    profiles.into_iter().map(goal).collect()
}

pub fn to_json(goal: &Goal<'_>) -> Value {
    let mut object = json!({ "goal": goal.name, "share": json::number((goal.share * 1e4).round() / 1e4) });
    COUNTS.into_iter().zip(goal.counts).for_each(|(key, count)| object[key] = count.into());
    object
}

pub fn write_table(out: &mut dyn Write, goals: &[Goal<'_>]) -> io::Result<()> {
    if goals.is_empty() {
        return Ok(());
    }
    let headings = COUNTS.map(|key| key.replace('_', " "));
    let mut columns = vec![("goal", Side::Left), ("share", Side::Right)];
    columns.extend(headings.iter().map(|heading| (heading.as_str(), Side::Right)));
    let row = |goal: &Goal<'_>| {
        let counts = goal.counts.map(|count| count.to_string());
        [plain(goal.name), format!("{:.0}%", goal.share * 100.0)].into_iter().chain(counts).collect()
    };
    writeln!(out)?;
    table::write(out, "", &columns, &goals.iter().map(row).collect::<Vec<_>>())
}
