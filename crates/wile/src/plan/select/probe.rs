//! Single questions for explanations, which a decision answers only in passing or not at all.

use rustc_hash::FxHashSet;

use super::planner::Planner;
use crate::expr::Clause;
use crate::ids::Binding;
use crate::plan::ground::{Candidate, Extent, Relaxation, Root, bid_floor, find_roots};
use crate::plan::heuristic::{Reachable, Shortage};
use crate::plan::search::{Limits, Miss, NearMiss};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::Task;
use crate::plan::transition::Simulator;
use crate::world::{Asking, BidFloor, Present, Waiver};

/// What a search for one alternative's best score came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Score(i64),
    /// It ran out of work. There may be no plan.
    AtLeast(i64),
    NoPlan,
}

impl Task {
    /// Whether a search is given only those candidates of the operator that change some entry that matters.
    pub fn only_changes_entries(&self, operator: u32) -> bool {
        self.supply.as_ref().is_some_and(|supply| supply.operators[operator as usize].is_filtered)
    }
}

impl Planner {
    /// By operator, the whole bindings that a search for these candidates of the goal would be given.
    pub fn searched_candidates(
        &mut self,
        present: &Present<'_>,
        task: &Task,
        targets: &[Binding],
    ) -> Vec<Vec<Binding>> {
        let found = self.candidates(Simulator { task, present }, targets, &Relaxation::default());
        found.into_iter().map(|all| all.into_iter().map(|candidate| candidate.target).collect()).collect()
    }

    /// What any plan scores at least, by the distance to its target if that `is_given`.
    pub fn bid_floor(&mut self, present: &Present<'_>, task: &Task, is_given: bool, reads_team: bool) -> BidFloor {
        let sim = Simulator { task, present };
        bid_floor(sim, if reads_team { 0 } else { self.scratch.search.steps_for_any_root(sim) }, is_given)
    }

    /// The candidates of a goal that a decision would search.
    pub fn root_targets(&mut self, present: &Present<'_>, task: &Task, waiver: Waiver) -> Vec<Binding> {
        let sim = Simulator { task, present };
        self.as_widened(task, |planner| {
            find_roots(sim, waiver, &mut planner.scratch.search.finder, &mut planner.scratch.roots)
        });
        self.scratch.roots.iter().map(|root| root.target).collect()
    }

    /// The targets of an operator that a search would be given, without further targets.
    pub fn action_targets(&mut self, present: &Present<'_>, task: &Task, operator: u32) -> Vec<Binding> {
        let (aim, mut kept) = (&task.way(present.model, operator).aim, Vec::new());
        self.as_widened(task, |planner| {
            planner.scratch.search.finder.find(
                present,
                aim,
                Extent::ALL,
                |target| present.target_barrier(aim, target),
                |target| task.may_use(present, operator, target),
                |target, _| {
                    kept.push(target);
                    true
                },
            )
        });
        kept
    }

    fn candidates(
        &mut self,
        sim: Simulator<'_, '_>,
        targets: &[Binding],
        relaxation: &Relaxation,
    ) -> Vec<Vec<Candidate>> {
        let roots: Vec<_> = targets.iter().map(|target| Root::new(sim.present, sim.goal(), *target)).collect();
        let found = self.as_widened(sim.task, |planner| {
            let mut found = planner.scratch.search.all_candidates(sim, &roots);
            for (operator, candidates) in sim.task.operator_ids().zip(&mut found) {
                planner.add_waived(sim, operator, targets, relaxation, candidates);
            }
            found
        });
        relaxation.candidates(sim, found)
    }

