//! Action landmark heuristic, with counts for numbers and greedy cost partitioning. Admissible.
//!
//! It relaxes the abstraction's deletes and the order of steps. Working back from the goal, the achievers of each
//! unmet condition are a landmark. A sole achiever must run so many times, which may raise the demand for what it
//! spends. Several share their costs out, so that none is counted twice. The agent must also travel at least as
//! far as the farthest landmark.

use crate::number::LIMIT;
use crate::plan::ground::{Grounding, Instances, Root};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::{AbstractConditions, AbstractState, Literals, MAX_COUNTERS, NO_FLOOR, Shift, Travel};
use crate::plan::transition::Simulator;

/// Demands can feed each other without end. Stopping early only weakens the bound.
const MAX_PASSES: usize = 12;

/// Buffers for the bound.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct ActionLandmarks {
    /// By operator: how often it must run.
    runs: Vec<i64>,
    /// The operators that must run.
    needed: Vec<u32>,
    /// By operator: what is left of its cost to share out.
    unshared: Vec<i64>,
    /// Needs that have several achievers.
    disjunctive: Vec<Landmark>,
    achievers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Landmark {
    Literal(usize),
    Counter(usize),
}

/// One evaluation.
struct Demand<'a, 'w> {
    sim: Simulator<'a, 'w>,
    instances: &'a [Instances],
    abstract_state: &'a AbstractState,
    asked: Literals,
    floors: [i64; MAX_COUNTERS],
    /// By counter: how much must be gained.
    deficits: [i64; MAX_COUNTERS],
}

impl ActionLandmarks {
    /// The least cost of the steps that are not moves, and of the moves. Either may be `IMPOSSIBLE`.
    pub fn bound(
        &mut self,
        sim: Simulator<'_, '_>,
        grounding: &Grounding,
        index: usize,
        root: &Root,
        state: &[i64],
        abstract_state: &AbstractState,
    ) -> (i64, i64) {
        let instances = grounding.instances(index);
        let mut demand = Demand {
            sim,
            instances,
            abstract_state,
            asked: 0,
            floors: [NO_FLOOR; MAX_COUNTERS],
            deficits: [0; MAX_COUNTERS],
        };
        if self.gather(&mut demand).is_none() {
            return (IMPOSSIBLE, 0);
        }
        let steps = self.price(&demand);

        let (from, has_moved) = (sim.position(state), sim.travel(state) != Travel::NotYet);
        let mut farthest = root.reach.map_or(0.0, |reach| reach.shortfall(from, has_moved));
        // An achiever that is no farther than the farthest landmark so far settles the matter.
        let nearest = |operators: &[u32], enough: f64| {
            let mut nearest = f64::INFINITY;
            for &operator in operators {
                if !sim.task.operators[operator as usize].has_range {
                    return enough;
                }
                for candidate in grounding.candidates_of(&instances[operator as usize]) {
                    let shortfall = candidate.reach.shortfall(from, has_moved);
                    if shortfall <= enough {
                        return enough;
                    }
                    nearest = nearest.min(shortfall);
                }
            }
            nearest
        };
        farthest =
            self.needed.iter().rev().fold(farthest.max(0.0), |farthest, operator| nearest(&[*operator], farthest));
        for index in 0..self.disjunctive.len() {
            demand.achievers(self.disjunctive[index], &mut self.achievers);
            farthest = nearest(&self.achievers, farthest);
        }
        (steps, grounding.move_cost.cost(farthest))
    }

    /// The operators that the latest bound found to be in every plan.
    pub fn needed(&self) -> &[u32] {
        &self.needed
    }

    /// Finds the landmarks. `None` if one has no achiever.
    fn gather(&mut self, demand: &mut Demand<'_, '_>) -> Option<()> {
        let abstraction = &demand.sim.task.abstraction;
        self.needed.drain(..).for_each(|operator| self.runs[operator as usize] = 0);
        self.runs.resize(self.runs.len().max(abstraction.operators.len()), 0);
        self.disjunctive.clear();
        demand.ask(&abstraction.goal);
        let mut settled = demand.abstract_state.literals;
        for _ in 0..MAX_PASSES {
            while let unmet @ 1.. = demand.asked & !settled {
                settled |= 1 << unmet.trailing_zeros();
                self.add_landmark(demand, Landmark::Literal(unmet.trailing_zeros() as usize))?;
            }
            let mut has_grown = false;
            for counter in 0..abstraction.counters.len() {
                let deficit = self.deficit(demand, counter);
                if deficit > demand.deficits[counter] {
                    demand.deficits[counter] = deficit;
                    self.add_landmark(demand, Landmark::Counter(counter))?;
                    has_grown = true;
                }
            }
            if !has_grown {
                break;
            }
        }
        Some(())
    }

    fn add_landmark(&mut self, demand: &mut Demand<'_, '_>, landmark: Landmark) -> Option<()> {
        let operators = &demand.sim.task.abstraction.operators;
        demand.achievers(landmark, &mut self.achievers);
        let (&first, others) = self.achievers.split_first()?;
        if others.is_empty() {
            let runs = match landmark {
                Landmark::Literal(_) => 1,
                Landmark::Counter(counter) => runs_for(demand.deficits[counter], demand.gain(counter, first)),
            };
            if self.runs[first as usize] == 0 {
                self.needed.push(first);
            }
            self.runs[first as usize] = self.runs[first as usize].max(runs);
            demand.ask(&operators[first as usize].needs);
        } else if !self.disjunctive.contains(&landmark) {
            self.disjunctive.push(landmark);
            // Whichever is used, what they all need is needed.
            let needs = |operator: &u32| &operators[*operator as usize].needs;
            demand.asked |= others.iter().fold(needs(&first).literals, |common, other| common & needs(other).literals);
            for &(counter, floor) in &needs(&first).floors {
                let common = others.iter().map(|other| needs(other).floor(counter)).fold(floor, i64::min);
                demand.floors[counter] = demand.floors[counter].max(common);
            }
        }
        Some(())
    }

