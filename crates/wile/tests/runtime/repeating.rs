//! Open-ended steps, their tasks, and effects without a size.

use wile::{Error, Report};

use crate::stage::{NOTHING, Stage};

const FIRING: &str = r#"
    facts = { ammo = 9, shots = 0, hits = 0, loaded = false }
    goals.attack = { when = "shots == 0", does = "fire" }

    [actions.fire]
    requires = "ammo >= 1"
    effects = ["ammo -= 1", "shots += 1"]
    on_success = "hits += 1"
"#;

const TASKS: &str = r#"tasks = [{ name = "load", when = "not loaded", effects = "loaded = true" }, { name = "aim" }]"#;

const MINING: &str = r#"
    facts = { gold = 0, swings = 0, cheers = 0, horse = false }
    actions.mine = { effects = ["gold increases", "swings += 1"], on_success = "cheers += 1" }
    actions.buy = { requires = "gold >= 10", effects = "horse = true" }
    goals.ride = { wants = "horse" }
"#;

#[test]
fn max_runs_counts_the_first_and_each_run_has_its_effects() {
    let mut stage = Stage::started(&format!("{FIRING}max_runs = 2"));
    let first = stage.run().id;
    assert_eq!(stage.succeed(), ["repeat fire"]);
    assert_eq!(stage.ai.finish(first, Report::Success), Err(Error::RunOver));
    assert_eq!(stage.succeed(), ["fire completed", "plan completed"]);
    stage.assert("npc.shots == 2 and npc.hits == 2");
}

#[test]
fn the_game_can_stop_a_step_that_would_repeat() {
    let mut stage = Stage::started(&format!("{FIRING}repeat_while = 'true'"));
    assert_eq!(stage.report(Report::SuccessAndStop), ["fire completed", "plan completed"]);
}

#[test]
fn the_game_can_repeat_a_step_while_its_requires_hold() {
    let mut stage = Stage::started(&format!("{FIRING}repeat_while = 'false'"));
    assert_eq!(stage.report(Report::SuccessAndRepeat), ["repeat fire"]);
    stage.set("npc.ammo = 1");
    assert_eq!(stage.report(Report::SuccessAndRepeat), ["fire completed", "plan completed"]);
}

#[test]
fn a_task_is_passed_over_when_its_when_is_false() {
    let mut stage = Stage::new(&format!("{FIRING}max_runs = 2\n{TASKS}"));
    assert_eq!(stage.tick(0.0), ["plan attack", "start fire", "task load"]);
    assert_eq!(stage.ai.is_last_task(stage.run().id, &()), Ok(false));
    assert_eq!(stage.succeed(), ["task aim"]);
    stage.assert("npc.loaded and npc.shots == 0");
    assert_eq!(stage.ai.is_last_task(stage.run().id, &()), Ok(true));
    assert_eq!(stage.succeed(), ["repeat fire", "task aim"]);
}

#[test]
fn a_failed_task_fails_the_step_without_its_effects() {
    let mut stage = Stage::started(&format!("{FIRING}{TASKS}"));
    assert_eq!(stage.report(Report::Failure), ["fire failed: reported", "plan failed: reported"]);
    stage.assert("not npc.loaded");
}

#[test]
fn a_run_with_every_task_passed_over_needs_no_report() {
    let mut stage = Stage::started(&format!("{FIRING}tasks = [{{ name = 'unload', when = 'loaded' }}]"));
    assert_eq!(stage.tick(0.0), ["fire completed", "plan completed"]);
}

#[test]
fn a_step_stops_repeating_when_its_target_is_out_of_range() {
    let mut stage = Stage::new(&format!("kinds.foe = {{}}\n{FIRING}repeat_while = 'true'\ntarget = 'foe'\nwithin = 5"));
    let foe = stage.object("foe", "foe", 4.0);
    stage.tick(0.0);
    assert_eq!(stage.succeed(), ["repeat fire(foe)"]);
    stage.place(foe, 6.0);
    assert_eq!(stage.succeed(), ["fire completed", "plan completed"]);
}

#[test]
fn an_open_ended_step_repeats_while_it_makes_the_rest_cheaper() {
    let mut stage = Stage::started(
        r#"
        facts = { edge = 0, wood = false, gain = 0 }
        actions.sharpen = { effects = "edge += 1", repeat_while = "edge < 2" }
        actions.chop = { effects = "wood = true", cost = "if edge >= 1 then 10 - min(edge, 2) * gain else 50" }
        goals.gather = { wants = "wood" }
    "#,
    );
    stage.set("npc.gain = 4");
    assert_eq!(stage.succeed(), ["repeat sharpen"]);
    assert_eq!(stage.succeed(), ["sharpen completed", "start chop"]);
}

#[test]
fn a_sizeless_step_repeats_until_the_rest_of_the_plan_works() {
    let mut stage = Stage::started(MINING);
    stage.ai.apply_sizeless(stage.run().id, 6.0).unwrap();
    assert_eq!(stage.succeed(), ["repeat mine"]);
    stage.ai.apply_sizeless(stage.run().id, 6.0).unwrap();
    assert_eq!(stage.succeed(), ["mine completed", "start buy"]);
    stage.assert("npc.gold == 12 and npc.swings == 2");
}

#[test]
fn a_sizeless_step_completes_in_mid_run_without_that_runs_effects() {
    let mut stage = Stage::started(MINING);
    stage.set("npc.gold = 10");
    assert_eq!(stage.tick(0.0), ["mine completed", "start buy"]);
    stage.assert("npc.cheers == 1 and npc.swings == 0");
}

#[test]
fn regaining_lost_ground_is_not_progress() {
    let mut stage = Stage::started(MINING);
    for gold in [5, 2, 4] {
        stage.set(&format!("npc.gold = {gold}"));
        assert_eq!(stage.succeed(), ["repeat mine"]);
    }
    stage.set("npc.gold = 5");
    assert_eq!(stage.succeed(), ["mine failed: no_progress", "plan failed: no_progress"]);
}

#[test]
fn what_a_goal_does_runs_at_least_once() {
    let mut stage = Stage::started(
        r#"
        facts.gold = 50
        actions.mine = { effects = "gold increases" }
        goals.work = { does = "mine", wants = "gold >= 10", cooldown = 9 }
    "#,
    );
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["mine completed", "plan completed"]);
}
