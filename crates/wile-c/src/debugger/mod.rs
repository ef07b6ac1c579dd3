//! The debugger's page, and recordings.

#[cfg_attr(not(feature = "debugger"), path = "absent.rs")]
mod tools;

use std::ffi::c_char;

pub(crate) use tools::Tools;

use crate::pointers::{answer, text, write_text};
use crate::runtime::{Runtime, with};
use crate::status::Status;

/// Serves the debugger's page on a loopback port, or with 0 on a free one, in place of any on another port.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_debugger_start(ai: *mut Runtime, port: u16) -> Status {
    with(ai, |state| state.tools.serve(port))
}

/// Where to point a browser.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_debugger_url(
    ai: *mut Runtime,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(&state.tools.url()?, buffer, capacity, length))
}

/// Gives the page an Edit tab for the game's domain file, and reloads each sound version of it that is saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_debugger_edit(ai: *mut Runtime, path: *const c_char) -> Status {
    with(ai, |state| state.tools.edit(text(path, "path")?))
}

/// Call it once a frame, paused or not. It gives how fast the page wants the game to go: 1 as a rule, and 0 for no tick.
///
/// With no debugger it gives 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_debugger_update(ai: *mut Runtime, out: *mut f64) -> Status {
    with(ai, |state| {
        answer(out, || {
            let speed = state.tools.update(&mut state.ai);
            if !wile::inspect::is_same(&state.domain.get(), state.ai.domain()) {
                state.note_reload();
            }
            Ok(speed)
        })
    })
}

/// Stops the server, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_debugger_stop(ai: *mut Runtime) -> Status {
    with(ai, |state| {
        state.tools.stop_serving();
        Ok(())
    })
}

/// Records every tick from now on to a file, for `wile debug` and `wile why`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_recording_start(ai: *mut Runtime, path: *const c_char) -> Status {
    with(ai, |state| state.tools.start_recording(text(path, "path")?))
}

/// Ends the recording, if there is one. It gives `WILE_IO` if a write failed; the file then opens up to that tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_recording_stop(ai: *mut Runtime) -> Status {
    with(ai, |state| state.tools.stop_recording())
}
