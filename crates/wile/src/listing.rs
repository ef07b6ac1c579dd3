//! Lists what a domain declares, for a game that builds its menus, bindings or checks from it.

use crate::number::{self, LIMIT};
use crate::vocabulary::{Home, Shape, Type};
use crate::{Domain, Error, EventId, Fact, GoalId, JobId, KindId, RoleId, SensorId, Symbol, Value};

/// What a domain says of a fact. Its name is [`Domain::fact_name`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FactDeclaration {
    /// Who has a value of it.
    pub owner: FactOwner,
    /// Its type, and the values that it can take.
    pub range: ValueRange,
    /// What it starts as, unless a type or the game says otherwise.
    pub default: Value,
    /// The kind for each of whose objects it holds a number.
    pub per: Option<KindId>,
    /// Plans book what they will take of it.
    pub reserves: bool,
    /// It stays from its `min` up to its `max`, as a clock does.
    pub wraps: bool,
}

/// What a domain says of a sensor. Its name is [`Domain::sensor_name`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorDeclaration {
    /// The kind of each object that it is asked about. For a place, it is the default id, which names nothing.
    pub args: Vec<KindId>,
    /// Its type, and the answers that it can give.
    pub range: ValueRange,
    /// What it gives when the game does not answer.
    pub default: Value,
}

/// What a domain says of a role in a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoleDeclaration {
    /// Its name.
    pub role: RoleId,
    /// What its members pursue.
    pub goal: GoalId,
    /// How many members have it.
    pub count: usize,
}

/// Who has a value of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FactOwner {
    /// Each agent.
    Agent,
    /// Nobody: there is one value for all.
    Shared,
    /// Each object of this kind.
    Object(KindId),
    /// Each agent, for each object of this kind.
    Personal(KindId),
}

/// The type of a fact or sensor, with the values that it can take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ValueRange {
    /// True or false.
    Bool,
    /// A number.
    Number {
        /// The least, if the domain sets one.
        min: Option<f64>,
        /// The most, if the domain sets one.
        max: Option<f64>,
    },
    /// One of these, which are in the order declared.
    Enum(Vec<Symbol>),
    /// An object of this kind, or `none`.
    Object(KindId),
    /// A point, or `none`.
    Place,
}

impl ValueRange {
    fn of(shape: &Shape) -> ValueRange {
        match &shape.ty {
            Type::Bool => ValueRange::Bool,
            Type::Place => ValueRange::Place,
            Type::Number => ValueRange::Number {
                min: (shape.min > -LIMIT).then(|| number::to_f64(shape.min)),
                max: (shape.max < LIMIT).then(|| number::to_f64(shape.max)),
            },
            Type::Enum(values) => ValueRange::Enum(values.to_vec()),
            // Only a domain that does not load leaves the kind unknown.
            Type::Object(kind) => ValueRange::Object(kind.unwrap_or_default()),
        }
    }
}

impl Domain {
    /// The kinds of object, in the order declared.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = KindId> + use<> {
        let model = self.model.clone();
        (0..model.words.kind_names.len()).map(move |index| model.words.kind_names.id(index))
    }

    /// The jobs, in the order declared.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = JobId> + use<> {
        let model = self.model.clone();
        (0..model.names.jobs.len()).map(move |index| model.names.jobs.id(index))
    }

    /// A job's roles, in the order declared.
    pub fn job_roles(&self, job: JobId) -> impl Iterator<Item = RoleDeclaration> {
        let roles = self.model.job_ways.iter().find(|way| way.job == job).into_iter().flat_map(|way| &way.roles);
        roles.map(|role| RoleDeclaration { role: role.name, goal: role.goal, count: role.count })
    }

    /// The sensors, in the order declared.
    pub fn sensors(&self) -> impl ExactSizeIterator<Item = SensorId> + use<> {
        let model = self.model.clone();
        (0..model.words.sensor_names.len()).map(move |index| model.words.sensor_names.id(index))
    }

    /// The events, in the order declared.
    pub fn events(&self) -> impl ExactSizeIterator<Item = EventId> + use<> {
        let model = self.model.clone();
        (0..model.words.event_names.len()).map(move |index| model.words.event_names.id(index))
    }

    /// Every fact, in the order declared: those under `facts`, and then each kind's.
    pub fn all_facts(&self) -> impl ExactSizeIterator<Item = Fact> + use<> {
        let model = self.model.clone();
        (0..model.words.fact_names.len()).map(move |index| Fact::new(model.words.fact_names.id(index)))
    }

    /// A fact's owner, range and default.
    pub fn fact_declaration<T>(&self, fact: Fact<T>) -> Result<FactDeclaration, Error> {
        let words = &self.model.words;
        let fact = words.fact(words.fact_for(fact)?);
        let owner = match fact.declared_home() {
            Home::Agent | Home::Entries => FactOwner::Agent,
            Home::Shared => FactOwner::Shared,
            Home::Object(kind) => FactOwner::Object(kind),
            Home::Personal(kind) => FactOwner::Personal(kind),
        };
        let shape = &fact.shape;
        let (range, default) = (ValueRange::of(shape), Value::from_raw(shape.default, &shape.ty));
        Ok(FactDeclaration {
            owner,
            range,
            default,
            per: fact.per.map(|per| per.kind),
            reserves: fact.reserves,
            wraps: shape.wraps,
        })
    }

    /// The facts that have `per`. The other lists but [`all_facts`](Self::all_facts) leave them out.
    pub fn inventories(&self) -> impl Iterator<Item = Fact> {
        self.model.inventories.iter().map(|fact| self.model.words.handle(*fact))
    }

    /// The names of the derived facts, in the order declared.
    pub fn derived_facts(&self) -> impl Iterator<Item = &str> {
        self.model.words.derived_names.iter()
    }

    /// The name of a further target, or nothing if the domain has no such one.
    pub fn further_name(&self, name: crate::FurtherName) -> &str {
        let names = &self.model.names.further;
        names.resolve(name).map_or("", |name| names.name(name.index()))
    }

    /// The names in all the `with` tables, each once.
    pub fn further_names(&self) -> impl Iterator<Item = &str> {
        self.model.names.further.iter()
    }

    /// A sensor's arguments, range and default.
    pub fn sensor_declaration(&self, sensor: SensorId) -> Result<SensorDeclaration, Error> {
        let words = &self.model.words;
        let sensor = &words.sensors[words.sensor_names.check("sensor", sensor)?.index()];
        let (args, shape) = (sensor.args.iter().map(|kind| kind.unwrap_or_default()).collect(), &sensor.shape);
        Ok(SensorDeclaration { args, range: ValueRange::of(shape), default: Value::from_raw(shape.default, &shape.ty) })
    }
}
