//! A plan watches itself: it aborts, sheds steps and finishes.

use wile::{Outcome, StepStatus};

use crate::stage::{NOTHING, Stage};

const CAMP: &str = r#"
    facts = { axe = false, wood = false, warm = false, dry = true, storm = false, wolves = false }

    [actions]
    fetch = { effects = "axe = true", when = "not wolves" }
    chop = { requires = "axe", effects = "wood = true", abort_when = "wolves" }
    light = { requires = ["wood", "dry"], effects = "warm = true" }

    [goals.warm_up]
    wants = "warm"
    abort_when = "storm"
"#;

const PICKUP: &str = r#"
    facts = { ready = true, rich = false }
    kinds.coin = {}
    actions.prepare = { effects = "ready = true" }
    goals.gain = { wants = "rich" }

    [actions.grab]
    target = "coin"
    requires = "ready"
    effects = "rich = true"
"#;

#[test]
fn the_game_reads_the_whole_plan_with_each_steps_status() {
    let mut stage = Stage::started(CAMP);
    let statuses = |stage: &Stage| stage.plan().steps.iter().map(|step| step.status).collect::<Vec<_>>();
    assert_eq!(statuses(&stage), [StepStatus::Running, StepStatus::Pending, StepStatus::Pending]);
    assert_eq!(stage.plan().steps.iter().map(|step| step.parent).collect::<Vec<_>>(), [Some(1), Some(2), None]);
    stage.finish(stage.npc);
    stage.set("npc.wood = true");
    assert_eq!(stage.tick(0.0), ["fetch completed", "skip chop", "start light"]);
    assert_eq!(statuses(&stage), [StepStatus::Ended(Outcome::Completed), StepStatus::Skipped, StepStatus::Running]);
    assert_eq!((stage.plan().cost, stage.plan().remaining_cost), (3.0, 1.0));
    stage.succeed();
    assert_eq!(stage.ai.current_plan(stage.npc), Ok(None));
}

#[test]
fn a_later_steps_abort_when_is_watched_while_its_child_runs() {
    let mut stage = Stage::started(CAMP);
    stage.set("npc.wolves = true");
    assert_eq!(stage.tick(0.0), ["fetch aborted: abort_when", "plan aborted: abort_when"]);
}

#[test]
fn a_steps_abort_when_is_not_watched_after_it_ends() {
    let mut stage = Stage::started(CAMP);
    stage.succeed();
    stage.succeed();
    stage.set("npc.wolves = true");
    assert_eq!(stage.tick(1.0), NOTHING);
}

#[test]
fn a_goal_is_not_planned_while_its_abort_when_holds() {
    let mut stage = Stage::started(CAMP);
    stage.set("npc.storm = true");
    assert_eq!(stage.tick(0.0), ["fetch aborted: abort_when", "plan aborted: abort_when"]);
    assert_eq!(stage.tick(5.0), NOTHING);
    stage.set("npc.storm = false");
    assert_eq!(stage.tick(0.5), ["plan warm_up", "start fetch"]);
}

#[test]
fn a_broken_plan_aborts_at_the_next_rethink() {
    let mut stage = Stage::started(CAMP);
    stage.set("npc.dry = false");
    assert_eq!(stage.tick(0.5), ["fetch aborted: unmet", "plan aborted: unmet"]);
}

#[test]
fn a_broken_plan_aborts_before_its_next_step_starts() {
    let mut stage = Stage::started(CAMP);
    stage.set("npc.dry = false");
    assert_eq!(stage.succeed(), ["fetch completed", "plan aborted: unmet"]);
}

#[test]
fn the_running_steps_own_requires_are_not_checked_again() {
    let mut stage = Stage::started(CAMP);
    stage.succeed();
    stage.set("npc.axe = false");
    assert_eq!(stage.rethink(), NOTHING);
    assert_eq!(stage.succeed(), ["chop completed", "start light"]);
}

