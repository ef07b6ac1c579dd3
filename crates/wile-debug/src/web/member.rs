//! One agent or object at one moment.

use serde_json::{Map, Value, json};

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
        "edits": { "facts": own_edits, "shared": shared_edits, "position": member.life.move_after(tick) },
        "claimed_by": claimants.map(|other| &other.identity.name).collect::<Vec<_>>(),
        "explanation": member.identity.agent_type.as_ref().map(|_| past.explain(id, time)).transpose()?,
    }))
}
