//! The entries of inventories and what is booked, by entity and by name.

use bevy_ecs::prelude::*;
use wile::{Error, Fact, FactType, ObjectId, Owner};

use crate::Wile;

impl Wile {
    /// One entry of a fact that has `per`. The owner of a shared fact is `None`.
    pub fn fact_entry<T: FactType>(
        &self,
        owner: impl Into<Option<Entity>>,
        name: &str,
        item: Entity,
    ) -> Result<T, Error> {
        let (owner, fact) = self.owned_fact(owner.into(), name)?;
        self.get_entry(owner, fact, self.id(item)?)
    }

    /// Sets one entry of a fact that has `per`. It is clamped to the fact's `min` and `max`.
    pub fn set_fact_entry(
        &mut self,
        owner: impl Into<Option<Entity>>,
        name: &str,
        item: Entity,
        amount: impl Into<f64>,
    ) -> Result<(), Error> {
        let ((owner, fact), item) = (self.owned_fact(owner.into(), name)?, self.id(item)?);
        self.set_entry(owner, fact, item, amount.into())
    }

    /// The entries of a fact that has `per` which are not 0. An item with no entity is `Entity::PLACEHOLDER`.
    pub fn fact_entries<T: FactType>(
        &self,
        owner: impl Into<Option<Entity>>,
        name: &str,
    ) -> Result<Vec<(Entity, T)>, Error> {
        let (owner, fact) = self.owned_fact(owner.into(), name)?;
        Ok(self.by_entity(self.entries(owner, fact)?))
    }

    /// Who has booked how much of a number that has `reserves`, oldest first. With an `item`, it is of that entry.
    pub fn fact_bookings(
        &self,
        owner: impl Into<Option<Entity>>,
        name: &str,
        item: Option<Entity>,
    ) -> Result<Vec<(Entity, f64)>, Error> {
        let (owner, fact) = self.owned_fact::<f64>(owner.into(), name)?;
        Ok(self.by_entity(self.bookings(owner, fact, item.map(|item| self.id(item)).transpose()?)?))
    }

    fn owned_fact<T>(&self, owner: Option<Entity>, name: &str) -> Result<(Owner, Fact<T>), Error> {
        let (owner, fact) = match owner.map(|owner| self.id(owner)).transpose()? {
            Some(id) => (id.into(), self.fact_of(id, name)?),
            None => (Owner::SHARED, self.domain().fact(name)?),
        };
        Ok((owner, Fact::from_bits(fact.to_bits())))
    }

    fn by_entity<T>(&self, amounts: Vec<(impl Into<ObjectId>, T)>) -> Vec<(Entity, T)> {
        amounts.into_iter().map(|(id, amount)| (self.entity(id).unwrap_or(Entity::PLACEHOLDER), amount)).collect()
    }
}
