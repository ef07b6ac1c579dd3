//! The order of things in a tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Runtime;
use super::actor::Actor;
use super::speculation::Threads;
use super::teams::Timing;
use crate::ids::AgentId;
use crate::plan::Work;
use crate::world::{Cell, SUCCESS_RATES, TypeRecord};
use crate::{Error, Game, Jobs, number};

/// Buffers for a tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Queues {
    /// Under a budget, all who wait to rethink. An entry whose place is not its agent's is stale.
    pub waiting: BinaryHeap<Reverse<(u64, AgentId)>>,
    /// Those who are about to rethink, each with its place.
    pub line: Vec<(u64, AgentId)>,
    /// Each with its place among all waits.
    pub woken: BinaryHeap<Reverse<(u64, AgentId)>>,
    pinned: Vec<(Cell, i64)>,
}

impl Runtime {
    /// Advances by `dt` seconds, from 0 to 1e12. Time is kept in whole microseconds.
    ///
    /// In order: drift and `while_running`; the game's writes, raised events and reports; aborts;
    /// early ends; bids for jobs; rethinks; starts. Its work does not grow with `dt`.
    ///
    /// # Errors
    ///
    /// [`Error::BadNumber`] for any other `dt`.
    pub fn tick(&mut self, dt: f64, game: &dyn Game) -> Result<(), Error> {
        self.begin_tick(dt, game, true)?;
        self.give_turns(game, None);
        self.world.changes.end_tick();
        Ok(())
    }

    /// Like [`tick`](Self::tick), with agents planning on several threads.
    ///
    /// The events are the same for any number of threads, as long as the game gives the same answer
    /// whenever it is asked the same question within one tick. It may be asked some that then go unused.
    pub fn tick_on(&mut self, jobs: &dyn Jobs, dt: f64, game: &(dyn Game + Sync)) -> Result<(), Error> {
        self.begin_tick(dt, game, true)?;
        self.give_turns(game, (jobs.threads() > 1).then_some(Threads { jobs, game }));
        self.world.changes.end_tick();
        Ok(())
    }

    /// All of a tick that comes before anyone plans or starts a step.
    pub(super) fn begin_tick(&mut self, dt: f64, game: &dyn Game, is_budgeted: bool) -> Result<(), Error> {
        let from = self.world.now;
        self.world.now = number::add(from, Error::unless_amount(dt, "a time of 0 seconds or more")?);
        (self.ticks, self.previous_time) = (self.ticks + 1, from);
        self.budget.begin_tick();
        let has_paths = game.has_paths();
        if std::mem::replace(&mut self.had_paths, [has_paths, has_paths && game.has_portals()]) != self.had_paths {
            self.world.wake_all();
        }
        if self.world.places.is_due_for_sweep() {
            self.sweep_places();
        }

        self.pass_time(from, game);
        if let waiting @ 1.. = self.outbox.deliveries.waiting() {
            let allowance = if is_budgeted { self.budget.for_events(waiting > self.agents.len()) } else { Work::MAX };
            let work = self.deliver_raised(game, allowance);
            self.budget.spend(work);
        }
        self.count_reports(game);
        self.for_each_awake(false, |runtime, agent| {
            if runtime.agents[agent.0].course.has_word_from_game() {
                runtime.turn_of(agent, game).take_reports();
            }
        });
        if !self.domain.model.reserved.is_empty() {
            self.world.settle_bookings();
        }
        if !self.world.teams.is_empty() {
            self.watch_teams(game);
        }
        self.for_each_awake(false, |runtime, agent| {
            if !runtime.agents[agent.0].sleep.watched.holds_for_watching(&runtime.world, agent) {
                runtime.turn_of(agent, game).watch();
            }
        });
        if !self.world.board.to_review.is_empty() {
            self.review_teams(game, Timing::BeforeOffers);
        }
        Ok(())
    }

    /// One that an earlier agent wakes has its turn too. A paused one goes back to sleep.
    #[inline]
    pub(super) fn for_each_awake(&mut self, to_think: bool, mut visit: impl FnMut(&mut Runtime, AgentId)) {
        let mut from = 0;
        while let Some((place, agent)) = self.world.next_awake(from, to_think) {
            from = place + 1;
            match self.agents[agent.0].course.paused {
                true => self.world.set_alarm(agent, i64::MAX, i64::MAX, 0),
                false => visit(self, agent),
            }
        }
    }

    /// The agent as an actor in the tick that is under way.
    pub(super) fn turn_of<'a>(&'a mut self, agent: AgentId, game: &'a dyn Game) -> Actor<'a> {
        let (tick, previous) = (self.ticks, self.previous_time);
        let mut actor = self.actor(agent, game);
        actor.enter_tick(tick, previous);
        actor
    }

    /// Like `turn_of`, for an agent that may be asleep and stay so.
    pub(super) fn visit<'a>(&'a mut self, agent: AgentId, game: &'a dyn Game) -> Actor<'a> {
        let sleeps_through_rethinks = self.agents[agent.0].sleep.sleeps_through_rethinks;
        let actor = self.turn_of(agent, game);
        actor.sleep.sleeps_through_rethinks = sleeps_through_rethinks;
        actor
    }

    fn pass_time(&mut self, from: i64, game: &dyn Game) {
        let now = self.world.now;
        if now > from {
            if self.domain.model.has_guarded_drift {
                self.for_each_awake(false, |runtime, agent| runtime.actor(agent, game).excuse_drift(from));
            }
            self.world.drift(from, now);
            if self.domain.model.has_timed_steps {
                self.for_each_awake(false, |runtime, agent| runtime.actor(agent, game).pass_time(from));
            }
            // Sorted, so that a personal fact's write for everyone comes before those for one agent.
            self.queues.pinned.extend(self.pinned.drain());
            self.queues.pinned.sort_unstable();
            self.queues.pinned.drain(..).for_each(|(cell, value)| self.world.write(cell, value));
        }
        self.pinned.clear();
        for (ty, TypeRecord { tallies, .. }) in self.domain.model.types.iter().zip(&mut self.world.types) {
            if ty.forget_every.is_some_and(|every| now / every > from / every) {
                tallies.clear();
                self.world.changes.note(SUCCESS_RATES);
            }
        }
    }
}
