//! Values as Godot has them.

use godot::prelude::*;
use serde_json::Value as Json;

use crate::Fallible;

/// How Godot's points map to the domain's.
#[derive(Clone, Copy)]
pub struct Space {
    /// How many of Godot's units make one of the domain's.
    pub unit: f64,
    pub is_2d: bool,
}

impl Space {
    pub const PLAIN: Space = Space { unit: 1.0, is_2d: false };

    pub fn point(self, at: Vector3) -> [f64; 3] {
        at.to_array().map(|axis| f64::from(axis) / self.unit)
    }

    pub fn flat_point(self, at: Vector2) -> [f64; 3] {
        self.point(Vector3::new(at.x, at.y, 0.0))
    }

    pub fn as_point(self, vector: &Variant) -> Option<[f64; 3]> {
        match vector.get_type() {
            VariantType::VECTOR2 | VariantType::VECTOR2I => vector.try_to_relaxed().ok().map(|at| self.flat_point(at)),
            VariantType::VECTOR3 | VariantType::VECTOR3I => vector.try_to_relaxed().ok().map(|at| self.point(at)),
            _ => None,
        }
    }

    pub fn checked_point(self, vector: &Variant) -> Fallible<[f64; 3]> {
        Ok(self.as_point(vector).ok_or_else(|| format!("`{vector}` is no Vector2 or Vector3"))?)
    }

    pub fn points(self, list: &Variant) -> Fallible<Vec<[f64; 3]>> {
        let each = |list: Vec<Variant>| list.iter().map(|vector| self.checked_point(vector)).collect();
        if let Ok(flat) = list.try_to::<PackedVector2Array>() {
            Ok(flat.as_slice().iter().map(|at| self.flat_point(*at)).collect())
        } else if let Ok(deep) = list.try_to::<PackedVector3Array>() {
            Ok(deep.as_slice().iter().map(|at| self.point(*at)).collect())
        } else {
            each(
                list.try_to::<AnyArray>()
                    .map_err(|_| format!("`{list}` is no list of points"))?
                    .iter_shared()
                    .collect(),
            )
        }
    }

    pub fn vector(self, at: [f64; 3]) -> Variant {
        let [x, y, z] = at.map(|axis| (axis * self.unit) as f32);
        if self.is_2d { Vector2::new(x, y).to_variant() } else { Vector3::new(x, y, z).to_variant() }
    }
}

pub fn as_number(value: &Variant) -> Option<f64> {
    value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64)).ok()
}

pub fn is_text(value: &Variant) -> bool {
    matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME)
}

pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Variant)>) -> VarDictionary {
    let mut made = VarDictionary::new();
    fields.into_iter().for_each(|(key, value)| made.set(&key.to_variant(), &value));
    made
}

pub fn texts(all: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    all.into_iter().map(|text| GString::from(text.as_ref())).collect()
}

/// With the fields that the manual gives for its JSON.
pub fn serialized(data: &impl serde::Serialize) -> Fallible<Variant> {
    Ok(from_json(&serde_json::to_value(data)?))
}

fn from_json(json: &Json) -> Variant {
    match json {
        Json::Null => Variant::nil(),
        Json::Bool(flag) => flag.to_variant(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().to_variant(), |whole| whole.to_variant())
        }
        Json::String(text) => text.to_variant(),
        Json::Array(items) => items.iter().map(from_json).collect::<VarArray>().to_variant(),
        Json::Object(fields) => record(fields.iter().map(|(key, value)| (key.as_str(), from_json(value)))).to_variant(),
    }
}

/// `depth` ends a dictionary that holds itself.
pub fn to_toml(value: &Variant, depth: usize) -> Fallible<toml::Value> {
    let inner = |value: &Variant| to_toml(value, depth.checked_sub(1).ok_or("the declarations nest too deeply")?);
    Ok(if let Ok(flag) = value.try_to::<bool>() {
        flag.into()
    } else if let Ok(whole) = value.try_to::<i64>() {
        whole.into()
    } else if let Ok(number) = value.try_to::<f64>() {
        number.into()
    } else if is_text(value) {
        value.to_string().into()
    } else if let Ok(fields) = value.try_to::<AnyDictionary>() {
        let fields = fields.iter_shared().map(|(key, value)| Ok((key.to_string(), inner(&value)?)));
        toml::Value::Table(fields.collect::<Fallible<_>>()?)
    } else {
        let items = value.try_to::<AnyArray>().map_err(|_| format!("a domain cannot hold `{value}`"))?;
        toml::Value::Array(items.iter_shared().map(|item| inner(&item)).collect::<Fallible<_>>()?)
    })
}
