//! The last part of a tick: who rethinks and starts steps, and in what order.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Runtime;
use super::speculation::{BATCH, Threads};
use super::teams::Timing;
use crate::world::{World, Writes};
use crate::{AgentId, Game};

impl Runtime {
    pub(super) fn give_turns(&mut self, game: &dyn Game, threads: Option<Threads<'_>>) {
        if self.domain.model.has_jobs() {
            self.offer_jobs(game);
        }
        self.wake_waiters(game);
        let mut line = std::mem::take(&mut self.queues.line);
        line.clear();
        match self.budget.limit {
            Some(limit) => self.spend_budget(limit, &mut line, game, threads),
            None => self.resume_searches(game),
        }
        if self.budget.limit.is_none() && threads.is_some() {
            self.for_each_awake(true, |runtime, agent| {
                line.extend(runtime.turn_of(agent, game).place_in_line().map(|place| (place.get(), agent)))
            });
        }
        // With no budget, the line is in the order of the turns, and serves only for speculative plans.
        let mut next = 0;
        self.for_each_awake(true, |runtime, agent| {
            let has_come_up =
                |world: &World, (_, first): &(u64, AgentId)| world.turn_place(*first) <= world.turn_place(agent);
            while let Some(threads) =
                threads.filter(|_| line.get(next).is_some_and(|first| has_come_up(&runtime.world, first)))
            {
                runtime.load_speculative_plan(threads, &line, next);
                next += 1;
            }
            runtime.act(agent, game);
            runtime.wake_waiters(game);
        });
        self.speculation.next.discard();
        if self.domain.model.has_contested_moves {
            self.share_supplies(game, &mut line);
        }
        self.queues.line = line;
        if !self.world.teams.is_empty() {
            self.review_teams(game, Timing::AmidTurns);
            if self.has_watched || !self.outbox.tracer.taps.is_empty() {
                self.record_waiting();
            }
        }
        if !self.domain.model.reserved.is_empty() {
            self.world.settle_bookings();
        }
    }

    /// Moves pay as they go, so two could both set off on what is enough for one. The first to set off keeps it.
    fn share_supplies(&mut self, game: &dyn Game, line: &mut Vec<(u64, AgentId)>) {
        line.clear();
        line.extend(self.world.in_turn().filter_map(|agent| {
            let course = &self.agents[agent.0].course;
            let active = course.active.as_ref().filter(|active| active.odometer().is_some() && !course.paused)?;
            Some((active.started_at as u64, agent))
        }));
        line.sort_unstable_by_key(|(started_at, agent)| (*started_at, self.world.turn_place(*agent)));
        let mut owed = Writes::new();
        line.iter().for_each(|(_, agent)| self.turn_of(*agent, game).share_supplies(&mut owed));
    }

    fn load_speculative_plan(&mut self, threads: Threads<'_>, line: &[(u64, AgentId)], place: usize) {
        if place.is_multiple_of(BATCH) {
            self.speculate(threads, &line[place..line.len().min(place + BATCH)]);
        }
        self.speculation.load(place % BATCH);
    }

    fn spend_budget(
        &mut self,
        limit: u32,
        line: &mut Vec<(u64, AgentId)>,
        game: &dyn Game,
        threads: Option<Threads<'_>>,
    ) {
        self.for_each_awake(true, |runtime, agent| {
            let place = runtime.turn_of(agent, game).place_in_line();
            if std::mem::replace(&mut runtime.agents[agent.0].sleep.place, place) != place {
                runtime.queues.waiting.extend(place.map(|place| Reverse((place.get(), agent))));
            }
        });
        if !self.budget.long.is_empty() {
            // Long searches get half, so that neither they nor the rest can starve the other.
            let reserved = (self.budget.left.max(0) + 1) / 2;
            let reserved = reserved.max(self.budget.wanted.min(limit).into());
            self.budget.left -= reserved;
            self.serve_line(line, game, threads);
            self.budget.left += reserved;
            self.resume_searches(game);
        }
        let was_resumed = !self.budget.long.is_empty();
        self.serve_line(line, game, threads);
        if !was_resumed {
            self.resume_searches(game);
        }
    }

