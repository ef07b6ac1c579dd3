use serde_json::json;

use super::{Fixture, MORE, ROOT};

#[test]
fn a_mistake_comes_with_the_path_of_its_field() {
    let mut fixture =
        Fixture::with(&[("a.toml", "\u{feff}facts = { \"größe\" = 1, b = { min = 0 } }\r\n[actions.a]\r\n")]);
    fixture.set("facts.b.max", json!("lots"));
    fixture.set("actions.a.options", json!([{ "name": "x" }, { "name": "y", "requires": ["größe > 1", "armd"] }]));
    fixture.change("create", "goals.g", json!({ "value": {} })).unwrap();
    let view = fixture.draft.view();
    let paths: Vec<_> = view["problems"].as_array().unwrap().iter().map(|problem| &problem["path"]).collect();
    let expected = json!([["facts", "b", "max"], ["actions", "a", "options", 1, "requires", 1], ["goals", "g"]]);
    assert_eq!(json!(paths), expected);
    assert_eq!(fixture.press("save"), Err("Mend the mistakes before you save.".into()));
}

#[test]
fn a_blank_file_is_an_empty_domain() {
    for start in ["", "# Mine"] {
        let mut fixture = Fixture::with(&[("a.toml", start)]);
        fixture.change("create", "facts.armed", json!({ "value": false })).unwrap();
        fixture.press("save").unwrap();
        let gap = if start.is_empty() { "" } else { "\n\n" };
        assert_eq!(fixture.on_disk("a.toml"), format!("{start}{gap}[facts]\narmed = false\n"));
    }
}

#[test]
fn a_new_declaration_goes_with_its_sort_or_in_the_file_named() {
    let mut fixture = Fixture::new();
    fixture.change("create", "actions.wait", json!({ "value": {} })).unwrap();
    fixture.change("create", "actions.hop", json!({ "value": {}, "file": "root.toml" })).unwrap();
    assert_eq!(fixture.drafted("more.toml"), format!("{MORE}\n[actions.wait]\n"));
    assert_eq!(fixture.drafted("root.toml"), format!("{ROOT}\n[actions.hop]\n"));
    assert_eq!(
        fixture.change("create", "kinds.armed", json!({ "value": {} })),
        Err("The name `armed` is taken.".into())
    );
}

#[test]
fn no_form_reaches_another_file() {
    let mut fixture = Fixture::with(&[("root.toml", ROOT), ("more.toml", MORE), ("other.toml", "")]);
    for file in [json!("other.toml"), json!(fixture.place("other.toml")), json!("./other.toml")] {
        assert!(fixture.change("create", "facts.x", json!({ "value": 1, "file": file })).is_err());
    }
    for at in ["include", "include.0"] {
        assert!(fixture.change("edit", at, json!({ "seen": null, "edit": { "set": "other.toml" } })).is_err());
    }
    fixture.press("save").unwrap();
    assert_eq!([fixture.on_disk("root.toml"), fixture.on_disk("other.toml")], [ROOT, ""]);
}

#[test]
fn changes_sent_together_are_made_all_or_none() {
    let mut fixture = Fixture::new();
    let seen = fixture.seen("actions.draw");
    let set = |name| json!({ "op": "edit", "path": ["actions", name, "cost"], "seen": seen, "edit": { "set": 5 } });
    let outcome = fixture.send(json!({ "do": "change", "changes": [set("draw"), set("gone")] }));
    assert_eq!(outcome, Err("`gone` is no longer there.".into()));
    assert_eq!(fixture.drafted("more.toml"), MORE);
}

#[test]
fn a_declaration_outlives_its_last_field() {
    let mut fixture = Fixture::with(&[("a.toml", "[kinds.bed.use]\ncost = 1\n")]);
    fixture.edit("kinds.bed.use", json!("remove"));
    assert_eq!(fixture.drafted("a.toml"), "[kinds.bed]\n");
}

#[test]
fn deleting_takes_it_out_of_lists_and_tunings() {
    let file = "[actions]\na = {}\nb = {}\n[types.t]\nactions = [\"a\", \"b\"]\ntune.actions.a.cost = 2\n[stand_ins]\na.seconds = 1\n";
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    fixture.change("delete", "actions.a", json!({})).unwrap();
    assert_eq!(fixture.drafted("a.toml"), "[actions]\nb = {}\n[types.t]\nactions = [\"b\"]\n[stand_ins]\n");
}

#[test]
fn typed_text_includes_only_the_projects_own_files() {
    let elsewhere = Fixture::with(&[("private.toml", "facts.secret = 1\n")]);
    let mut fixture =
        Fixture::with(&[("root.toml", ROOT), ("more.toml", MORE), ("own.toml", "facts.x = 1"), ("notes", "")]);
    let including = |file: &str| ROOT.replace("\"more.toml\"", &json!(["more.toml", file]).to_string());
    for file in [elsewhere.place("private.toml").to_str().unwrap(), "notes"] {
        fixture.type_text("root.toml", ROOT, &including(file)).unwrap();
        assert!(fixture.draft.mistakes.as_ref().unwrap().to_string().contains("the page can include only"));
        assert_eq!(fixture.draft.view()["files"].as_array().unwrap().len(), 2);
        fixture.press("undo").unwrap();
    }
    fixture.type_text("root.toml", ROOT, &including("own.toml")).unwrap();
    assert_eq!(fixture.drafted("own.toml"), "facts.x = 1");

    fixture.press("undo").unwrap();
    fixture.write("root.toml", &including(elsewhere.place("private.toml").to_str().unwrap()));
    assert_eq!(fixture.seen("facts.secret"), 1);
}

#[test]
fn typed_text_keeps_the_files_line_endings() {
    let file = "[facts]\r\na = 1\nb = 2\r\nc = 3\r\n";
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    fixture.type_text("a.toml", file, "[facts]\na = 1\nb = 5\nc = 3\nd = 4\n").unwrap();
    assert_eq!(fixture.drafted("a.toml"), "[facts]\r\na = 1\nb = 5\r\nc = 3\r\nd = 4\r\n");
}

#[test]
fn text_that_is_not_toml_is_kept_and_can_be_mended() {
    let mut fixture = Fixture::new();
    fixture.type_text("root.toml", ROOT, "[goals").unwrap();
    assert_eq!(fixture.draft.view()["readable"], false);
    assert_eq!(fixture.press("save"), Err("Mend the mistakes before you save.".into()));
    fixture.type_text("root.toml", "[goals", &format!("{ROOT}priority = 2\n")).unwrap();
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("root.toml"), format!("{ROOT}priority = 2\n"));
}

#[test]
fn a_check_finds_mistakes_and_changes_nothing() {
    let fixture = Fixture::new();
    let change = json!({ "op": "edit", "path": ["actions", "draw", "cost"], "seen": fixture.seen("actions.draw"), "edit": { "set": "amo" } });
    let (_, mistakes) = fixture.draft.check(&[serde_json::from_value(change).unwrap()]).unwrap();
    assert_eq!(mistakes.unwrap().problems()[0].message, "unknown name `amo`");
    assert_eq!(fixture.drafted("more.toml"), MORE);
}
