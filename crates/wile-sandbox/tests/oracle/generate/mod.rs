//! Makes a small random scene from a seed.

mod behaviors;
pub mod errands;
mod expressions;
mod formulas;
mod further;
mod inventories;
pub mod profile;
mod rival;
mod spots;
pub mod walls;
mod witness;
mod world;

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::model::{Bound, Scene};
use crate::reference::eval::{Context, present_facts};
use crate::reference::range::Range;
use profile::Profile;

pub fn scene(profile: &Profile, seed: u64) -> Scene {
    let mut generator = Generator {
        rng: Pcg64::seed_from_u64(seed),
        profile,
        scene: Scene::default(),
        present: Vec::new(),
        witness: Vec::new(),
        history: Vec::new(),
        constants: Vec::new(),
        workshop: None,
        derived_flags: Vec::new(),
        derived_numbers: Vec::new(),
        ranges_feed_numbers: false,
        every_within_is_zero: false,
        stays: false,
    };
    generator.ranges_feed_numbers = generator.chance(0.3);
    generator.every_within_is_zero = generator.chance(0.4);
    generator.stays = *profile.moves.end() == 0 || generator.goods_chance(|goods| goods.stays);
    generator.add_world();
    generator.present = present_facts(&generator.scene);
    generator.witness = generator.present.clone();
    if profile.goods.is_some() {
        generator.add_rival();
        generator.add_derived_facts();
        generator.add_workshop_actions();
    }
    generator.add_actions();
    generator.add_goals();
    if profile.has_spots() {
        generator.vary_ranges();
    }
    generator.scene
}

struct Generator<'a> {
    rng: Pcg64,
    profile: &'a Profile,
    scene: Scene,
    present: Vec<Range>,
    witness: Vec<Range>,
    /// The states that the witness has been through.
    history: Vec<Vec<Range>>,
    constants: Vec<usize>,
    workshop: Option<inventories::Workshop>,
    /// Among the scene's derived facts.
    derived_flags: Vec<usize>,
    derived_numbers: Vec<usize>,
    /// Either plain numbers are computed from ranges, or ranges from plain numbers. Both at once
    /// could make an open range one millionth wide, which has no value to read.
    ranges_feed_numbers: bool,
    /// Keeps the planned positions few.
    every_within_is_zero: bool,
    /// The agent has no way to move.
    stays: bool,
}

/// What an expression may say about the target.
#[derive(Clone, Default)]
struct Scope {
    /// The kinds that the target may have. Empty if there is none, or it is a spot.
    kinds: Vec<usize>,
    is_spot: bool,
    /// The target that the witness plays with.
    target: Option<usize>,
    /// The same for the further targets.
    with: Vec<Bound>,
    /// The kind of `it`, inside an aggregate, and how many of those are around.
    it: Option<usize>,
    depth: usize,
}

impl Scope {
    fn context<'a>(&'a self, scene: &'a Scene) -> Context<'a> {
        Context::at_present(scene, self.target).with(&self.with)
    }
    fn has_target(&self) -> bool {
        !self.kinds.is_empty() || self.is_spot
    }
}

impl Generator<'_> {
    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    /// It draws nothing in a profile without goods.
    fn goods_chance(&mut self, probability: impl Fn(&profile::Goods) -> f64) -> bool {
        self.profile.goods.as_ref().is_some_and(|goods| self.chance(probability(goods)))
    }

    fn count(&mut self, range: &RangeInclusive<usize>) -> usize {
        self.rng.random_range(range.clone())
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn pick_any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.pick(items))
    }
}
