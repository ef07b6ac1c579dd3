//! How long an agent's conclusions hold, so that it need not reach them again.

use crate::world::{PLACES, Topics, World};
use crate::{AgentId, number};

/// A conclusion that there was nothing to do, and what it rests on.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Rest {
    pub until: i64,
    pub topics: Topics,
    /// The world's count of changes, and the agent's of stirs and moves, before anything was read.
    seen: u64,
    stirs: u32,
    moves: u32,
}

impl Rest {
    /// It holds for no time until `until` is set.
    pub fn begin(world: &World, agent: AgentId) -> Rest {
        let unrest = &world.minds[agent.0].unrest;
        Rest { until: 0, topics: 0, seen: world.changes.count, stirs: unrest.stirs, moves: unrest.moves }
    }

    /// Whether nothing that was read has been written since. Time and the agent's position are not looked at.
    pub fn is_undisturbed(&self, world: &World, agent: AgentId) -> bool {
        self.stirs == world.minds[agent.0].unrest.stirs && !world.changes.any_since(self.seen, self.topics)
    }

    fn holds(&self, world: &World, agent: AgentId) -> bool {
        world.takes_shortcuts && world.now < self.until && self.is_undisturbed(world, agent)
    }

    /// For watching a plan, which allows for some movement.
    pub fn holds_for_watching(&self, world: &World, agent: AgentId) -> bool {
        self.holds(world, agent) && world.minds[agent.0].unrest.leash.1 >= 0.0
    }

    /// For a rethink, which any movement may change if it read where anything is.
    pub fn holds_for_thinking(&self, world: &World, agent: AgentId) -> bool {
        self.holds(world, agent) && (!self.reads_places() || self.moves == world.minds[agent.0].unrest.moves)
    }

    pub fn reads_places(&self) -> bool {
        self.topics & PLACES != 0
    }
}

/// The times at which an agent rethinks as a matter of routine. Agents are out of step, so that ticks are even.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beat {
    /// A share of the interval, out of 65536.
    pub offset: u16,
}

impl Beat {
    /// Steps of the golden ratio spread any number of agents evenly.
    pub fn of_agent(serial: u64) -> Beat {
        Beat { offset: (serial as u16).wrapping_mul(40_503) }
    }

    pub fn next_after(self, time: i64, every: i64) -> i64 {
        // An interval of zero means every tick, and not again and again within one.
        let every = every.max(1);
        let offset = every / 65_536 * i64::from(self.offset) + every % 65_536 * i64::from(self.offset) / 65_536;
        number::add(time - (time - offset).rem_euclid(every), every)
    }
}
