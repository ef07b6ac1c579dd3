//! Which features a family of scenes draws on. Planners have fast paths for pure domains, so
//! those must be as common as mixed ones.

use std::ops::RangeInclusive;

type Count = RangeInclusive<usize>;

/// Each `f64` is a chance.
#[derive(Clone)]
pub struct Profile {
    pub name: &'static str,
    pub flags: Count,
    pub enums: Count,
    pub numbers: Count,
    /// Numbers that no action writes. They only feed costs and conditions.
    pub constants: Count,
    pub sizeless_numbers: Count,
    pub objects: Count,
    pub object_facts: Count,
    pub pointers: Count,
    /// Facts that hold a place. With any, there are also sensors, targets that expressions give, `beyond` and `by_path`.
    pub spot_facts: Count,
    /// Each scene takes one of these for its number of dimensions.
    pub axes: &'static [usize],
    pub actions: Count,
    pub moves: Count,
    pub targeted: f64,
    pub gated: f64,
    pub computed_cost: f64,
    /// `or`, comparisons between facts, and effects that read other facts.
    pub intricate: f64,
    pub options: f64,
    pub does: f64,
    /// The forms of goods, if it has any.
    pub goods: Option<Goods>,
}

/// With any, there are also bookings and claims.
#[derive(Clone)]
pub struct Goods {
    /// That there are no moves after all.
    pub stays: f64,
    pub further: f64,
    /// Aggregates, derived facts, `%`, `floor` and `wraps`.
    pub formulas: f64,
    /// With any items, there are facts that have `per`.
    pub items: Count,
    pub recipes: Count,
}

impl Profile {
    pub fn has_spots(&self) -> bool {
        *self.spot_facts.end() > 0
    }
}

pub const ALL: [&Profile; 13] = [
    &PURE_FLAGS,
    &GATED_FLAGS,
    &LOGIC,
    &CRAFTING,
    &ARITHMETIC,
    &OBJECTS,
    &MOVEMENT,
    &EVERYTHING,
    &PLACES,
    &FURTHER,
    &AGGREGATES,
    &INVENTORIES,
    &RECIPES,
];
pub const GOODS: [&Profile; 4] = [&FURTHER, &AGGREGATES, &INVENTORIES, &RECIPES];

pub const PURE_FLAGS: Profile = Profile {
    name: "pure_flags",
    flags: 7..=13,
    enums: 0..=0,
    numbers: 0..=0,
    constants: 0..=0,
    sizeless_numbers: 0..=0,
    objects: 0..=0,
    object_facts: 0..=0,
    pointers: 0..=0,
    spot_facts: 0..=0,
    axes: &[1, 2, 2, 2, 3],
    actions: 8..=14,
    moves: 0..=0,
    targeted: 0.0,
    gated: 0.0,
    computed_cost: 0.0,
    intricate: 0.0,
    options: 0.0,
    does: 0.0,
    goods: None,
};

pub const GATED_FLAGS: Profile = Profile {
    name: "gated_flags",
    flags: 5..=9,
    constants: 1..=2,
    gated: 0.25,
    computed_cost: 0.45,
    does: 0.1,
    ..PURE_FLAGS
};

pub const LOGIC: Profile = Profile {
    name: "logic",
    flags: 3..=6,
    enums: 1..=2,
    actions: 6..=10,
    gated: 0.1,
    computed_cost: 0.2,
    intricate: 0.3,
    options: 0.25,
    does: 0.2,
    ..PURE_FLAGS
};

pub const CRAFTING: Profile = Profile { name: "crafting", flags: 0..=2, numbers: 3..=4, actions: 4..=8, ..PURE_FLAGS };

pub const ARITHMETIC: Profile = Profile {
    name: "arithmetic",
    flags: 1..=3,
    enums: 0..=1,
    numbers: 1..=3,
    sizeless_numbers: 0..=2,
    actions: 5..=8,
    computed_cost: 0.3,
    options: 0.1,
    ..LOGIC
};

pub const OBJECTS: Profile = Profile {
    name: "objects",
    flags: 1..=3,
    enums: 0..=0,
    numbers: 0..=1,
    sizeless_numbers: 0..=1,
    objects: 2..=4,
    object_facts: 1..=2,
    pointers: 1..=2,
    targeted: 0.6,
    intricate: 0.15,
    ..ARITHMETIC
};

pub const MOVEMENT: Profile = Profile {
    name: "movement",
    flags: 3..=5,
    objects: 2..=5,
    object_facts: 0..=1,
    actions: 4..=7,
    moves: 1..=3,
    targeted: 0.7,
    gated: 0.1,
    computed_cost: 0.15,
    options: 0.1,
    does: 0.2,
    ..PURE_FLAGS
};

pub const EVERYTHING: Profile = Profile {
    name: "everything",
    enums: 0..=1,
    constants: 0..=1,
    pointers: 0..=1,
    actions: 4..=7,
    moves: 1..=2,
    gated: 0.15,
    options: 0.2,
    ..OBJECTS
};

pub const PLACES: Profile = Profile {
    name: "places",
    flags: 2..=4,
    objects: 2..=3,
    object_facts: 0..=2,
    pointers: 0..=1,
    spot_facts: 1..=2,
    moves: 1..=2,
    intricate: 0.1,
    ..MOVEMENT
};

pub const FURTHER: Profile = Profile {
    name: "further_targets",
    flags: 1..=2,
    objects: 3..=5,
    object_facts: 1..=2,
    pointers: 0..=1,
    actions: 4..=6,
    moves: 1..=1,
    targeted: 0.5,
    gated: 0.1,
    does: 0.35,
    goods: Some(Goods { stays: 0.5, further: 0.55, formulas: 0.05, items: 0..=0, recipes: 0..=0 }),
    ..OBJECTS
};

pub const AGGREGATES: Profile = Profile {
    name: "aggregates",
    numbers: 1..=2,
    objects: 2..=4,
    targeted: 0.65,
    does: 0.15,
    goods: Some(Goods { stays: 0.5, further: 0.1, formulas: 0.35, items: 0..=0, recipes: 0..=0 }),
    ..FURTHER
};

pub const INVENTORIES: Profile = Profile {
    name: "inventories",
    flags: 1..=1,
    numbers: 0..=0,
    sizeless_numbers: 0..=0,
    objects: 1..=3,
    object_facts: 0..=1,
    pointers: 0..=0,
    actions: 3..=5,
    does: 0.15,
    goods: Some(Goods { stays: 0.5, further: 0.3, formulas: 0.1, items: 2..=3, recipes: 0..=0 }),
    ..FURTHER
};

pub const RECIPES: Profile = Profile {
    name: "recipes",
    object_facts: 0..=0,
    actions: 1..=2,
    targeted: 0.3,
    goods: Some(Goods { stays: 0.5, further: 0.2, formulas: 0.04, items: 3..=4, recipes: 3..=5 }),
    ..INVENTORIES
};
