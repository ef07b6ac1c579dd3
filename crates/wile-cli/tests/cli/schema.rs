use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, project_files, wile};

/// Gives what the schema finds wrong with a TOML text.
fn validator() -> impl Fn(&str) -> Option<String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:wile", wile("schema").json()).unwrap();
    let schema = compiler.compile("urn:wile", &mut schemas).unwrap();
    move |text| {
        schemas.validate(&toml::from_str::<Value>(text).unwrap(), schema).err().map(|error| format!("{error:#}"))
    }
}

#[test]
fn every_file_of_the_project_is_valid() {
    let complaint = validator();
    for file in ["examples", "crates", "benches/scenes"].into_iter().flat_map(project_files) {
        assert_eq!(complaint(&std::fs::read_to_string(&file).unwrap()), None, "{file}");
    }
}

#[test]
fn the_short_and_quoted_forms_that_load_are_valid() {
    let text = "include = 'guard.toml'
        actions.hum = { when = true, cooldown = '1.5', enabled = 'true', announce = { on = 'start', text = 'Hm' } }
        expect = { set.raider.dead = true, never.event = 'gave_up' }";
    assert_eq!(Folder::new().with("s.toml", text).wile("check s.toml").status, 0);
    assert_eq!(validator()(text), None);
}

#[test]
fn typical_mistakes_are_invalid_as_they_are_for_the_loader() {
    let complaint = validator();
    for text in [
        "action.a = {}",
        "format = 2",
        "facts.weapon = 'bow'",
        "facts.n = { default = 0, personal = true }",
        "actions.a.preconditions = []",
        "actions.a.cost = -1",
        "actions.a.retry_after = 'soon'",
        "actions.a.cooldown = -1",
        "actions.a.with = 'recipe'",
        "facts.n = { per = true }",
        "derived.night = { when = 'x' }",
        "actions.a.moves = 'yes'",
        "actions.a.effects = { armed = true }",
        "actions.a.options = [{ cost = 1 }]",
        "actions.a.announce = [{ on = 'begin', text = 'Hi' }]",
        "types.t.tune.actions.a.priority = 1",
        "agents.a.at = [1]",
        "objects.o.at = [1, 2]",
        "stand_ins.a.success = 80",
        "script = [{ set = 'x = 1' }]",
        "expect = [{ happens = [{ event = 'started' }] }]",
    ] {
        assert!(complaint(text).is_some(), "{text}");
        assert_eq!(Folder::new().with("s.toml", text).wile("check s.toml").status, 2, "{text}");
    }
}

/// What the loader offers in place of `qqqqqqqq`.
fn offered(text: &str) -> BTreeSet<String> {
    let errors = Folder::new().with("s.toml", text).wile("check s.toml --json").json()["errors"].clone();
    let is_about_it = |error: &&Value| error["message"].as_str().unwrap().contains("qqqqqqqq");
    let help = errors.as_array().unwrap().iter().find(is_about_it).expect(text)["help"].as_str().unwrap();
    help.strip_prefix("expected one of: ").expect(help).split(", ").map(String::from).collect()
}

#[test]
fn each_table_has_the_loaders_fields_and_describes_them() {
    let schema = wile("schema").json();
    let paths = [
        ("fact", "facts.f"),
        ("kind_fact", "kinds.k.facts.f"),
        ("kind", "kinds.k"),
        ("sensor", "sensors.s"),
        ("event", "events.e"),
        ("node", "graph.n"),
        ("type", "types.t"),
        ("tune", "types.t.tune"),
        ("action", "actions.a"),
        ("action_option", "actions.a.options"),
        ("use", "kinds.k.use"),
        ("use_option", "kinds.k.use.options"),
        ("goal", "goals.g"),
        ("goal_option", "goals.g.options"),
        ("further_target", "actions.a.with.r"),
        ("task", "actions.a.tasks"),
        ("announcement", "actions.a.announce"),
        ("job", "jobs.j"),
        ("role", "jobs.j.roles.r"),
        ("agent", "agents.a"),
        ("object", "objects.o"),
        ("stand_in", "stand_ins.a"),
        ("cue", "script"),
        ("addition", "script.add"),
        ("raise", "script.raise"),
        ("expect", "expect"),
        ("pattern", "expect.never"),
    ];
    assert_eq!(schema["definitions"].as_object().unwrap().len(), paths.len());
    let tables = paths.map(|(name, path)| (&schema["definitions"][name], format!("{path} = {{ qqqqqqqq = 1 }}")));
    for (table, text) in tables.into_iter().chain([(&schema, "qqqqqqqq = 1".into())]) {
        let fields = table["properties"].as_object().unwrap();
        assert_eq!(fields.keys().cloned().collect::<BTreeSet<_>>(), offered(&text), "{text}");
        assert!(fields.values().all(|field| field["description"].as_str().is_some_and(|words| words.ends_with('.'))));
        assert_eq!(table["additionalProperties"], false);
    }
}

#[test]
fn each_choice_has_the_loaders_words() {
    let schema = wile("schema").json();
    for (table, path, field) in [
        ("announcement", "actions.a.announce", "on"),
        ("expect", "expect", "status"),
        ("pattern", "expect.never", "event"),
        ("pattern", "expect.never", "outcome"),
        ("pattern", "expect.never", "reason"),
    ] {
        let words = schema["definitions"][table]["properties"][field]["enum"].clone();
        assert_eq!(
            serde_json::from_value::<BTreeSet<String>>(words).unwrap(),
            offered(&format!("{path}.{field} = 'qqqqqqqq'"))
        );
    }
}
