//! Keeps an agent's bookings in step with its plan.

use smallvec::SmallVec;

use super::Actor;
use super::check::Trial;
use crate::ids::{Binding, FactId, GoalId};
use crate::model::Way;
use crate::plan::Verdict;
use crate::world::Amounts;

impl Actor<'_> {
    /// Books the deepest fall that the rest of the plan makes in each number. A broken plan keeps what it has.
    #[inline]
    pub(super) fn rebook(&mut self) {
        if self.task().is_some_and(|task| !task.reserved.is_empty()) {
            _ = self.try_booking();
        }
    }

    /// For a plan that has just been adopted.
    pub(super) fn book_afresh(&mut self) {
        let books = self.task().is_some_and(|task| !task.reserved.is_empty());
        self.access.world.bookings.forgive(self.id);
        if !(books && self.try_booking()) {
            self.access.world.drop_bookings(self.id);
        }
    }

    #[inline(never)]
    fn try_booking(&mut self) -> bool {
        let steps = &self.course.steps;
        let omitted: SmallVec<[usize; 24]> =
            (self.course.current..steps.len()).filter(|it| !steps[*it].is_needed).collect();
        self.planner.scratch.replay.falls = Some(Amounts::new());
        let works = self.try_rest(&omitted, Trial::FULL).is_ok();
        if let Some(falls) = self.planner.scratch.replay.falls.take().filter(|_| works) {
            self.access.world.book(self.id, &falls);
        }
        works
    }

    /// What a run that has succeeded leaves to the game is as good as taken.
    pub(super) fn use_advertised(&mut self, way: &Way, target: Binding) {
        let writes = self.access.suppose(target, |supposed| supposed.apply(&way.advertises));
        for write in writes.iter().filter(|write| self.model.words.fact(write.cell.fact).reserves) {
            self.access.world.use_booking(self.id, write.cell, self.access.world.read(write.cell) - write.value);
        }
    }

    /// After a decision: waits for more of the numbers on which a goal that has no plan depends.
    pub(super) fn wait_for_stock(&mut self) {
        let (verdicts, ty) = (&self.planner.findings.verdicts, self.access.world.blackboards[self.id.0].ty);
        let goals =
            self.model.names.goals.ids::<GoalId>().filter(|goal| verdicts[goal.index()] == Verdict::Unreachable);
        let tasks = goals.flat_map(|goal| self.tasks.of(self.model, ty, goal));
        let mut facts: SmallVec<[FactId; 4]> =
            tasks.flat_map(|task| self.tasks.get(task).reserved.iter().copied()).collect();
        facts.sort_unstable();
        facts.dedup();
        self.access.world.bookings.wait_for(self.id, &facts);
    }
}
