//! The runtime: agents choose a goal, run its plan, watch it, and learn from it.
//!
//! [`Runtime`]'s methods are spread over the modules of `api`, by topic. `tick` gives each agent
//! its turns as an `Actor`, whose methods are spread over the modules of `actor`, by phase.

mod actor;
mod api;
mod budget;
mod delivery;
mod places;
mod queueing;
mod reports;
mod saving;
mod sleep;
mod speculation;
mod state;
mod teams;
mod tick;
mod tracer;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SecondaryMap};

pub use api::{
    AgentDef, Agents, Condition, Effect, GoalProfile, Grammar, ObjectDef, Owner, Position, Quantity, Raise, Reloaded,
    Report, SensorStandIn, SuccessRecord,
};
pub use budget::WorkShare;
pub use saving::Restored;
pub use tracer::Tapped;

use crate::plan::Planner;
use crate::world::{Cell, Memo, World};
use crate::{AgentId, Domain, Error, Event, Game};
use actor::{Actor, Trials, WorldAccess};
use state::Agent;

/// A world of agents and objects that share a [`Domain`].
///
/// Each frame, write facts and positions, call [`tick`](Runtime::tick), read the events, perform
/// the steps that they name, and [`finish`](Runtime::finish) each run when it ends.
#[derive(Clone, Debug)]
pub struct Runtime {
    domain: Domain,
    pub(crate) world: World,
    agents: SecondaryMap<DefaultKey, Box<Agent>>,
    outbox: Outbox,
    /// What the game has written since the last tick to facts that time changes. Its word comes after drift.
    pinned: FxHashMap<Cell, i64>,
    reports: reports::Reports,
    planner: Planner,
    memo: Memo,
    trials: Trials,
    queues: tick::Queues,
    budget: budget::Budget,
    speculation: speculation::Speculation,
    /// Only a game with jobs has one.
    auction: Option<Box<teams::Auction>>,
    ticks: u64,
    /// Of the tick before the latest.
    previous_time: i64,
    agents_spawned: u64,
    pub(crate) has_watched: bool,
    /// Whether the game said in the latest tick that it has paths, and portals.
    had_paths: [bool; 2],

    /// How many removed objects plans named, when that was last counted.
    gone_but_named: usize,
}

#[derive(Clone, Debug, Default)]
struct Outbox {
    events: VecDeque<Event>,
    deliveries: delivery::Deliveries,
    tracer: tracer::Tracer,
}

impl Runtime {
    /// An empty world, at time 0.
    pub fn new(domain: Domain) -> Runtime {
        Runtime {
            world: World::new(domain.model.clone()),
            domain,
            agents: SecondaryMap::new(),
            outbox: Outbox::default(),
            pinned: FxHashMap::default(),
            reports: reports::Reports::default(),
            planner: Planner::default(),
            memo: Memo::default(),
            trials: Trials::default(),
            queues: tick::Queues::default(),
            budget: budget::Budget::default(),
            speculation: speculation::Speculation::default(),
            auction: None,
            ticks: 0,
            previous_time: 0,
            agents_spawned: 0,
            has_watched: false,
            had_paths: [false; 2],
            gone_but_named: 0,
        }
    }

    /// The domain that it runs.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The seconds that have been ticked.
    pub fn time(&self) -> f64 {
        crate::number::to_f64(self.world.now)
    }

    /// Takes the oldest event. Events are kept, without limit, until they are taken.
    pub fn next_event(&mut self) -> Option<Event> {
        self.outbox.events.pop_front()
    }

    /// Takes all events, oldest first. To call the runtime while reading them, use [`next_event`](Self::next_event).
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.outbox.events.drain(..)
    }

    fn agent(&self, agent: AgentId) -> Result<&Agent, Error> {
        self.agents.get(agent.0).map(|agent| &**agent).ok_or(Error::Gone)
    }

    /// It wakes the agent, which is about to be changed.
    fn agent_mut(&mut self, agent: AgentId) -> Result<&mut Agent, Error> {
        self.world.wake(agent);
        self.agents.get_mut(agent.0).map(|agent| &mut **agent).ok_or(Error::Gone)
    }

    /// Begins a decision of an agent that is known to exist.
    #[inline(always)]
    fn actor<'a>(&'a mut self, id: AgentId, game: &'a dyn Game) -> Actor<'a> {
        let Agent { course, sleep, answers } = &mut *self.agents[id.0];
        self.memo.begin_decision(answers, self.world.now);
        Actor {
            id,
            model: &self.domain.model,
            tasks: &self.domain.tasks,
            course,
            sleep,
            access: WorldAccess { agent: Some(id), world: &mut self.world, answers, memo: &mut self.memo, game },
            planner: &mut self.planner,
            trials: &mut self.trials,
            outbox: &mut self.outbox,
            budget: &mut self.budget,
            speculative: &mut self.speculation.next,
        }
    }
}
