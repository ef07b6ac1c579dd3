//! What a search is asked to keep to, and what it answers.

use serde::{Deserialize, Serialize};

use crate::plan::ground::Root;
use crate::plan::soundness::{Soundness, is_cost, is_score};
use crate::plan::technique::Techniques;
use crate::plan::work::Work;

/// The outcome of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::plan) struct Answer {
    /// The best plan found with a score under the cutoff. Its steps are in [`Search::steps`].
    pub found: Option<Found>,
    /// If the work limit was reached: the least score that is not ruled out.
    pub unexplored: Option<i64>,
    /// There is a plan, though perhaps not under the cutoff.
    pub has_any_plan: bool,
    /// It has used its slice, and says nothing yet. [`Search::resume`] goes on.
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::plan) struct Found {
    pub root: usize,
    pub cost: i64,
    pub score: i64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct Limits {
    /// Only a plan that scores less is of interest.
    pub cutoff: i64,
    pub work: u32,
    /// It pauses after so much work.
    pub slice: Work,
    /// It pauses before a piece of work that may take it past this.
    pub most: Work,
    pub techniques: Techniques,
}

impl Limits {
    pub fn without_pauses(cutoff: i64, work: u32, techniques: Techniques) -> Limits {
        Limits { cutoff, work, slice: Work::MAX, most: Work::MAX, techniques }
    }

    pub fn may_pause(self) -> bool {
        self.slice <= Work::units(u32::MAX.into())
    }

    /// What is left once so much has been done.
    pub fn after(self, done: Work) -> Limits {
        Limits { slice: self.slice - done, most: self.most - done, ..self }
    }
}

impl Answer {
    pub const NOTHING: Answer = Answer { found: None, unexplored: None, has_any_plan: false, is_paused: false };
    pub const PAUSED: Answer = Answer { is_paused: true, ..Answer::NOTHING };

    pub(super) fn proved(root: &Root, cost: i64) -> Answer {
        Answer { found: Some(Found { root: 0, cost, score: root.score(cost) }), ..Answer::NOTHING }
    }

    pub fn is_sound(self, check: Soundness<'_>) -> bool {
        self.found.is_none_or(|found| found.is_sound(check)) && self.unexplored.is_none_or(is_score) && !self.is_paused
    }
}

impl Found {
    pub fn is_sound(self, check: Soundness<'_>) -> bool {
        self.root < check.roots && is_cost(self.cost) && is_score(self.score)
    }
}
