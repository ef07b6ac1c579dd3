//! All that must change before a goal has a plan.
//!
//! What the bounds show to be in the way is set aside, round after round. A search then finds what is still short.

use super::barriers::{self, Cause};
use super::inquiry::Inquiry;
use super::unmet::Regression;
use super::wording;
use crate::WhyNot;
use crate::ids::Binding;
use crate::plan::{Miss, Reachable, Relaxation, Task};
use crate::world::Waiver;

const MAX_ROUNDS: usize = 16;

impl<'w> Inquiry<'_, 'w> {
    /// What keeps an open candidate from having a plan. Nothing, if it has one or the effort is spent.
    ///
    /// `known` bounds the facts already, perhaps for more candidates than this.
    pub fn unmet(&mut self, task: &Task, target: Binding, known: Option<&Reachable>) -> Vec<Cause> {
        let (present, mut relaxation, mut texts) = (self.present, Relaxation::default(), Vec::new());
        let mut blocks = known.map(|known| Regression::new(present, task, (known, &relaxation), target).goal());
        for _ in 0..MAX_ROUNDS {
            for block in blocks.take().into_iter().flatten() {
                block.set_aside(&mut relaxation);
                texts.push(block.text);
            }
            if self.allowance() == 0 {
                break;
            }
            let (reachable, work) = self.planner.reachable(present, task, &[target], &relaxation);
            self.spend(work);
            blocks = Some(Regression::new(present, task, (&reachable, &relaxation), target).goal());
            if blocks.take_if(|blocks| blocks.is_empty()).is_some() {
                let (allowed, mut left) = (self.allowance(), self.allowance());
                let misses = relaxation
                    .is_concrete()
                    .then(|| self.planner.near_miss(present, task, target, &relaxation, &mut left));
                self.spend(allowed - left);
                texts.extend(misses.flatten().into_iter().flatten().map(|miss| self.shortage(&miss, target)));
                break;
            }
        }
        texts.into_iter().map(|text| (WhyNot::Unmet, text)).collect()
    }

    fn shortage(&self, Miss { way, clause, target, values }: &Miss<'w>, goal_target: Binding) -> String {
        let name = |action: crate::ActionId| self.present.model.names.actions.name(action.index());
        let asker = way.map_or("the goal wants".into(), |way| format!("`{}` needs", name(way.action)));
        let values =
            wording::behind_need(self.present, clause, values, *target, ![Binding::NONE, goal_target].contains(target));
        format!("{}: `{}`, which {asker}, is false by then{values}", wording::NO_ORDER, clause.text)
    }

    /// For a goal that is closed as a whole: what would still be in the way, on its most promising candidate.
    pub fn behind_closed_goal(&mut self, task: &Task, waiver: Waiver) -> Vec<Cause> {
        let (present, way) = (self.present, &self.present.model.goal_ways[task.goal_way]);
        let (targets, _) = self.nearest_of(&way.aim);
        let of_target =
            |target: Binding| (target, barriers::of_target(present, &way.aim, target, waiver.spares(&way.aim, target)));
        let lacking = targets.iter().filter(|target| !present.has_what_it_wants(way, **target));
        match lacking.map(|target| of_target(*target)).min_by_key(|(_, causes)| causes.len()) {
            Some((target, mut causes)) => {
                causes.extend(self.unmet(task, target, None));
                let on = present.world.label(target.object).map(|name| format!("for {name}, ")).unwrap_or_default();
                causes.iter_mut().take(1).for_each(|(_, text)| text.insert_str(0, &on));
                causes
            }
            None if targets.is_empty() => vec![(WhyNot::NoTarget, wording::no_target(present, &way.aim))],
            None => Vec::new(),
        }
    }
}
