//! What a domain declares.

use std::collections::BTreeSet;

use crate::model::Targets;
use crate::number::{self, LIMIT};
use crate::vocabulary::{Home, Type};
use crate::{ActionId, AgentId, Condition, Domain, Error, Fact, GoalId, KindId, SensorId, TypeId, Value, expr, ids};

/// The domain as one TOML text, with its includes merged.
pub fn source(domain: &Domain) -> &str {
    &domain.model.source
}

/// Whether two domains are clones of one.
pub fn is_same(one: &Domain, other: &Domain) -> bool {
    std::sync::Arc::ptr_eq(&one.model, &other.model)
}

/// A fact's declaration.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct FactInfo {
    pub name: String,
    /// The kind that has it.
    pub kind: Option<String>,
    pub shared: bool,
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    #[cfg_attr(feature = "unstable-typescript", ts(type = r#""bool" | "number" | "enum" | "object" | "place""#))]
    pub sort: &'static str,
    pub values: Vec<String>,
    pub object_kind: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub per_second: f64,
    /// The kind for each of whose objects it holds a number.
    pub per: Option<String>,
}

/// A derived fact's declaration.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct DerivedInfo {
    pub name: String,
    /// Its expression.
    pub text: String,
    /// It has one value for all agents.
    pub shared: bool,
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    #[cfg_attr(feature = "unstable-typescript", ts(type = r#""bool" | "number" | "enum" | "object" | "place""#))]
    pub sort: &'static str,
    pub values: Vec<String>,
    pub object_kind: Option<String>,
}

/// Every derived fact's declaration.
pub fn derived_facts(domain: &Domain) -> Vec<DerivedInfo> {
    let describe = |(name, derived): (&str, &Option<expr::Derived>)| {
        let derived = derived.as_ref()?;
        let (text, shared) = (derived.text.to_string(), !derived.needs_agent);
        let (sort, values, object_kind) = describe_type(domain, &derived.ty);
        Some(DerivedInfo { name: name.into(), text, shared, sort, values, object_kind })
    };
    domain.derived_facts().zip(&domain.model.derived).filter_map(describe).collect()
}

/// Its sort, an enum's values, and an object's kind.
fn describe_type(domain: &Domain, ty: &Type) -> (&'static str, Vec<String>, Option<String>) {
    match ty {
        Type::Bool => ("bool", Vec::new(), None),
        Type::Place => ("place", Vec::new(), None),
        Type::Number => ("number", Vec::new(), None),
        Type::Enum(values) => ("enum", domain.model.words.symbol_names(values).map(String::from).collect(), None),
        Type::Object(kind) => ("object", Vec::new(), kind.map(|kind| domain.kind_name(kind).into())),
    }
}

/// A fact's name as [`Domain::fact`] takes it: with its kind's, if it has one. Nothing if the domain lacks it.
pub fn fact_path(domain: &Domain, fact: Fact) -> &str {
    let words = &domain.model.words;
    words.fact_for(fact).map_or("", |fact| words.fact_names.name(fact.index()))
}

/// The kinds whose objects some action or goal must come near to, or get away from.
pub fn kinds_walked_to(domain: &Domain) -> Vec<&str> {
    let model = &*domain.model;
    let aims = || model.ways.iter().map(|way| &way.aim).chain(model.goal_ways.iter().map(|way| &way.aim));
    let kinds = aims().filter(|aim| aim.has_range()).filter_map(|aim| match aim.targets {
        Targets::Kind(kind) => Some(kind),
        given => model.target_expr(given).and_then(|it| if let Type::Object(kind) = it.ty { kind } else { None }),
    });
    kinds.map(|kind| domain.kind_name(kind)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Every fact's declaration.
pub fn facts(domain: &Domain) -> Vec<FactInfo> {
    domain.model.words.fact_ids().map(|fact| describe(domain, fact)).collect()
}

/// One fact's declaration.
pub fn fact_info(domain: &Domain, fact: Fact) -> Result<FactInfo, Error> {
    Ok(describe(domain, domain.model.words.fact_for(fact)?))
}

fn describe(domain: &Domain, fact: ids::FactId) -> FactInfo {
    let (words, def) = (&domain.model.words, domain.model.words.fact(fact));
    let kind_name = |kind: Option<KindId>| kind.map(|kind| domain.kind_name(kind).into());
    let limit = |limit: i64| (def.shape.ty == Type::Number && limit.abs() < LIMIT).then(|| number::to_f64(limit));
    let (sort, values, object_kind) = describe_type(domain, &def.shape.ty);
    FactInfo {
        name: words.short_name(fact).into(),
        kind: kind_name(def.declared_home().kind()),
        shared: def.declared_home() == Home::Shared,
        sort,
        values,
        object_kind,
        min: limit(def.shape.min),
        max: limit(def.shape.max),
        per_second: number::to_f64(def.per_second),
        per: kind_name(def.per.map(|per| per.kind)),
    }
}

/// What the name of a fact stands for. `None` if it is not one of this domain's.
pub fn meaning_of(domain: &Domain, fact: Fact) -> Option<wile_source::Meaning> {
    let words = &domain.model.words;
    Some(words.fact(words.fact_for(fact).ok()?).declared_home().meaning())
}

/// Whether a fact of this domain points at an object.
pub fn holds_object(domain: &Domain, fact: Fact) -> bool {
    let words = &domain.model.words;
    words.fact_for(fact).is_ok_and(|fact| matches!(words.fact(fact).shape.ty, Type::Object(_)))
}

/// The kind that a type gives its agents. It must be one of this domain's.
pub fn kind_of_type(domain: &Domain, ty: TypeId) -> Option<KindId> {
    domain.model.types[ty.index()].kind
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
    ways.map(|way| way.action).collect::<BTreeSet<_>>().into_iter().collect()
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

/// Whether only so many agents may claim an object of this kind.
pub fn has_capacity(domain: &Domain, kind: &str) -> bool {
    let words = &domain.model.words;
    words.kind_names.find(kind).is_some_and(|kind| words.kinds[kind].capacity.is_some())
}

/// The bytes taken by the tables that were built at load for this goal.
pub fn table_bytes(domain: &Domain, goal: GoalId) -> usize {
    domain.tasks.table_bytes(&domain.model, goal)
}
