//! An explanation as plain text. Wile's own characters are ASCII, so any game font can draw them.

use std::fmt::{self, Display, Formatter};

use super::brevity::rounded;
use crate::{DecisionRecord, Explanation, PlanRecord, Rejection, StepRecord, StepStatus};

// How much the short form shows.
const PLANS: usize = 3;
const STEPS: usize = 12;
const CANDIDATES: usize = 2;
/// Deeper steps are not indented further.
const MAX_DEPTH: usize = 8;

/// A user's text cannot start a line of its own, or command a terminal.
fn line(f: &mut Formatter<'_>, indent: usize, text: impl Display) -> fmt::Result {
    writeln!(f, "{:indent$}{}", "", text.to_string().replace(char::is_control, " "))
}

impl Rejection {
    /// What was passed over, as in `attack > melee raider`.
    pub fn title(&self) -> String {
        let title = |name| self.with.title(name, self.option.as_deref(), self.target.as_deref());
        match &self.action {
            Some(action) => format!("{} > {}", self.goal, title(action)),
            None => title(&self.goal),
        }
    }
}

/// `attack > melee raider: dearer: with it, the score is 21 against 11`.
impl Display for Rejection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.title(), self.reason.name(), self.text)
    }
}

/// A line for each rejection. Without `{:#}`, only the two nearest candidates of each action and goal.
impl Display for DecisionRecord {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_rejections(f, 0, self)
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        line(f, 0, format_args!("{} at {:.2} s", self.agent, self.time))?;
        writeln!(f, "\nNow")?;
        match &self.now {
            Some(plan) => write_plan(f, plan)?,
            None => line(f, 2, "no plan")?,
        }
        let decision = self.now.as_ref().and_then(|plan| plan.decision.as_ref());
        let next = self.next_rethink.map(|time| format!(", next by {time:.2} s")).unwrap_or_default();
        // The short form has room for one list, and the latest is the one that says why nothing changes.
        if let Some(decision) =
            decision.filter(|_| self.rethink.is_none() || f.alternate() && decision != self.rethink.as_ref())
        {
            writeln!(f, "\nWhy not, when this plan was made at {:.2} s", decision.time)?;
            write_rejections(f, 2, decision)?;
        }
        if let Some(rethink) = &self.rethink {
            let occasion = if decision == Some(rethink) { "when this plan was made" } else { "on the latest rethink" };
            writeln!(f, "\nWhy not, {occasion} at {:.2} s{next}", rethink.time)?;
            write_rejections(f, 2, rethink)?;
        }
        if !self.before.is_empty() {
            writeln!(f, "\nBefore")?;
        }
        for (age, plan) in self.before.iter().enumerate().take(if f.alternate() { usize::MAX } else { PLANS }) {
            write_plan(f, plan)?;
            if let Some(decision) =
                plan.decision.as_ref().filter(|decision| f.alternate() && age < PLANS && !decision.rejected.is_empty())
            {
                line(f, 4, "why not:")?;
                write_rejections(f, 6, decision)?;
            }
        }
        Ok(())
    }
}

fn write_plan(f: &mut Formatter<'_>, plan: &PlanRecord) -> fmt::Result {
    let goal = plan.title();
    let state = match plan.outcome.zip(plan.ended_at) {
        Some((outcome, time)) => format!(
            "{} at {time:.2}{}",
            outcome.name(),
            plan.text.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default()
        ),
        None => format!(
            "priority {}, score {}, cost {}{}",
            rounded(plan.priority),
            rounded(plan.score),
            match (rounded(plan.remaining_cost), rounded(plan.cost)) {
                (left, whole) if left > whole => format!("{left} left, up from {whole}"),
                (left, whole) => format!("{left} of {whole} left"),
            },
            if plan.remaining_cost_reconstructed { " (worked out from the recorded world)" } else { "" }
        ),
    };
    line(f, 2, format_args!("[{:.2}] {goal} - {state}", plan.started_at))?;

    plan.team.iter().try_for_each(|team| line(f, 4, format_args!("as {team}")))?;

    let mut depths = vec![0; plan.steps.len()];
    for (index, step) in plan.steps.iter().enumerate().rev() {
        depths[index] = step.parent.and_then(|parent| depths.get(parent)).map_or(0, |depth| MAX_DEPTH.min(depth + 1));
    }
    let shown = if f.alternate() { plan.steps.len() } else { STEPS };
    let current = plan.steps.iter().rposition(|step| step.status != StepStatus::Pending).unwrap_or(0);
    let first = current.saturating_sub(shown / 2).min(plan.steps.len().saturating_sub(shown));
    for (index, step) in plan.steps.iter().enumerate().skip(first).take(shown) {
        let mark = if step.status == StepStatus::Running { '>' } else { ' ' };
        let (number, indent) = (index + 1, 2 * depths[index]);
        line(f, 2, format_args!("{mark}{number:>3}. {:indent$}{} - {}", "", step.title(), progress(step, plan)))?;
    }
    match plan.steps.len().saturating_sub(first + shown) {
        0 => Ok(()),
        more => line(f, 8, format_args!("and {more} more")),
    }
}

