//! Skips the looks at the world that could only find what the last one did.

use super::Actor;
use crate::agent::sleep::Validity;
use crate::agent::state::Phase;

impl Actor<'_> {
    pub(super) fn rethink_every(&self) -> i64 {
        self.course.rare.rethink_every.unwrap_or(self.agent_type().rethink_every)
    }

    pub(super) fn next_routine_rethink(&self, after: i64) -> i64 {
        self.sleep.phase.next_after(after, self.rethink_every())
    }

    /// Brings an agent that may have slept through ticks up to this one. `previous` is the time of the last.
    pub fn enter_tick(&mut self, tick: u64, previous: i64) {
        if std::mem::replace(&mut self.sleep.tick, tick) == tick {
            return;
        }
        self.course.begin_tick();
        if !self.access.world.teams.is_empty() {
            self.keep_arrival();
        }
        self.sleep.rethinks_this_tick = 0;
        if std::mem::take(&mut self.sleep.sleeps_through_rethinks) && (1..=previous).contains(&self.sleep.next_rethink)
        {
            self.sleep.next_rethink = self.next_routine_rethink(previous);
        }
        if self.rethink_every() == 0 {
            self.sleep.rethink_soon();
        }
    }

    /// Starts to note what is read.
    pub(super) fn begin_validity(&mut self) -> Validity {
        self.access.memo.reads.reset();
        Validity::begin(self.access.world, self.id)
    }

    /// `validity` with all that has been read since the reads were reset.
    pub(super) fn with_reads(&self, validity: Validity, until: i64) -> Validity {
        let (mut validity, reads) = (validity, &self.access.memo.reads);
        (validity.until, validity.topics) = (until.min(reads.until), validity.topics | reads.topics);
        validity
    }

    /// Notes that watching the plan has found nothing to do.
    pub(super) fn note_watched(&mut self, validity: Validity) {
        let timeout = self
            .course
            .active
            .as_ref()
            .and_then(|active| Some(active.on_target_since() + active.timeout(self.step().0)?));
        let (course, present) = (&*self.course, self.access.present());
        // Further targets are held, so their loss wakes the agent.
        course.targets_ahead().for_each(|target| _ = present.body(target.object));
        if course.active.as_ref().is_some_and(|active| active.odometer().is_some()) {
            present.reads.note_margin(0.0);
        }
        self.sleep.watched = self.with_reads(validity, timeout.unwrap_or(i64::MAX));
        let world = &mut *self.access.world;
        world.blackboards[self.id.0].dirty.safe_zone =
            (world.objects[self.id.0].at, self.access.memo.reads.slack.max(0.0));
    }

    /// Adds what telling the game about the running step has read.
    pub(super) fn note_followed(&mut self) {
        self.sleep.watched = self.with_reads(self.sleep.watched, self.sleep.watched.until);
        let safe_zone = &mut self.access.world.blackboards[self.id.0].dirty.safe_zone.1;
        *safe_zone = safe_zone.min(self.access.memo.reads.slack.max(0.0));
    }

    /// Says when the agent must next be looked at.
    pub(super) fn go_to_sleep(&mut self) {
        let (course, sleep, world) = (&*self.course, &*self.sleep, &*self.access.world);
        let is_steady = match &course.active {
            Some(active) => active.phase == Phase::Performing && !self.step().0.is_timed(),
            None => course.is_idle() || self.waits_for_partners(),
        };
        let is_resting = is_steady && sleep.watched.holds_for_watching(world, self.id) && self.rethink_every() > 0;
        let sleeps_through = is_resting
            && !course.cannot_rethink()
            && sleep.next_rethink > world.now
            && course.rare.journal.is_none()
            && !sleep.thought.reads_places()
            && sleep.thought.holds_for_thinking(world, self.id);
        let (watched, thought) = (sleep.watched, sleep.thought);
        let (due, rethink_at, topics) = match () {
            () if course.paused => (i64::MAX, i64::MAX, 0),
            () if !is_resting => (0, 0, 0),
            () if course.cannot_rethink() || sleep.is_in_line(course.is_idle()) => {
                (watched.until, i64::MAX, watched.topics)
            }
            () if sleeps_through => (watched.until, thought.until, watched.topics | thought.topics),
            () => (watched.until, sleep.next_rethink, watched.topics),
        };
        self.sleep.sleeps_through_rethinks = sleeps_through;
        self.access.world.set_alarm(self.id, due, rethink_at, topics);
    }
}
