//! What an agent would decide at one moment, if facts were otherwise or events reached it.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use wile::inspect::{self, Assignment};
use wile::{AgentId, Owner, Raise, Runtime};

use super::command::raised_at;
use crate::Error;
use crate::format::MemberId;
use crate::past::Past;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Supposition {
    id: MemberId,
    at: Option<f64>,
    set: Vec<Setting>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    raise: Vec<Event>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Change"))]
struct Setting {
    fact: String,
    /// `None` leaves the fact as it is.
    value: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SupposedEvent"))]
struct Event {
    event: String,
    source: Option<String>,
    /// A place, or the name of what stands there.
    #[cfg_attr(test, ts(optional = nullable))]
    at: Option<String>,
}

impl Supposition {
    /// With their indices. `foe` comes before `foe.weapon`, as it says whose weapon that is, and before `bag[foe]`.
    fn changes(&self) -> Vec<(usize, &Setting)> {
        let mut changes: Vec<_> = self.set.iter().enumerate().collect();
        changes.sort_by_key(|(_, change)| change.fact.trim_start_matches("self.").matches(['.', '[']).count());
        changes
    }
}

impl Setting {
    /// The runtime would clamp a number, and so answer another question than was asked.
    fn assignment(&self, runtime: &Runtime, agent: AgentId) -> Result<Option<Assignment>, Error> {
        let (owner, fact, item) = inspect::find_entry(runtime, agent, self.fact.trim())?;
        let Some(text) = self.value.as_deref().map(str::trim) else { return Ok(None) };
        let (assignment, info) =
            (Assignment::with_item(runtime, owner, (fact, item), text)?, inspect::fact_info(runtime.domain(), fact)?);
        let limit = match (assignment.value, info.min, info.max) {
            (wile::Value::Number(number), Some(min), _) if number < min => format!("at least {min}"),
            (wile::Value::Number(number), _, Some(max))
                if number >= max && runtime.domain().fact_declaration(fact)?.wraps =>
            {
                format!("below {max}")
            }
            (wile::Value::Number(number), _, Some(max)) if number > max => format!("at most {max}"),
            _ => return Ok(Some(assignment)),
        };
        Err(Error::Question(format!("`{}` is {limit}, so it cannot be {text}", self.fact)))
    }
}

/// A fresh decision without the changes, and one with them.
pub fn compare(past: &Past, supposition: Supposition) -> Result<Value, Error> {
    let (id, time) = (supposition.id, past.moment_at(supposition.at));
    let moment = past.moment(time)?;
    let (agent, game) = moment.agent(past, id)?;
    let mut supposed = moment.runtime.clone();
    for (_, change) in supposition.changes() {
        change.assignment(&supposed, agent)?.map(|assignment| assignment.apply(&mut supposed)).transpose()?;
    }
    for Event { event, source, at } in &supposition.raise {
        let raise = Raise::new(supposed.domain().event(event)?).to(agent);
        let source = source.as_ref().map(|name| inspect::labelled(&supposed, name)).transpose()?;
        supposed.raise(raised_at(&supposed, source.map_or(raise, |source| raise.source(source)), at.as_deref())?)?;
        supposed.advance(0.0, &game)?;
    }
    let choice = |runtime: &Runtime| {
        inspect::decide(runtime, agent, &game)
            .map(|(status, plan, decision)| json!({ "status": status.name(), "plan": plan, "decision": decision }))
    };
    let wile::Explanation { time, now, rethink, .. } = past.explain(id, time)?;
    Ok(json!({
        "time": time,
        "running": now,
        "reconstructed": rethink.is_some_and(|rethink| rethink.reconstructed),
        "actual": choice(&moment.runtime)?,
        "supposed": choice(&supposed)?,
    }))
}

/// For each change, its fact's declaration and value, or null if it names no fact.
pub fn fields(past: &Past, supposition: Supposition) -> Result<Vec<Value>, Error> {
    let moment = past.moment(past.moment_at(supposition.at))?;
    let (agent, _) = moment.agent(past, supposition.id)?;
    let (mut runtime, mut fields) = (Cow::Borrowed(&moment.runtime), vec![Value::Null; supposition.set.len()]);
    for (index, change) in supposition.changes() {
        let Ok((owner, fact, item)) = inspect::find_entry(&runtime, agent, change.fact.trim()) else { continue };
        let value = match item {
            Some(item) => runtime.get_entry(owner.map_or(Owner::SHARED, Owner::from), fact, item),
            None => inspect::seen_by(&runtime, agent, owner, fact),
        };
        // It is a whole inventory, or an entry that the fact does not have.
        let Ok(value) = value else { continue };
        let info = inspect::fact_info(runtime.domain(), fact)?;
        fields[index] = json!({ "fact": info, "value": inspect::datum(&runtime, value) });
        // Only another object can change what a later path means, and a large world is slow to copy.
        if let (wile::Value::Object(_), Ok(Some(assignment))) = (value, change.assignment(&runtime, agent)) {
            _ = assignment.apply(runtime.to_mut());
        }
    }
    Ok(fields)
}
