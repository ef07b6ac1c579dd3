//! What a domain declares, as dictionaries.

use godot::prelude::*;
use wile::{Domain, Fact, FactOwner, Runtime, Value, ValueRange, inspect};

use crate::Fallible;
use crate::roster::{Roster, add};
use crate::values::{record, texts};

pub fn names(domain: &Domain, section: &str) -> Fallible<PackedStringArray> {
    Ok(match section {
        "facts" => texts(domain.all_facts().map(|it| inspect::fact_path(domain, it))),
        "derived" => texts(domain.derived_facts()),
        "kinds" => texts(domain.kinds().map(|it| domain.kind_name(it))),
        "sensors" => texts(domain.sensors().map(|it| domain.sensor_name(it))),
        "events" => texts(domain.events().map(|it| domain.event_name(it))),
        "actions" => texts(domain.actions().map(|it| domain.action_name(it))),
        "goals" => texts(domain.goals().map(|it| domain.goal_name(it))),
        "jobs" => texts(domain.jobs().map(|it| domain.job_name(it))),
        "types" => texts(domain.agent_types().map(|it| domain.type_name(it))),
        _ => Err(format!("a domain has no section `{section}`"))?,
    })
}

fn shape(domain: &Domain, range: &ValueRange, default: Value) -> Vec<(&'static str, Variant)> {
    let (name, mut fields) = match range {
        ValueRange::Bool => ("bool", Vec::new()),
        ValueRange::Number { min, max } => {
            let limits = [("min", min.unwrap_or(f64::NEG_INFINITY)), ("max", max.unwrap_or(f64::INFINITY))];
            ("number", limits.map(|(key, limit)| (key, limit.to_variant())).into())
        }
        ValueRange::Enum(values) => {
            ("enum", vec![("values", texts(values.iter().map(|it| domain.symbol_name(*it))).to_variant())])
        }
        ValueRange::Object(kind) => ("object", vec![("kind", domain.kind_name(*kind).to_variant())]),
        _ => ("place", Vec::new()),
    };
    fields.extend([("type", name.to_variant()), ("default", Roster::default().variant(domain, default))]);
    fields
}

pub fn fact(domain: &Domain, fact: Fact) -> Fallible<VarDictionary> {
    let declared = domain.fact_declaration(fact)?;
    let owner = match declared.owner {
        FactOwner::Agent => "agent",
        FactOwner::Shared => "shared",
        FactOwner::Personal(_) => "personal",
        _ => "object",
    };
    Ok(record(shape(domain, &declared.range, declared.default).into_iter().chain([
        ("owner", owner.to_variant()),
        ("per", declared.per.map_or("", |kind| domain.kind_name(kind)).to_variant()),
        ("reserves", declared.reserves.to_variant()),
        ("wraps", declared.wraps.to_variant()),
    ])))
}

pub fn sensor(domain: &Domain, name: &str) -> Fallible<VarDictionary> {
    let declared = domain.sensor_declaration(domain.sensor(name)?)?;
    let args = declared.args.iter().map(|kind| Some(domain.kind_name(*kind)).filter(|it| !it.is_empty()));
    let args = ("args", texts(args.map(|kind| kind.unwrap_or("place"))).to_variant());
    Ok(record(shape(domain, &declared.range, declared.default).into_iter().chain([args])))
}

pub fn roles(domain: &Domain, job: &str) -> Fallible<Array<VarDictionary>> {
    let role = |it: wile::RoleDeclaration| {
        record([
            ("role", domain.role_name(it.role).to_variant()),
            ("goal", domain.goal_name(it.goal).to_variant()),
            ("count", (it.count as i64).to_variant()),
        ])
    };
    Ok(domain.job_roles(domain.job(job)?).map(role).collect())
}

/// It adds one to an empty world, as a type may change what facts start as.
pub fn facts_of(domain: &Domain, agent_type: Option<&str>, kind: &str) -> Fallible<VarDictionary> {
    let mut ai = Runtime::new(domain.clone());
    let id = add(&mut ai, agent_type, kind, None, [0.0; 3], &[])?;
    let own = domain.agent_facts().filter(|_| agent_type.is_some());
    let mut all = VarDictionary::new();
    for each in own.chain(ai.kind_of(id)?.into_iter().flat_map(|kind| domain.kind_facts(kind))) {
        let (short, mut declared) = (domain.fact_name(each), fact(domain, each)?);
        declared.set(&"default".to_variant(), &Roster::default().variant(domain, ai.get(id, each)?));
        let name = if ai.fact_of(id, short)? == each { short } else { inspect::fact_path(domain, each) };
        all.set(&name.to_variant(), &declared.to_variant());
    }
    Ok(all)
}
