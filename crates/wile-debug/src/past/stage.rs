//! The walls over time, and a scene's part as the game at any moment.

use std::collections::BTreeMap;
#[cfg(feature = "server")]
use std::sync::{Mutex, PoisonError};

#[cfg(feature = "server")]
use wile_sandbox::SceneGame;

use super::Track;
use crate::format::{Point, SceneSetup};
use crate::geometry::is_in_bounds;

#[derive(Default)]
pub struct Stage {
    /// One that is gone has no points.
    walls: BTreeMap<String, Track<Vec<Point>>>,
    /// How many changes the walls have had.
    revisions: Track<u64>,
    pub scenes: Track<SceneSetup>,
    /// With the revision of its walls. It learns which corners see each other as it is asked.
    #[cfg(feature = "server")]
    pathfinder: Mutex<Option<(u64, SceneGame)>>,
}

impl Stage {
    pub fn set_wall(&mut self, time: f64, name: String, points: Vec<Point>) -> Result<(), String> {
        if !points.iter().all(is_in_bounds) {
            return Err(format!("the wall `{name}` is out of bounds"));
        }
        self.walls.entry(name).or_default().push(time, points);
        self.revisions.push(time, self.revisions.last().map_or(1, |(_, count)| count + 1));
        Ok(())
    }

    pub fn walls(&self, time: f64) -> impl Iterator<Item = (&str, &[Point])> {
        let walls = self.walls.iter().filter_map(move |(name, track)| Some((&**name, &**track.at(time)?)));
        walls.filter(|(_, points)| !points.is_empty())
    }

    pub fn finds_paths(&self, time: f64) -> bool {
        self.scenes.at(time).is_some_and(|scene| scene.finds_paths)
    }

    /// What finds ways round a scene's walls, with no answers to sensors. For a game, all is open ground.
    #[cfg(feature = "server")]
    pub fn pathfinder(&self, time: f64) -> SceneGame {
        if !self.finds_paths(time) {
            return SceneGame::default();
        }
        let revision = self.revisions.at(time).copied().unwrap_or(0);
        let mut kept = self.pathfinder.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(other, _)| *other != revision);
        let (_, game) = kept.get_or_insert_with(|| {
            let flat = |points: &[Point]| points.iter().map(|&[x, y, _]| [x, y]).collect::<Vec<_>>();
            let walls: Vec<_> = self.walls(time).map(|(name, points)| (name, flat(points))).collect();
            (revision, SceneGame::default().with_walls(walls.iter().map(|(name, points)| (*name, &points[..]))))
        });
        game.clone()
    }

    pub fn forget_before(&mut self, time: f64) {
        self.walls.retain(|_, track| {
            track.forget_before(time);
            track.last().is_some_and(|(since, points)| *since > time || !points.is_empty())
        });
        self.revisions.forget_before(time);
        self.scenes.forget_before(time);
    }
}
