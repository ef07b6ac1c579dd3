//! Works back from the goal to the stops that would help now.
//!
//! It is a bill of materials: each unmet need gets its cheapest giver, whose own needs follow, in
//! the amounts that all its runs take. It only advises, so it can be wrong in any way.

use serde::{Deserialize, Serialize};

use super::givers::Gift;
use super::needs::Need;
use super::scene::Scene;
use super::tour::{Job, MAX_STEPS, Stop};
use super::whim::{About, Whim};
use crate::expr::Clause;
use crate::ids::{FactId, NONE};
use crate::model::Model;
use crate::number::{self, LIMIT};
use crate::plan::MIN_COST;
use crate::plan::candidates::Reach;
use crate::plan::state::{Focus, State};
use crate::plan::task::{Role, Task};

/// Recipes that share inputs would otherwise be gone through once for each path to them.
const MAX_VISITS: u8 = 4;
/// Bounds the recursion, which runs on the game's stack.
const MAX_DEPTH: usize = 96;
const MAX_SPENT: u64 = 200_000;

/// Whose need it is.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    pub focus: Focus,
    pub stop: Option<Stop>,
    /// Otherwise it only asks the price.
    pub commits: bool,
}

/// A stop that helps, and can be made now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub stop: Stop,
    /// It would be better to gather more for it first.
    pub is_early: bool,
    pub rank: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Writer {
    pub fact: usize,
    pub operator: u32,
    pub effect: usize,
}

/// What one survey knows of a candidate.
#[derive(Clone, Copy, Debug, Default)]
struct Note {
    survey: u32,
    is_open: bool,
    quotes: u8,
    commits: u8,
    /// What its needs cost for so many runs.
    quote: Option<(i64, u32)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Survey {
    #[serde(skip)]
    pub leads: Vec<Lead>,
    #[serde(skip)]
    pub whim: Whim,
    /// Some stocks are fetched only when they run out.
    #[serde(skip)]
    pub is_thrifty: bool,
    pub spent: u64,
    /// Sorted.
    #[serde(skip)]
    pub writers: Vec<Writer>,
    /// What the stops chosen so far add to each stock.
    #[serde(skip)]
    pub promised: Vec<(FactId, i64)>,
    /// The facts being worked on, each with its owner and direction.
    #[serde(skip)]
    pub pursued: Vec<(FactId, i64, i64)>,
    #[serde(skip)]
    notes: Vec<Note>,
    #[serde(skip)]
    count: u32,
    #[serde(skip)]
    leads_met: u32,
    #[serde(skip)]
    ends_at: u64,
    #[serde(skip)]
    spare: State,
}

impl Survey {
    pub fn reset(&mut self, task: &Task, model: &Model, candidates: usize) {
        self.writers.clear();
        for (step, operator) in task.operators.iter().zip(0..).filter(|(step, _)| step.role == Role::Step) {
            let effects = model.ways[step.way].planned_effects().enumerate();
            self.writers.extend(effects.map(|(effect, what)| Writer { fact: what.fact.index(), operator, effect }));
        }
        self.writers.sort_unstable();
        self.notes.clear();
        self.notes.resize(candidates, Note::default());
        (self.count, self.leads_met, self.whim, self.is_thrifty) = (0, 0, Whim::default(), false);
    }

    fn begin(&mut self) {
        self.leads.clear();
        self.promised.clear();
        (self.count, self.ends_at) = (self.count + 1, self.spent + MAX_SPENT);
    }

