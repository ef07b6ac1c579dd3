//! The questions that a game answers between ticks.

use super::{PathQuestion, Target};
use crate::ids::{AgentId, SensorId};

/// What [`Runtime::take_questions`](crate::Runtime::take_questions) gives. It can be sent to another thread.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Questions {
    /// For [`Runtime::answer_path`](crate::Runtime::answer_path).
    pub paths: Vec<(QuestionId, PathQuestion)>,
    /// For [`Runtime::answer_sensor`](crate::Runtime::answer_sensor).
    pub sensors: Vec<(QuestionId, LateSensorQuestion)>,
}

/// Like a [`SensorQuestion`](crate::SensorQuestion), for the game to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LateSensorQuestion {
    /// The sensor.
    pub sensor: SensorId,
    /// Who asks.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// Where the agent stands.
    pub at: [f64; 3],
    /// One object or place for each of the sensor's `args`.
    pub args: Vec<Target>,
}

/// What the game gives back with its answer to an open question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuestionId {
    pub(crate) agent: AgentId,
    pub(crate) serial: u64,
}

impl QuestionId {
    /// The id as two numbers, for another language.
    pub fn to_bits(self) -> [u64; 2] {
        [self.agent.to_bits(), self.serial]
    }

    /// Undoes [`to_bits`](Self::to_bits). Other numbers give an id that is, in all likelihood, of nothing.
    pub fn from_bits([agent, serial]: [u64; 2]) -> QuestionId {
        QuestionId { agent: AgentId::from_bits(agent), serial }
    }
}
