//! Recipes as data, and an hour of the colony.

use std::collections::HashMap;

use wile::*;
use wile_sandbox::{Sandbox, Scene};

use crate::{benchmark, decide};

fn wanting(mut ai: Runtime, item: &str) -> (Decision, u64) {
    ai.apply(&ai.parse_effect(&format!("crafter.wanted = {item}")).unwrap()).unwrap();
    decide(ai, None)
}

fn products(by_hand: &Scene) -> Vec<&str> {
    by_hand.domain().goals().map(|goal| &by_hand.domain().goal_name(goal)["get_".len()..]).collect()
}

#[test]
fn recipes_as_data_cost_the_same_for_little_more_work() {
    let (by_hand, as_data, mut totals) = (benchmark("hard/recipes"), benchmark("hard/recipes_as_data"), [0; 2]);
    for item in products(&by_hand) {
        let both = [decide(by_hand.runtime(), Some(&format!("get_{item}"))), wanting(as_data.runtime(), item)];
        let [cost, same] = both.each_ref().map(|(decision, _)| decision.plan().map(|plan| (plan.cost, plan.optimal)));
        let [work, more] = both.map(|(_, work)| work);
        println!("{item}: {cost:?} in {work} units by hand, and {more} as data");
        // The shortest plans take less work by hand than lowering does.
        assert!(cost.is_some() && cost == same && more <= (3 * work / 2).max(50), "{item}: {same:?} in {more}");
        totals = [totals[0] + work, totals[1] + more];
    }
    assert!(2 * totals[1] <= 3 * totals[0], "{totals:?}");
    println!("in all: {totals:?}");
}

/// Ten customers each ask for 13 of an item of which 12 lie about. There is enough for a part of each order.
#[test]
fn many_orders_that_are_each_short_are_ruled_out_at_once() {
    let mut text = String::from(
        "facts.bag = { per = 'item', min = 0 }
        kinds = { item = {}, pile.facts = { holds = { kind = 'item' }, count = 1 }, order.facts.asks = { per = 'item' } }
        actions.walk = { moves = true, cost = 'distance' }
        actions.take = { target = 'pile', within = 1, requires = 'target.count >= 1', effects = ['target.count -= 1', 'bag[target.holds] += 1'] }
        actions.deliver = { target = 'order', within = 1, requires = 'bag >= target.asks' }
        goals.serve = { target = 'order', does = 'deliver' }
        agents.clerk = {}\n",
    );
    for it in 0..10 {
        text += &format!(
            "objects.item{it}.kind = 'item'
            objects.pile{it} = {{ kind = 'pile', count = 12, spread = 30, facts.holds = 'item{it}' }}
            objects.order{it} = {{ kind = 'order', at = [{it}, 0], facts.asks.item{it} = 13 }}\n"
        );
    }
    let (decision, work) = decide(Scene::parse(&text).unwrap().runtime(), None);
    assert!(decision.status() == PlanStatus::Unreachable && work < 10_000, "{:?} in {work}", decision.status());
}

/// Up to 200 items and 500 recipes. They use the first ones' goods, and have piles, but make nothing that those need.
fn add_more(ai: &mut Runtime) {
    let of_kind = |ai: &Runtime, name| {
        ai.objects().filter(|it| ai.kind_of(*it).unwrap() == ai.domain().kind(name).ok()).collect::<Vec<_>>()
    };
    let (mut items, recipes) = (of_kind(ai, "item"), of_kind(ai, "recipe").len());
    let first_new = items.len();
    items.extend((first_new..200).map(|_| ai.add_object(ObjectDef::of("item")).unwrap()));
    for (index, item) in items[first_new..].iter().take(30).enumerate() {
        ai.add_object(ObjectDef::of("pile").at([index as f64, -5.0]).fact("holds", *item).fact("count", 50)).unwrap();
    }
    for index in recipes..500 {
        let recipe = ObjectDef::of("recipe").fact("made_at", ["forge", "kiln", "loom", "saw", "stove"][index % 5]);
        let recipe = recipe.entry("needs", items[index % first_new], 1).entry("needs", items[index * 7 % 200], 2);
        ai.add_object(recipe.entry("makes", items[first_new + index % (200 - first_new)], 1)).unwrap();
    }
}

