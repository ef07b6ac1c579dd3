//! The Edit tab of a game that answers sensors and paths itself.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value as Json, json};
use tempfile::TempDir;
use wile::{AgentDef, AgentId, Domain, Game, ObjectDef, PathQuestion, Runtime, SensorId, SensorQuestion, Value};
use wile_debug::Debugger;

use crate::client::{Client, eventually};

const DOMAIN: &str = r#"[facts]
thirst = { default = 80, max = 200 }

[kinds.well]

[sensors.is_clean]
args = "well"
default = true

[actions.walk]
moves = true
cost = "distance"

[actions.drink]
target = "well"
within = 1 # at arm's length
effects = "thirst = 0"

[goals.quench]
wants = "thirst < 10"
"#;

/// By a well's `user_data`: its name, how far it is, the length of the way there, and whether it is clean.
const WELLS: [(&str, f64, Option<f64>, bool); 4] = [
    ("walled_in", 2.0, None, true),
    ("round_the_lake", 3.0, Some(50.0), true),
    ("foul", 5.0, Some(5.0), false),
    ("far", 20.0, Some(20.0), true),
];

struct Village {
    is_clean: SensorId,
}

impl Game for Village {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        (question.sensor == self.is_clean).then(|| Value::Bool(WELLS[question.args[0].user_data as usize].3))
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        WELLS[path.to.user_data as usize].2
    }
}

struct Playing {
    ai: Runtime,
    ada: AgentId,
    village: Village,
    debugger: Debugger,
    client: Client,
    file: PathBuf,
    _folder: TempDir,
}

impl Playing {
    fn start(text: &str) -> Playing {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("domain.toml");
        fs::write(&file, text).unwrap();
        let mut ai = Runtime::new(Domain::parse(text).unwrap());
        for (index, (name, x, ..)) in WELLS.into_iter().enumerate() {
            ai.add_object(ObjectDef::of("well").name(name).at([x, 0.0]).user_data(index as u64)).unwrap();
        }
        let ada = ai.spawn(AgentDef::new().name("ada")).unwrap();
        let village = Village { is_clean: ai.domain().sensor("is_clean").unwrap() };
        let mut debugger = Debugger::serve(0).unwrap();
        debugger.edit(&file).unwrap();
        Playing { client: Client::of(&debugger.url()), ai, ada, village, debugger, file, _folder: folder }
    }

    /// Plays frames until Ada walks to this well.
    #[track_caller]
    fn play_until_heading_for(&mut self, well: &str) {
        eventually(|| {
            self.debugger.update(&mut self.ai);
            self.ai.tick(0.1, &self.village).unwrap();
            let target = self.ai.current_run(self.ada).unwrap().and_then(|run| run.target);
            target.is_some_and(|target| WELLS[target.user_data as usize].0 == well)
        });
    }

    fn send(&self, request: Json) -> Json {
        self.client.post("draft", request).json()
    }

    /// The change that sets a field of a declaration, as the page has it now.
    fn setting(&self, path: [&str; 3], value: Json) -> Json {
        let draft = self.client.get("draft");
        let is_it = |item: &&Json| item["section"] == path[0] && item["name"] == path[1];
        let seen = &draft["items"].as_array().unwrap().iter().find(is_it).unwrap()["value"];
        json!([{ "op": "edit", "path": path, "seen": seen, "edit": { "set": value } }])
    }

    fn set(&self, path: [&str; 3], value: Json) -> Json {
        self.send(json!({ "do": "change", "changes": self.setting(path, value) }))
    }

    fn review(&self) -> Json {
        eventually(|| self.client.get("draft")["review"]["is_done"] == true);
        self.client.get("draft")["review"].take()
    }
}

