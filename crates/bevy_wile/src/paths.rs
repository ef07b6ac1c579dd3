//! Questions about paths, as Bevy has them.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use wile::{Domain, PathAnswer};

use crate::Target;
use crate::step::{entity, vector};

/// A move whose path the planner needs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PathQuestion<'a> {
    /// Who would move.
    pub agent: Entity,
    /// The name of the way to travel.
    pub action: &'a str,
    /// Where the agent will be by then, which need not be where it stands.
    pub from: Vec3,
    /// What it would go toward. For a move away from it, `to.at` is the nearest spot that is far enough.
    pub to: Target,
    /// The move ends once it is this near to `to.at`.
    pub within: f32,
    /// `within` is measured along the path, and not in a straight line.
    pub by_path: bool,
    /// For a move away: where the target stands. The route may end at another spot that is as far from there.
    pub away_from: Option<Vec3>,
    exact: &'a wile::PathQuestion,
}

impl<'a> PathQuestion<'a> {
    pub(crate) fn new(exact: &'a wile::PathQuestion, domain: &'a Domain) -> Self {
        PathQuestion {
            agent: entity(exact.user_data),
            action: domain.action_name(exact.action),
            from: vector(exact.from),
            to: exact.to.into(),
            within: exact.within as f32,
            by_path: exact.by_path,
            away_from: exact.away_from.map(vector),
            exact,
        }
    }

    /// The answer for a route that a pathfinder has found: its corners in order, up to and including the last point.
    ///
    /// It ends the move at the first spot of the route that is in range.
    pub fn along(&self, corners: impl IntoIterator<Item = Vec3>) -> PathAnswer {
        self.exact.along(corners.into_iter().map(|corner| corner.as_dvec3().into()))
    }
}
