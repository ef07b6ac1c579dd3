//! Makes a decision again, and goes through what it passed over.

use rustc_hash::FxHashSet;

use super::brevity::brief;
use super::catalog::Catalog;
use super::choices::{Choices, MAX_CANDIDATES, Shortlist};
use super::standing::{graph_path, standings};
use super::wiring::Wiring;
use super::wording;
use super::{DecisionRecord, FurtherLabels, Rejection};
use crate::geometry::distance;
use crate::ids::{Binding, GoalId};
use crate::model::Aim;
use crate::number;
use crate::plan::{Choice, PlanStep, Planner, Probe, Request, Tasks};
use crate::world::Present;
use crate::{Subject, WhyNot};

/// A test of a candidate.
type Sieve<'a> = &'a dyn Fn(Binding) -> bool;

/// How much searching goes into exact scores. Beyond it, a reason says "at least".
#[derive(Clone, Copy)]
pub(crate) struct InquiryLimits {
    each: u32,
    left: u32,
    /// Apart from the scores', so that neither can starve the other.
    left_for_blocks: u32,
}

impl InquiryLimits {
    /// For every rethink of a watched agent.
    pub const ROUTINE: InquiryLimits = InquiryLimits { each: 1500, left: 15_000, left_for_blocks: 5_000 };
    /// For one question from a person.
    pub const THOROUGH: InquiryLimits = InquiryLimits { each: 30_000, left: 500_000, left_for_blocks: 200_000 };
}

/// The plan that an agent has as it decides.
pub(crate) struct RunningPlan {
    pub task: usize,
    pub steps: Vec<PlanStep>,
    pub remaining_score: i64,
}

/// The plan that the decision took, or kept.
pub(super) struct Winner {
    pub goal: GoalId,
    pub task: usize,
    pub target: Binding,
    pub steps: Vec<PlanStep>,
    score: i64,
    /// For a kept plan, this is under its score by the margin.
    pub score_to_beat: i64,
    is_kept: bool,
    /// No search that could have beaten it gave up.
    is_proved: bool,
}

pub(super) struct Inquiry<'a, 'w> {
    pub present: &'a Present<'w>,
    pub tasks: &'a Tasks,
    pub catalog: &'a Catalog,
    pub planner: &'a mut Planner,
    pub request: Request,
    pub winner: Option<&'a Winner>,
    /// The goal that is being gone through.
    pub goal: GoalId,
    pub wiring: Option<Wiring<'a, 'w>>,
    limits: InquiryLimits,
    found: DecisionRecord,
    /// By rejection, to put the closest rival first.
    scores: Vec<i64>,
    latest_score: i64,
    seen: FxHashSet<(GoalId, Subject, Option<crate::OptionId>, Binding, String)>,
}

pub(crate) fn deliberate(
    present: &Present<'_>,
    tasks: &Tasks,
    planner: &mut Planner,
    request: Request,
    running: Option<RunningPlan>,
    limits: InquiryLimits,
) -> DecisionRecord {
    let choice = planner.choose(present, tasks, request);
    let winner = match (&choice, running.zip(request.holding)) {
        (Some(Choice::New(summary, steps)), _) => Some(Winner {
            goal: present.model.goal_ways[tasks.get(summary.task).goal_way].goal,
            task: summary.task,
            target: summary.target,
            steps: planner.findings.steps[steps.clone()].into(),
            score: summary.score,
            score_to_beat: summary.score,
            is_kept: false,
            is_proved: planner.findings.has_ruled_out(summary.score),
        }),
        (Some(Choice::Keep(score_to_beat)), Some((RunningPlan { task, steps, remaining_score }, holding))) => {
            Some(Winner {
                goal: holding.goal,
                task,
                target: holding.target,
                steps,
                score: remaining_score,
                score_to_beat: *score_to_beat,
                is_kept: true,
                is_proved: planner.findings.has_ruled_out(*score_to_beat),
            })
        }
        _ => None,
    };
    let standings = standings(present, planner, request, winner.as_ref());
    let graph_path = choice
        .zip(winner.as_ref())
        .filter(|_| request.only.is_none())
        .map(|(choice, winner)| graph_path(present, planner, &choice, winner.goal));
    let found = DecisionRecord {
        time: number::to_f64(present.world.now),
        graph_path: graph_path.unwrap_or_default(),
        ..DecisionRecord::default()
    };
    let catalog = &Catalog::default();
    let mut inquiry = Inquiry {
        present,
        tasks,
        catalog,
        planner,
        request,
        winner: winner.as_ref(),
        goal: GoalId::default(),
        wiring: None,
        limits,
        found,
        seen: FxHashSet::default(),
        scores: Vec::new(),
        latest_score: 0,
    };
    // The winner's alternatives matter most, so they come first and have the first call on the effort.
    let (first, others): (Vec<_>, Vec<_>) =
        standings.into_iter().partition(|(goal, _)| winner.as_ref().is_some_and(|winner| winner.goal == *goal));
    first.into_iter().chain(others).for_each(|(goal, standing)| inquiry.goal(goal, standing));
    inquiry.found
}

