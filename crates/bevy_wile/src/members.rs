//! The components that put an entity in Wile's world.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};
use wile::ObjectId;

use crate::FactValue;
use crate::roster::{arrive, leave};

#[derive(Reflect, Clone, Debug, Default)]
#[reflect(Default)]
pub(crate) struct Body {
    pub kind: Option<String>,
    pub name: Option<String>,
    pub facts: Vec<(String, FactValue)>,
    pub entries: Vec<(String, Entity, f64)>,
}

impl MapEntities for Body {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.facts.iter_mut().for_each(|(_, value)| value.map_entities(mapper));
        self.entries.iter_mut().for_each(|(_, item, _)| item.map_entities(mapper));
    }
}

/// Makes an entity an NPC. Removing or replacing it, or disabling or despawning the entity, ends its plan and frees its claims.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
#[must_use]
pub struct Agent {
    pub(crate) agent_type: Option<String>,
    pub(crate) is_watched: bool,
    #[entities]
    pub(crate) body: Body,
}

/// Makes an entity something that agents can target.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
#[must_use]
pub struct Object {
    #[entities]
    pub(crate) body: Body,
}

/// In place of [`Agent`] or [`Object`], ties an entity to one that a [load](crate::Wile::load) or `put_agent` brought.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(opaque, Component, Debug, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
pub struct Restored(pub ObjectId);

impl From<u64> for Restored {
    fn from(bits: u64) -> Restored {
        Restored(ObjectId::from_bits(bits))
    }
}

impl From<Restored> for u64 {
    fn from(restored: Restored) -> u64 {
        restored.0.to_bits()
    }
}

macro_rules! body_setters {
    () => {
        /// What messages and the debugger call it. No two may have one name.
        pub fn name(mut self, name: impl Into<String>) -> Self {
            self.body.name = Some(name.into());
            self
        }

        /// A starting value other than the default.
        pub fn fact(mut self, name: impl Into<String>, value: impl Into<FactValue>) -> Self {
            self.body.facts.push((name.into(), value.into()));
            self
        }

        /// A starting number for one item, in a fact that has `per`. The item may join in the same frame, but no later.
        pub fn entry(mut self, fact: impl Into<String>, item: Entity, amount: impl Into<f64>) -> Self {
            self.body.entries.push((fact.into(), item, amount.into()));
            self
        }
    };
}

impl Agent {
    /// An agent of the domain's only type.
    pub fn new() -> Agent {
        Agent::default()
    }

    /// An agent of the named type.
    pub fn of(agent_type: impl Into<String>) -> Agent {
        Agent { agent_type: Some(agent_type.into()), ..Agent::default() }
    }

    /// Makes it an object of this kind too, so that others can target it.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.body.kind = Some(kind.into());
        self
    }

    /// [Watches](wile::Runtime::watch) it from its first plan.
    pub fn watched(self) -> Self {
        Agent { is_watched: true, ..self }
    }

    body_setters!();
}

impl Object {
    /// An object of the named kind.
    pub fn of(kind: impl Into<String>) -> Object {
        Object { body: Body { kind: Some(kind.into()), ..Body::default() } }
    }

    body_setters!();
}
