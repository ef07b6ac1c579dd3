//! Why an action, or an option or candidate of it, is not in the plan.

use rustc_hash::FxHashSet;

use super::barriers::{self, joined};
use super::choices::{MAX_CANDIDATES, suits_goal};
use super::inquiry::{Inquiry, Winner};
use super::unmet::{Regression, in_words};
use super::wiring::Wiring;
use crate::WhyNot;
use crate::ids::{Binding, NONE};
use crate::model::Way;
use crate::plan::{Reachable, Relaxation};
use crate::world::Waiver;

impl Inquiry<'_, '_> {
    /// Goes through the actions that can serve a goal, whose candidates are `roots`.
    ///
    /// Only the chosen goal's are priced, unless `closed` says why they could not win at any price.
    /// For another goal, its own score says that they lose.
    pub fn actions(
        &mut self,
        index: usize,
        roots: &[Binding],
        reachable: &Reachable,
        closed: Option<(WhyNot, String)>,
    ) {
        let (present, task) = (self.present, self.tasks.get(index));
        let winner = self.winner.filter(|winner| winner.task == index);
        // What a goal `does` may be an operator twice, as an earlier step too.
        let mut operators: Vec<u32> = task.operator_ids().collect();
        if winner.is_none() {
            let serves = self.wiring.get_or_insert_with(|| Wiring::new(present)).serving(task);
            operators.retain(|operator| serves[*operator as usize]);
        }
        let goal_targets = winner.map_or(roots, |winner| std::slice::from_ref(&winner.target));
        let mut usefulness = None;
        for same_way in operators.chunk_by(|a, b| task.way_index(*a) == task.way_index(*b)) {
            let (way_index, way) = (task.way_index(same_way[0]), task.way(present.model, same_way[0]));
            let (aim, chosen) = (&way.aim, self.chosen_targets(way_index));
            let closers = barriers::of_aim(present, aim, Waiver::None);
            if let Some(row) = joined(closers.clone()).filter(|_| !self.is_open_for_another_kind(way)) {
                if chosen.is_empty() {
                    self.reject_way(aim, Binding::NONE, row);
                }
                continue;
            }
            let follows_goal = same_way.iter().all(|operator| task.follows_goal(*operator));
            let has_choices = !aim.further.is_empty() || same_way.iter().all(|it| task.only_changes_entries(*it));
            let mut searched: Vec<Binding> = Vec::new();
            let targets = if has_choices {
                let usefulness = usefulness.get_or_insert_with(|| self.usefulness(task, goal_targets));
                searched.extend(same_way.iter().flat_map(|operator| &usefulness.searched[*operator as usize]));
                self.useful_targets((task, same_way), goal_targets, usefulness, &chosen)
            } else if follows_goal {
                goal_targets.iter().map(|target| target.bare()).take(MAX_CANDIDATES).collect()
            } else {
                self.nearest_targets(aim, &|_| true, &|_| false)
            };
            let mut told = FxHashSet::default();
            let kept = self.planner.action_targets(present, task, same_way[0]);
            for target in
                targets.into_iter().filter(|target| !chosen.contains(target) && present.is_aimed_at(aim, *target))
            {
                let suits = |goal: &Binding| same_way.iter().any(|it| suits_goal(present, task, *it, target, *goal));
                let goal_target = goal_targets.iter().copied().find(suits).unwrap_or(target);
                let mut causes = closers.clone();
                causes.extend(barriers::of_target(present, aim, target, false));
                if causes.is_empty() && !kept.contains(&target.bare()) && task.may_use(present, same_way[0], target) {
                    causes.extend(barriers::not_nearest(present, aim, target));
                }
                if causes.is_empty() {
                    let relaxation = Relaxation::default();
                    let regression =
                        Regression::new(present, (task, self.catalog), (reachable, &relaxation), goal_target);
                    let texts = in_words(&regression.step(same_way[0], target));
                    // A recipe lacks the same at each bench, and each recipe of a chain leads to the same root.
                    if let Some(root) = texts.last().filter(|_| target.with != NONE)
                        && (!told.insert((target.with, root.clone())) || winner.is_none() && self.has_said(root))
                    {
                        continue;
                    }
                    causes.extend(texts.into_iter().map(|text| (WhyNot::Unmet, text)));
                }
                if causes.is_empty() && aim.further.iter().any(|it| it.nearest.is_some()) && !searched.contains(&target)
                {
                    searched.push(target.bare());
                    causes.extend(barriers::left_out(present, aim, target, &searched));
                }
                let reason =
                    joined(causes).or_else(|| closed.clone()).or_else(|| Some(self.price(winner?, way_index, target)));
                let reason = reason.filter(|(_, text)| winner.is_some() || !self.has_said(text));
                reason.into_iter().for_each(|reason| self.reject_way(aim, target, reason));
            }
        }
    }

    /// What the chosen plan uses a way on, if it is for the goal that is being gone through.
    fn chosen_targets(&self, way: usize) -> Vec<Binding> {
        let Some(winner) = self.winner.filter(|winner| winner.goal == self.goal) else { return Vec::new() };
        let (task, moves) = (self.tasks.get(winner.task), self.present.model.ways[way].moves);
        let steps = winner.steps.iter().filter(|step| task.way_index(step.operator) == way);
        steps.map(|step| if moves { Binding::NONE } else { step.target }).collect()
    }

    /// The `when` of one kind's `use` table says nothing about the action as a whole.
    fn is_open_for_another_kind(&self, way: &Way) -> bool {
        let (present, model) = (self.present, self.present.model);
        let mut aims = model.ways_of(present.blackboard.ty, way.action).map(|other| &model.ways[other].aim);
        aims.any(|aim| aim.option == way.aim.option && present.barrier(aim).is_none())
    }

    fn price(&mut self, winner: &Winner, way: usize, target: Binding) -> (WhyNot, String) {
        let probe = self.probe(winner.task, winner.target, Some((way, target)));
        winner.beat(probe, "with it, the").unwrap_or_else(|| {
            let on =
                self.present.world.label(winner.target.object).map(|name| format!(" on {name}")).unwrap_or_default();
            (WhyNot::Unmet, format!("no plan for the goal{on} can use it now"))
        })
    }
}
