//! The ways that agents go, where a straight line from one member to the next would not be true.

use serde::Serialize;
use wile::inspect::{StepRange, parse_place};
use wile_sandbox::SceneGame;

use crate::format::{MemberId, Point};
use crate::geometry::{distance, is_in_bounds, nearest_on};
use crate::past::{Leg, Life, Past};

/// The page asks many times a second. Beyond so many searches, only the selected agent's later moves are found.
const MAX_SEARCHES: usize = 300;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    agent: MemberId,
    /// The moves that are not over. Each starts where the last ends, and the first where the agent stands.
    moves: Vec<Vec<Point>>,
    /// For each move, how far from its target it ends.
    gaps: Vec<f64>,
}

pub struct WayFinder<'a> {
    past: &'a Past,
    time: f64,
    pathfinder: SceneGame,
    selected: Option<MemberId>,
    searches: usize,
}

pub fn rounded(point: Point) -> Point {
    point.map(|axis| (axis * 1e3).round() / 1e3)
}

/// Where a step's target is: the member of that name, or else the place that it spells.
pub fn position_of(past: &Past, target: &str, time: f64) -> Option<Point> {
    let member = past.named(target, time).map(|id| past.members[id as usize].life.position(time));
    member.or_else(|| parse_place(target)).filter(is_in_bounds)
}

impl WayFinder<'_> {
    pub fn new(past: &Past, time: f64, selected: Option<MemberId>) -> WayFinder<'_> {
        WayFinder { past, time, pathfinder: past.stage.pathfinder(time), selected, searches: 0 }
    }

    /// The point that a target's label stands for, if it is a place.
    pub fn place(&self, label: &str) -> Option<Point> {
        parse_place(label).filter(|_| self.past.named(label, self.time).is_none())
    }

    /// `None` if the agent has no move ahead, or heads straight for members.
    pub fn way(&mut self, agent: MemberId, life: &Life, legs: &[Leg]) -> Option<Way> {
        let (past, time) = (self.past, self.time);
        let moves = || legs.iter().filter(|leg| leg.moves).filter_map(|leg| Some((leg.index, leg.target.as_ref()?)));
        let (first, _) = moves().next()?;
        let (route, ranges) = (life.routes.at(time).unwrap_or_default(), life.ranges.at(time).unwrap_or_default());
        let is_among_walls = past.stage.finds_paths(time);
        let has_places = moves().any(|(_, target)| self.place(target).is_some());
        if !is_among_walls && !has_places && route.is_empty() && ranges.is_empty() {
            return None;
        }
        let mut from = if is_among_walls { life.position_on_route(time) } else { life.position(time) };
        let mut way = Way { agent, moves: Vec::new(), gaps: Vec::new() };
        for (index, target) in moves() {
            let target = position_of(past, target, time);
            let points = match nearest_on(&route, from).filter(|_| index == first) {
                Some((_, ahead)) => Some([&[from], ahead].concat()),
                None if self.searches >= MAX_SEARCHES && self.selected != Some(agent) => None,
                None => {
                    self.searches += usize::from(is_among_walls);
                    let range = ranges.iter().find(|(step, _)| *step == index).map(|(_, range)| *range);
                    let range = range.unwrap_or(StepRange::AT_TARGET);
                    // A damaged recording may hold any number.
                    let is_sound = |to: &Point| [from, range.approach(from, *to).destination].iter().all(is_in_bounds);
                    target.filter(is_sound).and_then(|to| self.pathfinder.route_into(from, to, range))
                }
            };
            let Some(points) = points else { break };
            from = points.last().copied().unwrap_or(from);
            // A route passes the tip of a wall at two points, a hair's breadth apart.
            let mut points: Vec<_> = points.into_iter().map(rounded).collect();
            points.dedup();
            way.moves.push(points);
            way.gaps.push(target.map_or(0.0, |target| (distance(from, target) * 1e3).round() / 1e3));
        }
        Some(way)
    }
}
