//! Adding, moving and removing agents and objects.

use super::definitions::{Body, checked};
use crate::agent::sleep::{RethinkPhase, Sleep};
use crate::agent::state::Agent;
use crate::ids::FactId;
use crate::world::Object;
use crate::{
    AgentDef, AgentId, Error, Fact, KindId, ObjectDef, ObjectId, Outcome, Position, ReasonKind, Runtime, TypeId,
    vocabulary,
};

impl Runtime {
    /// Adds an agent. It makes its first plan in the next tick.
    ///
    /// # Errors
    ///
    /// If the definition names a type, kind or fact that the domain lacks, gives a fact a value of another type, has
    /// a name that is taken, or has no type in a domain with several.
    pub fn spawn(&mut self, agent: AgentDef) -> Result<AgentId, Error> {
        let types = &self.domain.model.names.types;
        let ty = match &agent.ty {
            Some(name) => self.domain.agent_type(name)?,
            None if types.len() == 1 => types.id(0),
            None => {
                return Err(Error::Mismatch(format!(
                    "an agent needs a type, one of: {}",
                    wile_source::listed(types.iter())
                )));
            }
        };
        Ok(AgentId(self.add(agent.body, Some(ty))?.0))
    }

    /// Adds an object.
    pub fn add_object(&mut self, object: ObjectDef) -> Result<ObjectId, Error> {
        self.add(object.body, None)
    }

    fn add(&mut self, body: Body, ty: Option<TypeId>) -> Result<ObjectId, Error> {
        let (at, kind) = (checked(body.at)?, body.kind.map(|kind| self.domain.kind(&kind)).transpose()?);
        let def = ty.map(|ty| &self.domain.model.types[ty.index()]);
        let kind = kind.or(def.and_then(|def| def.kind));
        if let Some(name) = body.name.as_ref().filter(|name| self.world.find(name).is_some()) {
            return Err(Error::Mismatch(format!("there is already an agent or object named `{name}`")));
        }
        let mut facts = def.filter(|def| def.kind == kind).map(|def| def.kind_facts.clone()).unwrap_or_default();
        for (name, value) in &body.facts {
            let fact = self.fact_among(name, kind, ty.is_some())?;
            if self.domain.model.words.fact(fact).per.is_some() {
                return Err(Error::Mismatch(format!("`{name}` has `per`, so it is given entry by entry")));
            }
            facts.push((fact, self.checked_value(fact, None, *value)?));
        }
        let mut entries = Vec::new();
        for (name, item, amount) in &body.entries {
            let fact = self.fact_among(name, kind, ty.is_some())?;
            self.check_item(fact, *item)?;
            entries.push((fact, item.to_raw(), self.checked_value(fact, None, (*amount).into())?));
        }
        let reserved = body.reserved.filter(|id| self.world.slots.reserved.remove(id));
        let id = reserved.unwrap_or_else(|| self.world.slots.take());
        self.world.put_object(id, kind, at, body.user_data, body.name);
        if let Some(ty) = ty {
            let agent = self.world.add_blackboard(id, ty);
            self.give_course(agent);
        }
        for (fact, value) in facts {
            let agent = (self.domain.model.words.fact(fact).home.kind().is_none()).then_some(AgentId(id.0));
            self.world.write(self.world.cell(fact, agent, id.to_raw()), value);
        }
        for (fact, item, value) in entries {
            self.world.write(self.world.cell(fact, None, self.world.key(fact, id.to_raw(), item)), value);
        }
        Ok(id)
    }

    pub(super) fn give_course(&mut self, agent: AgentId) {
        let sleep = Sleep { phase: RethinkPhase::of_agent(self.agents_spawned), ..Sleep::default() };
        crate::world::put(&mut self.agents, agent.0, Box::new(Agent { sleep, ..Agent::default() }));
        self.agents_spawned += 1;
    }

    /// Ends all that an agent is doing, as it is about to be removed.
    pub(crate) fn dismiss(&mut self, agent: AgentId) {
        let mut actor = self.actor(agent, &());
        actor.stop(Outcome::Aborted, ReasonKind::Despawned);
        actor.hand_back(Outcome::Aborted, Some(ReasonKind::Despawned.into()));
        self.leave_teams(agent);
    }

    /// The fact that `name` means for an object of this kind.
    fn fact_among(&self, name: &str, kind: Option<KindId>, is_agent: bool) -> Result<FactId, Error> {
        let words = &self.domain.model.words;
        let own = words
            .plain_fact(name)
            .filter(|fact| is_agent && words.fact(*fact).declared_home() == vocabulary::Home::Agent);
        let in_full = || {
            words
                .fact_names
                .find(name)
                .map(FactId::new)
                .filter(|fact| kind.is_some() && words.fact(*fact).declared_home().kind() == kind)
        };
        own.or_else(|| words.kind_fact(kind?, name)).or_else(in_full).ok_or_else(|| {
            if is_agent && words.plain_fact(name).is_some() {
                return Error::Mismatch(format!("`{name}` is shared, so an agent has no value of its own"));
            }
            let known = self
                .domain
                .agent_facts()
                .filter(|_| is_agent)
                .chain(kind.into_iter().flat_map(|kind| self.domain.kind_facts(kind)));
            Error::unknown("fact", name, known.map(|fact| self.domain.fact_name(fact)))
        })
    }

