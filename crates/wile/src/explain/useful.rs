//! The candidates worth explaining, for actions that have further targets or only change entries.
//!
//! Of hundreds of recipes, a goal has a use for a few. The rest get no row.

use rustc_hash::FxHashSet;

use super::catalog::{EntryChange, changes_needed};
use super::choices::{Shortlist, suits_goal};
use super::inquiry::Inquiry;
use super::{barriers, parts, wording};
use crate::WhyNot;
use crate::expr::Clause;
use crate::ids::Binding;
use crate::plan::{Task, UNKNOWN_TARGET};

pub(super) struct UsefulCandidates {
    /// By operator, the candidates that a search is given.
    pub searched: Vec<FxHashSet<Binding>>,
    /// What the goal and those candidates need of entries. `None` if it may be anything.
    changes: Option<Vec<EntryChange>>,
}

impl Inquiry<'_, '_> {
    pub fn usefulness(&mut self, task: &Task, roots: &[Binding]) -> UsefulCandidates {
        let (present, searched) = (self.present, self.planner.searched_candidates(self.present, task, roots));
        let goal = &present.model.goal_ways[task.goal_way];
        let of_steps = task.operator_ids().zip(&searched).flat_map(|(operator, all)| {
            all.iter().map(move |target| (&task.way(present.model, operator).requires, *target))
        });
        let needs = roots.iter().map(|root| (&goal.wants, *root)).chain(of_steps);
        let needs = needs.flat_map(|(clauses, target)| clauses.iter().map(move |clause| (clause, target)));
        let mut seen = FxHashSet::default();
        let needs = needs.filter(|(clause, on)| parts::reads_entries(&clause.expr) && seen.insert(clause.key_on(*on)));
        let of_need =
            |(clause, on): (&Clause, _)| changes_needed(present, task, &clause.expr.unrolled(&present.on(on)), on);
        let mut changes = needs.map(of_need).collect::<Option<Vec<_>>>().map(|all| all.concat());
        let mut known = FxHashSet::default();
        changes.iter_mut().for_each(|all| all.retain(|change| known.insert(*change)));
        UsefulCandidates { searched: searched.into_iter().map(FxHashSet::from_iter).collect(), changes }
    }

    /// For operators of one way. If there are none at all, that is the reason.
    pub fn useful_targets(
        &mut self,
        (task, operators): (&Task, &[u32]),
        goal_targets: &[Binding],
        usefulness: &UsefulCandidates,
        chosen: &[Binding],
    ) -> Vec<Binding> {
        let (present, way) = (self.present, task.way(self.present.model, operators[0]));
        let (aim, listing) = (&way.aim, self.catalog.of(present, task, way));
        if listing.choices.is_empty() {
            self.reject_way(aim, Binding::NONE, (WhyNot::NoTarget, wording::no_target(present, aim)));
            return Vec::new();
        }
        let searched = || operators.iter().map(|operator| &usefulness.searched[*operator as usize]);
        let is_filtered = operators.iter().all(|operator| task.only_changes_entries(*operator));
        let follows_goal = operators.iter().all(|operator| task.follows_goal(*operator));
        let mut pool = match usefulness.changes.as_ref().filter(|_| is_filtered).and_then(|it| listing.givers(it)) {
            Some(givers) => givers.into_iter().chain(searched().flatten().copied()).collect(),
            None => listing.choices.bindings(|it| !follows_goal || goal_targets.iter().any(|goal| goal.object == it)),
        };
        let suits =
            |own| operators.iter().any(|it| goal_targets.iter().any(|goal| suits_goal(present, task, *it, own, *goal)));
        pool.retain(|own| *own != UNKNOWN_TARGET && suits(*own));
        let has_won = self.winner.is_some_and(|winner| winner.goal == self.goal);
        if pool.is_empty() && is_filtered && has_won && chosen.is_empty() {
            self.reject_way(aim, Binding::NONE, (WhyNot::Unmet, "it gives no entry that a plan could use now".into()));
        }
        let is_open = &|target| searched().any(|all| all.contains(&target));
        let is_closed = &|target| !barriers::of_target(present, aim, target, false).is_empty();
        let (rows, others) = Shortlist { aim, is_open, is_closed, chosen }.of(present, pool);
        self.leave_unlisted(others);
        rows
    }
}
