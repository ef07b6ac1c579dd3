//! Reads derived facts.

use crate::domain::derived_name;
use crate::places::Place;
use crate::pointers::answer;
use crate::runtime::{Runtime, State, with};
use crate::status::{Checked, Status, fail};
use crate::values::{Id, Object, Value, as_agent, optional};

/// What a `WILE_DERIVED` fact is now. `agent` may be 0 unless it reads an agent's facts. It may ask sensors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_derived(ai: *mut Runtime, agent: Object, derived: Id, out: *mut Value) -> Status {
    with(ai, |state| answer(out, || read(state, agent, derived).map(Value::from)))
}

/// Like `wile_derived`, for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_derived_place(ai: *mut Runtime, agent: Object, derived: Id, out: *mut Place) -> Status {
    with(ai, |state| {
        answer(out, || match read(state, agent, derived)? {
            wile::Value::Place(point) => Ok(point.into()),
            _ => Err(fail(Status::Mismatch, "the derived fact is not a place")),
        })
    })
}

fn read(state: &State, agent: Object, derived: Id) -> Checked<wile::Value> {
    let name = derived_name(state.ai.domain(), derived);
    let name = name.ok_or_else(|| fail(Status::Undeclared, "the domain has no derived fact with this id"))?;
    Ok(state.ai.derived(optional(agent, as_agent), name, &state.game)?)
}
