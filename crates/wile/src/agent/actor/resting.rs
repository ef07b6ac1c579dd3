//! Skips the looks at the world that could only find what the last one did.

use super::Actor;
use crate::agent::rest::Rest;
use crate::agent::state::Phase;

impl Actor<'_> {
    pub(super) fn rethink_every(&self) -> i64 {
        self.course.rare.rethink_every.unwrap_or(self.agent_type().rethink_every)
    }

    pub(super) fn next_beat(&self, after: i64) -> i64 {
        self.course.beat.next_after(after, self.rethink_every())
    }

    /// Brings an agent that may have slept through ticks up to this one. `previous` is the time of the last.
    pub fn enter_tick(&mut self, tick: u64, previous: i64) {
        if std::mem::replace(&mut self.course.tick, tick) == tick {
            return;
        }
        self.course.begin_tick();
        if std::mem::take(&mut self.course.sleeps_through_rethinks)
            && (1..=previous).contains(&self.course.next_rethink)
        {
            self.course.next_rethink = self.next_beat(previous);
        }
        if self.rethink_every() == 0 {
            self.course.rethink_soon();
        }
    }

    /// Starts to note what is read.
    pub(super) fn begin_rest(&mut self) -> Rest {
        self.senses.memo.reads.reset();
        Rest::begin(self.senses.world, self.id)
    }

    /// `rest` with all that has been read since the reads were reset.
    pub(super) fn with_reads(&self, rest: Rest, until: i64) -> Rest {
        let (mut rest, reads) = (rest, &self.senses.memo.reads);
        (rest.until, rest.topics) = (until.min(reads.until), rest.topics | reads.topics);
        rest
    }

    /// Notes that watching the plan has found nothing to do.
    pub(super) fn rest_from_watching(&mut self, rest: Rest) {
        let timeout = self
            .course
            .active
            .as_ref()
            .and_then(|active| Some(active.on_target_since() + self.step().0.running.timeout?));
        let (course, present) = (&*self.course, self.senses.present());
        course.targets_ahead().for_each(|target| _ = present.body(target));
        if course.active.as_ref().is_some_and(|active| active.odometer().is_some()) {
            present.reads.note_margin(0.0);
        }
        self.course.watched = self.with_reads(rest, timeout.unwrap_or(i64::MAX));
        let world = &mut *self.senses.world;
        world.minds[self.id.0].unrest.leash = (world.objects[self.id.0].at, self.senses.memo.reads.slack.max(0.0));
    }

    /// Adds what telling the game about the running step has read.
    pub(super) fn rest_from_following(&mut self) {
        self.course.watched = self.with_reads(self.course.watched, self.course.watched.until);
        let leash = &mut self.senses.world.minds[self.id.0].unrest.leash.1;
        *leash = leash.min(self.senses.memo.reads.slack.max(0.0));
    }

    /// Says when the agent must next be looked at.
    pub(super) fn go_to_sleep(&mut self) {
        let (course, world) = (&*self.course, &*self.senses.world);
        let is_steady = match &course.active {
            Some(active) => active.phase == Phase::Performing && self.step().0.running.while_running.is_empty(),
            None => course.is_idle(),
        };
        let is_resting = is_steady && course.watched.holds_for_watching(world, self.id) && self.rethink_every() > 0;
        let sleeps_through = is_resting
            && !course.cannot_rethink()
            && course.next_rethink > world.now
            && course.rare.journal.is_none()
            && !course.thought.reads_places()
            && course.thought.holds_for_thinking(world, self.id);
        let (watched, thought) = (course.watched, course.thought);
        let (due, beat, topics) = match () {
            () if course.paused => (i64::MAX, i64::MAX, 0),
            () if !is_resting => (0, 0, 0),
            () if course.cannot_rethink() => (watched.until, i64::MAX, watched.topics),
            () if sleeps_through => (watched.until, thought.until, watched.topics | thought.topics),
            () => (watched.until, course.next_rethink, watched.topics),
        };
        self.course.sleeps_through_rethinks = sleeps_through;
        self.senses.world.set_alarm(self.id, due, beat, topics);
    }
}
