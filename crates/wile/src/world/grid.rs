//! A spatial index: points in a flat grid of cells, found nearest first.
//!
//! Moving a point takes constant time, and nothing allocates once it is warm. Trees from the usual
//! crates do neither. The grid lies across the two axes along which the points spread most.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Point, distance};

const END: u32 = u32::MAX;
const POINTS_A_CELL: f64 = 2.0;
/// For fewer points, one cell is quickest.
const LEAST_POINTS: usize = 24;
/// The grid is fitted afresh when its points have each moved this often, on average.
const MOVES_A_FIT: usize = 256;

#[derive(Clone, Debug)]
pub struct Grid<T> {
    points: Vec<(T, Point)>,
    /// By point.
    links: Vec<GridLink>,
    /// By cell: its first point. A point outside the grid counts as in the nearest cell.
    heads: Vec<u32>,
    axes: [usize; 2],
    corner: [f64; 2],
    cell_size: f64,
    cells: [usize; 2],
    fitted_for: usize,
    moves: usize,
}

#[derive(Clone, Copy, Debug)]
struct GridLink {
    cell: u32,
    previous: u32,
    next: u32,
}

/// A point's place in a walk outward: the bits of its distance, which sort as distances do, and its number.
pub type Rank = (u64, u32);

/// A buffer for [`Grid::nearest`].
pub type Candidates = BinaryHeap<Reverse<Rank>>;

/// Where a walk outward begins and ends.
#[derive(Clone, Copy, Debug)]
pub struct Outward {
    pub from: Point,
    pub radius: f64,
    /// Points that rank before this are passed over.
    pub first: Rank,
}

impl Outward {
    /// `None` if the walk does not come to the point.
    #[inline]
    pub fn rank(&self, at: Point, number: u32) -> Option<Rank> {
        let far = distance(self.from, at);
        Some((far.to_bits(), number)).filter(|rank| far <= self.radius && *rank >= self.first)
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Grid {
            points: Vec::new(),
            links: Vec::new(),
            heads: vec![END],
            axes: [0, 1],
            corner: [0.0; 2],
            cell_size: 1.0,
            cells: [1, 1],
            fitted_for: 0,
            moves: 0,
        }
    }
}

impl<T> Grid<T> {
    /// By index.
    pub fn points(&self) -> &[(T, Point)] {
        &self.points
    }

    pub fn push(&mut self, item: T, at: Point) {
        self.points.push((item, at));
        self.links.push(GridLink { cell: 0, previous: END, next: END });
        self.link(self.points.len() - 1);
        if self.points.len() >= LEAST_POINTS.max(self.fitted_for + self.fitted_for / 2) {
            self.fit();
        }
    }

    pub fn item_mut(&mut self, index: usize) -> &mut T {
        &mut self.points[index].0
    }

    /// The last point takes the index.
    pub fn swap_remove(&mut self, index: usize) {
        let last = self.points.len() - 1;
        self.unlink(index);
        if index != last {
            self.unlink(last);
        }
        self.points.swap_remove(index);
        self.links.pop();
        if index != last {
            self.link(index);
        }
        if self.points.len() < self.fitted_for / 4 {
            self.fit();
        }
    }

    pub fn place(&mut self, index: usize, at: Point) {
        self.points[index].1 = at;
        self.moves += 1;
        if self.moves > MOVES_A_FIT * self.points.len() || self.moves == self.points.len() && self.heads.len() == 1 {
            self.fit();
        } else if self.cell_of(at) != self.links[index].cell {
            self.unlink(index);
            self.link(index);
        }
    }

    fn column(&self, at: Point, axis: usize) -> usize {
        (((at[self.axes[axis]] - self.corner[axis]) / self.cell_size) as usize).min(self.cells[axis] - 1)
    }

    fn cell_of(&self, at: Point) -> u32 {
        (self.column(at, 1) * self.cells[0] + self.column(at, 0)) as u32
    }

