//! What the planner is asked, what it answers, and what it keeps of its latest decision.

use std::ops::Range;

use super::bill::Bill;
use super::parents::Parents;
use super::replay::{Replay, Script, UnderWay};
use super::roots::{Root, Waiver};
use super::search::{DEFAULT_WORK_LIMIT, Search};
use super::slicing::{Premise, Progress};
use super::task::Tasks;
use super::{IMPOSSIBLE, PlanStep, Summary};
use crate::ids::{GoalId, ObjectId};
use crate::model::GoalWay;
use crate::number;
use crate::world::Present;

/// The goal that an agent is pursuing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Holding {
    pub goal: GoalId,
    pub target: i64,
    /// What it started with.
    pub priority: i64,
    /// A rival of equal rank must score less than this.
    pub score_to_beat: i64,
    /// Its plan was proved best when it was made.
    pub is_optimal: bool,
}

impl Holding {
    /// What the goal ranks at, if its priority is now `present`.
    pub fn rank(&self, way: &GoalWay, present: i64) -> i64 {
        way.commitment.map_or(self.priority.max(present), |commitment| number::add(present, commitment))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Request {
    /// Plan for this goal alone.
    pub only: Option<GoalId>,
    /// With `only`: pass over its `when` and its switches, and use this target unless it is `NONE`.
    pub forced_on: Option<i64>,
    pub holding: Option<Holding>,
}

impl Request {
    pub fn waiver_for(self, goal: GoalId) -> Waiver {
        match self {
            Request { forced_on: Some(target), only, .. } if only == Some(goal) => Waiver::Forced(target),
            Request { holding: Some(holding), .. } if holding.goal == goal => Waiver::Holding(holding.target),
            _ => Waiver::None,
        }
    }
}

/// What a decision comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Go on with the running plan. It holds the score to beat.
    Keep(i64),
    /// Its steps are these among [`Planner::steps`].
    New(Summary, Range<usize>),
}

/// How a goal fared in the latest decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    NotTried,
    NoCandidate,
    Unreachable,
    /// Nothing that beats a rival, which may mean no plan at all.
    Beaten,
    GaveUp,
    Planned,
}

/// The planner's settings and buffers.
#[derive(Clone, Debug)]
pub(crate) struct Planner {
    pub work_limit: u32,
    /// A search pauses after so much work.
    pub slice: u32,
    /// Of the decision that is being made, if it began in an earlier tick.
    pub progress: Progress,
    pub premise: Premise,
    /// The latest decision came to a search that has paused, so its choice means nothing.
    pub is_pending: bool,
    /// The steps of every plan that the latest decision found.
    pub steps: Vec<PlanStep>,
    /// By goal.
    pub verdicts: Vec<Verdict>,
    pub replay: Replay,
    pub parents: Parents,
    /// Only while a decision is profiled.
    pub bill: Option<Box<Bill>>,
    pub(super) search: Search,
    pub(super) roots: Vec<Root>,
    /// By graph node, once it has been walked: nodes can have many parents.
    pub(super) walked: Vec<Option<Option<Choice>>>,
    pub(super) ranking: Vec<(i64, GoalId)>,
    /// The goals of the equal rank being compared, and those of their tasks that need a longer search.
    pub(super) rivals: Vec<GoalId>,
    pub(super) unfinished: Vec<(GoalId, usize)>,
    /// The least score that a search which gave up has not ruled out.
    pub(super) unexplored: i64,
    pub(super) has_met_holding: bool,
    /// The goals' ways for which the latest decision doubled `nearest`, and how often.
    pub(super) widened: Vec<(usize, u32)>,
}

impl Default for Planner {
    fn default() -> Self {
        Planner {
            work_limit: DEFAULT_WORK_LIMIT,
            slice: u32::MAX,
            progress: Progress::default(),
            is_pending: false,
            steps: Vec::new(),
            verdicts: Vec::new(),
            replay: Replay::default(),
            parents: Parents::default(),
            bill: None,
            search: Search::default(),
            roots: Vec::new(),
            walked: Vec::new(),
            ranking: Vec::new(),
            rivals: Vec::new(),
            unfinished: Vec::new(),
            unexplored: IMPOSSIBLE,
            has_met_holding: false,
            widened: Vec::new(),
            premise: Premise::Present,
        }
    }
}

impl Choice {
    pub fn is_same_as(&self, other: &Choice) -> bool {
        match (self, other) {
            (Choice::New(_, steps), Choice::New(_, others)) => steps == others,
            _ => self == other,
        }
    }

    pub(super) fn score(&self) -> i64 {
        match self {
            Choice::Keep(score) => *score,
            Choice::New(summary, _) => summary.score,
        }
    }
}

/// All that a decision leaves in a planner, to be carried to another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    steps: Vec<PlanStep>,
    verdicts: Vec<Verdict>,
    refused: Vec<ObjectId>,
    has_met_holding: bool,
    work_done: u64,
}

impl Planner {
    /// How much work the latest decision took. A unit is about one planned state.
    pub fn work_done(&self) -> u64 {
        self.search.work_done
    }

    pub fn copy_findings(&self, into: &mut Findings) {
        into.steps.clone_from(&self.steps);
        into.verdicts.clone_from(&self.verdicts);
        into.refused.clone_from(&self.search.finder.refused);
        (into.has_met_holding, into.work_done) = (self.has_met_holding, self.search.work_done);
    }

    /// Makes it as if this planner had made the decision.
    pub fn take_findings(&mut self, findings: &Findings) {
        self.steps.clone_from(&findings.steps);
        self.verdicts.clone_from(&findings.verdicts);
        self.search.finder.refused.clone_from(&findings.refused);
        (self.has_met_holding, self.search.work_done, self.is_pending) =
            (findings.has_met_holding, findings.work_done, false);
    }

    /// Whether the latest decision ended before it came to the running plan's goal.
    pub fn was_outranked(&self) -> bool {
        !self.has_met_holding
    }

    /// The objects that the latest decision could not have because they are claimed, sorted.
    pub fn refused(&mut self) -> &[ObjectId] {
        let refused = &mut self.search.finder.refused;
        refused.sort_unstable();
        refused.dedup();
        refused
    }

    /// A plan of the latest decision, with each step's parent.
    pub fn steps_with_parents(
        &mut self,
        present: &Present<'_>,
        tasks: &Tasks,
        summary: &Summary,
        steps: Range<usize>,
        under_way: Option<UnderWay>,
    ) -> impl Iterator<Item = (PlanStep, Option<usize>)> {
        let steps = &self.steps[steps];
        let script = Script { under_way, ..Script::new(tasks.get(summary.task), summary.target, steps) };
        steps.iter().copied().zip(self.parents.of(present, &script).iter().copied())
    }

    /// Whether the latest decision proved that nothing of the chosen rank scores less than this.
    pub fn has_ruled_out(&self, score: i64) -> bool {
        score <= self.unexplored
    }

    /// What a graph node passed up in the latest decision.
    pub fn choice_at(&self, node: usize) -> Option<&Choice> {
        self.walked.get(node)?.as_ref()?.as_ref()
    }
}
