//! What past outcomes and the game's switches say about using an action or goal.

use super::sorted_map::SortedMap;
use super::{Blackboard, World};
use crate::ids::{ActionId, AgentId, is_place};
use crate::model::Aim;
use crate::number::ONE;
use crate::{Subject, number};

/// `retry_after` doubles at most this many times.
pub(super) const MAX_DOUBLINGS: u32 = 5;

/// A place is never removed, so a failure there is forgotten this long after its wait.
const MEMORY_OF_A_PLACE: i64 = 120 * ONE;

/// What all agents of a type share.
#[derive(Clone, Debug, Default)]
pub(crate) struct TypeRecord {
    pub tallies: SortedMap<Subject, Tally>,
    pub switches: SortedMap<Subject, bool>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub completed: u32,
    pub failed: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BackOff {
    pub until: i64,
    pub doublings: u32,
    pub deferral: Deferral,
}

/// Whether a failure gives way to what is untried, once its wait is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deferral {
    No,
    /// It would, but the latest decision had no cause to.
    Open,
    /// The latest decision passed it over for that.
    Barred,
}

/// An action and its target.
pub(crate) type Attempt = (ActionId, i64);

impl Tally {
    pub fn rate(self) -> i64 {
        let completed = i64::from(self.completed) + 1;
        number::div(completed, completed + i64::from(self.failed))
    }
}

impl TypeRecord {
    pub fn tally(&self, subject: Subject) -> Tally {
        self.tallies.get(subject).copied().unwrap_or_default()
    }

    pub fn count(&mut self, subject: Subject, succeeded: bool) {
        let mut tally = self.tally(subject);
        let count = if succeeded { &mut tally.completed } else { &mut tally.failed };
        *count = count.saturating_add(1);
        self.tallies.insert(subject, tally);
    }
}

impl Blackboard {
    pub fn has_back_offs(&self) -> bool {
        !self.back_offs.is_empty()
    }

    pub fn set_deferral(&mut self, attempts: &[Attempt], deferral: Deferral) {
        for attempt in attempts {
            self.back_offs.get_mut(*attempt).into_iter().for_each(|wait| wait.deferral = deferral);
        }
    }
}

impl World {
    /// The agent's own switch decides, then its type's, then the file.
    #[inline]
    pub fn is_enabled(&self, blackboard: &Blackboard, aim: &Aim) -> bool {
        let of_type = || self.types[blackboard.ty.index()].switches.get(aim.subject);
        blackboard.switches.get(aim.subject).or_else(of_type).copied().unwrap_or(aim.enabled)
    }

    #[inline]
    pub(super) fn is_unrestrained(&self, blackboard: &Blackboard) -> bool {
        blackboard.switches.is_empty()
            && blackboard.cooldowns.is_empty()
            && blackboard.back_offs.is_empty()
            && self.types[blackboard.ty.index()].switches.is_empty()
    }

    /// Microseconds until the cooldown ends, if there is one.
    pub fn cooldown_left(&self, blackboard: &Blackboard, subject: Subject) -> Option<i64> {
        blackboard.cooldowns.get(subject).map(|until| until - self.now).filter(|left| *left > 0)
    }

    /// What gives way to the untried, each with the end of its wait.
    pub fn deferred(&self, agent: AgentId) -> impl Iterator<Item = (Attempt, i64, Deferral)> {
        let waits =
            self.blackboards[agent.0].back_offs.iter().map(|(attempt, wait)| (attempt, wait.until, wait.deferral));
        waits.filter(|((_, target), _, deferral)| *deferral != Deferral::No && self.living(*target) == *target)
    }

    /// Microseconds until a failed action may be tried on this target again, if it must wait. 0 if it is only deferred.
    pub fn back_off_left(&self, blackboard: &Blackboard, action: ActionId, target: i64) -> Option<i64> {
        let wait = blackboard.back_offs.get((action, target))?;
        (wait.until > self.now || wait.deferral == Deferral::Barred).then(|| wait.until.saturating_sub(self.now).max(0))
    }

    pub fn back_off(&mut self, agent: AgentId, action: ActionId, target: i64, retry_after: i64) {
        let back_offs = &mut self.blackboards[agent.0].back_offs;
        let doublings = back_offs.get((action, target)).map_or(0, |last| MAX_DOUBLINGS.min(last.doublings + 1));
        let until = self.now.saturating_add(retry_after.saturating_mul(1 << doublings));
        let deferral = if retry_after > 0 { Deferral::Open } else { Deferral::No };
        back_offs.insert((action, target), BackOff { until, doublings, deferral });
        // Targets that keep failing wait together. Otherwise enough of them would leave lower goals no time.
        back_offs.retain(|(other, on), wait| {
            if other == action && wait.deferral != Deferral::No && wait.doublings > 0 && doublings > 0 {
                wait.until = wait.until.max(until);
            }
            !is_place(on) || self.now.saturating_sub(wait.until) < MEMORY_OF_A_PLACE
        });
    }

    /// For a save of version 1, which does not say what is deferred.
    pub fn defer_waits(&mut self, agent: AgentId) {
        let blackboard = &mut self.blackboards[agent.0];
        let waiting = blackboard.back_offs.iter().filter(|(_, wait)| wait.until > self.now).map(|(attempt, _)| attempt);
        blackboard.set_deferral(&waiting.collect::<Vec<_>>(), Deferral::Open);
    }

    pub fn end_back_off(&mut self, agent: AgentId, action: ActionId, target: i64) {
        self.blackboards[agent.0].back_offs.remove((action, target));
    }

    /// Replaces the subject's cooldown and its waits after failures.
    pub fn set_cooldown(&mut self, agent: AgentId, subject: Subject, time: i64) {
        let blackboard = &mut self.blackboards[agent.0];
        blackboard.cooldowns.insert(subject, self.now + time);
        blackboard.back_offs.retain(|(action, _), _| subject != action.into());
    }
}
