//! Decides for each move whether to ask the game, and what to take for its path if not.

use rustc_hash::FxHashMap;

use super::known::{Inference, WalkSoFar};
use super::{KnownPath, KnownPaths, MovePath, PlannedMove};
use crate::geometry::{Point, TOLERANCE, distance};
use crate::ids::{AgentId, Binding};
use crate::model::Aim;
use crate::protocol::PathAnswer;
use crate::world::{KeptAnswers, Present, Reach};

/// Well under what an agent can keep, so that a search's questions do not push out each other's answers.
const MAX_LATE_TRIES: usize = 256;

/// What is done about a move whose path is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Asking {
    /// The game is asked, and the agent keeps its answer if it may.
    #[default]
    AndKeep,
    /// The same, for a plan that would win. The decision's later searches know the answer.
    AndLearn,
    /// The game is asked, for a search that tries too many moves to keep them.
    Only,
    /// The same, but a question that is to be answered later is kept, as it would otherwise never be answered.
    AndKeepIfLate,
    /// A search takes a lower bound, from all that its decision knows.
    Never,
    /// The same, from kept answers alone.
    NeverNorRecall,
}

#[derive(Clone, Copy, Debug)]
enum Reply {
    /// From `path_length`, which may say otherwise at any time.
    ForNow(Option<MovePath>),
    Lasting(Option<MovePath>),
    NotYet,
}

