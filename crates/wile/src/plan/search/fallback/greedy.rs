//! Greedy construction of a tour: it takes the nearest helpful stop, and backtracks from dead ends.

use serde::{Deserialize, Serialize};

use super::estimator::Estimator;
use super::means_ends::MeansEnds;
use super::tour::{Simulation, Stop, Subproblem, Tour};
use crate::expr::{Expr, FactEffect};
use crate::model::Model;
use crate::plan::task::{CompiledEffect, Role, State, Task, Travel};

/// A construction that is stuck this often without getting further is given up.
const MAX_DEAD_ENDS: usize = 12;
/// How many stops a dead end may take back.
const MAX_BACKTRACK: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Greedy {
    pub means_ends: MeansEnds,
    /// The operators that may make others cheaper or richer, or keep moves open. No need leads to them in time.
    #[serde(skip)]
    enablers: Vec<u32>,
    /// A hash of the facts after each stop, so that a construction does not go round in circles.
    #[serde(skip)]
    seen: Vec<u64>,
    #[serde(skip)]
    spare: State,
}

impl Greedy {
    pub fn reset(&mut self, task: &Task, model: &Model, candidates: usize) {
        self.means_ends.reset(task, model, candidates);
        self.enablers.clear();
        let writers = &self.means_ends.writers;
        for operator in &task.operators {
            let way = &model.ways[operator.way];
            let of_moves = way.requires.iter().filter(|_| operator.role == Role::Move).map(|clause| &clause.expr);
            for expr in way.planned_effects().filter_map(FactEffect::operand).chain([&way.cost]).chain(of_moves) {
                expr.walk(&mut |part: &Expr| {
                    let Some(fact) = part.fact().map(|fact| fact.index()) else { return };
                    let from = &writers[writers.partition_point(|writer| writer.fact < fact)..];
                    for writer in from.iter().take_while(|writer| writer.fact == fact) {
                        if let Err(gap) = self.enablers.binary_search(&writer.operator) {
                            self.enablers.insert(gap, writer.operator);
                        }
                    }
                });
            }
        }
    }

    /// Takes `tour` on to the goal, and gives its cost. It gives up once the two have spent `allowance`.
    pub fn complete(
        &mut self,
        subproblem: Subproblem<'_, '_>,
        tour: &mut Tour,
        simulation: &mut Simulation,
        allowance: u64,
        is_first: bool,
    ) -> Option<i64> {
        let noise = &mut self.means_ends.noise;
        let is_eager = !is_first && noise.draw(4) == 0;
        self.means_ends.is_lazy = noise.draw(2) == 0;
        let mut detour = if is_first || noise.draw(3) == 0 {
            None
        } else {
            self.enablers.get(noise.draw(self.enablers.len())).copied()
        };
        let (mut dead_ends, mut furthest) = (0, 0);
        self.means_ends.pathless.clear();
        tour.rewind_to_end(simulation);
        let here = self.fingerprint(subproblem, simulation);
        self.seen.clear();
        self.seen.resize(tour.stops.len() + 1, here);
        while simulation.spent + self.means_ends.spent < allowance && !tour.is_full() {
            if let Some(cost) = simulation.finish(subproblem) {
                return Some(cost);
            }
            tour.rewind_to_end(simulation);
            let estimator = Estimator::new(subproblem, &simulation.state);
            match detour {
                Some(operator) => self.means_ends.toward_step(&estimator, operator),
                None => _ = self.means_ends.toward_goal(&estimator),
            }
            self.means_ends.helpful.sort_unstable_by_key(|helpful_stop| {
                (helpful_stop.is_early && !is_eager, helpful_stop.rank, helpful_stop.stop.candidate)
            });
            let made = self.take_helpful(subproblem, tour, simulation);
            if let Some(stop) = made {
                detour = detour.filter(|operator| *operator != stop.operator || stop.times == 0);
                continue;
            }
            tour.rewind_to_end(simulation);
            if self.note_pathless(subproblem, simulation) || detour.take().is_some() {
                continue;
            }
            dead_ends = if tour.stops.len() > furthest + MAX_BACKTRACK { 0 } else { dead_ends + 1 };
            if dead_ends == 0 {
                furthest = tour.stops.len();
            } else if dead_ends > MAX_DEAD_ENDS {
                break;
            }
            detour = self.backtrack(subproblem, tour);
            tour.rewind_to_end(simulation);
        }
        None
    }

