//! What the game can ask of a [`Runtime`](crate::Runtime), by topic.

mod claims;
mod control;
mod definitions;
mod explaining;
mod facts;
mod goods;
mod learning;
mod objects;
mod pacing;
mod planning;
mod profiling;
mod questions;
mod raising;
mod reloading;
mod runs;
mod saving;
mod scripting;
mod switches;
mod teams;
mod turns;

pub use definitions::{AgentDef, ObjectDef, Position};
pub use goods::Owner;
pub use learning::SuccessRecord;
pub use profiling::GoalProfile;
pub(super) use raising::Audience;
pub use raising::Raise;
pub use reloading::Reloaded;
pub use runs::Report;
pub use scripting::{Condition, Effect, Grammar, Quantity, SensorStandIn};
pub use switches::Agents;
