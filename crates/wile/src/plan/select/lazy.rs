//! Lazy shortest paths: decides on lower bounds, asks the game about the winner's moves, and decides again if they are worse.
//!
//! A move starts where the last one ended, so a tour of many stops seldom asks the same question twice. If its rounds go
//! on, an answer is also taken to hold from other spots in range of the same stop, and the plan is not proved best.
//!
//! The straight line bounds a move's length, but not what follows it: a way round a wall may end nearer to the next stop.
//! So once an answer has turned aside, a last search asks where the moves of the winner's close rivals end.

use serde::{Deserialize, Serialize};

use super::planner::Scratch;
use super::probe::Probe;
use super::slicing::WORK_BEFORE_PASSING_OVER;
use super::{Choice, Planner, Premise, Request, Verdict};
use crate::geometry::{Point, distance};
use crate::ids::{Binding, GoalId};
use crate::model::Model;
use crate::plan::ground::{Horizon, Root, admit_root};
use crate::plan::soundness::{Soundness, is_work};
use crate::plan::step::{IMPOSSIBLE, PlanStep, Summary};
use crate::plan::task::{Role, Tasks};
use crate::plan::transition::Simulator;
use crate::plan::validate::PlanToReplay;
use crate::plan::work::Work;
use crate::world::{Asking, KnownPath, KnownPaths, Present};

/// After so many rounds, or this share of the work limit, exact answers alone are too slow.
const EXACT_ROUNDS: u32 = 64;
const EXACT_SHARE: u64 = 16;
const MAX_ROUNDS: u32 = 1024;
/// For a running plan that was not proved best.
const ROUNDS_OF_A_SECOND_LOOK: u32 = 4;
const ROUNDS_OF_A_PROBE: u32 = 3;
/// A search among plans of so few moves asks little more than its rounds would.
const FEW_MOVES: usize = 2;
/// About candidates that count toward a `nearest`, and turn out to have a way.
const MAX_SPARE_QUESTIONS: usize = 8;
/// About where the moves of rivals end. If more are needed, the plan is not proved best.
const MAX_QUESTIONS_OF_ENDS: u32 = 64;
const WORK_OF_A_QUESTION: Work = Work::parts(8);

/// What a decision's rounds have come to. Under a budget they may take several ticks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rounds {
    count: u32,
    /// Of those that ended in earlier ticks.
    work: u64,
    method: Method,
    /// Where the agent stood in the latest, and how far it had walked since the first.
    at: Point,
    walked: f64,
    learned: KnownPaths,
    best: Option<(Premise, Confirmed)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Method {
    #[default]
    Exact,
    Estimating,
    /// The search asks about each move that it tries.
    Eager,
    /// Among the goals of the confirmed plan's rank, the search asks about each move to a wide range that it tries.
    AskingEnds,
}

/// A plan whose moves the game has been asked about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Confirmed {
    task: usize,
    target: Binding,
    steps: Vec<PlanStep>,
    /// These follow from the present.
    #[serde(skip)]
    goal: GoalId,
    #[serde(skip)]
    cost: i64,
    #[serde(skip)]
    score: i64,
}

impl Rounds {
    fn begun_again(self) -> Rounds {
        let method = if self.method == Method::AskingEnds { Method::Exact } else { self.method };
        Rounds { count: 0, work: 0, method, ..self }
    }

    pub fn is_sound(&self, model: &Model, tasks: &Tasks) -> bool {
        let is_plan = |(_, plan): &(Premise, Confirmed)| {
            let check = tasks.find(plan.task).map(|task| Soundness { model, task, roots: 0, candidates: 0 });
            check.is_some_and(|check| check.are_steps(&plan.steps))
        };
        is_work(self.work)
            && self.count <= MAX_ROUNDS
            && self.learned.iter().all(KnownPath::is_sound)
            && self.best.as_ref().is_none_or(is_plan)
    }
}

impl Confirmed {
    fn summary(&self, optimal: bool) -> Summary {
        Summary { task: self.task, target: self.target, cost: self.cost, score: self.score, optimal }
    }

    /// A game's lengths are rounded, which is no reason to search again.
    fn is_as_assumed(&self, cost: i64) -> bool {
        self.cost <= cost + cost / 100_000 + 10 && !self.has_idle_move()
    }

    /// An earlier move ends in range already.
    fn has_idle_move(&self) -> bool {
        self.steps.iter().any(|step| step.cost == 0)
    }
}

fn news(present: &Present<'_>) -> u32 {
    present.with_path_memo(|memo| memo.news)
}

