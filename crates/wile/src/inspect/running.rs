//! The inside of a runtime.

use std::sync::mpsc::Receiver;

use super::{Datum, GoalProfile, Memory, Restored, Tapped, WorkShare};
use crate::agent::{Condition, Grammar};
use crate::plan::{StateBounds, Technique};
use crate::{
    AgentId, DecisionRecord, Domain, Error, Game, GoalId, ObjectId, PlanRecord, PlanStatus, Report, RunId, Runtime,
    SaveError, Value, number, save,
};

/// Sends every agent's records as they stand, and from now on every update, until the receiver is dropped.
pub fn tap(runtime: &mut Runtime) -> Receiver<Tapped> {
    runtime.tap()
}

/// When the agent will look for a plan again, at the latest. `None` while it cannot think.
pub fn next_rethink(runtime: &Runtime, agent: AgentId) -> Option<f64> {
    runtime.next_rethink(agent)
}

/// The budget that the game has set.
pub fn budget(runtime: &Runtime) -> Option<u32> {
    runtime.budget_limit()
}

/// The few decisions that took most of the latest tick's work, largest first. An agent may be gone since.
pub fn largest_shares(runtime: &Runtime) -> impl Iterator<Item = WorkShare> {
    runtime.largest_shares()
}

/// How many agents are due to look at their plans.
pub fn awake(runtime: &Runtime) -> usize {
    let next = |from| runtime.world.next_awake(from, false);
    std::iter::successors(next(0), |(place, _)| next(place + 1)).count()
}

/// How many places the runtime has in memory, in use or not.
pub fn places_held(runtime: &Runtime) -> usize {
    runtime.world.places.all().len()
}

/// What explanations call an object.
pub fn label(runtime: &Runtime, object: ObjectId) -> Option<String> {
    runtime.world.label(object.to_raw())
}

/// The object that has this label.
pub fn labelled(runtime: &Runtime, name: &str) -> Result<ObjectId, Error> {
    let unnamed = || {
        runtime
            .objects()
            .chain(runtime.agents().map(Into::into))
            .find(|object| label(runtime, *object).as_deref() == Some(name))
    };
    runtime.find(name).or_else(|error| name.contains('#').then(unnamed).flatten().ok_or(error))
}

/// A value by name.
pub fn datum(runtime: &Runtime, value: Value) -> Datum {
    match value {
        Value::Bool(flag) => Datum::Bool(flag),
        Value::Place(at) => at.map_or(Datum::None, Datum::Place),
        Value::Number(number) => Datum::Number(number),
        Value::Symbol(symbol) => Datum::Name(runtime.domain().symbol_name(symbol).into()),
        Value::Object(object) => object.and_then(|object| label(runtime, object)).map_or(Datum::None, Datum::Name),
    }
}

/// What an agent knows beyond its facts.
pub fn memory(runtime: &Runtime, agent: AgentId) -> Memory {
    runtime.world.memory(agent)
}

/// It changes when [`memory`] would, and is far cheaper.
pub fn memory_fingerprint(runtime: &Runtime, agent: AgentId) -> u64 {
    runtime.world.memory_fingerprint(agent)
}

/// Gives an agent the events and restraints of a memory.
pub fn recall(runtime: &mut Runtime, agent: AgentId, memory: &Memory) {
    runtime.world.recall(agent, memory);
}

/// Takes an id for an agent or object that is added later, so that expressions can name it now.
pub fn reserve_id(runtime: &mut Runtime) -> ObjectId {
    let id = runtime.world.slots.take();
    runtime.world.slots.reserved.insert(id);
    id
}

/// Whether the id is reserved, and nothing has it yet.
pub fn is_reserved(runtime: &Runtime, id: ObjectId) -> bool {
    runtime.world.slots.reserved.contains(&id)
}

/// Like [`Runtime::parse_condition`], with `in_sight`.
pub fn parse_expectation(runtime: &Runtime, text: &str) -> Result<Condition, Error> {
    runtime.condition(text, Grammar::Expectation)
}

/// Like [`Runtime::why_false`], with a game to say what is in sight.
pub fn why_false_in(runtime: &Runtime, condition: &Condition, game: &dyn Game) -> Result<Option<String>, Error> {
    runtime.why_false_in(condition, game)
}

/// Where a move along a route ends, and its length. The route begins where the agent stands.
pub fn end_of_route(route: &[[f64; 3]], target: [f64; 3], within: f64, by_path: bool) -> ([f64; 3], f64) {
    crate::geometry::first_in_range(route, target, within, by_path)
}

/// An empty world at a given time.
pub fn runtime_at(domain: Domain, time: f64) -> Runtime {
    let mut runtime = Runtime::new(domain);
    runtime.world.now = number::from_f64(time).max(0);
    runtime
}

/// Like [`Runtime::why_not`], with the effort that a watched agent's rethink gets, and with the plan that wins.
pub fn decide(
    runtime: &Runtime,
    agent: AgentId,
    game: &dyn Game,
) -> Result<(PlanStatus, Option<PlanRecord>, DecisionRecord), Error> {
    runtime.decide(agent, game)
}

/// Each goal's part in one fresh decision for each agent, as [`Runtime::plan_into`] makes it.
pub fn profile(
    runtime: &mut Runtime,
    agents: impl IntoIterator<Item = AgentId>,
    only: Option<GoalId>,
    game: &dyn Game,
) -> Result<Vec<GoalProfile>, Error> {
    runtime.profile(agents, only, game)
}

/// Like [`Runtime::save`], with some bytes of the caller's own inside.
pub fn save_with(runtime: &Runtime, extra: &[u8]) -> Vec<u8> {
    runtime.seal(save::FileSort::World, extra)
}

/// Undoes [`save_with`], under the domain of `like`, which may have changed.
pub fn restore<'a>(like: &Runtime, bytes: &'a [u8]) -> Result<Restored<'a>, SaveError> {
    like.restore(bytes, save::FileSort::World)
}

/// False if no agent is watched. True need not mean that one still is.
pub fn may_be_watching(runtime: &Runtime) -> bool {
    runtime.has_watched
}

/// Makes every agent work everything out in every tick, with no spatial index, to test the shortcuts against.
pub fn take_no_shortcuts(runtime: &mut Runtime) {
    runtime.world.takes_shortcuts = false;
}

/// Reports a success, after the caller's own writes. They are left out if it does not count.
pub fn succeed_after(
    runtime: &mut Runtime,
    run: RunId,
    game: &dyn Game,
    write: impl FnOnce(&mut Runtime) -> Result<(), Error>,
) -> Result<(), Error> {
    match runtime.way_of(run).is_some_and(|way| way.has_lasting_conditions()) {
        true => runtime.finish_after(run, Report::Success, game, write).map(drop),
        false => write(runtime).and_then(|()| runtime.finish(run, Report::Success)),
    }
}

/// Whether the run is open, and has an `increases` or a `decreases`.
pub fn has_sizeless_effect(runtime: &Runtime, run: RunId) -> bool {
    runtime.way_of(run).is_some_and(|way| way.has_sizeless_effect())
}

/// Turns one part of the search off, to measure what it is worth.
pub fn turn_off(runtime: &mut Runtime, technique: Technique) {
    runtime.turn_off(technique);
}

/// What each heuristic says, and the true cost, at up to `most` states for each candidate of the agent's goals.
pub fn bounds_at_every_state(runtime: &mut Runtime, agent: AgentId, most: usize) -> Result<Vec<StateBounds>, Error> {
    runtime.bounds_at_every_state(agent, most)
}
