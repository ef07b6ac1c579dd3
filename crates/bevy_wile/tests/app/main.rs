//! The plugin in a real `App`.

mod assets;
mod debugger;
mod goods;
mod later;
mod members;
mod paths;
mod places;
mod saves;
mod senses;
mod steps;
mod support;
mod tavern;
mod teams;
