//! Reading and writing facts.
//!
//! A write shows at once. It also outlasts the next tick's drift, so the game has the last word.

use crate::ids::{FactId, NONE};
use crate::vocabulary::{Home, Type};
use crate::world::Cell;
use crate::{AgentId, Error, Fact, FactType, ObjectId, Runtime, Value, ids};

impl Runtime {
    /// A fact of an agent or an object. Any agent can read a shared fact.
    ///
    /// For a personal fact, this is what agents with no view of their own see.
    pub fn get<T: FactType>(&self, owner: impl Into<ObjectId>, fact: Fact<T>) -> Result<T, Error> {
        self.read(self.cell(fact, Some(owner.into()), None)?)
    }

    /// Sets a fact of an agent or an object. A number is clamped to its `min` and `max`.
    ///
    /// A personal fact is set for every agent. A fact that `claims` refuses an object that is full.
    pub fn set<T: FactType>(&mut self, owner: impl Into<ObjectId>, fact: Fact<T>, value: T) -> Result<(), Error> {
        let owner = owner.into();
        self.write(self.cell(fact, Some(owner), None)?, self.as_agent(owner), value.into())
    }

    /// Sets one fact of many agents or objects at once. If one write is refused, none is made.
    ///
    /// A fact that `claims` is refused, as each write of it depends on those before.
    pub fn set_each<O: Into<ObjectId> + Copy, T: FactType>(
        &mut self,
        fact: Fact<T>,
        values: &[(O, T)],
    ) -> Result<(), Error> {
        let words = &self.domain.model.words;
        if words.fact(words.fact_for(fact)?).claims {
            return Err(Error::Mismatch(format!(
                "`{}` claims, so it is set for one agent at a time",
                self.domain.fact_name(fact)
            )));
        }
        for (owner, value) in values {
            self.checked_value(self.cell(fact, Some((*owner).into()), None)?.fact, None, (*value).into())?;
        }
        values.iter().try_for_each(|(owner, value)| self.set(*owner, fact, *value))
    }

    /// A shared fact.
    pub fn get_shared<T: FactType>(&self, fact: Fact<T>) -> Result<T, Error> {
        self.read(self.cell(fact, None, None)?)
    }

    /// Sets a shared fact.
    pub fn set_shared<T: FactType>(&mut self, fact: Fact<T>, value: T) -> Result<(), Error> {
        self.write(self.cell(fact, None, None)?, None, value.into())
    }

    /// What one agent sees or believes of an object.
    pub fn get_personal<T: FactType>(
        &self,
        agent: AgentId,
        object: impl Into<ObjectId>,
        fact: Fact<T>,
    ) -> Result<T, Error> {
        self.read(self.cell(fact, Some(object.into()), Some(agent))?)
    }

    /// Sets what one agent sees or believes of an object.
    pub fn set_personal<T: FactType>(
        &mut self,
        agent: AgentId,
        object: impl Into<ObjectId>,
        fact: Fact<T>,
        value: T,
    ) -> Result<(), Error> {
        self.write(self.cell(fact, Some(object.into()), Some(agent))?, None, value.into())
    }

    pub(super) fn cell<T>(
        &self,
        fact: Fact<T>,
        owner: Option<ObjectId>,
        viewer: Option<AgentId>,
    ) -> Result<Cell, Error> {
        let words = &self.domain.model.words;
        let fact = words.fact_for(fact)?;
        let home = words.fact(fact).home;
        let kind = owner.map(|owner| self.kind_of(owner)).transpose()?.flatten();
        viewer.map(|viewer| self.agent(viewer)).transpose()?;
        let agent = owner.and_then(|owner| self.as_agent(owner));
        let complaint = match home {
            Home::Entries => "has `per`, so it is read and written entry by entry",
            Home::Agent | Home::Shared | Home::Object(_) if viewer.is_some() => "is not personal",
            Home::Shared => return Ok(self.world.cell(fact, None, NONE)),
            _ if owner.is_none() => "is not shared",
            Home::Agent if agent.is_some() => return Ok(self.world.cell(fact, agent, NONE)),
            Home::Agent => "is a fact of agents, and this object is not one",
            _ if home.kind() == kind => return Ok(self.world.cell(fact, viewer, ids::raw_object(owner))),
            _ => "is a fact of another kind than this",
        };
        Err(Error::Mismatch(format!("`{}` {complaint}", words.fact_names.name(fact.index()))))
    }

    pub(super) fn read<T: FactType>(&self, cell: Cell) -> Result<T, Error> {
        let value = self.world.public_value(self.world.read(cell), &self.domain.model.words.fact(cell.fact).shape.ty);
        T::from_value(value).ok_or_else(|| {
            let words = &self.domain.model.words;
            Error::Mismatch(format!(
                "`{}` is now {}",
                words.short_name(cell.fact),
                words.describe(&words.fact(cell.fact).shape.ty)
            ))
        })
    }

    pub(super) fn write(&mut self, cell: Cell, agent: Option<AgentId>, value: Value) -> Result<(), Error> {
        let raw = self.checked_value(cell.fact, agent, value)?;
        self.world.write(cell, raw);
        self.pin(cell, raw, true);
        Ok(())
    }

    /// Notes a write by the game, to be made again after drift. A mere change drifts as usual.
    pub(super) fn pin(&mut self, cell: Cell, value: i64, replaces: bool) {
        if self.domain.model.changes_with_time[cell.fact.index()] && (replaces || self.pinned.contains_key(&cell)) {
            if cell.is_every_agents_view(&self.domain.model) {
                self.pinned.retain(|other, _| other.for_every_agent() != cell);
            }
            self.pinned.insert(cell, value);
        }
    }

    pub(in crate::agent) fn pin_all(&mut self, writes: crate::world::Writes) {
        writes.into_iter().for_each(|write| self.pin(write.cell, write.value, write.replaces));
    }

    /// `value` as `fact` stores it, if it can hold it. `agent` is who would claim an object.
    pub(super) fn checked_value(&self, fact: FactId, agent: Option<AgentId>, value: Value) -> Result<i64, Error> {
        let words = &self.domain.model.words;
        let def = words.fact(fact);
        let mismatch =
            || Error::Mismatch(format!("`{}` must be {}", words.short_name(fact), words.describe(&def.shape.ty)));
        match (value, &def.shape.ty) {
            (Value::Number(found), Type::Number) if !found.is_finite() => {
                return Err(Error::BadNumber { expected: "a finite number", found });
            }
            (Value::Place(Some(at)), Type::Place) => _ = super::definitions::checked(at)?,
            (Value::Object(Some(object)), Type::Object(kind)) if self.kind_of(object)? != *kind => {
                return Err(mismatch());
            }
            (Value::Object(Some(object)), _) if def.claims && !self.world.has_room_for(agent, object) => {
                return Err(Error::Full);
            }
            _ => {}
        }
        self.world.raw_value(value, &def.shape.ty).ok_or_else(mismatch)
    }
}
