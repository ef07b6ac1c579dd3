//! What the runtime asks the game: sensors and path lengths.

use std::cell::Cell;

use wile::{Game, ObjectId, PathQuestion, SensorQuestion, Value};

use crate::stage::{NOTHING, Stage};

const LOOKOUT: &str = r#"
    facts.alert = true
    kinds.foe = {}
    actions.point = { target = "foe", nearest = 1, when = "can_see(target)" }
    goals.spot = { when = "alert", does = "point" }

    [sensors.can_see]
    args = "foe"
    default = false
"#;

const ERRAND: &str = r#"
    kinds.well = {}
    actions = { walk = { moves = true, cost = "distance" }, drink = { target = "well", within = 1 } }
    goals.quench = { does = "drink" }
"#;

struct Eyes {
    answer: Option<Value>,
    asked: Cell<u32>,
}

impl Eyes {
    fn answering(answer: impl Into<Value>) -> Eyes {
        Eyes { answer: Some(answer.into()), asked: Cell::new(0) }
    }
}

impl Game for Eyes {
    fn sense(&self, _: &SensorQuestion<'_>) -> Option<Value> {
        self.asked.set(self.asked.get() + 1);
        self.answer
    }
}

/// Straight lines, but for the way to one object.
struct Detour(ObjectId, Option<f64>);

impl Game for Detour {
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        if path.to.id == self.0 { self.1 } else { Some(path.straight_length()) }
    }
}

fn lookout(more: &str) -> Stage {
    let mut stage = Stage::new(&format!("{LOOKOUT}{more}"));
    stage.object("orc", "foe", 1.0);
    stage
}

fn errand() -> (Stage, ObjectId) {
    let mut stage = Stage::new(ERRAND);
    stage.object("far", "well", 20.0);
    let near = stage.object("near", "well", 5.0);
    (stage, near)
}

#[test]
fn a_sensor_is_not_asked_when_no_decision_needs_it() {
    let (mut stage, eyes) = (lookout(""), Eyes::answering(true));
    stage.set("npc.alert = false");
    stage.tick_with(1.0, &eyes);
    assert_eq!(eyes.asked.get(), 0);
}

#[test]
fn a_sensor_is_not_asked_about_objects_beyond_the_nearest_that_passes() {
    let (mut stage, eyes) = (lookout(""), Eyes::answering(true));
    stage.object("troll", "foe", 9.0);
    assert_eq!(stage.tick_with(0.0, &eyes), ["plan spot", "start point(orc)"]);
    assert_eq!(eyes.asked.get(), 1);
}

#[test]
fn by_default_an_answer_lasts_one_decision() {
    let (mut stage, eyes) = (lookout(""), Eyes::answering(false));
    let asked = [0.0, 0.25, 0.25].map(|dt| {
        stage.tick_with(dt, &eyes);
        eyes.asked.get()
    });
    assert_eq!(asked, [1, 1, 2]);
}

#[test]
fn an_answer_is_kept_for_every() {
    let (mut stage, eyes) = (lookout("every = 2"), Eyes::answering(true));
    stage.tick_with(0.0, &Eyes::answering(false));
    assert_eq!(stage.tick_with(1.5, &eyes), NOTHING);
    assert_eq!(eyes.asked.get(), 0);
    assert_eq!(stage.tick_with(0.5, &eyes), ["plan spot", "start point(orc)"]);
}

#[test]
fn each_agent_keeps_its_own_answers() {
    let mut stage = lookout("every = 2");
    stage.tick_with(0.0, &Eyes::answering(false));
    stage.agent("ann", 0.0);
    assert_eq!(stage.tick_with(1.0, &Eyes::answering(true)), ["ann: plan spot", "ann: start point(orc)"]);
}

#[test]
fn an_answer_of_the_wrong_type_means_the_default() {
    assert_eq!(lookout("").tick_with(0.0, &Eyes::answering(1.0)), NOTHING);
}

#[test]
fn the_games_path_length_prices_a_move() {
    let (mut stage, near) = errand();
    stage.tick_with(0.0, &Detour(near, Some(12.0)));
    assert_eq!(stage.plan().cost, 12.0);
}

#[test]
fn a_long_way_round_or_none_at_all_picks_another_target() {
    for length in [Some(50.0), None, Some(f64::NAN)] {
        let (mut stage, near) = errand();
        assert_eq!(stage.tick_with(0.0, &Detour(near, length)), ["plan quench", "start walk(far)"]);
    }
}

#[test]
fn a_path_that_closes_aborts_the_move() {
    let (mut stage, near) = errand();
    stage.tick(0.0);
    let events = stage.tick_with(0.5, &Detour(near, None));
    assert_eq!(events, ["walk aborted: no_path", "plan aborted: no_path", "plan quench", "start walk(far)"]);
}

#[test]
fn a_path_that_grows_turns_the_move_to_another_target() {
    let (mut stage, near) = errand();
    stage.tick(0.0);
    let events = stage.tick_with(0.5, &Detour(near, Some(50.0)));
    assert_eq!(events, ["plan cancelled: dearer", "plan quench", "retarget walk(far)"]);
}
