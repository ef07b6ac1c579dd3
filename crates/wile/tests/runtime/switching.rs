//! Goals hold on, and give way only to what is higher or clearly cheaper.

use crate::stage::{NOTHING, Stage};

const RIVALS: &str = r#"
    facts = { price = 100, allowed = true, urge = 5, alarm = false }
    actions = { dig = { cost = 10 }, buy = { cost = "price" }, hide = {} }

    [goals]
    mine = { priority = "urge", when = "allowed", does = "dig" }
    shop = { priority = 5, does = "buy" }
    flee = { priority = 9, when = "alarm", does = "hide" }

    [types.miner]
"#;

#[test]
fn a_goal_goes_on_when_its_when_turns_false_but_not_after_an_abort() {
    let mut stage = Stage::started(RIVALS);
    stage.set("npc.allowed = false");
    assert_eq!(stage.rethink(), NOTHING);
    stage.ai.abort(stage.npc).unwrap();
    assert_eq!(stage.tick(0.0)[2..], ["plan shop", "start buy"]);
}

#[test]
fn a_goal_keeps_the_priority_it_started_with() {
    let mut stage = Stage::started(RIVALS);
    stage.set("npc.urge = 0");
    assert_eq!(stage.rethink(), NOTHING);
}

#[test]
fn a_goal_whose_priority_rises_holds_off_a_rival() {
    let mut stage = Stage::started(RIVALS);
    stage.set("npc.urge = 10");
    stage.set("npc.alarm = true");
    assert_eq!(stage.rethink(), NOTHING);
}

#[test]
fn a_goal_changes_plans_without_passing_when_again() {
    let mut stage = Stage::started(
        r#"
        facts = { price = 100, allowed = true, gold = false, starts = 0 }
        actions.dig = { cost = 10, effects = "gold = true" }
        actions.buy = { cost = "price", effects = "gold = true" }
        goals.gain = { when = "allowed", wants = "gold", on_start = "starts += 1" }
    "#,
    );
    stage.set("npc.allowed = false");
    stage.set("npc.price = 1");
    assert_eq!(stage.rethink(), ["dig cancelled: dearer", "plan cancelled: dearer", "plan gain", "start buy"]);
    stage.assert("npc.starts == 1");
}

#[test]
fn a_rival_of_equal_rank_must_win_by_the_margin() {
    for (margin, too_dear, cheap_enough) in [("", 9.6, 9.4), ("switch_margin = 0.5", 5.1, 4.9)] {
        let mut stage = Stage::started(&format!("{RIVALS}{margin}"));
        stage.set(&format!("npc.price = {too_dear}"));
        assert_eq!(stage.rethink(), NOTHING);
        stage.set(&format!("npc.price = {cheap_enough}"));
        assert_eq!(stage.rethink(), ["dig cancelled: dearer", "plan cancelled: dearer", "plan shop", "start buy"]);
    }
}

#[test]
fn reported_progress_lowers_the_score_to_beat() {
    let mut stage = Stage::started(RIVALS);
    stage.ai.set_progress(stage.run().id, 0.8).unwrap();
    stage.set("npc.price = 3");
    assert_eq!(stage.rethink(), NOTHING);
    assert_eq!(stage.plan().remaining_cost, 2.0);
}

#[test]
fn progress_in_one_run_does_not_discount_the_next() {
    let mut stage = Stage::started(&RIVALS.replace("cost = 10", "cost = 10, max_runs = 9, interruptible = false"));
    stage.ai.set_progress(stage.run().id, 1.0).unwrap();
    stage.set("npc.price = 3");
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["dig cancelled: dearer", "plan cancelled: dearer", "plan shop", "start buy"]);
}

#[test]
fn an_agent_looks_for_a_better_plan_every_rethink_every() {
    let mut stage = Stage::started(&format!("{RIVALS}rethink_every = 3"));
    stage.set("npc.alarm = true");
    assert_eq!(stage.tick(2.9), NOTHING);
    assert_eq!(stage.tick(0.1)[2], "plan flee");
}

#[test]
fn a_rethink_waits_for_a_run_that_the_game_protects() {
    let mut stage = Stage::started(RIVALS);
    stage.ai.set_interruptible(stage.run().id, false).unwrap();
    stage.set("npc.alarm = true");
    assert_eq!(stage.tick(5.0), NOTHING);
    stage.ai.set_interruptible(stage.run().id, true).unwrap();
    assert_eq!(stage.tick(0.0)[2], "plan flee");
}

#[test]
fn a_running_step_goes_on_into_a_plan_that_starts_with_it() {
    let mut stage = Stage::started(
        r#"
        facts = { armed = false, alarm = false }
        actions = { draw = { effects = "armed = true" }, drill = { requires = "armed" }, fight = { requires = "armed" } }
        goals = { train = { does = "drill" }, defend = { priority = 1, when = "alarm", does = "fight" } }
    "#,
    );
    let run = stage.run();
    stage.set("npc.alarm = true");
    assert_eq!(stage.rethink(), ["plan cancelled: outranked", "plan defend"]);
    assert_eq!(stage.run(), run);
    assert_eq!(stage.succeed(), ["draw completed", "start fight"]);
}

#[test]
fn a_search_that_gives_up_is_told_once_and_displaces_nothing() {
    let mut stage = Stage::started(
        r#"
        facts = { x = 0, y = 0, alarm = false }
        actions = { idle = {}, left = { effects = "x += 2" }, right = { effects = "y += 2" } }
        goals.rest = { does = "idle" }
        goals.solve = { priority = 1, when = "alarm", wants = "x * y == 7" }
    "#,
    );
    stage.ai.set_work_limit(200);
    stage.set("npc.alarm = true");
    assert_eq!(stage.rethink(), ["gave up solve"]);
    assert_eq!(stage.rethink(), NOTHING);
}
