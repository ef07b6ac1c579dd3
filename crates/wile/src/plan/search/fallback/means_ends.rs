//! Means-ends analysis: works back from the goal to the stops that would help now. Not admissible.
//!
//! It ignores how subgoals interfere. Each unmet one gets its cheapest achiever, whose own conditions follow, in the
//! amounts that all its runs take. It only advises, so it can be wrong in any way.

use serde::{Deserialize, Serialize};

use super::achievers::Achiever;
use super::estimator::Estimator;
use super::noise::{Noise, NoiseKey};
use super::subgoals::Subgoal;
use super::tour::{Stop, Subproblem};
use crate::expr::Clause;
use crate::ids::{Binding, FactId};
use crate::model::Model;
use crate::number::{self, LIMIT};
use crate::plan::step::{MAX_STEPS, MIN_COST};
use crate::plan::task::{Role, State, StepArgs, Task};
use crate::plan::transition::EffectsOnly;
use crate::world::Reach;

/// Recipes that share inputs would otherwise be gone through once for each path to them.
const MAX_VISITS: u8 = 4;
/// Bounds the recursion, which runs on the game's stack.
const MAX_DEPTH: usize = 96;
const MAX_SPENT: u64 = 200_000;

/// Whose need it is.
#[derive(Clone, Copy)]
pub(super) struct Consumer {
    pub step_args: StepArgs,
    pub stop: Option<Stop>,
    /// Otherwise it only asks the price.
    pub commits: bool,
}

/// A stop that helps, and can be made now.
#[derive(Clone, Copy, Debug)]
pub(super) struct HelpfulStop {
    pub stop: Stop,
    /// It would be better to gather more for it first.
    pub is_early: bool,
    pub rank: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FactWriter {
    pub fact: usize,
    pub operator: u32,
    pub effect: usize,
}

/// What one analysis knows of a candidate.
#[derive(Clone, Copy, Debug, Default)]
struct CandidateMemo {
    means_ends: u32,
    is_open: bool,
    estimates: u8,
    commits: u8,
    /// What its needs cost for so many runs.
    estimate: Option<(i64, u32)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct MeansEnds {
    #[serde(skip)]
    pub helpful: Vec<HelpfulStop>,
    #[serde(skip)]
    pub noise: Noise,
    /// Some stocks are fetched only when they run out.
    #[serde(skip)]
    pub is_lazy: bool,
    pub spent: u64,
    /// The targets to which this construction has found no path.
    #[serde(skip)]
    pub pathless: Vec<Binding>,
    /// Sorted.
    #[serde(skip)]
    pub writers: Vec<FactWriter>,
    /// What the stops chosen so far add to each stock.
    #[serde(skip)]
    pub promised: Vec<(FactId, i64)>,
    /// The facts being worked on, each with its owner and direction.
    #[serde(skip)]
    pub pursued: Vec<(FactId, i64, i64)>,
    #[serde(skip)]
    memos: Vec<CandidateMemo>,
    #[serde(skip)]
    count: u32,
    #[serde(skip)]
    helpful_met: u32,
    #[serde(skip)]
    ends_at: u64,
    #[serde(skip)]
    spare: State,
}

impl MeansEnds {
    pub fn reset(&mut self, task: &Task, model: &Model, candidates: usize) {
        self.writers.clear();
        for (step, operator) in task.operators.iter().zip(0..).filter(|(step, _)| step.role == Role::Step) {
            let effects = model.ways[step.way].planned_effects().enumerate();
            self.writers.extend(effects.map(|(effect, what)| FactWriter { fact: what.fact.index(), operator, effect }));
        }
        self.writers.sort_unstable();
        self.pathless.clear();
        self.memos.clear();
        self.memos.resize(candidates, CandidateMemo::default());
        (self.count, self.helpful_met, self.noise, self.is_lazy) = (0, 0, Noise::default(), false);
    }

    fn begin(&mut self) {
        self.helpful.clear();
        self.promised.clear();
        (self.count, self.ends_at) = (self.count + 1, self.spent + MAX_SPENT);
    }