/// An action, a start, a target and its range.
type MoveKey = (u32, [u64; 3], i64, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct PathMemo {
    /// So that nothing is asked twice in one turn. Each has the `within` that was taken off.
    replies: FxHashMap<MoveKey, (Reply, f64)>,
    /// What the decision has learned and the agent may not keep.
    pub learned: KnownPaths,
    asking: Asking,
    /// See [`KnownPaths::infer`].
    pub estimates: bool,
    pub has_estimated: bool,
    /// How far the agent has gone since the decision began.
    pub walked: f64,
    /// An answer has shown that moves may end off the straight line.
    pub has_turned_aside: bool,
    /// A move to a wide range has been taken to end on the straight line.
    pub has_guessed_end: bool,
    /// While a search asks where moves to wide ranges end: how many more it may ask about.
    pub ends_to_ask: Option<u32>,
    /// How many answers have been learned or kept.
    pub news: u32,
    /// The spread of the moves that are now asked about.
    spread: f64,
    /// Those with open questions that the game has not taken.
    pub askers: Vec<AgentId>,
}

impl PathMemo {
    #[inline]
    pub(in crate::world) fn clear(&mut self) {
        self.replies.clear();
        self.learned.clear();
    }

    /// Once the questions are spent, the straight line's end is only an estimate.
    fn may_ask_for_end(&mut self) -> bool {
        self.has_guessed_end = true;
        let Some(left) = self.ends_to_ask.filter(|_| self.asking == Asking::Never) else { return false };
        self.has_estimated |= left == 0;
        self.ends_to_ask = Some(left.saturating_sub(1));
        left > 0
    }

    pub(in crate::world) fn questions(&self) -> usize {
        self.replies.len()
    }

    /// The action, the target and the whole length of each answer that starts at `at`.
    pub(in crate::world) fn lengths_from(&self, kept: &KeptAnswers, at: Point) -> Vec<(u32, i64, Option<f64>)> {
        let replies = self.replies.iter().filter(|((_, from, ..), _)| *from == at.map(f64::to_bits));
        let replies = replies.filter_map(|(&(action, _, target, _), &(reply, within))| match reply {
            Reply::ForNow(path) | Reply::Lasting(path) if within < f64::INFINITY => {
                Some((action, target, path.map(|path| path.length + within)))
            }
            _ => None,
        });
        let kept = kept.rare.iter().map(|rare| &rare.paths).flat_map(|paths| {
            let current = paths.known.iter().filter(|known| !known.of.reach.is_too_near(at));
            current.filter_map(move |known| {
                let asked = PlannedMove { from: at, ..known.of };
                let Inference::Known { path, .. } = paths.known.infer(&asked, &paths.trail(at), false).0 else {
                    return None;
                };
                Some((asked.action, asked.target.object, path.map(|path| path.length + asked.reach.within)))
            })
        });
        replies.chain(kept).filter(|(.., length)| length.is_none_or(f64::is_finite)).collect()
    }
}

/// What is taken for a move's path.
#[derive(Clone, Copy)]
struct TakenPath {
    path: Option<MovePath>,
    /// The game has yet to answer.
    is_open: bool,
    /// It is only a lower bound.
    is_unasked: bool,
}

impl Present<'_> {
    #[inline]
    pub fn has_paths(&self) -> bool {
        self.game.has_paths()
    }

    /// Whether a path may be shorter than the straight line.
    #[inline]
    pub fn has_portals(&self) -> bool {
        self.game.has_paths() && self.game.has_portals()
    }

    pub fn with_asking<T>(&self, asking: Asking, work: impl FnOnce() -> T) -> T {
        let before = self.with_path_memo(|memo| std::mem::replace(&mut memo.asking, asking));
        let result = work();
        self.with_path_memo(|memo| memo.asking = before);
        result
    }

    pub fn asking(&self) -> Asking {
        self.answers.borrow().2.asking
    }

    pub fn with_path_memo<T>(&self, change: impl FnOnce(&mut PathMemo) -> T) -> T {
        change(self.answers.borrow_mut().2)
    }

    /// The moves that are asked about next start in this range, or else where the agent stands.
    pub fn note_start(&self, range: Option<&Reach>) {
        let is_ring = |reach: &&Reach| reach.within < f64::INFINITY;
        self.with_path_memo(|memo| memo.spread = range.filter(is_ring).map_or(0.0, |it| 2.0 * (it.within + TOLERANCE)));
    }

    /// How a move goes, if it has a way.
    #[inline]
    pub fn path(&self, asked: &PlannedMove) -> Option<MovePath> {
        if self.has_paths() { self.find_path(asked).path } else { Some(asked.reach.straight_path(asked.from)) }
    }

    /// For a spot that is in range by the straight line. It goes by the agent's first way to move.
    #[inline(never)]
    pub(in crate::world) fn is_near_by_path(&self, from: Point, target: Binding, reach: &Reach) -> bool {
        if !self.has_paths() || distance(from, reach.at) <= TOLERANCE {
            return true;
        }
        let own = self.model.types[self.blackboard.ty.index()].moves.first().copied();
        let Some(action) = own.or_else(|| self.model.names.actions.ids().next()) else { return true };
        self.reads.note_margin(0.0);
        let found = self.find_path(&PlannedMove::new(action, from, target, reach));
        !found.is_open && found.path.is_some_and(|path| path.length <= TOLERANCE)
    }

    /// Whether the target is in range, or the game has a path to it for one of the agent's moves.
    pub fn has_path(&self, aim: &Aim, target: Binding) -> bool {
        !self.has_paths() || self.reach(aim, target).is_none_or(|reach| self.can_get_to(target, &reach) != Some(false))
    }

    /// Like `has_path`, for a game that has paths. `None` if it has not been asked.
    pub fn can_get_to(&self, target: Binding, reach: &Reach) -> Option<bool> {
        let moves = &self.model.types[self.blackboard.ty.index()].moves;
        if moves.is_empty() || reach.is_met(self.at, false) && (!reach.by_path || reach.arrived) {
            return Some(true);
        }
        let mut found = moves.iter().map(|action| self.find_path(&PlannedMove::new(*action, self.at, target, reach)));
        match found.find(|found| found.path.is_some()) {
            Some(found) => (!found.is_unasked || self.has_had_way(target)).then_some(true),
            None => Some(false),
        }
    }

    /// Whether there was a way from a spot from which the agent has walked here.
    fn has_had_way(&self, target: Binding) -> bool {
        self.answers.borrow().0.rare.as_ref().is_some_and(|rare| {
            let (mut known, trail) = (rare.paths.known.toward(target), rare.paths.trail(self.at));
            known.any(|known| !known.is_stale && known.path.is_some() && known.walked(&trail).is_some())
        })
    }

    #[inline(never)]
    fn find_path(&self, asked: &PlannedMove) -> TakenPath {
        let mut taken = self.recall_or_ask(asked);
        if taken.is_unasked && asked.reach.is_wide() && self.with_path_memo(PathMemo::may_ask_for_end) {
            taken = self.with_asking(Asking::AndLearn, || self.recall_or_ask(asked));
        }
        if !taken.is_unasked && taken.path.is_some_and(|path| asked.is_turned_aside(path)) {
            self.with_path_memo(|memo| memo.has_turned_aside = true);
        }
        taken
    }

    fn recall_or_ask(&self, asked: &PlannedMove) -> TakenPath {
        let (kept, _, memo) = &mut *self.answers.borrow_mut();
        let (mut least, is_search) = (0.0_f64, memo.asking == Asking::Never);
        let paths = kept.rare.as_ref().map(|rare| &rare.paths);
        // What is learned in one tick may be read in a later one, by an agent that has walked on.
        let anywhere = WalkSoFar {
            at: self.at,
            covered: 0.0,
            unbroken_since: f64::INFINITY,
            action: None,
            toward: None,
            lag: 0.0,
        };
        let sources = paths.map(|paths| (&paths.known, paths.trail(self.at), memo.estimates || paths.are_late));
        for (known, trail, estimates) in
            sources.into_iter().chain(is_search.then_some((&memo.learned, anywhere, memo.estimates)))
        {
            let (inference, is_estimate) =
                known.infer(asked, &WalkSoFar { lag: memo.walked, ..trail }, estimates && is_search);
            memo.has_estimated |= is_estimate;
            match inference {
                Inference::Known { path, is_open } => return TakenPath { path, is_open, is_unasked: false },
                Inference::AtLeast(length) => least = least.max(length),
            }
        }
        let straight = asked.reach.straight_path(asked.from);
        let guess = MovePath { length: straight.length.max(least), ..straight };
        if matches!(memo.asking, Asking::Never | Asking::NeverNorRecall) {
            let length = if is_search && self.game.has_portals() { least } else { guess.length };
            let path = (length < f64::INFINITY).then_some(MovePath { length, ..straight });
            return TakenPath { path, is_open: false, is_unasked: true };
        }
        match self.reply(asked, memo) {
            Reply::ForNow(path) => {
                self.reads.lapse_at(self.world.now);
                if memo.asking == Asking::AndLearn {
                    self.learn(KnownPath::new(*asked, path, memo.spread), memo);
                }
                TakenPath { path, is_open: false, is_unasked: false }
            }
            Reply::Lasting(path) => self.keep(KnownPath::new(*asked, path, memo.spread), kept, memo),
            Reply::NotYet => {
                let mut path = paths.map_or(Some(guess), |paths| paths.assume(asked, self.at, guess));
                if let Some(path) = path.as_mut().filter(|path| asked.reach.by_path && path.end == asked.from) {
                    // It is not there until the game says so.
                    path.end = asked.reach.at;
                }
                self.keep(KnownPath { is_open: true, ..KnownPath::new(*asked, path, memo.spread) }, kept, memo)
            }
        }
    }

    fn reply(&self, asked: &PlannedMove, memo: &mut PathMemo) -> Reply {
        let PlannedMove { action, from, target, reach } = *asked;
        let ask = || {
            let Some(question) = self.agent.and_then(|agent| asked.question(self.world, agent)) else {
                return Reply::ForNow(None);
            };
            match self.game.path(&question) {
                Some(PathAnswer::NotYet) => Reply::NotYet,
                Some(answer) => Reply::Lasting(asked.path_by(answer)),
                None => {
                    Reply::ForNow(self.game.path_length(&question).and_then(|it| asked.path_by(PathAnswer::Length(it))))
                }
            }
        };
        let key = (action, from.map(f64::to_bits), target.object, reach.range_key().to_bits());
        let within = if reach.is_too_near(from) { f64::INFINITY } else { reach.within };
        memo.replies.entry(key).or_insert_with(|| (ask(), within)).0
    }

    fn learn(&self, mut known: KnownPath, memo: &mut PathMemo) {
        let is_it = |other: &KnownPath| other.of.is_like(&known.of) && other.of.from == known.of.from;
        let is_same =
            |other: &KnownPath| is_it(other) && (other.path, other.of.reach.at) == (known.path, known.of.reach.at);
        if !memo.learned.toward(known.of.target).any(is_same) {
            memo.learned.retain(|other| !is_it(other));
            known.covered = (known.of.from == self.at).then_some(0.0);
            memo.learned.insert(known);
            memo.news = memo.news.wrapping_add(1);
        }
    }

    fn keep(&self, known: KnownPath, kept: &mut KeptAnswers, memo: &mut PathMemo) -> TakenPath {
        let has_room = kept.rare.as_ref().is_none_or(|rare| rare.paths.known.len() < MAX_LATE_TRIES);
        let keeps = match memo.asking {
            Asking::Only => false,
            Asking::AndKeepIfLate => known.is_open && has_room,
            _ => true,
        };
        memo.has_estimated |= known.is_open && !keeps;
        if keeps {
            let rare = kept.rare.get_or_insert_default();
            rare.serial += 1;
            rare.paths.keep(KnownPath { serial: rare.serial, asked_at: self.world.now, ..known }, self.at);
            rare.paths.are_late |= known.is_open;
            if known.is_open && !std::mem::replace(&mut rare.has_untaken, true) {
                memo.askers.extend(self.agent);
            }
            memo.news = memo.news.wrapping_add(1);
        }
        TakenPath { path: known.path, is_open: known.is_open, is_unasked: false }
    }
}
