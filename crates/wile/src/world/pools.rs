//! Keeps, for each [`PoolDef`] of a large kind, the objects that are open, so that a search need not pass all the rest.
//!
//! A pool follows from the objects as they are. It is not saved, and with no shortcuts it is not read.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::changes::{CLAIMS, Topics, topic_of_fact};
use super::grid::Grid;
use super::{KeptAnswers, Memo, Present, World};
use crate::ids::{Binding, KindId, ObjectId};
use crate::model::PoolDef;

/// So few objects of a kind are quickest looked at one by one.
pub(crate) const FEW_OBJECTS: usize = 32;

const CLOSED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pools {
    /// By definition. `None` while its kind has had few objects.
    built: Vec<Option<Pool>>,
    /// When drift may open or close an object. An entry that is not its member's `due` is stale.
    timers: BinaryHeap<Reverse<(i64, u32, ObjectId)>>,
    /// How often an object has opened.
    pub gains: u64,
}

#[derive(Clone, Debug)]
struct Pool {
    /// Each open object's index in its kind.
    open: Grid<u32>,
    /// By that index.
    members: Vec<PoolMember>,
    topics: Topics,
}

#[derive(Clone, Copy, Debug)]
struct PoolMember {
    /// In the grid, or `CLOSED`.
    place: u32,
    due: i64,
}

impl Pools {
    /// What decides which objects are open.
    pub fn topics(&self, pool: u32) -> Topics {
        self.built[pool as usize].as_ref().map_or(0, |pool| pool.topics)
    }
}

impl Pool {
    fn new(def: &PoolDef) -> Pool {
        let mut topics = CLAIMS;
        for condition in &def.conditions {
            condition.walk(&mut |read| topics |= read.fact().map_or(0, topic_of_fact));
        }
        Pool { open: Grid::default(), members: Vec::new(), topics }
    }

    fn close(&mut self, index: usize) {
        let place = std::mem::replace(&mut self.members[index].place, CLOSED);
        if place != CLOSED {
            self.open.swap_remove(place as usize);
            if let Some((moved, _)) = self.open.points().get(place as usize) {
                self.members[*moved as usize].place = place;
            }
        }
    }
}

impl World {
    /// The open objects, unless each must be judged.
    pub(super) fn open_objects(&self, pool: u32) -> Option<&Grid<u32>> {
        self.built(pool).map(|pool| &pool.open)
    }

    fn built(&self, pool: u32) -> Option<&Pool> {
        self.pools.built.get(pool as usize)?.as_ref().filter(|_| self.takes_shortcuts)
    }

    /// For the object at this index in the pool's kind.
    #[inline]
    pub fn is_open(&self, pool: u32, index: usize) -> bool {
        match self.built(pool) {
            Some(pool) => pool.members[index].place != CLOSED,
            None => self.judge(pool, self.objects_of(self.model.pools.all[pool as usize].kind)[index].0).0,
        }
    }

    /// Whether the object is open, and until when drift cannot change that.
    fn judge(&self, pool: u32, object: ObjectId) -> (bool, i64) {
        let (has_room, def) = (self.has_room_for(None, object), &self.model.pools.all[pool as usize]);
        if !has_room || def.conditions.is_empty() {
            return (has_room, i64::MAX);
        }
        let (mut kept, mut memo) = (KeptAnswers::default(), Memo::default());
        memo.reads.reset();
        let present = Present::new(self, None, &(), &mut kept, &mut memo);
        let is_open = def.conditions.iter().all(|it| it.holds(&present.on(Binding::to(object.to_raw()))));
        (is_open, memo.reads.until.max(self.now + 1))
    }

    fn refresh(&mut self, id: u32, object: ObjectId) {
        let ((is_open, due), body) = (self.judge(id, object), &self.objects[object.0]);
        let Pools { built, timers, gains } = &mut self.pools;
        let (Some(pool), index) = (&mut built[id as usize], body.index_in_kind as usize) else { return };
        let member = &mut pool.members[index];
        if due < member.due {
            member.due = due;
            timers.push(Reverse((due, id, object)));
        }
        if !is_open {
            pool.close(index);
        } else if member.place == CLOSED {
            member.place = pool.open.points().len() as u32;
            pool.open.push(index as u32, body.at);
            *gains += 1;
            self.changes.note(CLAIMS);
        }
    }

    /// Calls `visit` with each of the kind's pools, if they have been built.
    #[inline]
    fn for_each_pool(&mut self, kind: Option<KindId>, mut visit: impl FnMut(&mut World, u32)) {
        let Some(kind) = kind.filter(|_| !self.pools.built.is_empty()) else { return };
        for at in 0..self.model.pools.of_kind(kind).len() {
            let id = self.model.pools.of_kind(kind)[at];
            if self.pools.built[id as usize].is_some() {
                visit(self, id);
            }
        }
    }

    /// After a change to the object's facts or claims.
    #[inline]
    pub(super) fn refresh_pools(&mut self, object: ObjectId) {
        self.for_each_pool(self.objects[object.0].kind, |world, id| world.refresh(id, object));
    }

    /// After drift.
    pub(super) fn refresh_due_pools(&mut self) {
        while let Some(&Reverse((due, id, object))) = self.pools.timers.peek().filter(|it| it.0.0 <= self.now) {
            self.pools.timers.pop();
            if let Some((body, pool)) = self.objects.get(object.0).zip(self.pools.built[id as usize].as_mut())
                && let member = &mut pool.members[body.index_in_kind as usize]
                && member.due == due
            {
                member.due = i64::MAX;
                self.refresh(id, object);
            }
        }
    }

    /// Takes in the objects that the kind has gained, once it has more than a few.
    pub(super) fn fill_pools(&mut self, kind: KindId) {
        let count = self.objects_of(kind).len();
        for at in 0..self.model.pools.of_kind(kind).len() {
            let id = self.model.pools.of_kind(kind)[at];
            if count > FEW_OBJECTS {
                self.pools.built.resize(self.model.pools.all.len(), None);
                self.pools.built[id as usize].get_or_insert_with(|| Pool::new(&self.model.pools.all[id as usize]));
            }
            if let Some(Some(pool)) = self.pools.built.get_mut(id as usize) {
                let known = pool.members.len();
                pool.members.resize(count, PoolMember { place: CLOSED, due: i64::MAX });
                (known..count).for_each(|index| self.refresh(id, self.objects_of(kind)[index].0));
            }
        }
    }

    /// After facts have been put in place by other means than writes.
    pub(super) fn rebuild_pools(&mut self) {
        self.pools = Pools::default();
        self.model.clone().words.kind_names.ids().for_each(|kind| self.fill_pools(kind));
    }

    /// The kind's last object takes the index.
    pub(super) fn remove_from_pools(&mut self, kind: Option<KindId>, index: usize) {
        self.for_each_pool(kind, |world, id| {
            let Some(pool) = &mut world.pools.built[id as usize] else { return };
            pool.close(index);
            pool.members.swap_remove(index);
            if let Some(moved) = pool.members.get(index).filter(|moved| moved.place != CLOSED) {
                *pool.open.item_mut(moved.place as usize) = index as u32;
            }
        });
    }

    #[inline]
    pub(super) fn place_in_pools(&mut self, kind: Option<KindId>, index: usize, at: crate::geometry::Point) {
        self.for_each_pool(kind, |world, id| {
            if let Some(pool) = &mut world.pools.built[id as usize]
                && let place = pool.members[index].place
                && place != CLOSED
            {
                pool.open.place(place as usize, at);
            }
        });
    }
}
