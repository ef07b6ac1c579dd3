//! The reference planner: the rules written out plainly, and a uniform-cost search over them.

pub mod candidates;
pub mod eval;
pub mod ground;
pub mod range;
pub mod reach;
pub mod search;
pub mod steps;
pub mod terrain;
pub mod walls;
