//! Uniform-cost search: no heuristic, no relevance analysis, no dominance.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

use super::candidates::{Candidate, Problem, Pursuit};
use super::steps::{State, Step, Usefulness, can_close, replay};
use crate::model::Value;

/// The most states that one search may keep.
const NODE_LIMIT: usize = 6_000;

pub struct Solution<'a> {
    pub pursuit: &'a Pursuit,
    pub steps: Vec<Step<'a>>,
    pub score: f64,
}

/// A rank and a score that some plan is known to reach, so that worse ones need no search.
#[derive(Clone, Copy)]
pub struct Bound {
    pub priority: i32,
    pub score: f64,
}

#[derive(Default)]
pub struct Answer<'a> {
    pub best: Option<Solution<'a>>,
    /// A search ran into the node limit, so there may be a better plan than `best`.
    pub cut_short: bool,
}

pub struct OutOfNodes;

pub fn solve<'a>(problem: &'a Problem, mut bound: Option<Bound>) -> Answer<'a> {
    let mut pursuits: Vec<_> = problem.pursuits().collect();
    pursuits.sort_by_key(|pursuit| Reverse(problem.priority(pursuit)));
    let mut answer = Answer::default();
    for pursuit in pursuits {
        let priority = problem.priority(pursuit);
        let worst_score = match bound {
            Some(bound) if priority < bound.priority => break,
            Some(bound) if priority == bound.priority => bound.score,
            _ => f64::INFINITY,
        };
        match cheapest_legal(problem, pursuit, worst_score) {
            Ok(Some(solution)) => {
                bound = Some(Bound { priority, score: solution.score });
                answer.best = Some(solution);
            }
            Ok(None) => {}
            Err(OutOfNodes) => answer.cut_short = true,
        }
    }
    answer
}

/// Waiving usefulness only adds plans, so a cheapest plan that keeps the rule anyway is optimal.
pub fn cheapest_legal<'a>(
    problem: &'a Problem,
    pursuit: &'a Pursuit,
    worst_score: f64,
) -> Result<Option<Solution<'a>>, OutOfNodes> {
    match cheapest(problem, pursuit, worst_score, Usefulness::Waived, None)? {
        Some(solution) if replay(problem, pursuit, &solution.steps).is_err() => {
            cheapest(problem, pursuit, worst_score, Usefulness::Required, None)
        }
        settled => Ok(settled),
    }
}

/// The cheapest among the plans that use `action`.
pub fn cheapest_using<'a>(
    problem: &'a Problem,
    pursuit: &'a Pursuit,
    worst_score: f64,
    action: &Candidate,
) -> Result<Option<Solution<'a>>, OutOfNodes> {
    cheapest(problem, pursuit, worst_score, Usefulness::Required, Some(action))
}

/// A state, and whether the plan has yet to use the action that it must.
type Progress = (State, bool);

struct Node<'a> {
    progress: Rc<Progress>,
    came_from: Option<(usize, Step<'a>)>,
}

fn cheapest<'a>(
    problem: &'a Problem,
    pursuit: &'a Pursuit,
    worst_score: f64,
    usefulness: Usefulness,
    must_use: Option<&Candidate>,
) -> Result<Option<Solution<'a>>, OutOfNodes> {
    let scene = problem.scene;
    let choices = choices(problem, pursuit);
    let start = Rc::new((State::start(scene), must_use.is_some()));
    let mut least_cost = HashMap::<_, Value, BuildHasherDefault<WordHasher>>::default();
    least_cost.insert(Rc::clone(&start), 0);
    let mut nodes = vec![Node { progress: start, came_from: None }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);

    while let Some(Reverse((cost, index))) = queue.pop() {
        let progress = Rc::clone(&nodes[index].progress);
        let (state, owes_use) = &*progress;
        if least_cost[&progress] < cost {
            continue;
        }
        if !owes_use && state.check_complete(scene, &pursuit.goal).is_ok() {
            let (steps, score) = (path_to(&nodes, index), pursuit.score(cost));
            return Ok(Some(Solution { pursuit, steps, score }));
        }
        if nodes.len() > NODE_LIMIT {
            return Err(OutOfNodes);
        }
        for &(step, closes) in &choices {
            let Ok((next, step_cost)) = state.after(scene, step, closes, usefulness) else {
                continue;
            };
            let cost = step_cost.saturating_add(cost);
            let owes_use = *owes_use && !must_use.is_some_and(|action| std::ptr::eq(action, step.action));
            let is_dead_end = next.is_closed() && (owes_use || next.check_complete(scene, &pursuit.goal).is_err());
            let next = (next, owes_use);
            if is_dead_end
                || pursuit.score(cost) > worst_score
                || least_cost.get(&next).is_some_and(|&known| known <= cost)
            {
                continue;
            }
            let progress = Rc::new(next);
            least_cost.insert(Rc::clone(&progress), cost);
            queue.push(Reverse((cost, nodes.len())));
            nodes.push(Node { progress, came_from: Some((index, step)) });
        }
    }
    Ok(None)
}

/// Every step that could be tried, and whether it is taken as what the goal `does`.
fn choices<'a>(problem: &'a Problem, pursuit: &Pursuit) -> Vec<(Step<'a>, bool)> {
    let mut destinations = Vec::new();
    for place in problem.actions.iter().chain([&pursuit.goal]).filter_map(|candidate| candidate.destination) {
        if !destinations.contains(&place) {
            destinations.push(place);
        }
    }
    let mut choices = Vec::new();
    for action in &problem.actions {
        if problem.moves(action) {
            let toward = |&place| (Step { action, destination: Some(place) }, false);
            choices.extend(destinations.iter().map(toward));
            continue;
        }
        let step = Step { action, destination: None };
        choices.push((step, false));
        if can_close(problem.scene, &pursuit.goal, action) {
            choices.push((step, true));
        }
    }
    choices
}

fn path_to<'a>(nodes: &[Node<'a>], mut index: usize) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    while let Some((previous, step)) = nodes[index].came_from {
        steps.push(step);
        index = previous;
    }
    steps.reverse();
    steps
}

/// With the standard hasher, hashing states takes most of the test's time.
#[derive(Default)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
