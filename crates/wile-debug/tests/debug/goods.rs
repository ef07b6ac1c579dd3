//! Inventories, bookings, derived facts and further targets, live and in recordings.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use wile::{AgentDef, Domain, ObjectDef, ObjectId, Runtime, inspect};
use wile_debug::Recording;

use crate::client::{Live, Reply, eventually};
use crate::support::*;

const BAKERY: &str = include_str!("../../browser/scenes/bakery.toml");

fn bakery() -> Live {
    let mut live = Live::scene(scene(BAKERY));
    live.play(1);
    live
}

fn id_of(live: &Live, name: &str) -> usize {
    live.client.get("roster").as_array().unwrap().iter().position(|member| member["name"] == name).unwrap()
}

fn holdings(live: &Live, name: &str, at: &str) -> Value {
    live.client.get(&format!("member?id={}&{at}", id_of(live, name)))["holdings"].take()
}

fn suppose(live: &Live, route: &str, agent: &str, set: &[(&str, Option<&str>)]) -> Reply {
    let set: Vec<_> = set.iter().map(|(fact, value)| json!({ "fact": fact, "value": value })).collect();
    live.client.post(route, json!({ "id": id_of(live, agent), "set": set }))
}

#[test]
fn a_recording_of_goods_gives_the_answers_of_the_running_game() {
    let (mut sandbox, mut recorder, mut live) = (scene(BAKERY), recorder(), Vec::new());
    let (ida, ulf) = (agent(sandbox.runtime(), "ida"), agent(sandbox.runtime(), "ulf"));
    sandbox.runtime_mut().watch(ida, true).unwrap();
    for _ in 0..60 {
        play(&mut sandbox, &mut recorder, 7);
        let ai = sandbox.runtime();
        live.push((ai.explain(ida).unwrap(), inspect::decide(ai, ulf, &()).unwrap()));
    }
    let recording = opened(recorder);
    assert!(live[0].0.now.as_ref().unwrap().steps.iter().any(|step| step.with.get("r") == Some("bake")));
    for (watched, (_, plan, fresh)) in live {
        assert_eq!(recording.explain("ida", watched.time).unwrap(), watched);
        let rethink = recording.explain("ulf", watched.time).unwrap().rethink.unwrap();
        assert!(plan.is_none() && rethink.reconstructed);
        assert_eq!(lines(&rethink), lines(&fresh));
    }
}

#[test]
fn a_number_tells_who_has_booked_it_and_an_agent_what_it_has_booked() {
    let mut live = bakery();
    let salt = json!({ "agent": "ida", "owner": null, "fact": "pantry", "item": "salt", "amount": 1.0 });
    let grain = json!({ "agent": "ida", "owner": "sack", "fact": "stock", "item": null, "amount": 2.0 });
    for (name, bookings) in [("ida", json!([salt, grain])), ("sack", json!([salt, grain])), ("ulf", json!([salt]))] {
        assert_eq!(holdings(&live, name, "")["bookings"], bookings, "{name}");
    }
    live.play(450);
    assert_eq!(holdings(&live, "sack", "")["bookings"], json!([]));
    assert_eq!(holdings(&live, "sack", "at=0")["bookings"], json!([salt, grain]));
    assert_eq!(column(&holdings(&live, "ida", "")["inventories"][0]["entries"], "item"), json!(["bread", "coal"]));
}

#[test]
fn derived_facts_have_their_values_of_each_moment() {
    let mut live = bakery();
    live.play(450);
    let values = |name, at| column(&holdings(&live, name, at)["derived"], "value");
    assert_eq!([values("ida", "at=0"), values("ida", "")], [json!([false, 1.0]), json!([true, 2.0])]);
    assert_eq!(values("sack", "at=5"), json!([true]));
    assert_eq!(holdings(&live, "ulf", "")["derived"][1]["fact"]["text"], "sum(item, bag[it])");
}

#[test]
fn an_entry_is_edited_live() {
    let mut live = bakery();
    let set = |owner: Option<&str>, fact: &str, item: &str, value: &str| json!({ "do": "set", "owner": owner, "fact": fact, "item": item, "value": value });
    live.edit(set(Some("ida"), "bag", "sack", "1")).assert_refused(400, "only for objects of the kind `item`");
    live.edit(set(Some("ida"), "bag", "coall", "1")).assert_refused(400, "`coal`");
    live.edit(set(Some("ida"), "wanted", "coal", "1")).assert_refused(400, "has no `per`");
    live.edit(set(Some("ida"), "bag", "coal", "0")).json();
    live.edit(set(None, "pantry", "coal", "4")).json();
    let entries = |index: usize| holdings(&live, "ida", "")["inventories"][index]["entries"].take();
    eventually(|| column(&entries(1), "amount") == json!([4.0, 3.0]));
    assert_eq!(entries(0), json!([{ "item": "coal", "amount": 0.0, "edit": [1.0, 0.0] }]));
}

