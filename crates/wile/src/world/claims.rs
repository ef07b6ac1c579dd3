//! Who holds each object, and who waits for it.
//!
//! A free place is kept for the longest waiter until that agent has had its rethink, so nobody can
//! slip in ahead of it.

use super::lists::{List, Lists};
use super::{CLAIMS, World};
use crate::ids::{AgentId, NONE, ObjectId};

/// Kept only for objects whose kind has a capacity.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Queue {
    pub holders: List,
    pub waiters: List,
}

/// The contents of all queues.
#[derive(Clone, Debug, Default)]
pub(super) struct WaitQueues {
    pub holders: Lists<AgentId>,
    /// Longest first, each with its place among all waits.
    pub waiters: Lists<(AgentId, u64)>,
    /// What each agent waits for, sorted.
    pub waits: Lists<ObjectId>,
    pub waits_begun: u64,
}

/// An agent's claim on an object.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// Each step, goal and fact that needs the object counts once.
    pub reasons: u32,
    pub by_game: bool,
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
        let ahead = self.ready(queue).take_while(|(waiter, _)| *waiter != agent);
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
            Some(_) => {
                self.queues.holders.push(&mut self.objects[object.0].queue.holders, agent);
                self.changes.note(CLAIMS);
            }
            None => {}
        }
        self.blackboards[agent.0].holds.insert(object, Hold { reasons: 1, by_game: false });
        true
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
        self.blackboards[agent.0].holds.remove(object);
        if let Some(held) = self.objects.get_mut(object.0) {
            self.queues.holders.remove_first(&mut held.queue.holders, |holder| *holder == agent);
            self.offer(object);
        }
    }

    /// After anything that may have made a place.
    fn offer(&mut self, object: ObjectId) {
        if self.has_capacity(object) {
            self.changes.note(CLAIMS);
        }
        if self.room(object).is_some_and(|(queue, free)| free > 0 && queue.waiters.len() > 0) {
            self.freed.push(object);
        }
    }

    /// A change in who can rethink changes who is next in line, so what the agent waits for is offered again.
    pub fn set_busy(&mut self, agent: AgentId, busy: bool) {
        if std::mem::replace(&mut self.blackboards[agent.0].busy, busy) != busy {
            for index in 0..self.blackboards[agent.0].waits_for.len() {
                self.offer(self.queues.waits.get(self.blackboards[agent.0].waits_for)[index]);
            }
        }
    }

    pub(super) fn drop_claims(&mut self, agent: AgentId) {
        self.wait_for(agent, &[]);
        while let Some(object) = { self.blackboards[agent.0].holds.keys().next() } {
            self.let_go(agent, object);
        }
    }

    /// Makes the agent wait for just the `refused` objects, which are sorted. It keeps the places it had.
    pub fn wait_for(&mut self, agent: AgentId, refused: &[ObjectId]) {
        let mut waits = self.blackboards[agent.0].waits_for;
        if self.queues.waits.get(waits) == refused {
            return;
        }
        for index in 0..waits.len() {
            let object = self.queues.waits.get(waits)[index];
            if let Some(left) = self.objects.get_mut(object.0).filter(|_| refused.binary_search(&object).is_err()) {
                self.queues.waiters.remove_first(&mut left.queue.waiters, |(waiter, _)| *waiter == agent);
                self.offer(object);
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
        let listed = self.room(object).map(|(queue, _)| self.queues.holders.get(queue.holders));
        let blackboards = self.blackboards.iter().take(if listed.is_some() { 0 } else { usize::MAX });
        let unlisted = blackboards
            .filter(move |(_, blackboard)| blackboard.holds.get(object).is_some())
            .map(|(key, _)| AgentId(key));
        listed.into_iter().flatten().copied().chain(unlisted)
    }
}
