//! Reads and changes what types have learned.

use std::ffi::c_char;

use wile::{SuccessRecord, TypeId};

use crate::domain::as_subject;
use crate::explaining::json;
use crate::pointers::{text, write_text};
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::{Status, fail};
use crate::values::{Id, optional};

/// What `success_rate` reads for a type: (completed + 1) / (completed + failed + 1). `sort` is `WILE_ACTION` or `WILE_GOAL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_success_rate(
    ai: *mut Runtime,
    agent_type: Id,
    sort: u32,
    subject: Id,
    out: *mut f64,
) -> Status {
    ask(ai, out, |ai| Ok(ai.success_rate(TypeId::from_bits(agent_type), as_subject(sort, subject)?)?))
}

/// Counts a success or failure that the runtime did not see, such as an arrow that lands later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_record_outcome(
    ai: *mut Runtime,
    agent_type: Id,
    sort: u32,
    subject: Id,
    succeeded: bool,
) -> Status {
    with(ai, |state| {
        Ok(state.ai.record_outcome(TypeId::from_bits(agent_type), as_subject(sort, subject)?, succeeded)?)
    })
}

/// Forgets what one type has learned, or with 0 what all have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_reset_success_rates(ai: *mut Runtime, agent_type: Id) -> Status {
    tell(ai, |ai| ai.reset_success_rates(optional(agent_type, TypeId::from_bits)))
}

/// All that has been learned, as JSON, to keep with the game's own data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_export_success_rates(
    ai: *mut Runtime,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(&json(&state.ai.export_success_rates()), buffer, capacity, length))
}

/// Sets the counts that an export has. `wile_dropped` lists those that name nothing in this domain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_import_success_rates(ai: *mut Runtime, exported: *const c_char) -> Status {
    with(ai, |state| {
        let records: Vec<SuccessRecord> = serde_json::from_str(text(exported, "exported")?)
            .map_err(|why| fail(Status::BadArgument, format_args!("these are not exported success rates: {why}")))?;
        let unknown = state.ai.import_success_rates(records).into_iter();
        let lines: Vec<_> =
            unknown.map(|it| format!("the success rate of `{}` for `{}`", it.subject, it.agent_type)).collect();
        state.dropped = lines.join("\n");
        Ok(())
    })
}
