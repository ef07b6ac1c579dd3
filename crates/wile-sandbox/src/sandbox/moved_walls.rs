//! Walls that have been put elsewhere while the scene plays, as the debugger's map does.

use std::collections::BTreeMap;
use std::sync::Arc;

use wile::Error;
use wile_source::composed;

use super::Sandbox;
use crate::walls::Walls;

/// By name: the points that the scene gives a wall, and those that it has instead.
#[derive(Clone, Debug, Default)]
pub(super) struct MovedWalls(BTreeMap<String, [Arc<[[f64; 2]]>; 2]>);

impl MovedWalls {
    /// A move lasts until the script or the file removes that wall or gives it other points.
    pub fn applied_to(&mut self, mut walls: Walls) -> Walls {
        self.0.retain(|name, [written, _]| walls.get(name) == Some(written));
        walls.extend(self.0.iter().map(|(name, [_, moved])| (name.clone(), moved.clone())));
        walls
    }
}

impl Sandbox {
    /// Gives each point of a standing wall a new position. Agents rethink in the next tick. Not stable.
    #[doc(hidden)]
    pub fn move_wall(&mut self, name: &str, points: &[[f64; 2]]) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::Mismatch(why));
        let Some((name, old)) = self.game.standing().get_key_value(&*composed(name)) else {
            return refuse(format!("there is no wall `{name}` now"));
        };
        if old.len() != points.len() {
            return refuse(format!("`{name}` has {} points, not {}", old.len(), points.len()));
        }
        if !points.iter().flatten().all(|axis| axis.abs() <= 1e12) {
            return refuse("a wall's points are within 1e12 either way".into());
        }
        self.moved_walls.0.entry(name.clone()).or_insert_with(|| [old.clone(), old.clone()])[1] = points.into();
        self.take_walls(self.next_tick);
        Ok(())
    }
}
