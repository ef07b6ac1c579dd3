//! Finds the best plan for one task, trying the cheapest means first.
//!
//! 1. The table's own plan. If it really costs the table's bound, nothing is cheaper.
//! 2. Where only flags matter, the same again with a regression search at the present's costs.
//! 3. Forward A*, which can do everything.
//! 4. If that takes long, the same on a ground task, beside a satisficing search whose plan may not be the best.

mod answer;
mod backward;
mod evaluator;
mod exhaustive;
mod expand;
mod forward;
mod near_miss;
mod outlook;
mod refinement;
mod satisficing;
mod scheduling;
mod signature;
mod space;
mod stages;
mod starting;
mod stubborn;
mod surplus;

pub(super) use answer::{Answer, Found, Limits};
pub use exhaustive::StateBounds;
pub(crate) use near_miss::Miss;
pub(super) use near_miss::NearMiss;
pub(super) use scheduling::DEFAULT_WORK_LIMIT;
pub(super) use signature::{Easing, Signature};

use serde::{Deserialize, Serialize};

use super::ground::{Candidate, Finder, Grounding, Root};
use super::heuristic::{ActionLandmarks, Reachable, RouteBound, Shortage, StateEquation};
use super::lower::{AnswerLog, GroundTask, Lowering, OPERATIONS_A_UNIT};
use super::step::{IMPOSSIBLE, PlanStep};
use super::task::{AbstractState, Operator, State};
use super::technique::Technique;
use super::transition::Simulator;
use super::validate::Audit;
use super::work::Work;
use crate::geometry::Point;
use crate::ids::Binding;
use crate::number;
use backward::Backward;
use forward::Forward;
use refinement::Refinement;
use satisficing::Satisficing;
use stages::Schedule;

/// What setting up and a look in the table count for.
const WORK_OF_A_START: Work = Work::parts(14);
const WORK_OF_A_RELAXED_STEP: Work = Work::parts(16);
const MAX_RELAXED_AT_ONCE: usize = 64;
const WORK_OF_A_ROOT: Work = Work::parts(6);

/// Buffers that searches reuse, so that a warm one allocates nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Search {
    pub steps: Vec<PlanStep>,
    #[serde(skip)]
    pub finder: Finder,
    start: State,
    #[serde(skip)]
    state: State,
    #[serde(skip)]
    abstract_state: AbstractState,
    grounding: Grounding,
    #[serde(skip)]
    route: RouteBound,
    #[serde(skip)]
    backward: Backward,
    forward: Forward,
    /// Where the agent stood when the forward search began.
    from: Point,
    /// A plan from an earlier state, for the next search to start from.
    #[serde(skip)]
    pub seed: Vec<PlanStep>,
    #[serde(skip)]
    lowering: Lowering,
    #[serde(skip)]
    ground: GroundTask,
    log: AnswerLog,
    satisficing: Satisficing,
    #[serde(skip)]
    audit: Audit,
    #[serde(skip)]
    with_more: Reachable,
    schedule: Schedule,
    #[serde(skip)]
    landmarks: ActionLandmarks,
    /// Of all searches so far, but for the finder's.
    #[serde(skip)]
    pub work_done: Work,
    /// Of the turn that is under way, as the schedule counts it.
    #[serde(skip)]
    turn_work: u64,
    #[serde(skip)]
    pub has_lowered: bool,
    /// If it has paused short of its slice: what its next piece of work may take.
    #[serde(skip)]
    pub wanted: Work,
    #[serde(skip)]
    pub nodes: u64,
    #[serde(skip)]
    pub candidates: u64,
}

