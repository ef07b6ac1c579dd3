//! What several lints need to know about a domain.

mod assumptions;
mod progress;
mod role;
mod scene;
mod sources;
mod taking;
mod values;

pub(super) use assumptions::{Assumptions, Test};
pub(super) use progress::GoalProgress;
pub(super) use role::AgentRole;
pub(super) use scene::{SceneUses, words_in};
pub(super) use sources::{Outlook, Sources, Trust};
pub(super) use taking::{Purposes, amount_taken, asks_for_more, is_taken};
pub(super) use values::{directions_given, directions_needed};
