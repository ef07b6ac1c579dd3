//! When a point is in range of a target, and how a move from it goes on the game's ground.

use crate::geometry::{Point, TOLERANCE, distance, is_in_bounds};
use crate::protocol::{PathAnswer, PathQuestion, Target};
use crate::world::Present;
use crate::{ActionId, AgentId, Game};

/// What a move can be for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Destination {
    pub target: i64,
    pub shown: Target,
    /// Infinite if there is only a `beyond`.
    pub within: f64,
    pub beyond: f64,
    pub by_path: bool,
}

/// A move that has a way.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub length: f64,
    pub end: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub present: &'a Present<'a>,
    pub game: &'a dyn Game,
    pub agent: AgentId,
}

impl Destination {
    fn is_too_near(&self, point: Point) -> bool {
        distance(point, self.shown.at) < self.beyond - TOLERANCE
    }

    /// The point at this distance from the target, on the line through `from`. From the target itself, the line is the x axis.
    fn at_distance(&self, wanted: f64, from: Point) -> Point {
        let at = self.shown.at;
        match distance(from, at) {
            0.0 => [at[0] + wanted, at[1], at[2]],
            far => std::array::from_fn(|axis| at[axis] + (from[axis] - at[axis]) * (wanted / far)),
        }
    }
}

impl Ground<'_> {
    /// A range along the path goes by the agent's first way to move.
    pub fn is_reached(&self, to: &Destination, point: Point) -> Result<bool, String> {
        let (far, model) = (distance(point, to.shown.at), self.present.model);
        if far - to.within > TOLERANCE || to.is_too_near(point) {
            return Ok(false);
        }
        let own = model.types[self.present.blackboard.ty.index()].moves.first().copied();
        match own.or_else(|| model.names.actions.ids().next()).filter(|_| to.by_path && far > TOLERANCE) {
            Some(action) => Ok(self.trip(action, point, to)?.is_some_and(|trip| trip.length <= TOLERANCE)),
            None => Ok(true),
        }
    }

    pub fn trip(&self, action: ActionId, from: Point, to: &Destination) -> Result<Option<Trip>, String> {
        let (far, is_away) = (distance(from, to.shown.at), to.is_too_near(from));
        let question = PathQuestion {
            agent: self.agent,
            user_data: self.present.world.target(self.present.me()).map_or(0, |me| me.user_data),
            action,
            from,
            to: if is_away { Target { at: to.at_distance(to.beyond, from), ..to.shown } } else { to.shown },
            within: if is_away { 0.0 } else { to.within },
            by_path: to.by_path && !is_away,
            away_from: is_away.then_some(to.shown.at),
        };
        let is_length = |length: f64| (0.0..f64::INFINITY).contains(&length);
        Ok(match self.answer(&question) {
            PathAnswer::NotYet => return Err("the game has not answered about a path".into()),
            PathAnswer::EndsAt { end, length } if is_length(length) && is_in_bounds(end) => Some(Trip { length, end }),
            PathAnswer::Length(whole) if is_length(whole) => {
                let end = if is_away {
                    question.to.at
                } else if to.by_path && whole > far.max(to.within) + TOLERANCE {
                    // Of a path that bends, only the last point is known to be in range.
                    to.shown.at
                } else if far <= to.within {
                    from
                } else {
                    to.at_distance(to.within, from)
                };
                Some(Trip { length: (whole - question.within).max(0.0), end })
            }
            _ => None,
        })
    }

    fn answer(&self, question: &PathQuestion) -> PathAnswer {
        let game = self.game;
        if !game.has_paths() {
            return PathAnswer::Length(question.straight_length());
        }
        game.path(question).or_else(|| game.path_length(question).map(PathAnswer::Length)).unwrap_or(PathAnswer::NoWay)
    }
}
