//! The work of each tick, as the page gets it.

use serde_json::{Value, json};
use wile::{Runtime, inspect};
use wile_debug::Recording;

use crate::client::{Client, Live, eventually};
use crate::support::*;

const PEAL: &str = include_str!("../../browser/scenes/peal.toml");

/// The latest tick as the server should tell it. Agents get their ids in the runtime's order.
fn told(ai: &Runtime) -> Value {
    let share = |share: inspect::WorkShare| {
        let goal = share.goal.map(|goal| ai.domain().goal_name(goal));
        json!({ "agent": ai.agents().position(|agent| agent == share.agent), "goal": goal, "units": share.work })
    };
    let shares: Value = inspect::largest_shares(ai).filter(|share| share.work > 0).map(share).collect();
    json!({ "time": ai.time(), "units": ai.work_done(), "budget": inspect::budget(ai), "shares": shares })
}

fn with_work(ticks: &[Value]) -> Value {
    ticks.iter().filter(|tick| tick["units"] != 0).cloned().collect()
}

#[test]
fn a_spike_of_one_tick_is_in_the_plot_at_any_zoom_with_its_agent_and_goal() {
    let (mut sandbox, mut recorder, mut ticks) = (scene(PEAL), recorder(), Vec::new());
    for _ in 0..4000 {
        play(&mut sandbox, &mut recorder, 1);
        ticks.push(told(sandbox.runtime()));
    }
    let spike = &ticks[1400];
    assert_eq!((&spike["shares"][0]["agent"], &spike["shares"][0]["goal"]), (&json!(3), &json!("<b>peal</b>")));
    let server = opened(recorder).serve(0, "peal").unwrap();
    let client = Client::of(&server.url());
    for stretch in ["", "?from=13.37&to=171", "?from=70&to=200", "?from=0&to=70", "?from=69.5&to=70.5"] {
        let peaks = client.get(&format!("work{stretch}"))["peaks"].take();
        let peaks = peaks.as_array().unwrap();
        assert!(peaks.len() <= 502 && peaks.contains(spike), "{stretch}");
        assert!(peaks.iter().all(|peak| ticks.contains(peak)), "{stretch}");
    }
    assert_eq!(client.get("work?from=65&to=75")["peaks"], with_work(&ticks[1300..=1500]));
    for tick in &ticks[1395..1415] {
        assert_eq!(&client.get(&format!("world?at={}", tick["time"]))["work"], tick);
    }
    for stretch in ["from=9&to=3", "from=1e300&to=-1e300", "from=500", "from=inf&to=NaN"] {
        assert_eq!(client.get(&format!("work?{stretch}"))["peaks"], json!([]), "{stretch}");
    }
}

#[test]
fn a_live_game_tells_each_tick_once_and_each_change_of_its_budget() {
    let (mut live, mut ticks) = (Live::new(diner()), Vec::new());
    for budget in [None, Some(500), None] {
        live.sandbox.runtime_mut().set_budget(budget);
        for _ in 0..20 {
            live.play(1);
            ticks.push(told(live.sandbox.runtime()));
            live.update();
        }
    }
    let plot = live.client.get("work");
    assert_eq!(plot["budgets"], json!([[0.0, null], [1.0, 500], [2.0, null]]));
    assert_eq!((&plot["peaks"], &live.client.get("status")["has_work"]), (&with_work(&ticks), &json!(true)));
}

#[test]
fn what_an_edit_sets_off_is_no_work_of_the_tick_before_it() {
    let mut live = Live::new(scene(PEAL));
    live.play(2);
    let tick = told(live.sandbox.runtime());
    live.client.post("command", json!({ "do": "pause" })).json();
    live.update();
    let sexton = agent(live.sandbox.runtime(), "sexton");
    inspect::assign(live.sandbox.runtime_mut(), sexton, "go", "true").unwrap();
    live.sandbox.runtime_mut().rethink(sexton).unwrap();
    live.sandbox.settle();
    assert!(live.sandbox.runtime().work_done() > tick["units"].as_u64().unwrap());
    live.update();
    eventually(|| live.client.get("status")["edits"] != 0);
    assert_eq!(live.client.get("world")["work"], tick);
}

#[test]
fn an_agent_that_left_before_it_was_seen_has_no_id() {
    let (mut sandbox, mut recorder) = (diner(), recorder());
    sandbox.tick();
    let first = inspect::largest_shares(sandbox.runtime()).next().unwrap();
    sandbox.runtime_mut().remove(first.agent).unwrap();
    recorder.record(sandbox.runtime_mut()).unwrap();
    let server = opened(recorder).serve(0, "diner").unwrap();
    let share = Client::of(&server.url()).get("world")["work"]["shares"][0].take();
    assert_eq!((&share["agent"], &share["units"]), (&Value::Null, &json!(first.work)));
}

#[test]
fn only_format_2_tells_of_work() {
    for (sample, has_work) in [(SAMPLE, false), (SAMPLE_2, true)] {
        let server = Recording::read(sample).unwrap().serve(0, "sample").unwrap();
        let client = Client::of(&server.url());
        assert_eq!(client.get("status")["has_work"], has_work);
        assert_eq!(client.get("world?at=0")["work"]["shares"][0]["goal"] == "eat", has_work);
        assert_eq!(client.get("work")["peaks"] != json!([]), has_work);
    }
}
