//! Tells a run's events as lines for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::Style;
use wile::{Event, EventKind, FurtherLabels, Outcome, PlanRecord, Runtime};
use wile_sandbox::Sandbox;

use crate::style::{BAD, FAINT, GOOD, NOTABLE, SPEECH, STRONG, brief, padded, plain, width};

const MAX_STEPS_LISTED: usize = 8;

/// By the bits of each agent's id: its running step's target, and whether it has been said to follow it.
pub type Headings = BTreeMap<u64, (Option<u64>, bool)>;

pub struct Narrator {
    name_width: usize,
    pub heading: Headings,
}

/// What a `step_retargeted` comes to.
#[derive(Clone, Copy)]
pub enum Turn {
    ToAnother,
    Follows,
    StillFollows,
}

/// Whether it starts or turns a move that leads away from its target.
fn is_flight(runtime: &Runtime, event: &Event) -> bool {
    let (EventKind::StepStarted(run) | EventKind::StepRetargeted(run)) = &event.kind else { return false };
    let ends = run.target.map(|target| target.at).zip(runtime.position(event.agent).ok());
    let far = ends.map(|(target, at)| target.iter().zip(at).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt());
    far.zip(run.approach).is_some_and(|(far, approach)| far < approach.beyond)
}

impl Narrator {
    pub fn new(sandbox: &Sandbox) -> Self {
        let name_width = sandbox.runtime().agents().map(|agent| width(sandbox.scene().name(agent))).max().unwrap_or(0);
        Narrator { name_width, heading: Headings::new() }
    }

    /// It is shown every event, told or not.
    pub fn follow(&mut self, event: &Event) -> Option<Turn> {
        let (EventKind::StepStarted(run) | EventKind::StepRetargeted(run)) = &event.kind else { return None };
        let (target, is_turn) =
            (run.target.map(|it| it.id.to_bits()), matches!(event.kind, EventKind::StepRetargeted(_)));
        Some(match self.heading.insert(event.agent.to_bits(), (target, is_turn)) {
            Some((before, true)) if before == target => Turn::StillFollows,
            Some((before, _)) if before == target => Turn::Follows,
            _ => Turn::ToAnother,
        })
    }

    pub fn tell(&self, out: &mut dyn Write, sandbox: &Sandbox, event: &Event, turn: Option<Turn>) -> io::Result<()> {
        let (entry, runtime) = (sandbox.scene().entry(event), sandbox.runtime());
        let flees = is_flight(runtime, event);
        let target = entry.target_label().map(|target| if flees { format!("away from {target}") } else { target });
        let with: FurtherLabels = entry.with.iter().map(|&(name, object)| (name.into(), object.into())).collect();
        let subject = plain(&with.title(
            entry.action.or(entry.job).or(entry.goal).unwrap_or_default(),
            entry.option,
            target.as_deref(),
        ));
        let text = plain(entry.text.as_deref().unwrap_or_default());
        let because = if text.is_empty() { String::new() } else { format!(": {text}") };
        let line = match &event.kind {
            EventKind::PlanStarted { score, .. } => {
                // A plan that was replaced within its first tick can no longer be read.
                let plan = runtime.explain(event.agent).ok().and_then(|explanation| explanation.now);
                let plan = plan.filter(|plan| plan.goal.as_deref() == entry.goal && plan.score == *score);
                let steps = plan.map(|plan| format!(": {}", list(&plan))).unwrap_or_default();
                format!("{STRONG}plans {subject}{STRONG:#}{steps} {FAINT}(score {}){FAINT:#}", brief(*score))
            }
            EventKind::PlanEnded { outcome, .. } => {
                let (style, verb) = ending(*outcome);
                format!("{style}{verb} {subject}{style:#}{because}")
            }
            EventKind::StepStarted(_) => format!("  {subject}"),
            EventKind::StepRetargeted(_) => match turn {
                Some(Turn::StillFollows) => return Ok(()),
                Some(Turn::Follows) if flees => return Ok(()),
                Some(Turn::Follows) => format!("  {FAINT}{subject} follows its target{FAINT:#}"),
                _ => format!("  {NOTABLE}turns to{NOTABLE:#} {subject}"),
            },
            // The next line says as much.
            EventKind::StepEnded { outcome: Outcome::Completed, .. } => return Ok(()),
            EventKind::StepEnded { outcome: Outcome::CompletedEarly, .. } => {
                format!("  {FAINT}{subject} ends early{because}{FAINT:#}")
            }
            EventKind::StepEnded { outcome, .. } => format!("  {FAINT}{subject} {}{FAINT:#}", outcome.name()),
            EventKind::StepRepeated(_) => format!("  {subject} again"),
            EventKind::TaskStarted(_) => format!("    {FAINT}{}{FAINT:#}", plain(entry.task.unwrap_or_default())),
            EventKind::StepSkipped { .. } => format!("  {FAINT}skips {subject}{FAINT:#}"),
            EventKind::Message { .. } => format!("  {SPEECH}\"{text}\"{SPEECH:#}"),
            EventKind::TeamFormed(_) => {
                format!("{STRONG}joins {subject}{STRONG:#} as {}", plain(entry.role.unwrap_or_default()))
            }
            EventKind::TeamEnded { outcome, .. } => {
                let (style, verb) = ending(*outcome);
                format!("{style}its team {verb} {subject}{style:#}{because}")
            }
            EventKind::GaveUp { .. } => format!("{BAD}gave up on {subject}{BAD:#}: the search reached its work limit"),
            _ => format!("{} {subject}", entry.event),
        };
        writeln!(out, "{FAINT}{:>7.2}{FAINT:#}  {}  {line}", event.time, padded(&plain(entry.agent), self.name_width))
    }
}

/// The steps in brief. Moves go without saying, unless there is nothing else.
fn list(plan: &PlanRecord) -> String {
    let only_moves = plan.steps.iter().all(|step| step.moves);
    let steps = plan.steps.iter().filter(|step| only_moves || !step.moves);
    let steps: Vec<_> = steps.map(|step| plain(&step.title())).collect();
    let mut runs = steps.chunk_by(String::eq);
    let mut listed: Vec<_> = runs
        .by_ref()
        .take(MAX_STEPS_LISTED)
        .map(|run| if run.len() > 1 { format!("{} ×{}", run[0], run.len()) } else { run[0].clone() })
        .collect();
    listed.extend(Some(runs.flatten().count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
    listed.join(", ")
}

fn ending(outcome: Outcome) -> (Style, &'static str) {
    match outcome {
        Outcome::Failed => (BAD, "fails"),
        Outcome::Aborted => (NOTABLE, "aborts"),
        Outcome::Cancelled => (NOTABLE, "cancels"),
        _ => (GOOD, "completes"),
    }
}
