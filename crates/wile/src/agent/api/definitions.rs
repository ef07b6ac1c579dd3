//! How the game describes a position, and an agent or object to add.

use std::sync::Arc;

use crate::geometry::Point;
use crate::ids::ObjectId;
use crate::{Error, Value};

/// A point: an array or a tuple of two or three numbers. With two, the third is 0.
///
/// The unit is the game's own. Each coordinate must be within 1e12 either way.
pub trait Position {
    /// The point in three dimensions.
    fn to_point(self) -> [f64; 3];
}

impl<T: Into<f64>> Position for [T; 3] {
    fn to_point(self) -> [f64; 3] {
        self.map(Into::into)
    }
}

impl<T: Into<f64>> Position for [T; 2] {
    fn to_point(self) -> [f64; 3] {
        let [x, y] = self.map(Into::into);
        [x, y, 0.0]
    }
}

impl<T: Into<f64>> Position for (T, T, T) {
    fn to_point(self) -> [f64; 3] {
        [self.0, self.1, self.2].to_point()
    }
}

impl<T: Into<f64>> Position for (T, T) {
    fn to_point(self) -> [f64; 3] {
        [self.0, self.1].to_point()
    }
}

pub(super) fn checked(point: Point) -> Result<Point, Error> {
    match point.into_iter().find(|axis| !(-1e12..=1e12).contains(axis)) {
        Some(found) => Err(Error::BadNumber { expected: "a coordinate within 1e12 either way", found }),
        None => Ok(point),
    }
}

/// What agents and objects both start with.
#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    pub(super) kind: Option<String>,
    pub(super) at: Point,
    pub(super) user_data: u64,
    pub(super) name: Option<Arc<str>>,
    pub(super) facts: Vec<(String, Value)>,
    pub(super) entries: Vec<(String, ObjectId, f64)>,
    /// See [`inspect::reserve_id`](crate::inspect::reserve_id).
    pub(super) reserved: Option<ObjectId>,
}

/// How an agent starts. See [`Runtime::spawn`](crate::Runtime::spawn).
///
/// ```
/// # use wile::*;
/// let domain = Domain::parse(r#"
///     facts = { arrows = 0, side.values = ["red", "blue"] }
///     types.archer = {}
/// "#)?;
/// let mut ai = Runtime::new(domain.clone());
/// let robin = ai.spawn(AgentDef::of("archer").name("robin").at((4, 2)).fact("arrows", 12).fact("side", "blue"))?;
/// assert_eq!(ai.get(robin, domain.fact::<Symbol>("side")?)?, domain.symbol("blue")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AgentDef {
    pub(super) ty: Option<String>,
    pub(super) body: Body,
}

/// How an object starts. See [`Runtime::add_object`](crate::Runtime::add_object).
#[derive(Clone, Debug)]
#[must_use]
pub struct ObjectDef {
    pub(super) body: Body,
}

macro_rules! body_setters {
    () => {
        /// Where it stands. The default is the origin.
        pub fn at(mut self, position: impl Position) -> Self {
            self.body.at = position.to_point();
            self
        }

        /// The game's own number for it, such as an entity id. Events and questions carry it.
        pub fn user_data(mut self, user_data: u64) -> Self {
            self.body.user_data = user_data;
            self
        }

        /// Gives it the id, if that has been reserved. Not stable.
        #[doc(hidden)]
        pub fn reserved_id(mut self, id: Option<ObjectId>) -> Self {
            self.body.reserved = id;
            self
        }

        /// What messages and scripts call it. No two may have one name.
        pub fn name(mut self, name: impl AsRef<str>) -> Self {
            self.body.name = Some(name.as_ref().into());
            self
        }

        /// A starting value other than the default: a bool, a number, an enum value by name, an object or a point.
        pub fn fact(mut self, name: &str, value: impl Into<Value>) -> Self {
            self.body.facts.push((name.into(), value.into()));
            self
        }

        /// A starting number for one item, in a fact that has `per`.
        pub fn entry(mut self, fact: &str, item: impl Into<ObjectId>, amount: impl Into<f64>) -> Self {
            self.body.entries.push((fact.into(), item.into(), amount.into()));
            self
        }
    };
}

impl AgentDef {
    /// An agent of the domain's only type.
    pub fn new() -> AgentDef {
        AgentDef::default()
    }

    /// An agent of the named type.
    pub fn of(agent_type: &str) -> AgentDef {
        AgentDef { ty: Some(agent_type.into()), ..AgentDef::default() }
    }

    /// Makes it an object of this kind too, so that others can target it. The default is its type's `kind`.
    pub fn kind(mut self, kind: &str) -> Self {
        self.body.kind = Some(kind.into());
        self
    }

    body_setters!();
}

impl ObjectDef {
    /// An object of the named kind.
    pub fn of(kind: &str) -> ObjectDef {
        ObjectDef { body: Body { kind: Some(kind.into()), ..Body::default() } }
    }

    body_setters!();
}
