use serde_json::json;

use super::{Fixture, but};

const FILE: &str = r#"[facts]
fear = { min = 0, max = 9, default = 1 } # rises

[goals.melee]
# Close in.
cost = 20 # a guard would rather shoot
does = "club"

[actions.club]
cost = 6
when = "fear < 5" # brave
max_runs = 3

[agents.ann]
facts = { fear = 2 } # jumpy
speed = 2
"#;

#[test]
fn a_field_that_is_erased_and_set_again_has_its_place_and_comment() {
    for (at, value, old, new) in [
        ("goals.melee.cost", json!(25), "cost = 20", "cost = 25"),
        ("actions.club.cost", json!("fear"), "cost = 6", "cost = \"fear\""),
        ("actions.club.when", json!(["fear > 1"]), "fear < 5", "fear > 1"),
        ("facts.fear.max", json!(150), "max = 9", "max = 150"),
    ] {
        let mut fixture = Fixture::with(&[("a.toml", FILE)]);
        fixture.edit(at, json!("remove"));
        fixture.set("actions.club.max_runs", json!(4));
        fixture.set(at, value);
        assert_eq!(fixture.drafted("a.toml"), but(FILE, &[(old, new), ("max_runs = 3", "max_runs = 4")]));
    }
}

#[test]
fn so_has_one_that_goes_and_comes_with_its_table() {
    let mut fixture = Fixture::with(&[("a.toml", FILE)]);
    fixture.set("facts.fear", json!({ "min": 0, "default": 1 }));
    fixture.set("facts.fear", json!({ "min": 0, "default": 1, "max": 9 }));
    fixture.edit("agents.ann.facts", json!("remove"));
    fixture.set("agents.ann.facts.fear", json!(2));
    assert_eq!(fixture.drafted("a.toml"), FILE);
}

#[test]
fn a_node_that_picks_otherwise_keeps_its_list_as_written() {
    let file = "actions.a = {}\ngoals.g.does = \"a\"\n[graph.n]\nfirst = [\n  \"g\", # why\n]\nwhile = \"true\"\n";
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    fixture.edit("graph.n.first", json!({ "move_to": "cheapest" }));
    assert_eq!(fixture.drafted("a.toml"), but(file, &[("first", "cheapest")]));
}
