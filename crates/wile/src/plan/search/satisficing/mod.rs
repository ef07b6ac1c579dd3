//! Satisficing search: a good plan or a quick no, on a ground task. Its plans are not proved best.
//!
//! Until there is a plan, repair from nothing, greedy search and the state equation take turns. Large neighbourhood
//! search then improves it, with weighted A* where there are no walks. A plan counts only once the real rules have accepted it.

mod best_first;
mod descent;
mod elimination;
mod execution;
mod neighborhood;
mod random;
mod repair;
mod route;
mod ruin;
mod tolerance;

use serde::{Deserialize, Serialize};

use super::answer::Found;
use crate::ids::Binding;
use crate::plan::ground::Root;
use crate::plan::heuristic::StateEquation;
use crate::plan::lower::{ActionKind, GroundTask, OPERATIONS_A_UNIT};
use crate::plan::soundness::Soundness;
use crate::plan::step::{IMPOSSIBLE, MAX_STEPS, PlanStep};
use crate::plan::task::Role;
use crate::plan::technique::{Technique, Techniques};
use crate::plan::transition::Simulator;
use crate::plan::validate::{Audit, PlanToReplay, Replay};
use best_first::{BestFirst, Ordering, Prospect};
use elimination::Polish;
pub(super) use execution::Setting;
use execution::{Leg, Stop};
use neighborhood::Neighborhood;
use repair::Temper;

/// Only so many of the goal's most promising candidates are compared, once one has a plan.
const MAX_ENDINGS: usize = 8;
/// A search that has not found a plan after so many passes over the task starts to spare what is scarce.
const PASSES_BEFORE_THRIFT: u64 = 400;
const STOPS_AN_ALLOWANCE: u64 = 20;
/// A gain counts as paying if it is one part in so many.
const LEAST_GAIN: i64 = 100;
/// For weighted A*, which starts again with the next after each plan.
const WEIGHTS: [f64; 4] = [3.0, 2.0, 1.5, 1.2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SearchStatus {
    #[default]
    Searching,
    /// It has done all that it can, with or without a plan.
    Done,
    Unreachable,
}

/// A save keeps only its plan and how far it has come. The rest is made again from the logged answers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Satisficing {
    pub best: Option<Found>,
    pub steps: Vec<PlanStep>,
    /// A plan from an earlier state, which is the first to be repaired.
    seed: Vec<PlanStep>,
    turns: u64,
    /// From this turn on it only checks its best plan.
    last_turns: Option<u64>,
    /// For improving a plan, in units.
    allowance: u32,
    techniques: Techniques,
    #[serde(skip)]
    search: SatisficingState,
}

#[derive(Clone, Debug, Default)]
struct SatisficingState {
    standing: SearchStatus,
    neighborhood: Neighborhood,
    best_first: BestFirst,
    equation: StateEquation,
    /// The roots that may have a plan, by their estimated scores, and the goal actions of the first of them.
    ranking: Vec<(i64, u32)>,
    endings: Vec<u32>,
    attempts: usize,
    /// Of the relaxed plan for the first root: its steps, and its h-add.
    first_guess: (i64, i64),
    weights_tried: usize,
    has_asked_equation: bool,
    is_exhausted: bool,
    /// What had been spent at the first plan that was accepted, and at the latest check of one.
    first_plan_at: Option<u64>,
    checked_at: u64,
    /// When the best plan last got much better, and its cost then.
    gained_at: u64,
    gained_to: i64,
    /// What that check took.
    latest_check: u64,
    /// How much more the best-first search had spent than the other at the first plan.
    lead: i64,
    is_best_checked: bool,
    check: Option<PlanCheck>,
    other_spent: u64,
    steps: Vec<PlanStep>,
    replay: Replay,
    audit: Audit,
}

/// A check of the best plan that is under way.
#[derive(Clone, Copy, Debug)]
struct PlanCheck {
    /// With none, the plan is ready for the real rules.
    next: Option<Polish>,
    began: u64,
    is_last: bool,
}

