//! Saves: their format, the envelope that guards them, and files.
//!
//! A save carries its domain's text. It is always restored under that domain, and then brought to the
//! game's by the same migration as a hot reload. `world` and `agent` each save and restore their own part.

mod envelope;
#[cfg(feature = "fs")]
pub(crate) mod file;
pub(crate) mod format;
mod naming;

use std::fmt;
use std::ops::RangeBounds;

pub use envelope::is_save;
pub(crate) use envelope::{FileSort, checksum, open, seal};
pub(crate) use naming::{UserData, id, is_place_id, optional_id, optional_target};

/// Why a save was refused. A refused save changes nothing.
#[derive(Debug)]
#[non_exhaustive]
pub enum SaveError {
    /// It does not start as a save does.
    NotASave,
    /// A later version of Wile wrote it.
    #[non_exhaustive]
    TooNew {
        /// The version of its format.
        version: u32,
    },
    /// It is cut short, or its bytes have changed. The text says how.
    Damaged(String),
    /// It is whole, but does not fit the call, such as an agent whose name is taken. The text says how.
    Mismatch(String),
    /// The file could not be read.
    Io(std::io::Error),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveError::NotASave => f.write_str("this is not a Wile save"),
            SaveError::TooNew { version } => write!(
                f,
                "the save is of format version {version}, and this Wile reads up to {}; use a newer Wile",
                format::VERSION
            ),
            SaveError::Damaged(how) => write!(f, "the save is damaged: {how}"),
            SaveError::Mismatch(how) => f.write_str(how),
            SaveError::Io(error) => write!(f, "cannot read the save: {error}"),
        }
    }
}

impl std::error::Error for SaveError {}

/// The part of a save that no runtime could have written. A checksum does not stop a forgery.
pub(crate) struct Flaw(pub &'static str);

pub(crate) type Checked<T> = Result<T, Flaw>;

impl From<Flaw> for SaveError {
    fn from(Flaw(what): Flaw) -> SaveError {
        SaveError::Damaged(format!("{what} makes no sense"))
    }
}

pub(crate) fn ensure(is_sound: bool, what: &'static str) -> Checked<()> {
    if is_sound { Ok(()) } else { Err(Flaw(what)) }
}

pub(crate) fn within<T: PartialOrd>(value: T, range: impl RangeBounds<T>, what: &'static str) -> Checked<T> {
    ensure(range.contains(&value), what).map(|()| value)
}

/// A count that can go on rising.
pub(crate) fn count(value: u64) -> Checked<u64> {
    within(value, ..1 << 62, "a count")
}

/// A time, a cost or the like.
pub(crate) fn amount(value: i64) -> Checked<i64> {
    within(value, -2 * crate::number::LIMIT..=2 * crate::number::LIMIT, "a number")
}

pub(crate) fn point(at: [f64; 3]) -> Checked<[f64; 3]> {
    ensure(crate::geometry::is_in_bounds(at), "a position").map(|()| at)
}

pub(crate) fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every part of a save has a known length")
}
