//! Turns the runtime's indices into a save's names, and back.

use super::{Checked, Flaw, ensure, format, point};
use crate::ids::{DomainId, FactId, NONE, is_place};
use crate::model::Model;
use crate::names::Names;
use crate::vocabulary::{Shape, Type};
use crate::{ObjectId, Subject, Target};

impl Names {
    pub fn restore<T: DomainId>(&self, name: &str) -> Checked<T> {
        self.id_of(name).ok_or(Flaw("a name"))
    }
}

impl Model {
    pub fn save_subject(&self, subject: Subject) -> format::SavedSubject<'_> {
        match subject {
            Subject::Action(action) => format::SavedSubject::Action(self.names.actions.name_of(action)),
            Subject::Goal(goal) => format::SavedSubject::Goal(self.names.goals.name_of(goal)),
        }
    }

    pub fn restore_subject(&self, subject: format::SavedSubject<'_>) -> Checked<Subject> {
        match subject {
            format::SavedSubject::Action(name) => self.names.actions.restore(name).map(Subject::Action),
            format::SavedSubject::Goal(name) => self.names.goals.restore(name).map(Subject::Goal),
        }
    }

    pub fn save_fact(&self, fact: FactId) -> &str {
        self.words.fact_names.name(fact.index())
    }

    pub fn restore_fact(&self, name: &str) -> Checked<FactId> {
        self.words.fact_names.find(name).map(FactId::new).ok_or(Flaw("a fact's name"))
    }
}

impl Shape {
    pub fn save(&self, raw: i64) -> format::SavedValue {
        match &self.ty {
            Type::Enum(values) => values.iter().position(|symbol| symbol.index() as i64 == raw).unwrap_or(0) as i64,
            _ => raw,
        }
    }

    pub fn restore(&self, value: format::SavedValue) -> Checked<i64> {
        let raw = match &self.ty {
            Type::Enum(values) => usize::try_from(value).ok().and_then(|at| Some(values.get(at)?.index() as i64)),
            Type::Object(_) => optional_id(value).ok().map(|_| value),
            Type::Place => (value == NONE || is_place_id(value)).then_some(value),
            _ => Some(value).filter(|value| (self.min..=self.max).contains(value)),
        };
        raw.ok_or(Flaw("a fact's value"))
    }
}

/// One that a runtime could have given out.
pub(crate) fn id(bits: format::SavedId) -> Checked<ObjectId> {
    let id = ObjectId::from_raw(bits).ok_or(Flaw("an id"))?;
    ensure(id.to_raw() == bits && bits > 0 && !matches!(bits as u32, 0 | u32::MAX), "an id").map(|()| id)
}

pub(crate) fn optional_id(bits: format::SavedId) -> Checked<Option<ObjectId>> {
    (bits != NONE).then(|| id(bits)).transpose()
}

/// Whether a runtime could have given a place this value.
pub(crate) fn is_place_id(bits: format::SavedId) -> bool {
    is_place(bits) && bits >= -(1 << 59) && bits & 1 << 32 != 0
}

/// An object, a place or `none`.
pub(crate) fn optional_target(bits: format::SavedId) -> Checked<Option<ObjectId>> {
    if is_place_id(bits) { Ok(ObjectId::from_raw(bits)) } else { optional_id(bits) }
}

/// Whether the game's own numbers are written. They may differ between machines that are in step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UserData {
    Kept,
    LeftOut,
}

impl UserData {
    pub fn save(self, Target { id, user_data, at }: Target) -> format::SavedTarget {
        format::SavedTarget { id: id.to_raw(), user_data: if self == UserData::Kept { user_data } else { 0 }, at }
    }
}

impl format::SavedTarget {
    pub fn restore(self) -> Checked<Target> {
        Ok(Target {
            id: optional_target(self.id)?.ok_or(Flaw("an id"))?,
            user_data: self.user_data,
            at: point(self.at)?,
        })
    }
}
