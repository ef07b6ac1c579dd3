//! The frame budget: who may rethink in this tick, and how much of a search is done.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use super::sleep::Sleep;
use crate::plan::Work;
use crate::{AgentId, GoalId};

/// A decision that is longer than this share of the budget goes on in later ticks. So does one tick's last, which
/// leaves as much again, of the quarter that a tick may overrun, for the piece of work that it ends on.
const SLICES_A_TICK: u32 = 8;

/// Pausing has its own cost, so a small budget has fewer slices.
const USUAL_SLICE: u32 = 64;

/// So that every search, and every event, gets somewhere.
const LEAST_SLICE: u32 = 16;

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
    /// How much a decision may do at once.
    pub slice: u32,
    /// With no more than this left, a slice would overrun the tick.
    floor: i64,
    /// What a long search has asked to be set aside, for a piece of work that did not fit.
    pub wanted: u32,
    /// A paused search has its turn.
    pub is_resuming: bool,
    /// Less than a unit, and not yet in `spent`.
    remainder: Work,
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
        (self.slice, self.spent, self.remainder, self.largest) =
            (self.first_slice(), 0, Work::default(), Default::default());
        self.floor = self.limit.map_or(0, |limit| (self.slice - limit / SLICES_A_TICK).min(limit / 8 * 3)).into();
    }

    pub fn has_room(&self) -> bool {
        self.left > self.floor
    }

    pub fn first_slice(&self) -> u32 {
        self.limit.map_or(u32::MAX, |limit| (limit / 2).clamp(LEAST_SLICE, USUAL_SLICE).max(limit / SLICES_A_TICK))
    }

    /// The slice of a paused search whose turn has come.
    pub fn rest_of_tick(&self) -> u32 {
        self.left.clamp(LEAST_SLICE.into(), u32::MAX.into()) as u32
    }

    /// For the next decision: its slice, and the most that it may do. A rethink can take several.
    pub fn allowance(&self) -> (u32, u32) {
        let Some(limit) = self.limit.filter(|_| self.slice < u32::MAX) else { return (u32::MAX, u32::MAX) };
        let to_overrun = |share: u32| (self.left + i64::from(limit / share)).clamp(0, u32::MAX.into()) as u32;
        let slice = if self.has_room() {
            self.slice.min(self.rest_of_tick().max(self.first_slice()))
        } else {
            self.slice.min(to_overrun(SLICES_A_TICK))
        };
        // A piece that is too large for any tick must still be done, and is then paid back.
        let is_too_large = self.is_resuming && self.wanted > limit;
        (slice, to_overrun(6).max(slice).max(if is_too_large { self.wanted } else { 0 }))
    }

    /// Events get half. If they are piling up, they get all, so that fewer plans start and raise more.
    pub fn for_events(&self, is_behind: bool) -> Work {
        let Some(limit) = self.limit else { return Work::MAX };
        let share =
            self.left.min(i64::from(limit.saturating_sub(self.wanted).min(limit / if is_behind { 1 } else { 2 })));
        Work::units(if self.left > 0 { share.max(LEAST_SLICE.into()) as u64 } else { 0 })
    }

    pub fn spend(&mut self, work: Work) {
        let units = (self.remainder + work).whole_units();
        self.remainder = self.remainder + work - Work::units(units);
        self.left -= units as i64;
        self.spent += units;
    }

    #[inline]
    pub fn note_share(&mut self, share: WorkShare) {
        // Most are no larger than the last that is kept.
        if self.largest[LARGEST_SHARES - 1].is_none_or(|last| last.work < share.work)
            && let Some(place) = self.largest.iter().position(|other| other.is_none_or(|other| other.work < share.work))
        {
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
    pub fn place_in_line(&mut self, is_idle: bool) -> NonZeroU64 {
        let since = *self.waiting_since.get_or_insert(NonZeroU64::MIN.saturating_add(self.tick));
        self.place_after(since, is_idle)
    }

    /// Whether it has its place, and would be given no other.
    pub fn is_in_line(&self, is_idle: bool) -> bool {
        self.place.is_some() && self.place == self.waiting_since.map(|since| self.place_after(since, is_idle))
    }

    fn place_after(&self, since: NonZeroU64, is_idle: bool) -> NonZeroU64 {
        let head_start = match self.next_rethink {
            _ if is_idle => HEAD_START_WITHOUT_PLAN,
            0 => HEAD_START_WHEN_ASKED,
            _ => 0,
        };
        since.saturating_add(HEAD_START_WITHOUT_PLAN - head_start)
    }
}