    fn link(&mut self, index: usize) {
        let cell = self.cell_of(self.points[index].1);
        let next = std::mem::replace(&mut self.heads[cell as usize], index as u32);
        self.links[index] = GridLink { cell, previous: END, next };
        self.links.get_mut(next as usize).into_iter().for_each(|link| link.previous = index as u32);
    }

    fn unlink(&mut self, index: usize) {
        let GridLink { cell, previous, next } = self.links[index];
        *self.links.get_mut(previous as usize).map_or(&mut self.heads[cell as usize], |link| &mut link.next) = next;
        self.links.get_mut(next as usize).into_iter().for_each(|link| link.previous = previous);
    }

    fn fit(&mut self) {
        let count = self.points.len();
        // A few strays must not make every cell huge, so it spans only so many deviations about the mean.
        let spans: [(f64, f64); 3] = std::array::from_fn(|axis| {
            let values = || self.points.iter().map(move |(_, at)| at[axis]);
            let mean = values().sum::<f64>() / count.max(1) as f64;
            let reach = 3.0 * values().map(|value| (value - mean).abs()).sum::<f64>() / count.max(1) as f64;
            let low = values().fold(mean, f64::min).max(mean - reach);
            (low, values().fold(mean, f64::max).min(mean + reach) - low)
        });
        let flattest = (0..3).rev().min_by(|a, b| spans[*a].1.total_cmp(&spans[*b].1)).unwrap_or(2);
        self.axes = [(flattest + 1) % 3, (flattest + 2) % 3];
        let [width, height] = self.axes.map(|axis| spans[axis].1);
        let wanted = if count < LEAST_POINTS { 1.0 } else { count as f64 / POINTS_A_CELL };
        self.cell_size = (width * height / wanted).sqrt().max(width.max(height) / wanted).max(1e-6);
        self.corner = self.axes.map(|axis| spans[axis].0);
        self.cells = [width, height].map(|span| ((span / self.cell_size).ceil() as usize).max(1));
        self.heads.clear();
        self.heads.reserve(2 * count);
        self.heads.resize(self.cells[0] * self.cells[1], END);
        (0..count).for_each(|index| self.link(index));
        (self.fitted_for, self.moves) = (count, 0);
    }

    /// Shows `visit` the index of each point within `radius`, in no set order, while it returns true. False if it stopped.
    #[inline]
    pub fn within(&self, from: Point, radius: f64, mut visit: impl FnMut(usize, &T, Point) -> bool) -> bool {
        if self.heads.len() == 1 {
            let mut points = self.points.iter().enumerate();
            return points.all(|(index, (item, at))| distance(from, *at) > radius || visit(index, item, *at));
        }
        // A point on the rim must not be lost to rounding.
        let corners = [-1.0, 1.0].map(|side| from.map(|axis| axis + side * (radius + self.cell_size * 1e-6)));
        let [low, high] = corners.map(|corner| [0, 1].map(|axis| self.column(corner, axis)));
        for row in low[1]..=high[1] {
            for column in low[0]..=high[0] {
                let mut index = self.heads[row * self.cells[0] + column] as usize;
                while let Some((item, at)) = self.points.get(index) {
                    if distance(from, *at) <= radius && !visit(index, item, *at) {
                        return false;
                    }
                    index = self.links[index].next as usize;
                }
            }
        }
        true
    }

