//! Takes a forward search through its stages, any of which can pause.
//!
//! It starts on the task as it is, which is all that most decisions need. Once that has taken as long as lowering
//! would, it starts again on a ground task, and takes turns with the satisficing search, whose plan is the one to beat.

use serde::{Deserialize, Serialize};

use super::Search;
use super::answer::{Answer, Found, Limits};
use super::forward::Problem;
use super::satisficing::{SearchStatus, Setting};
use super::scheduling::{BoundTrend, before_lowering, most_work, satisficing_share};
use super::signature::Signature;
use super::starting::GroundParts;
use crate::plan::ground::Root;
use crate::plan::lower::OPERATIONS_A_UNIT;
use crate::plan::soundness::{is_score, is_work};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::technique::Technique;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;

/// Neither search has the turn for less than this.
const LEAST_TURN: u64 = 32;

/// With fewer, no step before lowering is long.
const MANY_CANDIDATES: usize = 64;

/// Few pieces of work on a ground task take more operations than so many for each of its parts.
const PASSES_A_PIECE: u64 = 24;

/// Before lowering, the schedule counts three for each state: for making, storing and expanding it.
const WORK_OF_A_LIFTED_COUNT: Work = Work::parts(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Lifted,
    /// These three start the ground search, each as a piece of work of its own.
    Lowering,
    Lowered,
    Satisficing,
    Ground,
    /// It cannot be lowered.
    LiftedForGood,
}

/// How far a forward search has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub stage: Stage,
    /// Of all stages, and of the exact search on the ground task.
    pub work: u64,
    exact_work: u64,
    trend: BoundTrend,
    /// How far the lowering has come, in operations.
    pub lowering: u64,
    /// The most that it has done without a chance to pause.
    pub largest_piece: u64,
    /// The exact search is in its second, stricter round.
    tracks_use: bool,
    /// It has stopped short, with this score not ruled out.
    unexplored: Option<i64>,
}

impl Schedule {
    pub fn is_sound(&self) -> bool {
        [self.work, self.exact_work, self.lowering / OPERATIONS_A_UNIT, self.largest_piece].into_iter().all(is_work)
            && self.trend.is_sound()
            && self.unexplored.is_none_or(is_score)
    }

    pub fn forget(&mut self) {
        (self.stage, self.work) = (Stage::Lifted, 0);
    }
}

impl Search {
    /// Of the latest forward search, over all its ticks.
    pub fn forward_work(&self) -> u64 {
        self.schedule.work
    }

    /// What lowering took in the latest search.
    pub fn lowering_work(&self) -> u64 {
        self.schedule.lowering / OPERATIONS_A_UNIT
    }

    /// Whether the latest search has shown that there is no plan, whatever the cutoff.
    pub fn has_ruled_out_all(&self) -> bool {
        self.schedule.stage == Stage::Ground
            && self.satisficing.standing() == SearchStatus::Unreachable
            && !self.grounding.is_limited
    }

    /// Of the problem on which the latest search failed, if it was lowered.
    ///
    /// The exact search reads the present as it goes, so it matters whether that `has_changed` meanwhile.
    pub fn signature(&self, sim: Simulator<'_, '_>, has_changed: bool) -> Option<Signature> {
        let (task, is_tried) = (sim.task, !self.has_ruled_out_all());
        let was_refused = self.forward.was_move_refused || self.satisficing.was_move_refused();
        let reads_places = is_tried && (!task.facts_ignore_places || was_refused);
        let is_volatile = self.ground.is_partial
            || is_tried && has_changed
            || reads_places && !task.moves.is_empty() && sim.may_refuse_moves();
        let from = reads_places.then_some(self.from);
        (self.schedule.stage == Stage::Ground)
            .then(|| Signature::new(sim.present.model, &self.ground, from, is_volatile))
    }

    pub(super) fn start_forward(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) {
        (self.schedule, self.from) = (Schedule::default(), sim.present.at);
        self.satisficing.reset(&self.seed);
        self.restart_exact(sim, roots, limits, limits.cutoff);
    }

    pub(super) fn restart_exact(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, cutoff: i64) {
        if self.schedule.stage == Stage::Ground {
            self.forward.evaluator.forget_nodes();
        }
        let ground = Some(&self.ground).filter(|ground| self.schedule.stage == Stage::Ground && !ground.is_partial);
        let (grounding, tracks_use, techniques) = (&self.grounding, self.schedule.tracks_use, limits.techniques);
        self.forward.reset(
            Problem { sim, roots, grounding, ground, tracks_use, must_use: None, techniques },
            &self.start,
            cutoff,
        );
    }

