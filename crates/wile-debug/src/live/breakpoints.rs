//! Finds where a frame meets a breakpoint.

use wile::StepStatus;
use wile::inspect::Update;

use crate::control::{Breakpoint, Hit, Start, Trigger};
use crate::format::{Change, Frame};

/// A crowd may meet a breakpoint all at once.
const MAX_STARTS: usize = 200;

/// Keeps what it takes to tell whose step has started: a frame gives only ids and indices.
#[derive(Default)]
pub struct Detector {
    agents: Vec<Agent>,
}

#[derive(Default)]
struct Agent {
    name: String,
    goal: Option<String>,
    actions: Vec<String>,
    /// A repeat is not a start.
    running: Option<usize>,
}

impl Detector {
    /// It must see every frame.
    pub fn hit(&mut self, frame: &Frame, breakpoints: &[Breakpoint]) -> Option<Hit> {
        let mut hit = Hit { time: frame.time, starts: Vec::new(), unlisted: 0 };
        for change in &frame.changes {
            let (agent, update) = match change {
                Change::Update(id, _, update) => (&mut self.agents[*id as usize], update),
                Change::Join(identity) => {
                    self.agents.push(Agent { name: identity.name.clone(), ..Agent::default() });
                    continue;
                }
                _ => continue,
            };
            let (trigger, name) = match update {
                Update::PlanStarted(plan) => {
                    (agent.goal, agent.running) =
                        (plan.goal.clone(), plan.steps.iter().position(|step| step.status == StepStatus::Running));
                    agent.actions = plan.steps.iter().map(|step| step.action.clone()).collect();
                    if plan.goal.is_some() {
                        (Trigger::Goal, agent.goal.as_ref())
                    } else {
                        (Trigger::Action, agent.actions.first())
                    }
                }
                Update::RunStarted(index) if agent.running.replace(*index) != Some(*index) => {
                    (Trigger::Action, agent.actions.get(*index))
                }
                _ => continue,
            };
            let is_met = |point: &Breakpoint| {
                point.on == trigger
                    && Some(&point.name) == name
                    && point.agent.as_ref().is_none_or(|only| *only == agent.name)
            };
            match breakpoints.iter().find(|point| is_met(point)) {
                Some(_) if hit.starts.len() == MAX_STARTS => hit.unlisted += 1,
                Some(point) => {
                    hit.starts.push(Start { agent: agent.name.clone(), on: trigger, name: point.name.clone() })
                }
                None => {}
            }
        }
        (!hit.starts.is_empty()).then_some(hit)
    }
}
