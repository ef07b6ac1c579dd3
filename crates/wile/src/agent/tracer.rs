//! Keeps the records of watched agents, and passes every agent's on to whoever has tapped in.

use std::sync::mpsc::Sender;

use rustc_hash::FxHashMap;

use super::state::Course;
use crate::explain::Update;
use crate::ids::Binding;

use crate::plan::{Planner, Tasks};
use crate::world::{Answers, World};
use crate::{AgentId, FurtherLabels, PlanRecord, StepRecord, StepStatus, TeamRecord, number};

/// What a tap receives.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Tapped {
    Update(AgentId, f64, Update),
    /// What the game answered in a watched agent's decision.
    Answers(AgentId, Answers),
}

#[derive(Debug, Default)]
pub(crate) struct Tracer {
    pub taps: Vec<Sender<Tapped>>,
    /// Explanations search with buffers of their own, so that they cannot disturb a decision.
    pub inquirer: Option<Box<Planner>>,
    /// While a plan is being cancelled: why, in fuller words than its event has.
    pub cause: Option<String>,
    /// What was last told of each member that waits: when its plan started, the step, and the words.
    pub waiting: FxHashMap<AgentId, (Option<i64>, usize, String)>,
}

/// A copy of a runtime goes its own way, and must not speak to the original's taps.
impl Clone for Tracer {
    fn clone(&self) -> Self {
        Tracer::default()
    }
}

impl Tracer {
    #[inline]
    pub(super) fn follows(&self, course: &Course) -> bool {
        course.rare.journal.is_some() || !self.taps.is_empty()
    }

    pub(super) fn send(&mut self, tapped: impl Fn() -> Tapped) {
        self.taps.retain(|tap| tap.send(tapped()).is_ok());
    }

    pub(super) fn record(&mut self, agent: AgentId, course: &mut Course, now: i64, update: Update) {
        self.send(|| Tapped::Update(agent, number::to_f64(now), update.clone()));
        if let Some(journal) = course.rare.if_any().and_then(|rare| rare.journal.as_mut()) {
            journal.apply(number::to_f64(now), update);
        }
    }
}

/// If the agent has a role with this goal.
fn team_record(world: &World, agent: AgentId, goal: crate::GoalId) -> Option<TeamRecord> {
    let (id, team, own) =
        world.teams.working(agent).filter(|(_, team, own)| world.role_of(team, own).1.goal == goal)?;
    let role = |member| world.model.words.role_names.name_of(world.role_of(team, member).1.name).to_string();
    let partners = team.members.iter().filter(|member| member.agent != agent);
    Some(TeamRecord {
        id: id.to_bits(),
        job: world.model.names.jobs.name_of(world.role_of(team, own).0.job).into(),
        target: world.label(team.target),
        role: role(own),
        partners: partners.map(|it| (role(it), world.label(it.agent.to_raw()).unwrap_or_default())).collect(),
    })
}

impl Course {
    /// Only their sum is kept. What it lacks of the planned costs is taken from the earliest steps.
    fn remaining_costs(&self) -> Vec<i64> {
        let (mut costs, mut left) = (vec![0; self.steps.len()], self.pursuit.map_or(0, |it| it.remaining_cost));
        for (index, step) in self.steps.iter().enumerate().skip(self.current).rev() {
            costs[index] = if index == self.current { left } else { left.min(step.cost * i64::from(step.is_needed)) };
            left -= costs[index];
        }
        costs
    }

    /// The running plan or forced step, as far as the agent's state tells it.
    pub fn record(&self, tasks: &Tasks, world: &World, agent: AgentId) -> Option<PlanRecord> {
        let model = &*world.model;
        if self.is_idle() {
            return None;
        }
        let label = |target: Binding| {
            (target.bare() != Binding::NONE).then(|| world.label(target.object).unwrap_or_else(|| "(gone)".into()))
        };
        let option =
            |option: Option<crate::OptionId>| option.map(|option| model.names.options.name(option.index()).into());
        let remaining_costs = self.remaining_costs();
        let steps = self.steps.iter().enumerate().map(|(index, step)| {
            let (way, cost) = (step.way(model), number::to_f64(step.cost));
            let active = self.active.as_ref().filter(|_| index == self.current && step.status == StepStatus::Running);
            StepRecord {
                action: model.names.actions.name(way.action.index()).into(),
                option: option(way.aim.option),
                target: label(step.target),
                with: FurtherLabels::of(world, &way.aim, step.target),
                moves: way.moves,
                cost,
                remaining_cost: number::to_f64(remaining_costs[index]),
                parent: step.parent.map(usize::from),
                status: step.status,
                started_at: active.map(|active| number::to_f64(active.started_at)),
                runs: active.map_or(0, |active| {
                    active.runs_done.saturating_add((active.phase != super::state::Phase::BetweenRuns).into())
                }),
                task: active
                    .and_then(|active| active.told.task)
                    .map(|task| model.names.tasks.name(task.index()).into()),
                ..StepRecord::default()
            }
        });
        let steps: Vec<_> = steps.collect();
        let started_at = steps.first().and_then(|step| step.started_at).unwrap_or(number::to_f64(world.now));
        let forced = PlanRecord { optimal: true, started_at, steps, ..PlanRecord::default() };
        let Some(pursuit) = self.pursuit else { return Some(forced) };
        let goal = &model.goal_ways[tasks.get(pursuit.summary.task).goal_way];
        Some(PlanRecord {
            goal: Some(model.names.goals.name(goal.goal.index()).into()),
            option: option(goal.aim.option),
            target: label(pursuit.summary.target),
            with: FurtherLabels::of(world, &goal.aim, pursuit.summary.target),
            team: team_record(world, agent, goal.goal),
            priority: number::to_f64(pursuit.priority),
            cost: number::to_f64(pursuit.summary.cost),
            score: number::to_f64(pursuit.summary.score),
            remaining_cost: number::to_f64(pursuit.remaining_cost),
            optimal: pursuit.summary.optimal,
            started_at: number::to_f64(pursuit.started_at),
            ..forced
        })
    }
}
