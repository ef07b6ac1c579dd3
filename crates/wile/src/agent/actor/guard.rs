//! Judges the conditions that must last while a step runs: its `keeps`, and the `requires` that test what it takes.

use super::Actor;
use crate::agent::state::Phase;
use crate::expr::{Clause, FactEffect};
use crate::ids::Binding;
use crate::model::Way;
use crate::world::{OwnChanges, Supposed, Writes};
use crate::{Outcome, Reason, ReasonKind, Report, number};

static NO_CHANGES: OwnChanges = OwnChanges(Vec::new());

impl<'a> Actor<'a> {
    /// Makes a change that is the running step's own doing, and so does not count against its `requires`.
    pub fn change_as_step(&mut self, target: Binding, suppose: impl FnOnce(&mut Supposed<'_, '_>)) -> Writes {
        let writes = self.access.suppose(target, suppose);
        self.write_as_step(&writes);
        writes
    }

    pub(super) fn write_as_step(&mut self, writes: &Writes) {
        let way = self.step().0;
        if !writes.is_empty()
            && (way.is_metered || !way.guards.is_empty())
            && let Some(active) = &mut self.course.active
        {
            active.track().own.note(self.access.world, writes);
        }
        self.access.write(writes);
    }

    /// For a run that begins. What the game is to change for it is read as it stands now.
    pub(super) fn begin_guarding(&mut self, way: &Way, target: Binding) {
        let is_guarded = |effect: &&FactEffect| {
            way.guards.iter().any(|guard| !guard.is_on_request && effect.is_read_by(&way.requires[guard.clause].expr))
                && way.effects.iter().all(|other| other.fact != effect.fact || other.sizeless().is_some())
        };
        let Some(active) = &mut self.course.active else { return };
        active.was_kept = true;
        active.tracking.iter_mut().for_each(|tracking| tracking.own.0.clear());
        for effect in way.left_to_game().filter(is_guarded) {
            let cells = Supposed::new(&self.access.present(), target).cells(effect);
            cells.into_iter().for_each(|cell| active.track().own.leave_to_game(self.access.world, cell));
        }
    }

    /// Notes the drift that is about to come as the step's own change: nobody takes it, and no retry would escape it.
    pub fn excuse_drift(&mut self, from: i64) {
        let Some(way) = self.judged_way().filter(|way| way.guards_drift) else { return };
        let (target, present) = (self.performed_on(), self.access.present());
        let mut supposed = Supposed::new(&present, target);
        way.guarded().for_each(|condition| supposed.drift(condition, from, present.world.now));
        let writes = supposed.writes;
        self.course.active.iter_mut().for_each(|active| active.track().own.note(self.access.world, &writes));
    }

    /// Aborts a move that cannot finish on what earlier moves will leave, or else adds what it will take to `owed`.
    pub fn share_supplies(&mut self, owed: &mut Writes) {
        let Some(way) = self.judged_way() else { return };
        let Some(odometer) = self.course.active.as_ref().and_then(|active| active.odometer()) else { return };
        let (target, length) = (self.performed_on(), self.least_length(odometer.covered));
        let Some((covered, paid)) = self.course.active.as_ref().and_then(|active| active.paid()) else { return };
        let present = self.access.present();
        let mut left = paid.undone(&present, target);
        left.length = Some(length);
        let shared = owed.iter().filter(|debit| paid.0.iter().any(|change| change.cell == debit.cell));
        let is_shared = shared.map(|debit| left.add_to(debit.cell, debit.value)).count() > 0;
        let mut clauses = way.guards.iter().map(|guard| &way.requires[guard.clause]);
        let unmet = clauses.find(|clause| is_shared && !clause.expr.holds(&left));
        drop(left);
        if let Some(clause) = unmet {
            return self.stop(Outcome::Aborted, ReasonKind::Unmet.with(&clause.text));
        }
        for mut write in paid.further(&present, &way.effects, target, [covered, length.max(covered)]) {
            write.value -= present.world.read(write.cell);
            match owed.iter_mut().find(|debit| debit.cell == write.cell) {
                Some(debit) => debit.value = number::add(debit.value, write.value),
                None => owed.extend(Some(write).filter(|it| !it.replaces && it.cell.agent.is_none())),
            }
        }
    }

