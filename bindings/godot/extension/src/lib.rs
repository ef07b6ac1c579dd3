//! The native half of the Godot add-on: its domains, events and questions, and the `WileCore` that its nodes call.

#![cfg(feature = "engine")]

mod answers;
mod calls;
mod declarations;
mod domain;
mod event;
mod question;
mod roster;
mod values;

use godot::prelude::*;

struct Wile;

#[gdextension(entry_symbol = wile_godot_init)]
unsafe impl ExtensionLibrary for Wile {}

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// As a script's own error, so that Godot shows which line made the call.
fn complain(error: impl std::fmt::Display) {
    godot::global::push_error(&[format!("Wile: {error}").to_variant()]);
}
