//! What Wile's own tools need from the inside. It is not stable: they pin this crate's version.

mod assign;
mod outline;

use std::sync::mpsc::Receiver;

pub use assign::{Assignment, assign, find_fact};
pub use outline::{Line, Link, Outline, Part, Sort, behavior_outline, domain_outlines, goals_that_use, plan_outline};

pub use wile_source::{Warning, nearest_name};

pub use crate::agent::{GoalProfile, Tapped};
pub use crate::explain::{Journal, Update};
pub use crate::lint::lint;
use crate::number::{self, LIMIT};
pub use crate::pddl::{Export as Pddl, Refusal as PddlRefusal, Settings as PddlSettings, export as export_pddl};
pub use crate::plan::Effort;
#[cfg(feature = "fs")]
pub use crate::save::file::{read_save, write_save};
pub use crate::schema::{Field, Holds, Table, field_description};
use crate::vocabulary::{Home, Type};
pub use crate::world::{Answers, Datum, Memory};
use crate::*;

/// Sends every agent's records as they stand, and from now on every update, until the receiver is dropped.
pub fn tap(runtime: &mut Runtime) -> Receiver<Tapped> {
    runtime.tap()
}

/// When the agent will look for a plan again, at the latest. `None` while it cannot think.
pub fn next_rethink(runtime: &Runtime, agent: AgentId) -> Option<f64> {
    runtime.next_rethink(agent)
}

/// The domain as one TOML text, with its includes merged.
pub fn source(domain: &Domain) -> &str {
    &domain.model.source
}

/// Whether two domains are clones of one.
pub fn is_same(one: &Domain, other: &Domain) -> bool {
    std::sync::Arc::ptr_eq(&one.model, &other.model)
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

/// An empty world at a given time.
pub fn runtime_at(domain: Domain, time: f64) -> Runtime {
    let mut runtime = Runtime::new(domain);
    runtime.world.now = number::from_f64(time).max(0);
    runtime
}

/// A fact's declaration.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
pub struct FactInfo {
    pub name: String,
    /// The kind that has it.
    pub kind: Option<String>,
    pub shared: bool,
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub sort: &'static str,
    pub values: Vec<String>,
    pub object_kind: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub per_second: f64,
}

/// Every fact's declaration.
pub fn facts(domain: &Domain) -> Vec<FactInfo> {
    let words = &domain.model.words;
    let kind_name = |kind: Option<KindId>| kind.map(|kind| domain.kind_name(kind).into());
    let info = |fact| {
        let def = words.fact(fact);
        let limit = |limit: i64| (def.shape.ty == Type::Number && limit.abs() < LIMIT).then(|| number::to_f64(limit));
        let (sort, values, object_kind) = match &def.shape.ty {
            Type::Bool => ("bool", Vec::new(), None),
            Type::Number => ("number", Vec::new(), None),
            Type::Enum(values) => ("enum", words.symbol_names(values).map(String::from).collect(), None),
            Type::Object(kind) => ("object", Vec::new(), kind_name(*kind)),
        };
        FactInfo {
            name: words.short_name(fact).into(),
            kind: kind_name(def.home.kind()),
            shared: def.home == Home::Shared,
            sort,
            values,
            object_kind,
            min: limit(def.shape.min),
            max: limit(def.shape.max),
            per_second: number::to_f64(def.per_second),
        }
    };
    words.fact_ids().map(info).collect()
}

/// Whether a goal is among a type's.
pub fn has_goal(domain: &Domain, ty: TypeId, goal: GoalId) -> bool {
    !domain.model.goal_ways_of(ty, goal).is_empty()
}

/// An agent whose own fact the condition reads.
pub fn agent_read_by(condition: &Condition) -> Option<AgentId> {
    let mut found = None;
    condition.clause.expr.walk(&mut |read| {
        if let expr::Op::FactOf(agent, _) = read.op {
            found.get_or_insert(agent);
        }
    });
    found
}

/// The actions that change a fact which the condition reads, in any of their fields.
pub fn actions_that_change(domain: &Domain, condition: &Condition) -> Vec<ActionId> {
    let is_read = |fact| condition.clause.expr.any(&|read| read.fact() == Some(fact));
    let ways = domain.model.ways.iter().filter(|way| way.all_effects().any(|effect| is_read(effect.fact)));
    ways.map(|way| way.action).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The names of the kinds, and of the events.
pub fn kinds_and_events(domain: &Domain) -> [Vec<&str>; 2] {
    [&domain.model.words.kind_names, &domain.model.words.event_names].map(|names| names.iter().collect())
}

/// What a sensor gives when the game does not answer. It must be one of this domain's.
pub fn sensor_default(domain: &Domain, sensor: SensorId) -> Value {
    let shape = &domain.model.words.sensors[sensor.index()].shape;
    Value::from_raw(shape.default, &shape.ty)
}

/// Like [`Runtime::why_not`], with the effort that a watched agent's rethink gets, and with the plan that wins.
pub fn decide(
    runtime: &Runtime,
    agent: AgentId,
    game: &dyn Game,
) -> Result<(Status, Option<PlanRecord>, Deliberation), Error> {
    runtime.decide(agent, game)
}

/// Each goal's part in one fresh decision for each agent, as [`Runtime::plan_into`] makes it with no game.
pub fn profile(
    runtime: &mut Runtime,
    agents: impl IntoIterator<Item = AgentId>,
    only: Option<GoalId>,
) -> Result<Vec<GoalProfile>, Error> {
    runtime.profile(agents, only)
}

/// Like [`Runtime::save`], with some bytes of the caller's own inside.
pub fn save_with(runtime: &Runtime, extra: &[u8]) -> Vec<u8> {
    runtime.seal(save::Sort::World, extra)
}

pub use crate::agent::Restored;

/// Undoes [`save_with`], under a domain that may have changed.
pub fn restore<'a>(domain: &Domain, bytes: &'a [u8]) -> Result<Restored<'a>, SaveError> {
    Runtime::restore(domain, bytes, save::Sort::World)
}

/// False if no agent is watched. True need not mean that one still is.
pub fn may_be_watching(runtime: &Runtime) -> bool {
    runtime.has_watched
}

/// Whether only so many agents may claim an object of this kind.
pub fn has_capacity(domain: &Domain, kind: &str) -> bool {
    let words = &domain.model.words;
    words.kind_names.find(kind).is_some_and(|kind| words.kinds[kind].capacity.is_some())
}

/// Makes every agent work everything out in every tick, with no spatial index, to test the shortcuts against.
pub fn take_no_shortcuts(runtime: &mut Runtime) {
    runtime.world.takes_shortcuts = false;
}
