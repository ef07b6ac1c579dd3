//! Brings a running world into line with a new version of its scene.

use std::sync::Arc;

use wile::inspect::{self, Assignment, Datum};
use wile::{AgentDef, Domain, Error, Fact, ObjectDef, ObjectId, Reloaded, Runtime, Value};
use wile_source::Report;

use crate::population::Member;
use crate::scene::{Contents, Scene};
use crate::script::Script;
use crate::stand_in::StandIns;

/// `playing` has the world's ids; `old` and `new` are as loaded. The scene that it gives has the world's ids too.
pub(crate) fn reload(world: &mut Runtime, playing: &Scene, old: &Scene, new: &Scene) -> (Scene, Reloaded) {
    let (before, after) = (&old.0.start, &new.0.start);
    // What is now another sort of thing goes, and comes back as new.
    let counterpart = |name: &str| {
        let (was, is) = before.find(name).ok().zip(after.find(name).ok())?;
        (before.kind_of(was) == after.kind_of(is) && before.as_agent(was).is_some() == after.as_agent(is).is_some())
            .then_some(was)
    };
    for name in old.0.members.iter().map(|member| old.name(member.id)).filter(|name| counterpart(name).is_none()) {
        _ = world.find(name).and_then(|object| world.remove(object));
    }
    let reloaded = world.reload(new.domain().clone());

    let (mut members, mut placed) = (playing.0.members.clone(), Vec::new());
    for &Member { id: is, speed } in &new.0.members {
        let was = counterpart(new.name(is));
        // One that the script has removed stays away.
        let found = if was.is_some() { world.find(new.name(is)) } else { add(world, after, is, members.len()) };
        let Some((id, index)) = found.ok().and_then(|id| Some((id, world.user_data(id).ok()? as usize))) else {
            continue;
        };
        members.resize(members.len().max(index + 1), Member { id, speed });
        members[index].speed = speed;
        placed.push((id, was, is));
    }
    for (id, was, is) in placed {
        _ = follow_changes(world, id, was.map(|was| (before, was)), (after, is));
    }
    after
        .domain()
        .shared_facts()
        .for_each(|fact| _ = follow_fact(world, None, fact, Some((before, None)), (after, None)));

    (new.rebind(world, members, playing.domain().clone()), reloaded)
}

impl Scene {
    /// This scene's script and stand-ins, for the ids of another world. `former` is the domain that it had.
    pub(crate) fn rebind(&self, world: &Runtime, members: Vec<Member>, former: Domain) -> Scene {
        // Mentions of what the script has removed no longer compile, and would have done nothing.
        let (source, ignored) = (self.0.source.clone(), &Report::default());
        Scene(Arc::new(Contents {
            start: world.clone(),
            former: Some(former),
            seed: self.0.seed,
            members,
            script: Script::read(&source.script, ignored, world),
            stand_ins: StandIns::read(&source.stand_ins, ignored, world),
            expectations: Vec::new(),
            is_flat: self.0.is_flat,
            source,
        }))
    }
}

fn add(world: &mut Runtime, start: &Runtime, object: ObjectId, index: usize) -> Result<ObjectId, Error> {
    let (domain, name, at) = (start.domain(), start.name(object).unwrap_or_default(), start.position(object)?);
    let kind = start.kind_of(object)?.map(|kind| domain.kind_name(kind));
    match start.as_agent(object) {
        Some(agent) => {
            let agent = kind.into_iter().fold(AgentDef::of(domain.type_name(start.type_of(agent)?)), AgentDef::kind);
            world.spawn(agent.name(name).at(at).user_data(index as u64)).map(ObjectId::from)
        }
        None => world.add_object(ObjectDef::of(kind.unwrap_or_default()).name(name).at(at).user_data(index as u64)),
    }
}

fn follow_changes(
    world: &mut Runtime,
    object: ObjectId,
    old: Option<(&Runtime, ObjectId)>,
    (after, is): (&Runtime, ObjectId),
) -> Result<(), Error> {
    if let Some((before, was)) = old {
        if before.position(was) != after.position(is) {
            world.set_position(object, after.position(is)?)?;
        }
        let type_in = |start: &Runtime, object| start.as_agent(object).and_then(|agent| start.type_of(agent).ok());
        if let Some((agent, ty)) =
            world.as_agent(object).zip(type_in(after, is)).filter(|(_, ty)| Some(*ty) != type_in(before, was))
        {
            world.set_type(agent, ty)?;
        }
    }
    let own = after.as_agent(is).into_iter().flat_map(|_| after.domain().agent_facts());
    for fact in own.chain(after.kind_of(is)?.into_iter().flat_map(|kind| after.domain().kind_facts(kind))) {
        _ = follow_fact(world, Some(object), fact, old.map(|(before, was)| (before, Some(was))), (after, Some(is)));
    }
    Ok(())
}

/// A scene's start, and a fact's owner in it unless the fact is shared.
type Start<'a> = (&'a Runtime, Option<ObjectId>);

/// Takes the fact's new starting value, if it is new to the world or still has the old one.
fn follow_fact(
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
    Assignment { owner, fact, value }.apply(world)
}
