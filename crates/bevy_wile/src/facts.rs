//! Values as Bevy has them, and components that feed facts.

use std::borrow::Cow;

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use wile::{Domain, Error, ObjectId, Value};

use crate::Wile;

/// A value for a fact or a sensor: a `bool`, a number, the name of an enum's value, a `Vec3` for a place, an
/// `Entity`, or an `Option` of one.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct FactValue(Form);

/// [`Value`] taken apart, so that scenes and inspectors can read it.
#[derive(Reflect, Clone, Debug, PartialEq)]
enum Form {
    Bool(bool),
    Number(f64),
    Name(Cow<'static, str>),
    Place(Option<[f64; 3]>),
    Entity(Entity),
    SymbolBits(u64),
    ObjectBits(Option<u64>),
}

impl From<Value> for Form {
    fn from(value: Value) -> Form {
        match value {
            Value::Bool(flag) => Form::Bool(flag),
            Value::Number(number) => Form::Number(number),
            Value::Symbol(symbol) => Form::SymbolBits(symbol.to_bits()),
            Value::Place(at) => Form::Place(at),
            object => Form::ObjectBits(object.get::<Option<ObjectId>>().flatten().map(ObjectId::to_bits)),
        }
    }
}

impl MapEntities for FactValue {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let Form::Entity(entity) = &mut self.0 {
            entity.map_entities(mapper);
        }
    }
}

macro_rules! forms {
    ($($($rust:ty),+ => |$value:ident| $form:expr;)*) => {$($(
        impl From<$rust> for FactValue {
            fn from($value: $rust) -> FactValue {
                FactValue($form)
            }
        }
    )+)*};
}

forms! {
    bool, f32, f64, i32, u32, wile::Symbol => |value| Value::from(value).into();
    Value => |value| value.into();
    &'static str, String => |name| Form::Name(name.into());
    Vec3 => |at| Form::Place(Some(at.as_dvec3().into()));
    Entity => |entity| Form::Entity(entity);
    Option<Entity> => |entity| entity.map_or(Form::ObjectBits(None), Form::Entity);
}

impl FactValue {
    /// A place, or `none`.
    // Not a `From`, as a second one for an `Option` would leave a bare `None` without a type.
    pub fn place(at: Option<Vec3>) -> FactValue {
        at.map_or(Value::Place(None).into(), FactValue::from)
    }

    pub(crate) fn is_entity(&self) -> bool {
        matches!(self.0, Form::Entity(_))
    }

    /// An entity that is no agent or object, or has been despawned, is `none`.
    pub(crate) fn resolve(&self, domain: &Domain, ids: &EntityHashMap<ObjectId>) -> Result<Value, Error> {
        match &self.0 {
            Form::Bool(flag) => Ok(Value::Bool(*flag)),
            Form::Number(number) => Ok(Value::Number(*number)),
            Form::Place(at) => Ok(Value::Place(*at)),
            Form::SymbolBits(bits) => Ok(wile::Symbol::from_bits(*bits).into()),
            Form::ObjectBits(bits) => Ok(bits.map(ObjectId::from_bits).into()),
            Form::Name(name) => domain.symbol(name).map(Value::from),
            Form::Entity(entity) => Ok(ids.get(entity).copied().into()),
        }
    }
}

/// The system for one fed fact.
pub(crate) fn feed<C: Component>(
    name: String,
    read: impl Fn(&C) -> FactValue,
) -> impl FnMut(ResMut<Wile>, Query<(Entity, Ref<C>)>) {
    let (mut version, mut is_known_good, mut has_complained) = (0, false, false);
    move |mut wile, owners| {
        let is_new_domain = std::mem::replace(&mut version, wile.version) != wile.version;
        if is_new_domain {
            (is_known_good, has_complained) = (false, false);
        }
        let (newcomers, mut failure) = (wile.newcomers.clone(), None);
        let changed = owners.iter().filter(|(_, component)| is_new_domain || component.is_changed());
        for (entity, component) in changed.chain(owners.iter_many(newcomers)) {
            match wile.set_fact(entity, &name, read(&component)) {
                Ok(()) => is_known_good = true,
                Err(Error::Gone) => {}
                Err(error) => failure = Some(error),
            }
        }
        // Some owners may well lack the fact, as long as others have it.
        let is_fault = |error: &Error| !(is_known_good && matches!(error, Error::UnknownName { .. }));
        if let Some(error) = failure.filter(is_fault)
            && !std::mem::replace(&mut has_complained, true)
        {
            log::error!("`{}` cannot feed `{name}`: {error}", std::any::type_name::<C>());
        }
    }
}
