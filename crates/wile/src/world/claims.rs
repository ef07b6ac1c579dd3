//! Who holds each object, and who waits for it.
//!
//! A free place is kept for the longest waiter until that agent has had its rethink, so nobody can
//! slip in ahead of it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::area_waits::AreaWaits;
use super::lists::{List, Lists};
use super::{CLAIMS, World};
use crate::ids::{AgentId, NONE, ObjectId};
use crate::model::Model;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Queue {
    /// These two are in order, and are kept only for objects whose kind has a capacity.
    pub holders: List,
    pub waiters: List,
    /// All its holders, in no set order. They are woken when it changes.
    pub watchers: List,
}

/// The contents of all queues.
#[derive(Clone, Debug, Default)]
pub(super) struct WaitQueues {
    pub holders: Lists<AgentId>,
    /// Longest first, each with its place among all waits.
    pub waiters: Lists<(AgentId, u64)>,
    /// What each agent waits for, sorted.
    pub waits: Lists<ObjectId>,
    pub areas: AreaWaits,
    pub waits_begun: u64,
}

/// What a decision could not have because of claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Object(i64),
    /// Whatever a pool lacks within a radius of the agent. The bits of a radius sort as it does.
    Area {
        pool: u32,
        radius: u64,
    },
}

impl Refusal {
    /// Whether a decision could have given it.
    pub fn is_sound(&self, model: &Model) -> bool {
        match *self {
            Refusal::Object(_) => true,
            Refusal::Area { pool, radius } => (pool as usize) < model.pools.all.len() && f64::from_bits(radius) >= 0.0,
        }
    }
}

/// As a place among all waits: nobody comes after it.
const LAST_PLACE: u64 = u64::MAX;

/// An object that so many have left is of no use to most. The rest find it at their routine rethinks.
const MAX_OFFERS: u8 = 12;

/// Who has let an object go, or left it.
#[derive(Clone, Copy)]
struct Leaver {
    agent: AgentId,
    /// It is passed on only to those who began to wait later.
    place: u64,
    offers_made: u8,
}

/// An agent's claim on an object.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// Each step, goal and fact that needs the object counts once.
    pub reasons: u32,
    pub by_game: bool,
    /// Among the object's watchers.
    pub index: u32,
}

impl World {
    /// How many claimed the object before this agent, if that is known.
    pub(super) fn place_of(&self, agent: AgentId, object: ObjectId) -> Option<usize> {
        self.queues.holders.get(self.objects[object.0].queue.holders).iter().position(|holder| *holder == agent)
    }

    /// Brings the queues into line with the kinds' capacities, after those have changed.
    pub(super) fn list_holders(&mut self) {
        let kinds = &self.model.words.kinds;
        for object in self.objects.values_mut() {
            if object.kind.is_none_or(|kind| kinds[kind.index()].capacity.is_none()) {
                self.queues.holders.clear(&mut object.queue.holders);
            }
        }
        for (key, blackboard) in &self.blackboards {
            for object in blackboard.holds.keys() {
                if self.has_capacity(object) && self.place_of(AgentId(key), object).is_none() {
                    self.queues.holders.push(&mut self.objects[object.0].queue.holders, AgentId(key));
                }
            }
        }
    }

    /// Takes an object from an agent whose plan does not use it, and clears the facts that claimed it.
    pub fn evict(&mut self, agent: AgentId, object: ObjectId) {
        let (words, blackboard) = (&self.model.words, &mut self.blackboards[agent.0]);
        for def in words.facts.iter().filter(|def| def.claims) {
            blackboard.facts[def.slot] =
                Some(blackboard.facts[def.slot]).filter(|held| *held != object.to_raw()).unwrap_or(NONE);
        }
        self.let_go(agent, object);
    }

    /// The object's queue and how many places are free, if it has a capacity.
    fn room(&self, object: ObjectId) -> Option<(&Queue, usize)> {
        let object = self.objects.get(object.0)?;
        let capacity = self.model.words.kinds[object.kind?.index()].capacity?;
        Some((&object.queue, capacity as usize - object.queue.holders.len()))
    }

