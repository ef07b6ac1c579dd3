//! Goes through a given plan: to see whether it still works, and at what cost.

use super::candidates::{Barrier, Reach};
use super::range::Range;
use super::roots::Root;
use super::simulate::Simulator;
use super::state::{Focus, State, Travel};
use super::task::{Operator, Role, Task};
use super::{MIN_COST, PlanStep};
use crate::expr::Clause;
use crate::ids::{FactId, NONE};
use crate::model::{Aim, Targets};
use crate::number;
use crate::world::{OwnChanges, Present};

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
pub(crate) struct Script<'a> {
    pub task: &'a Task,
    pub target: i64,
    pub steps: &'a [PlanStep],
    pub under_way: Option<UnderWay>,
    /// If that is a move which pays as it goes: the ground that it has covered, and what it has paid.
    pub paid: Option<(i64, &'a OwnChanges)>,
    /// The target of a move that has just completed, whose `within` therefore counts as met; or `NONE`.
    pub arrived_at: i64,
    /// False measures moves in straight lines and prices nothing, and so spares the game.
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
    is_priced: bool,
    /// Where the latest move ended.
    ended_in: Option<Reach>,
}

/// The step that needs the agent to be somewhere next, from `index` on. A move serves that one, or else the goal.
pub(crate) fn served_by(task: &Task, steps: &[PlanStep], index: usize) -> Option<usize> {
    (index..steps.len()).find(|index| task.operators[steps[*index].operator as usize].has_within)
}

impl<'a> Script<'a> {
    /// A plan that has not started.
    pub fn new(task: &'a Task, target: i64, steps: &'a [PlanStep]) -> Self {
        Script {
            task,
            target,
            steps,
            under_way: None,
            paid: None,
            arrived_at: NONE,
            asks_paths: true,
            has_written: &|_| false,
        }
    }

    /// Whether a step or the goal can still have the target that it was planned on.
    pub fn keeps(&self, present: &Present<'_>, aim: &Aim, target: i64) -> bool {
        present.is_aimed_at(aim, target)
            || matches!(aim.targets, Targets::Fact(fact) if (self.has_written)(fact) && present.body(target).is_some())
    }

    /// The score that the plan would have now, at this cost.
    pub fn score(&self, present: &Present<'_>, cost: i64) -> i64 {
        Root::new(present, &present.model.goal_ways[self.task.goal_way], self.target).score(cost)
    }

    /// The target and reach that the next `within` from `index` on asks for.
    pub fn next_reach(&self, present: &Present<'_>, index: usize) -> Option<(i64, Reach)> {
        let (aim, target) = match served_by(self.task, self.steps, index).map(|served| self.steps[served]) {
            Some(step) => (&self.task.way(present.model, step.operator).aim, step.target),
            None => (&present.model.goal_ways[self.task.goal_way].aim, self.target),
        };
        Some((target, present.reach(aim, target)?))
    }
}

impl Simulator<'_, '_> {
    pub fn operator(&self, step: &PlanStep) -> &Operator {
        &self.task.operators[step.operator as usize]
    }

    /// Takes a step of a plan that was just found, up to its effects. Where the agent stands is not checked.
    #[inline]
    pub fn retrace(&self, script: &Script<'_>, index: usize, state: &mut State) -> Option<(i64, Focus)> {
        let step = &script.steps[index];
        let operator = self.operator(step);
        if operator.role != Role::Move {
            let focus = Focus::on(step.target);
            return Some((self.begin(operator, state, focus)?, focus));
        }
        let (target, reach) = script.next_reach(self.present, index)?;
        let focus = self.route(operator, state, target, &reach)?;
        let cost = self.begin(operator, state, focus)?;
        self.arrive(state, target, &reach);
        Some((cost, focus))
    }
}

