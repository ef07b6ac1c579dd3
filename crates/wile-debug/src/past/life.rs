//! What is known of one agent or object over time.

use wile::inspect::{Answers, Memory, StepRange};

use super::plans::Plans;
use super::shelf::Shelf;
use super::{Facts, Goods, Series, Track};
use crate::format::{Point, extrapolate};
use crate::geometry::nearest_on;

#[derive(Default)]
pub struct Life {
    pub(super) exists: Track<bool>,
    /// Positions with velocities.
    pub(super) at: Series<([f64; 3], [f64; 3])>,
    pub facts: Facts,
    pub goods: Goods,
    pub memory: Series<Memory>,
    pub answers: Series<Answers>,
    pub plans: Plans,
    /// Of the running move. It is empty if there is none, or it heads for its target.
    pub routes: Series<Vec<Point>>,
    /// Of the running plan, by step.
    pub ranges: Series<Vec<(usize, StepRange)>>,
}

impl Life {
    pub fn exists(&self, time: f64) -> bool {
        self.exists.at(time) == Some(&true)
    }

    pub(super) fn set_exists(&mut self, shelf: &mut Shelf, time: f64, exists: bool) {
        self.exists.push(time, exists);
        if exists {
            return;
        }
        // Another may take the name later, and must not inherit what the game told this one.
        if self.plans.watched.last().is_some() {
            self.answers.push(shelf, time, &Answers::default());
            self.plans.watched.push(time, false);
            self.plans.next_rethinks.push(shelf, time, &None);
        }
        if self.routes.first_time().or(self.ranges.first_time()).is_some() {
            self.routes.push(shelf, time, &Vec::new());
            self.ranges.push(shelf, time, &Vec::new());
        }
        // Where many come and go, their blocks in the making would outweigh all else.
        self.at.seal(shelf);
        self.facts.seal(shelf);
        self.goods.seal(shelf);
        self.memory.seal(shelf);
        self.answers.seal(shelf);
        self.plans.seal(shelf);
        self.routes.seal(shelf);
        self.ranges.seal(shelf);
    }

    /// When the latest to have this name by then appeared.
    pub fn born(&self, time: f64) -> f64 {
        self.exists.until(time).rfind(|(_, exists)| *exists).map_or(0.0, |(born, _)| *born)
    }

    pub fn position(&self, time: f64) -> [f64; 3] {
        self.at.sample_at(time).map_or([0.0; 3], |(start, (at, rate))| {
            std::array::from_fn(|axis| extrapolate(at[axis], rate[axis], time - start))
        })
    }

    /// Where a scene's walker stands. Its position alone may be a hair's breadth off, on the wrong side of a wall.
    pub fn position_on_route(&self, time: f64) -> Point {
        let at = self.position(time);
        self.routes.at(time).and_then(|route| Some(nearest_on(&route, at)?.0)).unwrap_or(at)
    }

    pub(super) fn forget_before(&mut self, time: f64) {
        if self.exists.last().is_some_and(|(left, exists)| !exists && *left <= time) {
            *self = Life::default();
        }
        self.exists.forget_before(time);
        self.at.forget_before(time);
        self.facts.forget_before(time);
        self.goods.forget_before(time);
        self.memory.forget_before(time);
        self.answers.forget_before(time);
        self.plans.forget_before(time);
        self.routes.forget_before(time);
        self.ranges.forget_before(time);
    }
}
