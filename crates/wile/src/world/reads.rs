//! Notes what a conclusion rests on, as the present is read.

use std::cell::{Cell, RefCell};

use super::changes::{CLAIMS, POINTS, SUCCESS_RATES, Topics, topic_of_fact, topic_of_kind};
use super::{Object, Present, World};
use crate::Subject;
use crate::geometry::Point;
use crate::ids::{ActionId, AgentId, FactId, KindId, ObjectId, is_place};
use crate::number::ONE;
use crate::vocabulary::{FactDef, Home, Type};

/// All that has been read since the last reset, apart from the agent's own state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    pub topics: Topics,
    /// From this time on, something that was read may have changed by itself.
    pub until: i64,
    /// How far the agent can move with no test of range coming out otherwise.
    pub slack: f64,
    /// How many objects aggregates have gone through, since that was last charged for.
    pub objects_visited: usize,
    /// No topic is noted for the agent itself, or for an object that it holds.
    pub trusts_holds: bool,
    /// Kept only if this is `Some`.
    pub claims: Option<ClaimsRead>,
}

/// What was read of claims, which change too often to go by their topic.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClaimsRead {
    /// Objects with a capacity, each with whether the agent could have it, and whether anyone else could.
    objects: Vec<(ObjectId, [bool; 2])>,
    /// The pools' count of gains, if one was walked.
    gains: Option<u64>,
}

impl ClaimsRead {
    pub fn still_hold(&self, world: &World, agent: AgentId) -> bool {
        self.gains.is_none_or(|gains| gains == world.pools.gains)
            && self.objects.iter().all(|(object, was)| world.standing(agent, *object) == *was)
    }
}

impl World {
    fn standing(&self, agent: AgentId, object: ObjectId) -> [bool; 2] {
        [self.is_available(agent, object), self.has_room_for(None, object)]
    }
}

/// Adds to [`Reads`] through a shared reference. The cells are borrowed, so that a runtime stays `Sync`.
pub(crate) struct Notes<'a> {
    topics: &'a Cell<Topics>,
    until: &'a Cell<i64>,
    slack: &'a Cell<f64>,
    pub objects_visited: &'a Cell<usize>,
    trusts_holds: bool,
    claims: RefCell<&'a mut Option<ClaimsRead>>,
}

impl Reads {
    pub fn reset(&mut self) {
        (self.topics, self.until, self.slack, self.trusts_holds) = (0, i64::MAX, f64::INFINITY, false);
        if let Some(claims) = &mut self.claims {
            claims.objects.clear();
            claims.gains = None;
        }
    }

    pub fn notes(&mut self) -> Notes<'_> {
        let Reads { topics, until, slack, objects_visited, trusts_holds, claims } = self;
        Notes {
            objects_visited: Cell::from_mut(objects_visited),
            topics: Cell::from_mut(topics),
            until: Cell::from_mut(until),
            slack: Cell::from_mut(slack),
            trusts_holds: *trusts_holds,
            claims: RefCell::new(claims),
        }
    }
}

impl Notes<'_> {
    #[inline]
    pub fn note(&self, topics: Topics) {
        self.topics.set(self.topics.get() | topics);
    }

    #[inline]
    pub fn lapse_at(&self, time: i64) {
        self.until.set(self.until.get().min(time));
    }

    /// Also gives what `read` alone has read.
    pub fn apart<T>(&self, read: impl FnOnce() -> T) -> (T, Reads) {
        let (topics, until, slack) =
            (self.topics.take(), self.until.replace(i64::MAX), self.slack.replace(f64::INFINITY));
        let result = read();
        let own =
            Reads { topics: self.topics.get(), until: self.until.get(), slack: self.slack.get(), ..Reads::default() };
        self.note(topics);
        self.lapse_at(until);
        self.slack.set(own.slack.min(slack));
        (result, own)
    }

    /// Notes nothing of what `read` reads, and gives the time at which that may change by itself.
    pub fn unnoted<T>(&self, read: impl FnOnce() -> T) -> (T, i64) {
        let (topics, until) = (self.topics.get(), self.until.replace(i64::MAX));
        let result = read();
        self.topics.set(topics);
        (result, self.until.replace(until))
    }

    /// For a test that holds or fails by this much distance.
    #[inline]
    pub fn note_margin(&self, margin: f64) {
        // Far from the origin, a distance is not exact.
        self.slack.set(self.slack.get().min(margin.abs() * 0.999 - 1e-6));
    }
}

