//! Points, and where on its route an agent has got to.

use crate::format::Point;

/// As for the runtime's positions. It is false of what is not a number.
pub fn is_in_bounds(point: &Point) -> bool {
    point.iter().all(|axis| axis.abs() <= 1e12)
}

pub fn distance(from: Point, to: Point) -> f64 {
    from.iter().zip(to).map(|(from, to)| (from - to).powi(2)).sum::<f64>().sqrt()
}

/// The spot of a route that is nearest to `at`, and the points after it.
pub fn nearest_on(route: &[Point], at: Point) -> Option<(Point, &[Point])> {
    let spots = route.array_windows().enumerate().map(|(index, &[from, to])| {
        let along = |point: Point| (0..3).map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f64>();
        let share = if from == to { 0.0 } else { (along(at) / along(to)).clamp(0.0, 1.0) };
        (std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share), &route[index + 1..])
    });
    spots.min_by(|(one, _), (other, _)| distance(*one, at).total_cmp(&distance(*other, at)))
}