    /// Shows `visit` the points in order of rank, while it returns true. Those already in `found` take their turns too.
    #[inline]
    pub fn nearest(
        &self,
        outward: Outward,
        found: &mut Candidates,
        number: impl Fn(usize, &T) -> u32,
        mut visit: impl FnMut(Rank) -> bool,
    ) {
        if self.heads.len() == 1 {
            let ranks =
                self.points.iter().enumerate().filter_map(|(index, (item, at))| outward.rank(*at, number(index, item)));
            ranks.for_each(|rank| found.push(Reverse(rank)));
            while found.pop().is_some_and(|Reverse(rank)| visit(rank)) {}
            return;
        }
        let Outward { from, radius, .. } = outward;
        let centre = [0, 1].map(|axis| self.column(from, axis));
        for ring in 0.. {
            let low = centre.map(|column| column.saturating_sub(ring));
            let high = [0, 1].map(|axis| (centre[axis] + ring).min(self.cells[axis] - 1));
            for row in low[1]..=high[1] {
                if row.abs_diff(centre[1]) == ring {
                    (low[0]..=high[0]).for_each(|column| self.gather([column, row], &outward, &number, found));
                } else {
                    let ends = [low[0], high[0]].into_iter().filter(|column| column.abs_diff(centre[0]) == ring);
                    ends.for_each(|column| self.gather([column, row], &outward, &number, found));
                }
            }
            // Every point that is not gathered yet lies beyond one of these edges.
            let gaps = [0, 1].map(|axis| {
                let offset = from[self.axes[axis]] - self.corner[axis];
                let before = if low[axis] == 0 { f64::INFINITY } else { offset - low[axis] as f64 * self.cell_size };
                let is_last = high[axis] == self.cells[axis] - 1;
                before.min(if is_last { f64::INFINITY } else { (high[axis] + 1) as f64 * self.cell_size - offset })
            });
            let sure = gaps[0].min(gaps[1]) - self.cell_size * 1e-6;
            while let Some(&Reverse(rank)) = found.peek().filter(|Reverse((far, _))| f64::from_bits(*far) < sure) {
                found.pop();
                if !visit(rank) {
                    return;
                }
            }
            if sure > radius || sure == f64::INFINITY {
                return;
            }
        }
    }

    #[inline]
    fn gather(
        &self,
        [column, row]: [usize; 2],
        outward: &Outward,
        number: impl Fn(usize, &T) -> u32,
        found: &mut Candidates,
    ) {
        let mut index = self.heads[row * self.cells[0] + column];
        while let Some((item, at)) = self.points.get(index as usize) {
            if let Some(rank) = outward.rank(*at, number(index as usize, item)) {
                found.push(Reverse(rank));
            }
            index = self.links[index as usize].next;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_finds_what_a_plain_sort_does_through_adds_moves_and_removals() {
        for seed in 0..40 {
            let mut dice = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
            // Flat in any plane, a line, one spot, or with strays; whole numbers make ties.
            let spread = [[40, 40, 1], [40, 1, 40], [1, 500, 1], [1, 1, 1], [9, 9, 9]][seed as usize % 5];
            let mut roll = |most: usize| dice.random_range(0..most);
            let (mut grid, mut found) = (Grid::default(), Candidates::new());
            for step in 0..1500 {
                let stray = if roll(100) == 0 { -1e7 } else { 1.0 };
                let (at, count) = (spread.map(|most| roll(most) as f64 * stray), grid.points().len());
                match roll(if step < 900 { 6 } else { 3 }) {
                    0 if count > 0 => grid.swap_remove(roll(count)),
                    1 if count > 0 => grid.place(roll(count), at),
                    2 => {
                        let (radius, mut seen) = ([0.0, 5.0, 30.0, f64::INFINITY][roll(4)], Vec::new());
                        let (outward, mut inside) = (Outward { from: at, radius, first: (0, 0) }, Vec::new());
                        grid.nearest(
                            outward,
                            &mut found,
                            |index, ()| index as u32,
                            |(_, index)| {
                                seen.push(index as usize);
                                true
                            },
                        );
                        grid.within(at, radius, |index, (), _| {
                            inside.push(index);
                            true
                        });
                        inside.sort_unstable();
                        let far = |index: &usize| distance(at, grid.points()[*index].1);
                        let mut expected: Vec<usize> = (0..count).filter(|index| far(index) <= radius).collect();
                        assert_eq!(inside, expected, "seed {seed}");
                        expected.sort_by(|a, b| far(a).total_cmp(&far(b)));
                        assert_eq!(seen, expected, "seed {seed}");
                    }
                    _ => grid.push((), at),
                }
            }
        }
    }
}
