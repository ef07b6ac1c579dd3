//! The plugin in a real `App`.

mod assets;
mod debugger;
mod members;
mod saves;
mod senses;
mod steps;
mod support;
mod tavern;
