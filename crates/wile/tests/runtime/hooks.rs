//! Which of `on_start`, `on_success`, `on_failure` and `on_end` follow each outcome.

use wile::{Error, PlanStatus, Report};

use crate::stage::Stage;

/// Each hook adds its digit to a trace: 1 start, 2 success, 3 failure, 4 end. The step's effect adds 5.
const TRACED: &str = r#"
    [facts]
    step = { default = 0, shared = true }
    goal = { default = 0, shared = true }
    done = false
    alarm = false

    [actions.work]
    effects = ["done = true", "step = step * 10 + 5"]
    on_start = "step = step * 10 + 1"
    on_success = "step = step * 10 + 2"
    on_failure = "step = step * 10 + 3"
    on_end = "step = step * 10 + 4"

    [actions.hide]

    [goals.finish]
    when = "goal == 0"
    wants = "done"
    on_start = "goal = goal * 10 + 1"
    on_success = "goal = goal * 10 + 2"
    on_failure = "goal = goal * 10 + 3"
    on_end = "goal = goal * 10 + 4"

    [goals.flee]
    priority = 1
    when = "alarm"
    does = "hide"
"#;

#[test]
fn success_applies_effects_then_on_success_then_on_end() {
    let mut stage = Stage::started(TRACED);
    stage.assert("step == 1 and goal == 1");
    stage.succeed();
    stage.assert("step == 1524 and goal == 124");
}

#[test]
fn failure_applies_on_failure_then_on_end() {
    let mut stage = Stage::started(TRACED);
    assert_eq!(stage.report(Report::Failure), ["work failed: reported", "plan failed: reported"]);
    stage.assert("step == 134 and goal == 134");
}

#[test]
fn an_early_end_applies_only_the_steps_on_end() {
    let mut stage = Stage::started(TRACED);
    stage.set("npc.done = true");
    assert_eq!(stage.tick(0.0), ["work completed_early: satisfied", "plan completed"]);
    stage.assert("step == 14 and goal == 124");
}

#[test]
fn an_abort_applies_only_on_end() {
    let mut stage = Stage::started(TRACED);
    stage.ai.abort(stage.npc).unwrap();
    assert_eq!(stage.tick(0.0), ["work aborted: game", "plan aborted: game"]);
    stage.assert("step == 14 and goal == 14");
}

#[test]
fn a_cancellation_applies_only_on_end() {
    let mut stage = Stage::started(TRACED);
    stage.set("npc.alarm = true");
    assert_eq!(stage.rethink()[0], "work cancelled: outranked");
    stage.assert("step == 14 and goal == 14");
}

#[test]
fn a_despawn_ends_the_step_and_the_plan_at_once() {
    let mut stage = Stage::started(TRACED);
    stage.ai.remove(stage.npc).unwrap();
    assert_eq!(stage.events(), ["work aborted: despawned", "plan aborted: despawned"]);
    stage.assert("step == 14 and goal == 14");
}

#[test]
fn a_second_report_is_refused_and_applies_nothing() {
    let mut stage = Stage::started(TRACED);
    let run = stage.run().id;
    stage.finish(stage.npc);
    assert_eq!(stage.ai.finish(run, Report::Failure), Err(Error::RunOver));
    stage.tick(0.0);
    assert_eq!(stage.ai.finish(run, Report::Success), Err(Error::RunOver));
    stage.tick(0.0);
    stage.assert("step == 1524");
}

#[test]
fn the_planner_does_not_count_on_hooks() {
    let mut stage = Stage::new(
        r#"
        facts.done = false
        actions.work = { on_success = "done = true" }
        goals.finish = { wants = "done" }
    "#,
    );
    assert_eq!(stage.ai.plan(stage.npc, None, &()).unwrap().status(), PlanStatus::Unreachable);
}
