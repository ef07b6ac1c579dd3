//! Stands in for the game when a past moment is asked new questions.

use std::borrow::Cow;

use wile::inspect::{self, Answers, Datum, parse_place};
use wile::{Game, PathAnswer, PathQuestion, Runtime, SensorId, SensorQuestion, Target, Value};

use crate::format::Point;
use crate::geometry::distance;

pub type SceneAnswers = dyn Game + Send + Sync;

/// Answers as the scene would, or else as the game last did for one agent.
pub struct RecordedGame<'a> {
    runtime: &'a Runtime,
    answers: Option<Answers>,
    scene: Option<&'a SceneAnswers>,
    has_portals: bool,
}

/// A recorded value, of the same type as `like`.
pub fn value(runtime: &Runtime, like: Value, datum: &Datum) -> Option<Value> {
    Some(match (datum, like) {
        (Datum::None, Value::Place(_)) => Value::Place(None),
        (Datum::Place(at), _) => Value::Place(Some(*at)),
        (Datum::None, _) => Value::Object(None),
        (Datum::Bool(flag), _) => Value::Bool(*flag),
        (Datum::Number(number), _) => Value::Number(*number),
        (Datum::Name(name), Value::Symbol(_)) => Value::Symbol(runtime.domain().symbol(name).ok()?),
        (Datum::Name(name), _) => Value::Object(runtime.find(name).ok()),
    })
}

impl<'a> RecordedGame<'a> {
    /// `at` is where the agent stands.
    pub fn new(runtime: &'a Runtime, at: Point, answers: Option<Answers>, scene: Option<&'a SceneAnswers>) -> Self {
        let is_shortcut = |(_, target, length): &(String, String, Option<f64>)| {
            let to = runtime.find(target).and_then(|it| runtime.position(it)).ok().or_else(|| parse_place(target));
            to.zip(*length).is_some_and(|(to, length)| length < distance(at, to))
        };
        let has_portals = scene.is_none() && answers.iter().flat_map(|answers| &answers.paths).any(is_shortcut);
        RecordedGame { runtime, answers, scene, has_portals }
    }

    fn label(&self, target: &Target) -> Cow<'_, str> {
        match target.is_place() {
            true => inspect::place_label(target.at).into(),
            false => self.runtime.name(target.id).unwrap_or_default().into(),
        }
    }
}

impl Game for RecordedGame<'_> {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let (runtime, domain) = (self.runtime, self.runtime.domain());
        let args: Vec<_> = question.args.iter().map(|arg| self.label(arg)).collect();
        let is_asked = |sensor: &str, names: &[String]| sensor == domain.sensor_name(question.sensor) && args == names;
        let (.., datum) = self.answers.as_ref()?.sensors.iter().find(|(sensor, names, _)| is_asked(sensor, names))?;
        value(runtime, inspect::sensor_default(domain, question.sensor), datum)
    }

    fn has_paths(&self) -> bool {
        self.scene.is_none_or(Game::has_paths)
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        self.scene?.path(path)
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        let (action, target) = (self.runtime.domain().action_name(path.action), self.label(&path.to));
        // What was recorded is of the way toward a target.
        let mut recorded = self.answers.iter().filter(|_| path.away_from.is_none()).flat_map(|answers| &answers.paths);
        match recorded.find(|(by, to, _)| by == action && *to == target) {
            Some((.., None)) => None,
            Some((.., length)) if self.runtime.position(path.agent) == Ok(path.from) => *length,
            _ => Some(path.straight_length()),
        }
    }

    fn has_portals(&self) -> bool {
        self.has_portals
    }

    fn stand_in(&self, sensor: SensorId) -> Option<&dyn std::any::Any> {
        self.scene?.stand_in(sensor)
    }

    fn is_in_sight(&self, from: Point, to: Point) -> bool {
        self.scene.is_none_or(|scene| scene.is_in_sight(from, to))
    }
}
