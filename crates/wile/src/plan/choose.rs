//! Chooses a goal: by priority and then score, or by the behavior graph.
//!
//! A running plan takes part as one more contender for its goal, so "is there something better?"
//! and "what now?" are the same walk.

use super::roots::find_roots;
use super::search::{Answer, Effort, Limits};
use super::simulate::Simulator;
use super::task::Tasks;
use super::{Choice, IMPOSSIBLE, Planner, Request, Summary, Verdict};
use crate::ids::{GoalId, NONE};
use crate::model::Child;
use crate::world::Present;

/// Rivals first get this share of the limit, so that one hard search does not hide an easy answer.
pub(super) const FIRST_TRY_SHARE: u32 = 64;
/// A goal whose running plan could not be proved best gets this share: a proof would most likely fail again.
const SECOND_LOOK_SHARE: u32 = 256;

/// One decision's inputs.
#[derive(Clone, Copy)]
struct Occasion<'a, 'w> {
    present: &'a Present<'w>,
    tasks: &'a Tasks,
    request: Request,
}

impl Planner {
    /// `None` means that no goal has a plan, and that the graph no longer leads to a held one.
    pub fn choose(&mut self, present: &Present<'_>, tasks: &Tasks, request: Request) -> Option<Choice> {
        let model = present.model;
        self.steps.clear();
        self.search.finder.refused.clear();
        self.widened.clear();
        self.verdicts.clear();
        self.verdicts.resize(model.names.goals.len(), Verdict::NotTried);
        (self.unexplored, self.has_met_holding, self.is_pending) = (IMPOSSIBLE, false, false);
        self.search.work_done = 1 + model.names.goals.len() as u64 / 4;
        let occasion = Occasion { present, tasks, request };
        let mut choice = match (request.only, model.types[present.mind.ty.index()].graph) {
            (Some(goal), _) => self.best_among(occasion, [goal], None),
            (None, Some(root)) => {
                self.walked.clear();
                self.walked.resize(model.graph.len(), None);
                self.walk(occasion, root)
            }
            (None, None) => self.by_priority(occasion),
        };
        if let Some(Choice::New(summary, _)) = &mut choice {
            summary.optimal = summary.score <= self.unexplored;
        }
        choice
    }

    fn by_priority(&mut self, occasion: Occasion<'_, '_>) -> Option<Choice> {
        let present = occasion.present;
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.clear();
        for goal in present.model.names.goals.ids::<GoalId>() {
            let Some(way) = present.goal_ways(goal).first() else { continue };
            let held = occasion.request.holding.filter(|holding| holding.goal == goal);
            if held.is_some()
                || way.priority.as_constant().is_some()
                || present.goal_ways(goal).iter().any(|way| present.barrier(&way.aim).is_none())
            {
                let priority = present.eval(&way.priority, NONE);
                ranking.push((-held.map_or(priority, |holding| holding.rank(way, priority)), goal));
            }
            self.charge(goal, present);
        }
        ranking.sort_unstable_by_key(|(priority, goal)| (*priority, goal.index()));
        let choice = ranking.chunk_by(|a, b| a.0 == b.0).find_map(|equals| {
            self.note_outranking_doubt();
            self.best_among(occasion, equals.iter().map(|(_, goal)| *goal), None)
        });
        self.ranking = ranking;
        choice
    }

    /// A higher goal that gave up might have had a plan, so nothing below it is proved best.
    fn note_outranking_doubt(&mut self) {
        if self.unexplored < IMPOSSIBLE {
            self.unexplored = i64::MIN;
        }
    }

    fn walk(&mut self, occasion: Occasion<'_, '_>, index: usize) -> Option<Choice> {
        if let Some(choice) = &self.walked[index] {
            return choice.clone();
        }
        let node = &occasion.present.model.graph[index];
        let choice = if !occasion.present.all_hold(&node.holds_while, NONE) {
            None
        } else if node.ranked {
            node.children.iter().find_map(|child| {
                self.note_outranking_doubt();
                match *child {
                    Child::Node(child) => self.walk(occasion, child),
                    Child::Goal(goal) => self.best_among(occasion, [goal], None),
                }
            })
        } else {
            let of_nodes = node
                .children
                .iter()
                .filter_map(|child| if let Child::Node(child) = child { self.walk(occasion, *child) } else { None });
            let best = of_nodes.min_by_key(|choice| (choice.score(), matches!(choice, Choice::New(..))));
            self.best_among(
                occasion,
                node.children.iter().filter_map(|child| if let Child::Goal(goal) = child { Some(*goal) } else { None }),
                best,
            )
        };
        self.walked[index] = Some(choice.clone());
        choice
    }

