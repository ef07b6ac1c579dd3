//! The table behind each definition.

use toml::{Table, Value};

/// A field that takes a number, or an expression as text.
#[derive(Clone, Debug)]
pub struct Number(Value);

impl From<f64> for Number {
    fn from(number: f64) -> Number {
        Number(number.into())
    }
}

impl From<i32> for Number {
    fn from(number: i32) -> Number {
        Number(number.into())
    }
}

impl From<&str> for Number {
    fn from(expression: &str) -> Number {
        Number(expression.into())
    }
}

impl From<String> for Number {
    fn from(expression: String) -> Number {
        Number(expression.into())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fields(Table);

impl From<Fields> for Value {
    fn from(fields: Fields) -> Value {
        Value::Table(fields.0)
    }
}

impl Fields {
    pub fn set(mut self, field: &str, value: impl Into<Value>) -> Fields {
        self.0.insert(field.into(), value.into());
        self
    }

    pub fn number(self, field: &str, number: impl Into<Number>) -> Fields {
        self.set(field, number.into().0)
    }

    /// Adds to a list.
    pub fn push(mut self, field: &str, value: impl Into<Value>) -> Fields {
        if let Value::Array(items) = self.0.entry(field).or_insert_with(|| Value::Array(Vec::new())) {
            items.push(value.into());
        }
        self
    }

    /// Sets `field` in the table at `path`.
    pub fn set_in(mut self, path: &[&str], field: &str, value: impl Into<Value>) -> Fields {
        let Some((first, rest)) = path.split_first() else { return self.set(field, value) };
        let inner = match self.0.remove(*first) {
            Some(Value::Table(inner)) => Fields(inner),
            _ => Fields::default(),
        };
        self.set(first, inner.set_in(rest, field, value))
    }

    /// For a table of plain values: a line for each.
    pub fn to_lines(&self) -> String {
        self.0.to_string()
    }

    pub fn to_toml(&self, section: &str, name: &str) -> String {
        format!("{}\n", Fields::default().set_in(&[section], name, self.clone()).0)
    }
}
