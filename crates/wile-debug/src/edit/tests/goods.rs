use serde_json::json;

use super::{Fixture, but};

const FORGE: &str = r#"
facts = { bag = { per = "item" }, vault = { per = "item", shared = true } }
derived = { load = "sum(item, bag[it])", laden = "load > 3" }
kinds = { item = {}, recipe.facts.needs = { per = "item" } }
actions.craft = { with.r = { target = "recipe", when = "not laden" }, requires = "bag >= r.needs", cooldown = "load" }
goals.work = { with.r = "recipe", does = "craft" }
shared.vault = { ore = 5 }
agents.ann.facts.bag = { ore = 2, coal = 1 }
objects = { ore.kind = "item", coal.kind = "item", ingot = { kind = "recipe", facts.needs = { ore = 1 } } }
expect = [{ seconds = 1, finally = ["ann.bag[ore] == 2", "ann.load == 3"] }]
"#;

fn forge() -> Fixture {
    Fixture::with(&[("a.toml", FORGE)])
}

#[test]
fn a_rename_follows_into_entries_further_targets_and_derived_facts() {
    let renamed = [
        ("objects.ore", vec![(" ore", " x"), ("[ore]", "[x]")]),
        ("facts.bag", vec![("bag", "x")]),
        ("facts.vault", vec![("vault", "x")]),
        ("derived.load", vec![("load", "x")]),
        ("derived.laden", vec![("laden", "x")]),
        ("kinds.item", vec![("item", "x")]),
        ("kinds.recipe", vec![("recipe", "x")]),
        ("kinds.recipe.facts.needs", vec![("needs", "x")]),
    ];
    for (at, changes) in renamed {
        let mut fixture = forge();
        fixture.rename(at, "x").unwrap_or_else(|refusal| panic!("{at}: {refusal}"));
        assert_eq!(fixture.drafted("a.toml"), but(FORGE, &changes), "{at}");
    }
}

#[test]
fn a_name_that_a_derived_fact_or_a_further_target_has_is_refused() {
    let mut fixture = forge();
    let taken = [("facts.bag", "load"), ("derived.load", "vault"), ("kinds.item", "laden"), ("derived.load", "r")];
    for (at, name) in taken.into_iter().chain([("derived.load", "not")]) {
        assert!(fixture.rename(at, name).is_err(), "{at} to {name}");
    }
    assert_eq!(fixture.drafted("a.toml"), FORGE);
}

#[test]
fn a_derived_fact_is_made_changed_and_deleted_and_an_item_takes_its_entries_along() {
    let mut fixture = forge();
    fixture.change("create", "derived.idle", json!({ "value": "false" })).unwrap();
    fixture.set("derived.idle", json!("load == 0"));
    assert_eq!(fixture.drafted("a.toml"), but(FORGE, &[(r#"> 3" }"#, r#"> 3", idle = "load == 0" }"#)]));
    fixture.change("delete", "derived.idle", json!({})).unwrap();
    fixture.change("delete", "objects.coal", json!({})).unwrap();
    assert_eq!(fixture.drafted("a.toml"), but(FORGE, &[(", coal = 1", ""), (r#" coal.kind = "item","#, "")]));
}