impl Planner {
    #[inline(never)]
    pub(super) fn choose_lazily(&mut self, present: &Present<'_>, tasks: &Tasks, request: Request) -> Option<Choice> {
        let begun = self.progress.rounds.take().map(|rounds| *rounds);
        let mut rounds = begun.unwrap_or_else(|| Rounds { at: present.at, ..Rounds::default() });
        rounds.walked += distance(std::mem::replace(&mut rounds.at, present.at), present.at);
        present.with_path_memo(|memo| {
            memo.learned.clone_from(&rounds.learned);
            (memo.has_estimated, memo.has_turned_aside, memo.walked) = (false, false, rounds.walked);
        });
        if rounds.learned.len() > 0 {
            present.reads.lapse_at(present.world.now);
        }
        // A decision of many ticks must get somewhere while the agent walks.
        if rounds.walked > 0.0 && matches!(rounds.method, Method::Exact | Method::AskingEnds) {
            rounds.method = Method::Estimating;
        }
        let best = rounds.best.take().filter(|(premise, _)| *premise == self.settings.premise);
        self.scratch.confirmed = best.and_then(|(_, plan)| self.confirm_again(present, tasks, request, plan));
        let mut choice = self.go_through_rounds(present, tasks, request, &mut rounds);
        let (best, goes_on) = (self.scratch.confirmed.take(), self.findings.goes_on);
        self.scratch.ends_to_ask = None;
        present.with_path_memo(|memo| {
            if let Some(Choice::New(summary, _)) = &mut choice {
                summary.optimal &= !memo.has_estimated;
            }
            (memo.estimates, memo.walked) = (false, 0.0);
            // A later decision of the same rethink may pause, and this one is then made again.
            if goes_on || self.settings.slice < u32::MAX && memo.learned.len() > 0 {
                let rounds = if goes_on { rounds } else { rounds.begun_again() };
                let best = best.filter(|_| self.findings.is_pending).map(|plan| (self.settings.premise, plan));
                self.progress.rounds = Some(Box::new(Rounds { learned: memo.learned.clone(), best, ..rounds }));
            }
        });
        choice
    }

    fn go_through_rounds(
        &mut self,
        present: &Present<'_>,
        tasks: &Tasks,
        request: Request,
        rounds: &mut Rounds,
    ) -> Option<Choice> {
        let (mut in_this_tick, mut spare_questions) = (Work::default(), MAX_SPARE_QUESTIONS);
        loop {
            present.with_path_memo(|memo| {
                (memo.estimates, memo.has_guessed_end) = (rounds.method == Method::Estimating, false)
            });
            self.scratch.search.finder.unasked.clear();
            if rounds.method == Method::AskingEnds {
                self.scratch.ends_to_ask.get_or_insert(MAX_QUESTIONS_OF_ENDS);
            }
            let asking = if rounds.method == Method::Eager { Asking::AndKeepIfLate } else { Asking::Never };
            let mut choice =
                present.with_asking(asking, || self.choose_once(present, tasks, request, (in_this_tick, rounds.work)));
            if self.findings.is_pending {
                return choice;
            }
            let (known_before, work_before) = (news(present), self.scratch.replay.work);
            let (mut stands, moves) = self.confirm_choice(present, tasks, &mut choice, rounds.count >= MAX_ROUNDS);
            if stands && !self.confirm_nearest(present, &mut spare_questions) {
                (stands, self.scratch.confirmed) = (false, None);
            }
            let doubts_ends = stands && rounds.method == Method::Exact && self.doubt_ends(present, tasks, &choice);
            let asked = news(present).wrapping_sub(known_before) as usize;
            let replayed = std::mem::replace(&mut self.scratch.replay.work, work_before) - work_before;
            self.findings.work_done += replayed + WORK_OF_A_QUESTION * asked;
            if let Some(Choice::New(summary, _)) = &choice {
                self.charge(present.model.goal_ways[tasks.get(summary.task).goal_way].goal, present);
            }
            if stands && !doubts_ends || rounds.count >= MAX_ROUNDS {
                return choice;
            }
            (in_this_tick, rounds.work) = (self.findings.work_done, self.scratch.earlier_work);
            let (work, limit) = (rounds.work + in_this_tick.whole_units(), u64::from(self.settings.work_limit));
            rounds.count += 1;
            let has_plan = self.scratch.confirmed.is_some();
            rounds.method = match rounds.method {
                _ if doubts_ends => Method::AskingEnds,
                Method::Exact if rounds.count < EXACT_ROUNDS && work < limit / EXACT_SHARE => Method::Exact,
                Method::Exact if moves <= FEW_MOVES => Method::Eager,
                Method::Estimating if !has_plan && (work > limit / 2 || rounds.count > MAX_ROUNDS / 2) => Method::Eager,
                Method::Exact | Method::Estimating => Method::Estimating,
                last @ (Method::Eager | Method::AskingEnds) => last,
            };
            let is_second_look = request.holding.is_some_and(|held| !held.is_optimal) && !self.findings.was_outranked();
            let is_spent = work > limit / 4 * 3 || is_second_look && rounds.count >= ROUNDS_OF_A_SECOND_LOOK;
            self.progress.forget_searches(self.settings.premise);
            if is_spent && (has_plan || is_second_look) {
                return self.settle_for_confirmed(request);
            }
            if self.settings.slice < u32::MAX && in_this_tick > Work::units(self.settings.slice.into()) {
                let starts = self.settings.starts_early && work > WORK_BEFORE_PASSING_OVER;
                let start = self.scratch.confirmed.clone().filter(|_| starts).map(|plan| self.as_choice(&plan, false));
                (rounds.work, self.findings.goes_on, self.findings.is_pending) = (work, true, start.is_none());
                return start;
            }
        }
    }

