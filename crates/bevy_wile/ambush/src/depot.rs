//! Who and what is in the depot. Lengths are in metres.

use bevy::prelude::*;
use bevy_wile::prelude::*;

use crate::guards::Guard;
use crate::intruder::Intruder;

pub const MAP: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(60.0, 40.0) };
/// Inside the outer wall.
pub const YARD: Rect = Rect { min: Vec2::new(8.0, 3.0), max: MAP.max };
pub const WOODS: Vec3 = Vec3::new(3.0, 18.0, 0.0);

const GUARDS: [(&str, &str, f32, f32); 5] = [
    ("reyes", "rifleman", 22.0, 30.0),
    ("okafor", "rifleman", 45.0, 21.0),
    ("lind", "rifleman", 50.0, 26.0),
    ("brick", "bruiser", 36.0, 10.0),
    ("moose", "bruiser", 47.0, 19.0),
];

const THINGS: [(&str, &str, f32, f32); 16] = [
    ("west_fence", "fence", 8.0, 18.0),
    ("south_fence", "fence", 26.0, 3.0),
    ("payroll", "safe", 26.0, 19.0),
    ("north_gate", "post", 30.0, 38.0),
    ("west_corner", "post", 11.0, 35.0),
    ("loading_dock", "post", 38.0, 5.0),
    ("east_corner", "post", 57.0, 6.0),
    ("brazier", "campfire", 46.0, 20.0),
    ("armoury", "rack", 38.0, 29.0),
    ("cellar", "bunker", 54.0, 34.0),
    ("tower_gun", "turret", 41.0, 15.0),
    ("crates", "cover", 33.0, 25.0),
    ("truck", "cover", 24.0, 29.0),
    ("sandbags", "cover", 35.0, 13.0),
    ("barrels", "cover", 17.0, 23.0),
    ("low_wall", "cover", 20.0, 10.0),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, populate);
}

fn populate(mut commands: Commands) {
    for (name, agent_type, x, y) in GUARDS {
        let agent = Agent::of(agent_type).kind("guard").name(name).watched();
        commands.spawn((agent, Guard, Name::new(name), Transform::from_xyz(x, y, 0.0)));
    }
    for (name, kind, x, y) in THINGS {
        let object = Object::of(kind).name(name);
        let object = if kind == "post" { object.fact("neglect", 55) } else { object };
        commands.spawn((object, Name::new(name), Transform::from_xyz(x, y, 0.0)));
    }
    // The player is only an object: something that guards can target.
    let you = Object::of("intruder").name("you");
    commands.spawn((you, Intruder::default(), Name::new("you"), Transform::from_translation(WOODS)));
}
