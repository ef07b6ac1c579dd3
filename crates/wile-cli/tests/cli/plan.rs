use serde_json::json;

use crate::support::{Folder, wile};

#[test]
fn json_has_the_documented_shape() {
    let ran = wile("plan guard.toml --json");
    let expected = json!({
        "status": "found", "optimal": true, "goal": "attack", "target": "raider", "cost": 27, "score": 27,
        "steps": [
            {"action": "reload", "target": null, "option": null, "cost": 1, "parent": 1},
            {"action": "go_to", "target": "raider", "option": null, "cost": 16, "parent": 2},
            {"action": "shoot", "target": "raider", "option": null, "cost": 10, "parent": null},
        ],
        "rejected": [
            {"goal": "flee", "action": null, "target": null, "reason": "when", "text": "fear > 70 is false: fear is 12; nothing gives `alarm`, which the goal wants"},
        ],
    });
    assert_eq!((ran.status, ran.json()), (0, expected));
}

#[test]
fn options_are_named_where_there_are_some() {
    let scene = "actions.a.options = [{ name = 'fast' }]\ngoals.g = { does = 'a', options = [{ name = 'now' }] }";
    let plan = Folder::new().with("s.toml", scene).wile("plan s.toml --json").json();
    assert_eq!((&plan["option"], &plan["steps"][0]["option"]), (&json!("now"), &json!("fast")));
}

#[test]
fn people_get_a_tree_with_costs_and_reasons() {
    let expected = "\
guard: attack raider  cost 27
└─ 3. shoot raider     10
   └─ 2. go_to raider  16
      └─ 1. reload      1

Why not
  flee  when  fear > 70 is false: fear is 12;
              nothing gives `alarm`, which the goal wants
";
    assert_eq!(wile("plan guard.toml").out, expected);
}

#[test]
fn no_plan_exits_with_one_unless_the_goal_is_satisfied() {
    for (flags, status, exit) in [
        ("--goal attack --set raider.dead=true", "satisfied", 0),
        ("--goal flee", "unavailable", 1),
        ("--goal flee --set fear=80", "unreachable", 1),
        ("--set fear=80 --set raider.dead=true", "unreachable", 1),
    ] {
        let ran = wile(&format!("plan guard.toml --json {flags}"));
        assert_eq!((ran.status, &ran.json()["status"], &ran.json()["steps"]), (exit, &json!(status), &json!([])));
        assert!(wile(&format!("plan guard.toml {flags}")).out.contains(&format!("has no plan ({status})")));
    }
}

#[test]
fn agent_and_set_change_the_question() {
    assert_eq!(wile("plan guard.toml --json --agent coward").json()["cost"], 11);
    assert_eq!(
        wile("plan guard.toml --json --set ammo=2.5 --set weapon=machine_gun --set alarm=true").json()["cost"],
        21
    );
}

#[test]
fn a_raised_event_arrives_before_the_decision() {
    let scene = "events.bell = {}\nactions.eat = {}\ngoals.dine = { when = 'happened(bell)', does = 'eat' }";
    let folder = Folder::new().with("bell.toml", scene);
    assert_eq!(["plan bell.toml", "plan bell.toml --raise bell"].map(|line| folder.wile(line).status), [1, 0]);
    folder.wile("plan bell.toml --raise bel").assert_bad_input(&["--raise", "`bell`"]);
}

#[test]
fn a_bad_flag_is_named_with_its_fix() {
    for (flags, words) in [
        ("--agent gaurd", "did you mean `guard`?"),
        ("--agent raider", "not an agent"),
        ("--goal Attack", "did you mean `attack`?"),
        ("--set amo=1", "did you mean `ammo`?"),
        ("--set ammo", "FACT=VALUE"),
        ("--set ammo=1,5", "write `1.5`"),
        ("--set ammo=nan", "a number"),
        ("--set alarm=1", "true or false"),
    ] {
        wile(&format!("plan guard.toml {flags}")).assert_bad_input(&[flags.split(' ').next().unwrap(), words]);
    }
}

#[test]
fn giving_up_on_one_goal_is_told_before_another_being_unreachable() {
    let file = "facts = { x = 0, y = 0 }
        actions = { l.effects = 'x += 2', r.effects = 'y += 2' }
        goals = { odd.wants = 'x * y == 7', below.wants = 'x < 0' }";
    let ran = crate::support::Folder::new().with("odd.toml", file).wile("plan odd.toml --json");
    assert_eq!((ran.status, ran.json()["status"].as_str()), (1, Some("gave_up")));
}

#[test]
fn a_smith_with_no_ore_blames_the_empty_bin_and_nothing_else() {
    let scene = format!("{}/../../examples/workshop/scene.toml", env!("CARGO_MANIFEST_DIR"));
    let decision =
        Folder::new().run(&["plan", &scene, "--agent", "smith", "--set", "ore_bin.stock=0", "--json"]).json();
    let row = decision["rejected"].as_array().unwrap().iter().find(|row| row["target"] == "anvil").unwrap();
    let expected = "no earlier step can give `iron.stock + load >= 6`, which `forge` needs: iron.stock is 0, load is 0, iron is ore_bin";
    assert_eq!(row["text"], expected);
}

#[test]
fn a_hauler_with_nothing_to_haul_blames_the_empty_pile() {
    let scene = format!("{}/../../examples/workshop/scene.toml", env!("CARGO_MANIFEST_DIR"));
    let decision = Folder::new().run(&["plan", &scene, "--agent", "ivy", "--set", "wood.stock=0", "--json"]).json();
    for (goal, pile) in [("trade", "anvil"), ("restock", "wood")] {
        let mut rows = decision["rejected"].as_array().unwrap().iter();
        let row = rows.find(|row| row["goal"] == goal && row["action"].is_null()).unwrap();
        let expected = format!(
            "no order of steps gives all that it needs: `target.stock + load >= 6`, which `load_up` needs, \
             is false by then: target.stock is 0, load is 0, target is {pile}"
        );
        assert_eq!(row["text"], expected);
    }
}
