//! Checks the rest of a running plan against the present, and finds the steps it no longer needs.

use smallvec::SmallVec;

use super::Actor;
use crate::agent::state::{LiveStep, Pursuit};
use crate::plan::{Obstacle, PlanStep, PlanToReplay, Role, UnderWay};
use crate::world::Barrier;
use crate::{Reason, ReasonKind};

/// Only steps this near are tested for need. Later ones get their turn as the plan advances.
const LOOKAHEAD: usize = 16;
/// How many impossible steps a plan may shed at once before it counts as broken.
const MAX_SHED: usize = 6;

/// Indices of steps to leave out.
type Omitted = SmallVec<[usize; 24]>;

/// Buffers for trying a plan without some of its steps.
#[derive(Clone, Debug, Default)]
pub(in crate::agent) struct Trials {
    steps: Vec<PlanStep>,
    /// Where each of them stands in the whole plan.
    indices: Vec<usize>,
    /// A new plan, while the old one is being ended.
    pub(super) adopted: Vec<LiveStep>,
}

/// Why a plan does not work, and at which step. `None` is the goal.
pub(super) struct Breakage {
    pub step: Option<usize>,
    pub reason: Reason,
}

/// How to go through the rest of a plan.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// A bit for each planned effect of the running step to leave out.
    pub without: u64,
    pub asks_paths: bool,
}

impl Trial {
    pub const FULL: Trial = Trial { without: 0, asks_paths: true };
    /// Cheap enough for every tick, as the game is asked for no path.
    pub const QUICK: Trial = Trial { without: 0, asks_paths: false };
}

fn reason_for(obstacle: Obstacle<'_>) -> Reason {
    match obstacle {
        Obstacle::Unmet(clause) => ReasonKind::Unmet.with(&clause.text),
        Obstacle::OutOfRange => ReasonKind::OutOfRange.into(),
        Obstacle::TargetLost => ReasonKind::TargetLost.into(),
        Obstacle::Barrier(Barrier::When(clause)) => ReasonKind::When.with(&clause.text),
        Obstacle::Barrier(Barrier::AbortWhen(clause)) => ReasonKind::AbortWhen.with(&clause.text),
        Obstacle::Barrier(Barrier::Disabled) => ReasonKind::Disabled.into(),
        Obstacle::Barrier(Barrier::Cooldown(_)) => ReasonKind::Cooldown.into(),
        Obstacle::Barrier(Barrier::FailedLately(_)) => ReasonKind::FailedLately.into(),
        Obstacle::Barrier(Barrier::Claimed) => ReasonKind::Claimed.into(),
        Obstacle::Barrier(Barrier::Satisfied) => ReasonKind::Satisfied.into(),
        Obstacle::Barrier(Barrier::NoPath | Barrier::NoPathAway) => ReasonKind::NoPath.into(),
    }
}

