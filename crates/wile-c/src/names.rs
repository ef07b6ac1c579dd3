//! The names that files and JSON give to the values of enums.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use wile::ReasonKind;
use wile::inspect::{EVENTS, OUTCOMES};

use crate::events::EventKind;

type Names = LazyLock<Vec<CString>>;

fn terminated<'a>(names: impl Iterator<Item = &'a str>) -> Vec<CString> {
    names.map(|name| CString::new(name).unwrap_or_default()).collect()
}

/// The values count from 1.
fn name(names: &'static Names, value: u32) -> *const c_char {
    value.checked_sub(1).and_then(|index| names.get(index as usize)).map_or(c"".as_ptr(), |name| name.as_ptr())
}

/// The name of a `WileEventKind`, such as "step_started". It is empty for none, and lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn wile_event_kind_name(kind: u32) -> *const c_char {
    static NAMES: Names = LazyLock::new(|| {
        let (first, later) = EVENTS.split_at(EventKind::HandedBack as usize - 1);
        terminated(first.iter().chain(&["handed_back"]).chain(later).copied())
    });
    name(&NAMES, kind)
}

/// Likewise of a `WileOutcome`, such as "completed_early".
#[unsafe(no_mangle)]
pub extern "C" fn wile_outcome_name(outcome: u32) -> *const c_char {
    static NAMES: Names = LazyLock::new(|| terminated(OUTCOMES.iter().copied()));
    name(&NAMES, outcome)
}

/// Likewise of a `WileReason`, such as "target_lost".
#[unsafe(no_mangle)]
pub extern "C" fn wile_reason_name(reason: u32) -> *const c_char {
    static NAMES: Names = LazyLock::new(|| terminated(ReasonKind::all().map(ReasonKind::name)));
    name(&NAMES, reason)
}
