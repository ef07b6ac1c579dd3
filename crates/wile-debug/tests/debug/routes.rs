//! What the page can ask.

use serde_json::json;
use wile::{AgentDef, Runtime, inspect};
use wile_debug::Recording;

use crate::client::{Client, Live, eventually};
use crate::support::*;

fn with_sample(test: impl FnOnce(Client)) {
    let server = Recording::read(SAMPLE).unwrap().serve(0, "Diner").unwrap();
    test(Client::of(&server.url()));
}

#[test]
fn the_page_and_what_it_starts_from_are_served() {
    with_sample(|client| {
        for (path, ty) in [("/", "text/html"), ("/main.js", "javascript")] {
            let reply = client.send(&format!("GET {path}"), &[&client.host()], "");
            assert!(
                reply.status == 200 && reply.head.contains(ty) && reply.head.contains("default-src 'self'"),
                "{}",
                reply.head
            );
        }
        let status = client.get("status");
        let shown = ["title", "mode", "start", "end", "revision", "members", "live", "notice"].map(|it| &status[it]);
        assert_eq!(json!(shown), json!(["Diner", "recording", 0.0, 4.0, 1, 3, null, null]));
        let domain = client.get("domain?at=1");
        assert_eq!(
            json!([domain["kinds"], domain["events"], domain["goals"]]),
            json!([["seat"], ["bang"], ["calm_down", "eat", "idle"]])
        );
        assert_eq!(column(&domain["facts"], "name"), json!(["hunger", "scared", "open", "dirty", "liked"]));
        let roster = json!([{ "name": "bob", "kind": null, "type": "guest" }, { "name": "stool", "kind": "seat", "type": null }]);
        assert_eq!(client.get("roster?from=1"), roster);
    });
}

#[test]
fn the_map_has_positions_activities_claims_routes_and_messages() {
    with_sample(|client| {
        let world = client.get("world?at=0.52");
        assert_eq!(json!([world["time"], world["at"]]), json!([0.5, [1.0, 0.0, 0.0, 5.0, 0.0, 0.0, 3.0, 0.0, 0.0]]));
        assert_eq!(
            json!([world["names"], world["goals"], world["actions"]]),
            json!([["eat", "walk", "idle", "wait"], [0, 2, -1], [1, 3, -1]])
        );
        assert_eq!(json!([world["claims"], world["routes"]]), json!([[[0, 2]], [[0, 2]]]));
        assert_eq!(client.get("world?at=2")["messages"], json!([{ "agent": 0, "text": "Soup, please", "time": 1.5 }]));
    });
}

#[test]
fn a_member_has_facts_claimants_a_timeline_and_graphs() {
    with_sample(|client| {
        let (ann, stool) = (client.get("member?id=0&at=1"), client.get("member?id=2&at=1"));
        assert_eq!(
            json!([ann["facts"], ann["shared"]]),
            json!([{ "hunger": 62.0, "scared": false }, { "open": true }])
        );
        assert_eq!(ann["explanation"], json!(Recording::read(SAMPLE).unwrap().explain("ann", 1.0).unwrap()));
        assert_eq!(json!([stool["claimed_by"], stool["explanation"]]), json!([["ann"], null]));

        let timeline = client.get("timeline?id=0&from=0&to=3");
        assert_eq!(column(&timeline["plans"], "goal"), json!(["eat", "idle"]));
        assert_eq!(timeline["messages"], json!([{ "time": 1.5, "text": "Soup, please" }]));
        let points = timeline["plots"][0]["points"].as_array().unwrap();
        assert!(
            [[0.0, 60.0], [2.45, 64.9], [2.5, 0.0], [3.0, 1.0]].iter().all(|it| points.contains(&json!(it))),
            "{points:?}"
        );

        let graphs = client.get("graphs?id=0&at=1");
        let active = |graph: &str| {
            let nodes = graphs[graph]["nodes"].as_array().unwrap().iter().filter(|node| node["active"] == true);
            let mut names: Vec<_> = nodes.map(|node| node["name"].as_str().unwrap()).collect();
            names.sort_unstable();
            names
        };
        assert_eq!((active("behavior"), active("plans")), (vec!["eat", "root"], vec!["dine", "eat", "walk"]));
        assert_eq!(column(&graphs["behavior"]["edges"], "rank"), json!([1, 2, 3]));
    });
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    with_sample(|client| {
        client.ask("nothing").assert_refused(404, "no such page");
        client.ask("member?id=9").assert_refused(400, "nobody has the id 9");
        client.ask("world?at=soon").assert_refused(400, "float");
        client.ask("graphs?id=2").assert_refused(400, "no agent `stool`");
        client.post("command", json!({ "do": "pause" })).assert_refused(400, "a recording cannot be changed");
        let misspelt = json!({ "id": 0, "set": [{ "fact": "hungr", "value": "1" }] });
        client.post("what-if", misspelt).assert_refused(400, "hunger");
        for odd in ["at=NaN&from=NaN&to=NaN&by=NaN", "at=-inf&from=3&to=1", "at=1e300&from=1e300&to=-1"] {
            ["world", "member", "timeline", "roster", "tick"]
                .iter()
                .for_each(|route| _ = client.get(&format!("{route}?{odd}")));
        }
    });
}

