//! The questions that Wile asks the game.

use crate::{ActionId, AgentId, ObjectId, SensorId, Subject, Value, WhyNot};

/// Answers sensors and path lengths. Pass `&()` to answer nothing.
///
/// A question is asked only when a decision needs it, and at most once in that decision. For a
/// [watched](crate::Runtime::watch) agent, the alternatives that it passed over are asked about too.
pub trait Game {
    /// Answers a sensor. `None`, or a value of the wrong type, means the sensor's default.
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let _ = question;
        None
    }

    /// The length of the whole way to the target, in the unit of positions, or `None` if there is no way.
    /// A negative length, or one that is not finite, also means that.
    ///
    /// The planner takes off the `within` at which the move stops. Plans are the cheapest as long
    /// as no path is shorter than the straight line.
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some(path.straight_length())
    }

    /// False says that every move is a straight line, so that [`path_length`](Self::path_length) is never asked.
    /// Decisions are then quicker, and agents that stand still need not make them again.
    fn has_paths(&self) -> bool {
        true
    }

    /// The game's own words for why something was not chosen, such as why it turned an action off
    /// or what blocks a path. They follow Wile's. It is asked only for explanations.
    fn why_not(&self, question: &WhyNotQuestion) -> Option<String> {
        let _ = question;
        None
    }
}

impl Game for () {
    fn has_paths(&self) -> bool {
        false
    }
}

/// A call of a sensor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SensorQuestion<'a> {
    /// The sensor.
    pub sensor: SensorId,
    /// Who asks.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// Where the agent stands.
    pub at: [f64; 3],
    /// One object for each of the sensor's `args`. If one would be `none`, the game is not asked.
    pub args: &'a [Target],
}

/// A move whose length the planner needs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PathQuestion {
    /// Who would move.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The way to travel.
    pub action: ActionId,
    /// Where the agent will be by then. After an earlier move, that is a point on a straight line.
    pub from: [f64; 3],
    /// What it would go toward.
    pub to: Target,
}

impl PathQuestion {
    /// The length of the straight line.
    pub fn straight_length(&self) -> f64 {
        crate::geometry::distance(self.from, self.to.at)
    }
}

/// An action or goal that a decision passed over.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WhyNotQuestion {
    /// Who decided.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The action or goal.
    pub subject: Subject,
    /// The candidate, unless the reason holds for all.
    pub target: Option<Target>,
    /// Wile's reason.
    pub reason: WhyNot,
}

/// An object, with what the game needs in order to act on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The object.
    pub id: ObjectId,
    /// The game's own number for it.
    pub user_data: u64,
    /// Where it stood when this was made. For a step that is not a move, that is at the start of its run.
    pub at: [f64; 3],
}
