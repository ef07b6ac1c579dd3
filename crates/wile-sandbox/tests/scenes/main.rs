//! Scenes: who is in them, what happens to them, and what is expected of them.

mod cast;
mod expectations;
mod goods;
mod maps;
mod mistakes;
mod reloading;
mod script;
mod stand_ins;
mod support;
mod why_not;