    /// Finds the helpful stops toward the goal, and roughly what is left to pay.
    pub fn toward_goal(&mut self, estimator: &Estimator<'_, '_>) -> Option<i64> {
        self.begin();
        let Subproblem { sim, root, .. } = estimator.subproblem;
        let consumer = Consumer { step_args: StepArgs::on(root.target), stop: None, commits: true };
        let mut total = Some(0);
        let mut after = std::mem::take(&mut self.spare);
        estimator.state.clone_into(&mut after);
        if sim.task.needs_finish {
            let last = self.best_finish(estimator);
            total = last.and_then(|last| self.run(estimator, last, true));
            if let Some(Achiever { stop, .. }) = last {
                sim.step(
                    estimator.subproblem.operator(stop),
                    &mut after,
                    estimator.subproblem.candidate(stop).target,
                    &mut EffectsOnly,
                );
            }
        }
        for clause in &sim.goal().wants {
            if !(sim.task.needs_finish && sim.is_possible(&clause.expr, &after, consumer.step_args)) {
                let cost = self.meet(estimator, Subgoal::truth(&clause.expr, true), consumer);
                total = total.zip(cost).map(|(total, cost)| number::add(total, cost));
            }
        }
        self.spare = after;
        let Some(reach) = root.reach else { return total };
        if self.helpful.is_empty() {
            self.get_going(estimator, &reach, true);
        }
        let walk = estimator.subproblem.grounding.move_cost.cost(estimator.shortfall(&reach));
        total.map(|total| number::add(total, walk.min(LIMIT)))
    }

    /// Finds the helpful stops toward one run of an operator.
    pub fn toward_step(&mut self, estimator: &Estimator<'_, '_>, operator: u32) {
        self.begin();
        if let Some(achiever) = self.cheapest(estimator, estimator.subproblem.stops(operator).map(Achiever::of)) {
            self.run(estimator, achiever, true);
        }
    }

    fn best_finish(&mut self, estimator: &Estimator<'_, '_>) -> Option<Achiever<'static>> {
        let operators = estimator.subproblem.sim.task.operators.iter().zip(0..);
        let priced = operators.filter(|(operator, _)| operator.role == Role::Finish).filter_map(|(_, id)| {
            let achiever = self.cheapest(estimator, estimator.subproblem.stops(id).map(Achiever::of))?;
            Some((
                self.run(estimator, achiever, false).map(|cost| self.noise.skew(NoiseKey::Operator, id, cost))?,
                achiever,
            ))
        });
        priced.min_by_key(|(rank, _)| *rank).map(|(_, achiever)| achiever)
    }

