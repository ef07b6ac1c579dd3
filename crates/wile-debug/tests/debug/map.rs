//! A scene's walls, routes, places and ranges, live and recorded.

use serde_json::{Value, json};
use wile_debug::{Recording, Server};
use wile_sandbox::Sandbox;

use crate::client::{Client, Live, eventually};
use crate::support::*;

const ROOMS: &str = include_str!("../../browser/scenes/rooms.toml");
const FENCE: &str = r#"
    facts = { has_pail = false, heard_at.place = true }
    kinds = { pail = {}, cow = {} }
    sensors.sees = { args = "place", default = false }
    events.crash.effects = "heard_at = place"
    actions.walk = { moves = true, cost = "distance" }
    actions.take = { target = "pail", within = 0, effects = "has_pail = true" }
    actions.milk = { target = "cow", within = 1, requires = "has_pail" }
    actions.look = { target = "heard_at", within = 0 }
    goals.dairy.does = "milk"
    goals.investigate = { priority = 1, target = "heard_at", when = "not sees(target)", does = "look" }
    walls.fence = [[3, -9], [3, 4]]
    answers.sees = "in_sight(self, arg1)"
    agents.ann = {}
    objects = { bucket = { kind = "pail", at = [6, 0] }, daisy = { kind = "cow", at = [0, 0] } }
"#;
const ARCHER: &str = r#"
    kinds.foe = {}
    actions.walk = { moves = true, cost = "distance" }
    actions.shoot = { target = "foe", within = 10, beyond = 5, repeat_while = "true" }
    goals.fight = { target = "foe", does = "shoot" }
    agents.archer = {}
    objects.knight = { kind = "foe", at = [4, 0] }
"#;

fn recorded(mut sandbox: Sandbox, ticks: usize) -> Vec<u8> {
    let mut recorder = recorder();
    for _ in 0..ticks {
        sandbox.tick();
        recorder.record_scene(&mut sandbox).unwrap();
    }
    recorder.into_inner()
}

fn served(bytes: &[u8]) -> (Server, Client) {
    let server = Recording::read(bytes).unwrap().serve(0, "Scene").unwrap();
    let client = Client::of(&server.url());
    (server, client)
}

fn live(text: &str) -> Live {
    let mut live = Live::scene(scene(text));
    live.play(1);
    live
}

