//! A game that answers the engine from the oracle's own ground and sensors.

use std::cell::Cell;
use std::collections::HashSet;

use wile::{ActionId, AgentId, Game, ObjectId, PathAnswer, PathQuestion, Runtime, SensorId, SensorQuestion, Value};

use crate::engine::{self, Decision};
use crate::model::{Scene, Type};
use crate::reference::ground::{Errand, Ground, Reply};
use crate::reference::terrain::Terrain;

/// Late answers that take more rounds than this never settle.
const MOST_ROUNDS: usize = 500;

/// How the answers reach the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    PathLength,
    Kept,
    Later,
}

pub struct Navigator<'a> {
    scene: &'a Scene,
    channel: Channel,
    /// In the scene's order.
    actions: Vec<ActionId>,
    objects: Vec<ObjectId>,
    sensors: Vec<SensorId>,
    /// How many paths it has been asked about, and how many of those were not straight.
    pub questions: Cell<usize>,
    pub detours: Cell<usize>,
    /// An answer has shown that a move may end off the straight line.
    pub has_turned_aside: Cell<bool>,
}

impl<'a> Navigator<'a> {
    pub fn new(scene: &'a Scene, channel: Channel, ai: &Runtime) -> Self {
        let domain = ai.domain();
        Self {
            scene,
            channel,
            actions: scene.actions.iter().map(|it| domain.action(&it.behavior.name).unwrap()).collect(),
            objects: scene.objects.iter().map(|it| ai.find(&it.name).unwrap()).collect(),
            sensors: scene.sensors.iter().map(|it| domain.sensor(&it.name).unwrap()).collect(),
            questions: Cell::default(),
            detours: Cell::default(),
            has_turned_aside: Cell::default(),
        }
    }

    /// Each decision and how many paths it asked for, up to the first that leaves nothing new open.
    pub fn decide(&self, ai: &mut Runtime, agent: AgentId) -> Result<Vec<(Decision, usize)>, String> {
        let (mut answered, mut decisions) = (HashSet::new(), Vec::new());
        for _ in 0..MOST_ROUNDS {
            let asked_before = self.questions.get();
            let decision = engine::decide_once(ai, agent, self);
            let questions = ai.take_questions();
            let mut is_settled = questions.paths.is_empty();
            for (id, path) in questions.paths {
                ai.answer_path(id, self.answer(&path)).expect("the answer is sound");
            }
            for (id, call) in questions.sensors {
                // One that gives no target is asked again each time.
                is_settled &= !answered.insert(call.sensor);
                ai.answer_sensor(id, Some(self.reading(call.sensor))).expect("the answer is of the sensor's type");
            }
            decisions.push((decision, self.questions.get() - asked_before));
            if is_settled {
                return Ok(decisions);
            }
        }
        Err("the questions never end".into())
    }

    fn answer(&self, path: &PathQuestion) -> PathAnswer {
        let &PathQuestion { from, to, within, by_path, away_from, .. } = path;
        let action = self.actions.iter().position(|&id| id == path.action).expect("the action is the scene's");
        assert!(self.scene.actions[action].moves, "only a move has a path");
        let object = self.objects.iter().position(|&id| id == to.id);
        let target = object.unwrap_or_else(|| self.scene.spot_at(away_from.unwrap_or(to.at)));
        let reply = self.scene.ground.reply(&Errand { action, from, target, to: to.at, within, by_path, away_from });
        let is_straight = matches!(&self.scene.ground, Ground::Walls { walls, .. } if walls.is_clear(from, to.at));
        let straight = (path.straight_length() - within).max(0.0);
        let turns_aside = match reply {
            Some(Reply::EndsAt { length, .. }) => length > straight + 0.002,
            Some(Reply::Length(whole)) => by_path && within > 0.002 && whole - within > straight + 0.002,
            None => false,
        };
        self.has_turned_aside.update(|has| has || turns_aside);
        self.questions.update(|count| count + 1);
        self.detours.update(|count| count + usize::from(!is_straight));
        match reply {
            Some(Reply::Length(length)) => PathAnswer::Length(length),
            Some(Reply::EndsAt { end, length }) => PathAnswer::EndsAt { end, length },
            None => PathAnswer::NoWay,
        }
    }

    fn reading(&self, sensor: SensorId) -> Value {
        let sensor = &self.scene.sensors[self.sensors.iter().position(|&id| id == sensor).unwrap()];
        let target = usize::try_from(sensor.answer).ok();
        match sensor.ty {
            Type::Spot => Value::Place(target.map(|spot| self.scene.at(spot))),
            _ => Value::Object(target.map(|object| self.objects[object])),
        }
    }
}

impl Game for Navigator<'_> {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        Some(self.reading(question.sensor))
    }

    fn senses_later(&self, _: SensorId) -> bool {
        self.channel == Channel::Later
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        match self.channel {
            Channel::PathLength => None,
            Channel::Kept => Some(self.answer(path)),
            Channel::Later => Some(PathAnswer::NotYet),
        }
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        match self.answer(path) {
            PathAnswer::Length(length) => Some(length),
            PathAnswer::NoWay => None,
            _ => panic!("`path_length` cannot give an end"),
        }
    }

    fn has_portals(&self) -> bool {
        matches!(self.scene.ground, Ground::Terrain(Terrain { has_portals: true, .. }))
    }
}
