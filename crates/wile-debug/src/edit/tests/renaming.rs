use std::fs;

use serde_json::json;

use super::{Fixture, but};

const NAMESAKES: &str = r#"
[facts]
bow = 0
weapon = { values = ["knife", "bow"] }
[kinds]
door.facts.open = false
chest.facts.open = false
[actions.bow]
target = "door"
requires = ["bow > 1", "weapon == bow", "not target.open"]
announce = { on = "start", text = "A bow: {bow}" }
[goals.bow]
target = "chest"
wants = "target.open"
does = "bow"
"#;

fn renamed(at: &str) -> String {
    let mut fixture = Fixture::with(&[("a.toml", NAMESAKES)]);
    fixture.change("rename", at, json!({ "to": "x" })).unwrap();
    fixture.drafted("a.toml").into()
}

#[test]
fn namesakes_are_left_alone() {
    let but = |changes: &[(&str, &str)]| but(NAMESAKES, changes);
    assert_eq!(renamed("facts.bow"), but(&[("bow = 0", "x = 0"), ("bow > 1", "x > 1"), ("{bow}", "{x}")]));
    assert_eq!(renamed("actions.bow"), but(&[("actions.bow", "actions.x"), ("does = \"bow", "does = \"x")]));
    assert_eq!(
        renamed("kinds.door.facts.open"),
        but(&[("door.facts.open", "door.facts.x"), ("not target.open", "not target.x")])
    );
}

#[test]
fn a_name_that_would_garble_conditions_is_refused() {
    let mut fixture = Fixture::with(&[("a.toml", NAMESAKES)]);
    for name in ["", "two words", "not", "1st", "weapon", "door"] {
        assert!(fixture.change("rename", "facts.bow", json!({ "to": name })).is_err(), "{name}");
    }
    assert_eq!(fixture.drafted("a.toml"), NAMESAKES);
}

#[test]
fn everything_in_the_examples_can_be_renamed_and_back() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    for example in ["ambush", "household", "tavern", "workshop"] {
        let read =
            |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?));
        let mut files: Vec<_> =
            fs::read_dir(format!("{examples}/{example}")).unwrap().flatten().filter_map(read).collect();
        files.retain(|(name, _)| name.ends_with(".toml"));
        files.sort_by_key(|(name, _)| name != "scene.toml");
        let mut fixture =
            Fixture::with(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
        let mut declarations = Vec::new();
        for (_, section, name, value) in fixture.draft.files.texts().unwrap().declarations() {
            if !matches!(section, "stand_ins" | "answers" | "shared") {
                declarations.push((section.to_owned(), name.to_owned()));
            }
            let facts = value["facts"].as_object().filter(|_| section == "kinds").into_iter().flatten();
            declarations.extend(facts.map(|(fact, _)| (format!("kinds.{name}.facts"), fact.clone())));
        }
        for (place, name) in declarations {
            fixture.change("rename", &format!("{place}.{name}"), json!({ "to": "fresh" })).unwrap();
            assert!(fixture.draft.mistakes.is_none(), "{example}: {place}.{name}: {:?}", fixture.draft.mistakes);
            fixture.change("rename", &format!("{place}.fresh"), json!({ "to": name })).unwrap();
            assert!(fixture.draft.files.buffers.iter().all(|buffer| !buffer.is_unsaved()), "{example}: {place}.{name}");
        }
    }
}

#[test]
fn a_name_that_would_change_what_an_expression_means_is_refused() {
    let file = r#"facts = { logs = 0, tool = { values = ["axe", "saw"] }, spare = { values = ["axe", "saw"] } }
sensors.near.default = 1
actions.walk = { moves = true, cost = "distance" }
actions.chop = { cost = "abs(near()) / success_rate", effects = ["logs += 1", "tool = spare"] }
"#;
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    let taken = [("facts.logs", "distance", 3), ("facts.logs", "success_rate", 4), ("facts.spare", "saw", 4)];
    for (at, name, line) in taken {
        let refusal = format!("It cannot be called `{name}`: that already means something else at a.toml:{line}.");
        assert_eq!(fixture.rename(at, name), Err(refusal));
    }
    assert!(fixture.rename("sensors.near", "abs").is_err());
    assert_eq!(fixture.drafted("a.toml"), file);

    // Where nothing else has that meaning, it is a name like any other.
    fixture.rename("facts.logs", "min").unwrap();
    fixture.rename("facts.min", "logs").unwrap();
    assert_eq!(fixture.drafted("a.toml"), file);
}

/// Each `@` is where the name stands.
#[track_caller]
fn assert_follows(section: &str, old: &str, file: &str) {
    let mut fixture = Fixture::with(&[("a.toml", &file.replace('@', old))]);
    fixture.rename(&format!("{section}.{old}"), "fresh").unwrap();
    assert_eq!(fixture.drafted("a.toml"), file.replace('@', "fresh"));
    fixture.rename(&format!("{section}.fresh"), old).unwrap();
    assert_eq!(fixture.drafted("a.toml"), file.replace('@', old));
}

