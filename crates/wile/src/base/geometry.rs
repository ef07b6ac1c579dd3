//! Straight lines. Only operations that IEEE 754 rounds exactly are used, so all machines agree.

pub(crate) type Point = [f64; 3];

/// How far beyond `within` still counts as within.
pub(crate) const TOLERANCE: f64 = 0.001;

#[inline]
pub(crate) fn distance(a: Point, b: Point) -> f64 {
    let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    (x * x + y * y + z * z).sqrt()
}

/// Where a straight move from `from` toward `to` is `within` short of it.
pub(crate) fn stop_short(from: Point, to: Point, within: f64) -> Point {
    let length = distance(from, to);
    if length <= within {
        return from;
    }
    std::array::from_fn(|axis| to[axis] + (from[axis] - to[axis]) * (within / length))
}
