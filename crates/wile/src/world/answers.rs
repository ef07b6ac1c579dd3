//! Where the game's answers are kept: for one turn of an agent, or for longer.

use rustc_hash::FxHashMap;

use super::paths::{KeptPaths, PathMemo};
use super::reads::Reads;
use super::sensing::LateAnswer;
use super::sorted_map::SortedMap;
use crate::ids::SensorId;
use crate::vocabulary::MAX_SENSOR_ARGS;

pub(crate) type SensorCall = (SensorId, [i64; MAX_SENSOR_ARGS]);
pub(super) type Sensed = FxHashMap<SensorCall, i64>;

/// An agent's answers that outlast a decision.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptAnswers {
    /// Each with the time at which it lapses.
    pub sensors: SortedMap<SensorCall, (i64, i64)>,
    pub rare: Option<Box<RareAnswers>>,
}

/// What only some games and domains make an agent keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct RareAnswers {
    pub paths: KeptPaths,
    /// Of the sensors that the game answers later.
    pub late: SortedMap<SensorCall, LateAnswer>,
    /// What each target expression gave the running plan, by its index.
    pub held: Vec<(u32, i64)>,
    /// How many questions have been kept or left open. Each has the next number.
    pub serial: u64,
    /// Some are open, and the game has not taken them.
    pub has_untaken: bool,
}

/// What the game has answered during the present decision.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    pub(super) sensors: Sensed,
    pub paths: PathMemo,
    pub reads: Reads,
}

impl KeptAnswers {
    pub fn serial(&self) -> u64 {
        self.rare.as_ref().map_or(0, |rare| rare.serial)
    }

    /// Takes in the answers that a copy has had since. Its own serial must not have moved on.
    ///
    /// True if it now has questions for the game to take, and had none.
    pub fn learn_from(&mut self, copy: &mut KeptAnswers) -> bool {
        copy.sensors.iter().for_each(|(call, answer)| self.sensors.insert(call, *answer));
        if copy.serial() == self.serial() {
            return false;
        }
        std::mem::swap(&mut self.rare, &mut copy.rare);
        let has_untaken = |answers: &KeptAnswers| answers.rare.as_ref().is_some_and(|rare| rare.has_untaken);
        has_untaken(self) && !has_untaken(copy)
    }

    /// The count goes on, so that a late answer cannot be taken for a newer question's.
    pub fn forget(&mut self) {
        let serial = self.serial();
        *self = KeptAnswers::default();
        self.rare = (serial > 0).then(|| Box::new(RareAnswers { serial, ..RareAnswers::default() }));
    }

    /// Calls `visit` with every value that may be a place.
    pub fn for_each_place(&self, now: i64, mut visit: impl FnMut(i64)) {
        let sensors = self.sensors.iter().filter(|(_, (_, lapses))| *lapses > now).map(|(call, it)| (call, it.0));
        let late = self.rare.iter().flat_map(|rare| rare.late.iter().map(|(call, late)| (call, late.value)));
        sensors.chain(late).flat_map(|((_, args), value)| args.into_iter().chain([value])).for_each(&mut visit);
        self.rare.iter().flat_map(|rare| rare.paths.known.iter()).for_each(|known| visit(known.of.target.object));
    }
}

impl Memo {
    #[inline]
    pub fn begin_decision(&mut self, kept: &mut KeptAnswers, now: i64) {
        self.sensors.clear();
        self.paths.clear();
        kept.sensors.retain(|_, (_, lapses)| *lapses > now);
    }
}
