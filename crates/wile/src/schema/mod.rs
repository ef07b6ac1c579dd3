//! The file format as data: each table, its fields, what they hold and what they mean.

mod behaviors;
mod domain;
mod jobs;
mod scene;

pub use scene::{EVENTS, OUTCOMES};

/// A sort of table in a file.
#[derive(Debug)]
pub struct Table {
    /// Such as `action` or `stand_in`.
    pub name: &'static str,
    /// Its fields, in groups that tables share.
    groups: &'static [&'static [Field]],
    /// The fields that it must have.
    pub required: &'static [&'static str],
}

/// One field of a table.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Field {
    pub name: &'static str,
    pub holds: Holds,
    pub description: &'static str,
}

/// What a field accepts.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Holds {
    Flag,
    /// From the first to the second.
    Number(f64, f64),
    Whole(f64, f64),
    Text,
    /// A number of at least this, or an expression.
    Expression(f64),
    /// Text, or a plain `true` or `false`.
    Condition,
    /// A flag, a number, a name or a position.
    Value,
    Position,
    Choice(&'static [&'static str]),
    /// A list, or one item alone.
    List(&'static Holds),
    /// A table whose keys are the user's names.
    Named(&'static Holds),
    /// The [`Table`] of this name.
    Table(&'static str),
    Either(&'static [Holds]),
}

const MOST: f64 = 1e12;
const NUMBER: Holds = Holds::Number(-MOST, MOST);
const AMOUNT: Holds = Holds::Number(0.0, MOST);
const TEXTS: Holds = Holds::List(&Holds::Text);
const CONDITIONS: Holds = Holds::List(&Holds::Condition);
const VALUES: Holds = Holds::Named(&Holds::Value);

/// A fact that has `per` takes a table, with a number for each item.
const STARTING_VALUES: Holds = Holds::Named(&Holds::Either(&[Holds::Value, Holds::Named(&NUMBER)]));

const fn field(name: &'static str, holds: Holds, description: &'static str) -> Field {
    Field { name, holds, description }
}

impl Table {
    /// The top level of a file.
    pub const FILE: Table = Table { name: "file", groups: &[domain::SECTIONS, scene::SECTIONS], required: &[] };

    /// Every sort of table below the top level.
    pub fn all() -> impl Iterator<Item = &'static Table> {
        [domain::TABLES, behaviors::TABLES, jobs::TABLES, scene::TABLES].into_iter().flatten()
    }

    /// Its fields.
    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.groups.iter().copied().flatten()
    }
}

/// What a field of a [`Table`] means, as in `field_description("action", "within")`.
pub fn field_description(table: &str, field: &str) -> Option<&'static str> {
    let table = Table::all().chain([&Table::FILE]).find(|known| known.name == table)?;
    table.fields().find(|known| known.name == field).map(|known| known.description)
}
