//! The page's server and a recording, against a game with sensors and paths of its own.

use serde_json::json;
use wile::Explanation;
use wile_debug::{Debugger, Recording};

use crate::client::{Client, eventually};
use crate::support::*;
use crate::yard::Yard;

const DT: f64 = 0.25;
const TICKS: usize = 100;

/// The recording of a whole arrest, and what the runtime said after each tick.
fn recorded(is_watched: bool) -> (Recording, Vec<Explanation>) {
    let (mut yard, mut recorder) = (Yard::new().unwrap(), recorder());
    yard.ai.watch(yard.ada, is_watched).unwrap();
    let live = (0..TICKS).map(|tick| {
        yard.tick(if tick == 0 { 0.0 } else { DT }).unwrap();
        recorder.record(&mut yard.ai).unwrap();
        yard.ai.explain(yard.ada).unwrap()
    });
    let live = live.collect();
    (opened(recorder), live)
}

#[test]
fn a_recording_of_a_watched_agent_has_the_reasons_that_the_game_gave() {
    let (recording, live) = recorded(true);
    assert_eq!(live[TICKS - 1].before[0].outcome, Some(wile::Outcome::Completed));
    live.iter().for_each(|live| assert_eq!(&recording.explain("ada", live.time).unwrap(), live));
    assert!(recording.why_not("ada", 1.0, "arrest").unwrap().text.contains("sees(target) is false"));
    assert!(recording.why_not("ada", 3.0, "take_club").unwrap().to_string().contains("vault: no_path"));
}

#[test]
fn a_recording_of_an_unwatched_agent_has_the_costs_of_the_real_paths() {
    let ((recording, _), (_, watched)) = (recorded(false), recorded(true));
    for live in watched {
        let recorded = recording.explain("ada", live.time).unwrap();
        let figures = |told: &Explanation| told.now.as_ref().map(|plan| (plan.goal.clone(), plan.remaining_cost));
        assert_eq!(figures(&recorded), figures(&live), "at {}", live.time);
        assert!(recorded.rethink.unwrap().reconstructed);
    }
    // By the alleys: 11 to the shed and 7 on to the thief, with two actions.
    assert_eq!(recording.explain("ada", 3.0).unwrap().now.unwrap().remaining_cost, 20.0);
}

#[test]
fn the_page_explains_and_supposes_with_the_games_answers() {
    let (mut yard, mut debugger) = (Yard::new().unwrap(), Debugger::serve(0).unwrap());
    let client = Client::of(&debugger.url());
    yard.tick(0.0).unwrap();
    debugger.update(&mut yard.ai);
    eventually(|| client.ask("member?id=0").status == 200);
    while yard.ai.time() < 3.0 {
        debugger.update(&mut yard.ai);
        yard.tick(DT).unwrap();
    }
    debugger.update(&mut yard.ai);
    eventually(|| client.get("status")["end"] == 3.0);

    let shown = client.get("member?id=0")["explanation"].take();
    let live = json!(yard.ai.explain(yard.ada).unwrap());
    assert_eq!((&shown["now"], &shown["rethink"]), (&live["now"], &live["rethink"]));
    assert_eq!(column(&shown["now"]["steps"], "target"), json!(["shed", "shed", "thief", "thief"]));

    // The sensor was last asked as the goal started.
    let sees = |at: f64| client.get(&format!("graphs?id=0&at={at}"))["plans"]["nodes"][0]["lines"][0]["holds"].take();
    assert_eq!([sees(1.0), sees(3.0)], [false, true]);

    let answer = client.post("what-if", json!({ "id": 0, "set": [{ "fact": "armed", "value": "true" }] })).json();
    assert_eq!(column(&answer["actual"]["plan"]["steps"], "target"), json!(["shed", "shed", "thief", "thief"]));
    assert_eq!(answer["actual"]["plan"]["steps"][0]["cost"], 11.0);
    assert_eq!(column(&answer["supposed"]["plan"]["steps"], "action"), json!(["walk", "seize"]));

    let tick = |query: &str| client.get(&format!("tick?{query}"));
    let ticks = ["at=1&by=1e-6", "at=1&by=-1e-6", "at=1.1&by=0.3", "at=3&by=1", "at=0&by=-1"].map(tick);
    assert_eq!(ticks, [1.25, 0.75, 1.5, 3.0, 0.0]);
}
