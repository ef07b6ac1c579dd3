//! Families of big planning tasks: seeded scenes of any size, each with one agent and one goal.

mod cooking;
mod crafting;
mod deliveries;
mod disguises;
mod doors;
mod draft;
mod errands;
mod hauling;
mod levers_and_lifts;
mod puzzle;
mod shopping;
mod tech_tree;
mod trade_routes;

use draft::Draft;

/// Whether a scene has a plan. Both answers hold by construction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// It has a plan.
    Enough,
    /// It has none, for a reason that relaxed reachability does not show.
    Short,
}

/// A generator of one sort of scene.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// Its name, in snake case.
    pub name: &'static str,
    /// Small enough to solve exactly, medium, and as large as an ambitious game's.
    pub sizes: [u32; 3],
    /// Whether it takes [`Supply::Short`].
    pub can_be_short: bool,
    write: fn(&mut Draft, u32),
}

/// Every family.
pub const FAMILIES: &[Family] = &[
    Family { name: "cooking", sizes: [2, 6, 16], can_be_short: true, write: cooking::write },
    Family { name: "crafting", sizes: [3, 8, 20], can_be_short: true, write: crafting::write },
    Family { name: "deliveries", sizes: [4, 10, 24], can_be_short: false, write: deliveries::write },
    Family { name: "disguises", sizes: [3, 8, 18], can_be_short: true, write: disguises::write },
    Family { name: "doors", sizes: [3, 7, 14], can_be_short: true, write: doors::write },
    Family { name: "errands", sizes: [5, 14, 36], can_be_short: false, write: errands::write },
    Family { name: "fuel_routes", sizes: [2, 6, 14], can_be_short: true, write: trade_routes::write_with_fuel },
    Family { name: "hauling", sizes: [6, 18, 45], can_be_short: true, write: hauling::write },
    Family { name: "levers_and_lifts", sizes: [2, 4, 7], can_be_short: true, write: levers_and_lifts::write },
    Family { name: "puzzle", sizes: [4, 6, 10], can_be_short: true, write: puzzle::write },
    Family { name: "shopping", sizes: [3, 8, 20], can_be_short: true, write: shopping::write },
    Family { name: "tech_tree", sizes: [4, 12, 30], can_be_short: true, write: tech_tree::write },
    Family { name: "trade_routes", sizes: [3, 7, 16], can_be_short: true, write: trade_routes::write },
];

impl Family {
    /// A scene as TOML. The two supplies of one size and seed differ only in what is short.
    ///
    /// # Panics
    ///
    /// If `size` is under 2, or the family cannot be short and is asked to be.
    pub fn scene(&self, size: u32, seed: u64, supply: Supply) -> String {
        assert!(size >= 2, "the least size is 2, not {size}");
        assert!(self.can_be_short || supply == Supply::Enough, "{} cannot be short", self.name);
        let mut draft = Draft::new(seed, supply);
        (self.write)(&mut draft, size);
        draft.finish()
    }

    /// The supplies that it takes.
    pub fn supplies(&self) -> &'static [Supply] {
        if self.can_be_short { &[Supply::Enough, Supply::Short] } else { &[Supply::Enough] }
    }
}

/// A generated scene with every `within` at 0, so that its PDDL export is exact. It has a plan if `scene` does.
pub fn within_zero(scene: &str) -> String {
    scene.replace("within = 1", "within = 0")
}
