//! Says what agents did instead of what was expected, and why, by playing the run again with them watched.

use std::collections::BTreeMap;
use std::ops::Range;

use wile::inspect::{goals_that_use, has_goal};
use wile::{ActionId, AgentId, GoalId, PlanRecord, Rejection, Runtime};

use crate::expect::Pattern;
use crate::log::{LogEntry, label};
use crate::sandbox::Sandbox;
use crate::scene::Scene;
use crate::ticks::{TICKS_PER_SECOND, ticks_in};

const MAX_AGENTS: usize = 6;
const MAX_DEEDS: usize = 6;
const MAX_REASONS: usize = 8;
/// Watching is slow, so a longer stretch is watched for a second at a time, at even gaps.
const MAX_SECONDS_WATCHED: u64 = 120;

/// What did not come about. Whatever is left open may be anything.
#[derive(Default)]
pub(super) struct Absence<'a> {
    pub agent: Option<AgentId>,
    pub goal: Option<GoalId>,
    pub actions: Vec<ActionId>,
    pub target: Option<&'a str>,
}

/// One sort of rejection, with its latest wording.
struct Reason {
    agent: AgentId,
    rejection: Rejection,
    times: Range<f64>,
}

impl<'a> Absence<'a> {
    /// What a pattern that nothing matched is about.
    pub fn of(pattern: &'a Pattern, runtime: &Runtime) -> Absence<'a> {
        let [agent, action, goal, target] = ["agent", "action", "goal", "target"].map(|field| pattern.value(field));
        Absence {
            agent: agent.and_then(|name| runtime.as_agent(runtime.find(name).ok()?)),
            goal: goal.and_then(|name| runtime.domain().goal(name).ok()),
            actions: action.and_then(|name| runtime.domain().action(name).ok()).into_iter().collect(),
            target,
        }
    }

    /// `sandbox` has not been played yet. `seconds` is when the absent thing was due.
    pub fn account(&self, scene: &Scene, mut sandbox: Sandbox, seconds: Range<f64>) -> Vec<String> {
        let candidates = self.candidates(sandbox.runtime());
        if candidates.is_empty() {
            return vec!["why: no goal of the agent's type leads to it".into()];
        }
        let (first, last) = (ticks_in(seconds.start), ticks_in(seconds.end));
        let second = u64::from(TICKS_PER_SECOND);
        let gap = last.saturating_sub(first).div_ceil(second * MAX_SECONDS_WATCHED).max(1);
        let (mut deeds, mut reasons) = (Vec::new(), Vec::new());
        for tick in 0..=last {
            let is_watched = tick >= first && ((tick - first) / second).is_multiple_of(gap);
            // It fails only for an agent that the script has removed.
            candidates.iter().for_each(|(agent, _)| _ = sandbox.runtime_mut().watch(*agent, is_watched));
            if tick == first {
                deeds.extend(candidates.iter().filter_map(|(agent, _)| doing(scene, sandbox.runtime(), *agent)));
            }
            sandbox.tick();
            for event in sandbox.events().iter().filter(|_| tick >= first) {
                let entry = scene.entry(event);
                if is_telling(&entry) && candidates.iter().any(|(agent, _)| *agent == event.agent) {
                    let plan = (entry.event == "plan_started").then(|| doing(scene, sandbox.runtime(), event.agent));
                    deeds.push(plan.flatten().unwrap_or_else(|| format!("at {entry}")));
                }
            }
            for (agent, goals) in candidates.iter().filter(|_| is_watched) {
                let Some(rethink) = sandbox.runtime().explain(*agent).ok().and_then(|now| now.rethink) else {
                    continue;
                };
                for rejection in rethink.rejected.iter().filter(|rejection| self.is_about(scene, goals, rejection)) {
                    note(&mut reasons, *agent, rejection, rethink.time);
                }
            }
        }
        let mut lines = shortened(deeds.into_iter().map(|deed| format!("instead, {deed}")), MAX_DEEDS);
        lines.extend(lines.is_empty().then(|| "instead, no plan was started".into()));
        // An action's own reasons say more than its goal's.
        reasons.sort_by_key(|reason: &Reason| reason.rejection.action.is_none());
        lines.extend(shortened(reasons.iter().map(|reason| reason.describe(scene)), MAX_REASONS));
        lines
    }

    /// The first few agents who could have done it, each with the goals through which.
    fn candidates(&self, runtime: &Runtime) -> Vec<(AgentId, Vec<GoalId>)> {
        let domain = runtime.domain();
        let goals_of = |ty| -> Vec<GoalId> {
            let mut goals: Vec<_> =
                self.actions.iter().flat_map(|action| goals_that_use(domain, ty, *action)).collect();
            goals.extend(domain.goals().filter(|_| self.actions.is_empty()));
            goals.retain(|goal| self.goal.is_none_or(|only| only == *goal) && has_goal(domain, ty, *goal));
            goals
        };
        let mut by_type = BTreeMap::new();
        let agents = runtime.agents().filter(|agent| self.agent.is_none_or(|only| only == *agent));
        let candidates = agents.filter_map(|agent| {
            let ty = runtime.type_of(agent).ok()?;
            let goals = by_type.entry(ty).or_insert_with(|| goals_of(ty));
            (!goals.is_empty()).then(|| (agent, goals.clone()))
        });
        candidates.take(MAX_AGENTS).collect()
    }

    fn is_about(&self, scene: &Scene, goals: &[GoalId], rejection: &Rejection) -> bool {
        let domain = scene.domain();
        let has_target = || self.target.zip(rejection.target.as_deref()).is_none_or(|(ours, theirs)| ours == theirs);
        domain.goal(&rejection.goal).is_ok_and(|goal| goals.contains(&goal))
            && match &rejection.action {
                Some(name) => domain.action(name).is_ok_and(|action| self.actions.contains(&action)) && has_target(),
                None => !self.actions.is_empty() || has_target(),
            }
    }
}

/// The plan that led to an event, and why no other goal was chosen. `sandbox` has not been played yet.
pub(super) fn account_for_event(
    scene: &Scene,
    mut sandbox: Sandbox,
    agent: AgentId,
    entry: &LogEntry<'_>,
) -> Vec<String> {
    let last = ticks_in(entry.time);
    let first_watched = last.saturating_sub(MAX_SECONDS_WATCHED * u64::from(TICKS_PER_SECOND));
    for tick in 0..=last {
        _ = sandbox.runtime_mut().watch(agent, tick >= first_watched);
        sandbox.tick();
    }
    let Ok(explanation) = sandbox.runtime().explain(agent) else { return Vec::new() };
    // One plan may end and the next start in the same tick.
    let mut plans = explanation.now.into_iter().chain(explanation.before);
    let plan = plans
        .find(|plan| plan.goal.as_deref() == entry.goal && (entry.outcome.is_none() || plan.started_at < entry.time));
    let Some(plan) = plan else { return Vec::new() };
    let rejected = plan.decision.iter().flat_map(|decision| &decision.rejected);
    let reasons = rejected.map(|rejection| format!("then, {}", wording(rejection)));
    let mut lines = vec![format!("because {}", describe_plan(scene.name(agent), &plan))];
    lines.extend(shortened(reasons, MAX_REASONS));
    lines
}

pub(super) fn wording(rejection: &Rejection) -> String {
    let name = rejection.action.as_ref().unwrap_or(&rejection.goal);
    let targets = rejection.with.after(rejection.target.as_deref());
    format!("not {}: {}", label(name, rejection.option.as_deref(), targets.as_deref()), rejection.text)
}

fn is_telling(entry: &LogEntry<'_>) -> bool {
    entry.event == "plan_started" || entry.event == "plan_ended" && entry.outcome != Some("completed")
}

fn doing(scene: &Scene, runtime: &Runtime, agent: AgentId) -> Option<String> {
    Some(describe_plan(scene.name(agent), &runtime.explain(agent).ok()?.now?))
}

fn describe_plan(agent: &str, plan: &PlanRecord) -> String {
    let steps = plan
        .steps
        .iter()
        .map(|step| label(&step.action, step.option.as_deref(), step.with.after(step.target.as_deref()).as_deref()));
    let goal = label(
        plan.goal.as_deref().unwrap_or_default(),
        plan.option.as_deref(),
        plan.with.after(plan.target.as_deref()).as_deref(),
    );
    format!("at {:.2} s, {agent} planned {goal}: {}", plan.started_at, steps.collect::<Vec<_>>().join(", "))
}

fn note(reasons: &mut Vec<Reason>, agent: AgentId, rejection: &Rejection, time: f64) {
    let is_same = |known: &&mut Reason| {
        let Rejection { goal, action, option, target, with, reason, .. } = &known.rejection;
        (known.agent, goal, action, option, *reason)
            == (agent, &rejection.goal, &rejection.action, &rejection.option, rejection.reason)
            && (target, with) == (&rejection.target, &rejection.with)
    };
    match reasons.iter_mut().find(is_same) {
        Some(known) => (known.rejection, known.times.end) = (rejection.clone(), time),
        None => reasons.push(Reason { agent, rejection: rejection.clone(), times: time..time }),
    }
}

impl Reason {
    fn describe(&self, scene: &Scene) -> String {
        let Range { start, end } = self.times;
        let since = if start < end { format!(" (first at {start:.2} s)") } else { String::new() };
        format!("why, for {} at {end:.2} s{since}, {}", scene.name(self.agent), wording(&self.rejection))
    }
}

fn shortened(mut lines: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut kept: Vec<String> = lines.by_ref().take(most).collect();
    kept.extend(Some(lines.count()).filter(|more| *more > 0).map(|more| format!("... and {more} more")));
    kept
}
