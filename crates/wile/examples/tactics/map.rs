//! The map: walls, paths and lines of sight.

use std::collections::{BTreeMap, VecDeque};

pub type Cell = [i32; 2];

/// `#` is a wall and `+` is cover. Letters are soldiers: red in upper case, and `m` for a medic.
pub const MAP: [&str; 9] = [
    "########################",
    "#A...+....#......+....a#",
    "#.........#..+.........#",
    "#M..##.......###......m#",
    "#...+....+.....#..+....#",
    "#...##.....#...........#",
    "#B.....+...#..+...##..b#",
    "#..........#...........#",
    "########################",
];

pub fn cells() -> impl Iterator<Item = (Cell, char)> {
    (0..).zip(MAP).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| ([x, y], c)))
}

/// The cell nearest to one of Wile's points.
pub fn cell([x, y, _]: [f64; 3]) -> Cell {
    [x.round() as i32, y.round() as i32]
}

fn open([x, y]: Cell) -> bool {
    MAP[y as usize].as_bytes()[x as usize] != b'#'
}

pub fn gap(a: Cell, b: Cell) -> f64 {
    f64::from((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).sqrt()
}

pub fn sees(a: Cell, b: Cell) -> bool {
    let (a, b) = (a.min(b), a.max(b));
    let n = (b[0] - a[0]).abs().max((b[1] - a[1]).abs());
    (1..n).all(|i| open([0, 1].map(|k| (2 * (a[k] * n + (b[k] - a[k]) * i) + n) / (2 * n))))
}

/// The cells after `from` on a shortest way to `to`, which alone may be `taken`.
pub fn path(from: Cell, to: Cell, taken: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    let mut next = BTreeMap::from([(to, to)]);
    let mut queue = VecDeque::from([to]);
    while !next.contains_key(&from) {
        let at @ [x, y] = queue.pop_front()?;
        for c in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
            if (c == from || open(c) && !taken(c)) && !next.contains_key(&c) {
                next.insert(c, at);
                queue.push_back(c);
            }
        }
    }
    Some(std::iter::successors(Some(from), |c| (*c != to).then(|| next[c])).skip(1).collect())
}