    /// Why the running step must stop now, if it must. A protected run is judged only when it is reported on.
    pub(super) fn watch_conditions(&mut self) -> Option<Reason> {
        let way = self.judged_way()?;
        let broken = self.broken_keep(way, |_| true);
        if self.course.is_locked() {
            self.course.active.as_mut()?.was_kept = broken.is_none();
            return None;
        }
        broken.or_else(|| self.broken_guard(way, false, |_| true)).map(|clause| ReasonKind::Unmet.with(&clause.text))
    }

    /// Why a success that the game reports does not count, if it does not.
    ///
    /// If the game `asks`, it has yet to write what the step leaves to it, so the world as it stands can be judged.
    pub fn refusal(&mut self, report: Report, asks: bool) -> Option<Reason> {
        let (way, active) = (self.judged_way()?, self.course.active.as_ref()?);
        let (task, was_kept) = (way.running.tasks.get(active.task), active.was_kept);
        let broken = match task {
            Some(task) if self.course.is_locked() && report == Report::Success && !self.is_last_task() => {
                let is_taken = |clause: &Clause| task.effects.iter().any(|effect| effect.is_read_by(&clause.expr));
                self.broken_keep(way, is_taken).or_else(|| self.broken_guard(way, false, is_taken))
            }
            _ => {
                // What the game has just written for the step is one of its effects, and `keeps` comes before those.
                let is_its_effect = |clause: &Clause| way.left_to_game().any(|effect| effect.is_read_by(&clause.expr));
                self.broken_keep(way, |clause| asks || !(was_kept && is_its_effect(clause)))
                    .or_else(|| self.broken_guard(way, asks, |_| true))
            }
        };
        broken.map(|clause| ReasonKind::Unmet.with(&clause.text))
    }

    /// Between two runs, its conditions decide whether there is another.
    fn judged_way(&self) -> Option<&'a Way> {
        let active = self.course.active.as_ref()?;
        let way = self.step().0;
        (way.has_lasting_conditions() && active.phase != Phase::BetweenRuns && !active.is_unconditional).then_some(way)
    }

    /// A target that is gone has no facts to judge by. Its loss is a reason of its own.
    fn can_judge(&self, clause: &Clause) -> bool {
        let target = self.performed_on();
        self.access.world.still_has(target) || !clause.expr.reads_target()
    }

    fn broken_keep(&mut self, way: &'a Way, counts: impl Fn(&Clause) -> bool) -> Option<&'a Clause> {
        let length = (way.moves && way.kept > 0).then(|| self.least_length(0.0));
        let mut keeps = way.keeps().iter().filter(|clause| counts(clause));
        keeps.find(|clause| self.can_judge(clause) && !self.holds(clause, false, length))
    }

    fn broken_guard(&mut self, way: &'a Way, asks: bool, counts: impl Fn(&Clause) -> bool) -> Option<&'a Clause> {
        let active = self.course.active.as_ref().filter(|_| !way.guards.is_empty())?;
        let (task, covered) = (active.task, active.odometer().map(|odometer| odometer.covered));
        // With no odometer, the move was paid for in full by an earlier version.
        if way.is_metered && covered.is_none() {
            return None;
        }
        let length = way.moves.then(|| self.least_length(covered.unwrap_or(0.0)));
        let live = way.guards.iter().filter(|guard| task <= guard.last_task && (asks || !guard.is_on_request));
        let mut clauses = live.map(|guard| &way.requires[guard.clause]).filter(|clause| counts(clause));
        clauses.find(|clause| self.can_judge(clause) && !self.holds(clause, true, length))
    }

    /// `length` is what `distance` reads, for a move.
    fn holds(&mut self, clause: &Clause, undoes_own: bool, length: Option<i64>) -> bool {
        let tracking = self.course.active.as_ref().and_then(|active| active.tracking.as_deref());
        let own = tracking.filter(|_| undoes_own).map_or(&NO_CHANGES, |tracking| &tracking.own);
        let (target, present) = (self.performed_on(), self.access.present());
        if own.0.is_empty() && (length.is_none() || !clause.expr.reads_target()) {
            return clause.expr.holds(&present.on(target));
        }
        // A supposed state does not note what is read.
        clause.expr.walk(&mut |read| present.note_read(read, target));
        length.into_iter().for_each(|_| present.reads.note_margin(0.0));
        let mut supposed = own.undone(&present, target);
        supposed.length = length;
        clause.expr.holds(&supposed)
    }
}
