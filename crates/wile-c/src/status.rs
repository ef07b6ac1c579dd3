//! Statuses, the message that goes with one, and the guard that keeps panics on this side.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::{Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wile::{Error, LoadError, SaveError};

/// How a call went. Unless it is `WILE_OK`, `wile_last_error` says why, and the call changed nothing
/// but what its comment says.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It worked.
    Ok,
    /// A pointer that is needed is null.
    NullPointer,
    /// Text is not UTF-8.
    BadText,
    /// A buffer is too short. The length or count that it needs has been written.
    ShortBuffer,
    /// An enum's value, a struct's size or the like is none that there is.
    BadArgument,
    /// The runtime is in another call: on another thread, or the one that made this callback.
    Busy,
    /// Wile has a bug. The runtime refuses all calls from now on, except `wile_runtime_free`.
    Panic,
    /// The library was built without this.
    Unsupported,
    /// A file or a port cannot be used.
    Io,
    /// A domain has mistakes. The message shows each on its line.
    BadDomain,
    /// Nothing has that name.
    UnknownName,
    /// The id is of a fact, action or the like that the domain does not have.
    Undeclared,
    /// The agent or object has been removed, or never was.
    Gone,
    /// The run has ended, or has been reported already. A late report gets this, and is harmless.
    RunOver,
    /// The object has all the claimants that it can take.
    Full,
    /// A number is not finite, or is outside what the call takes.
    BadNumber,
    /// Two things do not go together, such as a fact and a value of another type.
    Mismatch,
    /// A condition or an effect has a mistake.
    BadExpression,
    /// The bytes are not a save.
    NotASave,
    /// A later version of Wile wrote the save.
    TooNew,
    /// The save is cut short, or its bytes have changed.
    Damaged,
}

thread_local! {
    /// It ends with a zero.
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
    /// Those that the message shows.
    static PROBLEMS: RefCell<Vec<KeptProblem>> = const { RefCell::new(Vec::new()) };
}

/// A mistake in a domain, with texts that C can read.
pub(crate) struct KeptProblem {
    pub file: CString,
    pub line: usize,
    pub column: usize,
    pub message: CString,
    pub help: CString,
}

impl From<&wile::Problem> for KeptProblem {
    fn from(problem: &wile::Problem) -> KeptProblem {
        // A name in TOML may hold a zero, which would end the text.
        let text = |text: &str| CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
        KeptProblem {
            file: text(&problem.file.to_string_lossy()),
            line: problem.line,
            column: problem.column,
            message: text(&problem.message),
            help: text(problem.help.as_deref().unwrap_or("")),
        }
    }
}

pub(crate) fn with_last_problems<T: Default>(read: impl FnOnce(&[KeptProblem]) -> T) -> T {
    PROBLEMS.try_with(|problems| read(&problems.borrow())).unwrap_or_default()
}

/// Why the latest call that failed on this thread did. It is never null, and lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn wile_last_error() -> *const c_char {
    let kept = MESSAGE.try_with(|message| Some(message.borrow()).filter(|it| !it.is_empty()).map(|it| it.as_ptr()));
    kept.ok().flatten().map_or(c"".as_ptr(), <*const u8>::cast)
}

/// A failure whose message has been kept.
pub(crate) struct Failure(Status);

impl Failure {
    /// Opens the message with what it is about.
    pub(crate) fn about(self, subject: impl Display) -> Failure {
        _ = MESSAGE.try_with(|message| message.borrow_mut().insert_str(0, &format!("{subject}: ")));
        self
    }
}

pub(crate) type Checked<T = ()> = Result<T, Failure>;

pub(crate) fn fail(status: Status, why: impl Display) -> Failure {
    // A thread that is ending has no message left to set.
    _ = MESSAGE.try_with(|message| {
        let message = &mut *message.borrow_mut();
        message.clear();
        write!(message, "{why}\0")
    });
    _ = PROBLEMS.try_with(|problems| problems.borrow_mut().clear());
    Failure(status)
}

pub(crate) fn guard(call: impl FnOnce() -> Checked) -> Status {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(fail(Status::Panic, format_args!("a bug in Wile: {}", text.unwrap_or("it gave no cause"))))
    });
    result.map_or_else(|Failure(status)| status, |()| Status::Ok)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error {
            Error::UnknownName { .. } => Status::UnknownName,
            Error::Undeclared(_) => Status::Undeclared,
            Error::Gone => Status::Gone,
            Error::RunOver => Status::RunOver,
            Error::Full => Status::Full,
            Error::BadNumber { .. } => Status::BadNumber,
            Error::BadExpression { .. } => Status::BadExpression,
            _ => Status::Mismatch,
        };
        fail(status, error)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Failure {
        let status = match error {
            SaveError::NotASave => Status::NotASave,
            SaveError::TooNew { .. } => Status::TooNew,
            SaveError::Damaged(_) => Status::Damaged,
            SaveError::Io(_) => Status::Io,
            _ => Status::Mismatch,
        };
        fail(status, error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        let failure = fail(Status::BadDomain, &error);
        _ = PROBLEMS.try_with(|problems| problems.borrow_mut().extend(error.problems().iter().map(KeptProblem::from)));
        failure
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        fail(Status::Io, error)
    }
}
