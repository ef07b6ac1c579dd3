//! All entries of inventories and all bookings at once, so that a recording can follow them and bring them back.

use crate::ids::{FactId, NONE, raw_object};
use crate::world::{Amounts, Cell};
use crate::{AgentId, Domain, Fact, ObjectId, Runtime, number};

/// A number of an owner or a shared one or, with an `item`, one entry of a fact that has `per`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Stock {
    pub owner: Option<ObjectId>,
    pub fact: Fact,
    pub item: Option<ObjectId>,
}

fn stock(runtime: &Runtime, fact: FactId, [owner, item]: [i64; 2]) -> Stock {
    let fact = runtime.domain().model.words.handle(fact);
    Stock { owner: ObjectId::from_raw(owner), fact, item: ObjectId::from_raw(item) }
}

/// Whether any fact has `per` or `reserves`.
pub fn has_goods(domain: &Domain) -> bool {
    !domain.model.inventories.is_empty() || !domain.model.reserved.is_empty()
}

/// Every entry that is not 0. The same entries come in the same order.
pub fn all_entries(runtime: &Runtime) -> Vec<(Stock, f64)> {
    let entry = |(fact, owner, item, amount)| (stock(runtime, fact, [owner, item]), number::to_f64(amount));
    runtime.world.all_entries().into_iter().map(entry).collect()
}

/// Every number that is booked, with who has booked how much, oldest first.
pub fn all_bookings(runtime: &Runtime) -> Vec<(Stock, Vec<(AgentId, f64)>)> {
    let world = &runtime.world;
    let booked = |cell: Cell| {
        let is_entry = runtime.domain().model.words.fact(cell.fact).per.is_some();
        let parts = if is_entry { world.parts_of(cell.object) } else { [cell.object, NONE] };
        let amounts = world.bookings.on(cell).map(|(agent, amount)| (agent, number::to_f64(amount)));
        (stock(runtime, cell.fact, parts), amounts.collect())
    };
    world.bookings.cells().into_iter().map(booked).collect()
}

/// Gives an agent one more booking, as far as that much is free. `None` if it is no number that can be booked.
pub fn book(runtime: &mut Runtime, agent: AgentId, Stock { owner, fact, item }: Stock, amount: f64) -> Option<()> {
    runtime.type_of(agent).ok()?;
    runtime.bookings(owner.map_or(crate::Owner::SHARED, Into::into), fact, item).ok()?;
    let words = &runtime.domain().model.words;
    let fact = words.fact_for(fact).ok().filter(|fact| words.fact(*fact).reserves && amount > 0.0)?;
    let (world, owner) = (&mut runtime.world, raw_object(owner));
    let cell = world.cell(fact, None, item.map_or(owner, |item| world.key(fact, owner, item.to_raw())));
    let mut wanted = Amounts::from_slice(world.bookings.of(agent));
    wanted.push((cell, number::from_f64(amount)));
    world.book(agent, &wanted);
    Some(())
}
