//! Measures the planner: the work of decisions by goal, for `wile bench`, and the heuristics' values.

use super::planner::{Planner, Scratch};
use crate::ids::GoalId;
use crate::plan::ground::find_roots;
use crate::plan::search::StateBounds;
use crate::plan::task::Task;
use crate::plan::transition::Simulator;
use crate::world::{Present, Waiver};

/// What planning took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// In the units of a budget.
    pub work: u64,
    /// The states that searches made.
    pub nodes: u64,
    /// The goal's targets, and the pairs of action and target that searches could use.
    pub candidates: u64,
    /// Questions to the game's sensors.
    pub sensor_calls: u64,
    /// Questions to the game about paths.
    pub path_questions: u64,
}

/// The efforts of one decision.
#[derive(Clone, Debug)]
pub(crate) struct Profiler {
    pub by_goal: Vec<Effort>,
    /// The planner's counts at the latest charge.
    charged: Effort,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, more: Effort) {
        *self = self.combine(more, |a, b| a + b);
    }
}

impl Effort {
    fn combine(self, other: Effort, with: fn(u64, u64) -> u64) -> Effort {
        Effort {
            work: with(self.work, other.work),
            nodes: with(self.nodes, other.nodes),
            candidates: with(self.candidates, other.candidates),
            sensor_calls: with(self.sensor_calls, other.sensor_calls),
            path_questions: with(self.path_questions, other.path_questions),
        }
    }
}

impl Planner {
    /// Of the task's first few candidates, each with up to `most` states.
    pub fn bounds_at_every_state(&mut self, present: &Present<'_>, task: &Task, most: usize) -> Vec<StateBounds> {
        let (sim, Scratch { search, roots, .. }) = (Simulator { task, present }, &mut self.scratch);
        find_roots(sim, Waiver::None, &mut search.finder, roots);
        roots.iter().take(2).flat_map(|root| search.bounds_at_every_state(sim, root, most)).collect()
    }

    /// Has the next decision charge its work to its goals.
    pub fn start_profiling(&mut self, present: &Present<'_>) {
        let charged = Effort { work: 0, ..self.counts(present) };
        self.profiler =
            Some(Box::new(Profiler { by_goal: vec![Effort::default(); present.model.names.goals.len()], charged }));
    }

    /// Puts all that was done since the latest charge down to `goal`.
    #[inline]
    pub(super) fn charge(&mut self, goal: GoalId, present: &Present<'_>) {
        if self.profiler.is_some() {
            self.write_charge(goal, present);
        }
    }

    #[cold]
    fn write_charge(&mut self, goal: GoalId, present: &Present<'_>) {
        let counts = self.counts(present);
        if let Some(profiler) = &mut self.profiler {
            profiler.by_goal[goal.index()] += counts.combine(profiler.charged, u64::saturating_sub);
            profiler.charged = counts;
        }
    }

    fn counts(&self, present: &Present<'_>) -> Effort {
        let [sensor_calls, path_questions] = present.questions_answered().map(|count| count as u64);
        let search = &self.scratch.search;
        Effort {
            work: search.work().units_rounded_up(),
            nodes: search.nodes,
            candidates: search.candidates,
            sensor_calls,
            path_questions,
        }
    }
}