    /// A search is not given the candidates that fail a condition which no step changes. Waiving it brings them back.
    fn add_waived(
        &mut self,
        Simulator { task, present }: Simulator<'_, '_>,
        operator: u32,
        goal_targets: &[Binding],
        relaxation: &Relaxation,
        candidates: &mut Vec<Candidate>,
    ) {
        let way = task.way(present.model, operator);
        let has_further = !way.aim.further.is_empty();
        // Further targets multiply, so they are gone through only if some may have been left out.
        let is_touched = |clause: &Clause| {
            let mut has_fixed_part = !has_further;
            clause.expr.conjuncts(&mut |part| has_fixed_part |= !task.layout.varies(part));
            has_fixed_part && relaxation.touches(clause)
        };
        if !way.requires.iter().any(is_touched) || present.barrier(&way.aim).is_some() {
            return;
        }
        let known: FxHashSet<_> = candidates.iter().map(|candidate| candidate.target).collect();
        let suits = |own: Binding, goal: &Binding| {
            let [here, there] = [own, *goal].map(|binding| present.world.further(binding));
            (!task.follows_goal(operator) || goal.object == own.object)
                && task.operators[operator as usize].ties.iter().all(|(own, theirs)| here[*own] == there[*theirs])
        };
        let is_waived = |target| {
            (!task.operators[operator as usize].is_per_root() || goal_targets.iter().any(|goal| suits(target, goal)))
                && way.requires.iter().any(|clause| relaxation.waives(clause, target))
        };
        let barrier = |target| present.target_barrier(&way.aim, target);
        let may_use = |target| has_further || is_waived(target);
        self.scratch.search.finder.find(present, &way.aim, Extent::ALL, barrier, may_use, |bare, at| {
            for target in present.completions(&way.aim, bare) {
                if is_waived(target) && !known.contains(&target) && (!has_further || barrier(target).is_none()) {
                    candidates.push(Candidate { target, reach: present.reach_at(&way.aim, target, at), least_cost: 0 });
                }
            }
            true
        });
    }

    /// What the facts could ever become in plans for these candidates of the goal, and the work that it took.
    pub fn reachable(
        &mut self,
        present: &Present<'_>,
        task: &Task,
        targets: &[Binding],
        relaxation: &Relaxation,
    ) -> (Reachable, u32) {
        let sim = Simulator { task, present };
        let candidates = self.candidates(sim, targets, relaxation);
        let work = candidates.iter().map(|candidates| 1 + candidates.len() as u32).sum();
        (Reachable::given(sim, &candidates, relaxation), work)
    }

    /// The conditions of least `penalty` that a plan for this candidate must break, if found within `work`, which it uses up.
    pub fn near_miss<'w>(
        &mut self,
        present: &Present<'w>,
        task: &Task,
        target: Binding,
        relaxation: &Relaxation,
        penalty: &mut dyn FnMut(&Miss<'w>) -> usize,
        work: &mut u32,
    ) -> Option<Vec<Miss<'w>>> {
        let sim = Simulator { task, present };
        let candidates = &self.candidates(sim, &[target], relaxation);
        present.with_asking(Asking::Only, || {
            NearMiss { sim, candidates, relaxation, goal_target: target }.search(penalty, work)
        })
    }

    /// The stock that is too small for any plan for this candidate, if that can be shown within `work`.
    pub fn shortage(&mut self, present: &Present<'_>, task: &Task, target: Binding, work: u32) -> Option<Shortage> {
        let sim = Simulator { task, present };
        self.as_widened(task, |planner| {
            planner.scratch.search.shortage(sim, &[Root::new(present, sim.goal(), target)], work)
        })
    }

    /// Searches one candidate of the goal, and says how much work that took.
    ///
    /// `must_use` keeps to the plans that use a way on a target; for a move, on any.
    pub fn probe(
        &mut self,
        present: &Present<'_>,
        task: &Task,
        target: Binding,
        must_use: Option<(usize, Binding)>,
        work: u32,
    ) -> (Probe, u32) {
        let sim = Simulator { task, present };
        let (roots, limits) = (
            [Root::new(present, sim.goal(), target)],
            Limits::without_pauses(IMPOSSIBLE, work, self.settings.techniques),
        );
        self.scratch.search.take_work();
        let search = |planner: &mut Planner| {
            let answer = planner.as_widened(task, |planner| match must_use {
                Some(step) => planner.scratch.search.solve_using(sim, &roots, step, limits),
                None => planner.scratch.search.solve(sim, &roots, limits),
            });
            match (answer.unexplored, answer.found) {
                (least, Some(found)) if least.is_none_or(|least| found.score <= least) => {
                    (Probe::Score(found.score), Some(found.cost))
                }
                (Some(least), _) => (Probe::AtLeast(least), None),
                (None, _) => (Probe::NoPlan, None),
            }
        };
        let probe = if present.has_paths() { self.probe_lazily(sim, target, search) } else { search(self).0 };
        (probe, self.scratch.search.take_work())
    }
}
