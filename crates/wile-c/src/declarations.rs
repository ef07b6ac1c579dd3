//! What a domain says of each fact and sensor.

use wile::{Fact, KindId, SensorId, Symbol};

use crate::domain::{Domain, Sort, as_sort};
use crate::pointers::{Structs, growing, handle, write_ids};
use crate::status::{Status, fail, guard};
use crate::values::{Id, Value, ValueType};

/// Who has a value of a fact.
#[repr(u32)]
pub enum FactOwner {
    /// Each agent.
    Agent,
    /// Nobody: there is one value for all.
    Shared,
    /// Each object of a kind.
    Object,
    /// Each agent, for each object of a kind.
    Personal,
}

/// The type of a fact or sensor, with the values that it can take. `wile_enum_values` lists an enum's.
#[repr(C)]
pub struct ValueRange {
    /// A `WileValueType`.
    pub r#type: u32,
    /// A number's least. It is minus infinity if the domain sets none.
    pub min: f64,
    /// A number's most. It is infinity if the domain sets none.
    pub max: f64,
    /// The kind of an object, or 0 for another type.
    pub kind: Id,
}

/// What a domain says of a fact. It may grow.
#[repr(C)]
pub struct FactDeclaration {
    /// Who has a value of it.
    pub owner: FactOwner,
    /// The kind that declares it, or 0 for an agent's or a shared fact.
    pub owner_kind: Id,
    /// Its type, and the values that it can take.
    pub range: ValueRange,
    /// What it starts as, unless a type or the game says otherwise.
    pub default_value: Value,
    /// The kind for each of whose objects it holds a number, or 0.
    pub per: Id,
    /// Plans book what they will take of it.
    pub reserves: bool,
    /// It stays from its `min` up to its `max`, as a clock does.
    pub wraps: bool,
}
growing!(FactDeclaration, first ended with default_value: Value);

/// What a domain says of a sensor. `wile_sensor_args` lists what it is asked about. It may grow.
#[repr(C)]
pub struct SensorDeclaration {
    /// Its type, and the answers that it can give.
    pub range: ValueRange,
    /// What it gives when the game does not answer.
    pub default_value: Value,
}
growing!(SensorDeclaration, first ended with default_value: Value);

impl From<wile::ValueRange> for ValueRange {
    fn from(range: wile::ValueRange) -> ValueRange {
        let of = |ty: ValueType| ValueRange { r#type: ty as u32, min: f64::NEG_INFINITY, max: f64::INFINITY, kind: 0 };
        match range {
            wile::ValueRange::Bool => of(ValueType::Bool),
            wile::ValueRange::Number { min, max } => {
                let any = of(ValueType::Number);
                ValueRange { min: min.unwrap_or(any.min), max: max.unwrap_or(any.max), ..any }
            }
            wile::ValueRange::Enum(_) => of(ValueType::Symbol),
            wile::ValueRange::Object(kind) => ValueRange { kind: kind.to_bits(), ..of(ValueType::Object) },
            wile::ValueRange::Place => of(ValueType::Place),
            _ => of(ValueType::None),
        }
    }
}

/// Lists every fact, in the order declared: those under `facts`, and then each kind's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_all_facts(
    domain: *const Domain,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| write_ids(handle(domain, "domain")?.get().all_facts().map(Fact::to_bits), out, capacity, count))
}

/// Lists the facts that have `per`. The other lists but `wile_all_facts` leave them out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_inventories(
    domain: *const Domain,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| write_ids(handle(domain, "domain")?.get().inventories().map(Fact::to_bits), out, capacity, count))
}

/// A fact's owner, range and default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_fact_declaration(
    domain: *const Domain,
    fact: Id,
    out: *mut FactDeclaration,
    declaration_size: usize,
) -> Status {
    guard(|| {
        let out = Structs::new(out, declaration_size, 1, "out")?;
        let fact = handle(domain, "domain")?.get().fact_declaration(<Fact>::from_bits(fact))?;
        let (owner, owner_kind) = match fact.owner {
            wile::FactOwner::Agent => (FactOwner::Agent, 0),
            wile::FactOwner::Shared => (FactOwner::Shared, 0),
            wile::FactOwner::Object(kind) => (FactOwner::Object, kind.to_bits()),
            wile::FactOwner::Personal(kind) => (FactOwner::Personal, kind.to_bits()),
            other => return Err(fail(Status::Unsupported, format_args!("C has no name for the owner {other:?}"))),
        };
        out.fill([FactDeclaration {
            owner,
            owner_kind,
            range: fact.range.into(),
            default_value: fact.default.into(),
            per: fact.per.map_or(0, KindId::to_bits),
            reserves: fact.reserves,
            wraps: fact.wraps,
        }]);
        Ok(())
    })
}

/// A sensor's range and default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_sensor_declaration(
    domain: *const Domain,
    sensor: Id,
    out: *mut SensorDeclaration,
    declaration_size: usize,
) -> Status {
    guard(|| {
        let out = Structs::new(out, declaration_size, 1, "out")?;
        let sensor = handle(domain, "domain")?.get().sensor_declaration(SensorId::from_bits(sensor))?;
        out.fill([SensorDeclaration { range: sensor.range.into(), default_value: sensor.default.into() }]);
        Ok(())
    })
}

/// Lists the kind of each object that a sensor is asked about, with 0 for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_sensor_args(
    domain: *const Domain,
    sensor: Id,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let sensor = handle(domain, "domain")?.get().sensor_declaration(SensorId::from_bits(sensor))?;
        let kinds = sensor.args.into_iter().map(|kind| if kind == KindId::default() { 0 } else { kind.to_bits() });
        write_ids(kinds, out, capacity, count)
    })
}

/// Lists the values of a `WILE_FACT` or a `WILE_SENSOR`, in the order declared. One that is no enum has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_enum_values(
    domain: *const Domain,
    sort: u32,
    id: Id,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let domain = handle(domain, "domain")?.get();
        let range = match as_sort(sort)? {
            Sort::Fact => domain.fact_declaration(<Fact>::from_bits(id))?.range,
            Sort::Sensor => domain.sensor_declaration(SensorId::from_bits(id))?.range,
            _ => return Err(fail(Status::BadArgument, "`sort` must be WILE_FACT or WILE_SENSOR")),
        };
        let values = if let wile::ValueRange::Enum(values) = range { values } else { Vec::new() };
        write_ids(values.into_iter().map(Symbol::to_bits), out, capacity, count)
    })
}