    /// How much a counter must gain: to reach its highest floor, and to pay for the runs that spend it.
    fn deficit(&self, demand: &Demand<'_, '_>, counter: usize) -> i64 {
        let abstraction = &demand.sim.task.abstraction;
        if demand.floors[counter] == NO_FLOOR {
            return 0;
        }
        let (mut spent, mut left_after) = (0_i64, LIMIT);
        for &operator in &self.needed {
            let abstracted = &abstraction.operators[operator as usize];
            if let Some(&(_, Shift::By(loss @ ..0))) = abstracted.shifts.iter().find(|(other, _)| *other == counter)
                // Only a loss that `min` cannot soften counts in full.
                && let Some(left) = abstracted.needs.floor(counter).checked_add(loss).filter(|left| *left >= abstraction.counters[counter].min)
            {
                spent = spent.saturating_add((-loss).saturating_mul(self.runs[operator as usize])).min(LIMIT);
                left_after = left_after.min(left);
            }
        }
        let through_spending =
            if spent == 0 { NO_FLOOR } else { spent + left_after.max(abstraction.goal.floor(counter)) };
        demand.floors[counter].max(through_spending) - demand.abstract_state.counters[counter]
    }

    fn price(&mut self, demand: &Demand<'_, '_>) -> i64 {
        let cost = |operator: u32| demand.instances[operator as usize].least_cost;
        let add = |total: i64, runs: i64, cost: i64| total.saturating_add(runs.saturating_mul(cost)).min(LIMIT);
        let mut total =
            self.needed.iter().fold(0, |total, &operator| add(total, self.runs[operator as usize], cost(operator)));
        if !self.disjunctive.is_empty() {
            self.unshared.clear();
            self.unshared.extend(demand.instances.iter().map(|span| span.least_cost));
        }
        for &landmark in &self.disjunctive {
            demand.achievers(landmark, &mut self.achievers);
            let gain = |operator: u32| match landmark {
                Landmark::Literal(_) => 1,
                Landmark::Counter(counter) => demand.gain(counter, operator),
            };
            let deficit = if let Landmark::Counter(counter) = landmark { demand.deficits[counter] } else { 1 };
            let left = self.achievers.iter().fold(deficit, |left, &achiever| {
                left.saturating_sub(gain(achiever).saturating_mul(self.runs[achiever as usize]))
            });
            if left > 0 {
                let share =
                    self.achievers.iter().map(|achiever| self.unshared[*achiever as usize]).fold(IMPOSSIBLE, i64::min);
                let by_runs = add(
                    0,
                    runs_for(left, self.achievers.iter().map(|achiever| gain(*achiever)).fold(1, i64::max)),
                    share,
                );
                // Where one achiever is cheap and another gives much, the best price per unit says more.
                let at_rate = |achiever: &u32| {
                    i128::from(self.unshared[*achiever as usize]) * i128::from(left)
                        / i128::from(gain(*achiever).min(left))
                };
                let by_rate =
                    if left == 1 { 0 } else { self.achievers.iter().map(at_rate).fold(LIMIT.into(), i128::min) as i64 };
                total = add(total, 1, by_runs.max(by_rate));
                for &achiever in &self.achievers {
                    let unshared = &mut self.unshared[achiever as usize];
                    *unshared = if by_rate > by_runs { 0 } else { *unshared - share };
                }
            }
        }
        total
    }
}

fn runs_for(deficit: i64, gain: i64) -> i64 {
    (deficit - 1) / gain + 1
}

impl AbstractConditions {
    fn floor(&self, counter: usize) -> i64 {
        self.floors.iter().filter(|(other, _)| *other == counter).map(|(_, floor)| *floor).fold(NO_FLOOR, i64::max)
    }
}

impl Demand<'_, '_> {
    fn ask(&mut self, needs: &AbstractConditions) {
        self.asked |= needs.literals;
        for &(counter, floor) in &needs.floors {
            self.floors[counter] = self.floors[counter].max(floor);
        }
    }

    /// The open operators that may meet `landmark`.
    fn achievers(&self, landmark: Landmark, achievers: &mut Vec<u32>) {
        let abstraction = &self.sim.task.abstraction;
        let is_open = |operator: &u32| self.instances[*operator as usize].least_cost < IMPOSSIBLE;
        achievers.clear();
        match landmark {
            Landmark::Literal(bit) => achievers.extend(abstraction.achievers[bit].iter().copied().filter(is_open)),
            Landmark::Counter(counter) => achievers
                .extend(abstraction.counters[counter].raisers.iter().map(|(raiser, _)| *raiser).filter(is_open)),
        }
    }

    /// The most that one run adds to a counter.
    fn gain(&self, counter: usize, operator: u32) -> i64 {
        let raisers = &self.sim.task.abstraction.counters[counter].raisers;
        let found = raisers.binary_search_by_key(&operator, |(raiser, _)| *raiser);
        found.ok().and_then(|index| raisers[index].1).unwrap_or(i64::MAX)
    }
}
