//! Sets facts by name, from text.

use wile_source::decimal_comma_help;

use super::labelled;
use crate::world::parse_place;
use crate::{AgentId, Domain, Error, Fact, FactOwner, ObjectId, Owner, Runtime, Value};

/// A checked value for a fact. With no owner, the fact is shared.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Assignment {
    pub owner: Option<ObjectId>,
    pub fact: Fact,
    /// For one entry of a fact that has `per`.
    pub item: Option<ObjectId>,
    pub value: Value,
}

/// Sets a fact to a value as a person would type it: `true`, `3.5`, an enum value, an object's name, `[x, y]` or `none`.
///
/// `name` is a fact of the agent, a shared fact, or `OWNER.FACT`, where the owner is an object or a fact that holds one.
/// An entry has its item after that, as in `bag[ore]`, and the item is named as an owner is.
pub fn assign(runtime: &mut Runtime, agent: AgentId, name: &str, value: &str) -> Result<(), Error> {
    let (owner, fact, item) = find_entry(runtime, agent, name.trim())?;
    Assignment::with_item(runtime, owner, (fact, item), value.trim())?.apply(runtime)
}

/// The facts with `per` that an agent or object has or, with no owner, those that are shared.
pub fn inventories_of(runtime: &Runtime, owner: Option<ObjectId>) -> impl Iterator<Item = Fact> {
    let (domain, kind) = (runtime.domain(), owner.and_then(|owner| runtime.kind_of(owner).ok()?));
    let is_its = move |declared: FactOwner| match declared {
        FactOwner::Shared => owner.is_none(),
        FactOwner::Agent => owner.and_then(|owner| runtime.as_agent(owner)).is_some(),
        FactOwner::Object(home) | FactOwner::Personal(home) => kind == Some(home),
    };
    domain.inventories().filter(move |fact| domain.fact_declaration(*fact).is_ok_and(|it| is_its(it.owner)))
}

/// `bag` and `ore`, of `bag[ore]`.
pub fn split_item(name: &str) -> (&str, Option<&str>) {
    let parts = name.strip_suffix(']').and_then(|entry| entry.rsplit_once('['));
    parts.map_or((name, None), |(fact, item)| (fact.trim_end(), Some(item.trim())))
}

/// Like [`find_fact`], with the item if `name` has one.
pub fn find_entry(
    runtime: &Runtime,
    agent: AgentId,
    name: &str,
) -> Result<(Option<ObjectId>, Fact, Option<ObjectId>), Error> {
    let (name, item) = split_item(name);
    let (owner, fact) = find_fact(runtime, agent, name)?;
    Ok((owner, fact, item.map(|item| find_object(runtime, agent, item, "it is no item")).transpose()?))
}

/// The fact that `name` means for [`assign`], and its owner.
pub fn find_fact(runtime: &Runtime, agent: AgentId, name: &str) -> Result<(Option<ObjectId>, Fact), Error> {
    find_stored(runtime, agent, name).map_err(|unknown| why_unsettable(runtime.domain(), name).unwrap_or(unknown))
}

/// For a name that is no fact's, if it is that of a derived fact or of an entry.
pub fn why_unsettable(domain: &Domain, name: &str) -> Option<Error> {
    let last = name.rsplit('.').next()?;
    let message = match split_item(name) {
        (fact, Some(item)) => format!("an entry is given in a table here: `{fact} = {{ {item} = 1 }}`"),
        _ => domain
            .derived_facts()
            .any(|derived| derived == last)
            .then(|| format!("`{last}` is derived, so it cannot be set; set the facts that it reads"))?,
    };
    Some(Error::Mismatch(message))
}

fn find_stored(runtime: &Runtime, agent: AgentId, name: &str) -> Result<(Option<ObjectId>, Fact), Error> {
    let (owner, name) = match name.rsplit_once('.') {
        Some(("self", fact)) => (agent.into(), fact),
        Some((owner, fact)) => (find_object(runtime, agent, owner, "it has no facts")?, fact),
        None => match runtime.domain().fact(name) {
            Ok(fact) if runtime.domain().fact_declaration(fact)?.owner == FactOwner::Shared => return Ok((None, fact)),
            // Its suggestion may be a shared fact, which the agent's own look-up would not offer.
            Err(unknown) => return Ok((Some(agent.into()), runtime.fact_of(agent, name).map_err(|_| unknown)?)),
            Ok(_) => (agent.into(), name),
        },
    };
    Ok((Some(owner), runtime.fact_of(owner, name)?))
}