    /// Finds the leads toward the goal, and roughly what is left to pay.
    pub fn toward_goal(&mut self, scene: &Scene<'_, '_>) -> Option<i64> {
        self.begin();
        let Job { sim, root, .. } = scene.job;
        let asker = Asker { focus: Focus::on(root.target), stop: None, commits: true };
        let mut total = Some(0);
        let mut after = std::mem::take(&mut self.spare);
        scene.state.clone_into(&mut after);
        if sim.task.needs_finish {
            let last = self.best_finish(scene);
            total = last.and_then(|last| self.run(scene, last, true));
            if let Some(Gift { stop, .. }) = last {
                sim.apply(scene.job.operator(stop), &mut after, Focus::on(scene.job.candidate(stop).target));
            }
        }
        for clause in &sim.goal().wants {
            if !(sim.task.needs_finish && sim.is_possible(&clause.expr, &after, asker.focus)) {
                let cost = self.meet(scene, Need::truth(&clause.expr, true), asker);
                total = total.zip(cost).map(|(total, cost)| number::add(total, cost));
            }
        }
        self.spare = after;
        let Some(reach) = root.reach else { return total };
        if self.leads.is_empty() {
            self.get_going(scene, &reach, true);
        }
        let walk = scene.job.grounding.pace.cost(scene.shortfall(&reach));
        total.map(|total| number::add(total, walk.min(LIMIT)))
    }

    /// Finds the leads toward one run of an operator.
    pub fn toward_step(&mut self, scene: &Scene<'_, '_>, operator: u32) {
        self.begin();
        if let Some(gift) = self.cheapest(scene, scene.job.stops(operator).map(Gift::of)) {
            self.run(scene, gift, true);
        }
    }

    fn best_finish(&mut self, scene: &Scene<'_, '_>) -> Option<Gift<'static>> {
        let operators = scene.job.sim.task.operators.iter().zip(0..);
        let priced = operators.filter(|(operator, _)| operator.role == Role::Finish).filter_map(|(_, id)| {
            let gift = self.cheapest(scene, scene.job.stops(id).map(Gift::of))?;
            Some((self.run(scene, gift, false).map(|cost| self.whim.skew(About::Operator, id, cost))?, gift))
        });
        priced.min_by_key(|(rank, _)| *rank).map(|(_, gift)| gift)
    }

