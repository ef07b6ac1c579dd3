//! Keeps the runtime's agents and objects in step with their entities.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use bevy_transform::components::GlobalTransform;
use bevy_transform::helper::TransformHelper;
use wile::inspect::Shelf;
use wile::{AgentDef, Error, ObjectDef, ObjectId, Value};

use crate::members::Body;
use crate::{Agent, Object, Restored, Wile};

/// Kept in order, as the order of adding breaks ties between plans.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    arrivals: Vec<Entity>,
    departures: Vec<Entity>,
    /// They try again with the next version of the domain.
    refused: Vec<Entity>,
    version: u64,
    /// Those that have gained or lost `Disabled`.
    switched: Vec<Entity>,
    shelf: Shelf,
    /// Each comes back with a new id, so a save may know it by another.
    ever_disabled: EntityHashSet,
}

pub(crate) fn arrive(mut world: DeferredWorld, context: HookContext) {
    world.get_resource_mut::<Roster>().into_iter().for_each(|mut roster| roster.arrivals.push(context.entity));
}

pub(crate) fn leave(mut world: DeferredWorld, context: HookContext) {
    world.get_resource_mut::<Roster>().into_iter().for_each(|mut roster| roster.departures.push(context.entity));
}

pub(crate) fn note_switch<E: EntityEvent>(
    event: On<E, Disabled>,
    members: Query<(), (IsMember, Allow<Disabled>)>,
    mut roster: ResMut<Roster>,
) {
    roster.switched.extend(Some(event.event_target()).filter(|entity| members.contains(*entity)));
}

type IsMember = Or<(With<Agent>, With<Object>, With<Restored>)>;
type Member<'a> = AnyOf<(&'a Agent, &'a Object, &'a Restored)>;

pub(crate) fn follow(
    mut wile: ResMut<Wile>,
    moved: Query<(Entity, &GlobalTransform), (Changed<GlobalTransform>, IsMember)>,
) {
    for (entity, transform) in &moved {
        let result = wile.id(entity).and_then(|id| wile.set_position(id, transform.translation().to_array()));
        if let Err(error @ Error::BadNumber { .. }) = result {
            log::error!("the entity {entity} cannot move: {error}");
        }
    }
}

pub(crate) fn update(
    mut wile: ResMut<Wile>,
    mut roster: ResMut<Roster>,
    members: Query<Member>,
    transforms: TransformHelper,
) {
    let (wile, roster) = (&mut *wile, &mut *roster);
    // Not `GlobalTransform`, which a new entity has yet to be given.
    let position = |entity| transforms.compute_global_transform(entity).unwrap_or_default().translation();
    wile.newcomers.clear();

    let mut before_load = std::mem::take(&mut wile.ids_before_load);
    for entity in roster.departures.drain(..) {
        before_load.remove(&entity);
        roster.shelf.forget(entity.to_bits());
        roster.ever_disabled.remove(&entity);
        if let Some(id) = wile.ids.remove(&entity) {
            // The game may have removed or taken it already.
            _ = wile.remove(id);
        }
    }
    for (entity, id) in before_load {
        if wile.user_data(id) == Ok(entity.to_bits()) {
            wile.ids.insert(entity, id);
            _ = wile.set_position(id, position(entity).to_array());
        }
        wile.newcomers.push(entity);
    }

    if std::mem::take(&mut wile.has_loaded) {
        roster.find_in_save(wile);
    }
    if std::mem::replace(&mut roster.version, wile.version) != wile.version {
        roster.arrivals.splice(..0, roster.refused.drain(..));
    }
    roster.switch(wile, &members, position);
    let first_arrival = wile.newcomers.len();
    for entity in roster.arrivals.drain(..) {
        let (Ok(member), false) = (members.get(entity), wile.ids.contains_key(&entity)) else { continue };
        match admit(wile, entity, member, position(entity)) {
            Ok(id) => {
                wile.ids.insert(entity, id);
                wile.newcomers.push(entity);
            }
            Err(error) => {
                log::error!("the entity {entity} cannot join: {error}");
                roster.refused.push(entity);
            }
        }
    }
    // Last, as the entity that an entry or a fact names may have arrived later.
    let mut joined = wile.newcomers.split_off(first_arrival);
    give_entries(wile, &mut joined, &members, &mut roster.refused);
    for entity in joined {
        let facts = body_of(&members, entity).into_iter().flat_map(|body| &body.facts);
        for (name, value) in facts.filter(|(_, value)| value.is_entity()) {
            if let Err(error) = wile.set_fact(entity, name, value.clone()) {
                log::error!("the entity {entity} cannot have its `{name}`: {error}");
            }
        }
        wile.newcomers.push(entity);
    }
}

impl Roster {
    /// Ties those that have been disabled to what a save has of them, whatever id they had then.
    fn find_in_save(&mut self, wile: &mut Wile) {
        let saved: Vec<_> = wile.agents().map(ObjectId::from).chain(wile.objects()).collect();
        for id in saved {
            let entity = wile.user_data(id).ok().and_then(Entity::try_from_bits);
            if let Some(entity) = entity.filter(|entity| self.ever_disabled.contains(entity)) {
                self.shelf.forget(entity.to_bits());
                wile.ids.insert(entity, id);
                wile.newcomers.push(entity);
                self.switched.push(entity);
            }
        }
    }

