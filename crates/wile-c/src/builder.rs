//! Declares a domain in code, field by field.

use std::ffi::c_char;

use toml::{Table, Value};

use crate::domain::{Domain, give_domain};
use crate::pointers::{answer, free, handle, require, text, write_text};
use crate::status::{Checked, Status, fail, guard};

/// More than any field of a domain has.
const MAX_PARTS: usize = 12;

/// A domain being declared, for one thread at a time.
///
/// A path names a field of the file format, such as "actions.eat.cost". A number in it counts the items of a
/// list from 0, as in "actions.shoot.tasks.0.name". A path that ends with "+" adds an item: "actions.eat.effects.+".
pub struct Builder(Value);

/// Starts an empty domain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_new(out: *mut *mut Builder) -> Status {
    guard(|| answer(out, || Ok(Box::into_raw(Box::new(Builder(Table::new().into()))))))
}

/// Frees a builder, or does nothing with null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_free(builder: *mut Builder) {
    free(builder);
}

/// Sets a field to a name, an expression or other text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_text(builder: *mut Builder, path: *const c_char, value: *const c_char) -> Status {
    guard(|| set(builder, path, text(value, "value")?.into()))
}

/// Sets a field to a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_number(builder: *mut Builder, path: *const c_char, value: f64) -> Status {
    guard(|| set(builder, path, value.into()))
}

/// Sets a field to true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_bool(builder: *mut Builder, path: *const c_char, value: bool) -> Status {
    guard(|| set(builder, path, value.into()))
}

/// Sets a field to an empty table, as for a kind that has no facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_table(builder: *mut Builder, path: *const c_char) -> Status {
    guard(|| set(builder, path, Table::new().into()))
}

/// Sets a field to an empty list, as for a type that has no goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_list(builder: *mut Builder, path: *const c_char) -> Status {
    guard(|| set(builder, path, Value::Array(Vec::new())))
}

/// The declarations so far, as a domain file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_to_toml(
    builder: *const Builder,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    guard(|| write_text(&handle(builder, "builder")?.to_toml(), buffer, capacity, length))
}

/// Checks and compiles the domain. A mistake is shown on its line of `wile_builder_to_toml`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_builder_build(builder: *const Builder, out: *mut *mut Domain) -> Status {
    give_domain(out, || Ok(wile::Domain::parse(&handle(builder, "builder")?.to_toml())?))
}

impl Builder {
    /// A line for each declaration. `toml` would put tables after other values, and order breaks ties.
    fn to_toml(&self) -> String {
        let key = |name: &str| Value::from(name).to_string();
        let lines = self.0.as_table().into_iter().flatten().flat_map(|(section, body)| match body {
            Value::Table(entries) => {
                entries.iter().map(|(name, it)| format!("{}.{} = {it}\n", key(section), key(name))).collect()
            }
            _ => vec![format!("{} = {body}\n", key(section))],
        });
        lines.collect()
    }
}

unsafe fn set(builder: *mut Builder, path: *const c_char, value: Value) -> Checked {
    require(builder, "builder")?;
    let path = text(path, "path")?;
    let parts: Vec<_> = path.splitn(MAX_PARTS + 1, '.').collect();
    let result = if parts.len() > MAX_PARTS { Err("it is too long") } else { put(&mut (*builder).0, &parts, value) };
    result.map_err(|why| fail(Status::BadArgument, format_args!("cannot set `{path}`: {why}")))
}

fn is_index(part: &str) -> bool {
    part == "+" || part.parse::<usize>().is_ok()
}

/// What is missing is built apart and added last, so that a bad path changes nothing.
fn put(place: &mut Value, path: &[&str], value: Value) -> Result<(), &'static str> {
    let Some((part, rest)) = path.split_first() else {
        *place = value;
        return Ok(());
    };
    let fresh = |value| {
        let is_list = rest.first().is_some_and(|next| is_index(next));
        let mut inner = if is_list { Value::Array(Vec::new()) } else { Table::new().into() };
        put(&mut inner, rest, value).map(|()| inner)
    };
    match place {
        _ if part.is_empty() => Err("a part of it is empty"),
        Value::Table(table) if !is_index(part) => match table.get_mut(*part) {
            Some(inner) => put(inner, rest, value),
            None => fresh(value).map(|inner| drop(table.insert((*part).into(), inner))),
        },
        Value::Array(items) if is_index(part) => match part.parse().unwrap_or(items.len()) {
            index if index < items.len() => put(&mut items[index], rest, value),
            index if index == items.len() => fresh(value).map(|inner| items.push(inner)),
            _ => Err("it skips an item of a list"),
        },
        _ if is_index(part) => Err("it counts the items of what is not a list"),
        _ => Err("it names a field of what is not a table"),
    }
}