/// An object's name wins over a fact's. `or_else` says what follows if it names no object.
fn find_object(runtime: &Runtime, agent: AgentId, name: &str, or_else: &str) -> Result<ObjectId, Error> {
    labelled(runtime, name).or_else(|unknown| {
        let (owner, fact) =
            find_fact(runtime, agent, name).map_err(|it| if name.contains('.') { it } else { unknown })?;
        match seen_by(runtime, agent, owner, fact)? {
            Value::Object(Some(object)) => Ok(object),
            Value::Object(None) => Err(Error::Mismatch(format!("`{name}` is none, so {or_else}; set it too"))),
            _ => Err(Error::Mismatch(format!("`{name}` does not hold an object, so {or_else}"))),
        }
    })
}

/// A fact's value as the agent has it, which for a personal fact may be its own belief.
pub fn seen_by(runtime: &Runtime, agent: AgentId, owner: Option<ObjectId>, fact: Fact) -> Result<Value, Error> {
    let Some(owner) = owner else { return runtime.get_shared(fact) };
    runtime.get_personal(agent, owner, fact).or_else(|_| runtime.get(owner, fact))
}

impl Assignment {
    /// Reads `text` as a value of the fact.
    pub fn new(runtime: &Runtime, owner: Option<ObjectId>, fact: Fact, text: &str) -> Result<Assignment, Error> {
        Assignment::with_item(runtime, owner, (fact, None), text)
    }

    /// The same, for one of its entries if there is an item.
    pub fn with_item(
        runtime: &Runtime,
        owner: Option<ObjectId>,
        (fact, item): (Fact, Option<ObjectId>),
        text: &str,
    ) -> Result<Assignment, Error> {
        let domain = runtime.domain();
        let expected = |what: &str| {
            let entry = if item.is_some() { "an entry of " } else { "" };
            Error::Mismatch(format!("{entry}`{}` must be {what}, not `{text}`", domain.fact_name(fact)))
        };
        let old = match item {
            Some(item) => runtime.get_entry(owner.map_or(Owner::SHARED, Owner::from), fact, item),
            None if let Some(kind) = domain.fact_declaration(fact)?.per => {
                let (name, kind) = (domain.fact_name(fact), domain.kind_name(kind));
                Err(Error::Mismatch(format!(
                    "`{name}` holds a number for each `{kind}`; name one, as in `{name}[NAME]`"
                )))
            }
            None => owner.map_or_else(|| runtime.get_shared(fact), |owner| runtime.get(owner, fact)),
        };
        let value = match old? {
            Value::Bool(_) => Value::Bool(text.parse().map_err(|_| expected("true or false"))?),
            Value::Number(_) => {
                let number = text.parse().ok().filter(|number: &f64| number.abs() <= 1e12);
                let refusal = || match decimal_comma_help(text) {
                    Some(help) => Error::Mismatch(format!("{}; {help}", expected("a number"))),
                    None => expected("a number within 1e12 either way"),
                };
                Value::Number(number.ok_or_else(refusal)?)
            }
            Value::Symbol(_) => Value::Symbol(domain.symbol(text)?),
            Value::Place(_) if text == "none" => Value::Place(None),
            Value::Place(_) => {
                let of_object = || runtime.position(labelled(runtime, text).ok()?).ok();
                let at = parse_place(text).or_else(of_object);
                Value::Place(Some(at.ok_or_else(|| expected("a place, such as `[3, 4]`, an object's name or `none`"))?))
            }
            _ if text == "none" => Value::Object(None),
            _ => Value::Object(Some(labelled(runtime, text)?)),
        };
        Ok(Assignment { owner, fact, item, value })
    }

    /// Writes the value.
    pub fn apply(self, runtime: &mut Runtime) -> Result<(), Error> {
        match self.owner {
            owner if let Some(item) = self.item => {
                runtime.set_entry(owner.map_or(Owner::SHARED, Owner::from), self.fact, item, self.value)
            }
            Some(owner) => runtime.set(owner, self.fact, self.value),
            None => runtime.set_shared(self.fact, self.value),
        }
    }
}
