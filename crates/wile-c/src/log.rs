//! Sends to the game what would go to standard error.

use std::ffi::{CString, c_char, c_void};
use std::io::{self, Write};
use std::sync::{Once, PoisonError, RwLock};

use crate::pointers::text;
use crate::status::{Status, fail, guard};

/// How much a message matters.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum LogLevel {
    /// Such as that a file was reloaded.
    Info,
    /// Something will not work as it should.
    Warning,
    /// Such as the mistakes in a file that was saved, or where a bug in Wile lies.
    Error,
}

/// Takes one message, which may have several lines. It is called on any thread, and may not call Wile.
pub type LogFn = Option<unsafe extern "C" fn(context: *mut c_void, level: LogLevel, message: *const c_char)>;

struct Log(LogFn, *mut c_void);

// The header says that it is called on any thread.
unsafe impl Send for Log {}
unsafe impl Sync for Log {}

static LOG: RwLock<Log> = RwLock::new(Log(None, std::ptr::null_mut()));

pub(crate) fn tell(level: LogLevel, message: &str) {
    // Held during the call, so that the game may free its context once it has set another.
    match *LOG.read().unwrap_or_else(PoisonError::into_inner) {
        Log(Some(log), context) => {
            let message = CString::new(message.replace('\0', "\u{fffd}")).unwrap_or_default();
            unsafe { log(context, level, message.as_ptr()) }
        }
        Log(None, _) => _ = writeln!(io::stderr(), "wile: {message}"),
    }
}

/// Sends to `log` all that Wile would print, or with null to standard error again. A call's errors are not printed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_log(log: LogFn, context: *mut c_void) -> Status {
    static FIRST: Once = Once::new();
    guard(|| {
        *LOG.write().unwrap_or_else(PoisonError::into_inner) = Log(log, context);
        FIRST.call_once(|| {
            std::panic::set_hook(Box::new(|panic| tell(LogLevel::Error, &format!("a bug in Wile: {panic}"))));
            #[cfg(feature = "debugger")]
            wile_debug::set_log(|level, message| match level {
                wile_debug::LogLevel::Info => tell(LogLevel::Info, message),
                wile_debug::LogLevel::Warning => tell(LogLevel::Warning, message),
                wile_debug::LogLevel::Error => tell(LogLevel::Error, message),
            });
        });
        Ok(())
    })
}

/// Writes a message of a `WileLogLevel` where Wile's own go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_log(level: u32, message: *const c_char) -> Status {
    guard(|| {
        let known = [LogLevel::Info, LogLevel::Warning, LogLevel::Error].get(level as usize).copied();
        tell(known.ok_or_else(|| fail(Status::BadArgument, "there is no such level"))?, text(message, "message")?);
        Ok(())
    })
}
