//! Uniform-cost search for the plan that breaks the conditions of least penalty.
//!
//! It names a shortage that bounds cannot: each need can be met, but not all in one plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::expr::{Clause, Op};
use crate::geometry::Point;
use crate::ids::{Binding, FactId, NONE};
use crate::model::Way;
use crate::plan::ground::{Candidate, Relaxation};
use crate::plan::task::{Operator, Role, State, StepArgs, Travel};
use crate::plan::transition::{Simulator, Variant};
use crate::world::{MovePath, Reach};

/// What a step counts for where it goes entry by entry.
const WORK_WITH_ENTRIES: u32 = 4;

/// A condition that is false when its turn comes.
#[derive(Clone)]
pub(crate) struct Miss<'w> {
    /// `None` is the goal.
    pub way: Option<&'w Way>,
    pub clause: &'w Clause,
    pub target: Binding,
    /// What each of the clause's terms is by then.
    pub values: Vec<i64>,
    /// And each fact that it reads, by its owner. They are filled in once the search is over.
    pub facts: FxHashMap<(FactId, i64), i64>,
    moment: Rc<(State, StepArgs)>,
    /// The step before which it last held.
    pub undone_by: Option<&'w Way>,
    /// The node from which the plan came to it.
    node: usize,
}

#[derive(Clone)]
struct MissNode<'w> {
    state: State,
    misses: Vec<Miss<'w>>,
    is_finished: bool,
    /// Its place among the nodes. Until it has one, its parent's.
    index: usize,
    /// The node before it, and the step from there.
    parent: Option<(usize, &'w Way)>,
}

pub(in crate::plan) struct NearMiss<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    /// By operator.
    pub candidates: &'a [Vec<Candidate>],
    pub relaxation: &'a Relaxation,
    pub goal_target: Binding,
}