/// A scene played for a while, with a copy of the runtime at some of its moments.
fn played(sandbox: wile_sandbox::Sandbox) -> (Live, Vec<Runtime>) {
    let mut live = Live::new(sandbox);
    let moments = (0..25).map(|_| {
        live.play(47);
        live.sandbox.runtime().clone()
    });
    let moments = moments.collect();
    (live, moments)
}

#[test]
fn past_facts_and_positions_are_those_that_the_game_had() {
    let (live, moments) = played(example("ambush"));
    let roster = live.client.get("roster");
    for ai in moments {
        let world = live.client.get(&format!("world?at={}", ai.time()));
        let ids = world["ids"].as_array().unwrap();
        assert_eq!(ids.len(), ai.agents().count() + ai.objects().count());
        for (id, at) in ids.iter().zip(world["at"].as_array().unwrap().chunks(3)) {
            let object = ai.find(roster[id.as_u64().unwrap() as usize]["name"].as_str().unwrap()).unwrap();
            assert!(
                ai.position(object)
                    .unwrap()
                    .iter()
                    .zip(at)
                    .all(|(real, shown)| (real - shown.as_f64().unwrap()).abs() < 1e-3)
            );
            let member = live.client.get(&format!("member?id={id}&at={}", ai.time()));
            for (name, shown) in member["facts"].as_object().unwrap() {
                let real = json!(inspect::datum(&ai, ai.get(object, ai.fact_of(object, name).unwrap()).unwrap()));
                let is_close =
                    real.as_f64().zip(shown.as_f64()).is_some_and(|(real, shown)| (real - shown).abs() < 2e-6);
                assert!(is_close || real == *shown, "{name} at {}: {shown}, not {real}", ai.time());
            }
        }
    }
}

#[test]
fn what_if_gives_the_plan_that_really_wins() {
    let mut differences = 0;
    for sandbox in [diner(), example("tavern"), example("ambush")] {
        let flags: Vec<_> = inspect::facts(sandbox.runtime().domain());
        let flags: Vec<_> = flags.into_iter().filter(|fact| fact.sort == "bool" && fact.kind.is_none()).collect();
        let (live, moments) = played(sandbox);
        for (round, mut ai) in moments.into_iter().enumerate() {
            let (id, fact) = (round % 2, &flags[round % flags.len()].name);
            let (agent, value) = (ai.agents().nth(id).unwrap(), (round % 3 != 0).to_string());
            let question = json!({ "id": id, "at": ai.time(), "set": [{ "fact": fact, "value": value }] });
            let answer = live.client.post("what-if", question).json();
            for side in ["actual", "supposed"] {
                let (decision, shown) = (ai.plan(agent, None, &()).unwrap(), &answer[side]["plan"]);
                assert_eq!(answer[side]["status"], decision.status().name());
                if let Some(plan) = decision.plan() {
                    let actions: Vec<_> = plan.steps.iter().map(|step| ai.domain().action_name(step.action)).collect();
                    assert_eq!(
                        (&shown["goal"], column(&shown["steps"], "action")),
                        (&json!(ai.domain().goal_name(plan.goal)), json!(actions))
                    );
                    assert!((shown["score"].as_f64().unwrap() - plan.score).abs() < 0.01);
                }
                inspect::assign(&mut ai, agent, fact, &value).unwrap();
            }
            differences += usize::from(answer["actual"]["plan"] != answer["supposed"]["plan"]);
        }
    }
    assert!(differences >= 10, "{differences}");
}

#[test]
fn old_history_is_trimmed_and_a_plan_that_outlasts_it_stays_whole() {
    let mut live = Live::new(diner());
    let mut ai = Runtime::new(live.sandbox.runtime().domain().clone());
    let guest = ai.spawn(AgentDef::of("guest")).unwrap();
    ai.watch(guest, true).unwrap();
    for tick in 0..300 {
        ai.tick(10.0, &()).unwrap();
        if tick < 5 {
            ai.set_note(ai.current_run(guest).unwrap().unwrap().id, tick).unwrap();
        }
        live.debugger.update(&mut ai);
        eventually(|| live.client.get("status")["end"] == ai.time());
    }
    let start = live.client.get("status")["start"].as_f64().unwrap();
    assert!((1800.0..2200.0).contains(&start), "{start}");
    assert_eq!(live.client.get("world?at=0")["time"], start);
    assert_eq!(live.client.get("member?id=0")["explanation"], json!(ai.explain(guest).unwrap()));
}
