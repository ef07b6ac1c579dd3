//! Finds ways round the walls with `polyanya`, and answers Wile's questions about paths a frame or more later.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_wile::prelude::*;
use bevy_wile::{OpenPath, PathAnswer, PathQuestion};
use polyanya::{Coords, Mesh, Triangulation};

use crate::depot::MAP;
use crate::walls::Walls;

/// How far the middle of a body keeps from a wall.
pub const CLEARANCE: f32 = 0.6;
/// How many directions are tried for a move away from something.
const WAYS_OUT: u8 = 16;

/// Cheap to clone, so that a task can take it along.
#[derive(Resource, Clone)]
pub struct Navmesh(Arc<Mesh>);

impl Navmesh {
    fn among(walls: &Walls) -> Navmesh {
        // `polyanya` has another version of Bevy's vectors.
        let ring = |corners: [Vec2; 4]| corners.map(|corner| corner.to_array().into());
        let edge = [MAP.min, MAP.min.with_x(MAP.max.x), MAP.max, MAP.max.with_x(MAP.min.x)];
        let mut ground = Triangulation::from_outer_edges(&ring(edge));
        for [from, to] in walls.standing() {
            let along = (to - from).normalize_or(Vec2::X) * CLEARANCE;
            let (from, to, side) = (from - along, to + along, along.perp());
            ground.add_obstacle(ring([from - side, to - side, to + side, from + side]));
        }
        Navmesh(Arc::new(ground.as_navmesh()))
    }

    /// The point, or one just beside it, if that is on the mesh.
    fn locate(&self, at: Vec3) -> Option<Coords> {
        self.0.get_closest_point(Coords::on_mesh([at.x, at.y].into()))
    }

    /// Where a body that wants to be at this point can stand. At a wall, it slides along it.
    pub fn ground_at(&self, at: Vec3) -> Option<Vec3> {
        self.locate(at).map(|found| Vec3::new(found.position().x, found.position().y, 0.0))
    }

    /// The length of the shortest way, and its corners up to and including the end.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<(f32, Vec<Vec3>)> {
        let path = self.0.path(self.locate(from)?, self.locate(to)?)?;
        Some((path.length, path.path.iter().map(|corner| Vec3::new(corner.x, corner.y, 0.0)).collect()))
    }

    fn answer(&self, path: &PathQuestion) -> PathAnswer {
        let route = match path.away_from {
            None => self.route(path.from, path.to.at),
            // The nearest spot that is far enough may lie behind a wall.
            Some(threat) => (0..WAYS_OUT)
                .map(|turn| Quat::from_rotation_z(TAU * f32::from(turn) / f32::from(WAYS_OUT)))
                .filter_map(|turn| self.route(path.from, threat + turn * (path.to.at - threat) * 1.05))
                .min_by(|one, other| one.0.total_cmp(&other.0)),
        };
        route.map_or(PathAnswer::NoWay, |(_, corners)| path.along(corners))
    }
}

pub fn plugin(app: &mut App) {
    app.answer_paths_later()
        .add_systems(PreUpdate, rebuild.run_if(resource_changed::<Walls>).before(WileSystems::Load))
        .add_systems(Update, answer_paths);
}

fn rebuild(mut commands: Commands, walls: Res<Walls>, mut wile: ResMut<Wile>) {
    commands.insert_resource(Navmesh::among(&walls));
    wile.map_changed();
}

type Search = Task<(PathAnswer, OpenPath)>;

fn answer_paths(mut wile: ResMut<Wile>, navmesh: Res<Navmesh>, mut searches: Local<Vec<Search>>) -> Result {
    let mut done = Vec::new();
    searches.retain_mut(|search| check_ready(search).map(|found| done.push(found)).is_none());
    for open in wile.take_paths() {
        let navmesh = navmesh.clone();
        searches.push(AsyncComputeTaskPool::get().spawn(async move { (navmesh.answer(&open.question()), open) }));
    }
    Ok(done.into_iter().try_for_each(|(answer, open)| open.answer(&mut wile, answer))?)
}