    /// Whether a rival could beat the plan that has won by ending a move off the straight line. If so, keeps that plan.
    fn doubt_ends(&mut self, present: &Present<'_>, tasks: &Tasks, choice: &Option<Choice>) -> bool {
        let Some(Choice::New(Summary { task, target, cost, score, optimal: true }, steps)) = choice.clone() else {
            return false;
        };
        let has_doubt = !self.findings.goes_on
            && present.with_path_memo(|memo| memo.has_turned_aside && memo.has_guessed_end && !memo.has_estimated);
        if has_doubt {
            let (goal, steps) =
                (present.model.goal_ways[tasks.get(task).goal_way].goal, self.findings.steps[steps].to_vec());
            self.scratch.confirmed = Some(Confirmed { task, target, steps, goal, cost, score });
        }
        has_doubt
    }

    /// Runs the search of one goal. It asks about ends only if the goal competes with the confirmed plan by score.
    #[inline]
    pub(super) fn asking_ends<T>(&mut self, sim: Simulator<'_, '_>, search: impl FnOnce(&mut Planner) -> T) -> T {
        let (Scratch { ends_to_ask, confirmed, rivals, .. }, present) = (&self.scratch, sim.present);
        let asks = ends_to_ask.is_some()
            && confirmed.as_ref().is_some_and(|plan| rivals.contains(&plan.goal))
            && sim.task.minds_ends(present.model);
        if asks {
            present.with_path_memo(|memo| memo.ends_to_ask = *ends_to_ask);
        }
        let result = search(self);
        if asks {
            self.scratch.ends_to_ask = present.with_path_memo(|memo| memo.ends_to_ask.take());
        }
        result
    }

    /// Asks about a new plan's moves, and gives it their real costs. Says whether it still wins, and how many it has.
    fn confirm_choice(
        &mut self,
        present: &Present<'_>,
        tasks: &Tasks,
        choice: &mut Option<Choice>,
        is_last_round: bool,
    ) -> (bool, usize) {
        let Some(Choice::New(summary, steps)) = choice.clone() else { return (true, 0) };
        let (task, steps, known_before) = (tasks.get(summary.task), self.findings.steps[steps].to_vec(), news(present));
        let moves = steps.iter().filter(|step| task.role(step.operator) == Role::Move).count();
        let sim = Simulator { task, present };
        let has_range = sim.goal().aim.has_range() || steps.iter().any(|step| sim.operator(step).has_range);
        if !has_range {
            return (true, 0);
        }
        let real = self.ask_about(sim, summary.task, summary.target, steps);
        // With nothing learned, another round would come to the same.
        let is_final = news(present) == known_before || is_last_round;
        let Some(real) = real else {
            if is_final {
                let goal = sim.goal().goal;
                self.findings.verdicts[goal.index()] = Verdict::GaveUp;
                *choice = self.scratch.confirmed.clone().map(|plan| self.as_choice(&plan, false));
            }
            return (is_final, moves);
        };
        // A search that goes on has not ruled out its rivals either.
        let stands = real.is_as_assumed(summary.cost) || is_final || self.findings.goes_on;
        if stands {
            *choice = Some(self.as_choice(&real, summary.optimal && !is_last_round));
        } else if !real.has_idle_move() && self.scratch.confirmed.as_ref().is_none_or(|best| real.score < best.score) {
            self.scratch.confirmed = Some(real);
        }
        (stands, moves)
    }

