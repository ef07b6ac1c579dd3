//! Keeps the agent's answers in step with its plan: the move that it follows, and the targets that it holds.

use super::Actor;
use crate::ids::Binding;
use crate::model::Targets;
use crate::protocol::Approach;
use crate::world::{Asking, PlannedMove, Reach};

impl Actor<'_> {
    /// For the running move. Also says whether the game chose its end.
    pub(super) fn approach(&mut self, reach: &Reach) -> (Approach, bool) {
        let ((way, target), at) = (self.step(), self.access.world.objects[self.id.0].at);
        let mut path = None;
        if self.access.game.has_paths() {
            let asked = PlannedMove::new(way.action, at, target, reach);
            self.access.answers.rare.iter_mut().for_each(|rare| rare.paths.set_off(asked.action, target, at));
            // Any other move can head for its target, so its end is not worth a question.
            let needs_end = reach.by_path || reach.is_too_near(at);
            let (asking, present) =
                (if needs_end { Asking::AndKeep } else { Asking::NeverNorRecall }, self.access.present());
            if needs_end {
                // Any stride may use up the answer, and the next may end elsewhere.
                present.reads.note_margin(0.0);
            }
            path = present.with_asking(asking, || present.path(&asked)).filter(|path| needs_end || path.has_own_end);
        }
        let (Reach { within, beyond, by_path, .. }, path) = (*reach, path.unwrap_or_else(|| reach.straight_path(at)));
        (Approach { within, beyond, by_path, destination: path.end }, path.has_own_end)
    }

    /// For a step that ends.
    #[inline]
    pub(super) fn leave_path(&mut self) {
        if let Some(rare) = &mut self.access.answers.rare {
            rare.paths.stop(self.access.world.objects[self.id.0].at);
        }
    }

    /// After any change to the plan's targets.
    #[inline]
    pub fn hold_targets(&mut self) {
        if self.model.has_held_targets {
            let goal = self.goal().zip(self.course.pursuit).map(|(goal, it)| (goal.aim.targets, it.summary.target));
            let steps = self.course.steps.iter().map(|step| (self.way(step).aim.targets, step.target));
            let held = steps.chain(goal).filter_map(|(targets, Binding { object, .. })| match targets {
                Targets::Given(index) if self.model.target_exprs[index as usize].is_held => Some((index, object)),
                _ => None,
            });
            let held: Vec<_> = held.collect();
            if !held.is_empty() || self.access.answers.rare.is_some() {
                self.access.answers.rare.get_or_insert_default().held = held;
            }
        }
    }
}
