//! Follows the entries of inventories, and what is booked.

use rustc_hash::FxHashMap;
use wile::inspect::{self, Stock};
use wile::{AgentId, Domain, ObjectId, Runtime};

use crate::format::{Change, MemberId};

/// Who has booked how much, oldest first.
type Ledger = Vec<(AgentId, f64)>;

/// It must still know those who have left since the last look.
type IdOf<'a> = &'a dyn Fn(ObjectId) -> Option<MemberId>;

#[derive(Default)]
pub struct SeenGoods {
    entries: Vec<(Stock, f64)>,
    ledgers: Vec<(Stock, Ledger)>,
}

impl SeenGoods {
    pub fn look(&mut self, runtime: &Runtime, id_of: IdOf<'_>, changes: &mut Vec<Change>) {
        if inspect::has_goods(runtime.domain()) {
            let now = SeenGoods { entries: inspect::all_entries(runtime), ledgers: inspect::all_bookings(runtime) };
            self.replace(now, runtime.domain(), id_of, changes);
        }
    }

    /// Takes back all that was told under a domain that is being replaced, as its facts may be gone.
    pub fn retract(&mut self, domain: &Domain, id_of: IdOf<'_>, changes: &mut Vec<Change>) {
        self.replace(SeenGoods::default(), domain, id_of, changes);
    }

    fn replace(&mut self, now: SeenGoods, domain: &Domain, id_of: IdOf<'_>, changes: &mut Vec<Change>) {
        let id = |object: Option<ObjectId>| object.map_or(Some(None), |object| id_of(object).map(Some));
        let named = |it: Stock| Some((id(it.owner)?, inspect::fact_path(domain, it.fact).to_owned(), id(it.item)?));
        for_each_difference(&self.entries, &now.entries, |stock, _, amount| {
            changes
                .extend(named(stock).and_then(|(owner, fact, item)| Some(Change::Entry(owner, fact, item?, *amount))));
        });
        for_each_difference(&self.ledgers, &now.ledgers, |stock, old, new| {
            let amounts = amendments(old, new).into_iter();
            let amounts = amounts.filter_map(|(agent, amount)| Some((id_of(agent.into())?, amount))).collect();
            changes.extend(named(stock).map(|(owner, fact, item)| Change::Booked(owner, fact, item, amounts)));
        });
        *self = now;
    }
}

/// Gives the old value and the new. What is gone comes first, as another may have taken its name.
fn for_each_difference<T: Default + PartialEq>(
    old: &[(Stock, T)],
    new: &[(Stock, T)],
    mut visit: impl FnMut(Stock, &T, &T),
) {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new, nothing) = (&old[..old.len() - same_end], &new[..new.len() - same_end], T::default());
    let [before, after] = [old, new].map(|all| all.iter().map(|(stock, it)| (stock, it)).collect::<FxHashMap<_, _>>());
    for (stock, value) in old.iter().filter(|(stock, _)| !after.contains_key(stock)) {
        visit(*stock, value, &nothing);
    }
    for (stock, value) in new.iter().filter(|(stock, value)| before.get(stock) != Some(&value)) {
        visit(*stock, before.get(stock).unwrap_or(&&nothing), value);
    }
}

/// What turns one ledger into another, as [`Change::Booked`] has it. One that has lost its age goes and comes again.
fn amendments(mut old: &[(AgentId, f64)], new: &[(AgentId, f64)]) -> Ledger {
    let mut found = Ledger::new();
    for &(agent, amount) in new {
        let (gone, rest) = old.split_at(old.iter().position(|(other, _)| *other == agent).unwrap_or(old.len()));
        found.extend(gone.iter().map(|(other, _)| (*other, 0.0)));
        found.extend((rest.first() != Some(&(agent, amount))).then_some((agent, amount)));
        old = rest.get(1..).unwrap_or_default();
    }
    found.extend(old.iter().map(|(other, _)| (*other, 0.0)));
    found
}
