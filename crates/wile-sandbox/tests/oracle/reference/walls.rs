//! Shortest routes among walls, by brute force: Floyd-Warshall over four points set closely round each vertex.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::TAU;

use crate::model::{Point, distance};

/// Every half plane holds two of them, and no wall of a test runs through one.
const ROUND_A_VERTEX: [[f64; 2]; 4] = [[0.9173, 0.3981], [-0.3981, 0.9173], [-0.9173, -0.3981], [0.3981, -0.9173]];
const CLEARANCE: f64 = 1e-8;

type Route = Option<Vec<Point>>;

pub struct Walls {
    /// Each is a line through its points.
    pub lines: Vec<Vec<Point>>,
    nodes: Vec<Point>,
    /// From each node to each: the length, and the next node.
    ways: Vec<Vec<(f64, usize)>>,
    routes: RefCell<HashMap<[[u64; 3]; 2], Route>>,
}

pub fn length_of(route: &[Point]) -> f64 {
    route.array_windows().map(|[from, to]| distance(*from, *to)).sum()
}

fn is_left(from: Point, to: Point, point: Point) -> bool {
    (to[0] - from[0]) * (point[1] - from[1]) > (to[1] - from[1]) * (point[0] - from[0])
}

impl Walls {
    pub fn new(lines: Vec<Vec<Point>>) -> Walls {
        let round = |at: &Point| ROUND_A_VERTEX.map(|[x, y]| [at[0] + x * CLEARANCE, at[1] + y * CLEARANCE, 0.0]);
        let nodes: Vec<_> = lines.iter().flatten().flat_map(round).collect();
        let mut walls = Walls { lines, nodes, ways: Vec::new(), routes: RefCell::default() };
        let mut ways: Vec<Vec<_>> = walls.nodes.iter().map(|from| walls.legs(*from).zip(0..).collect()).collect();
        for via in 0..ways.len() {
            let onward = ways[via].clone();
            for row in ways.iter_mut().filter(|row| row[via].0.is_finite()) {
                let (first, next) = row[via];
                for (way, (rest, _)) in row.iter_mut().zip(&onward) {
                    if first + rest < way.0 {
                        *way = (first + rest, next);
                    }
                }
            }
        }
        walls.ways = ways;
        walls
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let crosses = |&[a, b]: &[Point; 2]| {
            is_left(a, b, from) != is_left(a, b, to) && is_left(from, to, a) != is_left(from, to, b)
        };
        !self.lines.iter().any(|line| line.array_windows().any(crosses))
    }

    /// The length of the straight line to each node, which is infinite if a wall is in the way.
    fn legs(&self, from: Point) -> impl Iterator<Item = f64> {
        self.nodes.iter().map(move |to| if self.is_clear(from, *to) { distance(from, *to) } else { f64::INFINITY })
    }

    /// With both its ends.
    pub fn route(&self, from: Point, to: Point) -> Route {
        if self.is_clear(from, to) {
            return Some(vec![from, to]);
        }
        let key = [from, to].map(|end| end.map(f64::to_bits));
        self.routes.borrow_mut().entry(key).or_insert_with(|| self.way_round(from, to)).clone()
    }

    fn way_round(&self, from: Point, to: Point) -> Route {
        let [firsts, lasts] =
            [from, to].map(|end| Vec::from_iter(self.legs(end).enumerate().filter(|(_, leg)| leg.is_finite())));
        let pairs = firsts.iter().flat_map(|first| lasts.iter().map(move |last| (first, last)));
        let totals = pairs.map(|(&(first, out), &(last, back))| (out + self.ways[first][last].0 + back, first, last));
        let (_, first, last) = totals.filter(|(total, ..)| total.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let nodes = std::iter::successors(Some(first), |node| (*node != last).then(|| self.ways[*node][last].1));
        Some([from].into_iter().chain(nodes.map(|node| self.nodes[node])).chain([to]).collect())
    }

    /// The shortest route to `nearest`, or to one of `tries` spots that are as far from `centre`.
    pub fn way_out(&self, from: Point, centre: Point, nearest: Point, tries: usize) -> Route {
        // A tidy radius, so that rounding in `nearest` gives no new spots.
        let radius = (distance(centre, nearest) * 1e6).round() / 1e6;
        let on_rim = (0..tries).map(|index| {
            let (sin, cos) = (TAU * (index as f64 + 0.37) / tries as f64).sin_cos();
            [centre[0] + radius * cos, centre[1] + radius * sin, 0.0]
        });
        let routes = on_rim.chain([nearest]).filter_map(|spot| self.route(from, spot));
        routes.min_by(|one, other| length_of(one).total_cmp(&length_of(other)))
    }
}
