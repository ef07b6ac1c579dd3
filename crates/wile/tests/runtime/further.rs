//! Actions and goals with further targets.

use wile::*;

use crate::stage::Stage;

const SMITHY: &str = r#"
kinds = { anvil = {}, hammer = { capacity = 1, facts.weight = 1 }, design.facts.needs = 1 }
[actions]
walk = { moves = true, cost = "distance" }
[actions.forge]
target = "anvil"
within = 0
with.tool = "hammer"
with.plan = { target = "design", when = "plan.needs <= tool.weight" }
cost = "10 / plan.needs"
[goals.work]
does = "forge"
"#;

fn smithy(text: &str) -> (Stage, [ObjectId; 4]) {
    let mut stage = Stage::new(text);
    stage.object("anvil", "anvil", 0.0);
    let things = [("light", "hammer"), ("heavy", "hammer"), ("nail", "design"), ("axe", "design")];
    let things = std::array::from_fn(|at| stage.object(things[at].0, things[at].1, at as f64));
    stage.set("heavy.weight = 5");
    stage.set("axe.needs = 5");
    (stage, things)
}

#[test]
fn a_later_one_reads_an_earlier_one_and_all_are_claimed() {
    let (mut stage, [_, heavy, _, axe]) = smithy(SMITHY);
    stage.agent("bo", 0.0);
    stage.agent("cy", 0.0);
    let lines = [
        "plan work",
        "start forge(anvil) with heavy with axe",
        "bo: plan work",
        "bo: start forge(anvil) with light with nail",
    ];
    assert_eq!(stage.tick(0.0), lines);
    assert_eq!((stage.run().with.get("tool"), stage.plan().steps[0].with.get("plan")), (Some(heavy), Some(axe)));
    assert_eq!((stage.claimants(heavy), stage.claimants(axe)), (vec!["npc"], vec!["npc"]));
    let later = stage.succeed();
    for line in ["bo: start forge(anvil) with heavy with axe", "cy: start forge(anvil) with light with nail"] {
        assert!(later.contains(&line.into()), "{later:?}");
    }
}

#[test]
fn the_loss_of_one_aborts_the_plan() {
    let (mut stage, [_, heavy, _, axe]) = smithy(SMITHY);
    stage.tick(0.0);
    stage.ai.remove(axe).unwrap();
    assert_eq!(stage.tick(0.0)[..2], ["forge aborted: target_lost", "plan aborted: target_lost"]);
    assert!(stage.claimants(heavy).is_empty());
}

#[test]
fn only_the_target_is_walked_to() {
    let (mut stage, _) = smithy(SMITHY);
    stage.place(stage.npc, -4.0);
    assert_eq!(stage.tick(0.0), ["plan work", "start walk(anvil)"]);
    assert_eq!(stage.plan().cost, 6.0);
}

#[test]
fn nearest_limits_them_until_they_give_no_plan() {
    let text = SMITHY.replace("\"hammer\"\n", "{ target = 'hammer', nearest = 1 }\n");
    let (mut stage, _) = smithy(&text);
    assert_eq!(stage.tick(0.0)[1], "start forge(anvil) with light with nail");
    let (mut stage, [.., nail, _]) = smithy(&text);
    stage.ai.remove(nail).unwrap();
    assert_eq!(stage.tick(0.0)[1], "start forge(anvil) with heavy with axe");
}

#[test]
fn a_name_that_the_goal_shares_is_one_object() {
    let (mut stage, [_, _, nail, _]) =
        smithy(&format!("{SMITHY}with.plan = {{ target = 'design', when = 'plan.needs == 1' }}"));
    assert_eq!(stage.tick(0.0)[1], "start forge(anvil) with light with nail");
    assert_eq!(stage.plan().with.get("plan"), Some(nail));
}

#[test]
fn the_game_names_them_for_a_forced_step() {
    let (mut stage, [light, _, _, axe]) = smithy(SMITHY);
    let (forge, anvil) = (stage.action("forge"), stage.ai.find("anvil").ok());
    let error = stage.ai.force_step(stage.npc, forge, None, anvil).unwrap_err();
    assert_eq!(error.to_string(), "the action also needs `tool`, an object of the kind `hammer`");
    stage.ai.force_step_with(stage.npc, forge, None, anvil, &[("plan", axe), ("tool", light)]).unwrap();
    stage.ai.load(&stage.ai.save()).unwrap();
    assert_eq!(stage.tick(0.0), ["start forge(anvil) with light with axe"]);
}

#[test]
fn a_save_keeps_them_in_plans_and_in_events() {
    let (mut stage, _) = smithy(SMITHY);
    stage.ai.tick(0.0, &()).unwrap();
    let (plan, mut other) = (stage.plan(), Runtime::new(stage.domain.clone()));
    other.load(&stage.ai.save()).unwrap();
    assert_eq!(other.drain_events().collect::<Vec<_>>(), stage.ai.drain_events().collect::<Vec<_>>());
    assert_eq!(other.current_plan(stage.npc), Ok(Some(plan)));
}

#[test]
fn a_search_among_too_many_choices_gives_up_at_once() {
    let mut stage = Stage::new("kinds.x = {}\nactions.a.with = { p = 'x', q = 'x', r = 'x' }\ngoals.g.does = 'a'");
    (0..1000).for_each(|_| _ = stage.ai.add_object(ObjectDef::of("x")).unwrap());
    assert_eq!(stage.tick(0.0), ["gave up g"]);
    assert!(stage.ai.work_done() < 50_000);
}