impl Satisficing {
    /// For a new search, which may never come to `begin`.
    pub fn reset(&mut self, seed: &[PlanStep]) {
        (self.best, self.turns, self.last_turns) = (None, 0, None);
        self.steps.clear();
        seed.clone_into(&mut self.seed);
    }

    pub fn has_seed(&self) -> bool {
        !self.seed.is_empty()
    }

    pub fn begin(&mut self, setting: &mut Setting<'_, '_, '_, '_>, allowance: u32, techniques: Techniques) {
        (self.allowance, self.techniques) = (allowance, techniques);
        self.search.begin(setting, &self.seed);
    }

    pub fn was_move_refused(&self) -> bool {
        self.search.neighborhood.execution.was_move_refused || self.search.best_first.was_move_refused()
    }

    /// Takes its turns again. False if no search could have come to this.
    pub fn restore(&mut self, setting: &mut Setting<'_, '_, '_, '_>, check: Soundness<'_>, most_work: u64) -> bool {
        self.search.begin(setting, &self.seed);
        for _ in 0..std::mem::take(&mut self.turns) {
            if self.standing() != SearchStatus::Searching || self.work() > most_work {
                return false;
            }
            self.advance(setting);
        }
        check.are_steps(&self.steps) && self.best.is_none_or(|best| best.is_sound(check))
    }

    pub fn standing(&self) -> SearchStatus {
        self.search.standing
    }

    pub fn work(&self) -> u64 {
        self.search.spent() / OPERATIONS_A_UNIT
    }

    /// About what `finish` will take.
    pub fn work_to_finish(&self) -> u64 {
        if self.search.first_plan_at.is_some() { self.search.latest_check / OPERATIONS_A_UNIT } else { 0 }
    }

    pub fn is_checking(&self) -> bool {
        self.search.check.is_some()
    }

    /// What its next turn is known to take, in units.
    pub fn next_piece(&self, state_words: usize) -> u64 {
        let stops = &self.search.neighborhood.best.stops;
        match self.search.check {
            Some(PlanCheck { next: None, .. }) => {
                operations_to_verify(stops.iter().map(|stop| 1 + stop.runs as usize).sum(), stops.len(), state_words)
                    / OPERATIONS_A_UNIT
            }
            _ => 0,
        }
    }

    /// Has its next turns check the best plan, as no more will come. False if there is nothing to check.
    pub fn finish(&mut self) -> bool {
        let is_due = self.search.first_plan_at.is_some() && !self.search.is_best_checked;
        self.last_turns = self.last_turns.or(is_due.then_some(self.turns));
        is_due && self.standing() == SearchStatus::Searching
    }

    /// Takes one small turn.
    pub fn advance(&mut self, setting: &mut Setting<'_, '_, '_, '_>) {
        let (search, is_last) = (&mut self.search, self.last_turns.is_some_and(|turn| turn <= self.turns));
        self.turns += 1;
        if let Some(check) = search.check {
            match check.next {
                Some(next) => {
                    search.check = Some(PlanCheck { next: search.neighborhood.polish(setting, next), ..check })
                }
                None => self.verify_best(setting, check),
            }
            return;
        }
        search.other_spent += 4;
        let check = |search: &SatisficingState, is_last| {
            Some(PlanCheck { next: Some(Polish::FIRST), began: search.spent(), is_last })
        };
        let Some(first_plan_at) = search.first_plan_at else {
            if search.look_for_plan(setting, self.techniques) {
                search.check = check(search, false);
            }
            return;
        };
        let is_spent = search.spent() - first_plan_at > search.allowance(setting.ground, self.allowance);
        let improvement = if is_spent || is_last { None } else { search.improve(setting, self.techniques) };
        let is_over = improvement.is_none();
        search.is_best_checked &= improvement != Some(true);
        if search.neighborhood.best.cost < search.gained_to - search.gained_to / LEAST_GAIN {
            (search.gained_at, search.gained_to) = (search.spent(), search.neighborhood.best.cost);
        }
        // A check is dear, so gains are saved up.
        if !search.is_best_checked && (is_over || search.spent() > 2 * search.checked_at) {
            search.check = check(search, is_over);
        } else if is_over {
            search.standing = SearchStatus::Done;
        }
    }

