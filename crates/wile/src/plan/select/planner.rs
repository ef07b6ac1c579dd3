//! What the planner is asked, what it answers, and what it keeps of its latest decision.

use std::ops::Range;

use super::failures::Failures;
use super::lazy::Confirmed;
use super::profiler::Profiler;
use super::settled::FinishedTry;
use super::slicing::{Premise, Progress};
use crate::ids::{Binding, GoalId, NONE};
use crate::model::GoalWay;
use crate::number;
use crate::plan::ground::Root;
use crate::plan::search::{DEFAULT_WORK_LIMIT, Search};
use crate::plan::step::{IMPOSSIBLE, PlanStep, Summary};
use crate::plan::task::Tasks;
use crate::plan::technique::Techniques;
use crate::plan::validate::{Parents, PlanToReplay, Replay, UnderWay};
use crate::plan::work::Work;
use crate::world::{Denial, Present, Waiver};

/// The goal that an agent is pursuing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Holding {
    pub goal: GoalId,
    pub target: Binding,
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
    pub forced_on: Option<Binding>,
    pub holding: Option<Holding>,
    /// The goal of the agent's role or, with `only`, of the one that it bids for; and its target, if that is given.
    pub role: Option<(GoalId, i64)>,
}

impl Request {
    pub fn waiver_for(self, goal: GoalId) -> Waiver {
        match self {
            Request { forced_on: Some(target), only, .. } if only == Some(goal) => Waiver::Forced(target),
            Request { role: Some((own, target)), .. } if own == goal => self.waiver_in_role(goal, target),
            Request { holding: Some(holding), .. } if holding.goal == goal => Waiver::Holding(holding.target),
            _ => Waiver::None,
        }
    }

    #[cold]
    fn waiver_in_role(self, goal: GoalId, target: i64) -> Waiver {
        let held = self.holding.filter(|it| it.goal == goal).map_or(Binding::to(target), |it| it.target);
        match (self.only, target) {
            (Some(_), NONE) => Waiver::None,
            (Some(_), _) => Waiver::Offered(Binding::to(target)),
            (None, NONE) => Waiver::Holding(held),
            (None, _) => Waiver::Assigned(Binding { object: target, ..held }),
        }
    }

    /// The goal of the role that the agent has.
    #[inline]
    pub fn role_goal(self) -> Option<GoalId> {
        self.role.filter(|_| self.only.is_none()).map(|(goal, _)| goal)
    }
}

/// What a decision comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Go on with the running plan or, for a member with none, go no lower than its role. It holds the score to beat.
    Keep(i64),
    /// Its steps are these among [`Findings::steps`].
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

/// Makes decisions. Only `settings`, `progress` and `failures` bear on the next one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    pub settings: SearchSettings,
    /// Of the decision that is being made, if it began in an earlier tick.
    pub progress: Progress,
    /// Of the agent that is deciding.
    pub failures: Failures,
    pub findings: Findings,
    pub scratch: Scratch,
    /// Only while a decision is profiled.
    pub profiler: Option<Box<Profiler>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchSettings {
    pub work_limit: u32,
    /// A decision pauses after so much work, or before a piece of it that may take it past `most`.
    pub slice: u32,
    pub most: u32,
    pub premise: Premise,
    /// The agent has no plan, so it takes what there is while a search goes on.
    pub starts_early: bool,
    pub keeps_failures: bool,
    pub techniques: Techniques,
}

