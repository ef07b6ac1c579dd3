//! All that must change before a goal has a plan.
//!
//! What the bounds show to be in the way is set aside, round after round. A search then finds what is still short.

use super::barriers::{self, Cause};
use super::inquiry::Inquiry;
use super::unmet::{Block, Regression, in_words};
use super::wording;
use crate::ids::Binding;
use crate::plan::{Reachable, Relaxation, Task};
use crate::world::Waiver;
use crate::{FurtherLabels, WhyNot};

const MAX_ROUNDS: usize = 16;

fn setting_aside(rounds: &[Vec<Block<'_>>]) -> Relaxation {
    let mut relaxation = Relaxation::default();
    rounds.iter().flatten().for_each(|block| block.set_aside(&mut relaxation));
    relaxation
}

impl<'w> Inquiry<'_, 'w> {
    /// What keeps an open candidate from having a plan. Nothing, if it has one or the effort is spent.
    ///
    /// `known` bounds the facts already, perhaps for more candidates than this.
    pub fn unmet(&mut self, task: &Task, target: Binding, known: Option<&Reachable>) -> Vec<Cause> {
        let (present, nothing) = (self.present, Relaxation::default());
        let first = known.map(|known| Regression::new(present, (task, self.catalog), (known, &nothing), target).goal());
        let (mut rounds, mut shortages) = (Vec::from_iter(first.filter(|blocks| !blocks.is_empty())), Vec::new());
        while rounds.len() < MAX_ROUNDS && self.allowance() > 0 {
            let (blocks, mut reachable) = self.blocks_after(task, target, &rounds);
            if !blocks.is_empty() {
                rounds.push(blocks);
                continue;
            }
            // A round that led nowhere was an alternative to a later one, and need not change as well.
            for index in (0..rounds.len().saturating_sub(1)).rev() {
                let others = [&rounds[..index], &rounds[index + 1..]].concat();
                let (blocks, bounds) = self.blocks_after(task, target, &others);
                if blocks.is_empty() {
                    (rounds, reachable) = (others, bounds);
                }
            }
            shortages = self.shortages(task, target, (&reachable, &setting_aside(&rounds)));
            break;
        }
        let texts = rounds.iter().flat_map(|blocks| in_words(blocks));
        texts.chain(shortages).map(|text| (WhyNot::Unmet, text)).collect()
    }

    /// What is still in the way with those rounds set aside, and the bounds that show it.
    fn blocks_after(&mut self, task: &Task, target: Binding, rounds: &[Vec<Block<'w>>]) -> (Vec<Block<'w>>, Reachable) {
        let (present, relaxation) = (self.present, setting_aside(rounds));
        let (reachable, work) = self.planner.reachable(present, task, &[target], &relaxation);
        self.spend(work);
        (Regression::new(present, (task, self.catalog), (&reachable, &relaxation), target).goal(), reachable)
    }

    /// For a goal that is closed as a whole: what would still be in the way, on its most promising candidate.
    pub fn behind_closed_goal(&mut self, task: &Task, waiver: Waiver) -> Vec<Cause> {
        let (present, way) = (self.present, &self.present.model.goal_ways[task.goal_way]);
        let (targets, _) = self.nearest_of(&way.aim, &|target| !present.has_what_it_wants(way, target), &|_| false);
        let of_target =
            |target: Binding| (target, barriers::of_target(present, &way.aim, target, waiver.spares(&way.aim, target)));
        let lacking = targets.iter().filter(|target| !present.has_what_it_wants(way, **target));
        match lacking.map(|target| of_target(*target)).min_by_key(|(_, causes)| causes.len()) {
            Some((target, mut causes)) => {
                causes.extend(self.unmet(task, target, None));
                let on = present.world.label(target.object);
                let on = FurtherLabels::of(present.world, &way.aim, target).after(on.as_deref());
                let on = on.map(|names| format!("for {names}, ")).unwrap_or_default();
                causes.iter_mut().take(1).for_each(|(_, text)| text.insert_str(0, &on));
                causes
            }
            None if targets.is_empty() => vec![(WhyNot::NoTarget, wording::no_target(present, &way.aim))],
            None => Vec::new(),
        }
    }
}
