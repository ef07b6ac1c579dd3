//! Steps that take the same goods.

use wile::*;

use crate::stage::{NOTHING, Stage};

/// `npc` and `bo`, who have both started to eat.
fn diners(bread: u32, eat: &str) -> (Stage, AgentId) {
    let mut stage = Stage::new(&format!(
        "facts = {{ fed = false, bread = {{ default = {bread}, shared = true }} }}
         actions.eat = {{ {eat} }}
         goals.dine = {{ does = 'eat', when = 'not fed' }}"
    ));
    let bo = stage.agent("bo", 0.0);
    assert_eq!(stage.tick(0.0).iter().filter(|line| line.ends_with("start eat")).count(), 2);
    (stage, bo)
}

const EAT: &str = "requires = 'bread >= 1', effects = ['bread -= 1', 'fed = true']";
const LOST: [&str; 2] = ["eat aborted: unmet", "plan aborted: unmet"];

#[test]
fn of_two_reports_in_one_tick_the_first_wins() {
    let (mut stage, bo) = diners(1, EAT);
    stage.finish(bo);
    assert_eq!(stage.succeed()[..2], LOST);
    stage.assert("bread == 0 and bo.fed and not npc.fed");
}

#[test]
fn the_order_of_reports_outlasts_a_save() {
    let (mut stage, bo) = diners(1, EAT);
    stage.finish(bo);
    stage.finish(stage.npc);
    stage.ai.load(&stage.ai.save()).unwrap();
    stage.tick(0.0);
    stage.assert("bread == 0 and bo.fed and not npc.fed");
}

#[test]
fn the_loser_stops_at_once_with_no_wait_and_no_mark() {
    let (mut stage, bo) = diners(1, EAT);
    stage.finish(bo);
    assert_eq!(stage.tick(0.0)[2..], LOST);
    assert_eq!(stage.ai.success_rate(stage.ty(), stage.action("eat")), Ok(1.0));
    stage.set("bread = 1");
    assert_eq!(stage.rethink(), ["plan dine", "start eat"]);
}

#[test]
fn a_protected_run_loses_only_at_its_end() {
    let (mut stage, bo) = diners(1, &format!("{EAT}, interruptible = false"));
    stage.finish(bo);
    assert_eq!(stage.tick(1.0), ["bo: eat completed", "bo: plan completed"]);
    assert_eq!(stage.succeed(), LOST);
    stage.assert("bread == 0");
}

#[test]
fn the_game_learns_at_once_whether_a_success_counts() {
    let (mut stage, bo) = diners(1, EAT);
    let (late, first) = (stage.run().id, stage.ai.current_run(bo).unwrap().unwrap().id);
    assert_eq!(stage.ai.try_finish(first, Report::Success, &()), Ok(true));
    stage.assert("bread == 0 and bo.fed");
    assert_eq!(stage.ai.try_finish(late, Report::Success, &()), Ok(false));
    assert_eq!(stage.ai.try_finish(first, Report::Success, &()), Err(Error::RunOver));
    assert_eq!(stage.tick(0.0), [LOST[0], LOST[1], "bo: eat completed", "bo: plan completed"]);
    stage.assert("bread == 0");
}

#[test]
fn asking_does_not_overtake_an_earlier_report() {
    let (mut stage, bo) = diners(1, EAT);
    stage.finish(bo);
    assert_eq!(stage.ai.try_finish(stage.run().id, Report::Success, &()), Ok(false));
}

#[test]
fn asking_also_guards_the_goods_that_the_game_takes() {
    let (mut stage, bo) = diners(1, "requires = 'bread >= 1', effects = 'bread decreases'");
    let first = stage.ai.current_run(bo).unwrap().unwrap().id;
    assert_eq!(stage.ai.try_finish(first, Report::Success, &()), Ok(true));
    stage.ai.apply_sizeless(first, 1.0).unwrap();
    assert_eq!(stage.ai.try_finish(stage.run().id, Report::Success, &()), Ok(false));
}