    /// The waiters that could take a place now.
    fn ready<'a>(&'a self, queue: &'a Queue) -> impl Iterator<Item = (AgentId, u64)> {
        self.queues.waiters.get(queue.waiters).iter().copied().filter(|(waiter, _)| !self.blackboards[waiter.0].busy)
    }

    pub fn has_capacity(&self, object: ObjectId) -> bool {
        self.room(object).is_some()
    }

    pub fn is_available(&self, agent: AgentId, object: ObjectId) -> bool {
        let Some((queue, free)) = self.room(object) else { return true };
        if queue.waiters.len() < free {
            return true;
        }
        let own = if free > 0 { self.place_in_area(agent, object).unwrap_or(LAST_PLACE) } else { 0 };
        let ahead = self.ready(queue).take_while(|(waiter, place)| *waiter != agent && *place < own);
        ahead.take(free).count() < free || self.queues.holders.get(queue.holders).contains(&agent)
    }

    /// Whether a claim would be granted, whoever is waiting.
    pub fn has_room_for(&self, agent: Option<AgentId>, object: ObjectId) -> bool {
        self.room(object).is_none_or(|(queue, free)| {
            free > 0 || agent.is_some_and(|agent| self.queues.holders.get(queue.holders).contains(&agent))
        })
    }

    /// Adds a reason for the agent to hold the object. False if the object is full.
    pub fn claim(&mut self, agent: AgentId, object: i64) -> bool {
        let Some(object) = ObjectId::from_raw(self.living(object)) else { return true };
        if let Some(hold) = self.blackboards[agent.0].holds.get_mut(object) {
            hold.reasons += 1;
            return true;
        }
        match self.room(object) {
            Some((_, 0)) => return false,
            Some((_, free)) => {
                self.queues.holders.push(&mut self.objects[object.0].queue.holders, agent);
                self.changes.note(CLAIMS);
                if free == 1 {
                    self.refresh_pools(object);
                    self.withdraw_offers(object);
                }
            }
            None => {}
        }
        self.add_hold(agent, object, 1, false);
        true
    }

    pub(super) fn add_hold(&mut self, agent: AgentId, object: ObjectId, reasons: u32, by_game: bool) {
        if let Some(watchers) = self.objects.get_mut(object.0).map(|body| &mut body.queue.watchers) {
            let index = watchers.len() as u32;
            self.queues.holders.push(watchers, agent);
            self.blackboards[agent.0].holds.insert(object, Hold { reasons, by_game, index });
        }
    }

    /// Takes one reason away. The last frees the object.
    pub fn release(&mut self, agent: AgentId, object: i64) {
        let Some(object) = ObjectId::from_raw(object) else { return };
        let Some(hold) = self.blackboards[agent.0].holds.get_mut(object) else { return };
        hold.reasons -= 1;
        if hold.reasons == 0 {
            self.let_go(agent, object);
        }
    }

    /// Adds or takes away the game's own reason. False if the object is full.
    pub fn hold_for_game(&mut self, agent: AgentId, object: ObjectId, held: bool) -> bool {
        if self.blackboards[agent.0].holds.get(object).is_some_and(|hold| hold.by_game) == held {
            return true;
        }
        self.wake(agent);
        if !held {
            self.release(agent, object.to_raw());
        } else if !self.claim(agent, object.to_raw()) {
            return false;
        }
        if let Some(hold) = self.blackboards[agent.0].holds.get_mut(object) {
            hold.by_game = held;
        }
        true
    }

    fn let_go(&mut self, agent: AgentId, object: ObjectId) {
        let hold = self.blackboards[agent.0].holds.remove(object);
        if let Some(held) = self.objects.get_mut(object.0) {
            if let Some(Hold { index, .. }) = hold
                && let Some(moved) = self.queues.holders.swap_remove(&mut held.queue.watchers, index as usize)
            {
                self.blackboards[moved.0].holds.get_mut(object).into_iter().for_each(|hold| hold.index = index);
            }
            self.queues.holders.remove_first(&mut held.queue.holders, |holder| *holder == agent);
            self.refresh_pools(object);
            self.offer(object, Leaver { agent, place: 0, offers_made: 0 });
        }
    }

    /// After anything that may have made a place.
    fn offer(&mut self, object: ObjectId, Leaver { agent: from, place, offers_made }: Leaver) {
        let Some((queue, free)) = self.room(object) else { return };
        let may_join = |agent: AgentId| {
            let blackboard = &self.blackboards[agent.0];
            agent != from
                && !blackboard.busy
                && blackboard.holds.get(object).is_none()
                && self.queues.waiters.get(queue.waiters).iter().all(|(waiter, _)| *waiter != agent)
        };
        // If earlier waiters could fill it, it is passed on as they leave.
        if let Some(waiter @ (agent, own)) =
            (free > 0 && offers_made < MAX_OFFERS).then(|| self.longest_area_wait(object, place, may_join)).flatten()
            && self.ready(queue).take(free).filter(|(_, other)| *other < own).count() < free
        {
            self.note_offer(agent, own, offers_made);
            let WaitQueues { waiters, waits, .. } = &mut self.queues;
            waiters.insert_sorted(&mut self.objects[object.0].queue.waiters, waiter, |(_, place)| *place);
            waits.insert_sorted(&mut self.blackboards[agent.0].waits_for, object, |object| *object);
        }
        self.changes.note(CLAIMS);
        if self.room(object).is_some_and(|(queue, free)| free > 0 && queue.waiters.len() > 0) {
            self.freed.push(object);
        }
    }

    /// A change in who can rethink changes who is next in line, so what the agent waits for is offered again.
    pub fn set_busy(&mut self, agent: AgentId, busy: bool) {
        if std::mem::replace(&mut self.blackboards[agent.0].busy, busy) != busy {
            for index in 0..self.blackboards[agent.0].waits_for.len() {
                let object = self.queues.waits.get(self.blackboards[agent.0].waits_for)[index];
                let place = if busy { self.place_of_wait(agent, object) } else { LAST_PLACE };
                self.offer(object, Leaver { agent, place, offers_made: self.offers_made(agent) });
            }
        }
    }

    fn place_of_wait(&self, agent: AgentId, object: ObjectId) -> u64 {
        let mut waiters =
            self.objects.get(object.0).into_iter().flat_map(|it| self.queues.waiters.get(it.queue.waiters));
        waiters.find(|(waiter, _)| *waiter == agent).map_or(LAST_PLACE, |(_, place)| *place)
    }

    pub(super) fn drop_claims(&mut self, agent: AgentId) {
        self.wait_for(agent, &[]);
        while let Some(object) = { self.blackboards[agent.0].holds.keys().next() } {
            self.let_go(agent, object);
        }
    }

    /// Makes the agent wait for just what it was `refused`, which is sorted. It keeps the places it had.
    #[inline]
    pub fn wait_for(&mut self, agent: AgentId, refused: &[Refusal]) {
        let blackboard = &self.blackboards[agent.0];
        if !(refused.is_empty() && blackboard.waits_for.len() == 0 && blackboard.areas.is_empty()) {
            self.change_waits(agent, refused);
        }
    }

    fn change_waits(&mut self, agent: AgentId, refused: &[Refusal]) {
        let offers_made = self.offers_made(agent);
        let (objects, areas) = refused.split_at(refused.partition_point(|it| matches!(it, Refusal::Object(_))));
        if !(areas.is_empty() && self.blackboards[agent.0].areas.is_empty()) {
            let area = |it: &Refusal| match *it {
                Refusal::Area { pool, radius } => Some((pool, f64::from_bits(radius))),
                Refusal::Object(_) => None,
            };
            let widest = areas.chunk_by(|a, b| area(a).map(|it| it.0) == area(b).map(|it| it.0));
            self.wait_in_areas(agent, widest.filter_map(|same| area(same.last()?)));
        }
        // A decision that took several ticks may name an object that has gone since.
        let living =
            |it: &Refusal| if let Refusal::Object(raw) = it { ObjectId::from_raw(self.living(*raw)) } else { None };
        let mut objects: SmallVec<[ObjectId; 32]> = objects.iter().filter_map(living).collect();
        objects.sort_unstable();
        self.wait_for_objects(agent, &objects, offers_made);
    }

    fn wait_for_objects(&mut self, agent: AgentId, refused: &[ObjectId], offers_made: u8) {
        let mut waits = self.blackboards[agent.0].waits_for;
        if self.queues.waits.get(waits) == refused {
            return;
        }
        for index in 0..waits.len() {
            let object = self.queues.waits.get(waits)[index];
            if refused.binary_search(&object).is_err()
                && let place = self.place_of_wait(agent, object)
                && let Some(left) = self.objects.get_mut(object.0)
            {
                self.queues.waiters.remove_first(&mut left.queue.waiters, |(waiter, _)| *waiter == agent);
                self.offer(object, Leaver { agent, place, offers_made });
            }
        }
        let WaitQueues { waiters, waits: all_waits, waits_begun, .. } = &mut self.queues;
        for object in refused.iter().filter(|object| all_waits.get(waits).binary_search(object).is_err()) {
            *waits_begun += 1;
            self.changes.note(CLAIMS);
            waiters.push(&mut self.objects[object.0].queue.waiters, (agent, *waits_begun));
        }
        all_waits.clear(&mut waits);
        refused.iter().for_each(|object| all_waits.push(&mut waits, *object));
        self.blackboards[agent.0].waits_for = waits;
    }

    /// The waiters for whom the object now has a place, each with its place among all waits.
    pub fn next_in_line(&self, object: ObjectId) -> impl Iterator<Item = (AgentId, u64)> {
        self.room(object).into_iter().flat_map(|(queue, free)| self.ready(queue).take(free))
    }

    pub fn claimants(&self, object: ObjectId) -> impl Iterator<Item = AgentId> {
        let queue = self.objects[object.0].queue;
        let list = if self.has_capacity(object) { queue.holders } else { queue.watchers };
        let mut all: SmallVec<[AgentId; 16]> = self.queues.holders.get(list).into();
        if !self.has_capacity(object) {
            all.sort_unstable_by_key(|agent| ObjectId::from(*agent).to_raw() as u32);
        }
        all.into_iter()
    }
}
