//! The numbers that `random` gives. Each follows from the seed, the agent and a count, so runs repeat.

use super::World;
use crate::ids::{AgentId, ObjectId, raw_object};

/// One step of SplitMix64.
fn mix(state: u64, more: u64) -> u64 {
    let bits = (state ^ more).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl World {
    /// From the first of `ends` up to the second.
    pub(super) fn random(&self, agent: Option<AgentId>, count: u64, ends: &[i64]) -> i64 {
        let bits = [self.seed, raw_object(agent.map(ObjectId::from)) as u64, count].into_iter().fold(0, mix);
        ends[0] + (i128::from(ends[1] - ends[0]) * i128::from(bits) / (1 << 64)) as i64
    }

    /// What no agent draws, such as a script's effect, has a count of its own.
    pub fn count_draws(&mut self, agent: Option<AgentId>, count: u32) {
        let own = agent.and_then(|agent| self.blackboards.get_mut(agent.0));
        let blackboard = own.map_or(&mut self.nobody, |own| own);
        blackboard.draws = blackboard.draws.wrapping_add(count);
    }
}
