//! The questions that Wile asks the game.

use crate::{ActionId, AgentId, ObjectId, SensorId, Subject, Value, WhyNot};

/// Answers sensors and paths. Pass `&()` to answer nothing, or [`&Later`](Later) to answer all between ticks.
///
/// A question is asked only when a decision needs it, and at most once in that decision. For a
/// [watched](crate::Runtime::watch) agent, the alternatives that it passed over are asked about too.
pub trait Game {
    /// Answers a sensor. `None`, or a value of the wrong type, means the sensor's default.
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let _ = question;
        None
    }

    /// True says that the game answers this sensor [between ticks](crate::Runtime::take_questions), and not in
    /// [`sense`](Self::sense).
    fn senses_later(&self, sensor: SensorId) -> bool {
        let _ = sensor;
        false
    }

    /// Says how a move would go. The agent keeps the answer until [`map_changed`](crate::Runtime::map_changed).
    ///
    /// `None` leaves the question to [`path_length`](Self::path_length).
    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        let _ = path;
        None
    }

    /// The length of the whole way to the target, or `None` if there is no way, as for [`PathAnswer::Length`].
    ///
    /// The answer is not kept, so the game need not say when its map changes, but each rethink asks again.
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some(path.straight_length())
    }

    /// False says that every move is a straight line, so that no path is ever asked for.
    fn has_paths(&self) -> bool {
        true
    }

    /// True says that a path may be shorter than the straight line. Plans are then still the cheapest, but far
    /// targets cannot be ruled out without asking.
    fn has_portals(&self) -> bool {
        false
    }

    /// For the sandbox: the compiled expression that answers a sensor. Not stable.
    #[doc(hidden)]
    fn stand_in(&self, sensor: SensorId) -> Option<&dyn std::any::Any> {
        let _ = sensor;
        None
    }

    /// For the sandbox: what `in_sight` reads. Not stable.
    #[doc(hidden)]
    fn is_in_sight(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let _ = (from, to);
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

/// A game with no callbacks: it answers every path and sensor [between ticks](crate::Runtime::take_questions).
#[derive(Clone, Copy, Debug, Default)]
pub struct Later;

impl Game for Later {
    fn senses_later(&self, _: SensorId) -> bool {
        true
    }

    fn path(&self, _: &PathQuestion) -> Option<PathAnswer> {
        Some(PathAnswer::NotYet)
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
    /// One object or place for each of the sensor's `args`. If one would be `none`, the game is not asked.
    pub args: &'a [Target],
}

/// A move whose path the planner needs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PathQuestion {
    /// Who would move.
    pub agent: AgentId,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The way to travel.
    pub action: ActionId,
    /// Where the agent will be by then. After an earlier move, that is the end that the game gave it, or else a
    /// point on a straight line.
    pub from: [f64; 3],
    /// What it would go toward. For a move away from it, `to.at` is the nearest spot that is far enough.
    pub to: Target,
    /// The move ends once it is this near to `to.at`.
    pub within: f64,
    /// `within` is measured along the path, and not in a straight line.
    pub by_path: bool,
    /// For a move away: where the target stands. The game may end the move at another spot that is as far from there.
    pub away_from: Option<[f64; 3]>,
}

/// What the game says of a [`PathQuestion`]. A length that is negative or not finite means that there is no way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PathAnswer {
    /// The length of the whole way to `to.at`. The planner takes off `within`.
    Length(f64),
    /// Where the move would end, so that later questions start on the game's own ground.
    EndsAt {
        /// The spot.
        end: [f64; 3],
        /// The length of the way there.
        length: f64,
    },
    /// The agent cannot get there.
    NoWay,
    /// The game will [take the question](crate::Runtime::take_questions) and answer it later. Meanwhile the agent goes
    /// by the straight line, or by the last answer if it has had one.
    NotYet,
}

impl PathQuestion {
    /// The length of the straight line.
    pub fn straight_length(&self) -> f64 {
        crate::geometry::distance(self.from, self.to.at)
    }

    /// The answer for a route that a pathfinder has found: its corners in order, up to and including the last point.
    ///
    /// It ends the move at the first spot of the route that is in range.
    pub fn along(&self, corners: impl IntoIterator<Item = [f64; 3]>) -> PathAnswer {
        let route: Vec<_> = [self.from].into_iter().chain(corners).collect();
        let (end, length) = crate::geometry::first_in_range(&route, self.to.at, self.within, self.by_path);
        PathAnswer::EndsAt { end, length }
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

/// An object or a place, with what the game needs in order to act on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The object. For a [place](Self::is_place), it is an id of nothing, and the same for the same point.
    pub id: ObjectId,
    /// The game's own number for it. A place has 0.
    pub user_data: u64,
    /// Where it stood when this was made. For a step that is not a move, that is at the start of its run.
    pub at: [f64; 3],
}

impl Target {
    /// Whether it is a point, and no object.
    pub fn is_place(&self) -> bool {
        crate::ids::is_place(self.id.to_raw())
    }
}
