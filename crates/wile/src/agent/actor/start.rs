//! Gives the game its next thing to do: a step, another run, a task, or a new place to go.

use smallvec::SmallVec;

use super::Actor;
use crate::agent::state::{Active, Ending, Phase, Told, Tracking, bound_to};
use crate::geometry::{TOLERANCE, distance};
use crate::model::Moment;
use crate::number::ONE;
use crate::{EventKind, Report, Run, StepStatus};

impl Actor<'_> {
    pub(super) fn proceed(&mut self) {
        if self.course.current == self.course.steps.len() {
            return;
        }
        if self.course.active.is_some() && self.performed_on() != self.step().1 {
            self.turn_to_new_target();
        }
        match self.course.active.as_ref().map(|active| (active.phase, active.task)) {
            None if self.access.world.teams.is_empty() || self.may_start_in_team() => self.start_step(),
            None => {}
            Some((Phase::BetweenRuns, _)) => {
                let (way, target) = self.step();
                self.begin_guarding(way, target);
                self.begin_run(EventKind::StepRepeated);
            }
            Some((Phase::BetweenTasks, task)) => {
                let run = self.renew_run(Some(task));
                self.emit(EventKind::TaskStarted(run));
            }
            Some((Phase::Performing, _)) => self.follow_target(),
        }
    }

    /// Each target has its own clock, so that a step which goes back and forth still runs out of time.
    fn turn_to_new_target(&mut self) {
        self.measure_progress_afresh();
        let (old, (way, new), world) = (self.performed_on(), self.step(), &*self.access.world);
        let Some(active) = &mut self.course.active else { return };
        active.runs_without_progress = 0;
        if way.running.timeout.is_some() {
            let (in_all, on_old) = (world.now - active.started_at, world.now - active.on_target_since());
            let Tracking { earlier_targets, time_elsewhere, .. } = active.track();
            let on_new = earlier_targets.iter().find(|(target, _)| *target == new).map_or(0, |(_, time)| *time);
            earlier_targets.push((old, on_old));
            earlier_targets.retain(|(target, _)| *target != new && world.still_has(*target));
            *time_elsewhere = in_all - on_new;
        }
    }

    fn start_step(&mut self) {
        let (current, (way, target)) = (self.course.current, self.step());
        self.course.steps[current].status = StepStatus::Running;
        let (told, _) = self.describe(None);
        let is_unconditional = self.course.pursuit.is_none() && !self.access.present().all_hold(&way.requires, target);
        self.course.active = Some(Active {
            told,
            phase: Phase::Performing,
            ending: None,
            task: 0,
            runs_done: 0,
            is_told_to_repeat: false,
            started_at: self.access.world.now,
            share_left: ONE,
            interruptible: way.running.interruptible,
            bests: SmallVec::new(),
            runs_without_progress: 0,
            is_unconditional,
            was_kept: true,
            tracking: None,
        });
        if let Some(seconds) = way.running.timeout.as_ref().filter(|it| it.as_constant().is_none()) {
            let timeout = Some(self.access.draw(seconds, target).max(0));
            self.course.active.iter_mut().for_each(|active| active.track().timeout = timeout);
        }
        self.begin_guarding(way, target);
        if told.approach.is_some() && !way.effects.is_empty() {
            self.set_off();
        }
        if !way.hooks.on_start.is_empty() {
            self.change_as_step(target, |supposed| supposed.apply(&way.hooks.on_start));
        }
        self.measure_progress_afresh();
        self.begin_run(EventKind::StepStarted);
        self.announce_step(current, Moment::Start);
        if way.moves {
            self.announce_approach();
        }
    }

    fn begin_run(&mut self, event: fn(Run) -> EventKind) {
        let has_tasks = !self.step().0.running.tasks.is_empty();
        let task = self.next_task(0);
        let run = self.renew_run(task);
        self.emit(event(run));
        let Some(active) = &mut self.course.active else { return };
        if task.is_some() {
            self.emit(EventKind::TaskStarted(run));
        } else if has_tasks {
            // Every task was passed over, so the game has nothing to perform.
            active.ending = Some(Ending::Reported(Report::Success));
        }
    }

    /// Gives the active step a new run id, so that a late report on the last cannot end this one.
    fn renew_run(&mut self, task: Option<usize>) -> Run {
        self.course.runs_begun += 1;
        let (told, _) = self.describe(task);
        if let Some(active) = &mut self.course.active {
            (active.told, active.phase, active.task) = (told, Phase::Performing, task.unwrap_or(usize::MAX));
        }
        self.course.run(self.access.world, self.id, told)
    }

    /// Also says whether the game chose the end of a move.
    fn describe(&mut self, task: Option<usize>) -> (Told, bool) {
        let (way, target) = self.step();
        let approach = way.moves.then(|| self.reach_of_move()).flatten().map(|reach| self.approach(&reach));
        let told = Told {
            task: task.and_then(|task| way.running.tasks.get(task)).map(|task| task.name),
            target: self.access.world.last_seen(target.object),
            approach: approach.map(|(approach, _)| approach),
        };
        (told, approach.is_some_and(|(_, has_own_end)| has_own_end))
    }

    /// Tells the game if the run's target is now another, or if a move must end somewhere else.
    fn follow_target(&mut self) {
        let Some((told, task)) = self.course.active.as_ref().map(|active| (active.told, active.task)) else { return };
        let is_another = bound_to(told.target) != self.step().1.bare();
        if !is_another && told.approach.is_none() {
            return;
        }
        let (run, has_own_end) = self.describe(Some(task));
        let has_moved = told.target.zip(run.target).is_some_and(|(then, now)| distance(then.at, now.at) > TOLERANCE);
        let ends_elsewhere = told.approach.zip(run.approach).is_some_and(|(then, now)| {
            (then.within - now.within).abs() > TOLERANCE
                || (then.beyond - now.beyond).abs() > TOLERANCE
                || then.by_path != now.by_path
                || has_own_end && distance(then.destination, now.destination) > TOLERANCE
        });
        if is_another || has_moved || ends_elsewhere {
            self.course.active.iter_mut().for_each(|active| active.told = run);
            self.emit(EventKind::StepRetargeted(self.course.run(self.access.world, self.id, run)));
        }
        if is_another && run.approach.is_some() {
            self.announce_approach();
        }
    }
}
