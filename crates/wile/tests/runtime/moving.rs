//! Moves: where they go, when they end, and how the game steers them.

use wile::{Error, ObjectId, Report};

use crate::stage::{NOTHING, Stage};

const HUNT: &str = r#"
    facts = { stamina = 20, warm = false }
    kinds.deer = { capacity = 1, facts = { hits = 0, seen = false } }
    goals.hunt = { target = "deer", does = "shoot" }

    [actions.shoot]
    target = "deer"
    within = 2
    arrived_when = "target.seen"
    effects = "target.hits += 1"

    [actions.walk]
    moves = true
    cost = "distance"
    effects = "stamina -= distance"
"#;

/// The agent is walking toward `doe`, 10 away. `stag` is 30 away.
fn stalking() -> (Stage, ObjectId, ObjectId) {
    let mut stage = Stage::new(HUNT);
    let (doe, stag) = (stage.object("doe", "deer", 10.0), stage.object("stag", "deer", 30.0));
    assert_eq!(stage.tick(0.0), ["plan hunt(doe)", "start walk(doe)"]);
    (stage, doe, stag)
}

#[test]
fn a_move_follows_its_target_and_stops_short_of_it() {
    let (mut stage, doe, _) = stalking();
    assert_eq!(stage.run().approach.map(|it| (it.within, it.destination)), Some((2.0, [8.0, 0.0, 0.0])));
    stage.place(doe, 12.0);
    assert_eq!(stage.tick(0.0), ["retarget walk(doe)"]);
    assert_eq!(stage.run().approach.unwrap().destination, [10.0, 0.0, 0.0]);
}

#[test]
fn a_running_move_counts_its_remaining_length() {
    let (mut stage, ..) = stalking();
    stage.place(stage.npc, 5.0);
    stage.rethink();
    assert_eq!(stage.plan().remaining_cost, 4.0);
}

#[test]
fn a_move_that_completes_meets_its_within_wherever_the_agent_stands() {
    let (mut stage, ..) = stalking();
    assert_eq!(stage.succeed(), ["walk completed", "start shoot(doe)"]);
}

#[test]
fn the_game_can_end_a_move_early() {
    let (mut stage, ..) = stalking();
    stage.ai.end_early(stage.run().id).unwrap();
    assert_eq!(stage.tick(0.0), ["walk completed_early: game", "start shoot(doe)"]);
}

#[test]
fn a_failed_move_turns_the_agent_to_another_target() {
    let (mut stage, ..) = stalking();
    assert_eq!(stage.report(Report::Failure)[2..], ["plan hunt(stag)", "start walk(stag)"]);
}

#[test]
fn arriving_ends_a_row_of_failed_moves() {
    let (mut stage, _, stag) = stalking();
    stage.ai.remove(stag).unwrap();
    stage.report(Report::Failure);
    stage.tick(2.0);
    stage.place(stage.npc, 8.0);
    assert_eq!(stage.tick(0.0), ["walk completed_early: arrived", "start shoot(doe)"]);
    stage.place(stage.npc, 0.0);
    stage.succeed();
    stage.report(Report::Failure);
    assert_eq!(stage.tick(2.0), ["plan hunt(doe)", "start walk(doe)"]);
}

#[test]
fn what_a_running_move_advertises_is_still_counted_on() {
    let mut stage =
        Stage::new(&format!("{HUNT}advertises = 'warm = true'").replace("within = 2", "within = 2\nrequires = 'warm'"));
    stage.object("doe", "deer", 10.0);
    assert_eq!(stage.tick(0.0), ["plan hunt(doe)", "start walk(doe)"]);
    assert_eq!(stage.tick(1.0), NOTHING);
}

#[test]
fn the_game_can_turn_a_plan_to_a_dearer_target() {
    let (mut stage, doe, stag) = stalking();
    stage.ai.retarget(stage.npc, doe, stag).unwrap();
    assert_eq!(stage.tick(0.0), ["retarget walk(stag)"]);
    assert_eq!((stage.claimants(doe), stage.claimants(stag)), (vec![], vec!["npc"]));
    assert_eq!(stage.tick(1.0), NOTHING);
    assert_eq!(stage.succeed(), ["walk completed", "start shoot(stag)"]);
}

#[test]
fn a_plan_cannot_be_turned_to_a_full_object() {
    let (mut stage, doe, stag) = stalking();
    let rival = stage.agent("rival", 0.0);
    stage.ai.claim(rival, stag).unwrap();
    assert_eq!(stage.ai.retarget(stage.npc, doe, stag), Err(Error::Full));
    assert_eq!(stage.claimants(doe), ["npc"]);
}

#[test]
fn a_reported_run_counts_for_the_target_that_it_was_performed_on() {
    let (mut stage, doe, stag) = stalking();
    stage.succeed();
    stage.finish(stage.npc);
    stage.ai.retarget(stage.npc, doe, stag).unwrap();
    stage.tick(0.0);
    stage.assert("doe.hits == 1 and stag.hits == 0");
}

#[test]
fn a_move_that_reached_the_old_target_has_not_reached_the_new_one() {
    let (mut stage, doe, stag) = stalking();
    stage.finish(stage.npc);
    stage.ai.retarget(stage.npc, doe, stag).unwrap();
    assert_eq!(stage.tick(0.0)[..2], ["walk completed", "plan aborted: out_of_range"]);
}
