//! What a scene answers in place of a game: paths among its walls, and its `answers` to sensors.

use std::collections::BTreeMap;
use std::sync::Arc;

use wile::inspect::{Grammar, SensorStandIn};
use wile::{Game, PathAnswer, PathQuestion, Runtime, SensorId};
use wile_source::{Data, Entry, Meaning, Report};

use crate::map::{Map, Point};
use crate::reading::{Reading, read_value};
use crate::walls::Walls;

/// A scene's part as the [`Game`]. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct SceneGame {
    /// `None` if the scene never has a wall.
    map: Option<Arc<Map>>,
    walls: Arc<Walls>,
    answers: Arc<BTreeMap<SensorId, SensorStandIn>>,
}

impl SceneGame {
    /// With no `walls`, all is open ground for good.
    pub(crate) fn read(walls: Option<&Walls>, answers: &[Entry], report: &Report, runtime: &Runtime) -> SceneGame {
        let answer = |entry: &Entry| {
            report.mention_key(entry, Meaning::Sensor);
            let sensor = report.resolve_key(entry, |name| runtime.domain().sensor(name))?;
            let parse = |runtime: &Runtime, text: &str| SensorStandIn::parse(runtime, sensor, text);
            let stand_in = match entry.node.data {
                Data::Text(_) => report.compiled(&entry.node, runtime, Grammar::Answer(sensor), parse),
                _ => report.accept(entry.node.span, parse(runtime, &read_value(report, &entry.node)?)),
            };
            Some((sensor, stand_in?))
        };
        let game = SceneGame {
            map: None,
            walls: Arc::default(),
            answers: Arc::new(answers.iter().filter_map(answer).collect()),
        };
        walls.map_or(game.clone(), |walls| game.among(walls.clone()))
    }

    pub(crate) fn among(&self, walls: Walls) -> SceneGame {
        let map = Some(Arc::new(Map::new(walls.values().map(|wall| &**wall))));
        SceneGame { map, walls: Arc::new(walls), answers: self.answers.clone() }
    }

    pub(crate) fn standing(&self) -> &Walls {
        &self.walls
    }

    pub(crate) fn map(&self) -> Option<&Map> {
        self.map.as_deref()
    }

    /// The walls that stand, by name.
    pub fn walls(&self) -> impl Iterator<Item = (&str, &[[f64; 2]])> {
        self.walls.iter().map(|(name, points)| (&**name, &**points))
    }

    /// The same game among other walls. Not stable.
    #[doc(hidden)]
    pub fn with_walls<'a>(&self, walls: impl IntoIterator<Item = (&'a str, &'a [[f64; 2]])>) -> SceneGame {
        self.among(walls.into_iter().map(|(name, points)| (name.into(), points.into())).collect())
    }

    /// The same game with other answers, compiled for `runtime`. Any that does not compile is left out. Not stable.
    #[doc(hidden)]
    pub fn with_answers(&self, runtime: &Runtime, answers: &[(String, String)]) -> SceneGame {
        let compiled = answers.iter().filter_map(|(sensor, text)| {
            let sensor = runtime.domain().sensor(sensor).ok()?;
            Some((sensor, SensorStandIn::parse(runtime, sensor, text).ok()?))
        });
        SceneGame { answers: Arc::new(compiled.collect()), ..self.clone() }
    }

    /// Whether the two are clones of one. Not stable.
    #[doc(hidden)]
    pub fn is_same(&self, other: &SceneGame) -> bool {
        Arc::ptr_eq(&self.walls, &other.walls) && Arc::ptr_eq(&self.answers, &other.answers)
    }

    /// The shortest way between two points, with both its ends.
    pub fn route(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        self.map().map_or(Some(vec![from, to]), |map| map.route(from, to))
    }
}

impl Game for SceneGame {
    fn has_paths(&self) -> bool {
        self.map.is_some()
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        let route = match path.away_from {
            Some(centre) => self.map()?.route_away(path.from, centre, path.to.at),
            None => self.map()?.route(path.from, path.to.at),
        };
        Some(route.map_or(PathAnswer::NoWay, |route| path.along(route)))
    }

    fn stand_in(&self, sensor: SensorId) -> Option<&dyn std::any::Any> {
        self.answers.get(&sensor).map(SensorStandIn::as_any)
    }

    fn is_in_sight(&self, from: Point, to: Point) -> bool {
        self.map().is_none_or(|map| map.is_in_sight(from, to))
    }
}
