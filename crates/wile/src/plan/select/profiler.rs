//! Charges the work of decisions to goals, for `wile bench`.

use super::planner::Planner;
use crate::ids::GoalId;
use crate::world::Present;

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
    /// Has the next decision write a bill.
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
            work: search.work_done,
            nodes: search.nodes,
            candidates: search.candidates,
            sensor_calls,
            path_questions,
        }
    }
}