impl Inquiry<'_, '_> {
    pub fn reject(
        &mut self,
        subject: Subject,
        aim: Option<&Aim>,
        target: Binding,
        (reason, mut text): (WhyNot, String),
    ) {
        let (names, option) = (&self.present.model.names, aim.and_then(|aim| aim.option));
        // A candidate gets one reason, though each option of the goal comes to it. Other reasons may differ by kind.
        let distinction =
            if target == Binding::NONE && !matches!(reason, WhyNot::Unmet | WhyNot::Dearer) { &text } else { "" };
        if !self.seen.insert((self.goal, subject, option, target, distinction.into())) {
            return;
        }
        if let Some(words) = self.present.ask_why_not(subject, target, reason) {
            text = format!("{text}: {words}");
        }
        let rejection = Rejection {
            goal: names.goals.name(self.goal.index()).into(),
            action: if let Subject::Action(action) = subject {
                Some(names.actions.name(action.index()).into())
            } else {
                None
            },
            option: option.map(|option| names.options.name(option.index()).into()),
            target: self.present.world.label(target.object),
            with: aim.map(|aim| FurtherLabels::of(self.present.world, aim, target)).unwrap_or_default(),
            reason,
            text,
        };
        let score = if reason == WhyNot::Dearer { self.latest_score } else { i64::MAX };
        let is_sibling = |other: &Rejection| {
            (&other.goal, &other.action, &other.option) == (&rejection.goal, &rejection.action, &rejection.option)
        };
        let earlier = self.found.rejected.iter().zip(&self.scores).rev();
        let place =
            self.scores.len() - earlier.take_while(|(other, theirs)| is_sibling(other) && **theirs > score).count();
        self.found.rejected.insert(place, rejection);
        self.scores.insert(place, score);
    }

    /// Whether the goal that is being gone through has this reason already.
    pub fn has_said(&self, text: &str) -> bool {
        let name = self.present.model.names.goals.name(self.goal.index());
        self.found
            .rejected
            .iter()
            .rev()
            .take_while(|row| row.goal == name)
            .any(|row| row.action.is_none() && text.split("; ").all(|part| row.text.contains(part)))
    }

    pub fn reject_way(&mut self, aim: &Aim, target: Binding, reason: (WhyNot, String)) {
        self.reject(aim.subject, Some(aim), target, reason);
    }

    /// The nearest candidates, nearest first, and how many more there are.
    ///
    /// The tests are those of a [`Shortlist`], and count only if it has further targets.
    pub fn nearest_of(&self, aim: &Aim, is_open: Sieve<'_>, is_closed: Sieve<'_>) -> (Vec<Binding>, usize) {
        let (present, mut candidates) = (self.present, Vec::new());
        if !aim.further.is_empty() {
            let pool = Choices::of(present, aim).bindings(|_| true);
            return Shortlist { aim, is_open, is_closed, chosen: &[] }.of(present, pool);
        }
        present.for_each_target(aim, |target, at| candidates.push((distance(present.at, at).to_bits(), target)));
        let others = candidates.len().saturating_sub(MAX_CANDIDATES);
        if others > 0 {
            candidates.select_nth_unstable(MAX_CANDIDATES);
            candidates.truncate(MAX_CANDIDATES);
        }
        candidates.sort_unstable();
        (candidates.into_iter().map(|(_, target)| target).collect(), others)
    }