    /// `batch` is a buffer, and is left empty.
    fn serve_line(&mut self, batch: &mut Vec<(u64, AgentId)>, game: &dyn Game, threads: Option<Threads<'_>>) {
        let is_current = |runtime: &Runtime, (place, agent): (u64, AgentId)| {
            runtime.agents.get(agent.0).is_some_and(|state| state.sleep.place.is_some_and(|own| own.get() == place))
        };
        while self.budget.has_room() && !self.queues.waiting.is_empty() {
            // Few rethinks take less than four units.
            let size = if threads.is_some() { BATCH.min(1 + self.budget.left as usize / 4) } else { 1 };
            while batch.len() < size
                && let Some(Reverse(entry)) = self.queues.waiting.pop()
            {
                batch.extend(is_current(self, entry).then_some(entry));
            }
            for (index, &entry @ (_, agent)) in batch.iter().enumerate() {
                if !self.budget.has_room() {
                    self.queues.waiting.push(Reverse(entry));
                    continue;
                }
                threads.into_iter().for_each(|threads| self.load_speculative_plan(threads, batch, index));
                if is_current(self, entry) {
                    self.agents[agent.0].sleep.place = None;
                    self.act(agent, game);
                    self.wake_waiters(game);
                }
                self.speculation.next.discard();
            }
            batch.clear();
        }
    }

    fn resume_searches(&mut self, game: &dyn Game) {
        for _ in 0..self.budget.long.len() {
            let Some(&agent) = self.budget.long.front().filter(|_| self.budget.has_room()) else { break };
            if let Some(state) = self.agents.get_mut(agent.0) {
                if state.course.cannot_rethink() {
                    state.course.rare.take_progress();
                } else if state.course.rare.progress.is_some() {
                    state.sleep.rethink_soon();
                    self.budget.slice = self.budget.rest_of_tick();
                    self.budget.is_resuming = true;
                    self.act(agent, game);
                    (self.budget.slice, self.budget.is_resuming) = (self.budget.first_slice(), false);
                    self.wake_waiters(game);
                }
            }
            // One whose plan turned out stale goes to the back, and starts again.
            if self.agents.get(agent.0).is_none_or(|state| state.course.rare.progress.is_none()) {
                self.budget.long.pop_front();
                self.budget.wanted = 0;
            } else if self.budget.wanted > 0 {
                break;
            } else if self.budget.has_room() {
                self.budget.long.rotate_left(1);
            }
        }
    }

    /// Lets those who wait for partners go on, and those who wait for a freed object rethink, longest waiter first.
    fn wake_waiters(&mut self, game: &dyn Game) {
        loop {
            if !self.world.board.to_review.is_empty() {
                self.review_teams(game, Timing::AmidTurns);
            }
            while let Some(object) = self.world.freed.pop() {
                self.queues.woken.extend(self.world.next_in_line(object).map(|(agent, place)| Reverse((place, agent))));
            }
            if !self.world.bookings.risen.is_empty() {
                self.offer_stock(game);
                continue;
            }
            let Some(next @ Reverse((_, agent))) = self.queues.woken.pop() else { return };
            if self.queues.woken.peek() != Some(&next) {
                self.agents[agent.0].sleep.rethink_soon();
                self.act(agent, game);
            }
        }
    }

    /// Lets those who were short rethink in turn, for as long as some of what has come free is left.
    #[inline(never)]
    fn offer_stock(&mut self, game: &dyn Game) {
        // One rethink sees all that has come free.
        let mut offered = FxHashSet::default();
        for (cell, was_booked) in std::mem::take(&mut self.world.bookings.risen) {
            for agent in self.world.next_for_stock(cell, was_booked) {
                if self.world.has_unbooked(cell) && offered.insert(agent) {
                    self.agents[agent.0].sleep.rethink_soon();
                    self.act(agent, game);
                }
            }
        }
    }

    /// An agent that gives way to waiters joins the end of their line.
    fn act(&mut self, agent: AgentId, game: &dyn Game) {
        if !self.turn_of(agent, game).act() {
            self.queues.woken.push(Reverse((u64::MAX, agent)));
        }
    }
}
