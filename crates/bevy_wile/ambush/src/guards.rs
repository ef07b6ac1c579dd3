//! How guards perform their actions. Which they perform, and when, is all in the domain.

use bevy::prelude::*;
use bevy_wile::prelude::*;

use crate::intruder::Intruder;
use crate::walking::Route;
use crate::walls::Walls;

#[derive(Component)]
#[require(Route)]
pub struct Guard;

pub struct Attack;
/// Any action that only takes time.
struct Mime;

pub fn plugin(app: &mut App) {
    app.add_other_actions::<Mime>().add_systems(Update, (attack, mime));
    for action in ["shoot", "fire_turret", "tackle", "club"] {
        app.add_action::<Attack>(action);
    }
}

fn attack(
    walls: Res<Walls>,
    mut attackers: Query<(&mut Step<Attack>, &Transform)>,
    mut intruder: Single<(&mut Intruder, &Transform)>,
) {
    for (mut step, transform) in &mut attackers {
        let (seconds, reach, damage) = match (step.action(), step.task()) {
            ("shoot", Some("fire")) => (0.4, 25.0, 4.0),
            ("shoot", _) => (0.8, f32::INFINITY, 0.0),
            ("fire_turret", _) => (2.0, 25.0, 5.0),
            _ => (1.0, 3.0, 8.0),
        };
        if step.is_reported() || step.elapsed() < seconds {
            continue;
        }
        let (from, to) = (transform.translation, intruder.1.translation);
        if damage == 0.0 || from.distance(to) <= reach && walls.is_clear(from, to) {
            intruder.0.health -= damage;
            step.succeed();
        } else {
            step.set_note("missed");
            step.fail();
        }
    }
}

fn mime(mut steps: Query<&mut Step<Mime>>) {
    for mut step in &mut steps {
        let seconds = match step.action() {
            "lounge" | "crouch" | "talk" | "cower" => 6.0,
            "check_post" | "search" | "look_around" => 3.0,
            _ => 1.0,
        };
        let left = seconds - step.elapsed();
        step.set_note(format!("{:.0} s left", left.max(0.0).ceil()));
        if left <= 0.0 {
            step.succeed();
        }
    }
}
