//! `beyond` and `by_path`.

use wile::*;

use crate::fence::{Fence, STYLES};
use crate::stage::{NOTHING, Stage};

fn stage(fields: &str, foe: f64) -> Stage {
    let mut stage = Stage::new(&format!(
        "kinds.foe = {{}}
        actions = {{ walk = {{ moves = true, cost = 'distance' }}, shoot = {{ target = 'foe', {fields} }} }}
        goals.fight = {{ does = 'shoot' }}"
    ));
    stage.object("orc", "foe", foe);
    stage
}

#[test]
fn a_move_goes_to_the_nearest_spot_of_a_ring() {
    for (foe, cost, end) in [(20.0, 11.0, Some(10.0)), (7.0, 1.0, None), (2.0, 4.0, Some(-3.0)), (0.0, 6.0, Some(5.0))]
    {
        let mut stage = stage("within = 10, beyond = 5", foe);
        stage.tick(0.0);
        assert_eq!((stage.plan().cost, stage.run().approach.map(|approach| approach.destination[0])), (cost, end));
    }
}

#[test]
fn a_flight_follows_the_threat_and_ends_once_the_agent_is_clear() {
    let mut stage = stage("beyond = 5", 2.0);
    stage.tick(0.0);
    let approach = stage.run().approach.unwrap();
    assert_eq!((approach.within, approach.beyond), (f64::INFINITY, 5.0));
    stage.place(stage.ai.find("orc").unwrap(), -1.0);
    assert_eq!(
        (stage.tick(0.01), stage.run().approach.unwrap().destination),
        (vec!["retarget walk(orc)".into()], [4.0, 0.0, 0.0])
    );
    stage.place(stage.npc, 3.9);
    assert_eq!(stage.tick(0.01), NOTHING);
    stage.place(stage.npc, 4.0);
    assert_eq!(stage.tick(0.01), ["walk completed_early: arrived", "start shoot(orc)"]);
}

struct Cornered(PathAnswer);

impl Game for Cornered {
    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        assert_eq!((path.to.at, path.away_from, path.within), ([-3.0, 0.0, 0.0], Some([2.0, 0.0, 0.0]), 0.0));
        Some(self.0)
    }
}

#[test]
fn the_game_may_give_a_flight_another_end_or_refuse_it() {
    let mut fleeing = stage("beyond = 5", 2.0);
    fleeing.tick_with(0.0, &Cornered(PathAnswer::EndsAt { end: [2.0, 5.0, 0.0], length: 6.0 }));
    assert_eq!((fleeing.plan().cost, fleeing.run().approach.unwrap().destination), (7.0, [2.0, 5.0, 0.0]));
    let (mut cornered, game) = (stage("beyond = 5", 2.0), Cornered(PathAnswer::NoWay));
    assert_eq!(cornered.tick_with(0.0, &game), NOTHING);
    let why = cornered.ai.why_not(cornered.npc, None, &game).unwrap();
    assert!(why.rejected.iter().any(|row| row.text.contains("no way to get clear of orc")), "{why:?}");
}

#[test]
fn a_ring_that_comes_out_empty_has_no_plan() {
    let mut stage = stage("within = 'if target == none then 9 else 1', beyond = 5", 2.0);
    assert_eq!(stage.ai.plan(stage.npc, None, &()).unwrap().status(), PlanStatus::Unreachable);
}

#[test]
fn a_step_by_path_starts_only_once_the_agent_is_round_the_wall() {
    for style in STYLES {
        let (mut stage, fence) = (stage("within = 3, by_path = true", 2.5), Fence::new(6.0, style));
        assert_eq!(stage.tick_with(0.0, &fence), ["plan fight", "start walk(orc)"]);
        while stage.run().approach.is_some() {
            fence.perform(&mut stage.ai, stage.npc, 0.25);
            stage.tick_with(0.1, &fence);
        }
        let [x, y, _] = stage.ai.position(stage.npc).unwrap();
        assert!(x > 2.0 && (2.5..3.0).contains(&y), "{style:?} shoots from {x}, {y}");
    }
}

#[test]
fn an_agent_that_cannot_move_says_that_it_is_too_near() {
    let mut stage = Stage::new("kinds.foe = {}\ngoals.flee = { target = 'foe', beyond = 5 }");
    stage.object("orc", "foe", 2.0);
    let why = stage.ai.why_not(stage.npc, None, &()).unwrap();
    assert!(why.rejected[0].text.contains("too near: distance is 2, beyond 5"), "{why:?}");
}

#[test]
fn keeping_up_with_a_moving_target_is_progress_and_standing_still_is_not() {
    for (range, pace) in [("within = 5", 1.0), ("beyond = 5", -1.0)] {
        for walks in [true, false] {
            let mut stage = Stage::new(&format!(
                "kinds.foe = {{}}\nactions.walk.moves = true\ngoals.pace = {{ target = 'foe', {range} }}"
            ));
            let orc = stage.object("orc", "foe", 5.0 + pace);
            stage.tick(0.0);
            let has_stalled = (2..8).any(|second| {
                let run = stage.run();
                stage.place(stage.npc, if walks { run.approach.unwrap().destination[0] } else { 0.0 });
                stage.ai.finish(run.id, Report::Success).unwrap();
                stage.place(orc, 5.0 + pace * f64::from(second));
                stage.tick(1.0).iter().any(|event| event.contains("no_progress"))
            });
            assert_eq!(has_stalled, !walks, "{range}");
        }
    }
}
