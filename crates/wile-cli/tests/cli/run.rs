use serde_json::json;

use crate::support::{Folder, wile};

#[test]
fn json_is_one_event_a_line() {
    let ran = wile("run guard.toml --json --seconds 3");
    let events: Vec<_> = ran.json_lines().into_iter().filter(|event| event["agent"] == "coward").collect();
    let first = [
        json!({"time": 0.0, "agent": "coward", "event": "plan_started", "goal": "attack", "target": "raider"}),
        json!({"time": 0.0, "agent": "coward", "event": "step_started", "goal": "attack", "action": "reload"}),
        json!({"time": 1.0, "agent": "coward", "event": "step_ended", "goal": "attack", "action": "reload", "outcome": "completed"}),
    ];
    assert_eq!((ran.status, &events[..3]), (0, &first[..]));
}

#[test]
fn the_last_line_is_the_whole_state() {
    let scene =
        "facts = { gold = 1.5, hand.values = 'left', pet.kind = 'cat', day = { default = true, shared = true } }
        kinds.cat.facts.fed = false
        agents = { ann = { at = [1, 2], facts.pet = 'tom' }, bob = {} }
        objects.tom.kind = 'cat'";
    let expected = json!({
        "event": "end",
        "agents": {
            "ann": {"at": [1, 2], "facts": {"gold": 1.5, "hand": "left", "pet": "tom"}},
            "bob": {"at": [0, 0], "facts": {"gold": 1.5, "hand": "left", "pet": null}},
        },
        "objects": {"tom": {"at": [0, 0], "facts": {"fed": false}}},
        "shared": {"day": true},
    });
    assert_eq!(Folder::new().with("s.toml", scene).wile("run s.toml --json").json_lines(), [expected]);
}

#[test]
fn people_get_a_story_and_a_summary() {
    let out = wile("run guard.toml").out;
    assert!(out.starts_with("   0.00  guard   plans attack raider: reload, shoot raider (score 27)\n"), "{out}");
    assert!(
        out.contains("   2.00  coward  completes attack raider") && out.contains("\nAfter 60 s: 2 agents"),
        "{out}"
    );
}

#[test]
fn quiet_prints_only_the_summary() {
    assert!(wile("run guard.toml --quiet --seconds 2.5").out.starts_with("After 2.5 s: 2 agents, 2 plans"));
    assert_eq!(wile("run guard.toml --quiet --json").json()["event"], "end");
}

#[test]
fn seconds_must_be_a_sane_number() {
    for seconds in ["-1", "nan", "inf", "1e9", "soon"] {
        wile(&format!("run guard.toml --seconds {seconds}")).assert_bad_input(&["--seconds", "from 0 to"]);
    }
}

#[test]
fn agent_leaves_out_the_events_of_others() {
    let folder = crate::support::Folder::new()
        .with("two.toml", "actions.a = {}\ngoals.g.does = 'a'\nagents = { x = {}, y = {} }");
    let lines = folder.wile("run two.toml --seconds 0 --json --agent y").json_lines();
    assert_eq!(lines.iter().map(|line| line["agent"].as_str()).collect::<Vec<_>>(), [Some("y"), Some("y"), None]);
    folder.wile("run two.toml --agent z").assert_bad_input(&["--agent", "`z`"]);
}
