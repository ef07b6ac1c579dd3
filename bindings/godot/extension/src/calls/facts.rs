//! Facts, entries and expressions. The owner of a shared fact is null.

use godot::prelude::*;
use wile::{Fact, ObjectId, Owner, Value};

use super::{State, WileCore};
use crate::Fallible;

impl State {
    fn fact(&self, owner: &Variant, name: &str) -> Fallible<(Option<ObjectId>, Fact)> {
        let owner = (!owner.is_nil()).then(|| self.roster.id(owner)).transpose()?;
        Ok((owner, owner.map_or_else(|| self.ai.domain().fact(name), |owner| self.ai.fact_of(owner, name))?))
    }

    fn stock(&self, owner: &Variant, name: &str) -> Fallible<(Owner, Fact<f64>)> {
        let (owner, fact) = self.fact(owner, name)?;
        Ok((owner.map_or(Owner::SHARED, Owner::from), Fact::from_bits(fact.to_bits())))
    }

    fn value_for(&self, fact: Fact, given: &Variant) -> Fallible<Value> {
        self.roster.value(self.ai.domain(), given, self.ai.domain().fact_declaration(fact)?.default)
    }

    fn amounts<Id: Into<ObjectId>>(&self, all: Vec<(Id, f64)>) -> VarDictionary {
        let mut made = VarDictionary::new();
        all.into_iter().for_each(|(id, amount)| made.set(&self.roster.node(id), &amount.to_variant()));
        made
    }
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn get_fact(&self, owner: Variant, name: String) -> Variant {
        self.ask(|state| {
            let (owner, fact) = state.fact(&owner, &name)?;
            let value = owner.map_or_else(|| state.ai.get_shared(fact), |owner| state.ai.get(owner, fact))?;
            Ok(state.roster.variant(state.ai.domain(), value))
        })
    }

    #[func]
    fn set_fact(&self, owner: Variant, name: String, given: Variant) -> bool {
        self.tell(|state| {
            let (owner, fact) = state.fact(&owner, &name)?;
            let value = state.value_for(fact, &given)?;
            Ok(match owner {
                Some(owner) => state.ai.set(owner, fact, value),
                None => state.ai.set_shared(fact, value),
            }?)
        })
    }

    #[func]
    fn get_personal(&self, agent: Variant, object: Variant, name: String) -> Variant {
        self.ask(|state| {
            let (agent, id) = (state.agent(&agent)?, state.roster.id(&object)?);
            let value = state.ai.get_personal(agent, id, state.ai.fact_of(id, &name)?)?;
            Ok(state.roster.variant(state.ai.domain(), value))
        })
    }

    #[func]
    fn set_personal(&self, agent: Variant, object: Variant, name: String, given: Variant) -> bool {
        self.tell(|state| {
            let (agent, id) = (state.agent(&agent)?, state.roster.id(&object)?);
            let fact = state.ai.fact_of(id, &name)?;
            Ok(state.ai.set_personal(agent, id, fact, state.value_for(fact, &given)?)?)
        })
    }

    #[func]
    fn get_entry(&self, owner: Variant, name: String, item: Variant) -> f64 {
        self.ask(|state| {
            let (owner, fact) = state.stock(&owner, &name)?;
            Ok(state.ai.get_entry(owner, fact, state.roster.id(&item)?)?)
        })
    }

    #[func]
    fn set_entry(&self, owner: Variant, name: String, item: Variant, amount: f64) -> bool {
        self.tell(|state| {
            let (owner, fact) = state.stock(&owner, &name)?;
            Ok(state.ai.set_entry(owner, fact, state.roster.id(&item)?, amount)?)
        })
    }

    #[func]
    fn entries(&self, owner: Variant, name: String) -> VarDictionary {
        self.ask(|state| {
            let (owner, fact) = state.stock(&owner, &name)?;
            Ok(state.amounts(state.ai.entries(owner, fact)?))
        })
    }

    #[func]
    fn bookings(&self, owner: Variant, name: String, item: Variant) -> VarDictionary {
        self.ask(|state| {
            let (owner, fact) = state.stock(&owner, &name)?;
            Ok(state.amounts(state.ai.bookings(owner, fact, state.roster.optional_id(&item)?)?))
        })
    }

    #[func]
    fn derived(&self, agent: Variant, name: String) -> Variant {
        self.ask(|state| {
            let agent = (!agent.is_nil()).then(|| state.agent(&agent)).transpose()?;
            let (ai, game) = state.with_game();
            Ok(game.roster.variant(&game.domain, ai.derived(agent, &name, &game)?))
        })
    }

    #[func]
    fn holds(&self, condition: String) -> bool {
        self.ask(|State { ai, .. }| Ok(ai.why_false(&ai.parse_condition(&condition)?)?.is_none()))
    }

    #[func]
    fn why_false(&self, condition: String) -> String {
        self.ask(|State { ai, .. }| Ok(ai.why_false(&ai.parse_condition(&condition)?)?.unwrap_or_default()))
    }

    #[func]
    fn apply(&self, effect: String) -> bool {
        self.tell(|State { ai, .. }| Ok(ai.apply(&ai.parse_effect(&effect)?)?))
    }
}
