//! The entries of inventories, what is booked, derived facts, and the seed of `random`.

use crate::ids::{Binding, FactId, NONE, raw_object};
use crate::vocabulary::Home;
use crate::world::{Cell, KeptAnswers, Memo, Present};
use crate::{AgentId, Error, Fact, FactType, Game, ObjectId, Runtime, Value, number};

impl Runtime {
    /// One entry of a fact that has `per`. The owner of a shared fact is [`Owner::SHARED`].
    ///
    /// ```
    /// # use wile::*;
    /// let domain = Domain::parse("kinds.item = {} \n facts.bag = { per = 'item', min = 0 }")?;
    /// let (mut ai, bag) = (Runtime::new(domain.clone()), domain.fact::<i32>("bag")?);
    /// let ore = ai.add_object(ObjectDef::of("item"))?;
    /// let ada = ai.spawn(AgentDef::new().entry("bag", ore, 2))?;
    /// ai.set_entry(ada, bag, ore, ai.get_entry(ada, bag, ore)? + 1)?;
    /// assert_eq!(ai.entries(ada, bag)?, [(ore, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn get_entry<T: FactType>(
        &self,
        owner: impl Into<Owner>,
        fact: Fact<T>,
        item: impl Into<ObjectId>,
    ) -> Result<T, Error> {
        self.read(self.entry_cell(owner.into(), fact, item.into())?)
    }

    /// Sets one entry of a fact that has `per`. It is clamped to the fact's `min` and `max`.
    pub fn set_entry<T: FactType>(
        &mut self,
        owner: impl Into<Owner>,
        fact: Fact<T>,
        item: impl Into<ObjectId>,
        value: T,
    ) -> Result<(), Error> {
        self.write(self.entry_cell(owner.into(), fact, item.into())?, None, value.into())
    }

    /// The entries of a fact that has `per` which are not 0.
    pub fn entries<T: FactType>(&self, owner: impl Into<Owner>, fact: Fact<T>) -> Result<Vec<(ObjectId, T)>, Error> {
        let (fact, owner) = self.inventory(owner.into(), fact)?;
        let items = self.world.entries_of(fact, owner).filter_map(|(item, _)| ObjectId::from_raw(item));
        let cell = |item: ObjectId| self.world.cell(fact, None, self.world.key(fact, owner, item.to_raw()));
        items.map(|item| Ok((item, self.read(cell(item))?))).collect()
    }

    /// The fact, and its owner as entries have it.
    fn inventory<T>(&self, Owner(owner): Owner, fact: Fact<T>) -> Result<(FactId, i64), Error> {
        let words = &self.domain.model.words;
        let (fact, kind) = (words.fact_for(fact)?, owner.map(|owner| self.kind_of(owner)).transpose()?.flatten());
        let complaint = match words.fact(fact).per.map(|per| per.home) {
            None => "has no `per`, so it has no entries",
            Some(Home::Shared) => return Ok((fact, NONE)),
            _ if owner.is_none() => "is not shared",
            Some(Home::Agent) if owner.and_then(|owner| self.as_agent(owner)).is_none() => {
                "is a fact of agents, and this object is not one"
            }
            Some(Home::Object(home)) if kind != Some(home) => "is a fact of another kind than this",
            Some(_) => return Ok((fact, raw_object(owner))),
        };
        Err(Error::Mismatch(format!("`{}` {complaint}", words.fact_names.name(fact.index()))))
    }

    fn entry_cell<T>(&self, owner: Owner, fact: Fact<T>, item: ObjectId) -> Result<Cell, Error> {
        let (fact, owner) = self.inventory(owner, fact)?;
        self.check_item(fact, item)?;
        Ok(self.world.cell(fact, None, self.world.key(fact, owner, item.to_raw())))
    }

    pub(super) fn check_item(&self, fact: FactId, item: ObjectId) -> Result<(), Error> {
        let (words, kind) = (&self.domain.model.words, self.kind_of(item)?);
        let (name, per) = (words.fact_names.name(fact.index()), words.per_name(fact));
        match words.fact(fact).per {
            None => Err(Error::Mismatch(format!("`{name}` has no `per`, so it has no entries"))),
            Some(own) if kind == Some(own.kind) => Ok(()),
            Some(_) => Err(Error::Mismatch(format!("`{name}` has entries only for objects of the kind `{per}`"))),
        }
    }

    /// Who has booked how much of a number that has `reserves`, oldest first. With an `item`, it is of that entry.
    pub fn bookings<T>(
        &self,
        owner: impl Into<Owner>,
        fact: Fact<T>,
        item: Option<ObjectId>,
    ) -> Result<Vec<(AgentId, f64)>, Error> {
        let cell = match item {
            Some(item) => self.entry_cell(owner.into(), fact, item)?,
            None => self.cell(fact, owner.into().0, None)?,
        };
        Ok(self.world.bookings.on(cell).map(|(agent, amount)| (agent, number::to_f64(amount))).collect())
    }

    /// What a derived fact is now. One that reads an agent's facts needs the `agent`.
    pub fn derived(&self, agent: Option<AgentId>, name: &str, game: &dyn Game) -> Result<Value, Error> {
        let model = &self.domain.model;
        agent.map(|agent| self.agent(agent)).transpose()?;
        let derived = model.derived[model.words.derived_names.look_up("derived fact", name)?].as_ref();
        let Some(derived) = derived.filter(|derived| agent.is_some() || !derived.needs_agent) else {
            return Err(Error::Mismatch(format!("`{name}` has a value for each agent, so say whose")));
        };
        let (mut kept, mut memo) = (KeptAnswers::default(), Memo::default());
        let value = Present::new(&self.world, agent, game, &mut kept, &mut memo).eval(&derived.expr, Binding::NONE);
        Ok(self.world.public_value(value, &derived.ty))
    }

    /// Sets what the numbers of `random` follow from. It starts as 0, and is saved.
    pub fn set_seed(&mut self, seed: u64) {
        self.world.seed = seed;
    }
}

/// Whose fact is meant: an agent's or an object's, or [`Owner::SHARED`]. Ids convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner(Option<ObjectId>);

impl Owner {
    /// For a shared fact.
    pub const SHARED: Owner = Owner(None);
}

impl From<ObjectId> for Owner {
    fn from(object: ObjectId) -> Owner {
        Owner(Some(object))
    }
}

impl From<AgentId> for Owner {
    fn from(agent: AgentId) -> Owner {
        Owner(Some(agent.into()))
    }
}
