//! The exact search's heuristics on a ground task, and the successors of a state with a bound for each.
//!
//! The steps are bounded by counted landmarks or by LM-cut, whichever says more at the start, and the walk by the tour.

use serde::{Deserialize, Serialize};

use super::answer::Limits;
use super::space::Edge;
use super::stubborn::StubbornSets;
use super::surplus::Surplus;
use crate::geometry::Point;
use crate::plan::heuristic::{CountedLandmarks, LmCut, TourBound};
use crate::plan::lower::{ActionKind, GroundTask, OPERATIONS_A_UNIT};
use crate::plan::soundness::is_work;
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::{Task, Travel};
use crate::plan::technique::Technique;
use crate::plan::transition::Simulator;

/// In one evaluation, under a budget.
const WORK_FOR_TOURS: u64 = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Evaluator {
    pub uses_cuts: bool,
    uses_counts: bool,
    uses_tour: bool,
    prunes_surplus: bool,
    lm_cut: LmCut,
    /// By node: its state in `lm_cut`.
    cut_states: Vec<Option<u32>>,
    tour: TourBound,
    stubborn: StubbornSets,
    /// Operations that have not yet made up a unit.
    spent: u64,
    #[serde(skip)]
    counted: CountedLandmarks,
    #[serde(skip)]
    surplus: Surplus,
    /// Of the latest state.
    #[serde(skip)]
    latest: Evaluation,
}

#[derive(Clone, Debug, Default)]
struct Evaluation {
    values: Vec<i64>,
    shortfalls: Vec<i64>,
    root: u32,
    from: Point,
    has_moved: bool,
    by_cuts: i64,
    by_counts: i64,
    walk: i64,
    applicable: Vec<u32>,
    /// By action: the tour after it, if it is a landmark that can come first.
    onward: Vec<Option<i64>>,
}

/// Lower bounds for one state. Either may be `IMPOSSIBLE`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub steps: i64,
    pub walk: i64,
}

/// A node of the search, as the evaluator knows it.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    pub node: u32,
    pub root: u32,
    pub parent: Option<(u32, Edge)>,
}

impl Evaluator {
    /// Tries the heuristics on the start, and keeps those that are worth their time. Gives its bound on the steps.
    pub fn begin(&mut self, sim: Simulator<'_, '_>, ground: &GroundTask, start: &[i64], limits: Limits) -> i64 {
        let techniques = limits.techniques;
        self.prunes_surplus = techniques.has(Technique::SurplusPruning);
        self.prepare(ground);
        let allowance = if limits.may_pause() { WORK_FOR_TOURS * OPERATIONS_A_UNIT } else { u64::MAX };
        self.tour.begin(ground, &self.counted.sets, sim.position(start), allowance);
        self.stubborn.begin(techniques.has(Technique::StubbornSets) && StubbornSets::suits(sim.task, ground));
        self.spent = 0;
        (self.uses_cuts, self.uses_counts) =
            (techniques.has(Technique::LmCut), techniques.has(Technique::CountedLandmarks));
        self.uses_tour = ground.moves > 0 && techniques.has(Technique::TourBound);
        self.forget_nodes();
        let root = ground.goals.iter().position(|goal| !ground.achievers[*goal].is_empty()).unwrap_or(0) as u32;
        let steps = self.evaluate(sim, ground, Lineage { node: 0, root, parent: None }, start, IMPOSSIBLE).steps;
        let Evaluation { by_cuts, by_counts, .. } = self.latest;
        // Where the two agree at the start, LM-cut mostly says more later, unless there are numbers.
        self.uses_cuts &= !self.uses_counts
            || by_cuts > by_counts
            || by_cuts == by_counts && ground.resources.is_empty() && ground.moves == 0;
        self.uses_counts &= !self.uses_cuts || !ground.resources.is_empty();
        self.forget_nodes();
        steps
    }

    fn prepare(&mut self, ground: &GroundTask) {
        self.lm_cut.prepare(ground);
        self.counted.prepare(ground);
        self.stubborn.prepare(ground);
        self.surplus.prepare(ground, self.prunes_surplus);
        self.latest.onward.clear();
        self.latest.onward.resize(ground.actions.len(), None);
    }

    pub fn forget_nodes(&mut self) {
        self.lm_cut.clear();
        self.cut_states.clear();
    }

    /// Rebuilds what a save leaves out. False if no search could have come to this.
    pub fn restore(&mut self, ground: &GroundTask, task: &Task) -> bool {
        self.prepare(ground);
        self.counted.spent = 0;
        is_work(self.spent)
            && self.lm_cut.is_sound(ground)
            && self.cut_states.iter().flatten().all(|state| *state < self.lm_cut.states())
            && self.stubborn.is_sound(task, ground)
            && self.tour.restore(ground, &self.counted.sets)
    }

    pub fn charge(&mut self, operations: u64) {
        self.spent += operations;
    }

