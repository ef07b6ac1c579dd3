//! What a planned state is made of, and the values that steps have been seen to give it.

use std::collections::{BTreeMap, BTreeSet};

use super::span::Span;
use crate::ids::FactId;

/// A fact, with its owner if it is a kind's.
pub(super) type OwnedFact = (FactId, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    Fact(OwnedFact),
    /// An index into the places.
    Position,
    /// A [`Heading`]'s code.
    Heading,
    /// The `score_multiplier` of the candidate that the plan is for, or 0 until that is chosen.
    Multiplier,
    /// A step counts on its change to this fact being read, and nothing has read it since.
    Unread(OwnedFact),
    GoalReached,
}

/// How the agent has travelled so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// It has not moved, so `arrived_when` still counts.
    Unmoved,
    Free,
    /// It has moved for a step that is still to come.
    Toward {
        destination: usize,
        was_unmoved: bool,
    },
}

impl Heading {
    pub fn code(self) -> i64 {
        match self {
            Heading::Unmoved => -2,
            Heading::Free => -1,
            Heading::Toward { destination, was_unmoved } => 2 * destination as i64 + i64::from(was_unmoved),
        }
    }

    pub fn of(value: Span) -> Heading {
        match value.low {
            -2 => Heading::Unmoved,
            -1 => Heading::Free,
            code => Heading::Toward { destination: code as usize / 2, was_unmoved: code % 2 == 1 },
        }
    }
}

/// The variables that some step changes. Any other keeps its present value.
#[derive(Debug, Default)]
pub(super) struct Variables {
    /// All the values of each, starting with the present one.
    pub listed: BTreeMap<Variable, Vec<Span>>,
    /// The numbers whose values are not listed.
    pub fluents: BTreeSet<Variable>,
}

impl Variables {
    pub fn make_fluent(&mut self, variable: Variable) {
        self.listed.remove(&variable);
        self.fluents.insert(variable);
    }
}
