//! Numbers, objects and lists as people read them.

use crate::number;
use crate::world::Present;

/// Of any list, so many are named and the rest are counted.
const MAX_NAMED: usize = 3;

/// `a, b, c and 4 more`.
pub(super) fn a_few(mut all: impl Iterator<Item = String>) -> String {
    let first = all.by_ref().take(MAX_NAMED).collect::<Vec<_>>().join(", ");
    match all.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Rounded to two decimals, which is as fine as people read a score or a time.
pub(super) fn brief(value: i64) -> f64 {
    rounded(number::to_f64(value))
}

pub(super) fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub(super) fn label(present: &Present<'_>, object: i64) -> String {
    present.world.label(object).unwrap_or_else(|| "none".into())
}
