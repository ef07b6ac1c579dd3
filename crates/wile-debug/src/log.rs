//! What the debugger's threads have to say, as no call of the game's is there to return it.

use std::fmt;
use std::io::{self, Write};
use std::sync::OnceLock;

/// How much a message matters. Not stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LogLevel {
    Info,
    Warning,
    Error,
}

static LOG: OnceLock<fn(LogLevel, &str)> = OnceLock::new();

/// Takes the messages in place of standard error. Only the first call counts. For `wile-c`. Not stable.
pub fn set_log(log: fn(LogLevel, &str)) {
    _ = LOG.set(log);
}

pub(crate) fn tell(level: LogLevel, message: fmt::Arguments<'_>) {
    let opening = if level == LogLevel::Warning { "warning: " } else { "" };
    match LOG.get() {
        Some(log) => log(level, &message.to_string()),
        // It may be closed.
        None => _ = writeln!(io::stderr(), "{opening}{message}"),
    }
}