impl Actor<'_> {
    pub(super) fn role(&self, index: usize) -> Role {
        // A forced step is an end in itself.
        self.task().map_or(Role::Finish, |task| task.role(self.course.steps[index].operator))
    }

    /// The step that the current one, a move, serves. `None` is the goal.
    pub(super) fn served_step(&self) -> Option<usize> {
        let steps = &self.course.steps;
        (self.course.current + 1..steps.len())
            .find(|index| steps[*index].is_needed && self.way(&steps[*index]).aim.has_range())
    }

    /// The cost of the rest of the plan, less the omitted steps.
    pub(super) fn try_rest(&mut self, omitted: &[usize], trial: Trial) -> Result<i64, Breakage> {
        let Some((task, pursuit)) = self.task().zip(self.course.pursuit) else { return Ok(0) };
        let (course, Trials { steps, indices, .. }) = (&*self.course, &mut *self.trials);
        indices.clear();
        indices.extend(course.current..course.steps.len());
        if !omitted.is_empty() {
            indices.retain(|index| !omitted.contains(index));
        }
        steps.clear();
        steps.extend(indices.iter().map(|index| course.steps[*index].as_planned()));
        let active = course.active.as_ref().filter(|_| !omitted.contains(&course.current));
        let script = PlanToReplay {
            under_way: active.map(|active| UnderWay { share_left: active.share_left, without: trial.without }),
            paid: active.and_then(|active| active.paid()),
            arrived_at: course.arrived_at,
            asks_paths: trial.asks_paths,
            has_written: &|fact| course.has_written(self.model, self.tasks, fact),
            ..PlanToReplay::new(task, pursuit.summary.target, steps)
        };
        let result = self.planner.scratch.replay.check(&self.access.present(), &script);
        result.map_err(|(index, obstacle)| Breakage { step: indices.get(index).copied(), reason: reason_for(obstacle) })
    }

    /// A bit for each of the next `count` steps that the plan plainly cannot do without. The current one's is first.
    pub(super) fn plainly_needed(&mut self, count: usize) -> u64 {
        let Some((task, pursuit)) = self.task().zip(self.course.pursuit) else { return 0 };
        let (course, steps) = (&*self.course, &mut self.trials.steps);
        steps.clear();
        steps.extend(course.steps[course.current..].iter().map(LiveStep::as_planned));
        let under_way = course.active.as_ref().map(|active| UnderWay { share_left: active.share_left, without: 0 });
        let script = PlanToReplay { under_way, ..PlanToReplay::new(task, pursuit.summary.target, steps) };
        self.planner.scratch.replay.plainly_needed(&self.access.present(), &script, count)
    }

    /// Like `try_rest`, but also omits the steps that cannot be taken. The error is the first met.
    fn try_shedding(&mut self, omitted: &mut Omitted, trial: Trial) -> Result<i64, Breakage> {
        let first = match self.try_rest(omitted, trial) {
            Ok(cost) => return Ok(cost),
            Err(breakage) => breakage,
        };
        let mut broken = first.step;
        for _ in 0..MAX_SHED {
            let Some(step) = broken.filter(|step| self.role(*step) != Role::Finish) else { break };
            omitted.push(step);
            match self.try_rest(omitted, trial) {
                Ok(cost) => return Ok(cost),
                Err(next) => broken = next.step,
            }
        }
        Err(first)
    }

    /// Whether the plan works without this step, at whatever cost.
    pub(super) fn works_without(&mut self, step: usize, trial: Trial) -> Result<(), Breakage> {
        self.try_shedding(&mut Omitted::from_slice(&[step]), trial).map(drop)
    }

    /// Whether the plan works without the current step, and at no more cost.
    pub(super) fn is_dispensable(&mut self) -> bool {
        self.try_shedding(&mut Omitted::from_slice(&[self.course.current]), Trial::FULL)
            .is_ok_and(|without| self.try_rest(&[], Trial::FULL).ok().is_none_or(|with| without <= with))
    }

    /// Marks the steps that are not needed and prices the rest, or says why the plan is broken.
    pub(super) fn check(&mut self) -> Result<(), Breakage> {
        let (Some(task), Some(goal), Some(pursuit)) = (self.task(), self.goal(), self.course.pursuit) else {
            return Ok(());
        };
        // What ends the goal ends the current step too.
        let current = self.course.current;
        let whole = |kind: ReasonKind| Err(Breakage { step: Some(current), reason: kind.into() });
        let running = self.course.active.is_some().then(|| &self.step().0.aim);
        let (is_forced, present) = (self.course.is_forced(), self.access.present());
        if running
            .into_iter()
            .chain((!is_forced).then_some(&goal.aim))
            .any(|aim| !present.world.is_enabled(present.blackboard, aim))
        {
            return whole(ReasonKind::Disabled);
        }
        let (target, has_written) =
            (pursuit.summary.target, &|fact| self.course.has_written(self.model, self.tasks, fact));
        if !(PlanToReplay { has_written, ..PlanToReplay::new(task, target, &[]) }).keeps(&present, &goal.aim, target) {
            return whole(ReasonKind::TargetLost);
        }

        let end = self.course.steps.len();
        let mut omitted = Omitted::new();
        let mut cost = self.try_shedding(&mut omitted, Trial::FULL)?;
        let needed = if omitted.is_empty() { self.plainly_needed(LOOKAHEAD) } else { 0 };
        for step in (current..end.min(current + LOOKAHEAD)).rev() {
            let is_needed = needed >> (step - current) & 1 != 0 && omitted.is_empty();
            if self.role(step) == Role::Step && !is_needed && !omitted.contains(&step) {
                let mut fewer: Omitted = omitted.iter().copied().chain([step]).collect();
                // Most steps are plainly needed, and that is found without asking the game for paths.
                if self.try_shedding(&mut fewer.clone(), Trial::QUICK).is_ok()
                    && let Some(less) = self.try_shedding(&mut fewer, Trial::FULL).ok().filter(|less| *less <= cost)
                {
                    (cost, omitted) = (less, fewer);
                }
            }
        }
        for (index, step) in self.course.steps.iter_mut().enumerate().skip(current) {
            if std::mem::replace(&mut step.is_needed, !omitted.contains(&index)) != step.is_needed {
                self.access.world.wake(self.id);
            }
        }
        let score = PlanToReplay::new(task, pursuit.summary.target, &[]).score(&self.access.present(), cost);
        self.course.pursuit = Some(Pursuit { remaining_cost: cost, remaining_score: score, ..pursuit });
        self.course.checked_at = Some(self.access.world.writes);
        if self.outbox.tracer.follows(self.course) {
            self.record_costs(&omitted);
        }
        self.rebook();
        Ok(())
    }

    /// Whether the running step has outlived its target, which leaves nothing to check the plan against.
    pub(super) fn outlives_its_target(&self) -> bool {
        self.course.outlives_its_target(self.model, self.access.world)
    }
}
