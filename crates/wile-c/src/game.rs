//! Puts Wile's questions to the game's callbacks.

use std::ffi::{CStr, CString, c_char, c_void};

use wile::{SensorId, Subject};

use crate::domain::Sort;
use crate::paths::{PathAnswer, PathQuestion};
use crate::places::Place;
use crate::pointers::{growing, read_struct};
use crate::questions::{QuestionId, SensorAnswer};
use crate::runtime::{Runtime, with};
use crate::status::Status;
use crate::values::{Id, Object, Point, Target, Value};

/// A call of a sensor. It may grow.
#[repr(C)]
pub struct SensorQuestion {
    /// The sensor.
    pub sensor: Id,
    /// Who asks.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// Where the agent stands.
    pub at: Point,
    /// One object or place for each of the sensor's `args`.
    pub args: *const Target,
    /// How many `args` there are.
    pub arg_count: usize,
    /// A sensor that gives a place writes it here, and leaves its `answer` alone.
    pub place: *mut Place,
}

/// An action or goal that a decision passed over. It may grow.
#[repr(C)]
pub struct WhyNotQuestion {
    /// Who decided.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// `WILE_ACTION` or `WILE_GOAL`.
    pub sort: Sort,
    /// The action or goal.
    pub subject: Id,
    /// The candidate, unless the reason holds for all.
    pub target: Target,
    /// Wile's reason, by its name in JSON, such as "no_path".
    pub reason: *const c_char,
}

/// The game's answers to Wile's questions. Zero it, and set what you need. It may grow.
///
/// A callback must return, and may not use the runtime. With threads, several may run at once.
#[repr(C)]
#[derive(Default)]
pub struct Game {
    /// It is passed to each callback.
    pub context: *mut c_void,
    /// Answers a sensor. An `answer` that is left alone, or is of the wrong type, means the sensor's default.
    pub sense: Option<unsafe extern "C" fn(context: *mut c_void, question: *const SensorQuestion, answer: *mut Value)>,
    /// The length of the whole way, or a negative number if there is none. It is not kept, so each rethink asks again.
    pub path_length: Option<unsafe extern "C" fn(context: *mut c_void, question: *const PathQuestion) -> f64>,
    /// The game's own words for why something was not chosen, or null. They need last only until its next call.
    pub why_not: Option<unsafe extern "C" fn(context: *mut c_void, question: *const WhyNotQuestion) -> *const c_char>,
    /// Says how a move would go. The agent keeps the answer until `wile_map_changed`. It is asked before `path_length`.
    /// With neither, moves are straight lines. A length that is negative or not finite means that there is no way.
    pub path:
        Option<unsafe extern "C" fn(context: *mut c_void, question: *const PathQuestion, answer: *mut PathAnswer)>,
}

growing!(Game, first ended with why_not: *const c_void);

// The header makes that the caller's promise, if it turns threads on.
unsafe impl Sync for Game {}

/// Sets the callbacks that ticks and plans ask. The struct is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_game(ai: *mut Runtime, game: *const Game, game_size: usize) -> Status {
    with(ai, |state| read_struct(game, game_size, "game").map(|game| state.game.callbacks = game))
}

/// How the game answers: in its callbacks, or between ticks.
#[derive(Default)]
pub(crate) struct Answerer {
    callbacks: Game,
    pub has_portals: bool,
    pub paths_later: bool,
    senses_later: bool,
    /// Those for which `senses_later` is the other way round.
    other_sensors: Vec<SensorId>,
}

impl Answerer {
    /// `None` is every sensor.
    pub fn set_senses_later(&mut self, sensor: Option<SensorId>, later: bool) {
        let Some(sensor) = sensor else {
            (self.senses_later, self.other_sensors) = (later, Vec::new());
            return;
        };
        self.other_sensors.retain(|other| *other != sensor);
        self.other_sensors.extend((later != self.senses_later).then_some(sensor));
    }
}

/// It has room for as many as a domain allows.
pub(crate) fn flat_args(args: &[wile::Target]) -> [Target; 4] {
    std::array::from_fn(|index| args.get(index).copied().into())
}

impl wile::Game for Answerer {
    fn sense(&self, asked: &wile::SensorQuestion<'_>) -> Option<wile::Value> {
        let (sense, args) = (self.callbacks.sense?, flat_args(asked.args));
        let mut answer = SensorAnswer::default();
        let question = SensorQuestion {
            sensor: asked.sensor.to_bits(),
            agent: asked.agent.to_bits(),
            user_data: asked.user_data,
            at: asked.at.into(),
            args: args.as_ptr(),
            arg_count: args[..asked.args.len()].len(),
            place: &raw mut answer.place,
        };
        unsafe { sense(self.callbacks.context, &question, &raw mut answer.value) };
        answer.read().ok()?
    }

    fn senses_later(&self, sensor: SensorId) -> bool {
        self.senses_later != self.other_sensors.contains(&sensor)
    }

    fn path(&self, asked: &wile::PathQuestion) -> Option<wile::PathAnswer> {
        let answer = self.callbacks.path.and_then(|path| {
            let mut answer = PathAnswer::default();
            unsafe { path(self.callbacks.context, &PathQuestion::flat(asked, QuestionId::default()), &mut answer) };
            answer.read().ok()?
        });
        answer.or(self.paths_later.then_some(wile::PathAnswer::NotYet))
    }

    fn path_length(&self, path: &wile::PathQuestion) -> Option<f64> {
        let Some(path_length) = self.callbacks.path_length else { return Some(path.straight_length()) };
        let question = PathQuestion::flat(path, QuestionId::default());
        Some(unsafe { path_length(self.callbacks.context, &question) }).filter(|length| *length >= 0.0)
    }

    fn has_paths(&self) -> bool {
        self.paths_later || self.callbacks.path.is_some() || self.callbacks.path_length.is_some()
    }

    fn has_portals(&self) -> bool {
        self.has_portals
    }

    fn why_not(&self, asked: &wile::WhyNotQuestion) -> Option<String> {
        let (why_not, reason) = (self.callbacks.why_not?, CString::new(asked.reason.name()).ok()?);
        let (sort, subject) = match asked.subject {
            Subject::Action(action) => (Sort::Action, action.to_bits()),
            Subject::Goal(goal) => (Sort::Goal, goal.to_bits()),
            _ => return None,
        };
        let question = WhyNotQuestion {
            agent: asked.agent.to_bits(),
            user_data: asked.user_data,
            sort,
            subject,
            target: asked.target.into(),
            reason: reason.as_ptr(),
        };
        unsafe {
            Some(CStr::from_ptr(why_not(self.callbacks.context, &question).as_ref()?).to_string_lossy().into_owned())
        }
    }
}
