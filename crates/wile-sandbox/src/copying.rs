//! Copies agents, objects and their facts from one runtime to another, by name.

use wile::inspect::{self, Assignment, Datum};
use wile::{AgentDef, Error, Fact, ObjectDef, ObjectId, Runtime, Value};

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
    for fact in own.chain(after.kind_of(is)?.into_iter().flat_map(|kind| after.domain().kind_facts(kind))) {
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
