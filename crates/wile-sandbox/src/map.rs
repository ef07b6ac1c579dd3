//! Sight and shortest routes among walls, by A* on the visibility graph of their corners.
//!
//! Walls have no thickness and no top. A route passes each corner just outside it, so it cannot slip between two that meet.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::OnceLock;

use geo::{Coord, Intersects, Line, Vector2DOps};
use rstar::{AABB, RTree, SelectionFunction};

pub(crate) type Point = [f64; 3];

/// How far outside a corner a route passes, near the origin. It is less than any cost can show.
const CLEARANCE: f64 = 1e-7;

#[derive(Debug, Default)]
pub(crate) struct Map {
    segments: RTree<Line>,
    corners: Vec<Corner>,
}

#[derive(Debug)]
struct Corner {
    /// Where routes pass it.
    at: Coord,
    vertex: Coord,
    /// The outermost walls that leave the vertex.
    sides: [Coord; 2],
    /// The corners that a shortest route can go on to.
    onward: OnceLock<Vec<usize>>,
}

/// The segments whose boxes a line passes through.
struct Crossed(Line);

impl SelectionFunction<Line> for Crossed {
    fn should_unpack_parent(&self, envelope: &AABB<geo::Point>) -> bool {
        let (Line { start, end }, low, high) = (self.0, envelope.lower().0, envelope.upper().0);
        let (along, half) = (end - start, (high - low) / 2.0);
        let reach = (along.y * half.x).abs() + (along.x * half.y).abs();
        start.x.max(end.x) >= low.x
            && start.x.min(end.x) <= high.x
            && start.y.max(end.y) >= low.y
            && start.y.min(end.y) <= high.y
            && along.wedge_product(low + half - start).abs() <= reach + length(along) * clearance(start)
    }
}

/// By a square root alone, on which all machines agree.
fn length(vector: Coord) -> f64 {
    vector.magnitude_squared().sqrt()
}

fn unit(vector: Coord) -> Coord {
    vector / length(vector)
}

fn flat(at: Point) -> Coord {
    Coord { x: at[0], y: at[1] }
}