    fn verify_best(&mut self, setting: &mut Setting<'_, '_, '_, '_>, PlanCheck { began, is_last, .. }: PlanCheck) {
        let Satisficing { search, best, steps, .. } = self;
        (search.check, search.standing) = (None, if is_last { SearchStatus::Done } else { search.standing });
        let (works, ground, lifted) = (search.neighborhood.run_best(setting), setting.ground, setting.lifted);
        let legs = &search.neighborhood.execution.legs;
        let root = legs.last().map_or(0, |leg| ground.action(leg.stop.action).root as usize);
        search.steps.clear();
        search.steps.extend(legs.iter().flat_map(|leg| steps_of(ground, leg, lifted.roots[root].target)));
        search.other_spent += operations_to_verify(search.steps.len(), legs.len(), lifted.start.len());
        let is_valid = works
            && setting.asker.holds(|sim| {
                let Some(cost) = search.real_cost(sim, &lifted.roots[root], lifted.start) else { return false };
                let score = lifted.roots[root].score(cost);
                if best.is_none_or(|best| score < best.score) {
                    *best = Some(Found { root, cost, score });
                    steps.clone_from(&search.steps);
                }
                true
            });
        (search.checked_at, search.latest_check, search.is_best_checked) =
            (search.spent(), search.spent() - began, true);
        match search.first_plan_at {
            None if is_valid => {
                (search.first_plan_at, search.lead) =
                    (Some(search.spent()), search.best_first.spent() as i64 - search.neighborhood.spent() as i64);
                search.neighborhood.repair.relaxed.thrift = 0.0;
                search.restart_weighted(setting);
            }
            None => search.neighborhood.forget_best(),
            Some(_) => {}
        }
    }
}

fn operations_to_verify(steps: usize, legs: usize, state_words: usize) -> u64 {
    (steps * (200 + 4 * state_words + 8 * legs)) as u64
}

/// `goal_target` is where a move goes that serves no step.
fn steps_of(ground: &GroundTask, leg: &Leg, goal_target: Binding) -> impl Iterator<Item = PlanStep> {
    let action = ground.action(leg.stop.action);
    let toward = if action.reach.is_some() { action.target } else { goal_target };
    let travel = leg.travel.map(|(mover, _)| PlanStep {
        operator: ground.action(mover).operator,
        target: toward.bare(),
        cost: 0,
    });
    let runs = if action.kind == ActionKind::Goal { 0 } else { leg.stop.runs as usize };
    travel
        .into_iter()
        .chain(std::iter::repeat_n(PlanStep { operator: action.operator, target: action.target, cost: 0 }, runs))
}