    /// Goes on with a forward search. The present may have changed since it started, so its plan must be checked.
    pub fn resume(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) -> Answer {
        let (mut done, mut is_first) = (Work::default(), true);
        self.wanted = Work::default();
        while done <= limits.slice {
            let (stage, piece) = (self.schedule.stage, Work::units(self.next_piece()));
            let most = if piece == Work::default() { Work::MAX } else { limits.most };
            if done + piece > most {
                self.wanted = if is_first { piece } else { Work::default() };
                break;
            }
            let is_lifted = matches!(stage, Stage::Lifted | Stage::LiftedForGood);
            let weight = if is_lifted { WORK_OF_A_LIFTED_COUNT } else { Work::units(1) };
            let slice = (limits.slice.min(most - piece) - done).count_of(weight);
            let answer = match stage {
                Stage::Lifted | Stage::LiftedForGood => self.search_lifted(sim, roots, limits, slice),
                Stage::Ground => self.take_turn(sim, roots, limits, slice),
                _ => {
                    self.start_ground(sim, roots, limits, slice);
                    None
                }
            };
            let work = std::mem::take(&mut self.turn_work) + Work::of_aggregates(sim.present).count_of(weight);
            self.schedule.work += work;
            (self.work_done, done, is_first) =
                (self.work_done + weight * work as usize, done + weight * work as usize, false);
            if let Some(answer) = answer {
                return self.with_satisficing_plan(answer, limits);
            }
        }
        Answer::PAUSED
    }

    /// A guess, on the high side, at the most that the search may do before it can pause.
    fn next_piece(&self) -> u64 {
        match self.schedule.stage {
            // The check for dead ends goes through all candidates.
            Stage::Lifted | Stage::LiftedForGood => match self.grounding.candidates.len() {
                ..MANY_CANDIDATES => 0,
                count => (WORK_OF_A_LIFTED_COUNT * if self.forward.has_checked_dead_ends { count / 4 } else { count })
                    .whole_units(),
            },
            Stage::Lowering => self.lowering.next_piece(&self.ground) / OPERATIONS_A_UNIT,
            Stage::Ground if let piece @ 1.. = self.satisficing.next_piece(self.start.len()) => piece,
            // The heuristics are all tried on the start.
            Stage::Satisficing => 3 * PASSES_A_PIECE * self.ground.size() / OPERATIONS_A_UNIT,
            _ => self.schedule.largest_piece.max(PASSES_A_PIECE * self.ground.size() / OPERATIONS_A_UNIT),
        }
    }

    /// While it is paused: a plan under the cutoff that it may yet better. Its steps are then in `self.steps`.
    pub fn plan_so_far(&mut self, limits: Limits) -> Option<Found> {
        self.with_satisficing_plan(Answer::NOTHING, limits).found
    }

    fn search_lifted(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) -> Option<Answer> {
        let (most, most_states) = match self.schedule.stage {
            Stage::Lifted if !limits.techniques.has(Technique::LiftedSearch) || self.satisficing.has_seed() => (0, 0),
            Stage::Lifted => before_lowering(sim.task, &self.grounding, limits),
            _ => (u64::MAX, usize::MAX),
        };
        let Schedule { work, .. } = self.schedule;
        if work < most && (self.forward.space.nodes.len() < most_states || work < most / 2) {
            // It looks at the states halfway.
            let until = if work < most / 2 { most / 2 } else { most };
            return self.search_exactly(sim, roots, limits, slice.min(until - work), work >= limits.work.into());
        }
        (self.schedule.stage, self.has_lowered) = (Stage::Lowering, true);
        self.log.clear();
        self.lowering.begin();
        None
    }

