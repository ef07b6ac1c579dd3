//! The game takes charge of an agent, and hands it back.

use wile::{Error, Report};

use crate::stage::{NOTHING, Stage};

const GUARD: &str = r#"
    facts = { bowed = false, open = false, key = true, mood = { default = 0, per_second = 1 } }
    kinds.post = {}
    types = { guard = {}, monk = { goals = "greet", tune.goals.greet.when = "true" } }

    [actions]
    walk = { moves = true, cost = "distance" }
    watch = { timeout = 10 }
    bow = { effects = "bowed = true" }
    unlock = { requires = "key", effects = "open = true" }
    pray = { enabled = false, interruptible = false }
    salute = { target = "post" }

    [goals]
    duty = { priority = 5, does = "watch" }
    greet = { when = "false", wants = "bowed" }
    enter = { wants = "open" }
    worship = { priority = 9, does = "pray" }
    parade = { target = "post", cost = "distance", does = "salute" }
"#;

fn forced(goal: &str) -> Stage {
    let mut stage = Stage::started(GUARD);
    stage.ai.force_goal(stage.npc, stage.goal(goal), None).unwrap();
    stage
}

#[test]
fn a_forced_goal_passes_over_when_and_rank_and_then_hands_back() {
    let mut stage = forced("greet");
    assert_eq!(stage.tick(0.0), ["watch cancelled: game", "plan cancelled: game", "plan greet", "start bow"]);
    assert_eq!(stage.tick(5.0), NOTHING);
    assert_eq!(
        stage.succeed(),
        ["bow completed", "plan completed", "handed back completed", "plan duty", "start watch"]
    );
}

#[test]
fn a_forced_goal_that_fails_hands_back() {
    let mut stage = forced("greet");
    stage.tick(0.0);
    assert_eq!(stage.report(Report::Failure)[2..], ["handed back failed: reported", "plan duty", "start watch"]);
}

#[test]
fn a_forced_goal_with_nothing_to_do_leaves_the_running_plan_alone() {
    for (change, expected) in [("npc.key = false", "handed back failed"), ("npc.open = true", "handed back completed")]
    {
        let mut stage = forced("enter");
        stage.set(change);
        assert_eq!(stage.tick(0.0), [expected]);
    }
}

#[test]
fn a_goal_can_be_forced_on_a_target() {
    let mut stage = Stage::new(GUARD);
    stage.object("near", "post", 1.0);
    let far = stage.object("far", "post", 9.0);
    stage.ai.force_goal(stage.npc, stage.goal("parade"), Some(far)).unwrap();
    assert_eq!(stage.tick(0.0), ["plan parade(far)", "start salute(far)"]);
    assert_eq!(stage.tick(5.0), NOTHING);
}

#[test]
fn handing_back_cancels_the_forced_plan() {
    let mut stage = forced("greet");
    stage.tick(0.0);
    stage.ai.hand_back(stage.npc).unwrap();
    assert_eq!(stage.events(), ["handed back cancelled: game"]);
    assert_eq!(stage.tick(0.0), ["bow cancelled: game", "plan cancelled: game", "plan duty", "start watch"]);
}

#[test]
fn a_forced_step_needs_no_conditions_and_has_its_effects() {
    let mut stage = Stage::started(GUARD);
    stage.set("npc.key = false");
    stage.ai.force_step(stage.npc, stage.action("unlock"), None, None).unwrap();
    assert_eq!(stage.tick(0.0), ["watch cancelled: game", "plan cancelled: game", "start unlock"]);
    assert_eq!(stage.tick(5.0), NOTHING);
    assert_eq!(stage.succeed(), ["unlock completed", "handed back completed", "plan duty", "start watch"]);
    stage.assert("npc.open");
}

#[test]
fn a_forced_move_goes_all_the_way() {
    let mut stage = Stage::new(GUARD);
    let gate = stage.object("gate", "post", 7.0);
    stage.ai.force_step(stage.npc, stage.action("walk"), None, Some(gate)).unwrap();
    assert_eq!(stage.tick(0.0), ["start walk(gate)"]);
    assert_eq!(stage.run().approach.unwrap().destination, [7.0, 0.0, 0.0]);
}

#[test]
fn an_order_waits_for_a_run_that_cannot_be_interrupted() {
    let mut stage = Stage::new(GUARD);
    stage.ai.set_enabled(stage.npc, stage.action("pray"), true).unwrap();
    stage.tick(0.0);
    stage.ai.force_goal(stage.npc, stage.goal("greet"), None).unwrap();
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["pray completed", "plan completed", "plan greet", "start bow"]);
}

#[test]
fn a_paused_agents_step_counts_no_time_but_its_motives_drift() {
    let mut stage = Stage::started(GUARD);
    stage.ai.set_paused(stage.npc, true).unwrap();
    assert_eq!(stage.tick(60.0), NOTHING);
    stage.assert("npc.mood == 60");
    stage.ai.set_paused(stage.npc, false).unwrap();
    assert_eq!(stage.tick(9.0), NOTHING);
    assert_eq!(stage.tick(1.0)[0], "watch failed: timeout");
}

#[test]
fn a_report_waits_while_the_agent_is_paused() {
    let mut stage = Stage::started(GUARD);
    stage.ai.set_paused(stage.npc, true).unwrap();
    assert_eq!(stage.succeed(), NOTHING);
    stage.ai.set_paused(stage.npc, false).unwrap();
    assert_eq!(stage.tick(0.0)[0], "watch completed");
}

#[test]
fn a_new_type_cancels_the_plan_and_keeps_the_facts() {
    let mut stage = Stage::started(GUARD);
    stage.tick(3.0);
    stage.ai.set_type(stage.npc, stage.domain.agent_type("monk").unwrap()).unwrap();
    assert_eq!(stage.tick(0.0), ["watch cancelled: game", "plan cancelled: game", "plan greet", "start bow"]);
    stage.assert("npc.mood == 3");
    assert!(matches!(stage.ai.force_goal(stage.npc, stage.goal("duty"), None), Err(Error::Mismatch(_))));
}

#[test]
fn turning_off_what_a_plan_uses_aborts_it() {
    for is_goal in [false, true] {
        let mut stage = Stage::started(GUARD);
        let subject: wile::Subject = if is_goal { stage.goal("duty").into() } else { stage.action("watch").into() };
        stage.ai.set_enabled(stage.npc, subject, false).unwrap();
        assert_eq!(
            stage.tick(0.0),
            ["watch aborted: disabled", "plan aborted: disabled", "plan enter", "start unlock"]
        );
    }
}

#[test]
fn a_switch_for_a_type_reaches_agents_that_come_later_and_one_agent_can_differ() {
    let mut stage = Stage::new(GUARD);
    stage.ai.set_enabled(stage.ty(), stage.action("pray"), true).unwrap();
    stage.ai.set_enabled(stage.npc, stage.action("pray"), false).unwrap();
    stage.agent("ann", 0.0);
    assert_eq!(stage.tick(0.0), ["plan duty", "start watch", "ann: plan worship", "ann: start pray"]);
}
