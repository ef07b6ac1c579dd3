//! Work that gets nowhere, and what is tried after a failure.

use wile::*;

use crate::stage::{NOTHING, Stage};

fn medic(more: &str) -> Stage {
    Stage::started(&format!(
        "facts = {{ harm = 30, clean = false }}\nactions.dose.advertises = 'harm = 0'\ngoals.heal.wants = 'harm == 0'\n{more}"
    ))
}

const AGAIN: [&str; 4] = ["dose completed", "plan completed", "plan heal", "start dose"];
const STALLED: [&str; 2] = ["dose failed: no_progress", "plan failed: no_progress"];

#[test]
fn the_third_plan_that_gets_no_nearer_fails_and_so_does_each_after_it() {
    let mut stage = medic("");
    (0..2).for_each(|_| assert_eq!(stage.succeed(), AGAIN));
    assert_eq!(stage.succeed(), STALLED);
    assert_eq!(stage.tick(2.0), AGAIN[2..]);
    assert_eq!(stage.succeed(), STALLED);
    assert_eq!(stage.tick(3.0), NOTHING);
    assert_eq!(stage.tick(1.0), AGAIN[2..]);
}

#[test]
fn a_little_help_now_and_then_is_progress() {
    let mut stage = medic("");
    for _ in 0..4 {
        (0..2).for_each(|_| assert_eq!(stage.succeed(), AGAIN));
        stage.set("npc.harm -= 0.01");
        assert_eq!(stage.succeed(), AGAIN);
    }
}

#[test]
fn help_from_a_hook_or_after_the_plan_counts() {
    let mut stage = medic("goals.heal.on_success = 'harm -= 1'");
    (0..6).for_each(|_| assert_eq!(stage.succeed(), AGAIN));

    let mut stage = medic("goals.heal.cooldown = 5");
    for _ in 0..6 {
        assert_eq!(stage.succeed(), AGAIN[..2]);
        stage.set("npc.harm = 0");
        stage.tick(1.0);
        stage.set("npc.harm = 30");
        assert_eq!(stage.tick(5.0), AGAIN[2..]);
    }
}

#[test]
fn a_promise_before_the_last_step_is_held_to_too() {
    let mut stage = medic("actions.wash = {}\ngoals.heal.does = 'wash'");
    (0..2).for_each(|_| assert_eq!(stage.succeed()[..2], ["dose completed", "plan aborted: unmet"]));
    assert_eq!(stage.succeed(), STALLED);
}

#[test]
fn another_cure_is_then_tried() {
    let mut stage = medic("actions.operate = { cost = 9, effects = 'harm = 0' }");
    (0..2).for_each(|_| _ = stage.succeed());
    assert_eq!(stage.succeed()[3], "start operate");
}

#[test]
fn a_move_that_is_said_to_arrive_and_never_does_is_no_progress() {
    let mut stage = Stage::new("kinds.inn = {}\nactions.walk.moves = true\ngoals.go = { target = 'inn', within = 1 }");
    stage.object("inn", "inn", 9.0);
    stage.tick(0.0);
    (0..2).for_each(|_| _ = stage.succeed());
    assert_eq!(stage.succeed()[0], "walk failed: no_progress");
}

/// Stains at 1, 2, 3 and so on. Mopping cleans only in the game.
fn cleaner(stains: u32, more: &str) -> Stage {
    let mut stage = Stage::new(&format!(
        "kinds.stain.facts.dirty = true
         actions.mop = {{ target = 'stain', cost = 'distance', effects = 'target.dirty = false' }}
         goals.clean = {{ target = 'stain', wants = 'not target.dirty', priority = 1 }}
         {more}"
    ));
    (1..=stains).for_each(|at| _ = stage.object(&format!("s{at}"), "stain", at.into()));
    stage.tick(0.0);
    stage
}

/// Spends eight seconds on the run, and gives the name of its target.
fn attempt(stage: &mut Stage, report: Report) -> String {
    let target = stage.run().target.map_or("", |target| stage.ai.name(target.id).unwrap()).to_owned();
    (0..16).for_each(|_| assert_eq!(stage.tick(0.5), NOTHING));
    stage.report(report);
    target
}

#[test]
fn each_target_has_its_turn_before_any_has_another() {
    let mut stage = cleaner(12, "");
    let round: Vec<_> = (1..=12).map(|at| format!("s{at}")).collect();
    for _ in 0..2 {
        assert_eq!((0..12).map(|_| attempt(&mut stage, Report::Failure)).collect::<Vec<_>>(), round);
    }
}

#[test]
fn all_the_untried_come_first() {
    let mut stage = cleaner(4, "");
    let reports = [Report::Failure, Report::Failure, Report::Success, Report::Success, Report::Failure];
    assert_eq!(reports.map(|report| attempt(&mut stage, report)), ["s1", "s2", "s3", "s4", "s1"]);
}

#[test]
fn why_not_says_so() {
    let mut stage = cleaner(2, "");
    stage.ai.watch(stage.npc, true).unwrap();
    attempt(&mut stage, Report::Failure);
    stage.tick(5.0);
    assert!(format!("{:#}", stage.ai.explain(stage.npc).unwrap()).contains("what has not been tried comes first"));
}

#[test]
fn an_untried_goal_of_the_same_rank_comes_first_and_one_of_lower_rank_does_not() {
    for (priority, next) in [(1, &[][..]), (0, &["dust cancelled: outranked"])] {
        let more = format!("actions.dust.cost = 50\ngoals.tidy = {{ does = 'dust', priority = {priority} }}");
        let mut stage = cleaner(1, &more);
        assert_eq!(stage.report(Report::Failure)[3], "start dust");
        assert_eq!(stage.tick(3.0)[..next.len()], *next);
        assert_eq!(stage.run().action == stage.action("dust"), next.is_empty());
    }
}

#[test]
fn targets_that_keep_failing_leave_time_for_lower_goals() {
    let mut stage = cleaner(12, "actions.dust = {}\ngoals.tidy.does = 'dust'");
    (0..24).for_each(|_| _ = attempt(&mut stage, Report::Failure));
    assert_eq!(stage.run().action, stage.action("dust"));
}

#[test]
fn once_the_other_way_has_worked_the_cheap_one_gets_another_try() {
    let mut stage = Stage::started("actions = { shoot = {}, stab.cost = 9 }\ngoals.fight.does = ['shoot', 'stab']");
    assert_eq!(stage.report(Report::Failure)[3], "start stab");
    assert_eq!(stage.tick(5.0), NOTHING);
    assert_eq!(stage.succeed()[3], "start shoot");
}

#[test]
fn a_step_that_goes_back_and_forth_still_runs_out_of_time() {
    let mut stage = Stage::new(
        "kinds.hare = {}
         actions.run = { moves = true, cost = 'distance', timeout = 10 }
         goals.catch = { target = 'hare', within = 0 }",
    );
    let hares = [stage.object("one", "hare", 5.0), stage.object("other", "hare", 9.0)];
    stage.tick(0.0);
    for turn in 0..4 {
        assert_eq!(stage.tick(4.0), NOTHING);
        stage.place(hares[turn % 2], 9.0);
        stage.place(hares[1 - turn % 2], 5.0);
        assert!(stage.rethink()[2].starts_with("retarget"));
    }
    assert_eq!(stage.tick(2.0)[0], "run failed: timeout");
}