#[test]
fn a_deposit_at_the_start_is_not_held_against_the_step() {
    let (mut stage, bo) =
        diners(13, "requires = 'bread >= 10', on_start = 'bread -= 3', effects = ['bread -= 7', 'fed = true']");
    assert_eq!(stage.tick(1.0), NOTHING);
    stage.finish(bo);
    assert_eq!(stage.succeed()[..2], LOST);
    stage.assert("bread == 0 and bo.fed");
}

#[test]
fn a_step_may_lock_what_it_requires_to_be_free() {
    let mut stage = Stage::started(
        "facts.busy = { default = false, shared = true }
         actions.use = { requires = 'not busy', on_start = 'busy = true', effects = 'busy = false' }
         goals.work.does = 'use'",
    );
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed()[0], "use completed");
}

#[test]
fn a_task_pays_once_and_the_step_is_then_safe() {
    let eat = "requires = 'bread >= 1', effects = 'fed = true', tasks = [{ name = 'take', effects = 'bread -= 1' }, { name = 'chew' }]";
    let (mut stage, bo) = diners(1, eat);
    stage.finish(stage.npc);
    stage.finish(bo);
    assert_eq!(stage.tick(0.0), ["bo: eat aborted: unmet", "bo: plan aborted: unmet", "task chew"]);
    stage.set("bread = -5");
    assert_eq!(stage.succeed(), ["eat completed", "plan completed"]);
}

#[test]
fn a_hook_cannot_spend_twice_either() {
    let (mut stage, bo) = diners(1, "requires = 'bread >= 1', on_success = ['bread -= 1', 'fed = true']");
    stage.finish(bo);
    stage.succeed();
    stage.assert("bread == 0");
}

#[test]
fn what_a_step_only_advertises_the_game_may_write_at_any_time() {
    let (mut stage, _) = diners(1, "requires = 'bread >= 1', advertises = 'bread -= 1', effects = 'fed = true'");
    stage.set("bread = 0");
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["eat completed", "plan completed"]);
}

#[test]
fn the_game_may_lower_the_agents_own_ammo_in_mid_shot() {
    for (facts, ammo) in
        [("facts.ammo = 1", "ammo"), ("kinds.gunner.facts.ammo = 1\ntypes.t.kind = 'gunner'", "self.ammo")]
    {
        let mut stage = Stage::started(&format!(
            "{facts}\nactions.shoot = {{ requires = '{ammo} >= 1', effects = '{ammo} -= 1' }}\ngoals.fight.does = 'shoot'"
        ));
        stage.set("npc.ammo = 0");
        assert_eq!(stage.tick(1.0), NOTHING);
        assert_eq!(stage.succeed(), ["shoot completed", "plan completed"]);
    }
}

#[test]
fn a_thing_that_the_game_removes_goes_to_the_first_report() {
    let mut stage = Stage::new(
        "facts.rich = false
         kinds.gem.facts.taken = false
         actions.take = { target = 'gem', requires = 'not target.taken', effects = ['target.taken = true', 'rich = true'] }
         goals.loot.wants = 'rich'",
    );
    let (bo, gem) = (stage.agent("bo", 0.0), stage.object("gem", "gem", 0.0));
    stage.tick(0.0);
    stage.finish(bo);
    stage.ai.remove(gem).unwrap();
    stage.succeed();
    stage.assert("bo.rich and not npc.rich");
}

#[test]
fn a_step_that_was_forced_against_its_conditions_goes_through() {
    let (mut stage, _) = diners(1, EAT);
    stage.set("bread = 0");
    stage.tick(0.0);
    stage.ai.force_step(stage.npc, stage.action("eat"), None, None).unwrap();
    assert_eq!(stage.tick(0.0), ["start eat"]);
    assert_eq!(stage.succeed()[0], "eat completed");
}