#[test]
fn what_if_knows_the_bookings_and_takes_entries() {
    let live = bakery();
    let supposed = |set: &[(&str, Option<&str>)]| suppose(&live, "what-if", "ulf", set).json()["supposed"].take();
    let last_step = |set| supposed(set)["plan"]["steps"].as_array().map(|steps| steps.last().unwrap()["with"].clone());
    // Of the three in the sack, two are booked.
    assert_eq!(last_step(&[]), None);
    assert_eq!(last_step(&[("sack.stock", Some("4"))]), Some(json!({ "r": "bake" })));
    assert_eq!(last_step(&[("bag[grain]", Some("1"))]), Some(json!({ "r": "bake" })));
    assert_eq!(last_step(&[("grind.needs[grain]", Some("1"))]), Some(json!({ "r": "bake" })));
    assert_eq!(last_step(&[("pantry[bread]", Some("1"))]), Some(json!({ "what": "bread" })));
    assert_eq!(last_step(&[("bag[flour]", Some("1")), ("pantry[salt]", Some("1"))]), None);

    assert_eq!(last_step(&[("pantry[wanted]", Some("1")), ("wanted", Some("coal"))]), Some(json!({ "what": "coal" })));

    let paths = ["pantry[salt]", "ida.bag[coal]", "bag[coal]", "bag", "bag[sack]", "hour[salt]"];
    let fields = suppose(&live, "what-if/fields", "ulf", &paths.map(|path| (path, None))).json();
    assert_eq!(column(&fields, "value"), json!([3.0, 1.0, 0.0, null, null, null]));
    let refused = [
        ("bag", "1", "name one"),
        ("bag[coal]", "10", "at most 9"),
        ("bag[coall]", "1", "`coal`"),
        ("hour", "24", "below 24"),
    ];
    for (path, value, words) in refused {
        suppose(&live, "what-if", "ulf", &[(path, Some(value))]).assert_refused(400, words);
    }
}

#[test]
fn the_graph_and_the_map_have_a_plans_further_targets() {
    let mut live = bakery();
    let craft_in = |live: &Live| {
        let graph = live.client.get(&format!("graphs?id={}", id_of(live, "ida")))["plans"].take();
        graph["nodes"].as_array().unwrap().iter().find(|node| node["name"] == "craft").unwrap().clone()
    };
    let craft = craft_in(&live);
    let (with, when) = (&craft["lines"][0], &craft["lines"][1]);
    assert_eq!(json!([craft["active"], with["text"], with["detail"]]), json!([true, "r: recipe", "r is grind"]));
    assert_eq!(json!([when["text"], when["holds"]]), json!(["r.made_at == target.sort", true]));
    let further = column(&live.client.get("world")["further"], "object");
    assert!(["salt", "grind", "bake"].iter().all(|it| further.as_array().unwrap().contains(&json!(id_of(&live, it)))));
    assert_eq!(live.client.get("domain")["walked_to"], json!(["bench", "pile"]));

    let ai = live.sandbox.runtime();
    let plan = ai.explain(agent(ai, "ida")).unwrap().now.unwrap();
    assert_eq!(inspect::remaining_costs(ai, agent(ai, "ida"), &(), &plan).unwrap().len(), plan.steps.len());

    live.play(270);
    assert_eq!(craft_in(&live)["lines"][0]["detail"], "r is bake");
}

const MARKET: &str = r#"
    facts = { bag = { per = "item", min = 0 }, want = 1, coins = { default = 40, min = 0, shared = true, reserves = true } }
    kinds = { item = {}, stall.facts.wares = { per = "item", min = 0, reserves = true } }
    goals.shop.does = "buy"
    stand_ins.buy.seconds = 0.3
    agents.buyer.count = 6
    objects = { ware = { kind = "item", count = 3 }, stall = { kind = "stall", count = 2 } }

    [actions.buy]
    target = "stall"
    with.what = "item"
    requires = ["target.wares[what] >= want", "coins >= want"]
    effects = ["target.wares[what] -= want", "coins -= want", "bag[what] += want"]
"#;

