//! Each rule on made-up sources that break it, and on their near misses.

use wile_layers::Crate;

fn made_of(files: &[(&str, &str)]) -> Crate {
    Crate::read(&|wanted| files.iter().find(|(file, _)| *file == wanted).map(|(_, text)| text.to_string()))
}

/// `b` uses `a`, so any use of `b` in `a` closes a circle.
fn pair(a: &str) -> Crate {
    made_of(&[
        ("lib.rs", "mod a;\n\nmod b;\npub use b::B as Renamed; pub use b::*; pub use other::Foreign;"),
        ("a.rs", a),
        ("b/mod.rs", "mod inner; pub use inner::{B, Made}; use crate::a::A;"),
        ("b/inner.rs", "pub struct B; declare!(Made);"),
    ])
}

#[test]
fn a_circle_is_named_with_the_place_of_each_edge() {
    let found = made_of(&[
        ("lib.rs", "mod a; mod b; mod c; mod d;"),
        ("a.rs", "use crate::{b::B, d::D};"),
        ("b.rs", "\nuse crate::c::C;"),
        ("c.rs", "use crate::a::A;"),
        ("d.rs", ""),
    ]);
    let circle = "a -> b -> c -> a\n  a uses b at a.rs:1 (B)\n  b uses c at b.rs:2 (C)\n  c uses a at c.rs:1 (A)";
    assert_eq!(found.circles(""), [circle]);
}

#[test]
fn a_use_is_seen_however_it_is_spelled() {
    for a in [
        "use crate::b;",
        "use crate::b::{self as c};",
        "use crate::b::*;",
        "use super::b::B;",
        "use crate::Renamed;",
        "use crate::B;",
        "use crate::Made;",
        "use crate::*; fn f(_: B) {}",
        "fn f() { use crate::b::B; }",
        "fn f() -> Vec<crate::B> {}",
        "fn f() { self::super::B::new(); }",
        "fn f() { println!(\"{}\", (crate::b::B)); }",
        "macro_rules! m { () => { $crate::Renamed } }",
        "mod deep { use super::super::b::B; }",
    ] {
        assert_eq!(pair(a).circles("").len(), 1, "{a}");
    }
}

#[test]
fn what_only_looks_like_a_use_is_not_one() {
    for a in [
        "/// [`crate::b::B`]\nconst TEXT: &str = \"crate::b::B\";",
        "use other::b::B;",
        "use crate::Foreign;",
        "use crate::*; fn f(b: u8) -> u8 { b }",
        "use crate::*; struct B; fn f(_: B) {}",
        "mod b { pub struct B; } use b::B;",
        "#[cfg(test)] mod tests { use crate::b::B; }",
    ] {
        assert_eq!(pair(a).circles(""), [""; 0], "{a}");
    }
}

fn folder(own: &str, low: &str) -> Crate {
    made_of(&[
        ("lib.rs", "mod plan;"),
        ("plan/mod.rs", &format!("mod high; mod low; pub use high::High; pub use low::Low; pub struct Step; {own}")),
        ("plan/high/mod.rs", "use crate::plan::{Low, Step}; pub(in crate::plan) struct High;"),
        ("plan/low.rs", low),
    ])
}

#[test]
fn a_folder_may_re_export_its_children() {
    assert_eq!(folder("", "pub struct Low;").circles("plan"), [""; 0]);
}

#[test]
fn a_circle_in_a_folder_is_followed_through_its_re_exports() {
    let found = folder("", "use super::High;");
    let circle =
        "high -> low -> high\n  high uses low at plan/high/mod.rs:1 (Low)\n  low uses high at plan/low.rs:1 (High)";
    assert_eq!(found.circles("plan"), [circle]);
    assert_eq!(found.circles(""), [""; 0]);
}

#[test]
fn the_code_in_a_folders_own_file_can_be_part_of_a_circle() {
    let circles = folder("fn f(_: High) {}", "").circles("plan");
    assert!(matches!(&circles[..], [only] if only.starts_with("high -> plan/mod.rs -> high\n")), "{circles:?}");
}

#[test]
#[should_panic = "there is no module `planner`"]
fn a_rule_for_a_folder_that_is_gone_does_not_pass() {
    folder("", "").circles("planner");
}

#[test]
fn a_module_uses_only_its_own_group_and_those_above() {
    let faults = |lib| made_of(&[("lib.rs", lib), ("a.rs", "use crate::b::B;"), ("b.rs", "")]).uses_against_the_order();
    assert_eq!(faults("mod a;\n\nmod b;"), ["a uses b at a.rs:1 (B)"]);
    assert_eq!(faults("mod b;\n\nmod a;"), [""; 0]);
    assert_eq!(faults("mod a;\n#[doc(hidden)]\npub mod b;"), [""; 0]);
}

#[test]
fn only_a_glob_of_the_root_is_refused() {
    for a in ["use crate::*;", "use crate::{b, *};", "use super::*;"] {
        assert_eq!(pair(a).globs_of_the_root(), ["a.rs:1 imports all of the crate's root"], "{a}");
    }
    assert_eq!(pair("use crate::b::*; enum E {} use E::*; mod tests { use super::*; }").globs_of_the_root(), [""; 0]);
}

#[test]
fn a_type_gains_methods_only_in_its_folder() {
    for a in ["impl crate::b::B {}", "use crate::Renamed; impl<'w> Renamed<'w> {}"] {
        assert_eq!(pair(a).impls_outside("B", "b"), ["a.rs:1 adds methods to B"], "{a}");
        assert_eq!(pair(a).impls_outside("B", "a"), [""; 0], "{a}");
    }
    assert_eq!(pair("impl Clone for crate::B {}").impls_outside("B", "b"), [""; 0]);
}

#[test]
fn types_of_any_sort_may_not_share_a_name() {
    for a in ["struct B;", "enum B {}", "trait B {}", "type B = u8;", "fn f() { struct B; }"] {
        assert_eq!(pair(a).shared_type_names(), ["B is defined at a.rs:1, b/inner.rs:1"], "{a}");
    }
    assert_eq!(pair("enum A { B } impl T for A { type B = u8; }").shared_type_names(), [""; 0]);
}