    /// Follows the first helpful stop that works. Stocks that need no walk are made several at a time, to save analyses.
    fn take_helpful(
        &mut self,
        subproblem: Subproblem<'_, '_>,
        tour: &mut Tour,
        simulation: &mut Simulation,
    ) -> Option<Stop> {
        let mut helpful = 0..self.means_ends.helpful.len();
        let made = helpful.find_map(|helpful_stop| {
            self.try_stop(subproblem, self.means_ends.helpful[helpful_stop].stop, tour, simulation)
        })?;
        let only_adds_in_place = |stop: Stop| {
            let operator = subproblem.operator(stop);
            let only_adds = operator.updates.iter().all(|update| matches!(update, CompiledEffect::AddToWord { .. }));
            operator.role == Role::Step
                && !operator.has_within
                && operator.flags_set | operator.flags_cleared == 0
                && only_adds
        };
        for helpful_stop in helpful.filter(|_| only_adds_in_place(made)) {
            let helpful_stop = self.means_ends.helpful[helpful_stop];
            if !helpful_stop.is_early && only_adds_in_place(helpful_stop.stop) {
                self.try_stop(subproblem, helpful_stop.stop, tour, simulation);
            }
        }
        tour.rewind_to_end(simulation);
        Some(made)
    }

    /// Whether a helpful stop has no path, so that the next analysis will choose another.
    fn note_pathless(&mut self, subproblem: Subproblem<'_, '_>, simulation: &Simulation) -> bool {
        let (Subproblem { sim, grounding, .. }, state) = (subproblem, &simulation.state);
        let MeansEnds { helpful, pathless, .. } = &mut self.means_ends;
        let known = pathless.len();
        for candidate in helpful.iter().filter(|_| sim.present.has_paths()).map(|it| subproblem.candidate(it.stop)) {
            let has_path = |mover: &u32| {
                let action = sim.task.way(sim.present.model, *mover).action;
                sim.present.path_length(action, sim.position(state), candidate.target).is_some()
            };
            if !(sim.in_range(state, &candidate.reach)
                || pathless.contains(&candidate.target)
                || grounding.moves.iter().any(has_path))
            {
                pathless.push(candidate.target);
            }
        }
        pathless.len() > known
    }

    /// Takes back a few stops, and picks something else to do from there.
    fn backtrack(&mut self, subproblem: Subproblem<'_, '_>, tour: &mut Tour) -> Option<u32> {
        let noise = &mut self.means_ends.noise;
        tour.truncate(tour.stops.len().saturating_sub(noise.draw(MAX_BACKTRACK + 1)));
        self.seen.truncate(tour.stops.len() + 1);
        let enabler = self.enablers.get(noise.draw(self.enablers.len())).copied().filter(|_| noise.draw(4) != 0);
        let steps = subproblem.sim.task.moves.start;
        enabler.or_else(|| (steps > 0).then(|| noise.draw(steps) as u32))
    }

    /// Makes as much of a stop as can be made, if that leads somewhere new.
    fn try_stop(
        &mut self,
        subproblem: Subproblem<'_, '_>,
        stop: Stop,
        tour: &mut Tour,
        simulation: &mut Simulation,
    ) -> Option<Stop> {
        let (sim, operator) = (subproblem.sim, subproblem.operator(stop));
        tour.rewind_to_end(simulation);
        simulation.visit(subproblem, Stop { times: 0, ..stop })?;
        let has_gone = !simulation.steps.is_empty();
        let times = (0..stop.times).take_while(|_| simulation.step(subproblem, stop).is_some()).count() as u32;
        let made = Stop { times, ..stop };
        if times == 0 && (!has_gone || sim.task.fuses_moves) {
            return None;
        }
        // A step that fails may have narrowed a range, or gone past the longest plan.
        if times < stop.times && (sim.task.layout.has_ranges || simulation.is_too_far()) {
            tour.rewind_to_end(simulation);
            simulation.visit(subproblem, made)?;
        }
        let facts = self.fingerprint(subproblem, simulation);
        if operator.role == Role::Finish && simulation.has_ended() {
            self.spare.clone_from(&simulation.state);
            if !sim.goal_holds(&mut self.spare, subproblem.root.target, subproblem.root.reach.as_ref()) {
                return None;
            }
        } else if times > 0 && self.seen.contains(&facts) {
            return None;
        }
        simulation.spent += self.seen.len() as u64 / 16;
        self.seen.push(facts);
        tour.push(made, simulation);
        Some(made)
    }

    fn fingerprint(&mut self, subproblem: Subproblem<'_, '_>, simulation: &Simulation) -> u64 {
        let layout = &subproblem.sim.task.layout;
        self.spare.clone_from(&simulation.state);
        if !matches!(layout.travel(&self.spare), Travel::Toward { .. }) {
            layout.set_position(&mut self.spare, [0.0; 3]);
            layout.set_travel(&mut self.spare, Travel::NotYet);
        }
        self.spare
            .iter()
            .fold(0, |hash: u64, word| (hash ^ *word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    }
}
