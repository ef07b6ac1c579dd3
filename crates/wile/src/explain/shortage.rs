//! What runs short or is undone, where each need can be met but not all in one plan.

use rustc_hash::FxHashMap;

use super::inquiry::Inquiry;
use super::readings::{Readings, bookers};
use super::unmet::Regression;
use super::wording;
use crate::expr::Clause;
use crate::ids::Binding;
use crate::number;
use crate::plan::{Miss, Reachable, Relaxation, Shortage, Task};
use crate::vocabulary::Type;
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
        let (mut regression, mut known) =
            (Regression::new(present, (task, self.catalog), bounds, target), FxHashMap::default());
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
        let misses = misses.unwrap_or_default();
        // One source that has run dry says little where the stock is spread over many.
        let shortage = (*relaxation == Relaxation::default())
            .then(|| self.planner.shortage(present, task, target, allowed))
            .flatten();
        // Entries of different items do not add up.
        let is_telling = |it: &Shortage| match it.owners {
            0 | 1 => misses.is_empty(),
            _ => present.model.words.fact(it.fact).per.is_none(),
        };
        let in_all = shortage.filter(is_telling).and_then(|it| in_all(present, task, &it));
        let others =
            misses.iter().filter(|miss| in_all.as_ref().is_none_or(|(clause, _)| !std::ptr::eq(*clause, miss.clause)));
        let others: Vec<_> = others.map(|miss| in_words(present, miss, target)).collect();
        in_all.map(|(_, text)| text).into_iter().chain(others).collect()
    }
}

/// With the condition that it is about.
fn in_all<'w>(present: &Present<'w>, task: &Task, shortage: &Shortage) -> Option<(&'w Clause, String)> {
    let (way, words) = (task.way(present.model, shortage.operator), &present.model.words);
    let reads_it = |clause: &&Clause| clause.expr.any(&|read| read.fact() == Some(shortage.fact));
    let of_goal = || present.model.goal_ways[task.goal_way].wants.iter().find(reads_it).map(|clause| (clause, None));
    let (clause, asker) = way.requires.iter().find(reads_it).map(|clause| (clause, Some(way))).or_else(of_goal)?;
    let (name, [has, needs]) = (
        words.fact_names.name(shortage.fact.index()),
        [shortage.has, shortage.needs].map(|it| number::to_f64(number::from_f64(it))),
    );
    let supply = match words.fact(shortage.fact).shape.ty {
        Type::Number if shortage.is_room => format!("{name} has room for {has}"),
        Type::Number => format!("{name} has {has} to spend"),
        _ => format!("{name} allows {has} of `{}`", wording::way_name(present, way)),
    };
    let (need, in_all) =
        (wording::need(present, clause, asker, Binding::NONE), if shortage.owners > 1 { " in all" } else { "" });
    let cells = present.world.bookings.cells().into_iter().filter(|cell| cell.fact == shortage.fact);
    let booked = bookers(present, cells).map(|who| format!(" (besides that, {who})")).unwrap_or_default();
    Some((
        clause,
        format!(
            "{}: {need}, runs short: {supply}{in_all}{booked}, and a plan needs at least {needs}",
            wording::NO_ORDER
        ),
    ))
}

fn in_words<'w>(present: &Present<'w>, miss: &Miss<'w>, goal_target: Binding) -> String {
    let names_target = ![Binding::NONE.object, goal_target.object].contains(&miss.target.object);
    let values = wording::behind_need(Readings::by_then(present, miss), miss.clause, names_target);
    let need = wording::need(present, miss.clause, miss.way, miss.target);
    let cause = match miss.undone_by {
        Some(way) => {
            format!("`{}` undoes {need}{}", wording::way_name(present, way), values.replacen(": ", ": by then ", 1))
        }
        None => format!("{need}, is false by then{values}"),
    };
    format!("{}: {cause}", wording::NO_ORDER)
}
