//! One agent's plans, messages and numbers over a stretch of time.

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wile::PlanRecord;
use wile::inspect::{self, Datum};

use crate::Error;
use crate::format::{MemberId, extrapolate};
use crate::past::{Past, Series, Successes};

const MAX_PLANS: usize = 2000;
/// For each plot. More than a screen has columns would show nothing more.
const MAX_SAMPLES: usize = 2000;
const MAX_PLOTS: usize = 64;
const MAX_PARTNERS: usize = 64;

pub fn timeline(past: &Past, id: MemberId, from: f64, to: f64) -> Result<Value, Error> {
    let (from, to) = (from.max(past.start()), if to < past.end() { to } else { past.present() });
    let (life, domain) = (&past.member(id)?.life, &past.domain(to.max(past.start()))?.0);
    let mut plots = Vec::new();
    for fact in inspect::facts(domain).iter().filter(|fact| fact.sort == "number") {
        let name = fact.kind.as_ref().map_or(fact.name.clone(), |kind| format!("{kind}.{}", fact.name));
        if let Some(series) = (if fact.shared { &past.shared } else { &life.facts }).named(&name) {
            let points = points(past, series, from, to, |(value, rate)| {
                (if let Datum::Number(value) = value { value } else { 0.0 }, rate)
            });
            let sort = if fact.per_second == 0.0 { "number" } else { "motive" };
            plots.push(json!({ "name": fact.name, "sort": sort, "min": fact.min, "max": fact.max, "points": points }));
        }
    }
    plots.sort_by_key(|plot| plot["sort"] != "motive");
    plots.truncate(MAX_PLOTS);

    // A rate that has never left 1 would be one more flat line.
    let ty = life.memory.at(to).map(|memory| memory.agent_type);
    let rates = past.learned.iter().filter(|((of, _), successes)| Some(of) == ty.as_ref() && successes.has_failed);
    plots.extend(rates.take(MAX_PLOTS).map(|((_, subject), Successes { counts, .. })| {
        let rate = |(completed, failed): (u32, u32)| {
            ((f64::from(completed) + 1.0) / (f64::from(completed) + f64::from(failed) + 1.0), 0.0)
        };
        let first = counts.first_time().unwrap_or(to).min(to);
        let untried = [[from, 1.0], [first, 1.0]].into_iter().filter(|_| first > from);
        let points: Vec<_> = untried.chain(points(past, counts, from, to, rate)).collect();
        json!({ "name": subject, "sort": "success_rate", "min": 0, "max": 1, "points": points })
    }));

    let messages = life.plans.messages.during(from, to).rev().take(MAX_PLANS).filter(|(time, _)| *time >= from);
    let mut messages: Vec<_> = messages.map(|(time, text)| json!({ "time": time, "text": text })).collect();
    messages.reverse();
    let plans = life.plans.during(from, to, MAX_PLANS);
    Ok(json!({ "partners": partners(past, &plans, from, to), "plans": plans, "messages": messages, "plots": plots }))
}

/// The latest partners in these plans' teams, each with its own plans in those.
fn partners(past: &Past, plans: &[PlanRecord], from: f64, to: f64) -> Vec<Value> {
    let teams = || plans.iter().rev().filter_map(|plan| Some((plan.team.as_ref()?, plan.started_at)));
    let (shared, mut seen): (FxHashSet<_>, FxHashSet<_>) =
        (teams().map(|(team, _)| team.id).collect(), Default::default());
    let all = teams().flat_map(|(team, time)| team.partners.iter().map(move |(_, name)| (name, time)));
    let partner = |(name, time): (&String, f64)| {
        let mut plans =
            past.member(past.named(name, time.max(past.start()))?).ok()?.life.plans.during(from, to, MAX_PLANS);
        plans.retain(|plan| plan.team.as_ref().is_some_and(|team| shared.contains(&team.id)));
        Some(json!({ "name": name, "plans": plans }))
    };
    all.filter(|(name, _)| seen.insert(*name)).filter_map(partner).take(MAX_PARTNERS).collect()
}

/// Both ends of each sample's line. `line` gives a sample's value and rate.
fn points<T: Serialize + DeserializeOwned>(
    past: &Past,
    series: &Series<T>,
    from: f64,
    to: f64,
    line: impl Fn(T) -> (f64, f64),
) -> Vec<[f64; 2]> {
    let samples: Vec<_> = series.during(from, to).map(|(start, sample)| (start, line(sample))).collect();
    let ends = samples.iter().skip(1).map(|(next, _)| past.tick_before(*next)).chain([to]);
    let lines = samples.iter().zip(ends).step_by(samples.len().div_ceil(MAX_SAMPLES).max(1));
    let points = lines.flat_map(|(&(start, (value, rate)), end)| {
        [start.max(from), end.max(start).max(from)].map(|time| [time, extrapolate(value, rate, time - start)])
    });
    let mut points: Vec<_> = points.collect();
    points.dedup();
    points
}
