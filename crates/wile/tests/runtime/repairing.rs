//! A plan whose later part breaks while a step runs.

use crate::stage::{NOTHING, Stage};

const SMITHY: &str = "
    facts = { ore = true, bar = false, rested = true, coins = 0, starts = 0 }
    kinds.stall.facts.shut = false
    actions.smelt = { requires = ['ore', 'rested'], effects = ['ore = false', 'bar = true'], cost = 5 }
    actions.sleep = { effects = 'rested = true' }
    actions.sell = { target = 'stall', abort_when = 'target.shut', requires = ['bar', 'rested'], effects = 'coins += 1' }
    goals.earn = { wants = 'coins >= 1', on_start = 'starts += 1' }
";

fn smelting() -> Stage {
    let mut stage = Stage::new(SMITHY);
    stage.object("near", "stall", 1.0);
    assert_eq!(stage.tick(0.0), ["plan earn", "start smelt"]);
    stage
}

#[test]
fn the_step_is_finished_although_it_could_not_be_started_now() {
    let mut stage = smelting();
    stage.set("npc.rested = false");
    assert_eq!(stage.rethink(), ["plan aborted: unmet", "plan earn"]);
    assert_eq!(stage.plan().steps.iter().map(|step| step.parent).collect::<Vec<_>>(), [Some(2), Some(2), None]);
    assert_eq!(stage.rethink(), NOTHING);
    assert_eq!(stage.succeed(), ["smelt completed", "start sleep"]);
    stage.assert("npc.starts == 1");
}

#[test]
fn it_outlasts_the_loss_of_a_later_target() {
    let mut stage = smelting();
    let far = stage.object("far", "stall", 9.0);
    stage.set("near.shut = true");
    assert_eq!(stage.tick(0.0), ["plan aborted: abort_when", "plan earn"]);
    stage.set("near.shut = false");
    stage.ai.remove(far).unwrap();
    assert_eq!(stage.tick(0.0), ["plan aborted: target_lost", "plan earn"]);
    assert_eq!(stage.succeed(), ["smelt completed", "start sell(near)"]);
}

#[test]
fn it_is_dropped_if_nothing_can_come_of_it() {
    let mut stage = smelting();
    stage.set("near.shut = true");
    assert_eq!(stage.tick(0.0), ["smelt aborted: abort_when", "plan aborted: abort_when"]);
}

#[test]
fn it_is_dropped_if_the_new_plan_has_no_use_for_it() {
    let mut stage = Stage::new(&format!("{SMITHY}actions.beg = {{ cost = 50, effects = 'coins += 1' }}"));
    stage.object("near", "stall", 1.0);
    stage.tick(0.0);
    stage.set("near.shut = true");
    assert_eq!(stage.tick(0.0), ["smelt aborted: abort_when", "plan aborted: abort_when", "plan earn", "start beg"]);
}

#[test]
fn a_fare_is_not_paid_again_for_a_change_further_on() {
    let mut stage = Stage::new(
        "facts = { coins = 3, spice = false, fed = true }
         kinds.port = {}
         actions.sail = { moves = true, cost = 'distance', effects = 'coins -= 1' }
         actions.buy = { target = 'port', within = 0, effects = 'spice = true' }
         actions.eat = { requires = 'spice', effects = 'fed = true' }
         goals.trade.wants = ['spice', 'fed']",
    );
    stage.object("port", "port", 50.0);
    stage.tick(0.0);
    stage.set("npc.fed = false");
    assert_eq!(stage.rethink(), ["plan aborted: unmet", "plan trade"]);
    stage.assert("npc.coins == 2");
}

#[test]
fn under_a_budget_the_step_runs_on_while_its_new_plan_is_sought() {
    let mut stage = Stage::new(
        "facts = { bar = false, debt = 0 }
         kinds.chore.facts.done = false
         actions.walk = { moves = true, cost = 'distance' }
         actions.smelt = { requires = 'debt == 0', effects = 'bar = true' }
         actions.work = { target = 'chore', within = 0, requires = ['bar', 'not target.done'], effects = ['target.done = true', 'debt -= 1'] }
         goals.earn.wants = ['bar', 'debt <= 0']",
    );
    (0..9).for_each(|index| _ = stage.object(&format!("chore{index}"), "chore", f64::from(index * index % 17 - 8)));
    stage.tick(0.0);
    stage.ai.set_budget(Some(64));
    stage.set("npc.debt = 6");
    assert_eq!(stage.rethink(), NOTHING);
    let events: Vec<_> = (0..500).flat_map(|_| stage.tick(0.0)).collect();
    assert_eq!(events, ["plan aborted: unmet", "plan earn"]);
}
