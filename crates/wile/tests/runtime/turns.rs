//! Games that are played in turns.

use wile::{Report, Runtime};

use crate::stage::{NOTHING, Stage};

const DUEL: &str = r#"
    facts = { drawn = false, challenged = true, mood = { default = 0, per_second = 1 } }
    actions = { draw = { effects = "drawn = true" }, fire = { requires = "drawn" } }
    goals.duel = { when = "challenged", does = "fire" }
"#;

fn turn(stage: &mut Stage) -> Vec<String> {
    stage.ai.turn(&()).unwrap();
    stage.events()
}

#[test]
fn each_turn_gives_one_step_and_counts_as_a_second() {
    let mut stage = Stage::new(DUEL);
    assert_eq!(turn(&mut stage), ["plan duel", "start draw"]);
    stage.finish(stage.npc);
    assert_eq!(turn(&mut stage), ["draw completed", "start fire"]);
    assert_eq!(stage.ai.time(), 2.0);
    stage.assert("npc.mood == 2");
}

#[test]
fn an_idle_agent_looks_again_each_turn() {
    let mut stage = Stage::new(DUEL);
    stage.set("npc.challenged = false");
    assert_eq!(turn(&mut stage), NOTHING);
    stage.set("npc.challenged = true");
    assert_eq!(turn(&mut stage), ["plan duel", "start draw"]);
}

#[test]
fn a_failed_step_is_tried_again_after_a_turn_for_each_second_of_its_wait() {
    let mut stage = Stage::started(DUEL);
    stage.ai.finish(stage.run().id, Report::Failure).unwrap();
    assert_eq!(turn(&mut stage), ["draw failed: reported", "plan failed: reported"]);
    assert_eq!(turn(&mut stage), NOTHING);
    assert_eq!(turn(&mut stage), ["plan duel", "start draw"]);
}

#[test]
fn rethink_every_of_zero_means_every_tick_even_one_of_no_time() {
    let mut stage = Stage::new(&format!("{DUEL}types.gunman.rethink_every = 0"));
    stage.set("npc.challenged = false");
    stage.tick(0.0);
    stage.set("npc.challenged = true");
    assert_eq!(stage.tick(0.0), ["plan duel", "start draw"]);
}

#[test]
fn a_cooldown_counts_in_turns() {
    let mut stage = Stage::started("actions.throw.cooldown = 2\ngoals.attack.does = 'throw'");
    stage.finish(stage.npc);
    assert_eq!(turn(&mut stage), ["throw completed", "plan completed"]);
    assert_eq!(turn(&mut stage), NOTHING);
    assert_eq!(turn(&mut stage), ["plan attack", "start throw"]);
}

#[test]
fn only_the_agent_whose_turn_it_is_starts_anything() {
    let mut stage = Stage::new(DUEL);
    let rival = stage.agent("rival", 1.0);
    let run = stage.ai.turn_for(stage.npc, &()).unwrap();
    assert_eq!((run, stage.events()), (Some(stage.run()), vec!["plan duel".into(), "start draw".into()]));
    stage.finish(stage.npc);
    stage.ai.turn_for(rival, &()).unwrap();
    assert_eq!(stage.events(), ["draw completed", "rival: plan duel", "rival: start draw"]);
    assert_eq!(stage.ai.time(), 0.0);
}

#[test]
fn advancing_applies_a_report_and_leaves_the_next_step_to_be_checked_on_its_turn() {
    let mut stage = Stage::started(DUEL);
    stage.finish(stage.npc);
    stage.ai.advance(3.0, &()).unwrap();
    assert_eq!(stage.events(), ["draw completed"]);
    stage.assert("npc.drawn and npc.mood == 3");
    stage.set("npc.drawn = false");
    stage.ai.turn_for(stage.npc, &()).unwrap();
    assert_eq!(stage.events(), ["plan aborted: unmet", "plan duel", "start draw"]);
}

#[test]
fn a_repeat_and_a_task_wait_for_the_turn_even_across_a_save() {
    let mut stage = Stage::started(
        "actions.fire = { max_runs = 2, tasks = [{ name = 'aim' }, { name = 'pull' }] }\ngoals.duel.does = 'fire'",
    );
    for next in [&["task pull"][..], &["repeat fire", "task aim"]] {
        stage.finish(stage.npc);
        stage.ai.advance(1.0, &()).unwrap();
        let bytes = stage.ai.save();
        stage.ai = Runtime::new(stage.domain.clone());
        stage.ai.load(&bytes).unwrap();
        stage.ai.advance(1.0, &()).unwrap();
        assert_eq!(stage.events(), NOTHING);
        stage.ai.turn_for(stage.npc, &()).unwrap();
        assert_eq!(stage.events(), next);
    }
}

#[test]
fn a_freed_object_goes_to_its_waiter_on_that_agents_turn() {
    let mut stage = Stage::new("kinds.seat.capacity = 1\nactions.sit.target = 'seat'\ngoals.rest.does = 'sit'");
    let (other, _) = (stage.agent("other", 0.0), stage.object("stool", "seat", 0.0));
    stage.tick(0.0);
    stage.finish(stage.npc);
    stage.ai.turn_for(stage.npc, &()).unwrap();
    assert_eq!(stage.events(), ["sit completed", "plan completed"]);
    stage.ai.turn_for(other, &()).unwrap();
    assert_eq!(stage.events(), ["other: plan rest", "other: start sit(stool)"]);
}

#[test]
fn a_turn_is_not_cut_short_by_the_budget_and_a_paused_agent_passes() {
    let mut stage = Stage::new(DUEL);
    let others = ["a", "b", "c"].map(|name| stage.agent(name, 0.0));
    stage.ai.set_budget(Some(1));
    assert!(others.iter().all(|agent| stage.ai.turn_for(*agent, &()).unwrap().is_some()));
    stage.ai.set_paused(others[0], true).unwrap();
    assert_eq!(stage.ai.turn_for(others[0], &()), Ok(None));
}
