//! `wile schema`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use wile::inspect::{Holds, Table};

use crate::Answer;
use crate::json::number;

/// The loader takes numbers and flags in quotes too.
const QUOTED_NUMBER: &str = r"^\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\s*$";
const QUOTED_FLAG: &str = r"^\s*(true|false)\s*$";

pub fn run(out: &mut dyn Write) -> Answer {
    // Draft 7 is the latest that all the common TOML editors know.
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Wile",
        "description": "A domain, a scene, or both.",
    });
    let definitions: Map<_, _> = Table::all().map(|table| (table.name.into(), table_schema(table))).collect();
    if let (Some(schema), Value::Object(file)) = (schema.as_object_mut(), table_schema(&Table::FILE)) {
        schema.extend(file);
        schema.insert("definitions".into(), definitions.into());
    }
    serde_json::to_writer_pretty(&mut *out, &schema).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(true)
}

fn table_schema(table: &Table) -> Value {
    let properties = table.fields().map(|field| {
        let mut schema = match value_schema(&field.holds) {
            // Whatever stands beside a `$ref` is ignored.
            reference if reference.get("$ref").is_some() => json!({ "allOf": [reference] }),
            schema => schema,
        };
        schema["description"] = field.description.into();
        (field.name.to_string(), schema)
    });
    let mut schema =
        json!({ "type": "object", "properties": properties.collect::<Map<_, _>>(), "additionalProperties": false });
    if !table.required.is_empty() {
        schema["required"] = table.required.into();
    }
    schema
}

fn value_schema(holds: &Holds) -> Value {
    let bounded = |sort: &str, least: f64, most: f64| json!({ "type": [sort, "string"], "minimum": number(least), "maximum": number(most), "pattern": QUOTED_NUMBER });
    match *holds {
        Holds::Flag => json!({ "type": ["boolean", "string"], "pattern": QUOTED_FLAG }),
        Holds::Number(least, most) => bounded("number", least, most),
        Holds::Whole(least, most) => bounded("integer", least, most),
        Holds::Text => json!({ "type": "string" }),
        Holds::Expression(least) => json!({ "type": ["number", "string"], "minimum": number(least) }),
        Holds::Condition => json!({ "type": ["string", "boolean"] }),
        Holds::Value => {
            json!({ "anyOf": [{ "type": ["boolean", "number", "string"] }, value_schema(&Holds::Position)] })
        }
        Holds::Position => {
            json!({ "type": "array", "items": bounded("number", -1e12, 1e12), "minItems": 2, "maxItems": 3 })
        }
        Holds::Choice(names) => json!({ "type": "string", "enum": names }),
        Holds::List(item) => json!({ "anyOf": [{ "type": "array", "items": value_schema(item) }, value_schema(item)] }),
        Holds::Named(item) => json!({ "type": "object", "additionalProperties": value_schema(item) }),
        Holds::Table(name) => json!({ "$ref": format!("#/definitions/{name}") }),
        Holds::Either(choices) => json!({ "anyOf": choices.iter().map(value_schema).collect::<Vec<_>>() }),
    }
}
