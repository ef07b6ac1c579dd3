//! Answers Wile's questions from Bevy's world.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use wile::{Domain, Game, ObjectId, PathAnswer, SensorId, Subject, Value};

use crate::step::{entity, vector};
use crate::{FactValue, PathQuestion, Target};

/// A call of a sensor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SensorQuestion<'a> {
    /// Who asks.
    pub agent: Entity,
    /// Where the agent stands.
    pub at: Vec3,
    /// One object or place for each of the sensor's `args`.
    pub args: &'a [Target],
}

/// An action or goal that a decision passed over.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WhyNotQuestion<'a> {
    /// Who decided.
    pub agent: Entity,
    /// The action or goal.
    pub subject: Subject,
    /// Its name.
    pub name: &'a str,
    /// The candidate, unless the reason holds for all.
    pub target: Option<Target>,
    /// Wile's reason.
    pub reason: wile::WhyNot,
}

/// As many as a domain allows.
const MAX_ARGS: usize = 4;

type Sensor = Box<dyn Fn(&World, &SensorQuestion) -> FactValue + Send + Sync>;
type PathAnswerer<T> = Box<dyn Fn(&World, &PathQuestion) -> T + Send + Sync>;
type WhyNot = Box<dyn Fn(&World, &WhyNotQuestion) -> Option<String> + Send + Sync>;

#[derive(Default)]
pub(crate) enum Paths {
    #[default]
    Straight,
    Lengths(PathAnswerer<Option<f32>>),
    Kept(PathAnswerer<PathAnswer>),
}

#[derive(Resource, Default)]
pub(crate) struct Answers {
    /// One with `None` is answered later.
    pub sensors: Vec<(String, Option<Sensor>)>,
    pub paths: Paths,
    pub has_portals: bool,
    pub why_not: Option<WhyNot>,
    /// The domain's, when `by_id` was made.
    pub version: u64,
    by_id: HashMap<SensorId, usize>,
}

impl Answers {
    pub fn look_up(&mut self, domain: &Domain, version: u64) {
        if std::mem::replace(&mut self.version, version) != version {
            let found = self.sensors.iter().enumerate().filter_map(|(index, (name, _))| {
                Some((domain.sensor(name).inspect_err(|error| log::error!("add_sensor: {error}")).ok()?, index))
            });
            self.by_id = found.collect();
        }
    }
}

pub(crate) struct Asked<'a> {
    pub world: &'a World,
    pub domain: Domain,
    pub ids: &'a EntityHashMap<ObjectId>,
}

impl Asked<'_> {
    fn answers(&self) -> &Answers {
        self.world.resource()
    }

    fn sensor(&self, id: SensorId) -> Option<&Option<Sensor>> {
        self.answers().by_id.get(&id).map(|index| &self.answers().sensors[*index].1)
    }
}

impl Game for Asked<'_> {
    fn sense(&self, question: &wile::SensorQuestion<'_>) -> Option<Value> {
        let sensor = self.sensor(question.sensor)?.as_ref()?;
        let mut args = [Target { entity: Entity::PLACEHOLDER, at: Vec3::ZERO, is_place: false }; MAX_ARGS];
        args.iter_mut().zip(question.args).for_each(|(arg, object)| *arg = (*object).into());
        let args = args.get(..question.args.len())?;
        let asked = SensorQuestion { agent: entity(question.user_data), at: vector(question.at), args };
        sensor(self.world, &asked).resolve(&self.domain, self.ids).ok()
    }

    fn senses_later(&self, sensor: SensorId) -> bool {
        self.sensor(sensor).is_some_and(Option::is_none)
    }

    fn path(&self, path: &wile::PathQuestion) -> Option<PathAnswer> {
        let Paths::Kept(answer) = &self.answers().paths else { return None };
        Some(answer(self.world, &PathQuestion::new(path, &self.domain)))
    }

    fn path_length(&self, path: &wile::PathQuestion) -> Option<f64> {
        let Paths::Lengths(length) = &self.answers().paths else { return Some(path.straight_length()) };
        length(self.world, &PathQuestion::new(path, &self.domain)).map(f64::from)
    }

    fn has_paths(&self) -> bool {
        !matches!(self.answers().paths, Paths::Straight)
    }

    fn has_portals(&self) -> bool {
        self.answers().has_portals
    }

    fn why_not(&self, question: &wile::WhyNotQuestion) -> Option<String> {
        let wile::WhyNotQuestion { user_data, subject, target, reason, .. } = *question;
        let name = match subject {
            Subject::Action(action) => self.domain.action_name(action),
            Subject::Goal(goal) => self.domain.goal_name(goal),
            _ => return None,
        };
        let asked = WhyNotQuestion { agent: entity(user_data), subject, name, target: target.map(Into::into), reason };
        self.answers().why_not.as_ref()?(self.world, &asked)
    }
}