/// Of the first agent that has any, as `x y` for each point.
fn moves(world: &Value) -> Vec<String> {
    let point = |at: &Value| format!("{} {}", at[0].as_f64().unwrap() + 0.0, at[1].as_f64().unwrap() + 0.0);
    let line = |points: &Value| points.as_array().unwrap().iter().map(point).collect::<Vec<_>>().join(", ");
    world["ways"][0]["moves"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn routes_go_round_the_walls_and_shorten_as_they_are_walked() {
    let (_server, client) = served(&recorded(scene(FENCE), 200));
    let start = client.get("world?at=0");
    assert_eq!(start["walls"], json!([{ "name": "fence", "points": [[3.0, -9.0, 0.0], [3.0, 4.0, 0.0]] }]));
    assert_eq!(moves(&start), ["0 0, 3 4, 6 0", "6 0, 3 4, 0.6 0.8"]);
    assert_eq!(start["ways"][0]["gaps"], json!([0.0, 1.0]));
    assert_eq!(moves(&client.get("world?at=2.5"))[0], "1.5 2, 3 4, 6 0");
    assert_eq!(moves(&client.get("world?at=7.5"))[0], "4.5 2, 6 0");
}

#[test]
fn a_recording_has_the_map_that_was_live_and_the_walls_of_each_moment() {
    let (mut live, (_server, client)) = (Live::scene(scene(ROOMS)), served(&recorded(scene(ROOMS), 261)));
    live.play(261);
    for at in 0..13 {
        let route = format!("world?at={at}&selected=1");
        assert_eq!(client.get(&route), live.client.get(&route));
    }
    let has = |at: f64, name: &str| {
        column(&client.get(&format!("world?at={at}"))["walls"], "name").as_array().unwrap().contains(&json!(name))
    };
    assert_eq!([has(5.95, "hatch"), has(6.0, "hatch")], [true, false]);
    assert_eq!([has(11.95, "screen"), has(12.0, "screen")], [false, true]);
}

#[test]
fn reconstruction_gives_the_reasons_that_the_scene_would() {
    let (mut sandbox, mut recorder, mut live) = (scene(ROOMS), recorder(), Vec::new());
    for tick in 0..300 {
        sandbox.tick();
        recorder.record_scene(&mut sandbox).unwrap();
        let (ai, game) = (sandbox.runtime(), sandbox.game());
        let agents = ai.agents().filter(|_| tick % 7 == 0);
        live.extend(agents.map(|agent| (ai.explain(agent).unwrap(), ai.why_not(agent, None, game).unwrap())));
    }
    let (recording, mut seen) = (opened(recorder), String::new());
    for (live, fresh) in live {
        let running = live.now.and_then(|plan| plan.goal);
        let others = |decision: &wile::DecisionRecord| {
            let rows = decision.rejected.iter().filter(|row| Some(&row.goal) != running.as_ref());
            rows.map(ToString::to_string).collect::<Vec<_>>()
        };
        let found = others(&recording.explain(&live.agent, live.time).unwrap().rethink.unwrap());
        assert_eq!(found, others(&fresh), "{} at {}", live.agent, live.time);
        seen.extend(found);
    }
    assert!(seen.contains("sees(target) is false") && seen.contains("outranked"), "{seen}");
}

#[test]
fn what_if_sets_places_and_asks_the_scene() {
    let (_server, client) = served(&recorded(scene(FENCE), 1));
    let set = |value: &str| client.post("what-if", json!({ "id": 0, "set": [{ "fact": "heard_at", "value": value }] }));
    let raise = |at: &str| {
        client.post("what-if", json!({ "id": 0, "set": [], "raise": [{ "event": "crash", "source": null, "at": at }] }))
    };
    for reply in [set("[6, 0]"), set("bucket"), raise("[6, 0]"), raise("bucket")] {
        let walk = reply.json()["supposed"]["plan"]["steps"][0].take();
        assert_eq!(json!([walk["target"], walk["cost"]]), json!(["[6, 0]", 10.0]));
    }
    // That spot is in sight.
    assert_eq!(set("[2, 0]").json()["supposed"]["plan"]["goal"], "dairy");
    set("[6]").assert_refused(400, "[6]");
    raise("yonder").assert_refused(400, "expected a place");
}

#[test]
fn a_place_that_is_set_or_heard_is_shown_and_walked_to() {
    let mut live = live(FENCE);
    live.edit(json!({ "do": "set", "owner": "ann", "fact": "heard_at", "value": "[1, 2, 3]" })).json();
    eventually(|| live.client.get("member?id=0")["facts"]["heard_at"] == json!([1.0, 2.0, 3.0]));
    live.edit(json!({ "do": "raise", "event": "crash", "agent": null, "at": "[6, 1]" })).json();
    live.play(2);
    let world = live.client.get("world");
    assert_eq!(world["places"], json!([[0, [6.0, 1.0, 0.0]]]));
    assert!(moves(&world)[0].ends_with("3 4, 6 1"), "{world}");
}

#[test]
fn a_wall_that_is_moved_changes_the_way_from_then_on() {
    let mut live = live(FENCE);
    live.play(1);
    let mut drag = |wall: &str, to: Value| live.edit(json!({ "do": "move_wall", "wall": wall, "to": to }));
    drag("hedge", json!([[0, 0], [1, 1]])).assert_refused(400, "there is no wall `hedge`");
    drag("fence", json!([[0, 0]])).assert_refused(400, "has 2 points, not 1");
    drag("fence", json!([[0, 0], [1e300, 1]])).assert_refused(400, "within 1e12");
    drag("fence", json!([[3, -1], [3, 9]])).json();
    live.play(2);
    assert!(moves(&live.client.get("world"))[0].ends_with("3 -1, 6 0"));
    assert_eq!(moves(&live.client.get("world?at=0"))[0], "0 0, 3 4, 6 0");

    // An edit of the file leaves it where it was put, unless the edit is to that wall.
    let first_point = |live: &Live| live.sandbox.game().walls().next().unwrap().1[0];
    live.sandbox.reload(scene(&FENCE.replace("within = 1", "within = 2")).scene());
    assert_eq!(first_point(&live), [3.0, -1.0]);
    live.sandbox.reload(scene(&FENCE.replace("[3, -9]", "[3, -8]")).scene());
    assert_eq!(first_point(&live), [3.0, -8.0]);
}

#[test]
fn the_selected_agents_ring_shows_while_it_backs_away_and_while_it_acts() {
    let (_server, client) = served(&recorded(scene(ARCHER), 60));
    let ring = json!([{ "agent": 0, "at": [4.0, 0.0, 0.0], "beyond": 5.0, "within": 10.0, "by_path": false }]);
    assert_eq!(moves(&client.get("world?at=0")), ["0 0, -1 0"]);
    for at in [0.0, 2.5] {
        assert_eq!(client.get(&format!("world?at={at}&selected=0"))["rings"], ring);
    }
    for query in ["", "&selected=1", "&selected=99"] {
        assert_eq!(client.get(&format!("world?at=0{query}"))["rings"], json!([]));
    }
}

#[test]
fn recordings_from_before_walls_have_straight_routes() {
    for sample in [SAMPLE, SAMPLE_2] {
        let (_server, client) = served(sample);
        let world = client.get("world?at=1&selected=0");
        assert_eq!(json!([world["walls"], world["ways"], world["rings"]]), json!([[], [], []]));
        assert_eq!(world["routes"][0][0], 0);
    }
}

#[test]
fn absurd_numbers_in_a_recorded_map_are_refused_or_left_out() {
    let text = String::from_utf8(recorded(scene(FENCE), 2)).unwrap();
    let with = |change: &str| text.replace(r#"{"end":true}"#, &format!(r#"{{"time":1,"changes":[{change}]}}"#));
    let refusal = Recording::read(with(r#"{"wall":["far",[[0,0,0],[1e300,0,0]]]}"#).as_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("the wall `far` is out of bounds"), "{refusal}");
    for change in [
        r#"{"wall":["dot",[[1,1,0]]]}"#,
        r#"{"route":[0,[[1e308,0,0],[-1e308,1e308,0]]]}"#,
        r#"{"route":[0,[[1,1,0]]]}"#,
        r#"{"ranges":[0,[[2,{"within":-1,"beyond":1e308,"by_path":true}],[99,{"within":1,"beyond":1,"by_path":true}]]]}"#,
        r#"{"scene":{"finds_paths":true,"answers":[["sees","(("],["none","1"]],"named":[]}}"#,
    ] {
        let (_server, client) = served(with(change).as_bytes());
        assert_eq!(client.get("world?at=1&selected=0")["time"], 1.0, "{change}");
        assert_eq!(client.get("member?id=0&at=1")["explanation"]["now"]["goal"], "dairy", "{change}");
    }
}
