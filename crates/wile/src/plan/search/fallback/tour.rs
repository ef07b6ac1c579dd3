//! A plan as a list of stops, and how it is walked under the real rules.

use serde::{Deserialize, Serialize};

use crate::ids::Binding;
use crate::number;
use crate::plan::ground::{Candidate, Grounding, Root};
use crate::plan::soundness::{Soundness, is_cost};
use crate::plan::step::{MAX_STEPS, PlanStep};
use crate::plan::task::{Operator, Role, State, Travel};
use crate::plan::technique::Techniques;
use crate::plan::transition::{Compared, Simulator, Usual};
use crate::world::Reach;

/// So that the states kept along a tour take 8 MB at most.
const MAX_WORDS: usize = 1 << 20;
/// What a step counts for, in the fallback's small change.
const COST_OF_A_STEP: u64 = 6;

/// One candidate of the goal to plan for.
#[derive(Clone, Copy)]
pub(super) struct Subproblem<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    pub grounding: &'a Grounding,
    pub root: &'a Root,
    pub index: usize,
    pub techniques: Techniques,
}

impl<'a> Subproblem<'a, '_> {
    pub fn operator(&self, stop: Stop) -> &'a Operator {
        &self.sim.task.operators[stop.operator as usize]
    }

    pub fn candidate(&self, stop: Stop) -> &'a Candidate {
        &self.grounding.candidates[stop.candidate as usize]
    }

    /// One run of the operator on each of its candidates.
    pub fn stops(&self, operator: u32) -> impl ExactSizeIterator<Item = Stop> + use<> {
        let candidates = self.grounding.instances(self.index)[operator as usize].indices();
        candidates.map(move |candidate| Stop { operator, candidate: candidate as u32, times: 1 })
    }
}

/// Going to a candidate, if need be, and taking one step there so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stop {
    pub operator: u32,
    /// Among the grounding's.
    pub candidate: u32,
    /// Zero only goes there, so that other steps can come between the move and the step.
    pub times: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Simulation {
    #[serde(skip)]
    pub state: State,
    #[serde(skip)]
    pub cost: i64,
    /// Since it was last put somewhere.
    #[serde(skip)]
    pub steps: Vec<PlanStep>,
    pub spent: u64,
    #[serde(skip)]
    depth: u32,
    /// It has taken what the goal `does`.
    #[serde(skip)]
    has_ended: bool,
    #[serde(skip)]
    spare: State,
    /// After the cheapest move so far.
    #[serde(skip)]
    moved: State,
}

impl Simulation {
    /// On failure the state is spoilt, here and below.
    pub fn visit(&mut self, subproblem: Subproblem<'_, '_>, stop: Stop) -> Option<()> {
        let candidate = subproblem.candidate(stop);
        if subproblem.operator(stop).has_within {
            self.approach(subproblem, candidate.target, &candidate.reach)?;
        }
        (0..stop.times).try_for_each(|_| self.step(subproblem, stop))
    }

