//! When an agent must next think, and how long its conclusions hold, so that it need not reach them again.

use std::num::NonZeroU64;

use crate::world::{PLACES, Topics, World};
use crate::{AgentId, number};

#[derive(Clone, Debug, Default)]
pub(super) struct Sleep {
    pub next_rethink: i64,
    /// While it sleeps, `next_rethink` is not kept up.
    pub sleeps_through_rethinks: bool,
    pub rethinks_this_tick: u8,
    pub phase: RethinkPhase,
    /// The latest tick in which it was looked at.
    pub tick: u64,
    /// What watching its plan, and rethinking, last found.
    pub watched: Validity,
    pub thought: Validity,
    /// The tick since which it has waited for the budget.
    pub waiting_since: Option<NonZeroU64>,
    /// Its place among those who wait for it. It sleeps until that comes up.
    pub place: Option<NonZeroU64>,
}

impl Sleep {
    pub fn rethink_soon(&mut self) {
        self.next_rethink = 0;
    }
}

/// A conclusion that there was nothing to do, and what it rests on.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Validity {
    pub until: i64,
    pub topics: Topics,
    /// The world's count of changes, and the agent's of wakes and moves, before anything was read.
    seen: u64,
    wakes: u32,
    moves: u32,
}

impl Validity {
    /// It holds for no time until `until` is set.
    pub fn begin(world: &World, agent: AgentId) -> Validity {
        let dirty = &world.blackboards[agent.0].dirty;
        Validity { until: 0, topics: 0, seen: world.changes.count, wakes: dirty.wakes, moves: dirty.moves }
    }

    /// Whether nothing that was read has been written since. Time and the agent's position are not looked at.
    pub fn is_undisturbed(&self, world: &World, agent: AgentId) -> bool {
        self.wakes == world.blackboards[agent.0].dirty.wakes && !world.changes.any_since(self.seen, self.topics)
    }

    fn holds(&self, world: &World, agent: AgentId) -> bool {
        world.takes_shortcuts && world.now < self.until && self.is_undisturbed(world, agent)
    }

    /// For watching a plan, which allows for some movement.
    pub fn holds_for_watching(&self, world: &World, agent: AgentId) -> bool {
        self.holds(world, agent) && world.blackboards[agent.0].dirty.safe_zone.1 >= 0.0
    }

    /// For a rethink, which any movement may change if it read where anything is.
    pub fn holds_for_thinking(&self, world: &World, agent: AgentId) -> bool {
        self.holds(world, agent) && (!self.reads_places() || self.moves == world.blackboards[agent.0].dirty.moves)
    }

    pub fn reads_places(&self) -> bool {
        self.topics & PLACES != 0
    }
}

/// The times at which an agent rethinks as a matter of routine. Agents are out of step, so that ticks are even.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RethinkPhase {
    /// A share of the interval, out of 65536.
    pub offset: u16,
}

impl RethinkPhase {
    /// Steps of the golden ratio spread any number of agents evenly.
    pub fn of_agent(serial: u64) -> RethinkPhase {
        RethinkPhase { offset: (serial as u16).wrapping_mul(40_503) }
    }

    pub fn next_after(self, time: i64, every: i64) -> i64 {
        // An interval of zero means every tick, and not again and again within one.
        let every = every.max(1);
        let offset = every / 65_536 * i64::from(self.offset) + every % 65_536 * i64::from(self.offset) / 65_536;
        number::add(time - (time - offset).rem_euclid(every), every)
    }
}
