//! The walls and routes that a game or a scene has the map show.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wile::{AgentId, Error, Position, RunId};
#[cfg(feature = "server")]
use wile_sandbox::{Sandbox, SceneGame};

use crate::format::{Point, SceneSetup};
use crate::geometry::is_in_bounds;

pub type Walls = BTreeMap<String, Arc<[Point]>>;

/// What the map shows of a game's level. It is only a picture: nothing is planned by it.
///
/// A [`Recorder`](crate::Recorder) has one, and so has a `Debugger`. Changes show from the next tick that it takes in.
#[derive(Debug, Default)]
pub struct Scenery {
    /// The observer holds what it saw last, so a change makes a new one.
    pub(crate) walls: Arc<Walls>,
    pub(crate) routes: FxHashMap<AgentId, (RunId, Vec<Point>)>,
    pub(crate) scene: SceneSetup,
    /// The scene's part as the game, as it was last seen.
    #[cfg(feature = "server")]
    game: Option<SceneGame>,
}

fn checked(points: impl IntoIterator<Item = impl Position>) -> Result<Vec<Point>, Error> {
    let points: Vec<_> = points.into_iter().map(Position::to_point).collect();
    match points.iter().find(|point| !is_in_bounds(point)) {
        Some(point) => Err(Error::Mismatch(format!("expected a point within 1e12 either way, not {point:?}"))),
        None => Ok(points),
    }
}

impl Scenery {
    /// Shows a line through two or more points, in place of any wall of that name.
    pub fn set_wall(&mut self, name: &str, points: impl IntoIterator<Item = impl Position>) -> Result<(), Error> {
        let points = checked(points)?;
        if points.len() < 2 {
            return Err(Error::Mismatch("a wall is a line through two or more points".into()));
        }
        if self.walls.get(name).is_none_or(|old| **old != points) {
            Arc::make_mut(&mut self.walls).insert(name.into(), points.into());
        }
        Ok(())
    }

    /// Takes a wall away, if there is one of that name.
    pub fn remove_wall(&mut self, name: &str) {
        if self.walls.contains_key(name) {
            Arc::make_mut(&mut self.walls).remove(name);
        }
    }

    /// Shows the way of a running move: the corners ahead of the agent, and then its end.
    ///
    /// It shows until that run ends, less what the agent has passed. Set it again if the way changes.
    pub fn set_route(&mut self, run: RunId, corners: impl IntoIterator<Item = impl Position>) -> Result<(), Error> {
        self.routes.insert(run.agent(), (run, checked(corners)?));
        Ok(())
    }

    /// Takes a scene's walls, answers and routes as they now are.
    #[cfg(feature = "server")]
    pub(crate) fn follow(&mut self, sandbox: &Sandbox) {
        let (game, runtime) = (sandbox.game(), sandbox.runtime());
        if self.game.as_ref().is_none_or(|seen| !seen.is_same(game)) {
            let raised = |points: &[[f64; 2]]| points.iter().map(|point| point.to_point()).collect();
            self.walls = Arc::new(game.walls().map(|(name, points)| (name.into(), raised(points))).collect());
            let (answers, named) = sandbox.answers();
            let named = named.into_iter().map(|it| crate::format::Identity::of(sandbox.scene().cast(), it)).collect();
            self.scene = SceneSetup { finds_paths: wile::Game::has_paths(game), answers, named };
            self.game = Some(game.clone());
        }
        self.routes.clear();
        if self.scene.finds_paths {
            let route = |agent| Some((runtime.current_run(agent).ok()??.id, sandbox.route_of(agent)?.split_off(1)));
            self.routes.extend(runtime.agents().filter_map(|agent| Some((agent, route(agent)?))));
        }
    }
}
