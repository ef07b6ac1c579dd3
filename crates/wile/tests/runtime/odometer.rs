//! A move's effects that read `distance`.

use wile::*;

use crate::stage::{NOTHING, Stage};

/// Has set off for a town 100 away.
fn driver(fuel: u32, effects: &str) -> (Stage, ObjectId) {
    let mut stage = Stage::new(&format!(
        "facts = {{ fuel = {{ default = {fuel}, min = 0 }}, load = 2, dusty = false }}
         kinds.town = {{}}
         actions.drive = {{ moves = true, cost = 'distance', requires = 'fuel >= distance', effects = {effects} }}
         goals.travel = {{ target = 'town', within = 0 }}"
    ));
    let town = stage.object("town", "town", 100.0);
    assert_eq!(stage.tick(0.0), ["plan travel(town)", "start drive(town)"]);
    (stage, town)
}

fn drive_to(stage: &mut Stage, x: f64) -> Vec<String> {
    stage.place(stage.npc, x);
    stage.tick(1.0)
}

#[test]
fn any_expression_comes_to_what_the_ground_so_far_would_have_cost() {
    for (effects, at_first, after_30) in [
        ("'fuel -= distance'", "npc.fuel == 200", "npc.fuel == 170"),
        ("'fuel -= 5 + distance / 2'", "npc.fuel == 195", "npc.fuel == 180"),
        ("'fuel = max(180, fuel - distance)'", "npc.fuel == 200", "npc.fuel == 180"),
        ("'fuel -= min(fuel / 4, distance)'", "npc.fuel == 200", "npc.fuel == 170"),
        ("['fuel -= distance * load', 'load = 0']", "npc.load == 0", "npc.fuel == 140 and npc.load == 0"),
        ("['fuel -= distance', 'dusty = fuel < 185']", "not npc.dusty", "npc.dusty"),
    ] {
        let (mut stage, _) = driver(200, effects);
        stage.assert(at_first);
        [10.0, 20.0, 30.0].into_iter().for_each(|x| assert_eq!(drive_to(&mut stage, x), NOTHING));
        stage.assert(after_30);
    }
}

#[test]
fn a_detour_and_a_new_target_cost_their_own_length() {
    let (mut stage, town) = driver(150, "'fuel -= distance'");
    drive_to(&mut stage, 20.0);
    drive_to(&mut stage, 15.0);
    let hamlet = stage.object("hamlet", "town", 5.0);
    stage.ai.retarget(stage.npc, town, hamlet).unwrap();
    assert_eq!(stage.tick(0.0), ["retarget drive(hamlet)"]);
    stage.place(stage.npc, 5.0);
    assert_eq!(stage.succeed()[0], "drive completed");
    stage.assert("npc.fuel == 115");
}

#[test]
fn just_enough_fuel_is_enough_in_any_strides() {
    let (mut stage, _) = driver(100, "'fuel -= distance'");
    (1..7).for_each(|stride| assert_eq!(drive_to(&mut stage, f64::from(stride) * 100.0 / 7.0), NOTHING));
    assert_eq!(drive_to(&mut stage, 100.0)[1], "plan completed");
    stage.assert("npc.fuel == 0");
}

#[test]
fn it_stops_once_the_fuel_cannot_last() {
    let (mut stage, town) = driver(110, "'fuel -= distance'");
    drive_to(&mut stage, 10.0);
    stage.place(town, 111.0);
    assert_eq!(stage.tick(0.0), ["drive aborted: unmet", "plan aborted: unmet"]);
    stage.assert("npc.fuel == 100");
}

#[test]
fn a_game_that_shows_no_route_pays_for_its_path() {
    struct Winding;

    impl Game for Winding {
        fn path_length(&self, path: &PathQuestion) -> Option<f64> {
            Some(1.2 * path.straight_length())
        }
    }

    for is_moved in [true, false] {
        let (mut stage, _) = driver(150, "'fuel -= distance'");
        stage.place(stage.npc, if is_moved { 100.0 } else { 0.0 });
        stage.finish(stage.npc);
        stage.tick_with(1.0, &Winding);
        stage.assert("npc.fuel == 30");
    }
}

#[test]
fn being_carried_while_paused_costs_nothing() {
    let (mut stage, _) = driver(150, "'fuel -= distance'");
    stage.place(stage.npc, 10.0);
    stage.ai.set_paused(stage.npc, true).unwrap();
    drive_to(&mut stage, 60.0);
    stage.ai.set_paused(stage.npc, false).unwrap();
    drive_to(&mut stage, 70.0);
    stage.assert("npc.fuel == 130");
}

#[test]
fn a_reload_neither_loses_nor_repeats_what_was_paid() {
    let (mut stage, _) = driver(150, "'fuel -= distance'");
    drive_to(&mut stage, 40.0);
    let patched = Domain::parse(
        "facts = { fame = 0, fuel = 0 }
         kinds.town = {}
         actions.drive = { moves = true, requires = 'fuel >= distance', effects = 'fuel -= distance' }
         goals.travel = { target = 'town', within = 0 }",
    );
    stage.ai.reload(patched.unwrap());
    assert_eq!(drive_to(&mut stage, 50.0), NOTHING);
    stage.assert("npc.fuel == 100");
}
