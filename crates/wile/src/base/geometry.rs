//! Straight lines. Only operations that IEEE 754 rounds exactly are used, so all machines agree.

pub(crate) type Point = [f64; 3];

/// How far beyond `within` still counts as within.
pub(crate) const TOLERANCE: f64 = 0.001;

#[inline]
pub(crate) fn distance(a: Point, b: Point) -> f64 {
    let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    (x * x + y * y + z * z).sqrt()
}

/// Whether each coordinate is within 1e12 either way.
pub(crate) fn is_in_bounds(point: Point) -> bool {
    point.iter().all(|axis| axis.abs() <= 1e12)
}

/// The point nearest to `from` that is `beyond` away from `centre`. From the centre itself, it lies along x.
pub(crate) fn step_back(from: Point, centre: Point, beyond: f64) -> Point {
    match distance(from, centre) {
        0.0 => [centre[0] + beyond, centre[1], centre[2]],
        length => std::array::from_fn(|axis| centre[axis] + (from[axis] - centre[axis]) / length * beyond),
    }
}

/// Where a straight move from `from` toward `to` is `within` short of it.
pub(crate) fn stop_short(from: Point, to: Point, within: f64) -> Point {
    let length = distance(from, to);
    if length <= within {
        return from;
    }
    std::array::from_fn(|axis| to[axis] + (from[axis] - to[axis]) * (within / length))
}

/// The first spot of a route that is `within` of `target`, or else its last, and the length of the route up to there.
///
/// With `by_path`, it goes by what is left of the route. The route has at least its start.
pub(crate) fn first_in_range(route: &[Point], target: Point, within: f64, by_path: bool) -> (Point, f64) {
    let whole: f64 = route.array_windows().map(|[from, to]| distance(*from, *to)).sum();
    let (last, mut gone) = (route[route.len() - 1], 0.0);
    for &[from, to] in route.array_windows().filter(|[from, to]| from != to) {
        let (length, far) = (distance(from, to), distance(from, target));
        let along = match by_path {
            true => whole + distance(last, target) - within - gone,
            false if far <= within => 0.0,
            // The same sum as for a move with no path, so that the two agree on open ground.
            false if to == target => return (stop_short(from, to, within), gone + (length - within)),
            false => {
                let abreast =
                    (0..3).map(|axis| (target[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f64>() / length;
                let spare = within * within - (far * far - abreast * abreast);
                if spare >= 0.0 && abreast >= 0.0 { abreast - spare.sqrt() } else { f64::INFINITY }
            }
        };
        if along <= length {
            let along = along.max(0.0);
            return (std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * (along / length)), gone + along);
        }
        gone += length;
    }
    (last, whole)
}
