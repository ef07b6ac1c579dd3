//! Lets the game steer agents, raise events and claim objects.

use wile::{ActionId, AgentId, EventId, GoalId, OptionId, TypeId};

use crate::domain::as_subject;
use crate::pointers::{growing, read_struct, write_ids};
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::{Status, fail};
use crate::values::{Id, Object, Point, as_agent, as_object, optional};

/// Has the agent check its plan and look for a better one in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_rethink(ai: *mut Runtime, agent: Object) -> Status {
    tell(ai, |ai| ai.rethink(as_agent(agent)))
}

/// Aborts the agent's plan or forced step, even one that cannot be interrupted. It then chooses afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_abort(ai: *mut Runtime, agent: Object) -> Status {
    tell(ai, |ai| ai.abort(as_agent(agent)))
}

/// Turns the rest of the plan from one target to another of the same kind. Only a goal of higher rank then replaces it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_retarget(ai: *mut Runtime, agent: Object, from: Object, to: Object) -> Status {
    tell(ai, |ai| ai.retarget(as_agent(agent), as_object(from), as_object(to)))
}

/// Makes the agent pursue a goal, whatever its `when`, rank and `enabled`. With a `target` of 0, the planner picks one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_force_goal(ai: *mut Runtime, agent: Object, goal: Id, target: Object) -> Status {
    tell(ai, |ai| ai.force_goal(as_agent(agent), GoalId::from_bits(goal), optional(target, as_object)))
}

/// Makes the agent perform an action where it stands, with no plan and no conditions. `option` and `target` may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_force_step(
    ai: *mut Runtime,
    agent: Object,
    action: Id,
    option: Id,
    target: Object,
) -> Status {
    let (option, target) = (optional(option, OptionId::from_bits), optional(target, as_object));
    tell(ai, |ai| ai.force_step(as_agent(agent), ActionId::from_bits(action), option, target))
}

/// Cancels a forced goal or step, if there is one, and lets the agent choose for itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_hand_back(ai: *mut Runtime, agent: Object) -> Status {
    tell(ai, |ai| ai.hand_back(as_agent(agent)))
}

/// Stops or restarts an agent's thinking. A paused agent keeps its plan and claims, and its motives still drift.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_paused(ai: *mut Runtime, agent: Object, paused: bool) -> Status {
    tell(ai, |ai| ai.set_paused(as_agent(agent), paused))
}

/// Whether the agent is paused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_is_paused(ai: *mut Runtime, agent: Object, out: *mut bool) -> Status {
    ask(ai, out, |ai| Ok(ai.is_paused(as_agent(agent))?))
}

/// The agent's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_type_of(ai: *mut Runtime, agent: Object, out: *mut Id) -> Status {
    ask(ai, out, |ai| Ok(ai.type_of(as_agent(agent))?.to_bits()))
}

/// Changes an agent's type. It keeps its facts, and its plan is cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_type(ai: *mut Runtime, agent: Object, agent_type: Id) -> Status {
    tell(ai, |ai| ai.set_type(as_agent(agent), TypeId::from_bits(agent_type)))
}

/// Turns an action or goal on or off for one agent. `sort` is `WILE_ACTION` or `WILE_GOAL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_enabled(
    ai: *mut Runtime,
    agent: Object,
    sort: u32,
    subject: Id,
    enabled: bool,
) -> Status {
    with(ai, |state| Ok(state.ai.set_enabled(as_agent(agent), as_subject(sort, subject)?, enabled)?))
}

/// Turns an action or goal on or off for all agents of a type, present and future.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_enabled_for_type(
    ai: *mut Runtime,
    agent_type: Id,
    sort: u32,
    subject: Id,
    enabled: bool,
) -> Status {
    with(ai, |state| Ok(state.ai.set_enabled(TypeId::from_bits(agent_type), as_subject(sort, subject)?, enabled)?))
}

/// Keeps an action or goal out of the agent's new plans for so many seconds. 0 ends a cooldown, and any wait after a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_cooldown(
    ai: *mut Runtime,
    agent: Object,
    sort: u32,
    subject: Id,
    seconds: f64,
) -> Status {
    with(ai, |state| Ok(state.ai.set_cooldown(as_agent(agent), as_subject(sort, subject)?, seconds)?))
}

/// An event to raise. Zero it, and set what you need. By default it reaches every agent but its source. It may grow.
#[repr(C)]
pub struct Raise {
    /// The event.
    pub event: Id,
    /// What its effects read as `source`.
    pub source: Object,
    /// The only agent that it reaches.
    pub to: Object,
    /// Unless this is null, it reaches just the agents around this point. It cannot go with `to`.
    pub center: *const Point,
    /// How far from `center` it reaches.
    pub radius: f64,
    /// What its effects read as `place`. Null is `center`, or else where the source stands.
    pub at: *const Point,
}

growing!(Raise, first ended with radius: f64);

/// Raises an event. It arrives in the next tick, and those it reaches rethink at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_raise(ai: *mut Runtime, raise: *const Raise, raise_size: usize) -> Status {
    with(ai, |state| {
        let Raise { event, source, to, center, radius, at } = read_struct(raise, raise_size, "raise")?;
        let raise = wile::Raise::new(EventId::from_bits(event));
        let raise = optional(source, as_object).into_iter().fold(raise, wile::Raise::source);
        let raise = at.as_ref().map_or(raise, |at| raise.at(at.axes()));
        let raise = match center.as_ref() {
            None if radius == 0.0 => raise,
            Some(center) if to == 0 => raise.near(center.axes(), radius),
            None => return Err(fail(Status::BadArgument, "a radius needs a point to measure from")),
            Some(_) => return Err(fail(Status::BadArgument, "an event goes to one agent or around a point, not both")),
        };
        Ok(state.ai.raise(optional(to, as_agent).into_iter().fold(raise, wile::Raise::to))?)
    })
}

/// Claims an object for an agent until `wile_release`, ahead of any who wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_claim(ai: *mut Runtime, agent: Object, object: Object) -> Status {
    tell(ai, |ai| ai.claim(as_agent(agent), as_object(object)))
}

/// Undoes `wile_claim`. What the agent's plan or facts hold stays claimed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_release(ai: *mut Runtime, agent: Object, object: Object) -> Status {
    tell(ai, |ai| ai.release(as_agent(agent), as_object(object)))
}

/// Lists the agents that have claimed an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_claimants(
    ai: *mut Runtime,
    object: Object,
    out: *mut Object,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| write_ids(state.ai.claimants(as_object(object))?.map(AgentId::to_bits), out, capacity, count))
}