    /// The best of one operator's candidates, going by what differs between them.
    pub fn cheapest<'e>(
        &mut self,
        estimator: &Estimator<'_, '_>,
        achievers: impl Iterator<Item = Achiever<'e>>,
    ) -> Option<Achiever<'e>> {
        let (mut best, mut least) = (None, i64::MAX);
        for achiever in achievers {
            self.spent += 1;
            if !self.pathless.is_empty()
                && self.pathless.contains(&estimator.subproblem.candidate(achiever.stop).target)
            {
                continue;
            }
            let (stop, operator) = (achiever.stop, estimator.subproblem.operator(achiever.stop));
            let mut rank = self.noise.skew(NoiseKey::Candidate, stop.candidate, estimator.walk(stop)).min(LIMIT)
                + estimator.own_cost(stop);
            if rank < least && !operator.ignores_target {
                let clauses =
                    estimator.subproblem.sim.way(operator).requires.iter().filter(|clause| clause.expr.reads_target());
                let once = Stop { times: 1, ..stop };
                let Some((cost, _)) = self.require(estimator, once, clauses, None, false) else { continue };
                rank += cost;
            }
            if rank < least {
                (best, least) = (Some(achiever), rank);
            }
        }
        best
    }

    /// Roughly what a stop costs with all that it needs. If it `commits`, it or what it needs become helpful stops.
    pub fn run(&mut self, estimator: &Estimator<'_, '_>, achiever: Achiever<'_>, commits: bool) -> Option<i64> {
        let stop = achiever.stop;
        let own = number::add(estimator.walk(stop), estimator.own_cost(stop));
        let note = self.note(stop);
        let visits = if commits { &mut note.commits } else { &mut note.estimates };
        let before = std::mem::replace(visits, visits.saturating_add(1));
        match note.estimate {
            _ if note.is_open => return None,
            Some(_) if commits && before > 0 && !achiever.adds_up => return Some(0),
            Some((cost, times)) if !commits || before >= MAX_VISITS => {
                self.helpful_met += u32::from(commits);
                return Some(number::add(own, (cost / i64::from(times)).saturating_mul(stop.times.into()).min(LIMIT)));
            }
            _ if before >= MAX_VISITS => return None,
            _ => {}
        }
        let (helpful, helpful_met) = (self.helpful.len(), self.helpful_met);
        let clauses = estimator.subproblem.sim.way(estimator.subproblem.operator(stop)).requires.iter();
        let Some((cost, is_ready)) = self.require(estimator, stop, clauses, achiever.feed, commits) else {
            self.helpful.truncate(helpful);
            return None;
        };
        self.note(stop).estimate = Some((cost, stop.times));
        if commits {
            self.promise(estimator, stop);
            if is_ready {
                self.helpful_stop(estimator, achiever, self.helpful_met != helpful_met);
            }
        }
        Some(number::add(own, cost))
    }

    /// The cost of meeting a stop's needs, and whether it could be made as things are.
    fn require<'c>(
        &mut self,
        estimator: &Estimator<'_, '_>,
        stop: Stop,
        clauses: impl Iterator<Item = &'c Clause>,
        feed: Option<(Subgoal<'c>, bool)>,
        commits: bool,
    ) -> Option<(i64, bool)> {
        if self.pursued.len() > MAX_DEPTH
            || self.spent > self.ends_at
            || std::mem::replace(&mut self.note(stop).is_open, true)
        {
            return None;
        }
        self.spent += 8;
        let candidate = estimator.subproblem.candidate(stop);
        let consumer = Consumer { step_args: StepArgs::on(candidate.target), stop: Some(stop), commits };
        let mut needs = clauses.map(|clause| (Subgoal::truth(&clause.expr, true), true)).chain(feed);
        let mut outcome = needs.try_fold((0, true), |(total, is_ready), (subgoal, is_vital)| {
            let is_met = subgoal.is_met(estimator, consumer.step_args);
            let cost = self.meet_knowing(estimator, subgoal, consumer, is_met).or((!is_vital).then_some(0))?;
            Some((number::add(total, cost), is_ready && (is_met || !is_vital)))
        });
        if commits && matches!(outcome, Some((_, true))) && estimator.subproblem.operator(stop).has_within {
            outcome = outcome.filter(|_| self.get_going(estimator, &candidate.reach, commits).is_some());
        }
        self.note(stop).is_open = false;
        outcome
    }

    /// Meets the needs of some move, if getting within reach takes one.
    fn get_going(&mut self, estimator: &Estimator<'_, '_>, reach: &Reach, commits: bool) -> Option<i64> {
        let Subproblem { sim, grounding, .. } = estimator.subproblem;
        let requires = |id: &u32| &sim.way(&sim.task.operators[*id as usize]).requires;
        let length = estimator.shortfall(reach);
        if length <= 0.0 || grounding.moves.iter().any(|id| requires(id).is_empty()) {
            return Some(0);
        }
        let step_args = StepArgs { target: Binding::NONE, length: Some(number::from_length(length)) };
        let mut price = |id: &u32, commits: bool| {
            let consumer = Consumer { step_args, stop: None, commits };
            let mut needs = requires(id).iter().map(|clause| Subgoal::truth(&clause.expr, true));
            needs.try_fold(0, |sum, subgoal| Some(number::add(sum, self.meet(estimator, subgoal, consumer)?)))
        };
        let (_, id) = grounding.moves.iter().filter_map(|id| Some((price(id, false)?, id))).min()?;
        price(id, commits)
    }

    fn promise(&mut self, estimator: &Estimator<'_, '_>, stop: Stop) {
        for (fact, each) in estimator.additions(stop) {
            let amount = each.saturating_mul(stop.times.into()).clamp(-LIMIT, LIMIT);
            match self.promised.iter_mut().find(|(other, _)| *other == fact) {
                Some((_, sum)) => *sum = number::add(*sum, amount),
                None => self.promised.push((fact, amount)),
            }
        }
    }

    fn helpful_stop(
        &mut self,
        estimator: &Estimator<'_, '_>,
        Achiever { stop, room, .. }: Achiever<'_>,
        is_early: bool,
    ) {
        self.helpful_met += 1;
        if let Some(helpful_stop) =
            self.helpful.iter_mut().find(|helpful_stop| helpful_stop.stop.candidate == stop.candidate)
        {
            helpful_stop.stop.times = (helpful_stop.stop.times + stop.times).min(room).min(MAX_STEPS);
            helpful_stop.is_early |= is_early;
        } else {
            let rank = self.noise.skew(NoiseKey::Candidate, stop.candidate, estimator.walk(stop) + MIN_COST);
            self.helpful.push(HelpfulStop { stop: Stop { times: stop.times.min(room), ..stop }, is_early, rank });
        }
    }

    fn note(&mut self, stop: Stop) -> &mut CandidateMemo {
        let note = &mut self.memos[stop.candidate as usize];
        if note.means_ends != self.count {
            *note = CandidateMemo { means_ends: self.count, ..CandidateMemo::default() };
        }
        note
    }
}