impl SatisficingState {
    fn begin(&mut self, setting: &mut Setting<'_, '_, '_, '_>, seed: &[PlanStep]) {
        let (ground, roots) = (setting.ground, setting.lifted.roots);
        self.neighborhood.begin(setting);
        self.best_first.begin(setting);
        (
            self.attempts,
            self.has_asked_equation,
            self.is_exhausted,
            self.first_plan_at,
            self.other_spent,
            self.weights_tried,
        ) = Default::default();
        (self.gained_at, self.gained_to, self.check) = (0, IMPOSSIBLE, None);
        self.equation.begin();
        self.neighborhood.repair.relaxed.thrift = 0.0;
        let (relaxed, now) = (&mut self.neighborhood.repair.relaxed, ground.at(&ground.start));
        relaxed.explore(now, setting.lifted.from);
        let estimates = ground.goals.iter().zip(0..).map(|(goal, root)| (relaxed.estimates[*goal as usize], root));
        self.ranking.clear();
        self.ranking.extend(
            estimates
                .filter(|(estimate, _)| *estimate < IMPOSSIBLE)
                .map(|(estimate, root)| (roots[root as usize].score(estimate), root)),
        );
        self.ranking.sort_unstable();
        self.endings.clear();
        self.endings.extend(
            self.ranking.iter().take(MAX_ENDINGS).flat_map(|(_, root)| &ground.achievers[ground.goals[*root as usize]]),
        );
        let steps = self.ranking.first().and_then(|(_, root)| relaxed.extract(now, ground.goals[*root as usize]));
        let estimate =
            self.ranking.first().map_or(0, |(_, root)| relaxed.estimates[ground.goals[*root as usize] as usize]);
        self.first_guess = (steps.unwrap_or(0).min(MAX_STEPS.into()), estimate);
        self.standing = match (steps, ground.is_partial) {
            (Some(_), _) => SearchStatus::Searching,
            (None, true) => SearchStatus::Done,
            (None, false) => SearchStatus::Unreachable,
        };
        if let Some(ending) = self.endings.first().filter(|_| !seed.is_empty()) {
            let root = ground.action(*ending).root;
            let action_of = |step: &PlanStep| {
                ground.actions_of(step.operator, step.target).find(|it| ground.action(*it).serves(root))
            };
            let stops = seed.iter().filter_map(action_of).chain([*ending]).map(|action| Stop::new(action, 1));
            // What has been done since cannot be done again, or is trimmed.
            self.neighborhood.take_up(stops, Temper { drops_one_in: 1, ..Temper::default() }, 20 + 2 * seed.len());
        }
    }

    fn spent(&self) -> u64 {
        self.neighborhood.spent() + self.best_first.spent() + self.equation.spent() + self.other_spent
    }

    /// True if the neighbourhood search now has one.
    fn look_for_plan(&mut self, setting: &mut Setting<'_, '_, '_, '_>, techniques: Techniques) -> bool {
        let (ground, is_struggling) = (setting.ground, self.spent() > PASSES_BEFORE_THRIFT * setting.ground.size());
        let may_ask = !self.has_asked_equation && !ground.is_partial && techniques.has(Technique::StateEquation);
        // Most tasks have a plan, so the first repair has a start on it.
        if may_ask && 3 * self.equation.spent() + 60 * ground.size() < self.spent() {
            let is_ruled_out = self.equation.advance(ground);
            self.has_asked_equation = is_ruled_out.is_some();
            self.standing = if is_ruled_out == Some(true) { SearchStatus::Unreachable } else { self.standing };
            return false;
        }
        if is_struggling
            && !self.is_exhausted
            && self.best_first.ordering == Ordering::Greedy
            && ground.actions.iter().any(|it| it.scarcity > 0.0)
        {
            self.best_first.restart(ground, self.thrifty());
        }
        let can_search = !self.is_exhausted && techniques.has(Technique::GreedySearch);
        let has_turn = self.attempts > 0
            && self.best_first.spent() < self.neighborhood.spent() * if self.attempts > 2 { 6 } else { 1 } / 2;
        if can_search && (has_turn || !techniques.has(Technique::PlanRepair)) {
            if !self.search(setting) {
                let is_proof = self.is_exhausted && self.best_first.has_tried_all(setting) && !ground.is_partial;
                self.standing = if is_proof { SearchStatus::Unreachable } else { self.standing };
                return false;
            }
        } else if !self.neighborhood.is_busy() {
            self.start_repair(ground);
        }
        self.neighborhood.advance(setting)
    }

    /// The operations for improving: more for a longer route, and while they still pay.
    fn allowance(&self, ground: &GroundTask, units: u32) -> u64 {
        let stops = if ground.moves > 0 { self.neighborhood.best.stops.len() as u64 } else { 0 };
        let least = u64::from(units) * OPERATIONS_A_UNIT;
        let since_gain = 5 * self.gained_at.saturating_sub(self.first_plan_at.unwrap_or(0)) / 2;
        (least * stops / STOPS_AN_ALLOWANCE)
            .max(since_gain)
            .clamp(least, if ground.moves > 0 { 4 * least } else { least })
    }