    /// `members` passes over disabled entities, as queries do.
    fn switch(&mut self, wile: &mut Wile, members: &Query<Member>, position: impl Fn(Entity) -> Vec3) {
        let (enabled, disabled): (Vec<_>, _) = self.switched.drain(..).partition(|entity| members.contains(*entity));
        self.ever_disabled.extend(disabled.iter().filter(|entity| wile.ids.contains_key(*entity)));
        let leaving: Vec<_> = disabled.iter().filter_map(|entity| wile.ids.remove(entity)).collect();
        self.shelf.put(wile, &leaving);

        self.arrivals.extend(enabled);
        let mut seen = EntityHashSet::new();
        let is_back = |entity: &mut Entity| self.shelf.contains(entity.to_bits()) && members.contains(*entity);
        let back: Vec<_> = self.arrivals.extract_if(.., is_back).filter(|entity| seen.insert(*entity)).collect();
        let (keys, (runtime, ids)) = (Vec::from_iter(back.iter().map(|entity| entity.to_bits())), wile.parts());
        let results = self.shelf.take(runtime, &keys, |key| ids.get(&Entity::try_from_bits(key)?).copied());
        for (entity, result) in back.into_iter().zip(results) {
            match result {
                Ok(id) => {
                    _ = wile.set_position(id, position(entity).to_array());
                    wile.ids.insert(entity, id);
                    wile.newcomers.push(entity);
                }
                Err(error) => {
                    log::error!("the entity {entity} cannot join again: {error}");
                    self.refused.push(entity);
                }
            }
        }
    }
}

fn body_of<'a>(members: &'a Query<Member>, entity: Entity) -> Option<&'a Body> {
    let (agent, object, _) = members.get(entity).ok()?;
    agent.map(|it| &it.body).or(object.map(|it| &it.body))
}

/// One that cannot have them all is refused, as a recipe without one of its needs would make something of nothing.
fn give_entries(wile: &mut Wile, joined: &mut Vec<Entity>, members: &Query<Member>, refused: &mut Vec<Entity>) {
    // One that is refused may be another's item.
    let mut count_before = 0;
    while std::mem::replace(&mut count_before, joined.len()) != joined.len() {
        joined.retain(|&entity| {
            let mut entries = body_of(members, entity).into_iter().flat_map(|body| &body.entries);
            let result = entries.try_for_each(|(name, item, amount)| match wile.id(*item) {
                Ok(_) => wile.set_fact_entry(entity, name, *item, *amount),
                Err(_) => Err(Error::Mismatch(format!("the item {item} in its `{name}` has not joined"))),
            });
            if let Err(error) = &result {
                log::error!("the entity {entity} cannot join: {error}");
                _ = wile.ids.remove(&entity).map(|id| wile.remove(id));
                refused.push(entity);
            }
            result.is_ok()
        });
    }
}

fn admit(
    wile: &mut Wile,
    entity: Entity,
    member: (Option<&Agent>, Option<&Object>, Option<&Restored>),
    at: Vec3,
) -> Result<ObjectId, Error> {
    // `AgentDef` and `ObjectDef` have the same setters.
    macro_rules! with_body {
        ($def:expr, $body:expr) => {{
            let def =
                $body.name.iter().fold($def.at(at.to_array()).user_data(entity.to_bits()), |def, name| def.name(name));
            plain_facts(wile, $body)?.into_iter().fold(def, |def, (name, value)| def.fact(name, value))
        }};
    }
    match member {
        (Some(agent), None, None) => {
            let def = agent.agent_type.as_deref().map_or_else(AgentDef::new, AgentDef::of);
            let def = with_body!(agent.body.kind.as_deref().into_iter().fold(def, AgentDef::kind), &agent.body);
            let id = wile.spawn(def)?;
            wile.watch(id, agent.is_watched).map(|()| id.into())
        }
        (None, Some(object), None) => {
            let def = with_body!(ObjectDef::of(object.body.kind.as_deref().unwrap_or_default()), &object.body);
            wile.add_object(def)
        }
        (None, None, Some(&Restored(id))) => {
            if let Some(other) = wile.entity(id) {
                return Err(Error::Mismatch(format!("the entity {other} has its id")));
            }
            wile.set_position(id, at.to_array())?;
            wile.set_user_data(id, entity.to_bits()).map(|()| id)
        }
        _ => Err(Error::Mismatch("it may have only one of `Agent`, `Object` and `Restored`; see `Agent::kind`".into())),
    }
}

fn plain_facts<'a>(wile: &Wile, body: &'a Body) -> Result<Vec<(&'a str, Value)>, Error> {
    let facts = body.facts.iter().filter(|(_, value)| !value.is_entity());
    facts.map(|(name, value)| Ok((name.as_str(), value.resolve(wile.domain(), &wile.ids)?))).collect()
}