#[test]
fn a_fact_is_followed_into_every_form_of_key_and_string() {
    let file = r#"# logs
facts.@ = 0
kinds.pile.facts.logs = 0
[actions.chop]
target = "pile"
keeps = """
  @ < 9 and\ttarget.logs > (@)"""
within = "@ + 1"
effects = '@ += 1'
options = [{ name = "near", within = 1, keeps = "@ >= 0" }]
[goals.stock]
wants = "@ > self.logs"
commitment = 2
[types.man]
facts.@ = 1
[agents]
ann.facts = { "@" = 2 }
nobody = { count = 0, facts.@ = 2 }
[objects]
heap = { kind = "pile", facts.logs = 1 }
[stand_ins.chop]
seconds = "@ + heap.logs"
[[script]]
time = 1
set = [{ ann.@ = "ann.@ + 1", heap.logs = 1 }, { "ann.@" = 1 }, "ann.@ = 0"]
[[expect]]
set = [{ ann.@ = 2, heap.logs = 3 }, { "self.@" = 1, @ = 1 }]
finally = "ann.@ > heap.logs"
"#;
    assert_follows("facts", "logs", file);
    assert_follows("facts", "logs", &file.replace('\n', "\r\n"));
}

#[test]
fn names_with_a_hyphen_are_followed_into_steps() {
    let file = r#"kinds.tree = {}
facts.best = { kind = "tree" }
actions.ACTION = { target = "tree", options = [{ name = "fell" }] }
actions.fell = {}
goals.work.does = "ACTION"
objects.OBJECT = { kind = "tree" }
objects.oak = { kind = "tree" }
agents.ann.facts.best = "OBJECT"
stand_ins.ACTION.seconds = 2
script = [{ time = 1, move.OBJECT = [1, 1], remove = "OBJECT" }]
[[expect]]
steps = ["ACTION:fell( OBJECT )", "ACTION(oak)", "fell"]
never = { action = "ACTION", target = "OBJECT" }
"#;
    assert_follows("actions", "fell-tree", &but(file, &[("ACTION", "@"), ("OBJECT", "far-oak")]));
    assert_follows("objects", "far-oak", &but(file, &[("ACTION", "fell-tree"), ("OBJECT", "@")]));
}

#[test]
fn a_group_is_followed_into_the_names_of_its_copies() {
    let file = r#"facts.fear = 0
agents = { @.count = 2, guard_9 = {} }
[[expect]]
agent = "@_2"
set = { @_1.fear = 1, guard_9.fear = 2 }
finally = "@_1.fear < guard_9.fear"
"#;
    assert_follows("agents", "guard", file);
}

#[test]
fn facts_that_one_expression_reads_are_renamed_together() {
    let file = r#"kinds = { door.facts.@ = false, chest.facts.@ = false, shop.facts.open = true }
actions.pry = { target = ["door", "chest"], effects = "target.@ = true" }
"#;
    assert_follows("kinds.door.facts", "open", file);
}

#[test]
fn a_mistake_stops_a_rename_only_if_it_hides_a_use() {
    let mut fixture =
        Fixture::with(&[("a.toml", "facts = { a = 0, b = 0 }\nactions.x.cost = \"a\"\nactions.y = {}\n")]);
    fixture.set("actions.y.cost", json!("wood + b"));
    let refusal = "Mend the mistakes first: they hide what `b` means at a.toml:3.";
    assert_eq!(fixture.rename("facts.b", "c"), Err(refusal.into()));
    fixture.rename("facts.a", "wood").unwrap();
    assert!(fixture.draft.mistakes.is_none());
}

#[test]
fn names_are_followed_into_places_ranges_and_answers() {
    let file = r#"facts = { SPOT = { place = true }, GAP = 2, FOE.kind = "KIND" }
kinds.KIND.facts.POST = { place = true }
sensors = { WANDER = { place = true }, SEES = { args = ["KIND", "place"], default = false } }
events.NOISE.effects = "SPOT = place"
actions.look = { target = "SPOT", within = "GAP + 1", beyond = "GAP", by_path = true }
actions.roam = { target = "WANDER()", when = "SEES(FOE, target)", announce = { on = "start", raise = "NOISE", at = "SPOT" } }
actions.guard = { target = "FOE.POST", announce = { on = "start", raise = "NOISE", at = "position(FOE)" } }
goals.flee = { target = "position(FOE)", beyond = "GAP * 2" }
agents.ann.facts = { SPOT = "RAT", FOE = "RAT" }
objects.RAT = { kind = "KIND", facts.POST = [1, 2] }
answers = { SEES = "in_sight(arg1.POST, arg2) and distance(self, RAT) > GAP", WANDER = "position(RAT)" }
script = [{ time = 1, raise = { event = "NOISE", at = [1, 1] }, set = "ann.SPOT = position(RAT)" }]
[[expect]]
seconds = 1
finally = "in_sight(ann, RAT.POST)"
"#;
    let names = [
        ("facts", "SPOT"),
        ("facts", "GAP"),
        ("facts", "FOE"),
        ("kinds", "KIND"),
        ("kinds.KIND.facts", "POST"),
        ("sensors", "WANDER"),
        ("sensors", "SEES"),
        ("events", "NOISE"),
        ("objects", "RAT"),
    ];
    for (section, name) in names {
        assert_follows(section, name, &file.replace(name, "@"));
    }
}

#[test]
fn a_sensor_takes_its_answer_with_it() {
    let file = "sensors = { near.default = 1, far.default = 2 }\nanswers.near = 3\nanswers.far = 4\n";
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    fixture.change("delete", "sensors.near", json!({})).unwrap();
    assert_eq!(fixture.drafted("a.toml"), "sensors = { far.default = 2 }\nanswers.far = 4\n");
}
