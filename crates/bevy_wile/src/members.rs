//! The components that put an entity in Wile's world.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use wile::ObjectId;

use crate::FactValue;
use crate::roster::{arrive, leave};

#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub kind: Option<String>,
    pub name: Option<String>,
    pub facts: Vec<(String, FactValue)>,
    pub entries: Vec<(String, Entity, f64)>,
}

/// Makes an entity an NPC. Removing or replacing it, or despawning the entity, ends its plan and frees its claims.
#[derive(Component, Clone, Debug, Default)]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
#[must_use]
pub struct Agent {
    pub(crate) agent_type: Option<String>,
    pub(crate) is_watched: bool,
    pub(crate) body: Body,
}

/// Makes an entity something that agents can target.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
#[must_use]
pub struct Object {
    pub(crate) body: Body,
}

/// In place of [`Agent`] or [`Object`], ties an entity to one that a [load](crate::Wile::load) or `put_agent` brought.
#[derive(Component, Clone, Copy, Debug)]
#[component(immutable, on_insert = arrive, on_discard = leave)]
#[require(Transform)]
pub struct Restored(pub ObjectId);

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
