//! Grounding: pairs the goal and the operators of a task with the objects that the present allows.

mod bid_floor;
mod finder;
mod further;
mod grounding;
mod horizon;
mod least_cost;
mod move_cost;
mod relaxation;
mod roots;
mod scan;
mod wanted;

pub(super) use bid_floor::bid_floor;
pub(super) use finder::{Extent, Finder};
pub(super) use grounding::{Candidate, Grounding, Instances, admit};
pub(super) use horizon::Horizon;
pub(super) use least_cost::least_cost;
pub(super) use move_cost::MoveCost;
pub(crate) use relaxation::{Relaxation, UNKNOWN_TARGET};
pub(super) use roots::{Root, admit_root, find_open_roots, find_roots};
pub(super) use scan::Scan;