impl<'w> Present<'w> {
    #[inline]
    pub fn body(&self, object: i64) -> Option<&'w Object> {
        self.world.object(object).inspect(|body| self.note_object(object, topic_of_kind(body.kind)))
    }

    #[inline]
    pub(super) fn note_object(&self, object: i64, topics: Topics) {
        if !(self.reads.trusts_holds && self.is_told_of_changes(object)) {
            self.reads.note(topics);
        }
    }

    /// No object, or one that is gone, stays so.
    #[inline(never)]
    fn is_told_of_changes(&self, object: i64) -> bool {
        object == self.me()
            || ObjectId::from_raw(object).is_none_or(|object| self.blackboard.holds.get(object).is_some())
    }

    pub fn living(&self, object: i64) -> i64 {
        if self.body(object).is_some() || is_place(object) { object } else { crate::ids::NONE }
    }

    /// For an entry, `owner` is a key, whose making has been noted.
    #[inline]
    pub fn has_fact(&self, owner: i64, fact: FactId) -> bool {
        let is_entry = self.model.words.fact(fact).home == Home::Entries;
        self.world.has_fact(if is_entry { owner } else { self.living(owner) }, fact)
    }

    /// Where an object or a place is.
    #[inline]
    pub fn locate(&self, target: i64) -> Option<Point> {
        let place = || self.world.places.get(target).inspect(|_| self.reads.note(POINTS));
        self.body(target).map(|body| body.at).or_else(place)
    }

    #[inline]
    pub fn objects_of(&self, kind: KindId) -> &'w [(ObjectId, Point)] {
        self.reads.note(topic_of_kind(Some(kind)));
        self.world.objects_of(kind)
    }

    /// For an aggregate, which goes through them all.
    pub fn all_of_kind(&self, kind: KindId) -> &'w [(ObjectId, Point)] {
        let objects = self.objects_of(kind);
        self.reads.objects_visited.update(|count| count.saturating_add(objects.len()));
        objects
    }

    /// A fact whose exact value matters, less what others have booked of it.
    #[inline]
    pub fn value(&self, fact: FactId, object: i64) -> i64 {
        self.value_against(fact, object, || None)
    }

    /// `limits` gives all that the value will be compared with, if nothing else about it matters.
    #[inline]
    pub fn value_against<'l>(&self, fact: FactId, object: i64, limits: impl FnOnce() -> Option<&'l [i64]>) -> i64 {
        let def = self.model.words.fact(fact);
        if def.home == Home::Agent && def.per_second == 0 && !matches!(def.shape.ty, Type::Object(_)) {
            return self.blackboard.facts[def.slot];
        }
        self.read_and_note::<true>(fact, object, limits)
    }

    /// With what others have booked left in.
    pub fn whole_value(&self, fact: FactId, object: i64, limit: Option<&i64>) -> i64 {
        self.read_and_note::<false>(fact, object, || limit.map(std::slice::from_ref))
    }

    #[inline(never)]
    fn read_and_note<'l, const MINDS_BOOKINGS: bool>(
        &self,
        fact: FactId,
        object: i64,
        limits: impl FnOnce() -> Option<&'l [i64]>,
    ) -> i64 {
        let (def, mut value) = (self.model.words.fact(fact), self.world.value(fact, self.blackboard, object));
        if MINDS_BOOKINGS && def.reserves {
            value -= self.withheld(self.world.cell(fact, None, object));
        }
        match def.home {
            Home::Agent => {}
            Home::Entries => self.note_entries(fact, self.world.parts_of(object)[0]),
            Home::Shared => self.reads.note(topic_of_fact(fact)),
            Home::Object(kind) | Home::Personal(kind) => {
                self.note_object(object, topic_of_fact(fact) | topic_of_kind(Some(kind)))
            }
        }
        if let Type::Object(kind) = def.shape.ty {
            self.note_object(value, topic_of_kind(kind));
        } else if def.per_second != 0 {
            self.note_drift(def, value, limits());
        }
        value
    }

    #[inline(always)]
    fn note_drift(&self, def: &FactDef, value: i64, limits: Option<&[i64]>) {
        let (sign, end) = if def.per_second > 0 { (1, def.shape.max) } else { (-1, def.shape.min) };
        let gaps = limits.unwrap_or(std::slice::from_ref(&value)).iter().map(|limit| (limit - value) * sign);
        let ahead = gaps.filter(|gap| *gap >= 0 && *gap <= (end - value) * sign && value != end);
        if let Some(gap) = ahead.chain(def.shape.wraps.then_some((end - value) * sign)).min() {
            // Drift is rounded, so it may get there a millionth early.
            let wait = (gap - 2).max(0).saturating_mul(ONE) / def.per_second.abs();
            self.reads.lapse_at(self.world.now.saturating_add(wait));
        }
    }

    /// Microseconds until the cooldown ends, if there is one.
    #[inline]
    pub fn cooldown_left(&self, subject: Subject) -> Option<i64> {
        self.world.cooldown_left(self.blackboard, subject).inspect(|left| self.reads.lapse_at(self.world.now + left))
    }

    /// Microseconds until a failed action may be tried on this target again, if it must wait.
    #[inline]
    pub fn back_off_left(&self, action: ActionId, target: i64) -> Option<i64> {
        let left = self.world.back_off_left(self.blackboard, action, target)?;
        if left > 0 {
            self.reads.lapse_at(self.world.now + left);
        }
        Some(left)
    }

    pub fn success_rate(&self, subject: Subject) -> i64 {
        self.reads.note(SUCCESS_RATES);
        self.world.types[self.blackboard.ty.index()].tally(subject).rate()
    }

    /// Whether the agent could claim the object, or has.
    pub fn is_available(&self, object: i64) -> bool {
        let Some((agent, object)) = self.agent.zip(ObjectId::from_raw(object)) else { return true };
        if self.blackboard.holds.get(object).is_some() || !self.world.has_capacity(object) {
            return true;
        }
        self.note_claims(object);
        match self.lineup {
            Some(lineup) => lineup.leaves_room(self.world, agent, object),
            None => self.world.is_available(agent, object),
        }
    }

    #[inline]
    pub fn note_claims(&self, object: ObjectId) {
        self.reads.note(CLAIMS);
        if let Some((claims, agent)) = self.reads.claims.borrow_mut().as_mut().zip(self.agent) {
            claims.objects.push((object, self.world.standing(agent, object)));
        }
    }

    /// For a scan that tells open objects from closed ones, and perhaps `skips` those. It must also note the claims
    /// of each object that it comes to.
    pub fn note_pool(&self, pool: u32, skips: bool) {
        self.reads.note(self.world.pools.topics(pool));
        if let Some(claims) = self.reads.claims.borrow_mut().as_mut().filter(|_| skips) {
            claims.gains = Some(self.world.pools.gains);
        }
    }

    /// Whether the agent's last decision found so much of the pool closed that it waits for any of it.
    pub fn waits_for_pool(&self, pool: u32) -> bool {
        self.blackboard.areas.iter().any(|wait| wait.pool == pool)
    }
}