impl Search {
    pub fn solve(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) -> Answer {
        let (task, work_before) = (sim.task, self.work());
        self.work_done += WORK_OF_A_START;
        self.grounding.cut.clear();
        self.schedule.forget();
        self.candidates += roots.len() as u64;
        task.layout.start(sim.present, &mut self.start);
        let mut steps_bound = 0;
        if let [root] = roots {
            sim.abstract_state(&self.start, root.target, &mut self.abstract_state);
            let (bound, plan) = match limits.techniques.has(Technique::RegressionTable) {
                true => task.table.look_up(&self.abstract_state),
                false => (0, None),
            };
            let plan = plan.filter(|_| limits.techniques.has(Technique::TablePlan));
            if root.score(bound) >= limits.cutoff {
                return Answer::NOTHING;
            }
            let mut refinement = Refinement { sim, start: &self.start, state: &mut self.state, steps: &mut self.steps };
            if plan.is_some_and(|plan| refinement.costs_just(bound, plan, root, &mut self.finder)) {
                return Answer::proved(root, bound);
            }
            steps_bound = bound;
        }
        self.finder.keeps_all_recipes = !limits.techniques.has(Technique::EntryRelevance);
        self.grounding.begin(sim, roots);
        let is_beaten = limits.techniques.has(Technique::RouteBound)
            && matches!(roots, [root] if self.must_walk_too_far(sim, root, steps_bound, limits.cutoff));
        if !is_beaten {
            self.grounding.add_where(sim, roots, &self.start, &mut self.finder, |_| true);
        }
        self.candidates += self.grounding.candidates.len() as u64;
        if std::mem::take(&mut self.finder.has_overflowed) && !self.finder.is_paused {
            return Answer { unexplored: Some(-number::LIMIT), ..Answer::NOTHING };
        }
        if is_beaten || self.finder.is_paused {
            return Answer { is_paused: self.finder.is_paused, ..Answer::NOTHING };
        }
        if let [root] = roots
            && task.suits_regression_search()
            && limits.techniques.has(Technique::RegressionSearch)
        {
            let bound = self.backward.search(sim, &self.grounding, &self.abstract_state, root, limits);
            self.work_done += self.backward.work();
            self.nodes += self.backward.nodes() as u64;
            if bound == Some(IMPOSSIBLE) {
                return Answer::NOTHING;
            }
            let mut refinement = Refinement { sim, start: &self.start, state: &mut self.state, steps: &mut self.steps };
            if let Some(bound) = bound
                && refinement.costs_just(bound, self.backward.plan(), root, &mut self.finder)
            {
                return Answer::proved(root, bound);
            }
        }
        self.start_forward(sim, roots, limits);
        self.work_done += WORK_OF_A_ROOT * roots.len();
        self.resume(sim, roots, limits.after(self.work() - work_before))
    }

    /// Of all searches so far.
    #[inline]
    pub fn work(&self) -> Work {
        self.work_done + self.finder.work
    }

    /// Whether the walk alone rules out a plan under the cutoff. It finds only the candidates that it needs for that.
    fn must_walk_too_far(&mut self, sim: Simulator<'_, '_>, root: &Root, steps_bound: i64, cutoff: i64) -> bool {
        if cutoff >= IMPOSSIBLE || sim.task.moves.is_empty() {
            return false;
        }
        let Search { grounding, route, start, finder, abstract_state, .. } = self;
        let roots = std::slice::from_ref(root);
        grounding.add_where(sim, roots, start, finder, |operator| sim.task.moves.contains(&operator));
        grounding.spend_at_most(root.most_cost(cutoff) - number::to_f64(steps_bound));
        let is_wanted = route.mark_wanted(sim, abstract_state);
        grounding.add_where(sim, roots, start, finder, |operator| is_wanted[operator]);
        finder.work += Work::parts(10 + grounding.candidates.len());
        root.score(steps_bound + route.bound(sim, grounding, root, abstract_state)) >= cutoff
    }

    /// Like `solve`, among the plans that use a way on a target.
    pub fn solve_using(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        step: (usize, Binding),
        limits: Limits,
    ) -> Answer {
        self.ground_all(sim, roots);
        let problem = forward::Problem {
            sim,
            roots,
            grounding: &self.grounding,
            ground: None,
            tracks_use: true,
            must_use: Some(step),
            techniques: limits.techniques,
        };
        self.forward.reset(problem, &self.start, limits.cutoff);
        let answer = self.forward.run(problem, limits.work.into(), Work::MAX.whole_units(), &mut self.steps);
        self.turn_work += self.forward.work;
        answer
    }

    /// How the present problem may be easier than one on which a search failed. `None` if that takes more than `most`.
    pub fn easing_since(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        old: &Signature,
        gave_up: bool,
        most: Work,
    ) -> Option<Easing> {
        let before = self.work();
        self.ground_all(sim, roots);
        self.from = sim.present.at;
        if self.finder.is_paused || !self.lower(sim, roots, most - (self.work() - before))? {
            return Some(Easing::Sudden);
        }
        let new = Signature::new(sim.present.model, &self.ground, old.reads_places().then_some(self.from), false);
        Some(old.easing(&new).max(if gave_up && old.is_much_larger_than(&new) {
            Easing::Gradual
        } else {
            Easing::None
        }))
    }

