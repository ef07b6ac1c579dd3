//! Turns events into steps that come and go, and into messages.

use std::any::TypeId;
use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use wile::{ActionId, Domain, Event, EventKind, Run};

use crate::{FurtherTargets, Step, Wile, step};

/// One of Wile's events, such as a plan's start or a bark.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct WileEvent {
    /// The agent's entity. For the last events of one that was despawned, it is gone.
    pub entity: Entity,
    /// What happened.
    pub event: Event,
    /// The further targets of its step or, if a plan starts or ends, of its goal. One that is gone is `Entity::PLACEHOLDER`.
    pub with: FurtherTargets,
}

/// How to handle the `Step` of one type.
#[derive(Clone, Copy)]
pub(crate) struct Performer {
    marker: TypeId,
    start: fn(&mut EntityWorldMut, Run, FurtherTargets, Domain),
    retarget: fn(&mut EntityWorldMut, Run),
    stop: fn(&mut EntityWorldMut),
}

impl Performer {
    pub fn of<A: Send + Sync + 'static>() -> Performer {
        Performer {
            marker: TypeId::of::<A>(),
            start: |entity, run, with, domain| _ = entity.insert(Step::<A>::new(run, with, domain)),
            retarget: |entity, run| entity.get_mut::<Step<A>>().into_iter().for_each(|mut step| step.run = run),
            stop: |entity| _ = entity.remove::<Step<A>>(),
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Performers {
    /// `None` stands for all other actions. The later entry wins.
    named: Vec<(Option<String>, Performer)>,
    by_action: HashMap<ActionId, Performer>,
    /// The domain's, when `by_action` was made.
    version: u64,
    at_work: EntityHashMap<Performer>,
    batch: Vec<Event>,
}

impl Performers {
    /// Says whether its type is new.
    pub fn add(&mut self, action: Option<&str>, performer: Performer) -> bool {
        let is_new = self.named.iter().all(|(_, known)| known.marker != performer.marker);
        self.named.push((action.map(String::from), performer));
        self.version = 0;
        is_new
    }

    fn look_up(&mut self, domain: &Domain) {
        self.by_action.clear();
        for (name, performer) in &self.named {
            match name.as_deref().map(|name| domain.action(name)) {
                Some(Ok(action)) => _ = self.by_action.insert(action, *performer),
                Some(Err(error)) => log::error!("add_action: {error}"),
                None => {}
            }
        }
        let others = self.named.iter().rfind(|(name, _)| name.is_none());
        for action in domain.actions() {
            match others {
                Some((_, performer)) => _ = self.by_action.entry(action).or_insert(*performer),
                None if self.by_action.contains_key(&action) => {}
                None => log::warn!("nothing performs `{}`; see `add_action`", domain.action_name(action)),
            }
        }
    }

    fn start(&mut self, world: &mut World, entity: Entity, run: Run) {
        let wile = world.resource::<Wile>();
        let (with, domain) = (wile.further_targets(&run.with), wile.domain().clone());
        if let (Some(performer), Ok(mut found)) = (self.by_action.get(&run.action), world.get_entity_mut(entity)) {
            self.at_work.insert(entity, *performer);
            (performer.start)(&mut found, run, with, domain);
        }
    }

    fn stop(&mut self, world: &mut World, entity: Entity) {
        if let (Some(performer), Ok(mut found)) = (self.at_work.remove(&entity), world.get_entity_mut(entity)) {
            (performer.stop)(&mut found);
        }
    }

    fn take_in(&mut self, world: &mut World, entity: Entity, kind: &EventKind) {
        match *kind {
            EventKind::StepStarted(run) | EventKind::StepRepeated(run) | EventKind::TaskStarted(run) => {
                self.start(world, entity, run)
            }
            EventKind::StepRetargeted(run) => {
                if let (Some(performer), Ok(mut found)) = (self.at_work.get(&entity), world.get_entity_mut(entity)) {
                    (performer.retarget)(&mut found, run);
                }
            }
            EventKind::StepEnded { .. } => self.stop(world, entity),
            _ => {}
        }
    }

    /// Gives each entity that has just got an id the step that its agent was in.
    fn resume(&mut self, world: &mut World) {
        let wile = world.resource::<Wile>();
        if std::mem::replace(&mut self.version, wile.version) != wile.version {
            self.look_up(wile.domain());
        }
        let run_of = |entity| wile.current_run(wile.as_agent(wile.id(entity).ok()?)?).ok()?;
        for (entity, run) in wile.newcomers.iter().map(|entity| (*entity, run_of(*entity))).collect::<Vec<_>>() {
            self.stop(world, entity);
            run.into_iter().for_each(|run| self.start(world, entity, run));
        }
    }
}

pub(crate) fn resume(world: &mut World) {
    world.resource_scope(|world, mut performers: Mut<Performers>| performers.resume(world));
}

/// `Wile` stays in the world, for the game's observers of steps.
pub(crate) fn deliver(world: &mut World) {
    world.resource_scope(|world, mut performers: Mut<Performers>| {
        let mut batch = std::mem::take(&mut performers.batch);
        batch.extend(world.resource_mut::<Wile>().drain_events());
        for event in batch.drain(..) {
            let wile = world.resource::<Wile>();
            let (entity, has_new_id) = if wile.as_agent(event.agent.into()).is_some() {
                // After a load, its number may be that of another entity.
                (wile.entity(event.agent), false)
            } else {
                // It has only the number that it left with, and its entity may have joined again.
                let entity = step::entity(event.user_data);
                (Some(entity), wile.id(entity).is_ok_and(|id| id != event.agent))
            };
            let with = wile.further_targets_in(&event.kind);
            if let Some(entity) = entity.filter(|_| !has_new_id) {
                performers.take_in(world, entity, &event.kind);
            }
            world.write_message(WileEvent { entity: entity.unwrap_or(Entity::PLACEHOLDER), event, with });
        }
        performers.batch = batch;
    });
}