/// All that the latest decision found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// It came to a search that has paused, so its choice means nothing.
    pub is_pending: bool,
    /// A search has paused. Unless it is pending, its choice is the best so far.
    pub goes_on: bool,
    /// It has paused between two searches, or in a scan.
    pub(super) is_out_of_work: bool,
    /// Of every plan that it found.
    pub steps: Vec<PlanStep>,
    /// By goal.
    pub verdicts: Vec<Verdict>,
    pub work_done: Work,
    /// If it has paused for a piece of work that did not fit: the units that would have been enough.
    pub wanted: u32,
    /// The goal whose search took the most of that, and how much.
    pub dearest_goal: Option<(GoalId, Work)>,
    pub(super) refused: Vec<Denial>,
    /// By graph node, once it has been walked: nodes can have many parents.
    pub(super) walked: Vec<Option<Option<Choice>>>,
    /// The least score that a search which gave up has not ruled out.
    pub(super) unexplored: i64,
    pub(super) has_met_holding: bool,
    pub(super) goals_tried: u32,
    /// The goals' ways for which it doubled `nearest`, and how often.
    pub(super) widened: Vec<(usize, u32)>,
}

/// Buffers, so that a warm planner allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub replay: Replay,
    parents: Parents,
    pub(super) search: Search,
    pub(super) roots: Vec<Root>,
    pub(super) ranking: Vec<(i64, GoalId)>,
    /// The goals of the equal rank being compared, and those of their tasks that need a longer search.
    pub(super) rivals: Vec<GoalId>,
    pub(super) unfinished: Vec<(GoalId, usize)>,
    /// What the decision's searches did in earlier ticks.
    pub(super) earlier_work: u64,
    /// For the goal that is being tried.
    pub(super) waiver: Waiver,
    /// The best plan among the nearest candidates.
    pub(super) incumbent: Vec<PlanStep>,
    /// The latest answer came from a search made just now, whose candidates are still at hand.
    pub(super) is_fresh: bool,
    /// Under a budget, the tries that this tick's part of the decision has finished.
    pub(super) tries: Vec<FinishedTry>,
    /// The best plan of the decision's earlier rounds.
    pub(super) confirmed: Option<Confirmed>,
    /// In the rounds that ask where moves end: how many more questions they may ask.
    pub(super) ends_to_ask: Option<u32>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        SearchSettings {
            work_limit: DEFAULT_WORK_LIMIT,
            slice: u32::MAX,
            most: u32::MAX,
            premise: Premise::Present,
            starts_early: false,
            keeps_failures: false,
            techniques: Techniques::ALL,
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

impl Findings {
    pub(super) fn reset(&mut self, goals: usize) {
        self.steps.clear();
        self.widened.clear();
        (self.goals_tried, self.dearest_goal, self.wanted, self.is_out_of_work) = (0, None, 0, false);
        self.verdicts.clear();
        self.verdicts.resize(goals, Verdict::NotTried);
        (self.unexplored, self.has_met_holding, self.is_pending, self.goes_on) = (IMPOSSIBLE, false, false, false);
    }

    /// After so much work, a `piece` did not fit, unless it is nothing.
    pub(super) fn want(&mut self, done: Work, piece: Work) {
        if piece > Work::default() {
            self.wanted = ((done + piece).units_rounded_up() + 1).min(u32::MAX.into()) as u32;
        }
    }

    /// Whether the decision ended before it came to the running plan's goal.
    pub fn was_outranked(&self) -> bool {
        !self.has_met_holding
    }

    /// What it could not have because of claims, sorted.
    pub fn refused(&mut self) -> &[Denial] {
        self.refused.sort_unstable();
        self.refused.dedup();
        &self.refused
    }

    /// Whether it proved that nothing of the chosen rank scores less than this.
    pub fn has_ruled_out(&self, score: i64) -> bool {
        score <= self.unexplored
    }

    /// What a graph node passed up.
    pub fn choice_at(&self, node: usize) -> Option<&Choice> {
        self.walked.get(node)?.as_ref()?.as_ref()
    }
}

impl Planner {
    /// Whether a search has come as far as a ground task since this was last asked.
    pub fn take_has_lowered(&mut self) -> bool {
        std::mem::take(&mut self.scratch.search.has_lowered)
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
        let steps = &self.findings.steps[steps];
        let script = PlanToReplay { under_way, ..PlanToReplay::new(tasks.get(summary.task), summary.target, steps) };
        steps.iter().copied().zip(self.scratch.parents.of(present, &script).iter().copied())
    }
}
