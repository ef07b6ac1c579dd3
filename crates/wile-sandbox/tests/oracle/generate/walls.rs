//! Random walls over the ground on which scenes are set.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::model::Point;
use crate::reference::walls::Walls;

/// No such point lies on a wall, or in line with two others.
pub fn loose_point(rng: &mut Pcg64) -> Point {
    [rng.random_range(-9.0..9.0), rng.random_range(-9.0..9.0), 0.0]
}

/// They cross each other, and some close on themselves.
pub fn loose(seed: u64) -> Walls {
    lines(seed, 2..=3, loose_point)
}

/// On a coarse grid they also share corners, end on each other and overlap, as a designer's do.
pub fn on_a_grid(seed: u64) -> Walls {
    let axis = |rng: &mut Pcg64| f64::from(rng.random_range(-2..=2) * 3);
    lines(seed, 2..=5, |rng| [axis(rng), axis(rng), 0.0])
}

fn lines(seed: u64, count: std::ops::RangeInclusive<usize>, point: impl Fn(&mut Pcg64) -> Point) -> Walls {
    let mut rng = Pcg64::seed_from_u64(!seed);
    let count = rng.random_range(count);
    let line = |_| {
        let mut points: Vec<_> = (0..rng.random_range(2..=3)).map(|_| point(&mut rng)).collect();
        if points.len() == 3 && rng.random_bool(0.2) {
            points.push(points[0]);
        }
        points
    };
    Walls::new((0..count).map(line).collect())
}
