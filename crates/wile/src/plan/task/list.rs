//! Finds which tasks a domain needs, and refuses before any is built if they would not fit in memory.

use std::collections::hash_map::Entry;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::relevance::{Relevance, Selected, WayIndex};
use crate::expr::Expr;
use crate::ids::GoalId;
use crate::model::{Model, Way};

/// Of a goal and an action that can matter to it. Each takes about 600 bytes.
const MAX_PAIRS: usize = 1_000_000;
/// A task with no action takes the memory of so many pairs.
const PAIRS_IN_A_TASK: usize = 20;
/// An action counts once more for each so many operations in what the planner reads of it.
const OPERATIONS_IN_A_PAIR: usize = 8;

pub(super) struct TaskList {
    /// For each task, its goal's way and what matters to it.
    pub needed: Vec<(usize, Relevance)>,
    /// By type and goal: the task of the goal's first way.
    pub first: Vec<Vec<usize>>,
}

/// The goal at which there came to be too many pairs.
pub(crate) struct TooLarge(pub GoalId);

impl TaskList {
    /// `reads` are by way.
    pub fn new(model: &Model, reads: &[Arc<[Expr]>]) -> Result<TaskList, TooLarge> {
        let weights: Vec<usize> = model.ways.iter().map(weight).collect();
        let (mut list, mut pairs) = (TaskList { needed: Vec::new(), first: Vec::new() }, 0);
        let mut by_actions = FxHashMap::<&[Range<usize>], FxHashMap<Range<usize>, usize>>::default();
        let mut by_selection = FxHashMap::<(usize, Vec<Vec<Selected>>), usize>::default();
        for ty in &model.types {
            let (mut index, mut first) = (None, Vec::with_capacity(ty.goals.len()));
            let known = by_actions.entry(&ty.actions).or_default();
            for ways in &ty.goals {
                if let Some(task) = known.get(ways) {
                    first.push(*task);
                    continue;
                }
                let index = index.get_or_insert_with(|| WayIndex::new(model, ty, reads));
                let mut relevant = Vec::new();
                for goal in &model.goal_ways[ways.clone()] {
                    let relevance = Relevance::new(model, index, goal);
                    pairs += relevance.selected.iter().map(|selected| weights[selected.way]).sum::<usize>();
                    if pairs + PAIRS_IN_A_TASK * (list.needed.len() + relevant.len() + 1) > MAX_PAIRS {
                        return Err(TooLarge(goal.goal));
                    }
                    relevant.push(relevance);
                }
                let selection = relevant.iter().map(|relevance| relevance.selected.clone()).collect();
                let task = match by_selection.entry((ways.start, selection)) {
                    Entry::Occupied(same) => *same.get(),
                    Entry::Vacant(new) => {
                        list.needed.extend(ways.clone().zip(relevant));
                        *new.insert(list.needed.len() - ways.len())
                    }
                };
                known.insert(ways.clone(), task);
                first.push(task);
            }
            list.first.push(first);
        }
        Ok(list)
    }
}

fn weight(way: &Way) -> usize {
    let effects = way.planned_effects().flat_map(|effect| effect.operand().into_iter().chain([&effect.place]));
    let mut operations = 0;
    for expr in way.requires.iter().map(|clause| &clause.expr).chain([&way.cost]).chain(effects) {
        expr.walk(&mut |_| operations += 1);
    }
    1 + operations / OPERATIONS_IN_A_PAIR
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "goals, times the actions that can lead to each, come to more than {MAX_PAIRS}")
    }
}
