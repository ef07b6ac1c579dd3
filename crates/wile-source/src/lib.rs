//! Reads Wile's TOML files into one tree that remembers where each value stood.
//!
//! Domains and scenes share this reader, so their mistakes are reported alike. Only
//! [`LoadError`] and [`Problem`], which `wile` re-exports, are stable.

mod accents;
mod allowance;
mod brevity;
mod document;
mod error;
mod file;
mod mention;
mod node;
mod print;
mod report;
mod suggest;
mod syntax;
mod warning;

pub use accents::{composed, in_any_form};
pub use brevity::{listed, shortened};
pub use document::{Document, SCENE_SECTIONS};
pub use error::{LoadError, Problem};
pub use file::{File, included_path, is_blank, read_from_disk};
pub use mention::{Meaning, Mention, range_in};
pub use node::{Data, Entry, Node, Span};
pub use report::Report;
pub use suggest::{decimal_comma_help, nearest_name};
pub use warning::Warning;
