//! Ids, points and the values of facts. These structs never grow.

use wile::{AgentId, ObjectId, Symbol};

use crate::status::{Checked, Status, fail};

/// An agent or an object, or 0 for none. Once it is removed, its id is never valid again.
pub type Object = u64;

/// Something that a domain names, such as an action or a fact, or 0 for none.
///
/// It depends only on the name, so it can be compared with `==`, kept across a reload, and saved.
pub type Id = u64;

/// A position in the world. A flat game leaves one axis at 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// An object or a place, with what the game needs in order to act on it. All is 0 if there is none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Target {
    /// The object. For a place, which `wile_is_place` tells, it is an id of nothing.
    pub id: Object,
    /// The game's own number for it. A place has 0.
    pub user_data: u64,
    /// Where it stands.
    pub at: Point,
}

/// The id of every target that is a place. `wile_is_place` and C# know this number.
const PLACE_ID: Object = u64::MAX;

/// Which field of a `WileValue` counts.
#[repr(u32)]
pub enum ValueType {
    /// None does. As a sensor's answer, it means the sensor's default.
    None,
    /// `boolean`
    Bool,
    /// `number`
    Number,
    /// `id`, which is one of an enum's values
    Symbol,
    /// `id`, which is an object or 0
    Object,
    /// `boolean`, which is 0 for `none`. The point itself needs a `WilePlace`, and calls such as `wile_get_place`.
    Place,
}

/// The value of a fact. Make one with `wile_bool`, `wile_number`, `wile_symbol` or `wile_object`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Value {
    /// A `WileValueType`.
    pub r#type: u32,
    /// 0 for false.
    pub boolean: u32,
    /// It is stored exact to six decimal places, and within 1e12 either way.
    pub number: f64,
    /// A symbol or an object.
    pub id: u64,
}

impl Point {
    pub(crate) fn axes(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[f64; 3]> for Point {
    fn from([x, y, z]: [f64; 3]) -> Point {
        Point { x, y, z }
    }
}

impl From<Option<wile::Target>> for Target {
    fn from(target: Option<wile::Target>) -> Target {
        target.map_or_else(Target::default, |it| Target {
            id: if it.is_place() { PLACE_ID } else { it.id.to_bits() },
            user_data: it.user_data,
            at: it.at.into(),
        })
    }
}

pub(crate) fn as_agent(agent: Object) -> AgentId {
    AgentId::from_bits(agent)
}

pub(crate) fn as_object(object: Object) -> ObjectId {
    ObjectId::from_bits(object)
}

/// `None` for 0.
pub(crate) fn optional<T>(bits: u64, from_bits: impl FnOnce(u64) -> T) -> Option<T> {
    (bits != 0).then(|| from_bits(bits))
}

/// The item at the place that a C enum's value gives.
pub(crate) fn pick<T, const N: usize>(items: [T; N], value: u32, what: &str) -> Checked<T> {
    let item = items.into_iter().nth(value as usize);
    item.ok_or_else(|| fail(Status::BadArgument, format_args!("{value} is not a `{what}`")))
}

impl Value {
    pub(crate) fn checked(self) -> Checked<wile::Value> {
        const BOOL: u32 = ValueType::Bool as u32;
        const NUMBER: u32 = ValueType::Number as u32;
        const SYMBOL: u32 = ValueType::Symbol as u32;
        const OBJECT: u32 = ValueType::Object as u32;
        const PLACE: u32 = ValueType::Place as u32;
        match self.r#type {
            BOOL => Ok((self.boolean != 0).into()),
            NUMBER => Ok(self.number.into()),
            SYMBOL => Ok(Symbol::from_bits(self.id).into()),
            OBJECT => Ok(optional(self.id, as_object).into()),
            PLACE if self.boolean == 0 => Ok(wile::Value::Place(None)),
            PLACE => Err(fail(Status::BadArgument, "a `WileValue` has no room for a point; give a `WilePlace`")),
            other => Err(fail(Status::BadArgument, format_args!("no fact has the value type {other}"))),
        }
    }
}

impl From<wile::Value> for Value {
    fn from(value: wile::Value) -> Value {
        let of = |ty: ValueType| Value { r#type: ty as u32, ..Value::default() };
        match value {
            wile::Value::Bool(boolean) => Value { boolean: boolean.into(), ..of(ValueType::Bool) },
            wile::Value::Number(number) => Value { number, ..of(ValueType::Number) },
            wile::Value::Symbol(symbol) => Value { id: symbol.to_bits(), ..of(ValueType::Symbol) },
            wile::Value::Object(object) => Value { id: object.map_or(0, ObjectId::to_bits), ..of(ValueType::Object) },
            wile::Value::Place(at) => Value { boolean: at.is_some().into(), ..of(ValueType::Place) },
            _ => of(ValueType::None),
        }
    }
}