#[test]
fn edits_from_the_page_and_the_disk_are_planned_with_the_games_own_answers() {
    let mut game = Playing::start(DOMAIN);
    game.play_until_heading_for("foul");
    game.set(["actions", "drink", "requires"], json!("is_clean(target)"));
    game.play_until_heading_for("far");

    let on_disk = DOMAIN.replace("within = 1", "abort_when = \"distance(self, target) > 10\"\nwithin = 1");
    fs::write(&game.file, &on_disk).unwrap();
    game.play_until_heading_for("round_the_lake");
    assert_eq!(game.send(json!({ "do": "save" }))["remark"], "Saved.");
    let both = on_disk.replace("= 0\"\n", "= 0\"\nrequires = \"is_clean(target)\"\n");
    assert_eq!(fs::read_to_string(&game.file).unwrap(), both);

    game.send(json!({ "do": "undo" }));
    game.play_until_heading_for("foul");
}

#[test]
fn neither_a_mistake_nor_a_value_that_is_being_typed_reaches_the_game() {
    let mut game = Playing::start(DOMAIN);
    let check = |max| json!({ "do": "check", "changes": game.setting(["facts", "thirst", "max"], json!(max)) });
    assert_eq!(game.send(check(1))[0]["path"], json!(["facts", "thirst", "default"]));
    assert_eq!(game.send(check(90)), json!([]));
    let draft = game.set(["actions", "drink", "when"], json!("is_clear(target)"));
    assert_eq!(draft["problems"][0]["path"], json!(["actions", "drink", "when"]));

    let domain = game.ai.domain().clone();
    game.play_until_heading_for("foul");
    assert!(wile::inspect::is_same(&domain, game.ai.domain()));
}

#[test]
fn a_request_that_was_meant_for_another_server_is_not_carried_out() {
    let earlier = Playing::start(DOMAIN).send(json!({ "do": "undo" }))["session"].take();
    let game = Playing::start(DOMAIN);
    let changes = game.setting(["actions", "drink", "cost"], json!(3));
    let draft = game.send(json!({ "do": "change", "changes": changes, "session": earlier }));
    assert_ne!(draft["session"], earlier);
    assert_eq!(draft["files"][0]["text"], DOMAIN);
    assert_eq!(game.send(json!({ "do": "save" }))["remark"], "There was nothing to save.");
}

#[test]
fn a_scenes_tables_are_renamed_and_checked_though_the_game_does_not_read_them() {
    let scene = "[objects]\nspring.kind = \"well\"\n\n[[expect]]\nsteps = [\"drink(spring)\"]\ncost = 1\n";
    let game = Playing::start(&format!("{DOMAIN}{scene}"));
    let rename = json!({ "op": "rename", "path": ["actions", "drink"], "to": "sip" });
    let draft = game.send(json!({ "do": "change", "changes": [rename] }));
    assert_eq!(draft["files"][0]["text"], format!("{DOMAIN}{scene}").replace("drink", "sip"));
    assert_eq!(game.review(), json!({ "is_done": true, "warnings": [], "failures": [], "passed": 1 }));

    game.set(["actions", "sip", "cost"], json!(4));
    game.send(json!({ "do": "change", "changes": [{ "op": "create", "path": ["facts", "idle"], "value": 0 }] }));
    let review = game.review();
    assert_eq!(review["warnings"][0]["lint"], "unused_fact");
    assert_eq!(review["failures"][0]["message"], "expected the cost 1, but it is 4");
}

#[test]
fn an_expectation_that_plays_for_long_holds_up_neither_edits_nor_later_verdicts() {
    let scene = "[agents.crowd]\ncount = 2000\n\n[[expect]]\nseconds = 1000000\nalways = \"true\"\n";
    let game = Playing::start(&format!("{DOMAIN}{scene}"));
    assert_eq!(game.client.get("draft")["review"]["is_done"], false);
    let (seen, text) = (format!("{DOMAIN}{scene}"), format!("{DOMAIN}{}", scene.replace("1000000", "0.1")));
    game.send(
        json!({ "do": "change", "changes": [{ "op": "write", "file": "domain.toml", "seen": seen, "text": text }] }),
    );
    assert_eq!(game.review()["passed"], 1);
}