    /// The lowest score among goals of equal rank, and `best`.
    fn best_among(
        &mut self,
        occasion: Occasion<'_, '_>,
        goals: impl IntoIterator<Item = GoalId>,
        mut best: Option<Choice>,
    ) -> Option<Choice> {
        let Occasion { present, tasks, request } = occasion;
        self.rivals.clear();
        self.rivals.extend(goals);
        if let Some(holding) = request.holding.filter(|holding| self.rivals.contains(&holding.goal)) {
            self.has_met_holding = true;
            best =
                best.filter(|best| best.score() < holding.score_to_beat).or(Some(Choice::Keep(holding.score_to_beat)));
        }
        let is_contested = self.rivals.len() > 1 || self.rivals.iter().any(|goal| present.goal_ways(*goal).len() > 1);
        let in_full = (self.work_limit, Effort::Full);
        self.unfinished.clear();
        for rival in 0..self.rivals.len() {
            let goal = self.rivals[rival];
            let work = match request.holding {
                Some(held) if held.goal == goal && !held.is_optimal => {
                    (self.work_limit / SECOND_LOOK_SHARE, Effort::Brief)
                }
                _ if is_contested => (self.work_limit / FIRST_TRY_SHARE, Effort::ExactOnly),
                _ => in_full,
            };
            for task in tasks.of(present.model, present.mind.ty, goal) {
                match self.try_task(occasion, goal, task, work, &mut best) {
                    Some(_) if work.1 == Effort::ExactOnly => self.unfinished.push((goal, task)),
                    Some(unexplored) => self.unexplored = self.unexplored.min(unexplored),
                    None => {}
                }
            }
        }
        for retry in 0..self.unfinished.len() {
            let (goal, task) = self.unfinished[retry];
            if let Some(unexplored) = self.try_task(occasion, goal, task, in_full, &mut best) {
                self.unexplored = self.unexplored.min(unexplored);
            }
        }
        best
    }

    fn note(&mut self, goal: GoalId, verdict: Verdict) {
        self.verdicts[goal.index()] = self.verdicts[goal.index()].max(verdict);
    }

    /// Searches one way of a goal for a plan that beats `best`. If it gives up, says what it has not ruled out.
    fn try_task(
        &mut self,
        occasion: Occasion<'_, '_>,
        goal: GoalId,
        task: usize,
        (work, effort): (u32, Effort),
        best: &mut Option<Choice>,
    ) -> Option<i64> {
        if self.is_pending {
            return None;
        }
        let sim = Simulator { task: occasion.tasks.get(task), present: occasion.present };
        let waiver = occasion.request.waiver_for(goal);
        find_roots(sim, waiver, &mut self.search.finder, &mut self.roots);
        if self.roots.is_empty() {
            self.note(goal, Verdict::NoCandidate);
            self.charge(goal, sim.present);
            return None;
        }
        let cutoff = best.as_ref().map_or(IMPOSSIBLE, Choice::score);
        let (limits, were_roots_cut) = (Limits { cutoff, work, effort, slice: self.slice }, self.search.finder.was_cut);
        let mut answer = self.solve(sim, task, limits);
        // A goal that is held has a plan.
        if sim.task.has_nearest
            && answer == Answer::NOTHING
            && occasion.request.holding.is_none_or(|holding| holding.goal != goal)
        {
            answer = self.widen(sim, task, waiver, limits, were_roots_cut);
        }
        self.charge(goal, sim.present);
        if answer.is_paused {
            self.is_pending = true;
        } else if let Some(found) = answer.found {
            let summary = Summary {
                task,
                target: self.roots[found.root].target,
                cost: found.cost,
                score: found.score,
                optimal: true,
            };
            *best = Some(Choice::New(summary, self.steps.len()..self.steps.len() + self.search.steps.len()));
            self.steps.extend_from_slice(&self.search.steps);
            self.note(goal, Verdict::Planned);
        } else if answer.unexplored.is_none() {
            self.note(goal, if best.is_some() { Verdict::Beaten } else { Verdict::Unreachable });
        } else if answer.has_fallback || effort == Effort::Brief {
            self.note(goal, Verdict::Beaten);
        } else if effort == Effort::Full {
            self.note(goal, Verdict::GaveUp);
        }
        answer.unexplored
    }
}
