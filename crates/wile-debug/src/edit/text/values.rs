//! Turns TOML into the JSON that the page reads, and the page's JSON into TOML.

use serde_json::{Map, Number, Value};
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use crate::edit::path::{Step, keys_of};

/// `None` if the text is not TOML.
pub fn read(text: &str) -> Option<Value> {
    DeTable::parse(text).ok().map(|table| from_table(table.get_ref()))
}

fn from_table(table: &DeTable<'_>) -> Value {
    table.iter().map(|(key, value)| (key.get_ref().to_string(), from_toml(value.get_ref()))).collect()
}

fn from_toml(value: &DeValue<'_>) -> Value {
    let or_text = |number: Option<Number>, text: &str| number.map_or_else(|| text.into(), Value::Number);
    match value {
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Integer(whole) => {
            or_text(i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(Number::from), whole.as_str())
        }
        DeValue::Float(float) => or_text(float.as_str().parse().ok().and_then(Number::from_f64), float.as_str()),
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| from_toml(item.get_ref())).collect(),
        DeValue::Table(table) => from_table(table),
    }
}

/// Like `==`, but `1.0` is `1`, as it is to the page.
pub fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

/// A list of strings, or one string.
pub fn names_in(value: &Value) -> Vec<&str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str).collect()
}

pub fn key(name: &str) -> String {
    name.to_toml_key()
}

/// A key in the place of `old`, which is `written` so. Quotes that it did not need stay.
pub fn key_in_place_of(written: &str, old: &str, new: &str) -> String {
    if written != old && key(old) == old { in_place_of(written, &new.into()) } else { key(new) }
}

pub fn dotted(path: &[Step]) -> String {
    keys_of(path).into_iter().map(key).collect::<Vec<_>>().join(".")
}

pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) if !fields.is_empty() => {
            let pairs: Vec<_> =
                fields.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        _ => value.to_string(),
    }
}

/// A value in the place of `old`, in the same sort of quotes if they can hold it.
pub fn in_place_of(old: &str, value: &Value) -> String {
    let literal = value.as_str().filter(|_| old.starts_with('\''));
    let literal = literal.and_then(|text| TomlStringBuilder::new(text).as_literal());
    literal.map_or_else(|| inline(value), |text| text.to_toml_value())
}

/// A `key = value` under a header. A list of tables gets a line for each.
pub fn line(key: &str, value: &Value) -> String {
    match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            format!("{key} = [\n{}]", items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>())
        }
        _ => format!("{key} = {}", inline(value)),
    }
}

pub fn block(header: String, fields: &Map<String, Value>) -> String {
    fields.iter().fold(header, |block, (name, value)| format!("{block}\n{}", line(&key(name), value)))
}
