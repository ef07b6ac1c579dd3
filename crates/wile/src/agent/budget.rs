//! The frame budget: who may rethink in this tick, and how much of a search is done.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use super::sleep::Sleep;
use crate::{AgentId, GoalId};

/// So that every search gets somewhere.
const LEAST_SLICE: u32 = 64;
/// A search that is longer than this share of the budget goes on in later ticks.
const SLICES_A_TICK: u32 = 8;
/// Each may hold megabytes. The searches of those further back start again when their turn comes.
pub(super) const MAX_PAUSED_SEARCHES: usize = 8;
/// How many of a tick's decisions are kept for those who ask where its work went.
const LARGEST_SHARES: usize = 3;

// How many ticks of waiting it is worth to have no plan, or to have been asked to rethink.
const HEAD_START_WITHOUT_PLAN: u64 = 20;
const HEAD_START_WHEN_ASKED: u64 = 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Budget {
    /// Work for each tick.
    pub limit: Option<u32>,
    /// Below zero, it is a debt for the next tick.
    pub left: i64,
    /// How much a search may do at once.
    pub slice: u32,
    /// The agents whose searches have paused, longest first.
    pub long: VecDeque<AgentId>,
    pub spent: u64,
    /// Of this tick, largest first.
    largest: [Option<WorkShare>; LARGEST_SHARES],
}

/// What one decision took of a tick's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkShare {
    /// Who decided.
    pub agent: AgentId,
    /// The goal that took most of it, if any was searched.
    pub goal: Option<GoalId>,
    /// In the units of a budget.
    pub work: u64,
}

impl Budget {
    pub fn begin_tick(&mut self) {
        self.left = self.limit.map_or(i64::MAX, |limit| self.left.min(0) + i64::from(limit));
        (self.slice, self.spent, self.largest) = (self.first_slice(), 0, Default::default());
    }

    pub fn first_slice(&self) -> u32 {
        self.limit.map_or(u32::MAX, |limit| LEAST_SLICE.max(limit / SLICES_A_TICK))
    }

    /// The slice of a paused search whose turn has come.
    pub fn rest_of_tick(&self) -> u32 {
        self.left.clamp(LEAST_SLICE.into(), u32::MAX.into()) as u32
    }

    pub fn spend(&mut self, work: u64) {
        self.left -= work as i64;
        self.spent += work;
    }

    pub fn note_share(&mut self, share: WorkShare) {
        if let Some(place) = self.largest.iter().position(|other| other.is_none_or(|other| other.work < share.work)) {
            self.largest[place..].rotate_right(1);
            self.largest[place] = Some(share);
        }
    }

    pub fn largest_shares(&self) -> impl Iterator<Item = WorkShare> {
        self.largest.into_iter().flatten()
    }
}

impl Sleep {
    /// Its place in the line for rethinks. The urgent start ahead, and all who wait move up, so nobody starves.
    pub fn place_in_line(&mut self, is_idle: bool) -> u64 {
        let head_start = match self.next_rethink {
            _ if is_idle => HEAD_START_WITHOUT_PLAN,
            0 => HEAD_START_WHEN_ASKED,
            _ => 0,
        };
        self.waiting_since.get_or_insert(NonZeroU64::MIN.saturating_add(self.tick)).get() + HEAD_START_WITHOUT_PLAN
            - head_start
    }
}
