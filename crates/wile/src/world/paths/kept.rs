//! The paths that one agent keeps across decisions, and the ground that it has covered since it asked.

use super::known::{CLOSE_ENOUGH, WalkSoFar};
use super::{KnownPath, KnownPaths, MovePath, PlannedMove};
use crate::geometry::{Point, TOLERANCE, distance};
use crate::ids::Binding;
use crate::number::ONE;
use crate::protocol::PathAnswer;

/// With more, the oldest goes, unless it is young: late answers take many ticks to settle a choice.
const USUAL_PATHS: usize = 24;
const YOUNG: i64 = 10 * ONE;
pub(crate) const MAX_PATHS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct KeptPaths {
    pub known: KnownPaths,
    /// The game has said "not yet".
    pub are_late: bool,
    /// See [`WalkSoFar`].
    pub covered: f64,
    pub unbroken_since: f64,
    pub action: Option<u32>,
    pub toward: Option<Binding>,
}

impl KeptPaths {
    pub(super) fn trail(&self, at: Point) -> WalkSoFar {
        let KeptPaths { covered, unbroken_since, action, toward, .. } = *self;
        WalkSoFar { at, covered, unbroken_since, action, toward, lag: 0.0 }
    }

    /// Whether an answer about `asked` takes the place of this one.
    fn is_superseded(known: &KnownPath, asked: &PlannedMove, at: Point) -> bool {
        known.of.is_like(asked) && (known.of.from == asked.from || asked.from == at && known.covered.is_some())
    }

    /// What to go on while the game has not answered: what it said before, or else `guess`.
    pub(super) fn assume(&self, asked: &PlannedMove, at: Point, guess: MovePath) -> Option<MovePath> {
        let earlier = self.known.toward(asked.target).filter(|known| KeptPaths::is_superseded(known, asked, at));
        let Some(known) = earlier.max_by_key(|known| known.serial) else { return Some(guess) };
        let walked = if known.of.from == asked.from { Some(0.0) } else { known.walked(&self.trail(at)) };
        match (known.path, walked) {
            (None, _) => None,
            (Some(_), Some(walked)) if known.of.reach.at == asked.reach.at => known.rest(asked, walked),
            (Some(_), Some(walked)) => known.rest(asked, walked).map(|rest| MovePath { length: rest.length, ..guess }),
            (Some(_), None) => Some(guess),
        }
    }

    pub(super) fn keep(&mut self, known: KnownPath, at: Point) {
        self.known.retain(|other| !KeptPaths::is_superseded(other, &known.of, at));
        // Two at a time, so that it shrinks again.
        for _ in 0..2 {
            let is_old = |other: &&KnownPath| {
                let is_followed = self.toward == Some(other.of.target);
                self.known.len() >= MAX_PATHS
                    || known.asked_at - other.asked_at > YOUNG && !other.is_open && !is_followed
            };
            let oldest = self.known.iter().filter(is_old).map(|other| other.serial).min();
            if self.known.len() >= USUAL_PATHS {
                self.known.retain(|other| Some(other.serial) != oldest);
            }
        }
        self.known.insert(KnownPath { covered: (known.of.from == at).then_some(self.covered), ..known });
    }

    /// Takes in the answer to an open question. If there is one: whether the agent should rethink for it.
    pub fn answer(&mut self, serial: u64, answer: PathAnswer) -> Option<bool> {
        let known = self.known.iter_mut().find(|known| known.serial == serial && known.is_open)?;
        let assumed = std::mem::replace(&mut known.path, known.of.path_by(answer));
        known.is_open = false;
        let is_as_assumed = match (assumed, known.path) {
            (Some(assumed), Some(path)) => (assumed.length - path.length).abs() <= CLOSE_ENOUGH * path.length,
            (assumed, path) => assumed == path,
        };
        Some(!is_as_assumed || known.of.reach.by_path)
    }

    /// The old answers stay, to go on while new ones are awaited.
    pub fn note_map_change(&mut self) {
        self.known.iter_mut().for_each(|known| known.is_stale = true);
    }

    pub fn note_position(&mut self, from: Point, to: Point) {
        match self.toward {
            Some(_) => self.covered += distance(from, to),
            // It may have been put on the other side of a wall.
            None if from != to => self.break_trail(),
            None => {}
        }
    }

    pub fn break_trail(&mut self) {
        self.covered += 1.0;
        self.unbroken_since = self.covered;
    }

    /// For a move that starts, or turns to another target.
    pub fn set_off(&mut self, action: u32, target: Binding, at: Point) {
        if (self.action, self.toward) == (Some(action), Some(target)) {
            return;
        }
        if self.action.replace(action) != Some(action) {
            self.break_trail();
        }
        self.toward = Some(target);
        for known in self.known.iter_mut() {
            match known.of.from == at {
                true => known.covered = Some(self.covered),
                // It has not been following that one.
                false if known.of.target == target && known.path.is_some() => known.covered = None,
                false => {}
            }
        }
    }

    /// For a move that ends. The answers from where it was to end serve from where it has, if that is close.
    pub fn stop(&mut self, at: Point) {
        let Some(target) = self.toward.take() else { return };
        let is_followed = |known: &&KnownPath| Some(known.of.action) == self.action && known.covered.is_some();
        let Some(&followed) = self.known.toward(target).filter(is_followed).max_by_key(|known| known.serial) else {
            return;
        };
        let Some(path) = followed.path.filter(|_| followed.of.reach.is_met(at, true)) else { return };
        // The end of a bent path is only a guess, unless the game gave it.
        let is_true =
            path.has_own_end || path.length <= followed.of.reach.straight_path(followed.of.from).length + TOLERANCE;
        for known in self.known.iter_mut().filter(|known| known.of.from == path.end) {
            let leeway = if is_true { CLOSE_ENOUGH * known.path.map_or(path.length, |next| next.length) } else { 0.0 };
            if distance(at, path.end) <= leeway.max(TOLERANCE) {
                let straight = |from: Point| known.of.reach.straight_path(from).length;
                let gain = straight(at) - straight(path.end);
                known.path.iter_mut().for_each(|next| next.length = (next.length + gain).max(0.0));
                (known.of.from, known.covered) = (at, Some(self.covered));
            }
        }
    }
}
