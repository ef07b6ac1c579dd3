//! Replaces the later part of a broken plan, so that the step under way is not thrown away.

use super::Actor;
use super::check::Breakage;
use crate::agent::state::{LiveStep, Phase, Pursuit};
use crate::explain::RunningPlan;
use crate::number::LIMIT;
use crate::plan::{Choice, PlanStep, PlanToReplay, Premise, Request, Role, Summary, UnderWay};
use crate::{Outcome, ReasonKind};

pub(super) enum Repair {
    Made,
    /// Its search goes on in a later tick, and the step runs meanwhile.
    Pending,
    Impossible,
}

impl Actor<'_> {
    /// The first step whose loss need not end the running one. A move is of no use without the step that it serves.
    pub(super) fn first_replaceable(&self) -> Option<usize> {
        self.course.pursuit.zip(self.course.active.as_ref())?;
        match self.role(self.course.current) {
            Role::Step => Some(self.course.current + 1),
            Role::Move => self.served_step().map(|served| served + 1),
            Role::Finish => None,
        }
    }

    pub(super) fn spares_running_step(&self, breakage: &Breakage) -> bool {
        self.first_replaceable().is_some_and(|first| breakage.step.is_none_or(|step| step >= first))
    }

    pub(super) fn repair(&mut self, breakage: &Breakage) -> Repair {
        let repair = self.finish_running_step(breakage);
        self.planner.progress.clear();
        match repair {
            Repair::Impossible if self.restart_with_running_step(breakage) => Repair::Made,
            repair => repair,
        }
    }

    /// Takes up a plan for the same goal that begins by finishing the running step, unless another would replace it.
    fn finish_running_step(&mut self, breakage: &Breakage) -> Repair {
        let is_later = self.spares_running_step(breakage);
        let is_performing = self.course.active.as_ref().is_some_and(|active| active.phase != Phase::BetweenRuns);
        let Some(old) = self.course.pursuit.filter(|_| is_later && is_performing) else { return Repair::Impossible };
        if self.course.rare.order.is_some_and(|order| !order.has_begun) {
            return Repair::Impossible;
        }
        let found = self.plan_the_rest(old.summary);
        if self.planner.findings.is_pending {
            return Repair::Pending;
        }
        let Some((mut pursuit, steps)) = self.join(old.summary, found) else { return Repair::Impossible };
        pursuit.is_steered = old.is_steered;

        let holding = self.course.holding(self.model, self.tasks, self.access.world, self.id, pursuit.remaining_score);
        let request = Request { holding, ..self.request() };
        let is_kept = matches!(self.decide(request), Some(Choice::Keep(_)));
        if !is_kept && !self.planner.findings.is_pending {
            return Repair::Impossible;
        }
        if self.course.rare.journal.is_some() {
            let (task, remaining_score) = (pursuit.summary.task, pursuit.remaining_score);
            let steps = steps.iter().map(LiveStep::as_planned).collect();
            self.record_choice(request, Some(RunningPlan { task, steps, remaining_score }));
        }
        self.take_up(pursuit, steps, Some((Outcome::Aborted, breakage.reason.clone())), true);
        Repair::Made
    }

    /// The best plan for the goal once the running step has succeeded. For a move, it is the best from here.
    fn plan_the_rest(&mut self, old: Summary) -> Option<Choice> {
        let (way, target) = self.step();
        let writes = self.access.suppose(target, |supposed| {
            for effect in way.planned_effects().filter(|_| !way.moves) {
                match effect.sizeless() {
                    Some(direction) => supposed.add(effect, direction * LIMIT),
                    None => supposed.apply([effect]),
                }
            }
        });
        let goal = self.model.goal_ways[self.tasks.get(old.task).goal_way].goal;
        let pretended = self.access.world.pretend(&writes);
        self.planner.settings.premise = Premise::AfterRunningStep;
        let found = self.decide(Request { only: Some(goal), forced_on: Some(old.target), ..Request::default() });
        self.planner.settings.premise = Premise::Present;
        self.access.world.take_back(pretended);
        found
    }

    /// The running step and then the plan that was found, if that works and the step is of use to it.
    fn join(&mut self, old: Summary, found: Option<Choice>) -> Option<(Pursuit, Vec<LiveStep>)> {
        let (summary, rest) = match found {
            Some(Choice::New(summary, steps)) => (summary, steps),
            _ => (old, 0..0),
        };
        let (task, running) = (self.tasks.get(summary.task), self.course.steps[self.course.current]);
        let mut steps = self.planner.findings.steps[rest].to_vec();
        let moves = self.way(&running).moves;
        if !moves {
            let is_it = |it: &u32| task.way_index(*it) == running.way as usize && task.role(*it) == Role::Step;
            steps.insert(0, PlanStep { operator: task.operator_ids().find(is_it)?, ..running.as_planned() });
        }
        steps
            .first()
            .filter(|it| (task.way_index(it.operator), it.target) == (running.way as usize, running.target))?;

        let (course, active, present) = (&*self.course, self.course.active.as_ref()?, self.access.present());
        let has_written = &|fact| course.has_written(self.model, self.tasks, fact);
        let under_way = Some(UnderWay { share_left: active.share_left, without: 0 });
        let script = PlanToReplay {
            under_way,
            paid: active.paid(),
            has_written,
            ..PlanToReplay::new(task, summary.target, &steps)
        };
        let replay = &mut self.planner.scratch.replay;
        let without = replay.check(&present, &PlanToReplay { steps: &steps[1..], under_way: None, ..script }).ok();
        let cost = replay.check(&present, &script).ok().filter(|cost| without.is_none_or(|without| *cost < without))?;
        let summary = Summary { cost, score: script.score(&present, cost), ..summary };

        steps.iter_mut().zip(&replay.costs).for_each(|(step, cost)| step.cost = *cost);
        let (found, mut live) = ((summary, 0..steps.len()), Vec::new());
        self.planner.findings.steps = steps;
        let pursuit =
            Pursuit::begin(&present, self.tasks, self.planner, found, under_way.filter(|_| !moves), &mut live);
        Some((pursuit, live))
    }

    /// Takes up the best plan of all, if that starts with the step being performed.
    fn restart_with_running_step(&mut self, breakage: &Breakage) -> bool {
        let is_performing = self.course.active.is_some() && !self.step().0.moves;
        let is_free = self.course.rare.order.is_none() && self.course.rare.progress.is_none();
        if breakage.reason.kind == ReasonKind::Unmet
            && is_performing
            && is_free
            && let Some(Choice::New(summary, steps)) = self.choose(Request { holding: None, ..self.request() })
            && let Some(first) = self.planner.findings.steps[steps.clone()].first()
            && let running = self.course.steps[self.course.current]
            && (self.tasks.get(summary.task).way_index(first.operator), first.target)
                == (running.way as usize, running.target)
        {
            self.adopt(summary, steps, Some((Outcome::Aborted, breakage.reason.clone())));
            return true;
        }
        false
    }
}