impl<'w> NearMiss<'_, 'w> {
    /// It uses up `work`. `None` if that ran out while a plan that breaks nothing was still possible.
    pub fn search(&self, penalty: &mut dyn FnMut(&Miss<'w>) -> usize, work: &mut u32) -> Option<Vec<Miss<'w>>> {
        let (layout, mut start) = (&self.sim.task.layout, State::default());
        layout.start(self.sim.present, &mut start);
        let mut nodes = vec![MissNode { state: start, misses: Vec::new(), is_finished: false, index: 0, parent: None }];
        let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
        let mut weigh = |node: &MissNode<'w>| node.misses.iter().map(&mut *penalty).sum::<usize>();
        let (mut best, mut least) = (None, usize::MAX);
        while let Some(Reverse((so_far, index))) = open.pop().filter(|Reverse((so_far, _))| *so_far < least) {
            if *work == 0 {
                // Doing nothing breaks just the goal, and says nothing of a chain of recipes.
                let says_nothing =
                    |misses: &[Miss<'w>]| self.sim.task.supply.is_some() && misses.iter().all(|it| it.way.is_none());
                best = best.filter(|misses: &Vec<_>| so_far > 0 && !says_nothing(misses));
                break;
            }
            let mut facts = nodes[index].state.clone();
            if self.sim.task.facts_ignore_places {
                layout.set_position(&mut facts, [0.0; 3]);
                layout.set_travel(&mut facts, Travel::NotYet);
            }
            if !closed.insert(facts) {
                continue;
            }
            let mut endings = self.endings(&nodes[index]);
            for mut next in self.successors(&nodes[index]) {
                *work = work.saturating_sub(if self.sim.task.supply.is_some() { WORK_WITH_ENTRIES } else { 1 });
                next.index = nodes.len();
                // A finished plan does not wait its turn, as those of less penalty may never end.
                match next.is_finished {
                    true => endings.extend(self.endings(&next)),
                    false => open.push(Reverse((weigh(&next), next.index))),
                }
                nodes.push(next);
            }
            for ending in endings {
                let total = weigh(&ending);
                if total < least {
                    (best, least) = (Some(ending.misses), total);
                }
            }
        }
        let completed = |miss| Miss { undone_by: self.undoer(&nodes, &miss), facts: self.facts_read(&miss), ..miss };
        Some(best?.into_iter().map(completed).collect())
    }

    fn facts_read(&self, miss: &Miss<'w>) -> FxHashMap<(FactId, i64), i64> {
        let (view, mut facts) = (self.sim.view(&miss.moment.0, miss.moment.1), FxHashMap::default());
        miss.clause.expr.unrolled(&view).walk(&mut |read| {
            if let Op::Fact(fact) | Op::Field(fact) = read.op {
                facts.insert((fact, read.args.first().map_or(NONE, |owner| owner.eval(&view))), read.eval(&view));
            }
        });
        facts
    }

    fn undoer(&self, nodes: &[MissNode<'w>], miss: &Miss<'w>) -> Option<&'w Way> {
        let (sim, condition) = (self.sim, &miss.clause.expr);
        let writes = |way: &Way| way.planned_effects().any(|effect| effect.is_read_by(condition));
        // A node stands for a step and the move before it, so what a move can change is put down to neither.
        if condition.any(&|read| read.op == Op::Distance)
            || sim.task.moves.clone().any(|index| writes(sim.way(&sim.task.operators[index])))
        {
            return None;
        }
        let holds = |node: usize| sim.is_possible(condition, &nodes[node].state, StepArgs::on(miss.target));
        let mut steps = std::iter::successors(nodes[miss.node].parent, |(before, _)| nodes[*before].parent);
        let (_, way) = steps.find(|(before, _)| holds(*before))?;
        (writes(way) && !holds(miss.node)).then_some(way)
    }

    fn endings(&self, node: &MissNode<'w>) -> Vec<MissNode<'w>> {
        let (goal, target) = (self.sim.goal(), self.goal_target);
        if self.sim.task.needs_finish && !node.is_finished {
            return Vec::new();
        }
        let reach = self.sim.present.reach(&goal.aim, target).unwrap_or(Reach::ANYWHERE);
        let mut endings = self.approach(node, target, &reach, true);
        for MissNode { state, misses, .. } in &mut endings {
            self.noting(node, misses, false).note(self.sim, None, &goal.wants, state, StepArgs::on(target));
        }
        endings
    }

    fn successors(&self, node: &MissNode<'w>) -> Vec<MissNode<'w>> {
        let (task, mut all) = (self.sim.task, Vec::new());
        for (index, operator) in task.operators.iter().enumerate().filter(|(_, it)| it.role != Role::Move) {
            let are_alike = operator.ignores_target && operator.is_alike_for_all && task.facts_ignore_places;
            for candidate in self.candidates[index].iter().take(if are_alike { 1 } else { usize::MAX }) {
                let is_opened = self.relaxation.opens(index as u32, candidate.target);
                for mut next in self.approach(node, candidate.target, &candidate.reach, is_opened) {
                    self.sim.step(
                        operator,
                        &mut next.state,
                        candidate.target,
                        &mut self.noting(node, &mut next.misses, false),
                    );
                    next.is_finished = operator.role == Role::Finish;
                    next.parent = Some((node.index, self.sim.way(operator)));
                    all.push(next);
                }
            }
        }
        all
    }

    /// The ways to get in range. With `may_lack_path`, that there is none has been said already.
    fn approach(&self, node: &MissNode<'w>, target: Binding, reach: &Reach, may_lack_path: bool) -> Vec<MissNode<'w>> {
        let sim = self.sim;
        if self.relaxation.needs_no_move || sim.in_range(&node.state, target, reach) {
            return vec![node.clone()];
        }
        let moves = sim.task.moves.clone().filter(|index| !self.candidates[*index].is_empty());
        let go = |operator: &Operator| {
            let mut next = node.clone();
            sim.go(
                operator,
                &mut next.state,
                (target, reach),
                &mut self.noting(node, &mut next.misses, may_lack_path),
            )?;
            Some(next)
        };
        moves.filter_map(|index| go(&sim.task.operators[index])).collect()
    }

    fn noting<'m>(
        &'m self,
        from: &MissNode<'w>,
        misses: &'m mut Vec<Miss<'w>>,
        may_lack_path: bool,
    ) -> NotingMisses<'m, 'w> {
        NotingMisses { relaxation: self.relaxation, node: from.index, misses, may_lack_path }
    }
}

/// A transition that notes each false condition and goes on.
struct NotingMisses<'a, 'w> {
    relaxation: &'a Relaxation,
    node: usize,
    misses: &'a mut Vec<Miss<'w>>,
    may_lack_path: bool,
}

impl<'w> Variant<'w> for NotingMisses<'_, 'w> {
    fn path(
        &mut self,
        sim: Simulator<'_, 'w>,
        mover: &Operator,
        from: Point,
        to: (Binding, &Reach),
    ) -> Option<MovePath> {
        sim.path(mover, from, to).or_else(|| self.may_lack_path.then(|| to.1.straight_path(from)))
    }

    fn price(&mut self, _: Simulator<'_, 'w>, _: &Operator, _: &[i64], _: StepArgs) -> i64 {
        0
    }

    fn meet(&mut self, sim: Simulator<'_, 'w>, operator: &Operator, state: &mut State, step_args: StepArgs) -> bool {
        self.note(sim, Some(sim.way(operator)), &sim.way(operator).requires, state, step_args);
        true
    }
}

impl<'w> NotingMisses<'_, 'w> {
    fn note(
        &mut self,
        sim: Simulator<'_, 'w>,
        way: Option<&'w Way>,
        clauses: &'w [Clause],
        state: &mut State,
        step_args: StepArgs,
    ) {
        let target = if way.is_some_and(|way| way.moves) { Binding::NONE } else { step_args.target };
        for clause in clauses.iter().filter(|clause| !self.relaxation.waives(clause, target)) {
            let is_met = sim.is_possible(&clause.expr, state, step_args) && sim.narrow(&clause.expr, state, step_args);
            if !is_met && !self.misses.iter().any(|miss| miss.clause.key_on(miss.target) == clause.key_on(target)) {
                let view = sim.view(state, step_args);
                let values = clause.terms.iter().map(|term| term.expr.eval(&view)).collect();
                let (facts, moment) = (FxHashMap::default(), Rc::new((state.clone(), step_args)));
                self.misses.push(Miss { way, clause, target, values, facts, moment, undone_by: None, node: self.node });
            }
        }
    }
}
