//! What an agent is doing and what it did, as data and as an overlay.

use wile::*;

use crate::stage::Stage;

const CAMP: &str = r#"
    facts = { logs = 0, warm = false, fear = 12 }
    [actions]
    chop = { cost = 2, effects = "logs += 1" }
    light = { requires = "logs >= 1", effects = "warm = true", retry_after = 0 }
    run = {}
    [goals]
    flee = { priority = 9, when = "fear > 70", does = "run" }
    get_warm = { priority = 1, wants = "warm" }
"#;

fn watched() -> Stage {
    let mut stage = Stage::new(CAMP);
    stage.ai.watch(stage.npc, true).unwrap();
    stage.tick(0.0);
    stage
}

fn explain(stage: &Stage) -> Explanation {
    stage.ai.explain(stage.npc).unwrap()
}

#[test]
fn the_overlay_gives_the_three_answers() {
    let mut stage = watched();
    stage.tick(1.0);
    stage.succeed();
    stage.tick(1.0);
    stage.ai.set_note(stage.run().id, "the wood\nis wet").unwrap();
    stage.set("npc.logs = 0");
    stage.report(Report::Failure);
    stage.ai.set_progress(stage.run().id, 0.25).unwrap();
    stage.ai.set_note(stage.run().id, "Waiting, 2.4 s left").unwrap();
    stage.tick(0.5);
    let expected = "\
npc at 2.50 s

Now
  [2.00] get_warm - priority 1, score 3, cost 2.5 of 3 left
  >  1.   chop - running since 2.00, cost 1.5 left (Waiting, 2.4 s left)
     2. light - pending, cost 1

Why not, on the latest rethink at 2.50 s, next by 3.00 s
  flee: when: fear > 70 is false: fear is 12

Before
  [0.00] get_warm - failed at 2.00: the game reported a failure
     1.   chop - completed, 0.00 to 1.00
     2. light - failed, 1.00 to 2.00: the game reported a failure (the wood is wet)
";
    assert_eq!(stage.ai.overlay(stage.npc).unwrap(), expected);
}

#[test]
fn rethinks_that_change_nothing_do_not_grow_the_history() {
    let mut stage = watched();
    let first = explain(&stage);
    stage.set("npc.fear = 30");
    (0..100).for_each(|_| _ = stage.tick(0.5));
    let last = explain(&stage);
    assert_eq!((&last.now, last.before.len()), (&first.now, 0));
    let (decision, rethink) = (last.now.unwrap().decision.unwrap(), last.rethink.unwrap());
    assert_eq!((decision.time, &*decision.rejected[0].text), (0.0, "fear > 70 is false: fear is 12"));
    assert_eq!((rethink.time, &*rethink.rejected[0].text), (50.0, "fear > 70 is false: fear is 30"));
}

#[test]
fn the_history_keeps_the_latest_plans_each_with_its_own_rejections() {
    let mut stage = watched();
    for fear in 1..=40 {
        stage.set(&format!("npc.fear = {fear}"));
        stage.ai.abort(stage.npc).unwrap();
        stage.tick(1.0);
    }
    let before = explain(&stage).before;
    assert_eq!(before.len(), 16);
    for (plan, fear) in before.iter().zip((0..40).rev()) {
        assert_eq!((plan.started_at, plan.outcome), (f64::from(fear), Some(Outcome::Aborted)));
        assert!(plan.decision.as_ref().unwrap().rejected[0].text.ends_with(&format!("fear is {fear}")));
    }
}

#[test]
fn watching_can_start_in_mid_plan() {
    let mut stage = Stage::started(CAMP);
    stage.tick(1.0);
    stage.succeed();
    stage.tick(2.0);
    stage.ai.watch(stage.npc, true).unwrap();
    let Explanation { now: Some(plan), rethink: None, .. } = explain(&stage) else { panic!("{}", explain(&stage)) };
    assert_eq!((plan.started_at, plan.remaining_cost, plan.decision), (0.0, 1.0, None));
    let steps: Vec<_> = plan.steps.iter().map(|step| (step.status.name(), step.started_at)).collect();
    assert_eq!(steps, [("completed", None), ("running", Some(1.0))]);
    stage.succeed();
    let done = &explain(&stage).before[0];
    assert_eq!((done.outcome, done.steps[1].ended_at), (Some(Outcome::Completed), Some(3.0)));
}

#[test]
fn an_unwatched_agent_keeps_nothing_but_its_plan() {
    let mut stage = watched();
    stage.report(Report::Failure);
    stage.ai.watch(stage.npc, false).unwrap();
    stage.tick(3.0);
    stage.ai.set_note(stage.run().id, "unheard").unwrap();
    let Explanation { now, rethink, before, .. } = explain(&stage);
    assert_eq!((&now.unwrap().steps[0].note, rethink, before), (&None, None, Vec::new()));
}

#[test]
fn a_status_can_be_cleared_and_is_refused_for_a_run_that_is_over() {
    let mut stage = watched();
    let run = stage.run().id;
    let note = |stage: &Stage| explain(stage).now.unwrap().steps[0].note.clone();
    stage.ai.set_note(run, 3).unwrap();
    assert_eq!(note(&stage).as_deref(), Some("3"));
    stage.ai.set_note(run, "").unwrap();
    assert_eq!(note(&stage), None);
    stage.succeed();
    assert_eq!(stage.ai.set_note(run, "late"), Err(Error::RunOver));
}
