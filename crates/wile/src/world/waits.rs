//! Who waits for each object.
//!
//! A free place is kept for the longest waiter until that agent has had its rethink, so nobody can
//! slip in ahead of it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::claims::{Queue, WaitQueues};
use super::{CLAIMS, World};
use crate::ids::{AgentId, ObjectId};
use crate::model::Model;

/// What a decision could not have because of claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Denial {
    Object(i64),
    /// Whatever a pool lacks within a radius of the agent. The bits of a radius sort as it does.
    Area {
        pool: u32,
        radius: u64,
    },
}

impl Denial {
    /// Whether a decision could have given it.
    pub fn is_sound(&self, model: &Model) -> bool {
        match *self {
            Denial::Object(_) => true,
            Denial::Area { pool, radius } => (pool as usize) < model.pools.all.len() && f64::from_bits(radius) >= 0.0,
        }
    }
}

/// As a place among all waits: nobody comes after it.
const LAST_PLACE: u64 = u64::MAX;

/// An object that so many have left is of no use to most. The rest find it at their routine rethinks.
const MAX_OFFERS: u8 = 12;

/// Who has let an object go, or left it.
#[derive(Clone, Copy)]
pub(super) struct Leaver {
    pub agent: AgentId,
    /// It is passed on only to those who began to wait later.
    pub place: u64,
    pub offers_made: u8,
}

impl World {
    /// Whether something has come free that agents wait for.
    #[inline]
    pub fn has_offers(&self) -> bool {
        !(self.freed.is_empty() && self.bookings.risen.is_empty())
    }

    /// The waiters that could take a place now.
    fn ready<'a>(&'a self, queue: &'a Queue) -> impl Iterator<Item = (AgentId, u64)> {
        self.queues.waiters.get(queue.waiters).iter().copied().filter(|(waiter, _)| !self.blackboards[waiter.0].busy)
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

    /// After anything that may have made a place.
    pub(super) fn offer(&mut self, object: ObjectId, Leaver { agent: from, place, offers_made }: Leaver) {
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
            self.board.relist(agent);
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

    /// Makes the agent wait for just what it was `refused`, which is sorted. It keeps the places it had.
    #[inline]
    pub fn wait_for(&mut self, agent: AgentId, refused: &[Denial]) {
        let blackboard = &self.blackboards[agent.0];
        if !(refused.is_empty() && blackboard.waits_for.len() == 0 && blackboard.areas.is_empty()) {
            self.change_waits(agent, refused);
        }
    }

    fn change_waits(&mut self, agent: AgentId, refused: &[Denial]) {
        let offers_made = self.offers_made(agent);
        let (objects, areas) = refused.split_at(refused.partition_point(|it| matches!(it, Denial::Object(_))));
        if !(areas.is_empty() && self.blackboards[agent.0].areas.is_empty()) {
            let area = |it: &Denial| match *it {
                Denial::Area { pool, radius } => Some((pool, f64::from_bits(radius))),
                Denial::Object(_) => None,
            };
            let widest = areas.chunk_by(|a, b| area(a).map(|it| it.0) == area(b).map(|it| it.0));
            self.wait_in_areas(agent, widest.filter_map(|same| area(same.last()?)));
        }
        // A decision that took several ticks may name an object that has gone since.
        let living =
            |it: &Denial| if let Denial::Object(raw) = it { ObjectId::from_raw(self.living(*raw)) } else { None };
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
}
