//! The names that expressions can use: facts, kinds, enum values, sensors and events.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wile_source::Meaning;

use crate::ids::{FactId, KindId, Symbol};
pub(crate) use crate::names::Names;
use crate::number::LIMIT;
use crate::{Error, Fact};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Bool,
    Number,
    Enum(Arc<[Symbol]>),
    /// `None` where the kind is known only at run time.
    Object(Option<KindId>),
    Place,
}

/// The values that a fact or sensor can take.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub ty: Type,
    pub default: i64,
    pub min: i64,
    pub max: i64,
    /// A number that passes one limit comes back in at the other, and never equals `max`.
    pub wraps: bool,
}

impl Shape {
    pub fn of(ty: Type, default: i64) -> Shape {
        let (min, max) = match ty {
            Type::Bool => (0, 1),
            Type::Number => (-LIMIT, LIMIT),
            Type::Enum(_) | Type::Object(_) | Type::Place => (i64::MIN, i64::MAX),
        };
        Shape { ty, default, min, max, wraps: false }
    }

    /// What a number or a flag becomes when it is stored.
    #[inline]
    pub fn bring_in(&self, raw: i64) -> i64 {
        if self.wraps { self.wrap(raw) } else { raw.clamp(self.min, self.max) }
    }

    #[inline(never)]
    fn wrap(&self, raw: i64) -> i64 {
        self.min + (raw - self.min).rem_euclid(self.max - self.min)
    }
}

/// Who has a value of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    Agent,
    Shared,
    Object(KindId),
    /// Each agent, for each object of the kind.
    Personal(KindId),
    /// Each pair of an owner and an item. See [`FactDef::per`].
    Entries,
}

/// What makes a fact hold a number for each object of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Per {
    pub kind: KindId,
    /// Who has such a set of numbers.
    pub home: Home,
}

impl Home {
    pub fn kind(self) -> Option<KindId> {
        match self {
            Home::Agent | Home::Shared | Home::Entries => None,
            Home::Object(kind) | Home::Personal(kind) => Some(kind),
        }
    }

    /// Whether an agent sees just one value of such a fact, so that it is read with no owner.
    pub fn is_plain(self) -> bool {
        matches!(self, Home::Agent | Home::Shared)
    }

    /// What the name of such a fact stands for.
    pub fn meaning(self) -> Meaning {
        self.kind().map_or(Meaning::Fact, |kind| Meaning::KindFact(kind.index()))
    }
}

#[derive(Debug)]
pub(crate) struct FactDef {
    pub shape: Shape,
    pub home: Home,
    /// Its place among the values of its home.
    pub slot: usize,
    pub per_second: i64,
    pub claims: bool,
    pub reserves: bool,
    pub per: Option<Per>,
}

impl FactDef {
    /// Where the file declares it.
    pub fn declared_home(&self) -> Home {
        self.per.map_or(self.home, |per| per.home)
    }
}

#[derive(Debug, Default)]
pub(crate) struct KindDef {
    pub facts: Vec<FactId>,
    pub capacity: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct SensorDef {
    pub shape: Shape,
    /// `None` is a place.
    pub args: Vec<Option<KindId>>,
    /// Zero keeps an answer for one decision.
    pub every: i64,
    /// Some `target` calls it.
    pub gives_target: bool,
}

pub(crate) const MAX_SENSOR_ARGS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    /// A kind's facts are named `kind.fact`.
    pub fact_names: Names,
    pub facts: Vec<FactDef>,
    /// By name without the kind, with its accents composed.
    pub kind_facts_by_name: FxHashMap<String, Vec<FactId>>,
    pub kind_names: Names,
    pub kinds: Vec<KindDef>,
    pub sensor_names: Names,
    pub sensors: Vec<SensorDef>,
    pub event_names: Names,
    pub symbols: Names,
    pub derived_names: Names,
    /// Of all jobs. Roles of one name in two jobs are one name.
    pub role_names: Names,
}

impl Vocabulary {
    pub fn fact(&self, fact: FactId) -> &FactDef {
        &self.facts[fact.index()]
    }

    pub fn fact_ids(&self) -> impl Iterator<Item = FactId> + use<> {
        (0..self.facts.len()).map(FactId::new)
    }

    pub fn facts_of(&self, home: Home) -> impl Iterator<Item = FactId> {
        self.fact_ids().filter(move |fact| self.fact(*fact).home == home)
    }

    /// The name of the kind that a fact is `per`.
    pub fn per_name(&self, fact: FactId) -> &str {
        self.fact(fact).per.map_or("", |per| self.kind_names.name(per.kind.index()))
    }

    /// The name of the first kind that has a fact of this name.
    pub fn kind_named_for(&self, fact: &str) -> Option<&str> {
        let kind = self.fact(*self.kind_facts_named(fact).first()?).declared_home().kind()?;
        Some(self.kind_names.name(kind.index()))
    }

    /// The game's handle for a fact.
    pub fn handle<T>(&self, fact: FactId) -> Fact<T> {
        Fact::new(self.fact_names.id(fact.index()))
    }

    /// The fact that a handle means here.
    #[inline]
    pub fn fact_for<T>(&self, handle: Fact<T>) -> Result<FactId, Error> {
        self.fact_names.check("fact", handle.name).map(|name| FactId::new(name.index()))
    }

    /// A fact's name without its kind.
    pub fn short_name(&self, fact: FactId) -> &str {
        let name = self.fact_names.name(fact.index());
        name.rsplit('.').next().unwrap_or(name)
    }

    /// An agent's or a shared fact.
    pub fn plain_fact(&self, name: &str) -> Option<FactId> {
        self.fact_names.find(name).map(FactId::new).filter(|fact| self.fact(*fact).declared_home().kind().is_none())
    }

    /// The facts of this name, in the order of their kinds.
    pub fn kind_facts_named(&self, name: &str) -> &[FactId] {
        self.kind_facts_by_name.get(&*wile_source::composed(name)).map_or(&[], Vec::as_slice)
    }

    pub fn kind_fact(&self, kind: KindId, name: &str) -> Option<FactId> {
        let facts = self.kind_facts_named(name);
        let kind_of = |fact: &FactId| self.fact(*fact).declared_home().kind().map(|kind| kind.index());
        let found = facts.get(facts.partition_point(|fact| kind_of(fact) < Some(kind.index())));
        found.filter(|fact| kind_of(fact) == Some(kind.index())).copied()
    }

    pub fn symbol_among(&self, values: &[Symbol], name: &str) -> Option<Symbol> {
        self.symbols.id_of(name).filter(|symbol| values.contains(symbol))
    }

    pub fn symbol_names<'a>(&'a self, values: &'a [Symbol]) -> impl Iterator<Item = &'a str> {
        values.iter().map(|symbol| self.symbols.name(symbol.index()))
    }

    /// A type in words, for messages.
    pub fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "true or false".into(),
            Type::Number => "a number".into(),
            Type::Enum(values) => format!("one of {}", wile_source::listed(self.symbol_names(values))),
            Type::Object(Some(kind)) => format!("an object of kind `{}`", self.kind_names.name(kind.index())),
            Type::Object(None) => "an object".into(),
            Type::Place => "a place".into(),
        }
    }
}

impl Shape {
    /// Whether writing this constant, or else an unknown value, may leave the default instead.
    pub fn may_refuse(&self, constant: Option<i64>) -> bool {
        match &self.ty {
            Type::Bool | Type::Number | Type::Place => false,
            Type::Enum(values) => !values.iter().any(|value| constant == Some(value.index() as i64)),
            Type::Object(_) => true,
        }
    }
}