    /// The candidates to explain. If there are none, that is the reason.
    pub fn nearest_targets(&mut self, aim: &Aim, is_open: Sieve<'_>, is_closed: Sieve<'_>) -> Vec<Binding> {
        let (targets, others) = self.nearest_of(aim, is_open, is_closed);
        self.leave_unlisted(others);
        if targets.is_empty() {
            self.reject_way(aim, Binding::NONE, (WhyNot::NoTarget, wording::no_target(self.present, aim)));
        }
        targets
    }

    pub fn leave_unlisted(&mut self, candidates: usize) {
        self.found.unlisted = self.found.unlisted.saturating_add(candidates as u32);
    }

    /// The work that the next question about what blocks a goal may do.
    pub fn allowance(&self) -> u32 {
        self.limits.each.min(self.limits.left_for_blocks)
    }

    pub fn spend(&mut self, work: u32) {
        self.limits.left_for_blocks = self.limits.left_for_blocks.saturating_sub(work);
    }

    /// A decision for another view of the present, within what is left of the effort.
    pub fn decide_briefly(&mut self, present: &Present<'_>, request: Request) -> Option<Choice> {
        let usual = self.planner.settings;
        self.planner.settings.work_limit = self.limits.each.min(self.limits.left);
        let choice = self.planner.choose(present, self.tasks, request);
        self.planner.settings = usual;
        self.limits.left = self.limits.left.saturating_sub(self.planner.findings.work_done.whole_units() as u32);
        choice
    }

    /// What such a decision passes over.
    pub fn rejections_of(&mut self, present: &Present<'_>, request: Request) -> Vec<Rejection> {
        let (each, left_for_blocks) = (self.limits.each, self.allowance());
        self.spend(left_for_blocks / 4);
        deliberate(
            present,
            self.tasks,
            self.planner,
            request,
            None,
            InquiryLimits { each, left: each, left_for_blocks },
        )
        .rejected
    }

    /// The best score for a goal's candidate, among the plans that use a way on a target if that is given.
    pub fn probe(&mut self, task: usize, target: Binding, must_use: Option<(usize, Binding)>) -> Probe {
        let work = self.limits.each.min(self.limits.left);
        let (probe, spent) = self.planner.probe(self.present, self.tasks.get(task), target, must_use, work);
        self.latest_score = if let Probe::Score(score) | Probe::AtLeast(score) = probe { score } else { i64::MAX };
        self.limits.left = self.limits.left.saturating_sub(spent);
        probe
    }
}

impl Winner {
    /// Why a rival of equal rank lost. `whose` starts a sentence about its score. `None` if it has no plan.
    pub fn beat(&self, probe: Probe, whose: &str) -> Option<(WhyNot, String)> {
        let (score, at_least) = match probe {
            Probe::NoPlan => return None,
            _ if self.score_to_beat == i64::MIN => {
                return Some((WhyNot::Outranked, "only a goal of higher rank can replace the running plan now".into()));
            }
            Probe::Score(score) if score >= self.score_to_beat => (score, ""),
            Probe::AtLeast(score) if score >= self.score_to_beat || self.is_proved => {
                (score.max(self.score_to_beat), "at least ")
            }
            Probe::Score(_) | Probe::AtLeast(_) => return Some(wording::gave_up()),
        };
        let remaining = if self.is_kept { " remaining" } else { "" };
        let close = match (score.cmp(&self.score), at_least) {
            (std::cmp::Ordering::Less, _) => ", which does not clear the switch_margin",
            (std::cmp::Ordering::Equal, "") => ", a tie",
            _ => "",
        };
        Some((
            WhyNot::Dearer,
            format!("{whose} score is {at_least}{} against {}{remaining}{close}", brief(score), brief(self.score)),
        ))
    }
}
