//! `wile plan`.

mod tree;

use std::io::{self, Write};

use serde_json::{Value, json};
use wile::{AgentId, Decision, DecisionRecord, FurtherLabels, FurtherTargets, OptionId, PlanStatus, Rejection, Target};
use wile_sandbox::Scene;

use crate::question::{Question, find_goal};
use crate::style::{FAINT, NOTABLE, STRONG, counted, padded, plain, width};
use crate::{Answer, json};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    question: Question,
    /// Plan for this goal alone
    #[arg(long)]
    goal: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let (scene, mut runtime, agent) = options.question.pose()?;
    let goal = options.goal.as_ref().map(|name| find_goal(&scene, name)).transpose()?;
    let mut decision = Decision::default();
    runtime.plan_into(agent, goal, scene.game(), &mut decision)?;
    let why_not = runtime.why_not(agent, goal, scene.game())?;
    if options.json {
        json::write_line(out, &to_json(&scene, &decision, &why_not.rejected))?;
    } else {
        write_decision(out, &scene, agent, &decision)?;
        write_rejections(out, &why_not)?;
    }
    Ok(matches!(decision.status(), PlanStatus::Found | PlanStatus::Satisfied))
}

fn option_name(scene: &Scene, option: Option<OptionId>) -> Option<&str> {
    option.map(|option| scene.domain().option_name(option))
}

fn target_name(scene: &Scene, target: Option<Target>) -> Option<std::borrow::Cow<'_, str>> {
    target.map(|target| scene.label(target))
}

fn labels(scene: &Scene, with: FurtherTargets) -> FurtherLabels {
    with.iter().map(|(name, object)| (scene.domain().further_name(name).into(), scene.name(object).into())).collect()
}

fn title(scene: &Scene, name: &str, option: Option<OptionId>, target: Option<Target>, with: FurtherTargets) -> String {
    plain(&labels(scene, with).title(name, option_name(scene, option), target_name(scene, target).as_deref()))
}

fn to_json(scene: &Scene, decision: &Decision, rejections: &[Rejection]) -> Value {
    let (domain, plan) = (scene.domain(), decision.plan());
    let steps = plan.iter().flat_map(|plan| &plan.steps).map(|step| {
        let object = json!({
            "action": domain.action_name(step.action),
            "target": target_name(scene, step.target),
            "option": option_name(scene, step.option),
            "cost": json::number(step.cost),
            "parent": step.parent,
        });
        with_further(object, &labels(scene, step.with))
    });
    let rejected = rejections.iter().map(|rejection| {
        let object = json!({
            "goal": rejection.goal,
            "action": rejection.action,
            "target": rejection.target,
            "reason": rejection.reason.name(),
            "text": rejection.text,
        });
        with_option(with_further(object, &rejection.with), rejection.option.as_deref())
    });
    let object = json!({
        "status": decision.status().name(),
        "optimal": plan.map_or(decision.status() != PlanStatus::GaveUp, |plan| plan.optimal),
        "goal": plan.map(|plan| domain.goal_name(plan.goal)),
        "target": plan.and_then(|plan| target_name(scene, plan.target)),
        "cost": plan.map(|plan| json::number(plan.cost)),
        "score": plan.map(|plan| json::number(plan.score)),
        "steps": steps.collect::<Vec<_>>(),
        "rejected": rejected.collect::<Vec<_>>(),
    });
    let object = with_further(object, &labels(scene, plan.map(|plan| plan.with).unwrap_or_default()));
    with_option(object, plan.and_then(|plan| option_name(scene, plan.option)))
}

fn with_further(mut object: Value, with: &FurtherLabels) -> Value {
    if !with.is_empty() {
        object["with"] = with.iter().collect();
    }
    object
}

/// Only a step always has the key `option`.
fn with_option(mut object: Value, option: Option<&str>) -> Value {
    if let Some(option) = option {
        object["option"] = option.into();
    }
    object
}

fn write_decision(out: &mut dyn Write, scene: &Scene, agent: AgentId, decision: &Decision) -> io::Result<()> {
    let agent = plain(scene.name(agent));
    let why = match (decision.plan(), decision.status()) {
        (Some(plan), _) => return tree::write(out, scene, &agent, plan),
        (_, PlanStatus::Satisfied) => "it already has what it wants",
        (_, PlanStatus::Unreachable) => "no steps can reach the goal",
        (_, PlanStatus::GaveUp) => "the search reached its work limit, or plans of 4,096 steps",
        _ => "no goal is open to it",
    };
    writeln!(out, "{STRONG}{agent}{STRONG:#} has no plan ({NOTABLE}{}{NOTABLE:#}): {why}", decision.status().name())
}

fn write_rejections(out: &mut dyn Write, why_not: &DecisionRecord) -> io::Result<()> {
    if !why_not.graph_path.is_empty() {
        writeln!(out, "\n{STRONG}Graph{STRONG:#}  {}", plain(&why_not.graph_path.join(" > ")))?;
    }
    let rejections = &why_not.rejected;
    let subject = |rejection: &Rejection| plain(&rejection.title());
    let subject_width = rejections.iter().map(|rejection| width(&subject(rejection))).max();
    let reason_width = rejections.iter().map(|rejection| rejection.reason.name().len()).max();
    let Some((subject_width, reason_width)) = subject_width.zip(reason_width) else { return Ok(()) };
    writeln!(out, "\n{STRONG}Why not{STRONG:#}")?;
    rejections.iter().try_for_each(|rejection| {
        let (subject, reason) =
            (padded(&subject(rejection), subject_width), padded(rejection.reason.name(), reason_width));
        let next_line = format!(";\n{:1$}", "", subject_width + reason_width + 6);
        writeln!(out, "  {subject}  {FAINT}{reason}{FAINT:#}  {}", plain(&rejection.text).replace("; ", &next_line))
    })?;
    match why_not.unlisted {
        0 => Ok(()),
        unlisted => writeln!(out, "  {FAINT}and {}{FAINT:#}", counted(unlisted as usize, "farther candidate")),
    }
}
