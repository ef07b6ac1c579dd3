//! Goes through a given plan: to see whether it still works, and at what cost.

use crate::expr::{Clause, Expr};
use crate::geometry::Point;
use crate::ids::{Binding, FactId, NONE};
use crate::model::Aim;
use crate::number;
use crate::plan::ground::Root;
use crate::plan::step::{MIN_COST, PlanStep};
use crate::plan::task::{Operator, PlannedRange, Role, State, StepArgs, Task, Travel};
use crate::plan::transition::{EffectsOnly, Simulator, Usual, Variant};
use crate::plan::work::Work;
use crate::world::{Amounts, Asking, Barrier, MovePath, OwnChanges, Present, Reach};

const WORK_OF_A_REPLAYED_STEP: Work = Work::parts(7);

/// A first step that has started, so that its conditions are not checked again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnderWay {
    /// The share of its cost that is left. A move's is found from its length.
    pub share_left: i64,
    /// A bit for each planned effect to leave out.
    pub without: u64,
}

/// Why a plan does not work.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle<'m> {
    Barrier(Barrier<'m>),
    Unmet(&'m Clause),
    OutOfRange,
    TargetLost,
}

/// A plan to replay.
#[derive(Clone, Copy)]
pub(crate) struct PlanToReplay<'a> {
    pub task: &'a Task,
    pub target: Binding,
    pub steps: &'a [PlanStep],
    pub under_way: Option<UnderWay>,
    /// If that is a move which pays as it goes: the ground that it has covered, and what it has paid.
    pub paid: Option<(i64, &'a OwnChanges)>,
    /// The target of a move that has just completed, whose `within` therefore counts as met; or `NONE`.
    pub arrived_at: Binding,
    /// False takes a straight line for each path that is not kept, and prices nothing, and so spares the game.
    pub asks_paths: bool,
    /// Whether the plan has itself written a fact, so that a target which the fact named stays its target.
    pub has_written: &'a dyn Fn(FactId) -> bool,
}

/// Buffers for replays.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replay {
    state: State,
    before: State,
    /// Each step's cost in the latest replay, as far as it got.
    pub costs: Vec<i64>,
    /// Of all replays so far.
    pub work: Work,
    /// If it is `Some`: the deepest fall in each number that has `reserves`, in the latest replay.
    pub falls: Option<Amounts>,
    /// Where the latest move ended.
    ended_in: Option<Reach>,
}

/// The step that needs the agent to be somewhere next, from `index` on. A move serves that one, or else the goal.
pub(crate) fn served_by(task: &Task, steps: &[PlanStep], index: usize) -> Option<usize> {
    (index..steps.len()).find(|index| task.operators[steps[*index].operator as usize].has_range)
}

impl<'a> PlanToReplay<'a> {
    /// A plan that has not started.
    pub fn new(task: &'a Task, target: Binding, steps: &'a [PlanStep]) -> Self {
        PlanToReplay {
            task,
            target,
            steps,
            under_way: None,
            paid: None,
            arrived_at: Binding::NONE,
            asks_paths: true,
            has_written: &|_| false,
        }
    }

    /// Whether a step or the goal can still have the target that it was planned on.
    #[inline(always)]
    pub fn keeps(&self, present: &Present<'_>, aim: &Aim, target: Binding) -> bool {
        let is_written = |read: &Expr| read.fact().is_some_and(self.has_written);
        present.is_still_aimed_at(aim, target)
            || present.model.target_expr(aim.targets).is_some_and(|given| given.expr.any(&is_written))
                && present.locate(target.object).is_some()
    }

    /// The score that the plan would have now, at this cost.
    pub fn score(&self, present: &Present<'_>, cost: i64) -> i64 {
        Root::new(present, &present.model.goal_ways[self.task.goal_way], self.target).score(cost)
    }

