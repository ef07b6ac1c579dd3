//! Gives explanations as text and as JSON.

use std::ffi::c_char;

use wile::GoalId;

use crate::pointers::{text, write_text};
use crate::runs::Run;
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::Status;
use crate::values::{Id, Object, as_agent, optional};

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("all of its keys are text")
}

/// Starts or stops keeping an agent's rejections and its last 16 plans. It slows its rethinks, so watch a few.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_watch(ai: *mut Runtime, agent: Object, watched: bool) -> Status {
    tell(ai, |ai| ai.watch(as_agent(agent), watched))
}

/// Whether the agent is watched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_is_watched(ai: *mut Runtime, agent: Object, out: *mut bool) -> Status {
    ask(ai, out, |ai| Ok(ai.is_watched(as_agent(agent))?))
}

/// What the agent is doing, why nothing else, and what it did before, as lines to draw. Unless it is watched, just the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_overlay(
    ai: *mut Runtime,
    agent: Object,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(&state.ai.overlay(as_agent(agent))?, buffer, capacity, length))
}

/// The same as `wile_overlay`, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_explain(
    ai: *mut Runtime,
    agent: Object,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(&json(&state.ai.explain(as_agent(agent))?), buffer, capacity, length))
}

/// Why `wile_plan` does not choose each of the alternatives, as JSON. It is far slower than planning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_why_not(
    ai: *mut Runtime,
    agent: Object,
    goal: Id,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| {
        let answer = state.ai.why_not(as_agent(agent), optional(goal, GoalId::from_bits), &state.game)?;
        write_text(&json(&answer), buffer, capacity, length)
    })
}

/// Gives a run a note in the game's own words, such as "Waiting, 2.4 s left". It is kept only for a watched agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_note(ai: *mut Runtime, run: Run, note: *const c_char) -> Status {
    with(ai, |state| Ok(state.ai.set_note(run.id(), text(note, "note")?)?))
}
