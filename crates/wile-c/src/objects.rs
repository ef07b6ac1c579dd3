//! Adds, moves, finds and removes agents and objects.

use std::ffi::c_char;

use wile::{AgentDef, AgentId, KindId, ObjectDef, ObjectId};

use crate::places::Place;
use crate::pointers::{growing, optional_text, read_struct, slice, text, write_ids, write_text};
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::{Checked, Status, fail};
use crate::values::{Id, Object, Point, Value, as_object};

/// A fact's starting value.
#[repr(C)]
pub struct StartingFact {
    /// The fact's name, without its kind's.
    pub name: *const c_char,
    /// Its value.
    pub value: Value,
}

/// The starting value of a fact that holds a place.
#[repr(C)]
pub struct StartingPlace {
    /// The fact's name, without its kind's.
    pub name: *const c_char,
    /// Its value.
    pub place: Place,
}

/// A starting number for one item, in a fact that has `per`.
#[repr(C)]
pub struct StartingEntry {
    /// The fact's name, without its kind's.
    pub name: *const c_char,
    /// The item.
    pub item: Object,
    /// How much there is of it.
    pub amount: f64,
}

/// How an agent or an object starts. Zero it, and set what you need. It may grow.
#[repr(C)]
pub struct Def {
    /// An agent's type. Null is the domain's only one.
    pub r#type: *const c_char,
    /// An object's kind. An agent with one can be the target of others.
    pub kind: *const c_char,
    /// What messages and the debugger call it, or null. No two may have one name.
    pub name: *const c_char,
    /// Where it stands.
    pub at: Point,
    /// The game's own number for it, such as an entity or a pointer. Events and questions carry it.
    pub user_data: u64,
    /// Starting values other than the defaults.
    pub facts: *const StartingFact,
    /// How many `facts` there are.
    pub fact_count: usize,
    /// Starting values of the facts that hold places.
    pub places: *const StartingPlace,
    /// How many `places` there are.
    pub place_count: usize,
    /// Starting entries of the facts that have `per`.
    pub entries: *const StartingEntry,
    /// How many `entries` there are.
    pub entry_count: usize,
}

growing!(Def, first ended with fact_count: usize);

/// `AgentDef` and `ObjectDef` have the same setters.
macro_rules! with_body {
    ($start:expr, $def:ident) => {{
        let mut made = $start.at($def.at.axes()).user_data($def.user_data);
        if let Some(name) = optional_text($def.name, "name")? {
            made = made.name(name);
        }
        for entry in slice($def.entries, $def.entry_count, "entries")? {
            made = made.entry(text(entry.name, "entries[].name")?, as_object(entry.item), entry.amount);
        }
        let facts = slice($def.facts, $def.fact_count, "facts")?.iter();
        let places = slice($def.places, $def.place_count, "places")?.iter();
        facts
            .map(|it| Ok((text(it.name, "facts[].name")?, it.value.checked()?)))
            .chain(places.map(|it| Ok((text(it.name, "places[].name")?, it.place.point().into()))))
            .collect::<Checked<Vec<_>>>()?
            .into_iter()
            .fold(made, |made, (name, value)| made.fact(name, value))
    }};
}

/// Adds an agent. It makes its first plan in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_spawn(ai: *mut Runtime, def: *const Def, def_size: usize, out: *mut Object) -> Status {
    ask(ai, out, |ai| {
        let def = read_struct(def, def_size, "def")?;
        let agent = optional_text(def.r#type, "type")?.map_or_else(AgentDef::new, AgentDef::of);
        let agent = optional_text(def.kind, "kind")?.into_iter().fold(agent, AgentDef::kind);
        Ok(ai.spawn(with_body!(agent, def))?.to_bits())
    })
}

/// Adds an object. It needs a `kind`, and has no `type`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_add_object(
    ai: *mut Runtime,
    def: *const Def,
    def_size: usize,
    out: *mut Object,
) -> Status {
    ask(ai, out, |ai| {
        let def = read_struct(def, def_size, "def")?;
        if !def.r#type.is_null() {
            return Err(fail(Status::Mismatch, "an object has no `type`; use `wile_spawn` for an agent"));
        }
        Ok(ai.add_object(with_body!(ObjectDef::of(text(def.kind, "kind")?), def))?.to_bits())
    })
}

/// Removes an agent or an object. An agent's step and plan end at once, with their events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_remove(ai: *mut Runtime, object: Object) -> Status {
    tell(ai, |ai| ai.remove(as_object(object)))
}

/// Moves an agent or an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_position(ai: *mut Runtime, object: Object, at: Point) -> Status {
    tell(ai, |ai| ai.set_position(as_object(object), at.axes()))
}

/// Moves `count` at once. If one is gone, or its position is bad, none moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_positions(
    ai: *mut Runtime,
    objects: *const Object,
    positions: *const Point,
    count: usize,
) -> Status {
    with(ai, |state| {
        let moves = slice(objects, count, "objects")?.iter().zip(slice(positions, count, "positions")?);
        state.moves.clear();
        state.moves.extend(moves.map(|(object, at)| (as_object(*object), at.axes())));
        Ok(state.ai.set_positions(&state.moves)?)
    })
}

/// Where an agent or an object stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_position(ai: *mut Runtime, object: Object, out: *mut Point) -> Status {
    ask(ai, out, |ai| Ok(ai.position(as_object(object))?.into()))
}

/// The kind of an object. It is 0 for an agent that has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_kind_of(ai: *mut Runtime, object: Object, out: *mut Id) -> Status {
    ask(ai, out, |ai| Ok(ai.kind_of(as_object(object))?.map_or(0, KindId::to_bits)))
}

/// The game's own number for an agent or an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_user_data(ai: *mut Runtime, object: Object, out: *mut u64) -> Status {
    ask(ai, out, |ai| Ok(ai.user_data(as_object(object))?))
}

/// Changes the game's own number for an agent or an object, as after a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_user_data(ai: *mut Runtime, object: Object, user_data: u64) -> Status {
    tell(ai, |ai| ai.set_user_data(as_object(object), user_data))
}

/// The name that it was given. It is empty if it has none, or is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_name(
    ai: *mut Runtime,
    object: Object,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(state.ai.name(as_object(object)).unwrap_or(""), buffer, capacity, length))
}

/// The agent or object with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_find(ai: *mut Runtime, name: *const c_char, out: *mut Object) -> Status {
    ask(ai, out, |ai| Ok(ai.find(text(name, "name")?)?.to_bits()))
}

/// False once the agent or object has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_contains(ai: *mut Runtime, object: Object, out: *mut bool) -> Status {
    ask(ai, out, |ai| Ok(ai.contains(as_object(object))))
}

/// Whether this is an agent that is still here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_is_agent(ai: *mut Runtime, object: Object, out: *mut bool) -> Status {
    ask(ai, out, |ai| Ok(ai.as_agent(as_object(object)).is_some()))
}

/// Lists all agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_agents(ai: *mut Runtime, out: *mut Object, capacity: usize, count: *mut usize) -> Status {
    with(ai, |state| write_ids(state.ai.agents().map(AgentId::to_bits), out, capacity, count))
}

/// Lists all objects that are not agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_objects(
    ai: *mut Runtime,
    out: *mut Object,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| write_ids(state.ai.objects().map(ObjectId::to_bits), out, capacity, count))
}
