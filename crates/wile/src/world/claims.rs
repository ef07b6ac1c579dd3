//! Who holds each object.

use smallvec::SmallVec;

use super::area_waits::AreaWaits;
use super::lists::{List, Lists};
use super::waits::Leaver;
use super::{CLAIMS, World};
use crate::ids::{AgentId, NONE, ObjectId};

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

/// An agent's claim on an object.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// Each step, goal and fact that needs the object counts once.
    pub reasons: u32,
    pub by_game: bool,
    /// It takes no place of its own, as a partner has one. See [`World::share_claim`].
    pub shares: bool,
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
        for (_, blackboard) in
            self.blackboards.iter_mut().filter(|(_, it)| it.holds.iter().any(|(_, hold)| hold.shares))
        {
            let has_capacity = |object: ObjectId| kinds[self.objects.get(object.0)?.kind?.index()].capacity;
            let shares = |object, hold: Hold| hold.shares && has_capacity(object).is_some();
            blackboard.holds.convert(|object, hold| Some((object, Hold { shares: shares(object, hold), ..hold })));
        }
        for object in self.objects.values_mut() {
            if object.kind.is_none_or(|kind| kinds[kind.index()].capacity.is_none()) {
                self.queues.holders.clear(&mut object.queue.holders);
            }
        }
        for (key, blackboard) in &self.blackboards {
            for (object, hold) in blackboard.holds.iter() {
                if self.has_capacity(object) && !hold.shares && self.place_of(AgentId(key), object).is_none() {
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
    pub(super) fn room(&self, object: ObjectId) -> Option<(&Queue, usize)> {
        let object = self.objects.get(object.0)?;
        let capacity = self.model.words.kinds[object.kind?.index()].capacity?;
        Some((&object.queue, capacity as usize - object.queue.holders.len()))
    }

    pub fn holds(&self, agent: AgentId, object: ObjectId) -> bool {
        self.blackboards[agent.0].holds.get(object).is_some()
    }

    pub fn has_capacity(&self, object: ObjectId) -> bool {
        self.room(object).is_some()
    }

    /// Whether a claim would be granted, whoever is waiting.
    pub fn has_room_for(&self, agent: Option<AgentId>, object: ObjectId) -> bool {
        self.room(object).is_none_or(|(queue, free)| {
            free > 0 || agent.is_some_and(|agent| self.queues.holders.get(queue.watchers).contains(&agent))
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

    /// Like `claim`, for a team's target, of which all its members together take one place.
    ///
    /// One of them has that place, and hands it on if it lets go before the others.
    pub fn share_claim(&mut self, agent: AgentId, object: i64) {
        match ObjectId::from_raw(object).filter(|it| self.has_capacity(*it)) {
            Some(object) if self.blackboards[agent.0].holds.get(object).is_none() => {
                self.add_hold(agent, object, 1, false);
                self.blackboards[agent.0].holds.get_mut(object).into_iter().for_each(|hold| hold.shares = true);
            }
            _ => _ = self.claim(agent, object),
        }
    }

    /// True if one who shared the agent's place now has it.
    #[inline(never)]
    fn hand_on(&mut self, agent: AgentId, object: ObjectId) -> bool {
        let shares = |other: &AgentId| self.blackboards[other.0].holds.get(object).is_some_and(|hold| hold.shares);
        let heir = self.queues.holders.get(self.objects[object.0].queue.watchers).iter().copied().filter(shares).min();
        let Some(heir) = heir.filter(|_| self.place_of(agent, object).is_some()) else { return false };
        self.blackboards[heir.0].holds.get_mut(object).into_iter().for_each(|hold| hold.shares = false);
        let holders = &mut self.objects[object.0].queue.holders;
        self.queues.holders.remove_first(holders, |holder| *holder == agent);
        self.queues.holders.push(holders, heir);
        true
    }

    pub(super) fn add_hold(&mut self, agent: AgentId, object: ObjectId, reasons: u32, by_game: bool) {
        if let Some(watchers) = self.objects.get_mut(object.0).map(|body| &mut body.queue.watchers) {
            let index = watchers.len() as u32;
            self.queues.holders.push(watchers, agent);
            self.blackboards[agent.0].holds.insert(object, Hold { reasons, by_game, shares: false, index });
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
            if held.queue.watchers.len() > 0 && self.has_capacity(object) && self.hand_on(agent, object) {
                return;
            }
            self.queues.holders.remove_first(&mut self.objects[object.0].queue.holders, |holder| *holder == agent);
            self.refresh_pools(object);
            self.offer(object, Leaver { agent, place: 0, offers_made: 0 });
        }
    }

    pub(super) fn drop_claims(&mut self, agent: AgentId) {
        self.wait_for(agent, &[]);
        while let Some(object) = { self.blackboards[agent.0].holds.keys().next() } {
            self.let_go(agent, object);
        }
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
