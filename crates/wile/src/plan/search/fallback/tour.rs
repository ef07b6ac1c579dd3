//! A plan as a list of stops, and how it is walked under the real rules.

use serde::{Deserialize, Serialize};

use crate::number;
pub(super) use crate::plan::MAX_STEPS;
use crate::plan::PlanStep;
use crate::plan::candidates::Reach;
use crate::plan::ground::{Candidate, Grounding};
use crate::plan::revival::{Inspector, is_cost};
use crate::plan::roots::Root;
use crate::plan::simulate::Simulator;
use crate::plan::state::{Focus, State, Travel};
use crate::plan::task::{Operator, Role};

/// So that the states kept along a tour take 8 MB at most.
const MAX_WORDS: usize = 1 << 20;
/// What a step counts for, in the fallback's small change.
const COST_OF_A_STEP: u64 = 6;

/// One candidate of the goal to plan for.
#[derive(Clone, Copy)]
pub(super) struct Job<'a, 'w> {
    pub sim: Simulator<'a, 'w>,
    pub grounding: &'a Grounding,
    pub root: &'a Root,
    pub index: usize,
}

impl<'a> Job<'a, '_> {
    pub fn operator(&self, stop: Stop) -> &'a Operator {
        &self.sim.task.operators[stop.operator as usize]
    }

    pub fn candidate(&self, stop: Stop) -> &'a Candidate {
        &self.grounding.candidates[stop.candidate as usize]
    }

    /// One run of the operator on each of its candidates.
    pub fn stops(&self, operator: u32) -> impl ExactSizeIterator<Item = Stop> + use<> {
        let candidates = self.grounding.offers(self.index)[operator as usize].indices();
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
pub(super) struct Walker {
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
}

impl Walker {
    /// On failure the state is spoilt, here and below.
    pub fn visit(&mut self, job: Job<'_, '_>, stop: Stop) -> Option<()> {
        let candidate = job.candidate(stop);
        if job.operator(stop).has_within {
            self.approach(job, candidate.target, &candidate.reach)?;
        }
        (0..stop.times).try_for_each(|_| self.step(job, stop))
    }

    /// Goes to the goal's place, if it has one. The plan's cost if the goal then holds.
    pub fn finish(&mut self, job: Job<'_, '_>) -> Option<i64> {
        let Job { sim, root, .. } = job;
        if self.has_ended != sim.task.needs_finish {
            return None;
        }
        if let Some(reach) = &root.reach {
            self.approach(job, root.target, reach)?;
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
    pub fn step(&mut self, job: Job<'_, '_>, stop: Stop) -> Option<()> {
        let (sim, operator, target) = (job.sim, job.operator(stop), job.candidate(stop).target);
        self.spent += COST_OF_A_STEP * (1 + u64::from(!operator.ignores_target)) / 2 + self.state.len() as u64 / 32;
        let cost = sim.begin(operator, &mut self.state, Focus::on(target))?;
        self.spare.clone_from(&self.state);
        sim.apply(operator, &mut self.state, Focus::on(target));
        if operator.role == Role::Step && self.state == self.spare {
            return None;
        }
        if operator.has_within {
            sim.settle(&mut self.state);
        }
        self.note(PlanStep { operator: stop.operator, target, cost })?;
        self.has_ended = operator.role == Role::Finish;
        Some(())
    }

    /// Gets within reach by the cheapest move that is open.
    fn approach(&mut self, Job { sim, grounding, .. }: Job<'_, '_>, target: i64, reach: &Reach) -> Option<()> {
        if sim.can_come_next(&self.state, target, reach) {
            return Some(());
        }
        if matches!(sim.travel(&self.state), Travel::Toward { .. }) {
            return None;
        }
        let priced = grounding.moves.iter().filter_map(|&id| {
            let mover = &sim.task.operators[id as usize];
            self.spent += COST_OF_A_STEP;
            if !mover.requires.flags_hold(self.state[0]) || sim.present.move_barrier(sim.way(mover), target).is_some() {
                return None;
            }
            let focus = sim.route(mover, &self.state, target, reach)?;
            self.spare.clone_from(&self.state);
            Some((sim.begin(mover, &mut self.spare, focus)?, id, focus))
        });
        let (cost, id, focus) = priced.min_by_key(|(cost, ..)| *cost)?;
        let mover = &sim.task.operators[id as usize];
        sim.meet(&mover.requires, &mut self.state, focus);
        sim.apply(mover, &mut self.state, focus);
        sim.arrive(&mut self.state, target, reach);
        self.note(PlanStep { operator: id, target, cost })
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
    marks: Vec<Mark>,
    words: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Mark {
    /// Among the words.
    start: usize,
    end: usize,
    cost: i64,
    depth: u32,
    has_ended: bool,
}

impl Tour {
    pub fn begin(&mut self, start: &[i64], walker: &mut Walker) {
        self.stops.clear();
        self.marks.clear();
        self.marks.push(Mark { end: start.len(), ..Mark::default() });
        start.clone_into(&mut self.words);
        self.recall(0, walker);
    }

    /// Adds a stop that `walker` has just made.
    pub fn push(&mut self, stop: Stop, walker: &Walker) {
        let (start, &Walker { cost, depth, has_ended, .. }) = (self.words.len(), walker);
        self.words.extend_from_slice(&walker.state);
        self.marks.push(Mark { start, end: self.words.len(), cost, depth, has_ended });
        self.stops.push(stop);
    }

    pub fn is_sound(&self, inspector: Inspector<'_>) -> bool {
        let is_stop = |stop: &Stop| {
            inspector.is_operator(stop.operator)
                && (stop.candidate as usize) < inspector.candidates
                && stop.times <= MAX_STEPS
        };
        let is_mark = |mark: &Mark| {
            self.words.get(mark.start..mark.end).is_some_and(|state| inspector.is_state(state))
                && is_cost(mark.cost)
                && mark.depth <= MAX_STEPS
        };
        self.marks.len() == self.stops.len() + 1
            && self.stops.iter().all(is_stop)
            && self.marks.iter().all(is_mark)
            && self.marks.is_sorted_by(|one, next| one.end <= next.start)
    }

    pub fn is_full(&self) -> bool {
        self.words.len() > MAX_WORDS
    }

    /// Puts `walker` where it was after so many stops.
    pub fn recall(&self, stops: usize, walker: &mut Walker) {
        let mark = self.marks[stops];
        self.words[mark.start..mark.end].clone_into(&mut walker.state);
        (walker.cost, walker.depth, walker.has_ended) = (mark.cost, mark.depth, mark.has_ended);
        walker.steps.clear();
        walker.spent += 1;
    }

    pub fn recall_end(&self, walker: &mut Walker) {
        self.recall(self.stops.len(), walker);
    }

    pub fn truncate(&mut self, stops: usize) {
        self.stops.truncate(stops);
        self.marks.truncate(stops + 1);
        self.words.truncate(self.marks[stops].end);
    }

    /// Becomes the first stops of `other`.
    pub fn copy_from(&mut self, other: &Tour, stops: usize) {
        other.stops[..stops].clone_into(&mut self.stops);
        other.marks[..=stops].clone_into(&mut self.marks);
        other.words[..other.marks[stops].end].clone_into(&mut self.words);
    }

    /// Makes one stop of the last two if they are at the same candidate, so that they move together.
    pub fn join_last(&mut self) {
        if let [.., one, other] = &mut self.stops[..]
            && (one.operator, one.candidate) == (other.operator, other.candidate)
        {
            one.times += other.times;
            self.marks.swap_remove(self.stops.len() - 1);
            self.stops.pop();
        }
    }
}