    /// Gives the turn to the search that has done less.
    #[inline(never)]
    fn take_turn(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) -> Option<Answer> {
        let (standing, has_plan) =
            (self.satisficing.standing(), self.forward.cutoff < limits.cutoff || self.satisficing.best.is_some());
        if standing == SearchStatus::Unreachable {
            return Some(Answer::NOTHING);
        }
        let Schedule { work, exact_work, trend, unexplored, .. } = self.schedule;
        let left = most_work(sim.task, limits.work, has_plan).saturating_sub(work + self.satisficing.work_to_finish());
        let is_hopeless = has_plan && !trend.may_prove(sim.task, self.forward.cutoff, limits.work, exact_work + left)
            || !limits.techniques.has(Technique::ExactSearch);
        let can_satisfice = standing == SearchStatus::Searching && left > 0;
        let share = satisficing_share(sim.task, exact_work, has_plan);
        let turn = slice.min(left).min(LEAST_TURN + work / 16);
        let has_turn = can_satisfice && (is_hopeless || unexplored.is_some() || self.satisficing.work() <= share);
        if has_turn || self.satisficing.is_checking() || unexplored.is_some() && self.satisficing.finish() {
            self.satisfice(sim, roots, if has_turn { turn } else { 0 });
            return None;
        }
        if unexplored.is_some() {
            return Some(Answer { found: self.forward.found(roots, &mut self.steps), unexplored, ..Answer::NOTHING });
        }
        let before = self.turn_work;
        let answer = self.search_exactly(sim, roots, limits, turn, is_hopeless || left == 0);
        self.schedule.exact_work += self.turn_work - before;
        self.schedule.largest_piece = self.schedule.largest_piece.max((self.turn_work - before).saturating_sub(turn));
        self.schedule.trend.note(self.schedule.exact_work, self.forward.space.least().unwrap_or(self.forward.cutoff));
        self.schedule.unexplored = answer?.unexplored;
        answer.filter(|answer| answer.unexplored.is_none())
    }

    fn satisfice(&mut self, sim: Simulator<'_, '_>, roots: &[Root], turn: u64) {
        let GroundParts { lifted, mut asker, ground, satisficing, .. } =
            self.parts((sim.present.model, sim.task), roots, Some(sim));
        let (mut setting, before) = (Setting { ground, lifted, asker: &mut asker }, satisficing.work());
        let mut largest = 0;
        while satisficing.standing() == SearchStatus::Searching {
            let (began, is_foreseen) = (satisficing.work(), satisficing.next_piece(lifted.start.len()) > 0);
            satisficing.advance(&mut setting);
            largest = largest.max(if is_foreseen { 0 } else { satisficing.work() - began });
            if satisficing.work() > before + turn || satisficing.next_piece(lifted.start.len()) > 0 {
                break;
            }
        }
        self.schedule.largest_piece = self.schedule.largest_piece.max(largest);
        self.turn_work += self.satisficing.work() - before;
        self.forward.cutoff = self.forward.cutoff.min(self.satisficing.best.map_or(IMPOSSIBLE, |best| best.score));
    }

    /// `None` if there is more to do.
    fn search_exactly(
        &mut self,
        sim: Simulator<'_, '_>,
        roots: &[Root],
        limits: Limits,
        slice: u64,
        is_spent: bool,
    ) -> Option<Answer> {
        let ground = Some(&self.ground).filter(|ground| self.schedule.stage == Stage::Ground && !ground.is_partial);
        let (grounding, tracks_use, techniques) = (&self.grounding, self.schedule.tracks_use, limits.techniques);
        let problem = Problem { sim, roots, grounding, ground, tracks_use, must_use: None, techniques };
        let before = self.forward.work;
        let left = if is_spent { 0 } else { u64::from(limits.work).saturating_sub(self.schedule.work) };
        let answer = self.forward.run(problem, before + left, slice, &mut self.steps);
        self.turn_work += self.forward.work - before;
        if answer.is_paused {
            return None;
        }
        self.nodes += self.forward.space.nodes.len() as u64;
        if answer.found.is_some_and(|found| !self.is_all_of_use(sim, &roots[found.root])) {
            self.schedule.tracks_use = true;
            self.restart_exact(
                sim,
                roots,
                limits,
                self.satisficing.best.map_or(limits.cutoff, |best| best.score.min(limits.cutoff)),
            );
            return None;
        }
        Some(answer)
    }

    pub(super) fn is_all_of_use(&mut self, sim: Simulator<'_, '_>, root: &Root) -> bool {
        self.schedule.tracks_use
            || sim.task.moves.is_empty() && !sim.task.layout.has_ranges
            || self.audit.every_step_is_of_use(sim, root, &self.start, &self.steps)
    }

    /// The exact search's answer, with the other's plan if that is better.
    fn with_satisficing_plan(&mut self, answer: Answer, limits: Limits) -> Answer {
        let Some(best) = self.satisficing.best else { return answer };
        if best.score >= answer.found.map_or(limits.cutoff, |found| found.score) {
            return Answer { has_any_plan: true, ..answer };
        }
        self.steps.clone_from(&self.satisficing.steps);
        Answer { found: Some(best), has_any_plan: true, ..answer }
    }
}
