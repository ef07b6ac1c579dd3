//! The walls and routes that a game has the map show.

use serde_json::json;

use crate::client::Live;
use crate::support::*;

const ERRAND: &str = r#"
    kinds.well = {}
    actions = { walk = { moves = true, cost = "distance" }, drink = { target = "well", within = 0 } }
    goals.thirst.does = "drink"
    agents.ann = {}
    objects.well = { kind = "well", at = [1, 0] }
"#;

#[test]
fn a_games_walls_are_shown_until_it_removes_them_and_cannot_be_dragged() {
    let mut live = Live::new(scene(ERRAND));
    live.debugger.scenery().set_wall("hedge", [[0.5, -5.0], [0.5, 5.0]]).unwrap();
    live.play(1);
    assert_eq!(column(&live.client.get("world")["walls"], "name"), json!(["hedge"]));
    let supposed = live.client.post("what-if", json!({ "id": 0, "set": [] })).json();
    assert_eq!(supposed["actual"]["plan"]["steps"][0]["cost"], 1.0, "it is only a picture");
    live.edit(json!({ "do": "move_wall", "wall": "hedge", "to": [[0, 0], [1, 1]] }))
        .assert_refused(400, "only a scene's");

    live.debugger.scenery().remove_wall("hedge");
    live.play(1);
    assert_eq!(live.client.get("world")["walls"], json!([]));
}

#[test]
fn a_games_route_is_shown_until_its_run_ends() {
    let mut live = Live::new(scene(ERRAND));
    live.sandbox.tick();
    let ai = live.sandbox.runtime();
    let run = ai.current_run(agent(ai, "ann")).unwrap().unwrap().id;
    live.debugger.scenery().set_route(run, [[0.5, 0.0], [0.5, 2.0], [1.0, 0.0]]).unwrap();
    live.update();
    live.play(5);
    let ahead = json!([[[0.25, 0.0, 0.0], [0.5, 0.0, 0.0], [0.5, 2.0, 0.0], [1.0, 0.0, 0.0]]]);
    assert_eq!(live.client.get("world")["ways"][0]["moves"], ahead);
    live.play(20);
    assert_eq!(live.client.get("world")["ways"], json!([]));
}

#[test]
fn a_wall_that_is_no_line_is_refused() {
    let mut recorder = recorder();
    let mut refusal = |points: &[[f64; 2]]| recorder.scenery().set_wall("w", points.to_vec()).unwrap_err().to_string();
    assert!(refusal(&[[0.0, 0.0]]).contains("two or more points"));
    assert!(refusal(&[[0.0, 0.0], [f64::NAN, 0.0]]).contains("within 1e12"));
}
