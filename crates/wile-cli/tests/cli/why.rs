use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, GUARD};

const SAMPLE: &[u8] = include_bytes!("../../../wile-debug/tests/samples/diner-v1.wile");

fn recorded(flags: &str) -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.wile(&format!("run guard.toml --seconds 20 --record out.wile{flags}")).status, 0);
    folder
}

#[test]
fn recording_does_not_change_a_run() {
    let folder = Folder::new();
    assert_eq!(folder.wile("run guard.toml --json --record out.wile").out, folder.wile("run guard.toml --json").out);
}

#[test]
fn the_three_questions_are_answered_in_words() {
    let folder = recorded("");
    let ran = folder.wile("why out.wile --agent coward --at 1.5");
    assert_eq!((ran.status, &*ran.errors), (0, ""));
    let words = [
        "coward at 1.50 s\n\nNow\n  [0.00] attack raider",
        "shoot raider - running since 1.00",
        "fear > 70 is false: fear is 50",
    ];
    assert!(words.iter().all(|words| ran.out.contains(words)), "{}", ran.out);
    let later = folder.wile("why out.wile --agent coward --at 20").out;
    assert!(
        later.contains("no plan") && later.contains("Before\n  [0.00] attack raider - completed at 2.00"),
        "{later}"
    );
}

#[test]
fn json_tells_watched_agents_from_the_rest() {
    let folder = recorded(" --watch guard");
    for (agent, reconstructed) in [("guard", false), ("coward", true)] {
        let answer = folder.wile(&format!("why out.wile --agent {agent} --at 0.5 --json")).json();
        assert_eq!(json!([answer["now"]["goal"], answer["now"]["steps"][0]["status"]]), json!(["attack", "running"]));
        let rethink = &answer["rethink"];
        let last = rethink["rejected"].as_array().unwrap().last().unwrap();
        assert_eq!(json!([rethink["reconstructed"], last["reason"]]), json!([reconstructed, "when"]));
    }
}

#[test]
fn an_agent_that_the_script_adds_is_watched_from_its_first_decision() {
    let scene =
        "actions.nap = {}\ngoals.rest.does = 'nap'\nagents.dog = {}\nscript = [{ time = 1, add.agents.cat = {} }]";
    let folder = Folder::new().with("pets.toml", scene);
    for (flags, is_reconstructed) in [("", false), ("--watch cat --agent cat", false), ("--watch dog", true)] {
        assert_eq!(folder.wile(format!("run pets.toml --seconds 2 --record out.wile {flags}").trim()).status, 0);
        let answer = folder.wile("why out.wile --agent cat --at 1.2 --json").json();
        assert_eq!(answer["now"]["decision"]["reconstructed"], is_reconstructed, "{flags}");
    }
}

#[test]
fn reconstructed_reasons_know_the_walls() {
    let scene = r#"kinds.stove = {}
        actions = { walk = { moves = true, cost = "distance" }, cook = { target = "stove", within = 1 } }
        goals.supper.does = "cook"
        walls.cell = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]
        agents = { inmate = {}, warder.at = [9, 0] }
        objects.range = { kind = "stove", at = [5, 0] }"#;
    let folder = Folder::new().with("jail.toml", scene);
    assert_eq!(folder.wile("run jail.toml --seconds 1 --record out.wile --watch warder").status, 0);
    let out = folder.wile("why out.wile --agent inmate --at 1 --not supper").out;
    assert!(out.contains("worked out from the recorded world") && out.contains("no path to range"), "{out}");
}

#[test]
fn not_answers_for_one_alternative() {
    let folder = recorded("");
    let ran = folder.wile("why out.wile --agent guard --at 0 --not flee");
    let expected = "guard at 0.00 s: why not flee?\n\nOn the latest rethink, at 0.00 s\n  flee: when: fear > 70 is false: fear is 12; nothing gives `alarm`, which the goal wants\n";
    assert_eq!((ran.status, &*ran.out), (0, expected));
    let answer = folder.wile("why out.wile --agent guard --at 0 --not shoot --json").json();
    assert_eq!(json!([answer["in_plan"], answer["text"]]), json!([true, "`shoot` is step 3 of the running plan"]));
}

#[test]
fn not_answers_for_a_job() {
    let folder = Folder::new().with("boat.toml", include_str!("../../../wile-debug/browser/scenes/boat.toml"));
    // Those who are not watched get their answers from the recorded world.
    for watched in ["di", "bo"] {
        assert_eq!(folder.wile(&format!("run boat.toml --seconds 5 --record out.wile --watch {watched}")).status, 0);
        let text =
            |question: &str| folder.wile(&format!("why out.wile --at 1 --json {question}")).json()["text"].clone();
        let lack = "the role diver needs 3, and only di can take it";
        assert!(text("--agent di --not raise").as_str().unwrap().contains(lack));
        assert!(text("--agent di --not launch").as_str().unwrap().contains("went to ann with a bid of 1"));
        assert_eq!(text("--agent cy --not launch"), "it is helm in launch skiff, with ann as rower, bo as rower");
    }
}

