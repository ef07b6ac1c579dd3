//! The depot's walls, and what can be seen past them.

use bevy::prelude::*;
use bevy_wile::prelude::*;
use wile_sandbox::Scene;

/// How far a guard sees.
const SIGHT: f32 = 25.0;
/// The open side of the shed.
pub const DOOR: [Vec2; 2] = [Vec2::new(29.0, 16.0), Vec2::new(29.0, 22.0)];

#[derive(Resource)]
pub struct Walls {
    fixed: Vec<[Vec2; 2]>,
    pub is_door_shut: bool,
}

impl Walls {
    pub fn of(scene: &Scene) -> Walls {
        let segments = scene.game().walls().flat_map(|(_, points)| points.array_windows());
        let fixed = segments.map(|ends| ends.map(|[x, y]| Vec2::new(x as f32, y as f32))).collect();
        Walls { fixed, is_door_shut: false }
    }

    pub fn standing(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.fixed.iter().copied().chain(self.is_door_shut.then_some(DOOR))
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) <= 0.0;
        let line = [from.truncate(), to.truncate()];
        from == to || !self.standing().any(|wall| parts(wall, line) && parts(line, wall))
    }
}

pub fn plugin(app: &mut App) {
    app.add_sensor("clear_line", |world, asked| world.resource::<Walls>().is_clear(asked.args[0].at, asked.args[1].at));
    app.add_sensor("sees", |world, asked| {
        let other = asked.args[0].at;
        asked.at.distance(other) <= SIGHT && world.resource::<Walls>().is_clear(asked.at, other)
    });
}
