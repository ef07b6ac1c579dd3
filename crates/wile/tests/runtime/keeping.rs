//! `keeps` and `commitment`.

use wile::*;

use crate::stage::{NOTHING, Stage};

fn sawyer(more: &str) -> Stage {
    Stage::started(&format!(
        "facts = {{ powered = true, cut = false, charge = 5 }}
         actions.saw = {{ keeps = ['powered', 'charge > 0'], effects = 'cut = true', {more} }}
         goals.work.wants = 'cut'"
    ))
}

const CUT_OFF: [&str; 2] = ["saw aborted: unmet", "plan aborted: unmet"];

#[test]
fn keeps_is_planned_for() {
    let stage = Stage::started(
        "facts.powered = false
         actions = { plug_in.effects = 'powered = true', saw.keeps = 'powered' }
         goals.work.does = 'saw'",
    );
    assert_eq!(stage.plan().steps.len(), 2);
}

#[test]
fn a_step_stops_with_its_condition_and_needs_no_wait() {
    let mut stage = sawyer("");
    stage.set("npc.powered = false");
    assert_eq!(stage.tick(0.0), CUT_OFF);
    assert_eq!(stage.ai.success_rate(stage.ty(), stage.action("saw")), Ok(1.0));
    stage.set("npc.powered = true");
    assert_eq!(stage.rethink(), ["plan work", "start saw"]);
}

#[test]
fn a_step_can_use_up_what_it_keeps() {
    let mut stage = sawyer("while_running = 'charge -= 1'");
    assert_eq!(stage.tick(4.0), NOTHING);
    assert_eq!(stage.tick(1.0), CUT_OFF);
}

#[test]
fn a_protected_run_is_judged_at_its_end() {
    for (is_powered, end) in [(true, "saw completed"), (false, CUT_OFF[0])] {
        let mut stage = sawyer("interruptible = false, tasks = [{ name = 'line_up' }, { name = 'push' }]");
        stage.set("npc.powered = false");
        assert_eq!(stage.succeed(), ["task push"]);
        stage.set(&format!("npc.powered = {is_powered}"));
        assert_eq!(stage.succeed()[0], end);
        stage.assert(&format!("npc.cut == {is_powered}"));
    }
}

#[test]
fn the_games_part_of_the_effects_comes_after_keeps() {
    let mut stage = sawyer("advertises = 'charge = 0'");
    stage.set("npc.charge = 0");
    assert_eq!(stage.succeed()[0], "saw completed");

    let mut stage = sawyer("advertises = 'charge = 0', interruptible = false");
    stage.set("npc.charge = 0");
    stage.tick(1.0);
    assert_eq!(stage.succeed(), CUT_OFF);
}

#[test]
fn a_move_has_keeps_too() {
    let mut stage = Stage::new(
        "facts.mounted = true
         kinds.inn = {}
         actions.ride = { moves = true, keeps = 'mounted' }
         goals.travel = { target = 'inn', within = 0 }",
    );
    stage.object("inn", "inn", 9.0);
    stage.tick(0.0);
    stage.set("npc.mounted = false");
    assert_eq!(stage.tick(0.0), ["ride aborted: unmet", "plan aborted: unmet"]);
}

#[test]
fn a_committed_goal_ranks_at_its_present_priority_and_its_commitment() {
    let mut stage = Stage::started(
        "facts = { thirst = 90, hunger = 50 }
         actions = { drink = {}, eat = {} }
         goals.quench = { priority = 'thirst', commitment = 10, does = 'drink' }
         goals.dine = { priority = 'hunger', does = 'eat' }",
    );
    stage.ai.watch(stage.npc, true).unwrap();
    stage.set("npc.hunger = 99");
    assert_eq!(stage.rethink(), NOTHING);
    assert!(stage.ai.overlay(stage.npc).unwrap().contains("99 against 100 (90 plus a commitment of 10)"));

    // With no commitment, it would keep its 90.
    stage.set("npc.hunger = 50");
    stage.set("npc.thirst = 39");
    assert_eq!(stage.rethink()[..3], ["drink cancelled: outranked", "plan cancelled: outranked", "plan dine"]);
    assert_eq!(stage.ai.current_plan(stage.npc).unwrap().map(|plan: Plan| plan.goal), Some(stage.goal("dine")));
}
