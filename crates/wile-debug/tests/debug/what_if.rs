//! Supposing other facts and events.

use serde_json::{Value, json};

use crate::client::{Live, Reply};
use crate::support::*;

const DUEL: &str = r#"
    facts = { fear = { default = 12.345678, min = 0, max = 100 }, foe.kind = "enemy", gold = { default = 3, shared = true } }
    kinds.enemy.facts = { weapon.values = ["fist", "gun"], noise = 12, known = { default = false, personal = true } }
    events.shot.effects = "fear += if distance(self, source) < 6 then 80 else 1"
    actions = { run = {}, duck = {}, wait = {} }
    goals.flee = { priority = 2, when = "fear > 70", does = "run" }
    goals.hide = { priority = 1, when = "foe.weapon == gun", does = "duck" }
    goals.idle.does = "wait"
    agents = { ann.facts.foe = "rat", bob = {} }
    objects = { rat = { kind = "enemy", at = [1, 0] }, wolf = { kind = "enemy", at = [9, 0], facts.noise = 40 } }
"#;

fn duel() -> Live {
    let mut live = Live::new(scene(DUEL));
    let ai = live.sandbox.runtime_mut();
    let known = ai.domain().fact("enemy.known").unwrap();
    ai.set_personal(agent(ai, "ann"), ai.find("rat").unwrap(), known, true).unwrap();
    live.play(1);
    live
}

fn ask(live: &Live, route: &str, id: u32, set: &[(&str, Option<&str>)]) -> Reply {
    let set: Vec<_> = set.iter().map(|(fact, value)| json!({ "fact": fact, "value": value })).collect();
    live.client.post(route, json!({ "id": id, "set": set }))
}

fn supposed_goal(reply: Reply) -> Value {
    reply.json()["supposed"]["plan"]["goal"].take()
}

#[test]
fn a_field_starts_with_the_exact_value_that_the_agent_sees() {
    let live = duel();
    let paths = ["fear", "gold", "wolf.noise", "foe", "foe.weapon", "rat.known", "bob.fear", "nothing"];
    let fields = ask(&live, "what-if/fields", 0, &paths.map(|path| (path, None))).json();
    assert_eq!(column(&fields, "value"), json!([12.345678, 3.0, 40.0, "rat", "fist", true, 12.345678, null]));
    assert_eq!(fields[4]["fact"]["values"], json!(["fist", "gun"]));
    assert_eq!(ask(&live, "what-if/fields", 1, &[("rat.known", None)]).json()[0]["value"], false);
    assert_eq!(ask(&live, "what-if/fields", 0, &[("foe.noise", None), ("foe", Some("wolf"))]).json()[0]["value"], 40.0);
}

#[test]
fn a_path_leads_through_a_fact_as_that_is_supposed_to_be() {
    let (live, gun) = (duel(), ("foe.weapon", Some("gun")));
    assert_eq!(supposed_goal(ask(&live, "what-if", 0, &[gun])), "hide");
    assert_eq!(supposed_goal(ask(&live, "what-if", 1, &[gun, ("foe", Some("wolf"))])), "hide");
    assert_eq!(supposed_goal(ask(&live, "what-if", 0, &[("ann.foe.weapon", Some("gun"))])), "hide");
    ask(&live, "what-if", 1, &[gun]).assert_refused(400, "`foe` is none");
    ask(&live, "what-if", 0, &[("fear.weapon", Some("gun"))]).assert_refused(400, "does not hold an object");
    ask(&live, "what-if", 0, &[("wolff.weapon", Some("gun"))]).assert_refused(400, "`wolf`");
}

#[test]
fn a_number_out_of_range_is_refused_and_not_clamped() {
    let live = duel();
    assert_eq!(supposed_goal(ask(&live, "what-if", 0, &[("fear", Some("100"))])), "flee");
    ask(&live, "what-if", 0, &[("fear", Some("150"))])
        .assert_refused(400, "`fear` is at most 100, so it cannot be 150");
    ask(&live, "what-if", 0, &[("fear", Some("-1"))]).assert_refused(400, "at least 0");
}

#[test]
fn an_event_has_its_effects_from_its_source() {
    let live = duel();
    let raise = |event: &str, source: Option<&str>| {
        live.client.post("what-if", json!({ "id": 0, "set": [], "raise": [{ "event": event, "source": source }] }))
    };
    let goals = [Some("rat"), Some("wolf"), None].map(|source| supposed_goal(raise("shot", source)));
    assert_eq!(goals, ["flee", "idle", "idle"]);
    raise("shout", None).assert_refused(400, "`shot`");
    assert_eq!(live.client.get("member?id=0")["facts"]["fear"], 12.345678);
}
