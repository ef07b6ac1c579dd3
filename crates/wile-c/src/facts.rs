//! Reads and writes facts.

use std::ffi::c_char;

use wile::{Error, Fact, FactType};

use crate::pointers::{slice, text, write_text};
use crate::runtime::{Runtime, State, ask, with};
use crate::status::{Checked, Status};
use crate::values::{Id, Object, Value, as_agent, as_object, optional};

/// A fact of an agent or an object. For a shared fact, `owner` may be 0. One that has `per` needs `wile_get_entry`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_get(ai: *mut Runtime, owner: Object, fact: Id, out: *mut Value) -> Status {
    ask(ai, out, |ai| Ok(get::<wile::Value>(ai, owner, fact)?.into()))
}

pub(crate) fn get<T: FactType>(ai: &wile::Runtime, owner: Object, fact: Id) -> Result<T, Error> {
    let fact = Fact::from_bits(fact);
    optional(owner, as_object).map_or_else(|| ai.get_shared(fact), |it| ai.get(it, fact))
}

/// Sets a fact. A number is clamped to its `min` and `max`. A personal fact is set for every agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set(ai: *mut Runtime, owner: Object, fact: Id, value: Value) -> Status {
    with(ai, |state| Ok(set(&mut state.ai, owner, fact, value.checked()?)?))
}

pub(crate) fn set(ai: &mut wile::Runtime, owner: Object, fact: Id, value: wile::Value) -> Result<(), Error> {
    match optional(owner, as_object) {
        Some(owner) => ai.set(owner, Fact::from_bits(fact), value),
        None => ai.set_shared(Fact::from_bits(fact), value),
    }
}

/// Sets one fact of `count` owners at once. If one write is refused, none is made. A fact that `claims` is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_each(
    ai: *mut Runtime,
    fact: Id,
    owners: *const Object,
    values: *const Value,
    count: usize,
) -> Status {
    with(ai, |state| set_each(state, fact, owners, slice(values, count, "values")?, Value::checked))
}

pub(crate) unsafe fn set_each<T: Copy>(
    state: &mut State,
    fact: Id,
    owners: *const Object,
    values: &[T],
    read: impl Fn(T) -> Checked<wile::Value>,
) -> Checked {
    state.writes.clear();
    for (owner, value) in slice(owners, values.len(), "owners")?.iter().zip(values) {
        state.writes.push((as_object(*owner), read(*value)?));
    }
    Ok(state.ai.set_each(Fact::from_bits(fact), &state.writes)?)
}

/// What one agent sees or believes of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_get_personal(
    ai: *mut Runtime,
    agent: Object,
    object: Object,
    fact: Id,
    out: *mut Value,
) -> Status {
    ask(ai, out, |ai| Ok(ai.get_personal(as_agent(agent), as_object(object), <Fact>::from_bits(fact))?.into()))
}

/// Sets what one agent sees or believes of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_personal(
    ai: *mut Runtime,
    agent: Object,
    object: Object,
    fact: Id,
    value: Value,
) -> Status {
    with(ai, |state| {
        Ok(state.ai.set_personal(as_agent(agent), as_object(object), Fact::from_bits(fact), value.checked()?)?)
    })
}

/// The fact that `name` means for this agent or object: its own, or else its kind's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_fact_of(ai: *mut Runtime, object: Object, name: *const c_char, out: *mut Id) -> Status {
    ask(ai, out, |ai| Ok(ai.fact_of(as_object(object), text(name, "name")?)?.to_bits()))
}

/// Applies an effect such as "guard.ammo = 0". It is parsed at each call, so it suits a console or a script.
///
/// With an `agent` other than 0, it is read as one of that agent's running step: "target.health -= damage".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_apply(ai: *mut Runtime, effect: *const c_char, agent: Object) -> Status {
    with(ai, |state| match (text(effect, "effect")?, optional(agent, as_agent)) {
        (effect, Some(agent)) => Ok(state.ai.apply_as(&state.ai.parse_step_effect(effect)?, agent, &state.game)?),
        (effect, None) => Ok(state.ai.apply(&state.ai.parse_effect(effect)?)?),
    })
}

/// Why a condition such as "guard.ammo > 0" is false, with the values that it read. It is empty if it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_why_false(
    ai: *mut Runtime,
    condition: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| {
        let why = state.ai.why_false(&state.ai.parse_condition(text(condition, "condition")?)?)?;
        write_text(&why.unwrap_or_default(), buffer, capacity, length)
    })
}
