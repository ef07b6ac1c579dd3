//! Brings a running world into line with a new version of its scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use wile::inspect::{inventories_of, is_reserved, reserve_id};
use wile::{Domain, Error, ObjectId, Reloaded, Runtime};
use wile_source::Report;

use crate::copying::{add, bring_in, follow_fact, follow_facts};
use crate::game::SceneGame;
use crate::population::Member;
use crate::scene::{Contents, Scene};
use crate::script::Script;
use crate::stand_in::StandIns;

/// `playing` has the world's ids; `old` and `new` are as loaded. The scene that it gives has the world's ids too.
pub(crate) fn reload(
    world: &mut Runtime,
    playing: &Scene,
    [old, new]: [&Scene; 2],
    next_tick: u64,
) -> (Scene, Reloaded) {
    let (before, after) = (old.0.cast(), new.0.cast());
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

    let (mut members, mut placed, mut awaited) = (playing.0.members.clone(), Vec::new(), Vec::new());
    let reserved = members.iter().enumerate().filter(|(_, member)| is_reserved(world, member.id));
    let reserved: BTreeMap<_, _> =
        reserved.map(|(index, member)| (playing.name(member.id), (member.id, index))).collect();
    let arrivals = new.0.script.arrivals();
    for &Member { id: is, speed } in &new.0.members {
        let (reserved, is_to_come) = (reserved.get(new.name(is)).copied(), arrivals.get(&is) >= Some(&next_tick));
        let was = counterpart(new.name(is)).filter(|_| reserved.is_none());
        let (id, index) = if is_to_come && world.find(new.name(is)).is_err() {
            let (id, index) = reserved.unwrap_or_else(|| (reserve_id(world), members.len()));
            awaited.push((is, id, index));
            (id, index)
        } else {
            let (reserved, index) = reserved.map_or((None, members.len()), |(id, index)| (Some(id), index));
            // One that the script has removed stays away.
            let found = if was.is_some() { world.find(new.name(is)) } else { add(world, (after, is), index, reserved) };
            let Some((id, index)) = found.ok().and_then(|id| Some((id, world.user_data(id).ok()? as usize))) else {
                continue;
            };
            placed.push((id, was, is));
            (id, index)
        };
        members.resize(members.len().max(index + 1), Member { id, speed });
        members[index].speed = speed;
    }
    for (id, was, is) in placed {
        _ = follow_changes(world, id, was.map(|was| (before, was)), (after, is));
    }
    let shared = after.domain().shared_facts().chain(inventories_of(after, None));
    shared.for_each(|fact| _ = follow_fact(world, None, fact, Some((before, None)), (after, None)));
    (new.rebind(world, &awaited, members, playing.domain().clone()), reloaded)
}

impl Scene {
    /// This scene's script and stand-ins, for the ids of another world. `former` is the domain that it had.
    ///
    /// `awaited` is what the script has yet to add: each by its id here, its reserved id there, and its index in `members`.
    pub(crate) fn rebind(
        &self,
        world: &Runtime,
        awaited: &[(ObjectId, ObjectId, usize)],
        members: Vec<Member>,
        former: Domain,
    ) -> Scene {
        let with_all = (!awaited.is_empty()).then(|| {
            let mut cast = world.clone();
            bring_in(&mut cast, self.0.cast(), awaited);
            cast
        });
        // Mentions of what the script has removed no longer compile, and would have done nothing.
        let (source, ignored, cast) = (self.0.source.clone(), &Report::default(), with_all.as_ref().unwrap_or(world));
        let script = Script::read(&source.script, self.0.game.standing(), ignored, cast);
        Scene(Arc::new(Contents {
            start: world.clone(),
            former: Some(former),
            seed: self.0.seed,
            members,
            game: SceneGame::read(script.first_walls(), &source.answers, ignored, cast),
            script,
            stand_ins: StandIns::read(&source.stand_ins, ignored, cast),
            expectations: Vec::new(),
            is_flat: self.0.is_flat,
            source,
            with_all,
        }))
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
    follow_facts(world, object, old, (after, is))
}