    /// The target and reach that the next `within` from `index` on asks for.
    pub fn next_reach(&self, present: &Present<'_>, index: usize) -> Option<(Binding, Reach)> {
        let (aim, target) = match served_by(self.task, self.steps, index).map(|served| self.steps[served]) {
            Some(step) => (&self.task.way(present.model, step.operator).aim, step.target),
            None => (&present.model.goal_ways[self.task.goal_way].aim, self.target),
        };
        Some((target, present.reach(aim, target)?))
    }

    /// Takes a step or move of a plan that was just found. Where the agent stands is not checked.
    #[inline(always)]
    pub(super) fn retrace<'w>(
        &self,
        sim: Simulator<'_, 'w>,
        index: usize,
        state: &mut State,
        how: &mut impl Variant<'w>,
    ) -> Option<i64> {
        let (step, operator) = (&self.steps[index], sim.operator(&self.steps[index]));
        if operator.role != Role::Move {
            return sim.step(operator, state, step.target, how);
        }
        let (target, reach) = self.next_reach(sim.present, index)?;
        sim.go(operator, state, (target, &reach), how)
    }
}

/// A transition that also checks what grounding would have, names its obstacle, and may have begun.
struct Replayed<'a, 'w> {
    script: &'a PlanToReplay<'a>,
    under_way: Option<UnderWay>,
    obstacle: Obstacle<'w>,
}

impl<'a> Replayed<'a, '_> {
    fn new(script: &'a PlanToReplay<'a>, index: usize) -> Self {
        Replayed {
            script,
            under_way: script.under_way.filter(|_| index == 0),
            obstacle: Obstacle::Barrier(Barrier::NoPath),
        }
    }
}

impl<'w> Variant<'w> for Replayed<'_, 'w> {
    fn path(
        &mut self,
        sim: Simulator<'_, 'w>,
        mover: &Operator,
        from: Point,
        to: (Binding, &Reach),
    ) -> Option<MovePath> {
        if mover.needs_its_length {
            sim.present.reads.note_margin(0.0);
        }
        sim.path(mover, from, to)
    }

    fn price(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &[i64], step_args: StepArgs) -> i64 {
        let cost = if self.script.asks_paths { sim.price(operator, state, step_args) } else { 0 };
        match self.under_way.filter(|_| operator.role != Role::Move) {
            Some(under_way) => number::mul(cost, under_way.share_left).max(MIN_COST),
            None => cost,
        }
    }

    #[inline(always)]
    fn meet(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) -> bool {
        if self.under_way.is_some() {
            return true;
        }
        let (present, way) = (sim.present, sim.way(operator));
        let barrier = present.barrier(&way.aim).or_else(|| match operator.role {
            Role::Move => present.move_barrier(way, step_args.target),
            _ => present.target_barrier(&way.aim, step_args.target),
        });
        let unmet = || sim.first_unmet(&way.requires, state, step_args).map(Obstacle::Unmet);
        barrier.map(Obstacle::Barrier).or_else(unmet).map(|obstacle| self.obstacle = obstacle).is_none()
    }

    #[inline(always)]
    fn apply(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) {
        let Some(UnderWay { without, .. }) = self.under_way else {
            return Usual.apply(sim, operator, state, step_args);
        };
        let (way, layout) = (sim.way(operator), &sim.task.layout);
        if operator.role != Role::Move {
            for (index, effect) in way.planned_effects().enumerate() {
                if without.unbounded_shr(index as u32) & 1 == 0 && layout.is_written(effect.fact) {
                    sim.apply_effect(effect, state, step_args);
                }
            }
            return;
        }
        // A move's sized effects have been applied, for the ground so far. The rest is still to come.
        if let Some(((covered, paid), length)) = self.script.paid.zip(step_args.length) {
            // Both lengths are rounded, which must not make a tank that was just enough too small.
            let lengths = [covered, number::add(covered, (length - 1).max(0))];
            for write in paid.further(sim.present, &way.effects, step_args.target, lengths) {
                let free = write.value - sim.present.withheld(write.cell);
                layout.set(sim.present, state, write.cell.fact, write.cell.object, PlannedRange::point(free));
            }
        }
        for effect in way.left_to_game().filter(|effect| layout.is_written(effect.fact)) {
            sim.apply_effect(effect, state, step_args);
        }
    }
}