    /// The fact that `name` means for this agent or object: its own, or else its kind's.
    pub fn fact_of(&self, object: impl Into<ObjectId>, name: &str) -> Result<Fact, Error> {
        let object = object.into();
        self.fact_among(name, self.kind_of(object)?, self.as_agent(object).is_some())
            .map(|fact| self.domain.model.words.handle(fact))
    }

    /// Removes an agent or an object.
    ///
    /// An agent's step and plan end at once, with their events. Plans that target what was removed
    /// abort in the next tick, and facts that pointed at it read `none`.
    pub fn remove(&mut self, object: impl Into<ObjectId>) -> Result<(), Error> {
        let object = object.into();
        self.body(object)?;
        if let Some(agent) = self.as_agent(object) {
            self.dismiss(agent);
            self.agents.remove(agent.0);
        }
        self.world.remove(object);
        if !self.domain.model.inventories.is_empty() {
            self.pinned.retain(|cell, _| self.world.is_still_stored(*cell));
        }
        self.forget_unnamed();
        Ok(())
    }

    /// Forgets the removed objects that no plan names, once they are enough to be worth looking through all plans.
    fn forget_unnamed(&mut self) {
        if self.world.gone.len() > 2 * self.gone_but_named + self.agents.len() / 4 + 16 {
            let gone = std::mem::take(&mut self.world.gone);
            let named = self
                .agents
                .values()
                .flat_map(|agent| agent.course.targets())
                .flat_map(|it| self.world.objects_in(it))
                .chain(self.world.teams.targets())
                .filter_map(ObjectId::from_raw);
            self.world.gone = named.filter_map(|id| Some((id, *gone.get(&id)?))).collect();
            self.gone_but_named = self.world.gone.len();
        }
    }

    pub(super) fn body(&self, object: ObjectId) -> Result<&Object, Error> {
        self.world.objects.get(object.0).ok_or(Error::Gone)
    }

    /// Moves an agent or an object.
    pub fn set_position(&mut self, object: impl Into<ObjectId>, position: impl Position) -> Result<(), Error> {
        let (object, at) = (object.into(), checked(position.to_point())?);
        self.body(object)?;
        self.place(object, at);
        Ok(())
    }

    /// Moves many at once. If one is gone, or its position is bad, none moves.
    pub fn set_positions<O: Into<ObjectId> + Copy, P: Position + Copy>(
        &mut self,
        moves: &[(O, P)],
    ) -> Result<(), Error> {
        moves.iter().try_for_each(|(object, at)| self.body((*object).into()).and(checked(at.to_point())).map(drop))?;
        moves.iter().for_each(|(object, at)| self.place((*object).into(), at.to_point()));
        Ok(())
    }

    /// Where an agent or an object stands.
    pub fn position(&self, object: impl Into<ObjectId>) -> Result<[f64; 3], Error> {
        Ok(self.body(object.into())?.at)
    }

    /// The kind of an object. An agent may have none.
    pub fn kind_of(&self, object: impl Into<ObjectId>) -> Result<Option<KindId>, Error> {
        Ok(self.body(object.into())?.kind)
    }

    /// The game's own number for an agent or an object.
    pub fn user_data(&self, object: impl Into<ObjectId>) -> Result<u64, Error> {
        Ok(self.body(object.into())?.user_data)
    }

    /// Changes the game's own number for an agent or an object, as after a [load](Self::load).
    pub fn set_user_data(&mut self, object: impl Into<ObjectId>, user_data: u64) -> Result<(), Error> {
        self.world.objects.get_mut(object.into().0).ok_or(Error::Gone)?.user_data = user_data;
        Ok(())
    }

    /// The name that it was given, if it was and is still here.
    pub fn name(&self, object: impl Into<ObjectId>) -> Option<&str> {
        self.body(object.into()).ok()?.name.as_deref()
    }

    /// The agent or object with this name.
    pub fn find(&self, name: &str) -> Result<ObjectId, Error> {
        let known = self.world.objects.values().filter_map(|object| object.name.as_deref());
        wile_source::in_any_form(name, |name| self.world.find(name))
            .ok_or_else(|| Error::unknown("agent or object", name, known))
    }

    /// False once the agent or object has been removed.
    pub fn contains(&self, object: impl Into<ObjectId>) -> bool {
        self.body(object.into()).is_ok()
    }

    /// The agent that this object is, if it is one.
    pub fn as_agent(&self, object: ObjectId) -> Option<AgentId> {
        self.agents.contains_key(object.0).then_some(AgentId(object.0))
    }

    /// All agents. Until one is removed, they are in the order added.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.agents.keys().map(AgentId)
    }

    /// All objects that are not agents.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.world.objects.keys().filter(|key| !self.agents.contains_key(*key)).map(ObjectId)
    }
}