    /// Goes to the goal's place, if it has one. The plan's cost if the goal then holds.
    pub fn finish(&mut self, subproblem: Subproblem<'_, '_>) -> Option<i64> {
        let Subproblem { sim, root, .. } = subproblem;
        if self.has_ended != sim.task.needs_finish {
            return None;
        }
        if let Some(reach) = &root.reach {
            self.approach(subproblem, root.target, reach)?;
        }
        sim.goal_holds(&mut self.state, root.target, root.reach.as_ref()).then_some(self.cost)
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn is_too_far(&self) -> bool {
        self.depth > MAX_STEPS
    }

    /// Takes the stop's step once, where the agent stands.
    pub fn step(&mut self, subproblem: Subproblem<'_, '_>, stop: Stop) -> Option<()> {
        let (sim, operator, target) = (subproblem.sim, subproblem.operator(stop), subproblem.candidate(stop).target);
        self.spent += COST_OF_A_STEP * (1 + u64::from(!operator.ignores_target)) / 2 + self.state.len() as u64 / 32;
        let mut compared = Compared::with(&mut self.spare);
        let cost = sim.step(operator, &mut self.state, target, &mut compared)?;
        if operator.role == Role::Step && !compared.has_changed {
            return None;
        }
        self.note(PlanStep { operator: stop.operator, target, cost })?;
        self.has_ended = operator.role == Role::Finish;
        Some(())
    }

    /// Gets within reach by the cheapest move that is open.
    fn approach(
        &mut self,
        Subproblem { sim, grounding, .. }: Subproblem<'_, '_>,
        target: Binding,
        reach: &Reach,
    ) -> Option<()> {
        if sim.can_come_next(&self.state, target, reach) {
            return Some(());
        }
        if matches!(sim.travel(&self.state), Travel::Toward { .. }) {
            return None;
        }
        let mut best: Option<PlanStep> = None;
        for &id in &grounding.moves {
            let mover = &sim.task.operators[id as usize];
            self.spent += COST_OF_A_STEP;
            self.spare.clone_from(&self.state);
            if sim.may_go(mover, &self.state, target)
                && let Some(cost) = sim.go(mover, &mut self.spare, (target, reach), &mut Usual)
                && best.is_none_or(|best| cost < best.cost)
            {
                best = Some(PlanStep { operator: id, target, cost });
                std::mem::swap(&mut self.spare, &mut self.moved);
            }
        }
        let step = best?;
        std::mem::swap(&mut self.state, &mut self.moved);
        self.note(step)
    }

    fn note(&mut self, step: PlanStep) -> Option<()> {
        self.steps.push(step);
        (self.cost, self.depth) = (number::add(self.cost, step.cost), self.depth + 1);
        (!self.has_ended && !self.is_too_far()).then_some(())
    }
}

/// Stops, with the state before each and after the last, so that a change is walked only from where it starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tour {
    pub stops: Vec<Stop>,
    checkpoints: Vec<Checkpoint>,
    words: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Checkpoint {
    /// Among the words.
    start: usize,
    end: usize,
    cost: i64,
    depth: u32,
    has_ended: bool,
}

impl Tour {
    pub fn begin(&mut self, start: &[i64], simulation: &mut Simulation) {
        self.stops.clear();
        self.checkpoints.clear();
        self.checkpoints.push(Checkpoint { end: start.len(), ..Checkpoint::default() });
        start.clone_into(&mut self.words);
        self.rewind(0, simulation);
    }

    /// Adds a stop that `simulation` has just made.
    pub fn push(&mut self, stop: Stop, simulation: &Simulation) {
        let (start, &Simulation { cost, depth, has_ended, .. }) = (self.words.len(), simulation);
        self.words.extend_from_slice(&simulation.state);
        self.checkpoints.push(Checkpoint { start, end: self.words.len(), cost, depth, has_ended });
        self.stops.push(stop);
    }

    pub fn is_sound(&self, check: Soundness<'_>) -> bool {
        let is_stop = |stop: &Stop| {
            check.is_operator(stop.operator) && (stop.candidate as usize) < check.candidates && stop.times <= MAX_STEPS
        };
        let is_checkpoint = |checkpoint: &Checkpoint| {
            self.words.get(checkpoint.start..checkpoint.end).is_some_and(|state| check.is_state(state))
                && is_cost(checkpoint.cost)
                && checkpoint.depth <= MAX_STEPS
        };
        self.checkpoints.len() == self.stops.len() + 1
            && self.stops.iter().all(is_stop)
            && self.checkpoints.iter().all(is_checkpoint)
            && self.checkpoints.is_sorted_by(|one, next| one.end <= next.start)
    }

    pub fn is_full(&self) -> bool {
        self.words.len() > MAX_WORDS
    }

    /// Puts `simulation` where it was after so many stops.
    pub fn rewind(&self, stops: usize, simulation: &mut Simulation) {
        let checkpoint = self.checkpoints[stops];
        self.words[checkpoint.start..checkpoint.end].clone_into(&mut simulation.state);
        (simulation.cost, simulation.depth, simulation.has_ended) =
            (checkpoint.cost, checkpoint.depth, checkpoint.has_ended);
        simulation.steps.clear();
        simulation.spent += 1;
    }

    pub fn rewind_to_end(&self, simulation: &mut Simulation) {
        self.rewind(self.stops.len(), simulation);
    }

    pub fn truncate(&mut self, stops: usize) {
        self.stops.truncate(stops);
        self.checkpoints.truncate(stops + 1);
        self.words.truncate(self.checkpoints[stops].end);
    }

    /// Becomes the first stops of `other`.
    pub fn copy_from(&mut self, other: &Tour, stops: usize) {
        other.stops[..stops].clone_into(&mut self.stops);
        other.checkpoints[..=stops].clone_into(&mut self.checkpoints);
        other.words[..other.checkpoints[stops].end].clone_into(&mut self.words);
    }

    /// Makes one stop of the last two if they are at the same candidate, so that they move together.
    pub fn join_last(&mut self) {
        if let [.., one, other] = &mut self.stops[..]
            && (one.operator, one.candidate) == (other.operator, other.candidate)
        {
            one.times += other.times;
            self.checkpoints.swap_remove(self.stops.len() - 1);
            self.stops.pop();
        }
    }
}
