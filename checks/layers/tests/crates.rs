//! Holds Wile's crates to the rules.

use std::fs;
use std::path::Path;

use wile_layers::Crate;

/// The folders of `crates/wile/src` whose children must point one way too.
const LAYERED_FOLDERS: [&str; 1] = ["plan"];

fn read(name: &str) -> Crate {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates").join(name).join("src");
    Crate::read(&|file| fs::read_to_string(src.join(file)).ok())
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn the_core_has_no_circle() {
    assert_none(read("wile").circles(""));
}

#[test]
fn the_core_keeps_the_order_it_states() {
    assert_none(read("wile").uses_against_the_order());
}

#[test]
fn the_layered_folders_of_the_core_have_no_circle() {
    let core = read("wile");
    assert_none(LAYERED_FOLDERS.iter().flat_map(|folder| core.circles(folder)).collect());
}

#[test]
fn the_core_names_what_it_imports() {
    assert_none(read("wile").globs_of_the_root());
}

#[test]
fn only_the_world_adds_methods_to_present() {
    assert_none(read("wile").impls_outside("Present", "world"));
}

#[test]
fn no_two_types_of_the_core_share_a_name() {
    assert_none(read("wile").shared_type_names());
}

fn faults(name: &str) -> Vec<String> {
    let found = read(name);
    [found.circles(""), found.uses_against_the_order(), found.globs_of_the_root(), found.shared_type_names()].concat()
}

#[test]
fn the_sandbox_keeps_the_rules() {
    assert_none(faults("wile-sandbox"));
}

#[test]
fn the_debugger_keeps_the_rules() {
    assert_none(faults("wile-debug"));
}
