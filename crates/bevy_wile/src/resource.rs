//! The runtime as a resource, with the entities of its agents and objects.

use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Time, Virtual};
use wile::{AgentId, Domain, Error, FactType, ObjectId, Reloaded, Runtime, SaveError, Value};

use crate::FactValue;
use crate::later::Untaken;
use crate::step::vector;

/// The [`Runtime`], whose every call it has. The plugin ticks it, takes its events, and keeps entities in `user_data`.
///
/// Until the domain has loaded it is empty, but keeps settings such as the budget.
#[derive(Resource)]
pub struct Wile {
    runtime: Runtime,
    pub(crate) ids: EntityHashMap<ObjectId>,
    /// The ids from before a load, until it is known which of their entities live on.
    pub(crate) ids_before_load: EntityHashMap<ObjectId>,
    pub(crate) has_loaded: bool,
    /// Those that have just been tied to an id, and so may lack their step and their fed facts.
    pub(crate) newcomers: Vec<Entity>,
    pub(crate) untaken: Untaken,
    /// How many domains it has had.
    pub(crate) version: u64,
    pub(crate) is_ticking: bool,
    pub(crate) has_turn: bool,
    /// By the debugger.
    pub(crate) is_held: bool,
    is_paused: bool,
}

impl Wile {
    pub(crate) fn new(is_ticking: bool) -> Wile {
        Wile {
            runtime: Runtime::new(Domain::parse("").expect("an empty domain has no mistakes")),
            ids: EntityHashMap::new(),
            ids_before_load: EntityHashMap::new(),
            has_loaded: false,
            newcomers: Vec::new(),
            untaken: Untaken::default(),
            version: 0,
            is_ticking,
            has_turn: false,
            is_held: false,
            is_paused: false,
        }
    }

    /// A run condition: whether the domain has loaded.
    pub fn ready(wile: Res<Wile>) -> bool {
        wile.version > 0
    }

    /// The id of an agent's or object's entity. It has one from the first [`Sync`](crate::WileSystems::Sync) after its spawn.
    ///
    /// Before that, as after its despawn, the answer is [`Error::Gone`].
    pub fn id(&self, entity: Entity) -> Result<ObjectId, Error> {
        self.ids.get(&entity).copied().ok_or(Error::Gone)
    }

    /// Like [`id`](Self::id), for calls that take an agent.
    pub fn agent(&self, entity: Entity) -> Result<AgentId, Error> {
        let id = self.id(entity)?;
        self.kind_of(id)?;
        self.as_agent(id).ok_or_else(|| Error::Mismatch(format!("the entity {entity} is an object, not an agent")))
    }

    /// The entity of an agent or an object.
    pub fn entity(&self, id: impl Into<ObjectId>) -> Option<Entity> {
        let id = id.into();
        Entity::try_from_bits(self.user_data(id).ok()?).filter(|entity| self.ids.get(entity) == Some(&id))
    }

    /// A fact of an entity, by name: its own, or else its kind's.
    pub fn fact<T: FactType>(&self, entity: Entity, name: &str) -> Result<T, Error> {
        let id = self.id(entity)?;
        self.get(id, wile::Fact::from_bits(self.fact_of(id, name)?.to_bits()))
    }

    /// Like [`fact`](Self::fact), for one that is a place or `none`.
    pub fn place(&self, entity: Entity, name: &str) -> Result<Option<Vec3>, Error> {
        Ok(self.fact::<Option<[f64; 3]>>(entity, name)?.map(vector))
    }

    /// Sets a fact of an entity, by name.
    pub fn set_fact(&mut self, entity: Entity, name: &str, value: impl Into<FactValue>) -> Result<(), Error> {
        let id = self.id(entity)?;
        let (fact, value): (_, Value) = (self.fact_of(id, name)?, value.into().resolve(self.domain(), &self.ids)?);
        self.set(id, fact, value)
    }

    /// Sets a shared fact, by name.
    pub fn set_shared_fact(&mut self, name: &str, value: impl Into<FactValue>) -> Result<(), Error> {
        let (fact, value) = (self.domain().fact(name)?, value.into().resolve(self.domain(), &self.ids)?);
        self.set_shared(fact, value)
    }

    /// Makes the next [`Tick`](crate::WileSystems::Tick) a [turn](Runtime::turn).
    pub fn take_turn(&mut self) {
        self.has_turn = true;
    }

    /// Stops all ticks, as in a menu, until [`resume`](Self::resume). Unless the game is played in turns, pausing
    /// `Time<Virtual>` does so too.
    ///
    /// Steps stay on their agents, their `elapsed` stands still, and reports wait.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    /// A run condition for the systems that perform steps: neither Wile nor `Time<Virtual>` is paused.
    pub fn running(wile: Res<Wile>, time: Option<Res<Time<Virtual>>>) -> bool {
        // A game in turns has no use for the clock.
        !(wile.is_paused || wile.is_held || wile.is_ticking && time.is_some_and(|time| time.is_paused()))
    }

    /// [`Runtime::reload`]. The plugin calls it when the [`WileDomain`](crate::WileDomain) changes.
    pub fn reload(&mut self, domain: Domain) -> Reloaded {
        self.version += 1;
        self.runtime.reload(domain)
    }

    /// [`Runtime::load`]. An entity that was in the save and still lives keeps its id, and gets its step back.
    ///
    /// Tie other entities to the save's ids with [`Restored`](crate::Restored). Before the domain has loaded, it is refused.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Reloaded, SaveError> {
        self.load_by(|runtime| runtime.load(bytes))
    }

    /// Like [`load`](Self::load), from a file.
    pub fn load_from(&mut self, path: impl AsRef<std::path::Path>) -> Result<Reloaded, SaveError> {
        self.load_by(|runtime| runtime.load_from(path))
    }

    fn load_by(
        &mut self,
        load: impl FnOnce(&mut Runtime) -> Result<Reloaded, SaveError>,
    ) -> Result<Reloaded, SaveError> {
        if self.version == 0 {
            return Err(SaveError::Mismatch("the domain has not loaded yet; wait for `Wile::ready`".into()));
        }
        let report = load(&mut self.runtime)?;
        self.ids_before_load.extend(self.ids.drain());
        self.untaken.note_load();
        self.has_loaded = true;
        Ok(report)
    }

    pub(crate) fn parts(&mut self) -> (&mut Runtime, &EntityHashMap<ObjectId>) {
        (&mut self.runtime, &self.ids)
    }
}

impl Deref for Wile {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}

impl DerefMut for Wile {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }
}

impl std::fmt::Debug for Wile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Wile").field("runtime", &self.runtime).finish_non_exhaustive()
    }
}
