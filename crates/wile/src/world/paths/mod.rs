//! What the game says about paths, and how long that is of use.

mod asking;
mod kept;
mod known;

use serde::{Deserialize, Serialize};

pub(crate) use asking::{Asking, PathMemo};
pub(crate) use kept::KeptPaths;
pub(crate) use known::{KnownPath, KnownPaths};

use super::{Reach, World};
use crate::geometry::{Point, TOLERANCE, distance, is_in_bounds};
use crate::ids::{ActionId, AgentId, Binding};
use crate::protocol::{PathAnswer, PathQuestion, Target};

/// A move that a plan may make.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlannedMove {
    /// The action's index.
    pub action: u32,
    pub from: Point,
    pub target: Binding,
    pub reach: Reach,
}

/// How a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MovePath {
    /// As far as `end`.
    pub length: f64,
    pub end: Point,
    /// The game chose the end.
    pub has_own_end: bool,
}

impl MovePath {
    #[inline]
    pub fn to(end: Point, length: f64) -> MovePath {
        MovePath { length, end, has_own_end: false }
    }
}

impl PlannedMove {
    pub fn new(action: ActionId, from: Point, target: Binding, reach: &Reach) -> PlannedMove {
        PlannedMove { action: action.index() as u32, from, target: target.bare(), reach: *reach }
    }

    /// Whether it is the same but for where it starts, and where its target stands.
    fn is_like(&self, other: &PlannedMove) -> bool {
        (self.action, self.target) == (other.action, other.target) && self.reach.range_key() == other.reach.range_key()
    }

    /// Whether it bends, and so ends off the straight line. It goes by the length, as a game may shift any end a little.
    fn is_turned_aside(&self, path: MovePath) -> bool {
        (path.has_own_end || self.reach.by_path)
            && (path.length - self.reach.straight_path(self.from).length).abs() > TOLERANCE
    }

    /// `None` if the agent or the target is gone.
    pub fn question(&self, world: &World, agent: AgentId) -> Option<PathQuestion> {
        let (PlannedMove { from, reach, .. }, is_away) = (*self, self.reach.is_too_near(self.from));
        let at = if is_away { reach.straight_path(from).end } else { reach.at };
        Some(PathQuestion {
            agent,
            user_data: world.objects.get(agent.0)?.user_data,
            action: world.model.names.actions.ids().nth(self.action as usize)?,
            from,
            to: Target { at, ..world.target(self.target.object)? },
            within: if is_away { 0.0 } else { reach.within },
            by_path: reach.by_path && !is_away,
            away_from: is_away.then_some(reach.at),
        })
    }

    /// `None` if the answer gives no way, or makes no sense.
    pub fn path_by(&self, answer: PathAnswer) -> Option<MovePath> {
        let (reach, straight) = (&self.reach, self.reach.straight_path(self.from));
        let is_length = |length: f64| (0.0..f64::INFINITY).contains(&length);
        match answer {
            PathAnswer::EndsAt { end, length } if is_length(length) && is_in_bounds(end) => {
                Some(MovePath { length, end, has_own_end: true })
            }
            PathAnswer::Length(length) if is_length(length) && reach.is_too_near(self.from) => {
                Some(MovePath { length, ..straight })
            }
            PathAnswer::Length(whole) if is_length(whole) => {
                let length = (whole - reach.within).max(0.0);
                // The straight line may end on the wrong side of a wall.
                let is_bent = reach.by_path && length > TOLERANCE && whole > distance(self.from, reach.at) + TOLERANCE;
                Some(MovePath::to(if is_bent { reach.at } else { straight.end }, length))
            }
            _ => None,
        }
    }
}