    /// The best of one operator's candidates, going by what differs between them.
    pub fn cheapest<'e>(&mut self, scene: &Scene<'_, '_>, gifts: impl Iterator<Item = Gift<'e>>) -> Option<Gift<'e>> {
        let (mut best, mut least) = (None, i64::MAX);
        for gift in gifts {
            self.spent += 1;
            let (stop, operator) = (gift.stop, scene.job.operator(gift.stop));
            let mut rank =
                self.whim.skew(About::Candidate, stop.candidate, scene.walk(stop)).min(LIMIT) + scene.own_cost(stop);
            if rank < least && !operator.ignores_target {
                let clauses = scene.job.sim.way(operator).requires.iter().filter(|clause| clause.expr.reads_target());
                let once = Stop { times: 1, ..stop };
                let Some((cost, _)) = self.require(scene, once, clauses, None, false) else { continue };
                rank += cost;
            }
            if rank < least {
                (best, least) = (Some(gift), rank);
            }
        }
        best
    }

    /// Roughly what a stop costs with all that it needs. If it `commits`, it or what it needs become leads.
    pub fn run(&mut self, scene: &Scene<'_, '_>, gift: Gift<'_>, commits: bool) -> Option<i64> {
        let stop = gift.stop;
        let own = number::add(scene.walk(stop), scene.own_cost(stop));
        let note = self.note(stop);
        let visits = if commits { &mut note.commits } else { &mut note.quotes };
        let before = std::mem::replace(visits, visits.saturating_add(1));
        match note.quote {
            _ if note.is_open => return None,
            Some(_) if commits && before > 0 && !gift.adds_up => return Some(0),
            Some((cost, times)) if !commits || before >= MAX_VISITS => {
                self.leads_met += u32::from(commits);
                return Some(number::add(own, (cost / i64::from(times)).saturating_mul(stop.times.into()).min(LIMIT)));
            }
            _ if before >= MAX_VISITS => return None,
            _ => {}
        }
        let (leads, leads_met) = (self.leads.len(), self.leads_met);
        let clauses = scene.job.sim.way(scene.job.operator(stop)).requires.iter();
        let Some((cost, is_ready)) = self.require(scene, stop, clauses, gift.feed, commits) else {
            self.leads.truncate(leads);
            return None;
        };
        self.note(stop).quote = Some((cost, stop.times));
        if commits {
            self.promise(scene, stop);
            if is_ready {
                self.lead(scene, gift, self.leads_met != leads_met);
            }
        }
        Some(number::add(own, cost))
    }

    /// The cost of meeting a stop's needs, and whether it could be made as things are.
    fn require<'c>(
        &mut self,
        scene: &Scene<'_, '_>,
        stop: Stop,
        clauses: impl Iterator<Item = &'c Clause>,
        feed: Option<(Need<'c>, bool)>,
        commits: bool,
    ) -> Option<(i64, bool)> {
        if self.pursued.len() > MAX_DEPTH
            || self.spent > self.ends_at
            || std::mem::replace(&mut self.note(stop).is_open, true)
        {
            return None;
        }
        self.spent += 8;
        let candidate = scene.job.candidate(stop);
        let asker = Asker { focus: Focus::on(candidate.target), stop: Some(stop), commits };
        let mut needs = clauses.map(|clause| (Need::truth(&clause.expr, true), true)).chain(feed);
        let mut outcome = needs.try_fold((0, true), |(total, is_ready), (need, is_vital)| {
            let is_met = need.is_met(scene, asker.focus);
            let cost = self.meet_knowing(scene, need, asker, is_met).or((!is_vital).then_some(0))?;
            Some((number::add(total, cost), is_ready && (is_met || !is_vital)))
        });
        if commits && matches!(outcome, Some((_, true))) && scene.job.operator(stop).has_within {
            outcome = outcome.filter(|_| self.get_going(scene, &candidate.reach, commits).is_some());
        }
        self.note(stop).is_open = false;
        outcome
    }

    /// Meets the needs of some move, if getting within reach takes one.
    fn get_going(&mut self, scene: &Scene<'_, '_>, reach: &Reach, commits: bool) -> Option<i64> {
        let Job { sim, grounding, .. } = scene.job;
        let requires = |id: &u32| &sim.way(&sim.task.operators[*id as usize]).requires;
        let length = scene.shortfall(reach);
        if length <= 0.0 || grounding.moves.iter().any(|id| requires(id).is_empty()) {
            return Some(0);
        }
        let focus = Focus { target: NONE, length: Some(number::from_length(length)) };
        let mut price = |id: &u32, commits: bool| {
            let asker = Asker { focus, stop: None, commits };
            let mut needs = requires(id).iter().map(|clause| Need::truth(&clause.expr, true));
            needs.try_fold(0, |sum, need| Some(number::add(sum, self.meet(scene, need, asker)?)))
        };
        let (_, id) = grounding.moves.iter().filter_map(|id| Some((price(id, false)?, id))).min()?;
        price(id, commits)
    }

    fn promise(&mut self, scene: &Scene<'_, '_>, stop: Stop) {
        for (fact, each) in scene.additions(stop) {
            let amount = each.saturating_mul(stop.times.into()).clamp(-LIMIT, LIMIT);
            match self.promised.iter_mut().find(|(other, _)| *other == fact) {
                Some((_, sum)) => *sum = number::add(*sum, amount),
                None => self.promised.push((fact, amount)),
            }
        }
    }

    fn lead(&mut self, scene: &Scene<'_, '_>, Gift { stop, room, .. }: Gift<'_>, is_early: bool) {
        self.leads_met += 1;
        if let Some(lead) = self.leads.iter_mut().find(|lead| lead.stop.candidate == stop.candidate) {
            lead.stop.times = (lead.stop.times + stop.times).min(room).min(MAX_STEPS);
            lead.is_early |= is_early;
        } else {
            let rank = self.whim.skew(About::Candidate, stop.candidate, scene.walk(stop) + MIN_COST);
            self.leads.push(Lead { stop: Stop { times: stop.times.min(room), ..stop }, is_early, rank });
        }
    }

    fn note(&mut self, stop: Stop) -> &mut Note {
        let note = &mut self.notes[stop.candidate as usize];
        if note.survey != self.count {
            *note = Note { survey: self.count, ..Note::default() };
        }
        note
    }
}
