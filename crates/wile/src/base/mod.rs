//! What every other part builds on: ids, numbers, names and their declarations.

pub(crate) mod error;
pub(crate) mod geometry;
pub(crate) mod ids;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod value;
pub(crate) mod vocabulary;
