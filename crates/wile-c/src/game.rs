//! Puts Wile's questions to the game's callbacks.

use std::ffi::{CStr, CString, c_char, c_void};

use wile::Subject;

use crate::domain::Sort;
use crate::pointers::{growing, read_struct};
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
    /// One object for each of the sensor's `args`.
    pub args: *const Target,
    /// How many `args` there are.
    pub arg_count: usize,
}

/// A move whose length the planner needs. It may grow.
#[repr(C)]
pub struct PathQuestion {
    /// Who would move.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The way to travel.
    pub action: Id,
    /// Where the agent will be by then, which need not be where it stands.
    pub from: Point,
    /// What it would go toward.
    pub to: Target,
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
    /// The length of the whole way, or a negative number if there is none. Without it, moves are straight lines.
    pub path_length: Option<unsafe extern "C" fn(context: *mut c_void, question: *const PathQuestion) -> f64>,
    /// The game's own words for why something was not chosen, or null. They need last only until its next call.
    pub why_not: Option<unsafe extern "C" fn(context: *mut c_void, question: *const WhyNotQuestion) -> *const c_char>,
}

growing!(Game, first ended with why_not: *const c_void);

// The header makes that the caller's promise, if it turns threads on.
unsafe impl Sync for Game {}

/// Sets the callbacks that ticks and plans ask. The struct is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_game(ai: *mut Runtime, game: *const Game, game_size: usize) -> Status {
    with(ai, |state| read_struct(game, game_size, "game").map(|game| state.game = game))
}

/// As many as a domain allows.
const MAX_ARGS: usize = 4;

impl wile::Game for Game {
    fn sense(&self, asked: &wile::SensorQuestion<'_>) -> Option<wile::Value> {
        let sense = self.sense?;
        let args: [Target; MAX_ARGS] = std::array::from_fn(|index| asked.args.get(index).copied().into());
        let question = SensorQuestion {
            sensor: asked.sensor.to_bits(),
            agent: asked.agent.to_bits(),
            user_data: asked.user_data,
            at: asked.at.into(),
            args: args.as_ptr(),
            arg_count: args[..asked.args.len()].len(),
        };
        let mut answer = Value::default();
        unsafe { sense(self.context, &question, &mut answer) };
        answer.read()
    }

    fn path_length(&self, path: &wile::PathQuestion) -> Option<f64> {
        let Some(path_length) = self.path_length else { return Some(path.straight_length()) };
        let question = PathQuestion {
            agent: path.agent.to_bits(),
            user_data: path.user_data,
            action: path.action.to_bits(),
            from: path.from.into(),
            to: Some(path.to).into(),
        };
        Some(unsafe { path_length(self.context, &question) }).filter(|length| *length >= 0.0)
    }

    fn has_paths(&self) -> bool {
        self.path_length.is_some()
    }

    fn why_not(&self, asked: &wile::WhyNotQuestion) -> Option<String> {
        let (why_not, reason) = (self.why_not?, CString::new(asked.reason.name()).ok()?);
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
        unsafe { Some(CStr::from_ptr(why_not(self.context, &question).as_ref()?).to_string_lossy().into_owned()) }
    }
}
