//! What runs short or is undone, where each need can be met but not all in one plan.

use rustc_hash::FxHashMap;

use super::inquiry::Inquiry;
use super::unmet::Regression;
use super::wording;
use crate::ids::Binding;
use crate::plan::{Miss, Reachable, Relaxation, Task};
use crate::world::Present;

// The penalties for breaking a condition. Leaving out the step that gives one is always the shortest way to break it,
// but shows only a symptom.
const NO_STEP_GIVES_IT: usize = 2;
const HELD_AT_FIRST: usize = 3;
const A_STEP_GIVES_IT: usize = 8;
/// Added, as a step's need says more than the goal's own.
const THE_GOAL_WANTS_IT: usize = 3;

impl Inquiry<'_, '_> {
    /// For a candidate of the goal that the bounds do not rule out.
    pub fn shortages(&mut self, task: &Task, target: Binding, bounds: (&Reachable, &Relaxation)) -> Vec<String> {
        let (present, (_, relaxation)) = (self.present, bounds);
        if !relaxation.is_concrete() {
            return Vec::new();
        }
        let (mut regression, mut known) = (Regression::new(present, task, bounds, target), FxHashMap::default());
        let mut penalty = |miss: &Miss<'_>| {
            *known.entry(miss.clause.key_on(miss.target)).or_insert_with(|| {
                let of_cause = match regression.is_given(miss.clause, miss.target, miss.way) {
                    false => NO_STEP_GIVES_IT,
                    true if miss.clause.expr.holds(&present.on(miss.target)) => HELD_AT_FIRST,
                    true => A_STEP_GIVES_IT,
                };
                of_cause + if miss.way.is_none() { THE_GOAL_WANTS_IT } else { 0 }
            })
        };
        let (allowed, mut left) = (self.allowance(), self.allowance());
        let misses = self.planner.near_miss(present, task, target, relaxation, &mut penalty, &mut left);
        self.spend(allowed - left);
        misses.into_iter().flatten().map(|miss| in_words(present, &miss, target)).collect()
    }
}

fn in_words(present: &Present<'_>, miss: &Miss<'_>, goal_target: Binding) -> String {
    let names_target = ![Binding::NONE, goal_target].contains(&miss.target);
    let values = wording::behind_need(present, miss.clause, &miss.values, miss.target, names_target);
    let need = wording::need(present, miss.clause, miss.way);
    let cause = match miss.undone_by {
        Some(way) => {
            format!("`{}` undoes {need}{}", wording::way_name(present, way), values.replacen(": ", ": by then ", 1))
        }
        None => format!("{need}, is false by then{values}"),
    };
    format!("{}: {cause}", wording::NO_ORDER)
}
