//! The numbers of facts that have `per`. Only those other than 0 are stored.
//!
//! Where another fact has its owner, an entry has a *key*: the slots of the owner and the item, side by side.

use rustc_hash::FxHashMap;

use super::changes::{topic_of_fact, topic_of_kind};
use super::{Cell, Present, World};
use crate::expr::Items;
use crate::ids::{AgentId, FactId, NONE, ObjectId};
use crate::vocabulary::Home;

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// By fact and owner's slot: each item's slot and its number, in order.
    by_owner: FxHashMap<(FactId, u32), Vec<(u32, i64)>>,
    /// For a kind's fact, by item's slot: the slots of the owners that have an entry, in order.
    by_item: FxHashMap<(FactId, u32), Vec<u32>>,
    /// The object in each slot, if the domain has such facts.
    ids: Vec<i64>,
}

fn slots(key: i64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

fn key_of_slots(owner: u32, item: u32) -> i64 {
    i64::from(owner) << 32 | i64::from(item)
}

impl Entries {
    #[inline(never)]
    pub fn get(&self, fact: FactId, key: i64) -> i64 {
        let (owner, item) = slots(key);
        let Some(all) = self.by_owner.get(&(fact, owner)) else { return 0 };
        all.binary_search_by_key(&item, |(item, _)| *item).map_or(0, |at| all[at].1)
    }

    /// `is_indexed` if it is a kind's fact.
    pub fn set(&mut self, fact: FactId, key: i64, value: i64, is_indexed: bool) {
        let (owner, item) = slots(key);
        let all = self.by_owner.entry((fact, owner)).or_default();
        match (all.binary_search_by_key(&item, |(item, _)| *item), value) {
            (Ok(at), 0) => _ = all.remove(at),
            (Ok(at), _) => return all[at].1 = value,
            (Err(_), 0) => return,
            (Err(at), _) => all.insert(at, (item, value)),
        }
        if is_indexed {
            let owners = self.by_item.entry((fact, item)).or_default();
            match owners.binary_search(&owner) {
                Ok(at) => _ = owners.remove(at),
                Err(at) => owners.insert(at, owner),
            }
        }
    }

    pub fn note_object(&mut self, id: ObjectId) {
        let slot = id.to_raw() as u32 as usize;
        self.ids.resize(self.ids.len().max(slot + 1), NONE);
        self.ids[slot] = id.to_raw();
    }

    fn id(&self, slot: u32) -> i64 {
        self.ids.get(slot as usize).copied().unwrap_or(NONE)
    }
}

impl World {
    /// `NONE` unless the owner has the fact and the item is of its kind. A shared fact's owner is `NONE`.
    pub fn key(&self, fact: FactId, owner: i64, item: i64) -> i64 {
        let is_of = |object, kind| self.object(object).is_some_and(|object| object.kind == Some(kind));
        let fits = self.model.words.fact(fact).per.is_some_and(|per| {
            is_of(item, per.kind)
                && match per.home.kind() {
                    Some(kind) => is_of(owner, kind),
                    None if per.home == Home::Shared => owner == NONE,
                    None => ObjectId::from_raw(owner).is_some_and(|owner| self.blackboards.contains_key(owner.0)),
                }
        });
        if fits { key_of_slots(owner as u32, item as u32) } else { NONE }
    }

    /// The owner and the item of a key.
    pub fn parts_of(&self, key: i64) -> [i64; 2] {
        <[u32; 2]>::from(slots(key)).map(|slot| self.entries.id(slot))
    }

    pub(super) fn is_key(&self, fact: FactId, key: i64) -> bool {
        let [owner, item] = self.parts_of(key);
        key != NONE && self.key(fact, owner, item) == key
    }

    /// False for an entry whose owner or item is gone, as its key may come to mean another.
    pub fn is_still_stored(&self, cell: Cell) -> bool {
        self.model.words.fact(cell.fact).per.is_none() || self.is_key(cell.fact, cell.object)
    }

    /// The owner's items whose numbers are not 0, with those.
    pub fn entries_of(&self, fact: FactId, owner: i64) -> impl Iterator<Item = (i64, i64)> {
        let is_here = owner == NONE || self.object(owner).is_some();
        let all = self.entries.by_owner.get(&(fact, owner as u32)).filter(|_| is_here);
        all.into_iter().flatten().map(|(item, value)| (self.entries.id(*item), *value))
    }

    /// Every entry with its fact, its owner and its item, in order.
    pub fn all_entries(&self) -> Vec<(FactId, i64, i64, i64)> {
        let mut owners: Vec<_> = self.entries.by_owner.keys().copied().collect();
        owners.sort_unstable();
        let of_owner = |(fact, slot)| {
            let owner = self.entries.id(slot);
            self.entries_of(fact, owner).map(move |(item, value)| (fact, owner, item, value))
        };
        owners.into_iter().flat_map(of_owner).collect()
    }

    /// Nobody is woken.
    pub(super) fn store_entry(&mut self, fact: FactId, key: i64, value: i64) {
        let is_indexed = self.model.words.fact(fact).declared_home().kind().is_some();
        self.entries.set(fact, key, value, is_indexed);
    }

    #[inline(never)]
    pub(super) fn write_entry(&mut self, cell: Cell, value: i64) {
        if !self.is_key(cell.fact, cell.object) || self.read(cell) == value {
            return;
        }
        let owner = ObjectId::from_raw(self.parts_of(cell.object)[0]);
        match owner.filter(|_| self.model.words.fact(cell.fact).declared_home() == Home::Agent) {
            Some(agent) => self.wake(AgentId(agent.0)),
            None => self.note_change(cell.fact, owner),
        }
        self.store_entry(cell.fact, cell.object, value);
    }

    /// For an object that is about to be removed: those that it has, and those that are of it.
    pub(super) fn drop_entries(&mut self, object: i64) {
        let (model, slot, kind) = (self.model.clone(), object as u32, self.object(object).and_then(|it| it.kind));
        for &fact in &model.inventories {
            for (item, _) in self.entries.by_owner.get(&(fact, slot)).cloned().unwrap_or_default() {
                self.store_entry(fact, key_of_slots(slot, item), 0);
            }
            self.entries.by_owner.remove(&(fact, slot));
            let Some(per) = model.words.fact(fact).per.filter(|per| Some(per.kind) == kind) else { continue };
            let owners = match per.home {
                Home::Agent => self.in_turn().map(|agent| ObjectId::from(agent).to_raw() as u32).collect(),
                Home::Shared => vec![0],
                _ => self.entries.by_item.get(&(fact, slot)).cloned().unwrap_or_default(),
            };
            owners.into_iter().for_each(|owner| self.write_entry(self.cell(fact, None, key_of_slots(owner, slot)), 0));
            self.entries.by_item.remove(&(fact, slot));
        }
    }

    /// Forgets all entries, and learns the objects anew for the present domain.
    pub(super) fn clear_entries(&mut self) {
        self.entries = Entries::default();
        if !self.model.inventories.is_empty() {
            self.objects.keys().for_each(|key| self.entries.note_object(ObjectId(key)));
        }
    }
}

impl Present<'_> {
    /// Notes a read of some of an owner's entries. An agent is woken by a change to its own.
    pub fn note_entries(&self, fact: FactId, owner: i64) {
        match self.model.words.fact(fact).declared_home() {
            Home::Agent => {}
            Home::Shared => self.reads.note(topic_of_fact(fact)),
            home => self.note_object(owner, topic_of_fact(fact) | topic_of_kind(home.kind())),
        }
    }

    pub fn key(&self, fact: FactId, owner: i64, item: i64) -> i64 {
        self.note_entries(fact, owner);
        self.world.key(fact, owner, self.living(item))
    }

    pub fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.note_entries(fact, owner);
        items.extend(self.world.entries_of(fact, owner).map(|(item, _)| item));
    }

    /// Adds the item of a key, if that is the owner's.
    pub fn add_item_of(&self, key: i64, owner: i64, items: &mut Items) {
        let [of, item] = self.world.parts_of(key);
        items.extend((of == owner).then_some(item));
    }

    /// The objects that have an entry for the item in a fact of their kind, with their numbers.
    pub fn owners_of(&self, fact: FactId, item: i64) -> impl Iterator<Item = (i64, i64)> {
        self.reads.note(topic_of_fact(fact) | topic_of_kind(self.model.words.fact(fact).declared_home().kind()));
        let entries = &self.world.entries;
        let owners = entries.by_item.get(&(fact, item as u32)).into_iter().flatten();
        owners.map(move |owner| (entries.id(*owner), entries.get(fact, key_of_slots(*owner, item as u32))))
    }
}
