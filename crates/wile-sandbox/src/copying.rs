//! Copies agents, objects and their facts from one runtime to another, by name.

use std::collections::{BTreeMap, BTreeSet};

use wile::inspect::{self, Assignment, Datum};
use wile::{AgentDef, Error, Fact, ObjectDef, ObjectId, Owner, Runtime, Value};

use crate::reading::has_entries;

/// A scene's start, and a fact's owner in it unless the fact is shared.
pub(crate) type Start<'a> = (&'a Runtime, Option<ObjectId>);

/// It has no facts of its own yet. `index` is its place among the members.
pub(crate) fn add(
    world: &mut Runtime,
    (start, object): (&Runtime, ObjectId),
    index: usize,
    reserved: Option<ObjectId>,
) -> Result<ObjectId, Error> {
    let (domain, name, at) = (start.domain(), start.name(object).unwrap_or_default(), start.position(object)?);
    let kind = start.kind_of(object)?.map(|kind| domain.kind_name(kind));
    match start.as_agent(object) {
        Some(agent) => {
            let agent = kind.into_iter().fold(AgentDef::of(domain.type_name(start.type_of(agent)?)), AgentDef::kind);
            world.spawn(agent.name(name).at(at).user_data(index as u64).reserved_id(reserved)).map(ObjectId::from)
        }
        None => {
            let object = ObjectDef::of(kind.unwrap_or_default());
            world.add_object(object.name(name).at(at).user_data(index as u64).reserved_id(reserved))
        }
    }
}

/// Gives `object` the starting facts that are new since `old`.
pub(crate) fn follow_facts(
    world: &mut Runtime,
    object: ObjectId,
    old: Option<(&Runtime, ObjectId)>,
    (after, is): (&Runtime, ObjectId),
) -> Result<(), Error> {
    let own = after.as_agent(is).into_iter().flat_map(|_| after.domain().agent_facts());
    let of_kind = after.kind_of(is)?.into_iter().flat_map(|kind| after.domain().kind_facts(kind));
    for fact in own.chain(of_kind).chain(inspect::inventories_of(after, Some(is))) {
        _ = follow_fact(world, Some(object), fact, old.map(|(before, was)| (before, Some(was))), (after, Some(is)));
    }
    Ok(())
}

/// Takes the fact's new starting value, if it is new to the world or still has the old one.
pub(crate) fn follow_fact(
    world: &mut Runtime,
    owner: Option<ObjectId>,
    fact: Fact,
    old: Option<Start<'_>>,
    new: Start<'_>,
) -> Result<(), Error> {
    if has_entries(new.0.domain(), fact) {
        return follow_entries(world, owner, fact, old, new);
    }
    let read = |(runtime, owner): Start<'_>| {
        owner
            .map_or_else(|| runtime.get_shared(fact), |owner| runtime.get(owner, fact))
            .map(|value| (value, inspect::datum(runtime, value)))
    };
    let ((value, wanted), (_, now)) = (read(new)?, read((world, owner))?);
    if wanted == now || old.and_then(|old| read(old).ok()).is_some_and(|(_, then)| then != now) {
        return Ok(());
    }
    let value = match (value, wanted) {
        (Value::Object(_), Datum::Name(name)) => Value::Object(Some(world.find(&name)?)),
        _ => value,
    };
    Assignment { owner, fact, item: None, value }.apply(world)
}

/// The same for each entry on its own. One that is not listed is 0.
fn follow_entries(
    world: &mut Runtime,
    owner: Option<ObjectId>,
    fact: Fact,
    old: Option<Start<'_>>,
    new: Start<'_>,
) -> Result<(), Error> {
    fn by_name<'a>((runtime, owner): Start<'a>, fact: Fact) -> Result<BTreeMap<&'a str, Value>, Error> {
        let entries = runtime.entries(owner.map_or(Owner::SHARED, Owner::from), fact)?;
        Ok(entries.into_iter().filter_map(|(item, value)| Some((runtime.name(item)?, value))).collect())
    }
    let (wanted, then) = (by_name(new, fact)?, old.and_then(|old| by_name(old, fact).ok()).unwrap_or_default());
    let owner = owner.map_or(Owner::SHARED, Owner::from);
    for name in wanted.keys().chain(then.keys()).collect::<BTreeSet<_>>() {
        let [wanted, then] = [&wanted, &then].map(|all| all.get(name).copied().unwrap_or(Value::Number(0.0)));
        // The script may have removed the item.
        if let Some(item) = world.find(name).ok().filter(|item| world.get_entry(owner, fact, *item) == Ok(then)) {
            world.set_entry(owner, fact, item, wanted)?;
        }
    }
    Ok(())
}

/// Brings in some of `cast`, each under its reserved id and with its index among the members.
pub(crate) fn bring_in(world: &mut Runtime, cast: &Runtime, newcomers: &[(ObjectId, ObjectId, usize)]) {
    let mut added = Vec::new();
    for &(source, id, index) in newcomers {
        if inspect::is_reserved(world, id) && add(world, (cast, source), index, Some(id)).is_ok() {
            added.push((source, id));
        }
    }
    // Facts come last, as they may name each other.
    added.into_iter().for_each(|(source, id)| _ = follow_facts(world, id, None, (cast, source)));
}