#[test]
fn a_step_that_is_not_needed_ends_early_without_its_effects() {
    let mut stage = Stage::started(CAMP);
    stage.set("npc.wood = true");
    assert_eq!(stage.tick(0.0), ["fetch completed_early: not_needed", "skip chop", "start light"]);
    stage.assert("not npc.axe");
}

#[test]
fn ending_a_needed_step_early_leads_to_a_new_plan() {
    let mut stage = Stage::started(CAMP);
    stage.ai.end_early(stage.run().id).unwrap();
    assert_eq!(stage.tick(0.0), ["fetch completed_early: game", "plan aborted: unmet", "plan warm_up", "start fetch"]);
}

#[test]
fn a_step_that_only_saves_cost_is_still_needed() {
    let mut stage = Stage::started(
        r#"
        facts = { sharp = false, wood = false }
        actions.sharpen = { effects = "sharp = true" }
        actions.chop = { effects = "wood = true", cost = "if sharp then 1 else 10" }
        goals.gather = { wants = "wood" }
    "#,
    );
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["sharpen completed", "start chop"]);
}

#[test]
fn losing_a_later_steps_target_aborts_at_once() {
    let mut stage = Stage::new(PICKUP);
    let coin = stage.object("coin", "coin", 0.0);
    stage.set("npc.ready = false");
    stage.tick(0.0);
    stage.ai.remove(coin).unwrap();
    assert_eq!(stage.tick(0.0), ["prepare aborted: target_lost", "plan aborted: target_lost"]);
}

#[test]
fn search_radius_is_not_checked_again() {
    let mut stage = Stage::new(&format!("{PICKUP}search_radius = 5"));
    let coin = stage.object("coin", "coin", 1.0);
    stage.set("npc.ready = false");
    stage.tick(0.0);
    stage.place(coin, 50.0);
    assert_eq!(stage.succeed(), ["prepare completed", "start grab(coin)"]);
}

#[test]
fn a_running_step_can_outlive_its_target() {
    let mut stage = Stage::new(&format!("{PICKUP}outlives_target = true"));
    let coin = stage.object("coin", "coin", 0.0);
    stage.tick(0.0);
    stage.ai.remove(coin).unwrap();
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["grab completed", "plan completed"]);
    stage.assert("npc.rich");
}

#[test]
fn a_step_that_has_not_started_does_not_outlive_its_target() {
    let mut stage = Stage::new(&format!("{PICKUP}outlives_target = true"));
    let coin = stage.object("coin", "coin", 0.0);
    stage.set("npc.ready = false");
    stage.tick(0.0);
    stage.ai.remove(coin).unwrap();
    assert_eq!(stage.succeed(), ["prepare completed", "plan aborted: target_lost"]);
}

#[test]
fn a_success_counts_if_the_target_is_removed_in_the_same_frame() {
    let mut stage = Stage::new(PICKUP);
    let coin = stage.object("coin", "coin", 0.0);
    stage.tick(0.0);
    stage.ai.remove(coin).unwrap();
    assert_eq!(stage.succeed(), ["grab completed", "plan completed"]);
}

#[test]
fn a_step_that_cannot_be_interrupted_stops_only_for_the_game_or_its_target() {
    let mut stage = Stage::new(&format!("{PICKUP}interruptible = false\nabort_when = 'not ready'"));
    let coin = stage.object("coin", "coin", 0.0);
    stage.tick(0.0);
    stage.ai.abort(stage.npc).unwrap();
    assert_eq!(stage.tick(0.0), ["grab aborted: game", "plan aborted: game", "plan gain", "start grab(coin)"]);
    stage.set("npc.ready = false");
    stage.set("npc.rich = true");
    assert_eq!(stage.tick(1.0), NOTHING);
    stage.ai.remove(coin).unwrap();
    assert_eq!(stage.tick(0.0), ["grab aborted: target_lost", "plan aborted: target_lost"]);
}
