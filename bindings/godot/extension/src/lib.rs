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

use godot::classes::Os;
use godot::prelude::*;

struct Wile;

#[gdextension(entry_symbol = wile_godot_init)]
unsafe impl ExtensionLibrary for Wile {
    /// One library serves the editor and exports, where the bindings would warn each player that it holds class help.
    fn on_stage_init(stage: InitStage) {
        const SUPPRESSED: &str = "GDRUST_SUPPRESSED_WARNINGS";
        if stage == InitStage::Servers && !Os::singleton().has_feature("editor") {
            let others = Os::singleton().get_environment(SUPPRESSED);
            Os::singleton().set_environment(SUPPRESSED, &format!("{others},RegisterDocsInExport"));
        }
    }
}

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// As a script's own error, so that Godot shows which line made the call.
fn complain(error: impl std::fmt::Display) {
    godot::global::push_error(&[format!("Wile: {error}").to_variant()]);
}
