//! Facts with a number for each item.

use wile::*;

use crate::stage::{NOTHING, Stage};

const KITCHEN: &str = r#"
facts = { bag = { per = "item", min = 0, max = 5 }, wanted.kind = "item", debts = { per = "item", shared = true } }
kinds = { item = {}, recipe.facts = { needs.per = "item", makes.per = "item" } }
actions.craft = { with.r = "recipe", requires = "bag >= r.needs", effects = ["bag -= r.needs", "bag += r.makes"] }
goals.get.wants = "bag[wanted] >= 1"
"#;

fn kitchen(text: &str) -> (Stage, [ObjectId; 2]) {
    let mut stage = Stage::new(text);
    let items = ["flour", "bread"].map(|name| stage.object(name, "item", 0.0));
    stage.set("npc.wanted = bread");
    stage.set("npc.bag[flour] = 3");
    (stage, items)
}

fn add_recipe(stage: &mut Stage, [flour, bread]: [ObjectId; 2]) {
    stage
        .ai
        .add_object(ObjectDef::of("recipe").name("bake").entry("needs", flour, 2).entry("makes", bread, 9))
        .unwrap();
}

#[test]
fn a_recipe_that_is_added_in_play_is_used() {
    let (mut stage, items) = kitchen(KITCHEN);
    assert_eq!((stage.tick(1.0), stage.tick(1.0)), (vec![], vec![]));
    add_recipe(&mut stage, items);
    assert_eq!(stage.tick(1.0), ["plan get", "start craft with bake"]);
    stage.succeed();
    assert_eq!(stage.ai.entries(stage.npc, stage.domain.fact("bag").unwrap()), Ok(vec![(items[0], 1), (items[1], 5)]));
}

#[test]
fn an_agent_wakes_for_an_entry_of_its_own_or_of_a_recipe() {
    for change in ["npc.bag[flour] = 2", "bake.needs[flour] = 1"] {
        let (mut stage, items) = kitchen(KITCHEN);
        add_recipe(&mut stage, items);
        stage.set("npc.bag[flour] = 1");
        (0..4).for_each(|_| assert_eq!(stage.tick(1.0), NOTHING));
        assert_eq!(inspect::awake(&stage.ai), 0);
        stage.set(change);
        assert_eq!(stage.tick(1.0), ["plan get", "start craft with bake"], "{change}");
    }
}

#[test]
fn whole_facts_compare_and_change_entry_by_entry() {
    let (mut stage, _) = kitchen(KITCHEN);
    stage.set("debts -= npc.bag");
    stage.assert("debts[flour] == -3 and debts <= npc.bag and not (debts >= npc.bag) and npc.bag[none] == 0");
    stage.set("npc.bag[bread] = 1");
    stage.set("debts = npc.bag");
    stage.set("npc.bag = 0");
    stage.assert("sum(item, debts[it]) == 4 and all(item, npc.bag[it] == 0)");
}

#[test]
fn a_new_object_has_nothing_of_the_one_whose_slot_it_takes() {
    let (mut stage, items) = kitchen(KITCHEN);
    add_recipe(&mut stage, items);
    stage.set("debts[flour] = 4");
    stage.ai.remove(items[0]).unwrap();
    stage.object("salt", "item", 0.0);
    stage.assert("npc.bag[salt] == 0 and debts[salt] == 0 and bake.needs[salt] == 0 and bake.makes[bread] == 9");
    stage.ai.remove(stage.ai.find("bake").unwrap()).unwrap();
    stage.object("boil", "recipe", 0.0);
    stage.assert("boil.makes[bread] == 0");
}

#[test]
fn entries_outlast_a_save_a_reload_and_a_move_to_another_world() {
    let (mut stage, _) = kitchen(KITCHEN);
    stage.ai.load(&stage.ai.save()).unwrap();
    let report = stage.ai.reload(Domain::parse(&KITCHEN.replace("max = 5", "max = 2")).unwrap());
    assert_eq!(report.dropped, ["`bag` falls to its new `max` of 2: it was 3 for npc"]);
    let mut other = Runtime::new(stage.ai.domain().clone());
    let [_, flour] = ["bread", "flour"].map(|name| other.add_object(ObjectDef::of("item").name(name)).unwrap());
    let (npc, _) = other.put_agent(&stage.ai.take_agent(stage.npc).unwrap()).unwrap();
    assert_eq!(other.entries(npc, stage.domain.fact("bag").unwrap()), Ok(vec![(flour, 2)]));
}

#[test]
fn the_game_is_told_when_it_asks_amiss() {
    let (mut stage, [flour, _]) = kitchen(KITCHEN);
    let (bag, npc) = (stage.domain.fact::<f64>("bag").unwrap(), stage.npc);
    let errors = [
        (stage.ai.set(npc, bag, 1.0), "`bag` has `per`, so it is read and written entry by entry"),
        (stage.ai.set_entry(npc, bag, npc, 1.0), "`bag` has entries only for objects of the kind `item`"),
        (stage.ai.set_entry(Owner::SHARED, bag, flour, 1.0), "`bag` is not shared"),
        (stage.ai.spawn(AgentDef::new().fact("bag", 1)).map(drop), "`bag` has `per`, so it is given entry by entry"),
        (
            stage.ai.spawn(AgentDef::new().entry("wanted", flour, 1)).map(drop),
            "`wanted` has no `per`, so it has no entries",
        ),
    ];
    errors.into_iter().for_each(|(result, message)| assert_eq!(result.unwrap_err().to_string(), message));
    assert_eq!(stage.ai.agents().count(), 1);
}
