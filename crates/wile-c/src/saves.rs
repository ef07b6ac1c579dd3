//! Saves and loads.

use std::ffi::c_char;
use std::ptr;

use crate::pointers::{answer, slice, text};
use crate::questions::Untaken;
use crate::runtime::{Runtime, State, ask, with};
use crate::status::Status;
use crate::values::{Object, as_agent};

/// Bytes that the library made. Free them with `wile_bytes_free`.
#[repr(C)]
pub struct Bytes {
    /// The first.
    pub data: *mut u8,
    /// How many there are.
    pub length: usize,
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Bytes {
        Bytes { length: bytes.len(), data: Box::into_raw(bytes.into_boxed_slice()).cast() }
    }
}

/// Frees bytes and zeroes the struct, so that a second call does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_bytes_free(bytes: *mut Bytes) {
    if let Some(bytes) = bytes.as_mut().filter(|bytes| !bytes.data.is_null()) {
        drop(Box::from_raw(ptr::slice_from_raw_parts_mut(bytes.data, bytes.length)));
        *bytes = Bytes { data: ptr::null_mut(), length: 0 };
    }
}

/// All that the runtime holds, as bytes that this and every later Wile can load. How the game answers, threads and watching are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_save(ai: *mut Runtime, out: *mut Bytes) -> Status {
    ask(ai, out, |ai| Ok(ai.save().into()))
}

/// Replaces all that the runtime holds with a save's, and keeps its own domain. Ids from before the save are valid again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_load(ai: *mut Runtime, data: *const u8, length: usize) -> Status {
    with(ai, |state| {
        state.ai.load(slice(data, length, "data")?).map(|report| note_load(state, &report.dropped))?;
        Ok(())
    })
}

/// The loaded runtime gives its own open questions.
fn note_load(state: &mut State, dropped: &[String]) {
    (state.dropped, state.untaken) = (dropped.join("\n"), Untaken::default());
}

/// Writes a save to a file. After a crash, the file is whole: either the old or the new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_save_to(ai: *mut Runtime, path: *const c_char) -> Status {
    with(ai, |state| Ok(state.ai.save_to(text(path, "path")?)?))
}

/// Like `wile_load`, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_load_from(ai: *mut Runtime, path: *const c_char) -> Status {
    with(ai, |state| {
        state.ai.load_from(text(path, "path")?).map(|report| note_load(state, &report.dropped))?;
        Ok(())
    })
}

/// A hash of the world and of what every agent is doing, to tell whether two machines are still in step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_state_hash(ai: *mut Runtime, out: *mut u64) -> Status {
    ask(ai, out, |ai| Ok(ai.state_hash()))
}

/// Removes an agent, and gives it as bytes for `wile_put_agent`. Its plan ends, with its events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_take_agent(ai: *mut Runtime, agent: Object, out: *mut Bytes) -> Status {
    ask(ai, out, |ai| Ok(ai.take_agent(as_agent(agent))?.into()))
}

/// Adds an agent that was taken from any runtime. It gets a new id, and plans in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_put_agent(ai: *mut Runtime, data: *const u8, length: usize, out: *mut Object) -> Status {
    with(ai, |state| {
        answer(out, || {
            let (agent, report) = state.ai.put_agent(slice(data, length, "data")?)?;
            state.dropped = report.dropped.join("\n");
            Ok(agent.to_bits())
        })
    })
}