#[test]
fn a_plan_among_500_recipes_takes_hardly_more_work_than_among_34() {
    let (by_hand, as_data, mut totals) = (benchmark("hard/recipes"), benchmark("hard/recipes_as_data"), [0; 2]);
    let mut many = as_data.runtime();
    add_more(&mut many);
    for item in products(&by_hand) {
        let [(few, work), (all, more)] = [as_data.runtime(), many.clone()].map(|ai| wanting(ai, item));
        println!("{item}: {work} units among 34, and {more} among 500");
        assert!(few.plan() == all.plan() && more <= 2 * work, "{item}");
        totals = [totals[0] + work, totals[1] + more];
    }
    println!("in all: {totals:?}");
}

/// How much of each item there is, going by the events alone.
struct Ledger(HashMap<ObjectId, i32>);

impl Ledger {
    fn counted(ai: &Runtime) -> Ledger {
        let mut ledger = Ledger(HashMap::new());
        ai.agents().for_each(|agent| ledger.add(ai, agent.into(), "bag", 1));
        let stockpiles = ai.objects().filter(|it| ai.kind_of(*it).unwrap() == ai.domain().kind("stockpile").ok());
        stockpiles.for_each(|stockpile| ledger.add(ai, stockpile, "stockpile.goods", 1));
        ledger
    }

    fn change(&mut self, item: ObjectId, amount: i32) {
        *self.0.entry(item).or_default() += amount;
        self.0.retain(|_, amount| *amount != 0);
    }

    fn add(&mut self, ai: &Runtime, owner: ObjectId, fact: &str, sign: i32) {
        let entries = ai.entries(owner, ai.domain().fact::<i32>(fact).unwrap()).unwrap();
        entries.into_iter().for_each(|(item, amount)| self.change(item, sign * amount));
    }

    fn note(&mut self, ai: &Runtime, run: &Run) {
        let (target, with) = (|| run.target.unwrap().id, |name| run.with.get(name).unwrap());
        match ai.domain().action_name(run.action) {
            "gather" => {
                let gives: Option<ObjectId> = ai.get(target(), ai.domain().fact("source.gives").unwrap()).unwrap();
                self.change(gives.unwrap(), 1);
            }
            "craft" => [("recipe.needs", -1), ("recipe.makes", 1)]
                .into_iter()
                .for_each(|(fact, sign)| self.add(ai, with("recipe"), fact, sign)),
            "deliver" => self.add(ai, target(), "order.asks", -1),
            "eat" => self.change(with("food"), -1),
            _ => {}
        }
    }
}

#[test]
fn for_an_hour_the_colony_keeps_its_goods_and_keeps_going() {
    let scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/colony/scene.toml")).unwrap();
    let (mut sandbox, mut plans, mut aborted) = (Sandbox::new(&scene), 0, 0);
    let (mut ledger, mut last_done, mut longest) = (Ledger::counted(sandbox.runtime()), HashMap::new(), 0.0_f64);
    for _ in 0..sandbox.ticks_for(3600.0) {
        sandbox.tick();
        let ai = sandbox.runtime();
        for event in sandbox.events() {
            match &event.kind {
                EventKind::StepEnded { run, outcome: Outcome::Completed, .. } => ledger.note(ai, run),
                EventKind::PlanEnded { outcome, .. } => {
                    (plans, aborted) = (plans + 1, aborted + u32::from(*outcome == Outcome::Aborted));
                    if *outcome == Outcome::Completed {
                        longest = longest.max(event.time - last_done.insert(event.agent, event.time).unwrap_or(0.0));
                    }
                }
                EventKind::GaveUp { .. } => panic!("{}", scene.entry(event)),
                _ => {}
            }
        }
        assert_eq!(ledger.0, Ledger::counted(ai).0, "at {}", ai.time());
        // A member may wait for its partner, and is free for a tick after it has lost one.
        let has_lost_partner =
            |agent| sandbox.events().iter().any(|it| it.agent == agent && it.kind.name() == "team_ended");
        let is_busy = |agent| ai.current_run(agent).unwrap().is_some() || ai.team_of(agent).unwrap().is_some();
        assert!(ai.agents().all(|agent| is_busy(agent) || has_lost_partner(agent)), "idle at {}", ai.time());
    }
    let ai = sandbox.runtime();
    longest = ai.agents().map(|agent| 3600.0 - last_done[&agent]).fold(longest, f64::max);
    let filled: i32 = ai.get_shared(ai.domain().fact("orders_filled").unwrap()).unwrap();
    println!("{aborted} of {plans} plans aborted, {filled} orders filled, at most {longest} s between completed plans");
    assert!(aborted * 20 < plans && filled >= 60 && longest < 400.0);
}
