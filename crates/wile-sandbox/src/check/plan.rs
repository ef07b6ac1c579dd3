//! Compares one decision with what was expected of it.

use wile::{ActionId, AgentId, Decision, Error, FurtherTargets, OptionId, Plan, Runtime, Step, Target};

use super::account::wording;
use crate::expect::{PlanExpectation, StepPattern};
use crate::log::{joined, label};
use crate::scene::Scene;

const MAX_REASONS_SHOWN: usize = 8;

impl PlanExpectation {
    pub(super) fn check(&self, scene: &Scene, runtime: &mut Runtime, agent: AgentId) -> Result<Option<String>, Error> {
        let (domain, mut decision) = (scene.domain(), Decision::default());
        runtime.plan_into(agent, self.ask, scene.game(), &mut decision)?;
        let mut lines;
        if decision.status() != self.status {
            lines = vec![format!("expected the status {}, but it is {}", self.status.name(), decision.status().name())];
        } else if let Some(plan) = decision.plan() {
            lines = self.differences(scene, plan);
        } else {
            lines = self.differences_without_plan(scene, runtime, agent)?;
        }
        if lines.is_empty() {
            return Ok(None);
        }
        if let Some(plan) = decision.plan() {
            let steps = plan.steps.iter().map(|step| {
                describe(scene, step.action, step.option, joined(names(scene, step.target, step.with)).as_deref())
            });
            let goal =
                label(domain.goal_name(plan.goal), None, joined(names(scene, plan.target, plan.with)).as_deref());
            lines.push(format!("the plan for {goal} costs {}: {}", plan.cost, steps.collect::<Vec<_>>().join(", ")));
        }
        let rejected = runtime.why_not(agent, self.ask, scene.game())?.rejected;
        let relevant =
            rejected.iter().filter(|rejection| self.goal.is_none_or(|goal| rejection.goal == domain.goal_name(goal)));
        let is_expected =
            |action: &String| self.steps.iter().flatten().any(|step| domain.action_name(step.action) == action);
        let (expected, others): (Vec<_>, Vec<_>) =
            relevant.partition(|rejection| rejection.action.as_ref().is_some_and(is_expected));
        lines.extend(expected.into_iter().chain(others).take(MAX_REASONS_SHOWN).map(wording));
        Ok(Some(lines.join("\n")))
    }

    /// With no plan, `goal` names a goal that has the expected status, and nothing costs anything.
    fn differences_without_plan(
        &self,
        scene: &Scene,
        runtime: &mut Runtime,
        agent: AgentId,
    ) -> Result<Vec<String>, Error> {
        let mut found = Vec::new();
        if let Some(goal) = self.goal {
            let mut decision = Decision::default();
            runtime.plan_into(agent, Some(goal), scene.game(), &mut decision)?;
            if decision.status() != self.status {
                let (name, expected) = (scene.domain().goal_name(goal), self.status.name());
                found
                    .push(format!("expected the goal {name} to be {expected}, but it is {}", decision.status().name()));
            }
        }
        let needs_plan = [
            ("a target", matches!(self.target, Some(Some(_)))),
            ("a cost", self.cost.is_some_and(|cost| cost != 0.0)),
            ("a score", self.score.is_some_and(|score| score != 0.0)),
            ("steps", self.steps.as_ref().is_some_and(|steps| !steps.is_empty())),
        ];
        let unmet = needs_plan.iter().filter(|(_, is_expected)| *is_expected);
        found.extend(unmet.map(|(what, _)| format!("expected {what}, but there is no plan")));
        Ok(found)
    }

    fn differences(&self, scene: &Scene, plan: &Plan) -> Vec<String> {
        let mut found = Vec::new();
        if let Some(goal) = self.goal.filter(|goal| *goal != plan.goal) {
            found.push(format!("expected the goal {}", scene.domain().goal_name(goal)));
        }
        if let Some(target) = self.target.as_ref().filter(|target| **target != name(scene, plan.target)) {
            found.push(format!("expected the target {}", target.as_deref().unwrap_or("none")));
        }
        for (what, expected, actual) in [("cost", self.cost, plan.cost), ("score", self.score, plan.score)] {
            found.extend(
                expected
                    .filter(|expected| !rounds_to(actual, *expected))
                    .map(|expected| format!("expected the {what} {expected}, but it is {actual}")),
            );
        }
        if let Some(steps) = &self.steps
            && (steps.len() != plan.steps.len()
                || !steps.iter().zip(&plan.steps).all(|(pattern, step)| pattern.matches(scene, step)))
        {
            let steps: Vec<_> = steps
                .iter()
                .map(|step| describe(scene, step.action, step.option, joined(step.targets.iter().cloned()).as_deref()))
                .collect();
            found.push(format!("expected the steps {}", steps.join(", ")));
        }
        found
    }
}

fn name(scene: &Scene, target: Option<Target>) -> Option<String> {
    target.map(|target| scene.label(target).into())
}

/// The target, and then the further targets.
fn names(scene: &Scene, target: Option<Target>, with: FurtherTargets) -> impl Iterator<Item = String> {
    name(scene, target).into_iter().chain(with.iter().map(|(_, object)| scene.name(object).into()))
}

fn describe(scene: &Scene, action: ActionId, option: Option<OptionId>, target: Option<&str>) -> String {
    let domain = scene.domain();
    label(domain.action_name(action), option.map(|option| domain.option_name(option)), target)
}

/// Whether `actual` agrees with `expected` to the decimals that it has, and to at least two.
fn rounds_to(actual: f64, expected: f64) -> bool {
    let decimals = expected.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    (actual - expected).abs() <= 0.5 / 10_f64.powi(decimals.clamp(2, 6) as i32) + 1e-6
}

impl StepPattern {
    fn matches(&self, scene: &Scene, step: &Step) -> bool {
        self.action == step.action
            && (self.option.is_none() || self.option == step.option)
            && names(scene, step.target, step.with).take(self.targets.len()).eq(self.targets.iter().map(String::as_str))
    }
}
