//! What Wile's own tools need from the inside. It is not stable: they pin this crate's version.

mod assign;
mod declarations;
mod goods;
mod outline;
mod pricing;
mod ranges;
mod rebinding;
mod running;
mod shelf;

pub use assign::{Assignment, assign, find_entry, find_fact, inventories_of, seen_by, split_item, why_unsettable};
pub use declarations::*;
pub use goods::{Stock, all_bookings, all_entries, book, has_goods};
pub use outline::{
    Line, Link, Outline, Part, Sort, behavior_outline, domain_outlines, goals_of, goals_that_use, plan_outline,
};
pub use pricing::remaining_costs;
pub use ranges::{StepRange, step_ranges};
pub use running::*;
pub use shelf::Shelf;

pub use wile_source::{Warning, nearest_name};

pub use crate::agent::{GoalProfile, Grammar, Quantity, Restored, SensorStandIn, Tapped, WorkShare};
pub use crate::explain::{Journal, Update};
pub use crate::expr::Parts;
pub use crate::lint::lint;
pub use crate::pddl::{Export as Pddl, Refusal as PddlRefusal, Settings as PddlSettings, export as export_pddl};
pub use crate::plan::{Effort, MAX_WORK_LIMIT, StateBounds, Technique};
#[cfg(feature = "fs")]
pub use crate::save::file::{read_save, write_save};
pub use crate::save::is_save;
pub use crate::schema::{EVENTS, Field, Holds, OUTCOMES, Table, field_description};
pub use crate::world::{Answers, Datum, Memory, RoleMemory, parse_place, place_label};
