//! How guards follow a route on the navmesh.

use bevy::prelude::*;
use bevy_wile::prelude::*;

use crate::navmesh::Navmesh;

/// Metres a second.
const SPEED: f32 = 3.0;

pub struct Walk;

/// The systems that move bodies.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Movement;

#[derive(Component, Default)]
pub struct Route {
    to: Option<Vec3>,
    pub corners: Vec<Vec3>,
}

pub fn plugin(app: &mut App) {
    app.add_action::<Walk>("go_to").add_systems(Update, (find_routes, walk).chain().in_set(Movement));
}

fn find_routes(navmesh: Res<Navmesh>, mut walkers: Query<(&mut Step<Walk>, &mut Route, &Transform)>) {
    for (mut step, mut route, &Transform { translation: at, .. }) in &mut walkers {
        let Some((target, beyond)) = step.target().zip(step.beyond()) else { continue };
        // Wile ends a move once it is in range, so only one that must back away needs the destination.
        let to = step.destination().filter(|_| at.distance(target.at) < beyond).unwrap_or(target.at);
        if route.to == Some(to) && !route.corners.is_empty() && !navmesh.is_changed() {
            continue;
        }
        *route = Route { to: Some(to), corners: navmesh.route(at, to).map_or(Vec::new(), |(_, corners)| corners) };
        // A move may begin on a guess, so give the answer time to come and change the plan.
        if route.corners.is_empty() && step.elapsed() > 0.5 {
            step.set_note("there is no way");
            step.fail();
        }
    }
}

fn walk(time: Res<Time>, mut walkers: Query<(&mut Step<Walk>, &mut Route, &mut Transform)>) {
    for (mut step, mut route, mut transform) in &mut walkers {
        let (at, mut stride) = (&mut transform.translation, SPEED * time.delta_secs());
        while let Some(&corner) = route.corners.first() {
            let gap = at.distance(corner);
            *at = at.move_towards(corner, stride);
            if gap > stride {
                break;
            }
            stride -= gap;
            route.corners.remove(0);
            if route.corners.is_empty() {
                step.succeed();
            }
        }
    }
}
