//! What the two graphs hold, and what is left of those that are too large.

use serde_json::{Value, json};

use crate::client::Live;
use crate::support::*;

fn playing(text: &str) -> Live {
    let mut live = Live::new(scene(&format!("agents.ann = {{}}\n{text}")));
    live.play(1);
    live
}

fn many(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn chores(count: usize) -> String {
    many(count, |n| format!("actions.a{n} = {{}}\ngoals.g{n} = {{ does = 'a{n}', priority = {n} }}"))
}

#[test]
fn too_many_goals_are_shown_one_at_a_time() {
    let live = playing(&chores(76));
    let graphs = live.client.get("graphs?id=0");
    assert_eq!((&graphs["all_fit"], graphs["goals"].as_array().unwrap().len()), (&json!(false), 76));
    assert_eq!(column(&graphs["plans"]["nodes"], "name"), json!(["g75", "a75"]));
    assert_eq!(column(&live.client.get("graphs?id=0&goal=g3")["plans"]["nodes"], "name"), json!(["g3", "a3"]));

    let idle = playing(&chores(76).replace("does", "enabled = false, does"));
    assert_eq!(column(&idle.client.get("graphs?id=0&goal=gone")["plans"]["nodes"], "name"), json!(["g0", "a0"]));
}

#[test]
fn a_graph_that_is_too_large_keeps_its_active_part_and_counts_the_rest() {
    let actions = many(450, |n| format!("actions.a{n} = {{ cost = {}, effects = 'done = true' }}", 500 - n));
    let plans = playing(&format!("facts.done = false\ngoals.g.wants = 'done'\n{actions}"));
    let goals: Vec<_> = (0..450).map(|n| format!("g{n}")).collect();
    let closed = chores(450).replacen("does", "enabled = false, does", 449);
    let behavior = playing(&format!("graph.root.first = {goals:?}\ntypes.guard.graph = 'root'\n{closed}"));
    for (live, which, path) in [(plans, "plans", ["g", "a449"]), (behavior, "behavior", ["root", "g449"])] {
        let graph = live.client.get("graphs?id=0")[which].take();
        let nodes = graph["nodes"].as_array().unwrap();
        let active: Vec<_> = nodes.iter().filter(|node| node["active"] == true).map(|node| &node["name"]).collect();
        assert_eq!(json!([active, nodes.len(), graph["omitted"]]), json!([path, 400, 51]));
    }
}

/// Each need as `node: field -> the actions that serve it`, or with `unserved`.
fn needs(graph: &Value) -> Vec<String> {
    let (nodes, mut needs) = (graph["nodes"].as_array().unwrap(), Vec::new());
    for (from, node) in nodes.iter().enumerate() {
        for (index, line) in node["lines"].as_array().unwrap().iter().enumerate() {
            let edges =
                graph["edges"].as_array().unwrap().iter().filter(|it| it["from"] == from && it["line"] == index);
            let mut ends: Vec<_> = edges.map(|it| nodes[it["to"].as_u64().unwrap() as usize]["name"].clone()).collect();
            ends.extend((line["unserved"] == true).then(|| "unserved".into()));
            needs.extend((!ends.is_empty()).then(|| format!("{}: {} -> {}", node["name"], line["text"], json!(ends))));
        }
    }
    needs.iter().map(|need| need.replace('"', "")).collect()
}

#[test]
fn within_is_served_by_the_moves_and_a_need_that_nothing_serves_is_marked() {
    let domain = "facts = { fed = false, coin = false, awake = true }
        kinds.stall = {}
        actions.buy = { target = 'stall', within = 2, when = 'awake', requires = 'coin', effects = 'fed = true' }
        goals.eat = { target = 'stall', within = 5, wants = 'fed' }";
    let needs = |moves: &str| needs(&playing(&format!("{domain}\n{moves}")).client.get("graphs?id=0")["plans"]);
    assert_eq!(
        needs("actions.walk.moves = true\nactions.ride.moves = true"),
        ["eat: 5 -> [walk,ride]", "eat: fed -> [buy]", "buy: 2 -> [walk,ride]", "buy: coin -> [unserved]"]
    );
    assert_eq!(needs("")[..3], ["eat: 5 -> [unserved]", "eat: fed -> [buy]", "buy: 2 -> [unserved]"]);
}

#[test]
fn an_agent_is_said_to_have_a_graph_only_if_its_type_has_one() {
    let types = "graph.root.first = 'g0'\ntypes = { guard.graph = 'root', cook = {} }";
    let agents = "agents = { ann.type = 'guard', bo.type = 'cook' }";
    let mut live = Live::new(scene(&format!("{agents}\n{types}\n{}", chores(1))));
    live.play(1);
    assert_eq!([0, 1].map(|id| live.client.get(&format!("member?id={id}"))["has_graph"].clone()), [true, false]);
}
