//! What the page can do to a running game.

use serde_json::{Value, json};

use crate::client::{Client, Live, eventually};
use crate::support::*;

fn started() -> Live {
    let mut live = Live::new(diner());
    live.play(1);
    live
}

fn command(live: &Live, command: Value) {
    assert_eq!(live.client.post("command", command).json(), json!({}));
}

/// Plays until a breakpoint stops the game, and tells what was hit.
fn run_to(live: &mut Live, breakpoint: Value) -> Value {
    command(live, json!({ "do": "breakpoints", "breakpoints": [breakpoint] }));
    command(live, json!({ "do": "play" }));
    assert!((0..200).any(|_| {
        live.sandbox.tick();
        live.update() == 0.0
    }));
    live.client.get("status")["live"]["hit"].take()
}

#[test]
fn pause_step_and_speed_set_the_pace() {
    let mut live = started();
    command(&live, json!({ "do": "speed", "speed": 4 }));
    assert_eq!(live.update(), 4.0);
    command(&live, json!({ "do": "pause" }));
    assert_eq!(live.update(), 0.0);
    command(&live, json!({ "do": "step" }));
    assert_eq!([live.update(), live.update()], [1.0, 0.0]);
    command(&live, json!({ "do": "play" }));
    assert_eq!(live.update(), 4.0);
    live.client.post("command", json!({ "do": "speed", "speed": 0 })).assert_refused(400, "from 0.01 to 100");
}

#[test]
fn edits_reach_the_game_and_bad_ones_say_why() {
    let mut live = started();
    live.edit(json!({ "do": "set", "owner": "ann", "fact": "hunger", "value": "7" })).json();
    live.edit(json!({ "do": "set", "owner": null, "fact": "open", "value": "false" })).json();
    live.edit(json!({ "do": "move", "object": "stool", "to": [8, 9, 0] })).json();
    eventually(|| live.client.get("world")["at"][6] == 8.0);
    assert_eq!(live.client.get("member?id=0")["facts"]["hunger"], 7.0);
    live.edit(json!({ "do": "raise", "event": "bang", "agent": "bob" })).json();
    live.play(1);
    let ai = live.sandbox.runtime();
    assert_eq!(ai.why_false(&ai.parse_condition("bob.scared and not ann.scared and not open").unwrap()), Ok(None));
    live.edit(json!({ "do": "set", "owner": "ann", "fact": "hunger", "value": "lots" }))
        .assert_refused(400, "must be a number");
    live.edit(json!({ "do": "raise", "event": "bang", "agent": "stool" })).assert_refused(400, "not an agent");
}

#[test]
fn the_selected_agent_becomes_watched() {
    let mut live = started();
    live.client.get("member?id=1");
    live.update();
    let ai = live.sandbox.runtime();
    assert_eq!(["ann", "bob"].map(|name| ai.is_watched(agent(ai, name)).unwrap()), [false, true]);
}

#[test]
fn breakpoints_stop_at_a_step_or_a_goal() {
    let mut live = started();
    let hit = run_to(&mut live, json!({ "on": "action", "name": "dine", "agent": null }));
    assert_eq!(
        hit,
        json!({ "time": 1.5, "starts": [{ "agent": "ann", "on": "action", "name": "dine" }], "unlisted": 0 })
    );
    let hit = run_to(&mut live, json!({ "on": "goal", "name": "idle", "agent": "ann" }));
    assert_eq!(
        hit,
        json!({ "time": 2.5, "starts": [{ "agent": "ann", "on": "goal", "name": "idle" }], "unlisted": 0 })
    );
}

#[test]
fn a_page_that_goes_silent_releases_its_breakpoints() {
    let mut live = started();
    run_to(&mut live, json!({ "on": "action", "name": "dine", "agent": null }));
    let lease = live.client.get("status")["live"]["lease"].take();
    eventually(|| live.update() == 1.0);
    let mut pacing = live.client.get("status")["live"].take();
    assert_ne!(pacing["lease"].take(), lease);
    assert_eq!(pacing, json!({ "paused": false, "speed": 1.0, "breakpoints": [], "hit": null, "lease": null }));
}

#[test]
fn a_breakpoint_names_all_who_met_it_and_counts_a_crowd() {
    for (count, listed, unlisted) in [(3, 3, 0), (250, 200, 50)] {
        let text = format!("actions.nap = {{}}\ngoals.rest.does = 'nap'\nagents.cat.count = {count}");
        let hit = run_to(&mut Live::new(scene(&text)), json!({ "on": "goal", "name": "rest", "agent": null }));
        let names: Vec<_> = (1..=listed).map(|number| format!("cat_{number}")).collect();
        assert_eq!((column(&hit["starts"], "agent"), &hit["unlisted"]), (json!(names), &json!(unlisted)));
    }
}

#[test]
fn an_edit_is_marked_and_leaves_the_tick_before_it_as_it_was() {
    for pace in ["pause", "play"] {
        let mut live = Live::new(diner());
        live.play(20);
        command(&live, json!({ "do": pace }));
        live.update();
        // This frame has both a tick and an edit to take in.
        live.sandbox.tick();
        live.edit(json!({ "do": "set", "owner": "ann", "fact": "hunger", "value": "3" })).json();
        live.edit(json!({ "do": "set", "owner": "ann", "fact": "hunger", "value": "7" })).json();
        live.edit(json!({ "do": "set", "owner": null, "fact": "open", "value": "false" })).json();
        live.edit(json!({ "do": "move", "object": "stool", "to": [8, 9, 0] })).json();
        eventually(|| live.client.get("status")["edits"] == 4);
        let edits =
            json!({ "facts": { "hunger": [62.0, 7.0] }, "shared": { "open": [true, false] }, "position": null });
        let ann = |client: Client, at: &str| {
            let ann = client.get(&format!("member?id=0{at}"));
            json!([ann["explanation"]["time"], ann["facts"]["hunger"], ann["shared"]["open"], ann["edits"]])
        };
        assert_eq!(ann(live.client, ""), json!([1.0, 7.0, false, edits]));
        live.play(1);
        assert_eq!(ann(live.client, "&at=1"), json!([1.0, 62.0, true, edits]));
        assert_eq!(ann(live.client, "&at=1.05")[3], json!({ "facts": {}, "shared": {}, "position": null }));
        assert_eq!(live.client.get("member?id=2&at=1")["edits"]["position"], json!([[3.0, 0.0, 0.0], [8.0, 9.0, 0.0]]));
        assert_eq!([1.0, 1.05].map(|at| live.client.get(&format!("world?at={at}"))["at"][6].take()), [3.0, 8.0]);
    }
}

#[test]
fn what_a_paused_game_changes_is_an_edit_too() {
    let mut live = started();
    command(&live, json!({ "do": "pause" }));
    live.update();
    let ann = agent(live.sandbox.runtime(), "ann");
    wile::inspect::assign(live.sandbox.runtime_mut(), ann, "scared", "true").unwrap();
    live.update();
    eventually(|| live.client.get("member?id=0")["facts"]["scared"] == true);
    assert_eq!(live.client.get("member?id=0&at=0")["facts"]["scared"], false);
}