    /// The whole units of work since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        let parts = [&mut self.counted.spent, &mut self.tour.spent, &mut self.stubborn.spent];
        self.spent += self.lm_cut.take_spent() + parts.into_iter().map(std::mem::take).sum::<u64>();
        let work = self.spent / OPERATIONS_A_UNIT;
        self.spent %= OPERATIONS_A_UNIT;
        work
    }

    /// It may stop short once the steps come to `enough`.
    pub fn evaluate(
        &mut self,
        sim: Simulator<'_, '_>,
        ground: &GroundTask,
        lineage: Lineage,
        state: &[i64],
        enough: i64,
    ) -> Estimate {
        let (latest, goal) = (&mut self.latest, ground.goals[lineage.root as usize]);
        ground.read_state(&sim.task.layout, state, &mut latest.values);
        (latest.root, latest.from, latest.has_moved) =
            (lineage.root, sim.position(state), sim.travel(state) != Travel::NotYet);
        let now = ground.at(&latest.values);
        now.relaxed_shortfalls(&mut latest.shortfalls);
        self.spent += 20 + 2 * (ground.conditions.len() + state.len()) as u64 + ground.variables.len() as u64 / 8;
        (latest.by_counts, latest.by_cuts, latest.walk) = (0, 0, 0);
        if self.uses_counts || self.uses_tour {
            latest.by_counts = self.counted.bound(now, &latest.shortfalls, goal);
            if self.uses_tour && latest.by_counts < IMPOSSIBLE {
                latest.walk = self.tour.bound(ground, &self.counted, latest.from);
            }
        }
        if self.uses_cuts && latest.by_counts.max(latest.walk) < enough {
            self.latest.by_cuts = self.cut(ground, lineage, enough - self.latest.walk);
        }
        Estimate { steps: self.latest.by_cuts.max(self.latest.by_counts), walk: self.latest.walk }
    }

    fn cut(&mut self, ground: &GroundTask, Lineage { node, root, parent }: Lineage, enough: i64) -> i64 {
        let state_of = |node: u32| self.cut_states.get(node as usize).copied().flatten();
        if let Some(own) = state_of(node) {
            return self.lm_cut.inherit(Some(own), &[]);
        }
        let taken = parent.map_or([0..0, 0..0], |(_, Edge { travel, step })| {
            [
                travel.map_or(0..0, |_| 0..ground.moves),
                step.map_or(0..0, |step| ground.actions_of(step.operator, step.target)),
            ]
        });
        let kept = self.lm_cut.inherit(parent.and_then(|(parent, _)| state_of(parent)), &taken);
        self.cut_states.resize(self.cut_states.len().max(node as usize + 1), None);
        self.cut_states[node as usize] = Some(self.lm_cut.states());
        (kept + self.lm_cut.complete(ground, &self.latest.shortfalls, ground.goals[root as usize], enough - kept))
            .min(IMPOSSIBLE)
    }

    /// Calls `visit` with each step that may come next in the latest state, and the least that a plan from there then costs.
    pub fn successors(&mut self, ground: &GroundTask, mut visit: impl FnMut(u32, i64)) {
        let Evaluation {
            values, shortfalls, applicable, onward, root, from, has_moved, by_cuts, by_counts, walk, ..
        } = &mut self.latest;
        applicable.clear();
        for watchers in
            (0..shortfalls.len() as u32).filter(|it| shortfalls[*it as usize] == 0).map(|it| &ground.watchers[it])
        {
            let is_open = |id: &&u32| {
                ground.needs[**id].iter().all(|need| shortfalls[*need as usize] == 0)
                    && matches!(ground.action(**id).kind, ActionKind::Step | ActionKind::Finish)
                    && ground.action(**id).serves(*root)
            };
            applicable.extend(watchers.iter().filter(is_open));
            self.spent += 2 + 3 * watchers.len() as u64;
        }
        self.stubborn.prune(ground, shortfalls, ground.goals[*root as usize], applicable);
        self.spent += self.surplus.prune(ground.at(values), shortfalls, applicable);
        applicable.sort_unstable();
        let firsts = || self.tour.ways_on(&self.counted.sets).filter(|_| self.uses_tour);
        firsts().for_each(|(action, cost)| onward[action as usize] = onward[action as usize].max(Some(cost)));
        for &id in applicable.iter() {
            let with =
                |is_used: bool, bound: i64, remaining: &[i64]| if is_used { bound + remaining[id as usize] } else { 0 };
            let steps = with(self.uses_cuts, *by_cuts, self.lm_cut.remaining()).max(with(
                self.uses_counts,
                *by_counts,
                &self.counted.remaining,
            ));
            let through =
                ground.action(id).reach.as_ref().map_or(0, |reach| match reach.shortfall(*from, *has_moved) {
                    ..=0.0 => 0,
                    _ if !self.uses_tour => ground.move_cost.cost(reach.shortfall(*from, *has_moved)),
                    shortfall => {
                        ground.move_cost.cost(shortfall)
                            + onward[id as usize]
                                .unwrap_or_else(|| self.tour.from(ground, &self.counted.sets, reach, applicable.len()))
                    }
                });
            visit(id, (steps + through.max(*walk)).min(IMPOSSIBLE));
            self.spent += 10;
        }
        self.tour
            .ways_on(&self.counted.sets)
            .filter(|_| self.uses_tour)
            .for_each(|(action, _)| onward[action as usize] = None);
    }
}
