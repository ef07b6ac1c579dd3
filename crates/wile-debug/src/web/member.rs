//! One agent or object at one moment.

use serde_json::{Map, Value, json};
use wile::{AgentDef, Domain, inspect};

use super::goods::Holdings;
use crate::Error;
use crate::format::MemberId;
use crate::past::{Facts, Past};

pub fn details(past: &Past, id: MemberId, time: f64) -> Result<Value, Error> {
    let (member, domain, tick) = (past.member(id)?, &past.domain(time)?.0, past.snap(time));
    let values_and_edits = |facts: &Facts| {
        let (mut values, mut edits) = (Map::new(), Map::new());
        for (path, value) in facts.at(time).filter(|(path, _)| domain.fact::<wile::Value>(path).is_ok()) {
            // An agent's own fact hides its kind's of the same name.
            let name = path.rsplit('.').next().unwrap_or(path);
            if !values.contains_key(name) {
                values.insert(name.into(), json!(value));
                edits.extend(facts.edit_after(tick, path).map(|edit| (name.into(), json!(edit))));
            }
        }
        (values, edits)
    };
    let [(facts, own_edits), (shared, shared_edits)] = [&member.life.facts, &past.shared].map(values_and_edits);
    let others = past.members.iter().filter(|other| other.life.exists(time));
    let claimants = others
        .filter(|other| other.life.memory.at(time).is_some_and(|memory| memory.claims.contains(&member.identity.name)));
    Ok(json!({
        "facts": facts,
        "shared": shared,
        "holdings": Holdings::of(past, id, time)?,
        "edits": { "facts": own_edits, "shared": shared_edits, "position": member.life.move_after(tick) },
        "claimed_by": claimants.map(|other| &other.identity.name).collect::<Vec<_>>(),
        "has_graph": member.identity.agent_type.as_ref().is_some_and(|name| has_graph(domain, name)),
        "explanation": member.identity.agent_type.as_ref().map(|_| past.explain(id, time)).transpose()?,
    }))
}

/// Asked of an agent in an empty world, which is far cheaper than bringing back the moment.
fn has_graph(domain: &Domain, agent_type: &str) -> bool {
    let mut runtime = inspect::runtime_at(domain.clone(), 0.0);
    let outline =
        runtime.spawn(AgentDef::of(agent_type)).and_then(|it| inspect::behavior_outline(&runtime, it, &(), &[]));
    outline.is_ok_and(|outline| !outline.parts.is_empty())
}