fn progress(step: &StepRecord, plan: &PlanRecord) -> String {
    let since = step.started_at.map(|time| format!(" since {time:.2}")).unwrap_or_default();
    let mut parts = vec![match (step.status, plan.ended_at, step.started_at.zip(step.ended_at)) {
        (StepStatus::Pending, Some(_), _) if let Some(text) = &step.waiting => format!("never started, {text}"),
        (StepStatus::Pending, Some(_), _) => "never started".into(),
        (StepStatus::Pending, None, _) if let Some(text) = &step.waiting => text.clone(),
        (StepStatus::Pending, None, _) => format!("pending, cost {}", rounded(step.remaining_cost)),
        (StepStatus::CarriedOver, _, Some((start, end))) => {
            format!("{start:.2} to {end:.2}, went on into the next plan")
        }
        (StepStatus::Running, ..) => format!("running{since}, cost {} left", rounded(step.remaining_cost)),
        (status, _, Some((start, end))) => format!("{}, {start:.2} to {end:.2}", status.name()),
        (status, ..) => status.name().into(),
    }];
    parts.extend(step.continued.then(|| "continued from the plan before".into()));
    parts.extend((step.runs > 1).then(|| format!("{} runs", step.runs)));
    parts.extend(step.task.as_ref().filter(|_| step.status == StepStatus::Running).map(|task| format!("task {task}")));
    let reason = step.text.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    let note = step.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
    format!("{}{reason}{note}", parts.join(", "))
}

fn write_rejections(f: &mut Formatter<'_>, indent: usize, decision: &DecisionRecord) -> fmt::Result {
    if decision.reconstructed {
        line(f, indent, "(worked out from the recorded world, as the agent was not watched)")?;
    }
    if !decision.graph_path.is_empty() {
        line(f, indent, format_args!("graph: {}", decision.graph_path.join(" > ")))?;
    }
    let (shown, mut unlisted) = (if f.alternate() { usize::MAX } else { CANDIDATES }, decision.unlisted as usize);
    let is_whole_goal =
        |row: &Rejection| row.action.is_none() && row.option.is_none() && row.target.is_none() && row.with.is_empty();
    let go_together = |a: &Rejection, b: &Rejection| match is_whole_goal(a) && is_whole_goal(b) {
        true => a.text == b.text,
        false => !is_whole_goal(a) && (&a.goal, &a.action, &a.option) == (&b.goal, &b.action, &b.option),
    };
    for rows in decision.rejected.chunk_by(go_together) {
        if rows.iter().all(is_whole_goal) {
            let goals: Vec<_> = rows.iter().map(|row| row.goal.as_str()).collect();
            line(f, indent, Rejection { goal: goals.join(", "), ..rows[0].clone() })?;
        } else {
            rows.iter().take(shown).try_for_each(|row| line(f, indent, row))?;
            unlisted += rows.len().saturating_sub(shown);
        }
    }
    match (decision.rejected.len(), unlisted) {
        (0, _) => line(f, indent, "there was nothing else to choose"),
        (_, 0) => Ok(()),
        _ => line(f, indent, format_args!("and {unlisted} farther candidate{}", if unlisted == 1 { "" } else { "s" })),
    }
}
