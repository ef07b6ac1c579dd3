//! Follows the walls, and the ways that agents go among them.

use std::sync::Arc;

use wile::{AgentId, Runtime, inspect};

use crate::format::{Change, MemberId, Point, SceneSetup};
use crate::geometry::{distance, nearest_on};
use crate::scenery::{Scenery, Walls};

/// A scene's walker that is farther than this from its route was put somewhere else.
const ON_ROUTE: f64 = 1e-6;

#[derive(Default)]
pub struct SeenMap {
    walls: Arc<Walls>,
    scene: SceneSetup,
}

impl SeenMap {
    pub fn look(&mut self, Scenery { walls, scene, .. }: &Scenery, changes: &mut Vec<Change>) {
        if self.scene != *scene {
            self.scene = scene.clone();
            changes.push(Change::Scene(scene.clone()));
        }
        if !Arc::ptr_eq(&self.walls, walls) {
            let old = std::mem::replace(&mut self.walls, walls.clone());
            let gone = old.keys().filter(|name| !walls.contains_key(*name)).map(|name| (name, Vec::new()));
            let new = walls.iter().filter(|(name, points)| old.get(*name) != Some(points));
            let all = gone.chain(new.map(|(name, points)| (name, points.to_vec())));
            changes.extend(all.map(|(name, points)| Change::Wall(name.clone(), points)));
        }
    }
}

/// What was last told of one agent's moves.
#[derive(Default)]
pub struct SeenMoves {
    route: Vec<Point>,
    has_ranges: bool,
}

impl SeenMoves {
    /// The route of the running move, unless the agent is still on the one that was told.
    pub fn new_route(&mut self, runtime: &Runtime, agent: AgentId, scenery: &Scenery) -> Option<Vec<Point>> {
        let (at, run) = (runtime.position(agent).ok()?, runtime.current_run(agent).ok()?);
        // Any other move heads for its target, which needs no telling.
        let away = run.and_then(|run| run.approach).filter(|it| it.beyond > 0.0).map(|it| it.destination);
        let corners = scenery.routes.get(&agent).map_or(away.as_slice(), |(_, corners)| corners);
        let has_strayed = || nearest_on(&self.route, at).is_none_or(|(spot, _)| distance(spot, at) > ON_ROUTE);
        let is_told = match (corners, scenery.scene.finds_paths) {
            ([], _) => self.route.is_empty(),
            (_, true) => self.route.ends_with(corners) && !has_strayed(),
            (_, false) => self.route.get(1..) == Some(corners),
        };
        if is_told {
            return None;
        }
        self.route = corners.first().map(|_| at).into_iter().chain(corners.iter().copied()).collect();
        Some(self.route.clone())
    }

    /// For a plan that has just started. On open ground, the map needs its ranges only if one has a `beyond`.
    pub fn new_ranges(
        &mut self,
        runtime: &Runtime,
        (agent, id): (AgentId, MemberId),
        scenery: &Scenery,
    ) -> Option<Change> {
        let mut ranges = inspect::step_ranges(runtime, agent);
        if !scenery.scene.finds_paths && ranges.iter().all(|(_, range)| range.beyond == 0.0) {
            ranges.clear();
        }
        let had_ranges = std::mem::replace(&mut self.has_ranges, !ranges.is_empty());
        (had_ranges || self.has_ranges).then_some(Change::Ranges(id, ranges))
    }
}