struct Unpriced;

impl Variant<'_> for Unpriced {
    fn price(&mut self, _: Simulator<'_, '_>, _: &Operator, _: &[i64], _: StepArgs) -> i64 {
        0
    }
}

impl Replay {
    /// The cost of the plan from the present, or the step that fails and why. The goal is one past the last.
    #[inline]
    pub fn check<'w>(
        &mut self,
        present: &Present<'w>,
        script: &PlanToReplay<'_>,
    ) -> Result<i64, (usize, Obstacle<'w>)> {
        if !present.has_paths() {
            return self.run(present, script);
        }
        let asking = if script.asks_paths { present.asking() } else { Asking::NeverNorRecall };
        present.note_start(None);
        let result = present.with_asking(asking, || self.run(present, script));
        present.note_start(None);
        result
    }

    fn run<'w>(&mut self, present: &Present<'w>, script: &PlanToReplay<'_>) -> Result<i64, (usize, Obstacle<'w>)> {
        let sim = Simulator { task: script.task, present };
        script.task.layout.start(present, &mut self.state);
        if let Some((target, reach)) =
            (script.arrived_at != Binding::NONE).then(|| script.next_reach(present, 0)).flatten()
            && target.object == script.arrived_at.object
        {
            script
                .task
                .layout
                .set_travel(&mut self.state, Travel::Toward { target, range: reach.range_key(), is_first: false });
        }
        self.costs.clear();
        self.ended_in = None;
        self.work += Work::parts(script.steps.len() / 4);
        let mut total = 0;
        for (index, step) in script.steps.iter().enumerate() {
            let cost = match sim.operator(step).role {
                Role::Move => self.go(sim, script, index),
                _ => self.step(sim, script, index),
            };
            self.work += WORK_OF_A_REPLAYED_STEP;
            self.costs.push(cost.map_err(|obstacle| (index, obstacle))?);
            total = number::add(total, self.costs[index]);
            if self.falls.is_some() {
                self.note_falls(sim);
            }
        }
        let (goal, end) = (sim.goal(), script.steps.len());
        if let Some(clause) = sim.first_unmet(&goal.wants, &mut self.state, StepArgs::on(script.target)) {
            return Err((end, Obstacle::Unmet(clause)));
        }
        if self.falls.is_some() {
            self.note_falls(sim);
        }
        match present.reach(&goal.aim, script.target) {
            Some(reach) if !self.can_come_next(sim, script.target, &reach) => Err((end, Obstacle::OutOfRange)),
            _ => Ok(total),
        }
    }

    /// Of a range, only the fall that the plan cannot do without counts.
    #[inline(never)]
    fn note_falls(&mut self, Simulator { task, present }: Simulator<'_, '_>) {
        let Replay { state, falls: Some(falls), .. } = self else { return };
        let shared = task.reserved.iter().filter(|fact| present.model.words.fact(**fact).home.is_plain());
        let fields = task.layout.fields(state).iter().map(|field| (FactId::new(field[1] as usize), field[0]));
        for (fact, owner) in shared.map(|fact| (*fact, NONE)).chain(fields.filter(|it| task.reserved.contains(&it.0))) {
            let fall = present.value(fact, owner) - task.layout.get(present, state, fact, owner).high;
            let cell = present.world.cell(fact, None, owner);
            match falls.iter_mut().find(|(other, _)| *other == cell) {
                Some((_, deepest)) => *deepest = fall.max(*deepest),
                None => falls.extend((fall > 0).then_some((cell, fall))),
            }
        }
    }

    /// A bit for each of the first steps without which the facts alone keep the goal out of reach.
    ///
    /// Later steps that then cannot be taken are passed over. It is far quicker than a replay without each.
    pub fn plainly_needed(&mut self, present: &Present<'_>, script: &PlanToReplay<'_>, first: usize) -> u64 {
        let (sim, mut needed) = (Simulator { task: script.task, present }, 0);
        if !script.task.facts_ignore_places {
            return needed;
        }
        let take = |index: usize, state: &mut State| {
            let (operator, target) = (sim.operator(&script.steps[index]), script.steps[index].target);
            let cost = match operator.role {
                Role::Move => None,
                _ if index == 0 && script.under_way.is_some() => sim.step(operator, state, target, &mut EffectsOnly),
                // With no ranges, a step that fails leaves the state as it was.
                _ => sim.step(operator, state, target, &mut Unpriced),
            };
            cost.is_some() || operator.role != Role::Finish
        };
        let is_step = |step: &PlanStep| sim.operator(step).role == Role::Step;
        if !script.steps.iter().take(first).any(is_step) {
            return needed;
        }
        script.task.layout.start(present, &mut self.before);
        for index in 0..script.steps.len().min(first).min(64) {
            if sim.operator(&script.steps[index]).role == Role::Step {
                self.state.clone_from(&self.before);
                self.work += Work::parts(script.steps.len() - index);
                let works = (index + 1..script.steps.len()).all(|later| take(later, &mut self.state))
                    && sim.meet(&script.task.wants, &mut self.state, StepArgs::on(script.target));
                needed |= u64::from(!works) << index;
                take(index, &mut self.before);
            }
        }
        needed
    }

    /// Also notes how far the agent may move before the answer could change. No planned position moves farther than it does.
    fn can_come_next(&self, sim: Simulator<'_, '_>, target: Binding, reach: &Reach) -> bool {
        let is_settled = match sim.travel(&self.state) {
            Travel::NotYet => reach.arrived,
            Travel::Done => self.ended_in.is_some_and(|last| last.is_inside(reach)),
            Travel::Toward { .. } => true,
        };
        if !is_settled {
            sim.present.reads.note_margin(reach.shortfall(sim.position(&self.state), true));
        }
        sim.can_come_next(&self.state, target, reach)
    }

    fn step<'w>(
        &mut self,
        sim: Simulator<'_, 'w>,
        script: &PlanToReplay<'_>,
        index: usize,
    ) -> Result<i64, Obstacle<'w>> {
        let (step, mut how) = (&script.steps[index], Replayed::new(script, index));
        let (operator, aim) = (sim.operator(step), &sim.way(sim.operator(step)).aim);
        if how.under_way.is_none() {
            if !script.keeps(sim.present, aim, step.target) {
                return Err(Obstacle::TargetLost);
            }
            if sim.present.reach(aim, step.target).is_some_and(|reach| !self.can_come_next(sim, step.target, &reach)) {
                return Err(Obstacle::OutOfRange);
            }
        }
        sim.step(operator, &mut self.state, step.target, &mut how).ok_or(how.obstacle)
    }

    fn go<'w>(&mut self, sim: Simulator<'_, 'w>, script: &PlanToReplay<'_>, index: usize) -> Result<i64, Obstacle<'w>> {
        let (step, mut how) = (&script.steps[index], Replayed::new(script, index));
        let served = script.next_reach(sim.present, index).filter(|(target, _)| target.object == step.target.object);
        let (target, reach) = served.ok_or(Obstacle::TargetLost)?;
        if self.can_come_next(sim, target, &reach) {
            // It will be skipped, or ended early.
            return Ok(0);
        }
        self.ended_in = Some(reach);
        let cost = sim.go(sim.operator(step), &mut self.state, (target, &reach), &mut how);
        if script.asks_paths && sim.present.has_paths() {
            sim.present.note_start(Some(&reach));
        }
        cost.ok_or(how.obstacle)
    }
}
