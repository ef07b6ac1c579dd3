//! Questions that systems and tasks answer between ticks.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use wile::{Domain, Error, PathAnswer, QuestionId, SensorId};

use crate::step::{entity, vector};
use crate::{FactValue, PathQuestion, Target, Wile};

/// The runtime gives all its questions at once, so these wait here for the systems that want them.
#[derive(Default)]
pub(crate) struct Untaken {
    paths: Vec<OpenPath>,
    sensors: Vec<OpenSensor>,
    /// After a load, the id of an earlier question may be that of another.
    loads: u64,
}

impl Untaken {
    pub fn note_load(&mut self) {
        *self = Untaken { loads: self.loads + 1, ..Untaken::default() };
    }
}

/// A question about a path, from [`Wile::take_paths`]. Keep it, or move it into a task, until you have the answer.
#[derive(Debug)]
#[must_use = "the agent goes by a guess until this is answered"]
pub struct OpenPath {
    id: QuestionId,
    loads: u64,
    question: wile::PathQuestion,
    domain: Domain,
}

impl OpenPath {
    /// What is asked.
    pub fn question(&self) -> PathQuestion<'_> {
        PathQuestion::new(&self.question, &self.domain)
    }

    /// Answers it as [`wile::Runtime::answer_path`] does. An answer that is no longer wanted is passed over.
    pub fn answer(self, wile: &mut Wile, answer: PathAnswer) -> Result<(), Error> {
        if self.loads == wile.untaken.loads { wile.answer_path(self.id, answer) } else { Ok(()) }
    }
}

/// A call of a sensor, from [`Wile::take_sensor_calls`]. Keep it, or move it into a task, until you have the answer.
#[derive(Debug)]
#[must_use = "the agent goes by its last answer, or the default, until this is answered"]
pub struct OpenSensor {
    /// Who asks.
    pub agent: Entity,
    /// Where the agent stands.
    pub at: Vec3,
    /// One object or place for each of the sensor's `args`.
    pub args: Vec<Target>,
    id: QuestionId,
    loads: u64,
    sensor: SensorId,
}

impl OpenSensor {
    /// Answers it as [`wile::Runtime::answer_sensor`] does. An answer that is no longer wanted is passed over.
    pub fn answer(self, wile: &mut Wile, answer: impl Into<FactValue>) -> Result<(), Error> {
        if self.loads != wile.untaken.loads {
            return Ok(());
        }
        let value = answer.into().resolve(wile.domain(), &wile.ids)?;
        wile.answer_sensor(self.id, Some(value))
    }
}

impl Wile {
    /// Takes the paths that have been [left for later](crate::WileAppExt::answer_paths_later). Answer each, in any frame.
    pub fn take_paths(&mut self) -> Vec<OpenPath> {
        self.gather_questions();
        std::mem::take(&mut self.untaken.paths)
    }

    /// Takes the open calls of a [late sensor](crate::WileAppExt::add_late_sensor). Answer each, in any frame.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] once the domain has loaded, if it has no such sensor.
    pub fn take_sensor_calls(&mut self, sensor: &str) -> Result<Vec<OpenSensor>, Error> {
        if self.version == 0 {
            return Ok(Vec::new());
        }
        let sensor = self.domain().sensor(sensor)?;
        self.gather_questions();
        Ok(self.untaken.sensors.extract_if(.., |call| call.sensor == sensor).collect())
    }

    fn gather_questions(&mut self) {
        let (questions, loads, domain) = (self.take_questions(), self.untaken.loads, self.domain().clone());
        let paths = questions.paths.into_iter();
        self.untaken.paths.extend(paths.map(|(id, question)| OpenPath { id, loads, question, domain: domain.clone() }));
        self.untaken.sensors.extend(questions.sensors.into_iter().map(|(id, call)| OpenSensor {
            agent: entity(call.user_data),
            at: vector(call.at),
            args: call.args.into_iter().map(Target::from).collect(),
            id,
            loads,
            sensor: call.sensor,
        }));
    }
}
