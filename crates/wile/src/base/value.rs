//! Facts and their values, as the game sees them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::ids::{FactName, raw_object};
use crate::vocabulary::Type;
use crate::{AgentId, ObjectId, Symbol, number};

/// The value of a fact of any type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A number. It is stored exact to six decimal places, and within 1e12 either way.
    Number(f64),
    /// One of an enum's values.
    Symbol(Symbol),
    /// An object, or `none`.
    Object(Option<ObjectId>),
    /// A point, or `none`.
    Place(Option<[f64; 3]>),
}

impl Value {
    /// The value as a `bool`, `f64` or the like, if it is one.
    pub fn get<T: FactType>(self) -> Option<T> {
        T::from_value(self)
    }

    /// A place reads as `none`, as only a world knows where it is.
    pub(crate) fn from_raw(raw: i64, ty: &Type) -> Value {
        match ty {
            Type::Bool => Value::Bool(raw != 0),
            Type::Number => Value::Number(number::to_f64(raw)),
            Type::Enum(values) => {
                Value::Symbol(values.iter().copied().find(|symbol| symbol.index() as i64 == raw).unwrap_or_default())
            }
            Type::Object(_) => Value::Object(ObjectId::from_raw(raw)),
            Type::Place => Value::Place(None),
        }
    }

    /// `None` if this is not a value of the type, or is a place. An object's kind is not checked here.
    pub(crate) fn to_raw(self, ty: &Type) -> Option<i64> {
        match (self, ty) {
            (Value::Bool(flag), Type::Bool) => Some(flag.into()),
            (Value::Number(value), Type::Number) if value.is_finite() => Some(number::from_f64(value)),
            (Value::Symbol(symbol), Type::Enum(values)) => {
                values.iter().find(|own| **own == symbol).map(|own| own.index() as i64)
            }
            (Value::Object(object), Type::Object(_)) => Some(raw_object(object)),
            _ => None,
        }
    }
}

/// A Rust type that a fact can be read as: `bool`, `f64`, `f32`, `i32`, [`Symbol`], `Option<ObjectId>`,
/// `Option<[f64; 3]>` for a place, or [`Value`] for any of them.
///
/// An `i32` reads the nearest whole number that it can hold. Only Wile can implement this.
pub trait FactType: Copy + Into<Value> + sealed::FromValue {}

pub(crate) mod sealed {
    pub trait FromValue: Sized {
        fn from_value(value: super::Value) -> Option<Self>;
    }
}

macro_rules! fact_types {
    ($($variant:ident($rust:ty),)*) => {$(
        impl FactType for $rust {}

        impl From<$rust> for Value {
            fn from(value: $rust) -> Value {
                Value::$variant(value)
            }
        }

        impl sealed::FromValue for $rust {
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(value) = value { Some(value) } else { None }
            }
        }
    )*};
}

fact_types! {
    Bool(bool),
    Number(f64),
    Symbol(Symbol),
    Object(Option<ObjectId>),
    Place(Option<[f64; 3]>),
}

impl From<[f64; 3]> for Value {
    fn from(at: [f64; 3]) -> Value {
        Value::Place(Some(at))
    }
}

/// A place whose third coordinate is 0.
impl From<[f64; 2]> for Value {
    fn from([x, y]: [f64; 2]) -> Value {
        [x, y, 0.0].into()
    }
}

macro_rules! other_numbers {
    ($($rust:ty),*) => {$(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Value {
                Value::Number(value.into())
            }
        }
    )*};
}

other_numbers!(f32, i32, u32);

impl FactType for f32 {}

impl sealed::FromValue for f32 {
    fn from_value(value: Value) -> Option<Self> {
        f64::from_value(value).map(|number| number as f32)
    }
}

impl FactType for i32 {}

impl sealed::FromValue for i32 {
    fn from_value(value: Value) -> Option<Self> {
        f64::from_value(value).map(|number| number.round() as i32)
    }
}

/// The enum value with this name. It is checked when a fact is given it.
impl From<&str> for Value {
    fn from(name: &str) -> Value {
        Value::Symbol(crate::names::id_for(&wile_source::composed(name)))
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Value {
        Value::Object(Some(object))
    }
}

impl From<AgentId> for Value {
    fn from(agent: AgentId) -> Value {
        ObjectId::from(agent).into()
    }
}

impl FactType for Value {}

impl sealed::FromValue for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

/// A fact whose name and type have been checked. Get one from [`Domain::fact`](crate::Domain::fact).
///
/// It stands for its name, so it stays valid across a [reload](crate::Runtime::reload).
#[derive(Clone, Copy)]
pub struct Fact<T = Value> {
    pub(crate) name: FactName,
    ty: PhantomData<fn() -> T>,
}

impl<T> Fact<T> {
    pub(crate) fn new(name: FactName) -> Self {
        Fact { name, ty: PhantomData }
    }

    /// The fact as a number, for another language or the game's own saves. It is never 0, and depends only on the name.
    pub fn to_bits(self) -> u64 {
        self.name.to_bits()
    }

    /// Undoes [`to_bits`](Self::to_bits). The name and the type are checked at each use.
    pub fn from_bits(bits: u64) -> Self {
        Fact::new(FactName::from_bits(bits))
    }
}

// By hand, as a derive would ask the same of `T`, and `f64` is not `Eq`.
impl<T> PartialEq for Fact<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Eq for Fact<T> {}

impl<T> Hash for Fact<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<T> fmt::Debug for Fact<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fact").field(&self.name.index()).finish()
    }
}
