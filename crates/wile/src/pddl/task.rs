//! The problem as ground actions, before anything has a name.

use std::collections::BTreeMap;

use super::linear::Linear;
use super::span::Span;
use super::variables::{Variable, Variables};
use crate::expr::Comparison;
use crate::ids::{ActionId, OptionId};
use crate::world::FurtherObjects;

/// The most actions that are written.
pub(super) const MAX_ACTIONS: usize = 200_000;

#[derive(Debug)]
pub(super) struct PddlTask {
    pub variables: Variables,
    /// The present value of each variable that changes.
    pub start: BTreeMap<Variable, Span>,
    pub actions: Vec<Action>,
}

#[derive(Debug)]
pub(super) struct Action {
    pub deed: Deed,
    /// The values that each of these variables must be among.
    pub needs: BTreeMap<Variable, Vec<Span>>,
    /// Sums that must compare so with zero.
    pub tests: Vec<(Linear, Comparison)>,
    pub sets: BTreeMap<Variable, Span>,
    pub assigns: BTreeMap<Variable, Linear>,
    /// Its share of the score, in millionths of millionths.
    pub cost: Linear,
}

/// What an action stands for in Wile's terms. With neither part, it chooses the `score_multiplier`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deed {
    pub step: Option<(ActionId, OptionAndTargets)>,
    /// It ends the plan, for this candidate of the goal.
    pub goal: Option<OptionAndTargets>,
}

/// An option, a target and the further targets.
pub(super) type OptionAndTargets = (Option<OptionId>, i64, FurtherObjects);
