//! Wile's own spatial index, so that the state machine differs only in how it decides.

#[allow(dead_code, reason = "no place in the village moves or goes")]
#[path = "../../../../../crates/wile/src/world/grid.rs"]
mod grid;

pub use grid::{Candidates, Grid, Outward};

pub type Point = [f64; 3];

pub fn distance(a: Point, b: Point) -> f64 {
    let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    (x * x + y * y + z * z).sqrt()
}

/// The point so far along the straight line between two that are `length` apart.
pub fn toward(from: Point, to: Point, length: f64, so_far: f64) -> Point {
    let share = so_far / length;
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
