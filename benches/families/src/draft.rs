//! A scene being written, and the dice that it is written with.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Supply;

pub const WALK: &str = "actions.walk = { moves = true, cost = 'distance' }";

/// Adds a formatted line to a draft.
macro_rules! put {
    ($draft:expr, $($format:tt)+) => {{
        let line = format!($($format)+);
        $draft.add(&line)
    }};
}
pub(crate) use put;

pub struct Draft {
    text: String,
    rng: Pcg64Mcg,
    supply: Supply,
}

impl Draft {
    pub fn new(seed: u64, supply: Supply) -> Self {
        Self { text: String::new(), rng: Pcg64Mcg::seed_from_u64(seed), supply }
    }

    /// Adds lines. Every key is dotted from the top, so they can come in any order.
    pub fn add(&mut self, lines: &str) {
        self.text += lines.trim();
        self.text.push('\n');
    }

    pub fn object(&mut self, name: &str, kind: &str, at: [i32; 2], facts: &str) {
        let facts = if facts.is_empty() { String::new() } else { format!(", facts = {{ {facts} }}") };
        put!(self, "objects.{name} = {{ kind = '{kind}', at = {at:?}{facts} }}");
    }

    /// Adds an object somewhere on the map.
    pub fn scatter(&mut self, name: &str, kind: &str, facts: &str) {
        let at = self.near([0, 0], 30);
        self.object(name, kind, at, facts);
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn is_short(&self) -> bool {
        self.supply == Supply::Short
    }

    /// What to provide when every plan needs `needed`: that and some to spare, or one too few.
    pub fn provide(&self, needed: u32, spare: u32) -> u32 {
        if self.is_short() { needed - 1 } else { needed + spare }
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.rng.random_range(range)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.roll(1..=count) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0..=items.len() as u32 - 1) as usize]
    }

    /// One of the `reach` numbers before `index`. A short reach makes a deep tree.
    pub fn earlier(&mut self, index: u32, reach: u32) -> u32 {
        self.roll(index.saturating_sub(reach)..=index - 1)
    }

    /// A point in the square around `centre`.
    pub fn near(&mut self, centre: [i32; 2], radius: i32) -> [i32; 2] {
        centre.map(|middle| middle + self.rng.random_range(-radius..=radius))
    }
}

pub fn midpoint(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

/// Splits `total` as evenly as it goes.
pub fn shares(total: u32, parts: u32) -> impl Iterator<Item = u32> {
    (0..parts).map(move |part| (total + part) / parts)
}
