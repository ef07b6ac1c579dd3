//! Work that is spared, budgeted and spread.

use wile::*;

use crate::stage::Stage;

const NAPPER: &str = r#"
    facts = { hunger = { default = 0, max = 100, per_second = 1 }, coins = 0 }
    actions = { nap = {}, eat = { effects = "hunger = 0" } }
    goals.dine = { priority = 1, when = "hunger > 30", wants = "hunger < 5" }
    goals.rest = { does = "nap" }
"#;

/// No heuristic sees through the product, so the search is long.
const PUZZLE: &str = r#"
    facts = { a = 0, b = 0, allowed = true, danger = false, keen = true }
    actions.both = { requires = "allowed", effects = ["a += 1", "b += 1"] }
    actions.apart = { effects = ["a += 1", "b -= 1"] }
    actions.back = { effects = "a -= 2" }
    actions.leap = { effects = "b += 20", cost = 15 }
    actions.duck = {}
    goals.solve = { when = "keen", wants = "1600 / (a + b) == 40" }
    goals.dodge = { priority = 1, when = "danger", does = "duck" }
"#;

/// The agent is on a lower goal, under a small budget, when the puzzle opens.
fn idling() -> Stage {
    let mut stage = Stage::started(
        &(PUZZLE.replace("keen = true", "keen = false") + "goals.idle = { priority = -1, does = 'duck' }"),
    );
    stage.ai.set_budget(Some(200));
    stage.set("npc.keen = true");
    stage.rethink();
    stage
}

/// The work of each of so many ticks of a tenth of a second.
fn work(stage: &mut Stage, ticks: usize) -> Vec<u64> {
    let tick = |_| {
        stage.tick(0.1);
        stage.ai.work_done()
    };
    (0..ticks).map(tick).collect()
}

fn has_plan(stage: &Stage, agent: AgentId) -> bool {
    stage.ai.current_plan(agent).unwrap().is_some()
}

#[test]
fn an_agent_does_not_think_again_until_its_motive_nears_a_limit() {
    let mut stage = Stage::started(NAPPER);
    work(&mut stage, 10);
    assert_eq!(work(&mut stage, 285).iter().sum::<u64>(), 0);
    work(&mut stage, 11);
    assert_eq!(stage.plan().goal, stage.goal("dine"));
}

#[test]
fn writing_the_same_value_wakes_nobody_and_a_new_one_does() {
    let mut stage = Stage::started(NAPPER);
    work(&mut stage, 10);
    stage.set("npc.coins = 0");
    assert_eq!(work(&mut stage, 10).iter().sum::<u64>(), 0);
    stage.set("npc.hunger = 50");
    work(&mut stage, 5);
    assert_eq!(stage.plan().goal, stage.goal("dine"));
}

#[test]
fn the_rethinks_of_agents_that_start_together_are_spread_over_ticks() {
    let mut stage = Stage::new(&NAPPER.replace("hunger > 30", "hunger * hunger > 900"));
    (0..99).for_each(|index| _ = stage.agent(&format!("other_{index}"), 0.0));
    stage.tick(0.0);
    let work = work(&mut stage, 20);
    let (least, most) = (work.iter().min().unwrap(), work.iter().max().unwrap());
    assert!(*least > 0 && most * 2 <= least * 3, "{work:?}");
}

#[test]
fn an_agent_with_no_plan_goes_first_and_nobody_starves() {
    let mut stage = Stage::new(NAPPER);
    let others: Vec<_> = (0..20).map(|index| stage.agent(&format!("other_{index}"), 0.0)).collect();
    stage.tick(0.0);
    stage.ai.set_budget(Some(1));
    let hunger = stage.domain.fact::<f64>("hunger").unwrap();
    stage.ai.set_each(hunger, &others.iter().map(|agent| (*agent, 50.0)).collect::<Vec<_>>()).unwrap();
    stage.ai.abort(others[19]).unwrap();
    stage.tick(0.5);
    let dining = |stage: &Stage| {
        others
            .iter()
            .filter(|agent| stage.ai.current_plan(**agent).unwrap().is_some_and(|plan| plan.goal == stage.goal("dine")))
            .count()
    };
    assert!(has_plan(&stage, others[19]) && dining(&stage) == 1);

    // One that is urgent in every tick must not keep the rest from their turns.
    for _ in 0..600 {
        stage.ai.abort(stage.npc).unwrap();
        stage.tick(0.01);
    }
    assert_eq!(dining(&stage), 20);
}

#[test]
fn a_long_search_is_sliced_and_an_agent_with_a_plan_waits_for_its_end() {
    let whole = Stage::started(PUZZLE);
    let mut stage = idling();
    let mut ticks = 0;
    while stage.plan().goal != stage.goal("solve") {
        assert!(work(&mut stage, 1)[0] <= 300 && ticks < 1000);
        ticks += 1;
    }
    assert!(ticks as u64 >= whole.ai.work_done() / 300 && ticks > 3);
    assert_eq!(stage.plan().steps, whole.plan().steps);
}

#[test]
fn a_sliced_plan_that_has_gone_stale_is_never_started() {
    let mut stage = idling();
    work(&mut stage, 2);
    stage.set("npc.allowed = false");
    let events: Vec<_> = (0..1000).flat_map(|_| stage.tick(0.1)).collect();
    assert!(events.iter().all(|event| !event.contains("both") && !event.contains("aborted")), "{events:?}");
    assert_eq!(stage.plan().cost, 30.0);
}

#[test]
fn a_higher_goal_does_not_wait_for_a_sliced_search() {
    let mut stage = idling();
    work(&mut stage, 2);
    stage.set("npc.danger = true");
    work(&mut stage, 1);
    assert_eq!(stage.plan().goal, stage.goal("dodge"));
}

#[test]
fn an_agent_can_be_set_to_think_less_often() {
    let mut stage = Stage::started(NAPPER);
    stage.ai.set_rethink_every(stage.npc, Some(5.0)).unwrap();
    stage.set("npc.hunger = 50");
    work(&mut stage, 49);
    assert_eq!(stage.plan().goal, stage.goal("rest"));
    work(&mut stage, 1);
    assert_eq!(stage.plan().goal, stage.goal("dine"));
    assert!(stage.ai.set_rethink_every(stage.npc, Some(-1.0)).is_err());
}

#[test]
fn a_bulk_write_is_made_whole_or_not_at_all() {
    let mut stage = Stage::new(NAPPER);
    let (npc, other, coins) = (stage.npc, stage.agent("other", 0.0), stage.domain.fact::<f64>("coins").unwrap());
    assert!(stage.ai.set_each(coins, &[(npc, 1.0), (other, f64::NAN)]).is_err());
    assert!(stage.ai.set_positions(&[(npc, [1.0, 0.0]), (other, [f64::INFINITY, 0.0])]).is_err());
    assert_eq!((stage.ai.get(npc, coins), stage.ai.position(npc)), (Ok(0.0), Ok([0.0; 3])));
    stage.ai.set_each(coins, &[(npc, 1.0), (other, 2.0)]).unwrap();
    stage.ai.set_positions(&[(npc, [1.0, 0.0]), (other, [4.0, 4.0])]).unwrap();
    stage.assert("npc.coins == 1 and other.coins == 2 and distance(npc, other) == 5");
}