    fn thrifty(&self) -> Ordering {
        Ordering::Thrifty { steps: 8.0 * self.first_guess.0 as f64, cost: 64.0 * self.first_guess.1 as f64 }
    }

    /// True if the best-first search has found a plan, and handed it on.
    fn search(&mut self, setting: &mut Setting<'_, '_, '_, '_>) -> bool {
        let outlook = self.best_first.advance(setting, &self.ranking);
        self.is_exhausted = outlook == Prospect::Exhausted;
        if outlook == Prospect::Found {
            self.neighborhood.take_up(self.best_first.plan.iter().copied(), Temper::default(), 1);
        }
        outlook == Prospect::Found
    }

    /// Whether the turn gave a better plan. `None` if there is nothing left to try.
    fn improve(&mut self, setting: &mut Setting<'_, '_, '_, '_>, techniques: Techniques) -> Option<bool> {
        let can_ruin = !self.neighborhood.has_converged() && techniques.has(Technique::NeighborhoodSearch);
        let can_search = !self.is_exhausted && techniques.has(Technique::WeightedSearch);
        let has_turn = self.best_first.spent() as i64 - self.lead < self.neighborhood.spent() as i64;
        if can_search && (has_turn || !can_ruin) {
            let is_better = self.search(setting) && self.neighborhood.advance(setting);
            if !self.best_first.plan.is_empty() {
                self.restart_weighted(setting);
            }
            return Some(is_better);
        }
        if !self.neighborhood.is_busy() {
            can_ruin.then(|| self.neighborhood.ruin(setting, &self.endings))?;
        }
        Some(self.neighborhood.advance(setting))
    }

    /// A relaxed plan says little about a route, so with walks the time is better spent on ruin and repair.
    fn restart_weighted(&mut self, setting: &Setting<'_, '_, '_, '_>) {
        let weight = WEIGHTS[self.weights_tried.min(WEIGHTS.len() - 1)];
        self.best_first.restart(setting.ground, Ordering::Weighted { weight, to_beat: self.neighborhood.best.score });
        (self.is_exhausted, self.weights_tried) = (setting.ground.moves > 0, self.weights_tried + 1);
    }

    /// The first attempt is greedy, and later ones are ever more likely to be for a less promising root.
    fn start_repair(&mut self, ground: &GroundTask) {
        let random = &mut self.neighborhood.repair.random;
        let (_, root) = self.ranking[random.below(self.ranking.len().min(1 + self.attempts))];
        let endings = &ground.achievers[ground.goals[root as usize]];
        let ending = Stop { is_pinned: true, ..Stop::new(endings[random.below(endings.len())], 1) };
        let temper = Temper { noise: self.attempts.min(4) as f64 / 4.0, ..Temper::default() };
        self.neighborhood.repair.relaxed.thrift = match self.thrifty() {
            Ordering::Thrifty { cost, .. } if self.attempts % 2 == 1 => cost,
            _ => 0.0,
        };
        self.attempts += 1;
        self.neighborhood.take_up([ending], temper, 20 + 4 * self.first_guess.0 as usize);
    }

    /// Prices `self.steps`, if they are a legal plan.
    fn real_cost(&mut self, sim: Simulator<'_, '_>, root: &Root, start: &[i64]) -> Option<i64> {
        // A replay is also for what is left of a plan, so it does not ask for what the goal `does`.
        let is_finished = self.steps.last().is_some_and(|last| sim.operator(last).role == Role::Finish);
        (is_finished == sim.task.needs_finish).then_some(())?;
        let cost = self.replay.check(sim.present, &PlanToReplay::new(sim.task, root.target, &self.steps)).ok()?;
        self.steps.iter_mut().zip(&self.replay.costs).for_each(|(step, cost)| step.cost = *cost);
        // A move that the agent does not need is replayed as free.
        (self.steps.iter().all(|step| step.cost > 0) && self.audit.every_step_is_of_use(sim, root, start, &self.steps))
            .then_some(cost)
    }
}
