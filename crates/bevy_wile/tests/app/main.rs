//! The plugin in a real `App`.

mod assets;
mod debugger;
mod disabling;
mod goods;
mod later;
mod members;
mod paths;
mod places;
mod reflection;
mod saves;
mod senses;
mod steps;
mod support;
mod tavern;
mod teams;