impl Replay {
    /// The cost of the plan from the present, or the step that fails and why. The goal is one past the last.
    pub fn check<'w>(&mut self, present: &Present<'w>, script: &Script<'_>) -> Result<i64, (usize, Obstacle<'w>)> {
        let sim = Simulator { task: script.task, present };
        script.task.layout.start(present, &mut self.state);
        if let Some((target, reach)) = (script.arrived_at != NONE).then(|| script.next_reach(present, 0)).flatten()
            && target == script.arrived_at
        {
            script
                .task
                .layout
                .set_travel(&mut self.state, Travel::Toward { target, within: reach.within, is_first: false });
        }
        self.costs.clear();
        (self.is_priced, self.ended_in) = (script.asks_paths, None);
        let mut total = 0;
        for (index, step) in script.steps.iter().enumerate() {
            let cost = match (script.under_way.filter(|_| index == 0), sim.operator(step).role) {
                (under_way, Role::Move) => self.travel(sim, script, index, under_way.is_some()),
                (None, _) => self.pending_step(sim, script, step),
                (Some(under_way), _) => Ok(self.running_step(sim, step, under_way)),
            };
            self.costs.push(cost.map_err(|obstacle| (index, obstacle))?);
            total = number::add(total, self.costs[index]);
        }
        let (goal, end) = (sim.goal(), script.steps.len());
        if let Some(clause) = self.first_unmet(sim, &goal.wants, Focus::on(script.target)) {
            return Err((end, Obstacle::Unmet(clause)));
        }
        match present.reach(&goal.aim, script.target) {
            Some(reach) if !self.can_come_next(sim, script.target, &reach) => Err((end, Obstacle::OutOfRange)),
            _ => Ok(total),
        }
    }

    /// A bit for each of the first steps without which the facts alone keep the goal out of reach.
    ///
    /// Later steps that then cannot be taken are passed over. It is far quicker than a replay without each.
    pub fn plainly_needed(&mut self, present: &Present<'_>, script: &Script<'_>, first: usize) -> u64 {
        let (sim, mut needed) = (Simulator { task: script.task, present }, 0);
        if !script.task.facts_ignore_places {
            return needed;
        }
        let take = |index: usize, state: &mut State| {
            let (operator, focus) = (sim.operator(&script.steps[index]), Focus::on(script.steps[index].target));
            let is_possible = operator.role != Role::Move
                && (index == 0 && script.under_way.is_some() || sim.meet(&operator.requires, state, focus));
            if is_possible {
                sim.apply(operator, state, focus);
            }
            is_possible || operator.role != Role::Finish
        };
        script.task.layout.start(present, &mut self.before);
        for index in 0..script.steps.len().min(first).min(64) {
            if sim.operator(&script.steps[index]).role == Role::Step {
                self.state.clone_from(&self.before);
                let works = (index + 1..script.steps.len()).all(|later| take(later, &mut self.state))
                    && sim.meet(&script.task.wants, &mut self.state, Focus::on(script.target));
                needed |= u64::from(!works) << index;
                take(index, &mut self.before);
            }
        }
        needed
    }

    fn price(&self, sim: Simulator<'_, '_>, operator: &Operator, focus: Focus) -> i64 {
        if self.is_priced { sim.price(operator, &self.state, focus) } else { 0 }
    }

    /// Also notes how far the agent may move before the answer could change. No planned position moves farther than it does.
    fn can_come_next(&self, sim: Simulator<'_, '_>, target: i64, reach: &Reach) -> bool {
        let is_settled = match sim.travel(&self.state) {
            Travel::NotYet => reach.arrived,
            Travel::Done => self.ended_in.is_some_and(|last| last.at == reach.at && last.within <= reach.within),
            Travel::Toward { .. } => true,
        };
        if !is_settled {
            sim.present.reads.note_margin(reach.shortfall(sim.position(&self.state), true));
        }
        sim.can_come_next(&self.state, target, reach)
    }

    fn first_unmet<'c>(&mut self, sim: Simulator<'_, '_>, clauses: &'c [Clause], focus: Focus) -> Option<&'c Clause> {
        clauses.iter().find(|clause| !sim.narrow(&clause.expr, &mut self.state, focus))
    }

    /// Checks and takes a step whose place is already settled.
    fn take<'w>(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, focus: Focus) -> Result<i64, Obstacle<'w>> {
        let (present, way) = (sim.present, sim.way(operator));
        let barrier = present.barrier(&way.aim).or_else(|| match operator.role {
            Role::Move => present.move_barrier(way, focus.target),
            _ => present.target_barrier(&way.aim, focus.target),
        });
        if let Some(barrier) = barrier {
            return Err(Obstacle::Barrier(barrier));
        }
        let cost = self.price(sim, operator, focus);
        if let Some(clause) = self.first_unmet(sim, &way.requires, focus) {
            return Err(Obstacle::Unmet(clause));
        }
        sim.apply(operator, &mut self.state, focus);
        Ok(cost)
    }

    fn pending_step<'w>(
        &mut self,
        sim: Simulator<'_, 'w>,
        script: &Script<'_>,
        step: &PlanStep,
    ) -> Result<i64, Obstacle<'w>> {
        let operator = sim.operator(step);
        let aim = &sim.way(operator).aim;
        if !script.keeps(sim.present, aim, step.target) {
            return Err(Obstacle::TargetLost);
        }
        if let Some(reach) = sim.present.reach(aim, step.target) {
            if !self.can_come_next(sim, step.target, &reach) {
                return Err(Obstacle::OutOfRange);
            }
            sim.settle(&mut self.state);
        }
        self.take(sim, operator, Focus::on(step.target))
    }

    fn running_step(
        &mut self,
        sim: Simulator<'_, '_>,
        step: &PlanStep,
        UnderWay { share_left, without }: UnderWay,
    ) -> i64 {
        let (operator, focus) = (sim.operator(step), Focus::on(step.target));
        let cost = number::mul(self.price(sim, operator, focus), share_left).max(MIN_COST);
        for (index, effect) in sim.way(operator).planned_effects().enumerate() {
            if without.unbounded_shr(index as u32) & 1 == 0 && sim.task.layout.is_written(effect.fact) {
                sim.apply_effect(effect, &mut self.state, focus);
            }
        }
        if operator.has_within {
            sim.settle(&mut self.state);
        }
        cost
    }

    /// Its sized effects have been applied, for the ground so far. The rest is still to come.
    fn running_move(&mut self, sim: Simulator<'_, '_>, script: &Script<'_>, operator: &Operator, focus: Focus) -> i64 {
        let (cost, way) = (self.price(sim, operator, focus), sim.way(operator));
        if let Some(((covered, paid), length)) = script.paid.zip(focus.length) {
            // Both lengths are rounded, which must not make a tank that was just enough too small.
            let lengths = [covered, number::add(covered, (length - 1).max(0))];
            for write in paid.further(sim.present, &way.effects, focus.target, lengths) {
                let (cell, value) = (write.cell, Range::point(write.value));
                sim.task.layout.set(sim.present, &mut self.state, cell.fact, cell.object, value);
            }
        }
        for effect in way.left_to_game().filter(|effect| sim.task.layout.is_written(effect.fact)) {
            sim.apply_effect(effect, &mut self.state, focus);
        }
        cost
    }

    fn travel<'w>(
        &mut self,
        sim: Simulator<'_, 'w>,
        script: &Script<'_>,
        index: usize,
        is_running: bool,
    ) -> Result<i64, Obstacle<'w>> {
        let operator = sim.operator(&script.steps[index]);
        let served = script.next_reach(sim.present, index).filter(|(target, _)| *target == script.steps[index].target);
        let (target, reach) = served.ok_or(Obstacle::TargetLost)?;
        if self.can_come_next(sim, target, &reach) {
            // It will be skipped, or ended early.
            return Ok(0);
        }
        let focus = match script.asks_paths {
            true => sim.route(operator, &self.state, target, &reach).ok_or(Obstacle::Barrier(Barrier::NoPath))?,
            false => sim.straight_route(&self.state, target, &reach),
        };
        if operator.needs_its_length {
            sim.present.reads.note_margin(0.0);
        }
        let cost =
            if is_running { self.running_move(sim, script, operator, focus) } else { self.take(sim, operator, focus)? };
        sim.arrive(&mut self.state, target, &reach);
        self.ended_in = Some(reach);
        Ok(cost)
    }
}

impl Present<'_> {
    /// What rules out a move toward `target`.
    pub(crate) fn move_barrier<'m>(&self, way: &'m crate::model::Way, target: i64) -> Option<Barrier<'m>> {
        let failed = self.back_off_left(way.action, target).map(Barrier::FailedLately);
        failed.or_else(|| self.first_true(&way.aim.abort_when, NONE).map(Barrier::AbortWhen))
    }
}
