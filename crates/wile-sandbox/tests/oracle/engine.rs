//! Asks the engine for a decision, and reads it back by name.

use std::fmt;

use wile::inspect::{Technique, turn_off};
use wile::{AgentId, FurtherTargets, Game, PlanStatus, Runtime};
use wile_sandbox::Scene;

use crate::model::point_text;

pub const WORK_LIMIT: u16 = 20_000;

/// Which searches decide. The scenes are small, so most would otherwise never be lowered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Usual,
    GroundTask,
    Satisficing,
}

impl Means {
    pub fn impose(self, ai: &mut Runtime) {
        use Technique::*;
        let without: &[Technique] = match self {
            Means::Usual => &[],
            Means::GroundTask => &[TablePlan, RegressionSearch, LiftedSearch],
            Means::Satisficing => &[TablePlan, RegressionSearch, LiftedSearch, ExactSearch],
        };
        without.iter().for_each(|technique| turn_off(ai, *technique));
        ai.set_work_limit(if self == Means::Satisficing { WORK_LIMIT / 8 } else { WORK_LIMIT }.into());
    }
}

pub struct Decision {
    pub status: PlanStatus,
    pub plan: Option<Plan>,
}

/// A goal or an action, with its option and target.
#[derive(PartialEq)]
pub struct Choice {
    pub name: String,
    pub option: Option<String>,
    pub target: Option<String>,
    pub with: Vec<String>,
}

pub struct Plan {
    pub goal: Choice,
    pub cost: f64,
    pub score: f64,
    pub optimal: bool,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub action: Choice,
    pub cost: f64,
    pub parent: Option<usize>,
}

/// The scene's runtime and its agent. A rival has made its plan by then.
pub fn load(toml: &str, means: Means) -> Result<(Scene, Runtime, AgentId), String> {
    let scene = Scene::parse(toml).map_err(|error| format!("the scene does not load: {error}"))?;
    let mut ai = scene.runtime();
    let agent = ai.agents().next().expect("the scene has an agent");
    let rival = ai.agents().nth(1);
    if let Some(rival) = rival {
        ai.set_paused(agent, true).expect("the agent is there");
        ai.tick(0.0, scene.game()).map_err(|error| format!("the tick fails: {error}"))?;
        ai.set_paused(agent, false).expect("the agent is there");
        ai.current_plan(rival).expect("the rival is there").ok_or("the rival has no plan")?;
    }
    means.impose(&mut ai);
    Ok((scene, ai, agent))
}

pub fn decide(toml: &str, means: Means) -> Result<Decision, String> {
    let (scene, mut ai, agent) = load(toml, means)?;
    let mut plan = || ai.plan(agent, None, scene.game()).map_err(|error| format!("planning fails: {error}"));
    let (first, second) = (plan()?, plan()?);
    if first != second {
        return Err(format!("planning twice differs:\n{first:?}\n{second:?}"));
    }
    Ok(read(&ai, &first))
}

pub fn decide_once(ai: &mut Runtime, agent: AgentId, game: &dyn Game) -> Decision {
    let decision = ai.plan(agent, None, game).expect("the agent is there");
    read(ai, &decision)
}

pub fn why_not(toml: &str) -> wile::DecisionRecord {
    let (scene, ai, agent) = load(toml, Means::Usual).unwrap();
    ai.why_not(agent, None, scene.game()).expect("the agent is there")
}

fn read(ai: &Runtime, decision: &wile::Decision) -> Decision {
    Decision { status: decision.status(), plan: decision.plan().map(|plan| by_name(ai, plan)) }
}

fn by_name(ai: &Runtime, plan: &wile::Plan) -> Plan {
    let domain = ai.domain();
    let choice =
        |name: &str, option: Option<wile::OptionId>, target: Option<wile::Target>, with: FurtherTargets| Choice {
            with: with.iter().map(|(_, object)| ai.name(object).unwrap_or("?").into()).collect(),
            name: name.to_owned(),
            option: option.map(|option| domain.option_name(option).to_owned()),
            target: target
                .map(|it| if it.is_place() { point_text(it.at) } else { ai.name(it.id).unwrap_or("?").into() }),
        };
    let step = |step: &wile::Step| Step {
        action: choice(domain.action_name(step.action), step.option, step.target, step.with),
        cost: step.cost,
        parent: step.parent,
    };
    Plan {
        goal: choice(domain.goal_name(plan.goal), plan.option, plan.target, plan.with),
        cost: plan.cost,
        score: plan.score,
        optimal: plan.optimal,
        steps: plan.steps.iter().map(step).collect(),
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.name)?;
        if let Some(option) = &self.option {
            write!(f, ":{option}")?;
        }
        let objects = Vec::from_iter(self.target.iter().chain(&self.with).map(String::as_str));
        if !objects.is_empty() {
            write!(f, "({})", objects.join(", "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { goal, cost, score, optimal, .. } = self;
        write!(f, "{goal}, cost {cost}, score {score}, optimal: {optimal}")?;
        for (index, step) in self.steps.iter().enumerate() {
            write!(f, "\n  {index}. {} costs {}", step.action, step.cost)?;
        }
        Ok(())
    }
}