fn clearance(at: Coord) -> f64 {
    CLEARANCE * (at.x.abs().max(at.y.abs()) / 1000.0).max(1.0)
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

impl Corner {
    /// None, if the walls that leave the vertex do not all lie in one half of the plane.
    fn all_at(vertex: Coord, walls: &[Coord]) -> Vec<Corner> {
        let is_outermost = |side: Coord, sign: f64| {
            walls.iter().all(|other| sign * side.wedge_product(*other) > 0.0 || length(side - *other) < 1e-12)
        };
        let [Some(&first), Some(&last)] = [1.0, -1.0].map(|sign| walls.iter().find(|side| is_outermost(**side, sign)))
        else {
            return Vec::new();
        };
        let is_tip = length(first - last) < 1e-3;
        let offsets =
            if is_tip { vec![first.left() - first, first.right() - first] } else { vec![-unit(first + last)] };
        let corner = |offset| Corner {
            at: vertex + offset * clearance(vertex),
            vertex,
            sides: [first, last],
            onward: OnceLock::new(),
        };
        offsets.into_iter().map(corner).collect()
    }

    /// Whether a route that bends round it can come from there, or go there.
    fn is_tangent_to(&self, other: Coord) -> bool {
        let [one, two] = self.sides.map(|side| side.wedge_product(other - self.vertex));
        one * two >= 0.0 || one.abs().min(two.abs()) <= 4.0 * clearance(other)
    }
}

impl Map {
    pub fn new<'a>(walls: impl IntoIterator<Item = &'a [[f64; 2]]>) -> Map {
        let segments = walls.into_iter().flat_map(|wall| wall.array_windows()).map(|[from, to]| Line::new(*from, *to));
        let segments: Vec<Line> = segments.filter(|segment| length(segment.delta()) > 0.0).collect();
        let mut vertices = BTreeMap::<[u64; 2], (Coord, Vec<Coord>)>::new();
        for (from, to) in segments.iter().flat_map(|it| [(it.start, it.end), (it.end, it.start)]) {
            let key = [from.x, from.y].map(|axis| (axis + 0.0).to_bits());
            vertices.entry(key).or_insert((from, Vec::new())).1.push(unit(to - from));
        }
        let segments = RTree::bulk_load(segments);
        // Where one wall ends on another, a corner may fall on that one, and would be seen from both its sides.
        let is_off_walls = |corner: &Corner| {
            let mut near = segments.locate_with_selection_function(Crossed(Line::new(corner.vertex, corner.at)));
            !near.any(|wall| wall.intersects(&corner.at))
        };
        let corners = vertices.values().flat_map(|(vertex, walls)| Corner::all_at(*vertex, walls));
        Map { corners: corners.filter(is_off_walls).collect(), segments }
    }

    /// A wall that one of the two stands on does not come between them.
    fn is_clear(&self, from: Coord, to: Coord) -> bool {
        let line = Line::new(from, to);
        let blocks = |wall: &Line| wall.intersects(&line) && !wall.intersects(&from) && !wall.intersects(&to);
        !self.segments.locate_with_selection_function(Crossed(line)).any(blocks)
    }

    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        self.is_clear(flat(from), flat(to))
    }

    fn onward(&self, from: usize) -> &[usize] {
        let corner = &self.corners[from];
        corner.onward.get_or_init(|| {
            let leads_to = |other: &Corner| {
                corner.is_tangent_to(other.vertex)
                    && other.is_tangent_to(corner.vertex)
                    && self.is_clear(corner.at, other.at)
            };
            (0..self.corners.len()).filter(|other| *other != from && leads_to(&self.corners[*other])).collect()
        })
    }

    /// The shortest route, with both its ends. Its height changes evenly along it.
    pub fn route(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let corners = self.corners_between(flat(from), flat(to))?;
        let legs =
            || [flat(from)].into_iter().chain(corners.iter().copied()).zip(corners.iter().copied().chain([flat(to)]));
        let (whole, mut gone) = (legs().map(|(a, b)| length(b - a)).sum::<f64>(), 0.0);
        let raised = legs().take(corners.len()).map(|(a, b)| {
            gone += length(b - a);
            [b.x, b.y, from[2] + (to[2] - from[2]) * (gone / whole)]
        });
        Some([from].into_iter().chain(raised).chain([to]).collect())
    }

    fn corners_between(&self, from: Coord, to: Coord) -> Option<Vec<Coord>> {
        if self.is_clear(from, to) {
            return Some(Vec::new());
        }
        // A length that is not negative sorts as its bits do. No parent is the start.
        let entry = |gone: f64, corner: usize, parent: Option<usize>| {
            Reverse(((gone + length(to - self.corners[corner].at)).to_bits(), corner, parent, gone.to_bits()))
        };
        let firsts = self.corners.iter().enumerate().filter(|(_, corner)| corner.is_tangent_to(from));
        let mut open: BinaryHeap<_> =
            firsts.map(|(index, corner)| entry(length(corner.at - from), index, None)).collect();
        let mut parents: Vec<Option<Option<usize>>> = vec![None; self.corners.len()];
        while let Some(Reverse((_, index, parent, gone))) = open.pop() {
            let at = self.corners[index].at;
            // Most first legs never come up, so they are tested only now.
            if parents[index].is_some() || parent.is_none() && !self.is_clear(from, at) {
                continue;
            }
            parents[index] = Some(parent);
            if self.is_clear(at, to) {
                let backward = std::iter::successors(Some(index), |corner| parents[*corner].flatten());
                let mut corners: Vec<_> = backward.map(|corner| self.corners[corner].at).collect();
                corners.reverse();
                return Some(corners);
            }
            let nexts = self.onward(index).iter().filter(|next| parents[**next].is_none());
            open.extend(
                nexts.map(|next| entry(f64::from_bits(gone) + length(self.corners[*next].at - at), *next, Some(index))),
            );
        }
        None
    }

    /// The shortest route to a spot that is as far from `centre` as `nearest` is, which would be the best with no walls.
    pub fn route_away(&self, from: Point, centre: Point, nearest: Point) -> Option<Vec<Point>> {
        if self.is_in_sight(from, nearest) {
            return Some(vec![from, nearest]);
        }
        let (middle, whole) = (flat(centre), distance(centre, nearest));
        let radius = (whole * whole - (from[2] - centre[2]) * (from[2] - centre[2])).max(0.0).sqrt();
        // Such a route ends with a leg straight outward from a corner, or beside a wall.
        let mut spots = vec![flat(from)];
        spots.extend(self.corners.iter().map(|corner| corner.at).filter(|at| length(*at - middle) < radius));
        for wall in &self.segments {
            let along = unit(wall.delta());
            let foot = wall.start + along * along.dot_product(middle - wall.start);
            let half_chord = (radius * radius - (foot - middle).magnitude_squared()).sqrt();
            for cut in [foot + along * half_chord, foot - along * half_chord] {
                if (0.0..=length(wall.delta())).contains(&along.dot_product(cut - wall.start)) {
                    spots.extend([along.left(), along.right()].map(|side| cut + side * 100.0 * clearance(cut)));
                }
            }
        }
        let on_rim = |spot: Coord| middle + unit(spot - middle) * radius;
        let mut spots: Vec<Point> =
            spots.into_iter().filter(|spot| *spot != middle).map(on_rim).map(|it| [it.x, it.y, from[2]]).collect();
        spots.sort_by(|a, b| distance(from, *a).total_cmp(&distance(from, *b)));
        let (mut best, mut least) = (None, f64::INFINITY);
        for spot in spots {
            if let Some(route) = (distance(from, spot) < least).then(|| self.route(from, spot)).flatten()
                && let length = route.array_windows().map(|[a, b]| distance(*a, *b)).sum::<f64>()
                && length < least
            {
                (best, least) = (Some(route), length);
            }
        }
        best
    }
}