/// Sets amounts, gives names to newcomers within a tick, and reloads.
fn meddle(ai: &mut Runtime, rng: &mut Pcg64Mcg) {
    let [ware, stall, buyer] = [("ware", 3), ("stall", 2), ("buyer", 6)].map(|(group, count)| {
        let name = format!("{group}_{}", rng.random_range(1..=count));
        (ai.find(&name).unwrap(), name)
    });
    let fact = |name| ai.domain().fact::<f64>(name).unwrap();
    let (wares, coins, want, amount) =
        (fact("stall.wares"), fact("coins"), fact("want"), rng.random_range(0..9).into());
    match rng.random_range(0..16) {
        0 => ai.remove(ware.0).and_then(|()| ai.add_object(ObjectDef::of("item").name(&ware.1)).map(drop)),
        1 => ai.remove(stall.0).and_then(|()| ai.add_object(ObjectDef::of("stall").name(&stall.1)).map(drop)),
        2 => ai.remove(buyer.0).and_then(|()| ai.spawn(AgentDef::new().name(&buyer.1)).map(drop)),
        3 => return drop(ai.reload(Domain::parse(inspect::source(ai.domain())).unwrap())),
        4 | 5 => ai.set_shared(coins, amount * 3.0),
        6 | 7 => ai.set(buyer.0, want, amount % 3.0 + 1.0),
        _ => ai.set_entry(stall.0, wares, ware.0, amount),
    }
    .unwrap();
}

/// Every entry and booking as lines of text, in the order of their numbers and then of age.
fn goods_in(ai: &Runtime) -> [Vec<String>; 2] {
    let name = |object: Option<ObjectId>| json!(object.map(|it| ai.name(it)));
    let number =
        |it: inspect::Stock| format!("{} {} {}", name(it.owner), json!(ai.domain().fact_name(it.fact)), name(it.item));
    let mut entries: Vec<_> =
        inspect::all_entries(ai).into_iter().map(|(stock, amount)| format!("{} {amount:?}", number(stock))).collect();
    let mut ledgers: Vec<_> = inspect::all_bookings(ai).into_iter().map(|(it, all)| (number(it), all)).collect();
    entries.sort();
    ledgers.sort_by(|one, other| one.0.cmp(&other.0));
    let lines = ledgers.iter().flat_map(|(number, all)| {
        all.iter().map(move |(agent, amount)| format!("{number} {} {amount:?}", name(Some((*agent).into()))))
    });
    [entries, lines.collect()]
}

/// Likewise, as the page is told.
fn goods_shown(live: &Live, time: f64) -> [Vec<String>; 2] {
    let (mut entries, mut bookings) = (Vec::new(), Vec::new());
    for (id, member) in live.client.get("roster").as_array().unwrap().iter().enumerate() {
        let (owner, held) = (&member["name"], live.client.get(&format!("member?id={id}&at={time}"))["holdings"].take());
        for inventory in held["inventories"].as_array().unwrap() {
            let all = inventory["entries"].as_array().unwrap().iter().filter(|entry| entry["amount"] != 0.0);
            entries.extend(all.map(|it| format!("{owner} {} {} {}", inventory["name"], it["item"], it["amount"])));
        }
        let own = held["bookings"].as_array().unwrap().iter();
        bookings.extend(own.filter(|it| it["owner"] == *owner || it["owner"].is_null() && id == 0).map(|it| {
            (format!("{} {} {}", it["owner"], it["fact"], it["item"]), format!("{} {}", it["agent"], it["amount"]))
        }));
    }
    entries.sort();
    bookings.sort_by(|one, other| one.0.cmp(&other.0));
    [entries, bookings.into_iter().map(|(number, share)| format!("{number} {share}")).collect()]
}

#[test]
fn the_past_has_the_goods_of_each_moment_whatever_the_game_does() {
    let (mut live, mut rng, mut moments) = (Live::new(scene(MARKET)), Pcg64Mcg::seed_from_u64(20), Vec::new());
    for round in 0..300 {
        (0..2).for_each(|_| meddle(live.sandbox.runtime_mut(), &mut rng));
        // A booking may end and begin again unseen.
        (0..rng.random_range(1..6)).for_each(|_| live.sandbox.tick());
        live.update();
        moments.extend((round % 10 == 9).then(|| (live.sandbox.runtime().time(), goods_in(live.sandbox.runtime()))));
    }
    live.catch_up();
    assert!(moments.iter().filter(|(_, [entries, bookings])| entries.len() > 4 && bookings.len() > 4).count() > 5);
    for (time, goods) in moments {
        assert_eq!(goods_shown(&live, time), goods, "at {time}");
    }
}

#[test]
fn goods_are_recorded_only_as_they_change() {
    let (mut sandbox, mut recorder) = (scene(BAKERY), recorder());
    play(&mut sandbox, &mut recorder, 900);
    let text = String::from_utf8(recorder.into_inner()).unwrap();
    // Seven entries start, and ida's five steps change nine. Her two bookings begin, and shrink three times.
    assert_eq!([r#"{"entry":"#, r#"{"booked":"#].map(|change| text.matches(change).count()), [16, 5]);

    for change in [r#"{"entry":[0,"bag",99,1]}"#, r#"{"booked":[null,"pantry",null,[[99,1]]]}"#] {
        let damaged = text.replace(r#"{"end":true}"#, &format!(r#"{{"time":99,"changes":[{change}]}}"#));
        assert!(Recording::read(damaged.as_bytes()).unwrap_err().to_string().contains("nobody has the id 99"));
    }
}