    /// The stock that the state equation shows to be too small for any plan, if it can within `work`.
    pub fn shortage(&mut self, sim: Simulator<'_, '_>, roots: &[Root], work: u32) -> Option<Shortage> {
        self.ground_all(sim, roots);
        self.from = sim.present.at;
        (self.lower(sim, roots, Work::MAX)? && !self.ground.is_partial).then_some(())?;
        let mut equation = StateEquation::default();
        while equation.spent() < u64::from(work) * OPERATIONS_A_UNIT {
            if let Some(is_ruled_out) = equation.advance(&self.ground) {
                return is_ruled_out.then(|| equation.shortage(&self.ground))?;
            }
        }
        None
    }

    /// Whether the latest search's candidates would be others if the agent stood elsewhere.
    pub fn depends_on_position(&self, sim: Simulator<'_, '_>) -> bool {
        let mut aims = sim.task.operators.iter().map(|operator| &sim.way(operator).aim);
        let has_radius = |aim: &crate::model::Aim| {
            aim.search_radius.is_some() || aim.further.iter().any(|it| it.search_radius.is_some())
        };
        self.grounding.moves.is_empty() || aims.any(|aim| aim.has_any_nearest() || has_radius(aim))
    }

    fn ground_all(&mut self, sim: Simulator<'_, '_>, roots: &[Root]) {
        sim.task.layout.start(sim.present, &mut self.start);
        self.grounding.fill(sim, roots, &self.start, &mut self.finder);
        self.finder.has_overflowed = false;
    }

    /// The work done since this was last asked, in the units of a search's limit.
    pub fn take_work(&mut self) -> u32 {
        let work = std::mem::take(&mut self.work_done) + std::mem::take(&mut self.finder.work);
        (work.units_rounded_up() + std::mem::take(&mut self.turn_work)).min(u32::MAX.into()) as u32
    }

    /// By operator, all the candidates that a search would have.
    pub fn all_candidates(&mut self, sim: Simulator<'_, '_>, roots: &[Root]) -> Vec<Vec<Candidate>> {
        sim.task.layout.start(sim.present, &mut self.start);
        self.grounding.fill_for_explanation(sim, roots, &self.start, &mut self.finder);
        let of_operator = |(index, operator): (usize, &Operator)| {
            let instances =
                (0..if operator.is_per_root() { roots.len() } else { 1 }).map(|root| self.grounding.instances(root));
            instances.flat_map(|instances| self.grounding.candidates_of(&instances[index])).copied().collect()
        };
        sim.task.operators.iter().enumerate().map(of_operator).collect()
    }

    /// Whether the candidates that `nearest` left out might give a plan, if all about them were as one could wish.
    pub fn may_gain_from_more(&mut self, sim: Simulator<'_, '_>, roots: &[Root], were_roots_cut: bool) -> bool {
        let task = sim.task;
        // One bed is as good as the next for having a plan at all.
        let tells_candidates_apart = |operator: &Operator| {
            let are_alike = operator.ignores_target && operator.is_alike_for_all && task.facts_ignore_places;
            sim.way(operator).aim.has_any_nearest() && (operator.follows_goal || !are_alike)
        };
        if !were_roots_cut && !task.operators.iter().any(tells_candidates_apart) {
            return false;
        }
        self.ground_all(sim, roots);
        // The relaxation cannot pause. Under a budget a wider search, which can, answers for many candidates.
        let is_too_long = self.finder.pause_at.is_some() && self.grounding.candidates.len() > MAX_RELAXED_AT_ONCE;
        if !is_too_long {
            self.work_done += WORK_OF_A_RELAXED_STEP * (task.operators.len() + self.grounding.candidates.len());
        }
        let has_more = |index: usize| {
            let operator = &task.operators[index];
            were_roots_cut && operator.is_per_root() && sim.present.barrier(&sim.way(operator).aim).is_none()
                || tells_candidates_apart(operator) && self.grounding.is_cut(index)
        };
        (were_roots_cut || (0..task.operators.len()).any(has_more))
            && (is_too_long
                || self.with_more.may_reach_with_more(sim, &self.grounding, roots, were_roots_cut, has_more))
    }
}
