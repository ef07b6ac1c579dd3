//! The inventories, bookings and derived facts that concern one agent or object at one moment.

use serde::Serialize;
use wile::Domain;
use wile::inspect::{self, Datum, DerivedInfo};

use crate::Error;
use crate::format::MemberId;
use crate::past::{Goods, Past, Series};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Holdings {
    /// Its own, and the shared ones.
    inventories: Vec<Inventory>,
    /// Those that it has made, those of its numbers, and those of shared ones. Of one number, the oldest comes first.
    bookings: Vec<Booking>,
    /// An object has only the shared ones.
    derived: Vec<DerivedValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Inventory {
    name: String,
    shared: bool,
    /// By the item's name. One that is 0 is left out, unless it has just been edited.
    entries: Vec<InventoryEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InventoryEntry {
    item: String,
    amount: f64,
    /// From and to, if it was changed after the tick.
    edit: Option<[f64; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Booking {
    agent: String,
    /// Null for a shared number.
    owner: Option<String>,
    fact: String,
    item: Option<String>,
    amount: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DerivedValue {
    fact: DerivedInfo,
    value: Datum,
}

impl Holdings {
    pub fn of(past: &Past, id: MemberId, time: f64) -> Result<Holdings, Error> {
        let domain = &past.domain(time)?.0;
        past.member(id)?;
        let (inventories, bookings) = match inspect::has_goods(domain) {
            true => (inventories(past, domain, id, time), bookings(past, id, time)),
            false => Default::default(),
        };
        Ok(Holdings { inventories, bookings, derived: derived(past, domain, id, time)? })
    }
}

fn name_of(past: &Past, id: MemberId) -> String {
    past.members[id as usize].identity.name.clone()
}

fn inventories(past: &Past, domain: &Domain, id: MemberId, time: f64) -> Vec<Inventory> {
    let (member, tick, mut found) = (&past.members[id as usize], past.snap(time), Vec::<Inventory>::new());
    let entry = |(_, item, amounts): (&str, MemberId, &Series<f64>)| {
        let [amount, from, to] = [time, tick, tick.next_up()].map(|time| amounts.at(time).unwrap_or(0.0));
        let edit = (from != to).then_some([from, to]);
        (amount != 0.0 || edit.is_some()).then(|| InventoryEntry { item: name_of(past, item), amount, edit })
    };
    for fact in domain.inventories() {
        let (Ok(info), path) = (inspect::fact_info(domain, fact), inspect::fact_path(domain, fact)) else { continue };
        let has_it = match info.kind {
            Some(_) => info.kind == member.identity.kind,
            None => info.shared || member.identity.agent_type.is_some(),
        };
        // An agent's own fact hides its kind's of the same name.
        if has_it && !found.iter().any(|other| other.name == info.name && !other.shared) {
            let goods = if info.shared { &past.shared_goods } else { &member.life.goods };
            let mut entries: Vec<_> = goods.entries().filter(|(of, ..)| *of == path).filter_map(entry).collect();
            entries.sort_by(|one, other| one.item.cmp(&other.item));
            found.push(Inventory { name: info.name, shared: info.shared, entries });
        }
    }
    found
}

fn bookings(past: &Past, id: MemberId, time: f64) -> Vec<Booking> {
    let of_owner = |(owner, goods): (Option<MemberId>, &Goods)| {
        let relevant = goods.bookings(time).filter(|(_, _, agent, _)| *agent == id || owner.is_none_or(|it| it == id));
        let booking = |(path, item, agent, amount): (&str, Option<MemberId>, MemberId, f64)| Booking {
            agent: name_of(past, agent),
            owner: owner.map(|owner| name_of(past, owner)),
            fact: path.rsplit('.').next().unwrap_or(path).into(),
            item: item.map(|item| name_of(past, item)),
            amount,
        };
        relevant.map(booking).collect::<Vec<_>>()
    };
    past.all_goods(time).flat_map(of_owner).collect()
}

/// They are not recorded, but worked out in the world of that moment.
fn derived(past: &Past, domain: &Domain, id: MemberId, time: f64) -> Result<Vec<DerivedValue>, Error> {
    let member = &past.members[id as usize];
    let mut facts = inspect::derived_facts(domain);
    facts.retain(|fact| fact.shared || member.identity.agent_type.is_some() && member.life.exists(time));
    if facts.is_empty() {
        return Ok(Vec::new());
    }
    let moment = past.moment(time)?;
    let (runtime, asker) = (&moment.runtime, moment.agent(past, id).ok());
    let with_value = |fact: DerivedInfo| {
        let value = match &asker {
            Some((agent, game)) => runtime.derived(Some(*agent), &fact.name, game),
            None => runtime.derived(None, &fact.name, &()),
        };
        Some(DerivedValue { value: inspect::datum(runtime, value.ok()?), fact })
    };
    Ok(facts.into_iter().filter_map(with_value).collect())
}