    fn ask_about(
        &mut self,
        sim: Simulator<'_, '_>,
        task: usize,
        target: Binding,
        mut steps: Vec<PlanStep>,
    ) -> Option<Confirmed> {
        let (present, replay) = (sim.present, &mut self.scratch.replay);
        let script = PlanToReplay::new(sim.task, target, &steps);
        let cost = present.with_asking(Asking::AndLearn, || replay.check(present, &script)).ok()?;
        steps.iter_mut().zip(&replay.costs).for_each(|(step, cost)| step.cost = *cost);
        let score = Root::new(present, sim.goal(), target).score(cost);
        Some(Confirmed { task, target, steps, goal: sim.goal().goal, cost, score })
    }

    /// For the best plan of an earlier tick.
    fn confirm_again(
        &mut self,
        present: &Present<'_>,
        tasks: &Tasks,
        request: Request,
        plan: Confirmed,
    ) -> Option<Confirmed> {
        let sim = Simulator { task: tasks.get(plan.task), present };
        admit_root(sim, request.waiver_for(sim.goal().goal), plan.target, &mut self.scratch.search.finder)?;
        self.ask_about(sim, plan.task, plan.target, plan.steps).filter(|plan| !plan.has_idle_move())
    }

    /// False if a candidate that took one of the places of a `nearest` has no way.
    fn confirm_nearest(&mut self, present: &Present<'_>, spare_questions: &mut usize) -> bool {
        for unasked in &self.scratch.search.finder.unasked {
            let can_get_there =
                |asking| present.with_asking(asking, || present.can_get_to(unasked.target, &unasked.reach));
            if *spare_questions > 0 && can_get_there(Asking::Never).is_none() {
                if can_get_there(Asking::AndLearn) == Some(false) {
                    return false;
                }
                *spare_questions -= 1;
            }
        }
        true
    }

    /// A counted candidate with no way matters only if one that `nearest` left out could score under `cutoff`.
    #[cold]
    pub(super) fn keep_unasked_that_matter(&mut self, sim: Simulator<'_, '_>, first: usize, cutoff: i64) {
        let search = &mut self.scratch.search;
        let mut own = search.finder.unasked.split_off(first);
        if cutoff < IMPOSSIBLE {
            let horizon = Horizon::new(sim, cutoff.max(-IMPOSSIBLE), search.steps_for_any_root(sim));
            let radius = |operator: Option<usize>| {
                operator.map_or_else(|| horizon.radius_of_roots(sim), |it| horizon.radius(sim, it))
            };
            own.retain(|unasked| unasked.cut_at <= radius(unasked.operator));
            search.finder.unasked.append(&mut own);
        }
    }

    fn as_choice(&mut self, plan: &Confirmed, optimal: bool) -> Choice {
        let first = self.findings.steps.len();
        self.findings.steps.extend_from_slice(&plan.steps);
        Choice::New(plan.summary(optimal), first..self.findings.steps.len())
    }

    /// Lets the best plan of earlier rounds take part among the goals that are being compared.
    #[cold]
    pub(super) fn offer_confirmed(&mut self, best: &mut Option<Choice>) {
        if let Some(plan) = self.scratch.confirmed.clone().filter(|plan| self.scratch.rivals.contains(&plan.goal))
            && best.as_ref().is_none_or(|best| plan.score < best.score())
        {
            *best = Some(self.as_choice(&plan, true));
            self.note(plan.goal, Verdict::Planned);
        }
    }

    /// The confirmed plan, unless the running one is as good.
    fn settle_for_confirmed(&mut self, request: Request) -> Option<Choice> {
        let (held, confirmed, is_outranked) =
            (request.holding, self.scratch.confirmed.clone(), self.findings.was_outranked());
        let is_rival = |plan: &Confirmed| held.is_none_or(|held| is_outranked || plan.score < held.score_to_beat);
        (self.findings.goes_on, self.findings.unexplored) = (false, i64::MIN);
        match confirmed.filter(is_rival) {
            Some(plan) => Some(self.as_choice(&plan, false)),
            None => held.map(|held| Choice::Keep(held.score_to_beat)),
        }
    }

    /// Repeats an explanation's `search` until the game agrees with its plan, whose steps it leaves in the scratch.
    pub(super) fn probe_lazily(
        &mut self,
        sim: Simulator<'_, '_>,
        target: Binding,
        mut search: impl FnMut(&mut Planner) -> (Probe, Option<i64>),
    ) -> Probe {
        for _ in 0..ROUNDS_OF_A_PROBE {
            let (probe, cost) = sim.present.with_asking(Asking::Never, || search(self));
            let Some(cost) = cost else { return probe };
            let real = self.ask_about(sim, 0, target, self.scratch.search.steps.clone());
            if real.is_some_and(|real| real.is_as_assumed(cost)) {
                return probe;
            }
        }
        sim.present.with_asking(Asking::Only, || search(self)).0
    }
}
