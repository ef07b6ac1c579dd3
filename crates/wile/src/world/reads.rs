//! Notes what a conclusion rests on, as the present is read.

use std::cell::{Cell, RefCell};

use super::changes::{CLAIMS, SUCCESS_RATES, Topics, topic_of_fact, topic_of_kind};
use super::{Object, Present};
use crate::Subject;
use crate::geometry::Point;
use crate::ids::{ActionId, FactId, KindId, ObjectId};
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
    /// Each object with a capacity that was asked about, and whether it was free. Kept only if this is `Some`.
    pub claims: Option<Vec<(ObjectId, bool)>>,
}

/// Adds to [`Reads`] through a shared reference. The cells are borrowed, so that a runtime stays `Sync`.
pub(crate) struct Notes<'a> {
    topics: &'a Cell<Topics>,
    until: &'a Cell<i64>,
    slack: &'a Cell<f64>,
    claims: RefCell<&'a mut Option<Vec<(ObjectId, bool)>>>,
}

impl Reads {
    pub fn reset(&mut self) {
        (self.topics, self.until, self.slack) = (0, i64::MAX, f64::INFINITY);
        self.claims.iter_mut().for_each(Vec::clear);
    }

    pub fn notes(&mut self) -> Notes<'_> {
        let Reads { topics, until, slack, claims } = self;
        Notes {
            topics: Cell::from_mut(topics),
            until: Cell::from_mut(until),
            slack: Cell::from_mut(slack),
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
        let own = Reads { topics: self.topics.get(), until: self.until.get(), slack: self.slack.get(), claims: None };
        self.note(topics);
        self.lapse_at(until);
        self.slack.set(own.slack.min(slack));
        (result, own)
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
        self.world.object(object).inspect(|object| self.reads.note(topic_of_kind(object.kind)))
    }

    pub fn living(&self, object: i64) -> i64 {
        self.body(object).map_or(crate::ids::NONE, |_| object)
    }

    #[inline]
    pub fn objects_of(&self, kind: KindId) -> &'w [(ObjectId, Point)] {
        self.reads.note(topic_of_kind(Some(kind)));
        self.world.objects_of(kind)
    }

    /// A fact whose exact value matters.
    #[inline]
    pub fn value(&self, fact: FactId, object: i64) -> i64 {
        self.value_against(fact, object, || None)
    }

    /// `limits` gives all that the value will be compared with, if nothing else about it matters.
    #[inline]
    pub fn value_against<'l>(&self, fact: FactId, object: i64, limits: impl FnOnce() -> Option<&'l [i64]>) -> i64 {
        let (def, value) = (self.model.words.fact(fact), self.world.value(fact, self.blackboard, object));
        if def.home != Home::Agent {
            self.reads.note(topic_of_fact(fact) | def.home.kind().map_or(0, |kind| topic_of_kind(Some(kind))));
        }
        if let Type::Object(kind) = def.shape.ty {
            self.reads.note(topic_of_kind(kind));
        } else if def.per_second != 0 {
            self.note_drift(def, value, limits());
        }
        value
    }

    fn note_drift(&self, def: &FactDef, value: i64, limits: Option<&[i64]>) {
        let (sign, end) = if def.per_second > 0 { (1, def.shape.max) } else { (-1, def.shape.min) };
        let gaps = limits.unwrap_or(std::slice::from_ref(&value)).iter().map(|limit| (limit - value) * sign);
        if let Some(gap) = gaps.filter(|gap| *gap >= 0 && *gap <= (end - value) * sign && value != end).min() {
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
        let is_available = self.world.is_available(agent, object);
        self.reads.note(CLAIMS);
        self.reads.claims.borrow_mut().iter_mut().for_each(|claims| claims.push((object, is_available)));
        is_available
    }
}