#[test]
fn a_bad_question_or_file_is_bad_input() {
    let folder = recorded("").with("damaged.wile", [SAMPLE, b"oops\n{\"time\":9}\n"].concat());
    folder.wile("why out.wile --agent gaurd --at 1").assert_bad_input(&["unknown agent `gaurd`", "`guard`"]);
    folder.wile("why out.wile --agent raider --at 1").assert_bad_input(&["not an agent"]);
    folder.wile("why out.wile --agent guard --at -1").assert_bad_input(&["from 0 to 20 s"]);
    folder.wile("why out.wile --agent guard --at 1 --not fle").assert_bad_input(&["did you mean `flee`"]);
    folder.wile("why guard.toml --agent guard --at 1").assert_bad_input(&["guard.toml:1:1", "not a Wile recording"]);
    folder.wile("why damaged.wile --agent ann --at 1").assert_bad_input(&["damaged.wile:83:1", "is damaged"]);
    folder.wile("why none.wile --agent guard --at 1").assert_bad_input(&["cannot read none.wile"]);
}

#[test]
fn a_recording_that_was_cut_off_answers_with_a_warning() {
    let ran = Folder::new().with("cut.wile", &SAMPLE[..SAMPLE.len() - 5]).wile("why cut.wile --agent ann --at 1");
    assert!(
        ran.status == 0 && ran.out.starts_with("ann at 1.00 s") && ran.errors.contains("whole up to 3.95 s"),
        "{ran:?}"
    );
}

#[test]
fn a_bad_record_or_watch_is_bad_input() {
    let folder = Folder::new().with("other.toml", GUARD);
    folder.wile("run guard.toml --record other.toml").assert_bad_input(&["--record other.toml", "must not replace"]);
    assert_eq!(folder.wile("check other.toml").status, 0);
    folder.wile("run guard.toml --record no/out.wile").assert_bad_input(&["--record no/out.wile"]);
    folder.wile("run guard.toml --record out.wile --watch gaurd").assert_bad_input(&["--watch", "`guard`"]);
}

#[test]
fn a_recording_whose_process_was_killed_answers_with_a_warning() {
    // Its output is read only in part, so it cannot reach its end before it is killed.
    let endless = "actions.nap = {}\ngoals.rest.does = 'nap'\nagents.cat = {}";
    let folder = Folder::new().with("cat.toml", endless);
    let mut command = folder.command(&["run", "cat.toml", "--seconds", "86400", "--record", "out.wile"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let events = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(100).count();
    child.kill().unwrap();
    assert!(events == 100 && !child.wait().unwrap().success());
    let ran = folder.wile("why out.wile --agent cat --at 1");
    assert!(ran.status == 0 && ran.out.contains("nap") && ran.errors.contains("its writer was killed"), "{ran:?}");
}

#[test]
fn a_run_that_loses_its_reader_finishes_its_recording() {
    let folder = Folder::new();
    let mut command = folder.command(&["run", "guard.toml", "--record", "out.wile"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.wile("why out.wile --agent guard --at 60").errors, "");
}

#[test]
fn a_finished_recording_of_format_1_gives_no_warning() {
    let ran = Folder::new().with("old.wile", SAMPLE).wile("why old.wile --agent ann --at 4");
    assert_eq!((ran.status, &*ran.errors), (0, ""));
}

#[test]
fn a_file_of_the_wrong_sort_is_named_for_what_it_is() {
    let folder = recorded(" --save day.save");
    let events = folder.wile("run guard.toml --json").out;
    let png = include_bytes!("../../../../docs/debugger.png");
    let folder = folder.with("events", events).with("picture", png).with("other", "{\n  \"a\": 1\n}\n");
    for (file, words) in [
        ("day.save", ["day.save is a save", "--load day.save"]),
        ("events", ["events is the output of `wile run --json`", "--record"]),
        ("picture", ["picture is a file of type PNG", "TOML files"]),
        ("other", ["other is JSON", "TOML files"]),
    ] {
        for command in ["debug", "run", "plan", "check", "bench", "export dot", "why --agent guard --at 0"] {
            folder.wile(&format!("{command} {file}")).assert_bad_input(&words);
        }
    }
    folder.wile("run out.wile").assert_bad_input(&["out.wile is a recording, not a scene", "`wile debug out.wile`"]);
    folder.with("bad.toml", "BM = ").wile("debug bad.toml").assert_bad_input(&["bad.toml:1:"]);
}
