//! Chooses a goal: by priority and then score, or by the behavior graph.
//!
//! A running plan takes part as one more contender for its goal, so "is there something better?"
//! and "what now?" are the same walk.

use super::planner::{Choice, Planner, Request, Scratch, Verdict};
use super::slicing::Purpose;
use crate::ids::{Binding, GoalId};
use crate::model::Child;
use crate::number::LIMIT;
use crate::plan::ground::find_open_roots;
use crate::plan::search::{Answer, Limits};
use crate::plan::step::{IMPOSSIBLE, Summary};
use crate::plan::task::Tasks;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;
use crate::world::Present;

/// Rivals first get this share of the limit, so that one hard search does not hide an easy answer.
pub(super) const FIRST_TRY_SHARE: u32 = 64;
/// A goal whose running plan could not be proved best gets this share: a proof would most likely fail again.
const SECOND_LOOK_SHARE: u32 = 256;
/// A full search leaves this share for each goal that has not been tried, and at most half for them all.
const RESERVED_SHARE: u32 = 128;

const WORK_OF_A_DECISION: Work = Work::parts(8);
const WORK_OF_A_GOAL: Work = Work::parts(3);

/// One decision's inputs.
#[derive(Clone, Copy)]
struct DecisionInputs<'a, 'w> {
    present: &'a Present<'w>,
    tasks: &'a Tasks,
    request: Request,
}

impl DecisionInputs<'_, '_> {
    #[inline]
    fn is_for_role(self, choice: &Choice) -> bool {
        self.request.role_goal().is_some_and(|own| match choice {
            Choice::Keep(_) => true,
            Choice::New(summary, _) => self.present.model.goal_ways[self.tasks.get(summary.task).goal_way].goal == own,
        })
    }
}

impl Planner {
    /// `None` means that no goal has a plan, and that the graph no longer leads to a held one.
    #[inline]
    pub fn choose(&mut self, present: &Present<'_>, tasks: &Tasks, request: Request) -> Option<Choice> {
        match present.has_paths() {
            true => self.choose_lazily(present, tasks, request),
            false => self.choose_once(present, tasks, request, (Work::default(), 0)),
        }
    }

    /// Earlier rounds of the decision have done some work in this tick, and so many units before.
    pub(super) fn choose_once(
        &mut self,
        present: &Present<'_>,
        tasks: &Tasks,
        request: Request,
        (in_this_tick, before): (Work, u64),
    ) -> Option<Choice> {
        let model = present.model;
        self.findings.reset(model.names.goals.len());
        self.scratch.search.finder.refused.clear();
        present.reads.objects_visited.set(0);
        self.scratch.search.work_done = in_this_tick + WORK_OF_A_DECISION + WORK_OF_A_GOAL * model.names.goals.len();
        (self.scratch.search.finder.work, self.scratch.earlier_work) = (Work::default(), before);
        let may_pause = self.settings.slice < u32::MAX || !self.progress.is_empty();
        if may_pause {
            self.take_up_progress(present);
        }
        let inputs = DecisionInputs { present, tasks, request };
        let mut choice = match (request.only, model.types[present.blackboard.ty.index()].graph) {
            (Some(goal), _) => self.best_among(inputs, [goal], None),
            (None, Some(root)) => {
                self.findings.walked.clear();
                self.findings.walked.resize(model.graph.len(), None);
                self.walk(inputs, root)
            }
            (None, None) => self.by_priority(inputs),
        };
        if let Some(Choice::New(summary, _)) = &mut choice {
            summary.optimal = summary.score <= self.findings.unexplored;
        }
        if self.findings.goes_on {
            self.findings.is_pending |= choice.is_none();
        }
        if may_pause {
            self.keep_progress();
        }
        self.findings.work_done = self.scratch.search.work();
        std::mem::swap(&mut self.findings.refused, &mut self.scratch.search.finder.refused);
        choice
    }

    fn by_priority(&mut self, inputs: DecisionInputs<'_, '_>) -> Option<Choice> {
        let present = inputs.present;
        let mut ranking = std::mem::take(&mut self.scratch.ranking);
        ranking.clear();
        for goal in present.model.names.goals.ids::<GoalId>() {
            let ways @ [way, ..] = present.goal_ways(goal) else { continue };
            let held = inputs.request.holding.filter(|holding| holding.goal == goal);
            if held.is_some()
                || inputs.request.role_goal() == Some(goal)
                || way.priority.as_constant().is_some()
                || ways.iter().any(|way| present.barrier(&way.aim).is_none())
            {
                let priority = present.eval(&way.priority, Binding::NONE);
                ranking.push((-held.map_or(priority, |holding| holding.rank(way, priority)), goal));
            }
            self.charge(goal, present);
        }
        ranking.sort_unstable_by_key(|(priority, goal)| (*priority, goal.index()));
        let choice = ranking.chunk_by(|a, b| a.0 == b.0).find_map(|equals| {
            self.note_outranking_doubt();
            self.best_among(inputs, equals.iter().map(|(_, goal)| *goal), None)
        });
        self.scratch.ranking = ranking;
        choice
    }

    /// A higher goal that gave up might have had a plan, so nothing below it is proved best.
    fn note_outranking_doubt(&mut self) {
        if self.findings.unexplored < IMPOSSIBLE {
            self.findings.unexplored = i64::MIN;
        }
    }

    fn walk(&mut self, inputs: DecisionInputs<'_, '_>, index: usize) -> Option<Choice> {
        if let Some(choice) = &self.findings.walked[index] {
            return choice.clone();
        }
        let node = &inputs.present.model.graph[index];
        let choice = if !inputs.present.all_hold(&node.holds_while, Binding::NONE) {
            None
        } else if node.ranked {
            node.children.iter().find_map(|child| {
                self.note_outranking_doubt();
                match *child {
                    Child::Node(child) => self.walk(inputs, child),
                    Child::Goal(goal) => self.best_among(inputs, [goal], None),
                }
            })
        } else {
            let of_nodes = node
                .children
                .iter()
                .filter_map(|child| if let Child::Node(child) = child { self.walk(inputs, *child) } else { None });
            let best = of_nodes.min_by_key(|it| (!inputs.is_for_role(it), it.score(), matches!(it, Choice::New(..))));
            self.best_among(
                inputs,
                node.children.iter().filter_map(|child| if let Child::Goal(goal) = child { Some(*goal) } else { None }),
                best,
            )
        };
        self.findings.walked[index] = Some(choice.clone());
        choice
    }

    /// The lowest score among goals of equal rank, and `best`.
    #[inline]
    fn best_among(
        &mut self,
        inputs: DecisionInputs<'_, '_>,
        goals: impl IntoIterator<Item = GoalId>,
        best: Option<Choice>,
    ) -> Option<Choice> {
        self.scratch.rivals.clear();
        self.scratch.rivals.extend(goals);
        if inputs.present.model.has_jobs() {
            self.best_beside_jobs(inputs, best)
        } else {
            self.best_rival(inputs, best)
        }
    }

    /// A role's goal is only for those who have the role, and they leave it only for a goal of higher rank.
    #[inline(never)]
    fn best_beside_jobs(&mut self, inputs: DecisionInputs<'_, '_>, best: Option<Choice>) -> Option<Choice> {
        let (model, request) = (inputs.present.model, inputs.request);
        match request.role_goal() {
            _ if best.as_ref().is_some_and(|best| inputs.is_for_role(best)) => best,
            Some(own) if self.scratch.rivals.contains(&own) => {
                self.scratch.rivals.retain(|goal| *goal == own);
                self.best_rival(inputs, None).or(Some(Choice::Keep(i64::MIN)))
            }
            _ => {
                self.scratch.rivals.retain(|goal| request.only.is_some() || !model.is_for_jobs(*goal));
                self.best_rival(inputs, best)
            }
        }
    }

    fn best_rival(&mut self, inputs: DecisionInputs<'_, '_>, mut best: Option<Choice>) -> Option<Choice> {
        let DecisionInputs { present, tasks, request } = inputs;
        self.findings.goals_tried += self.scratch.rivals.len() as u32;
        if self.scratch.confirmed.is_some() {
            self.offer_confirmed(&mut best);
        }
        if let Some(holding) = request.holding.filter(|holding| self.scratch.rivals.contains(&holding.goal)) {
            self.findings.has_met_holding = true;
            best =
                best.filter(|best| best.score() < holding.score_to_beat).or(Some(Choice::Keep(holding.score_to_beat)));
        }
        self.scratch.unfinished.clear();
        for rival in 0..self.scratch.rivals.len() {
            let goal = self.scratch.rivals[rival];
            let ways = tasks.of(present.model, present.blackboard.ty, goal);
            let purpose = match request.holding {
                Some(held) if held.goal == goal && !held.is_optimal => Purpose::SecondLook,
                _ if self.scratch.rivals.len() > 1 || ways.len() > 1 => Purpose::FirstTry,
                _ => Purpose::Full,
            };
            for task in ways {
                match self.try_task(inputs, goal, task, purpose, &mut best) {
                    Some(_) if purpose == Purpose::FirstTry => self.scratch.unfinished.push((goal, task)),
                    Some(unexplored) => self.findings.unexplored = self.findings.unexplored.min(unexplored),
                    None => {}
                }
            }
        }
        self.scratch.unfinished.reverse();
        while let Some((goal, task)) = self.scratch.unfinished.pop() {
            if let Some(unexplored) = self.try_task(inputs, goal, task, Purpose::Full, &mut best) {
                self.findings.unexplored = self.findings.unexplored.min(unexplored);
            }
        }
        best
    }

    /// Of the limit, which bounds the whole decision.
    pub(super) fn work_left(&self) -> u32 {
        u64::from(self.settings.work_limit)
            .saturating_sub(self.scratch.search.work().whole_units() + self.scratch.earlier_work) as u32
    }

    /// Rivals that need a full search share what there is alike.
    fn work_for(&self, purpose: Purpose, request: Request) -> u32 {
        let (limit, left, goals) = (self.settings.work_limit, self.work_left(), self.findings.verdicts.len() as u32);
        match purpose {
            Purpose::Full => {
                let untried = if request.only.is_some() { 0 } else { goals.saturating_sub(self.findings.goals_tried) };
                let reserved = untried * (limit / RESERVED_SHARE.max(2 * goals));
                left.saturating_sub(reserved).max(left / (untried + 1)) / (1 + self.scratch.unfinished.len() as u32)
            }
            Purpose::SecondLook => left.min(limit / SECOND_LOOK_SHARE),
            Purpose::FirstTry | Purpose::Widened(_) | Purpose::Nearby(_) => left.min(limit / FIRST_TRY_SHARE),
        }
    }

    pub(super) fn note(&mut self, goal: GoalId, verdict: Verdict) {
        self.findings.verdicts[goal.index()] = self.findings.verdicts[goal.index()].max(verdict);
    }

    /// Says whether `nearest` left some out. `None` if there are none.
    #[inline]
    pub(super) fn find_roots(&mut self, sim: Simulator<'_, '_>) -> Option<bool> {
        self.pace_scans();
        let Scratch { search, roots, waiver, .. } = &mut self.scratch;
        find_open_roots(sim, *waiver, &mut search.finder, roots);
        (!roots.is_empty()).then_some(search.finder.cut_at.is_some())
    }

    /// Searches one way of a goal for a plan that beats `best`. If it gives up, says what it has not ruled out.
    fn try_task(
        &mut self,
        inputs: DecisionInputs<'_, '_>,
        goal: GoalId,
        task: usize,
        purpose: Purpose,
        best: &mut Option<Choice>,
    ) -> Option<i64> {
        if self.findings.is_pending {
            return None;
        }
        let sim = Simulator { task: inputs.tasks.get(task), present: inputs.present };
        let (waiver, work_before) = (inputs.request.waiver_for(goal), self.scratch.search.work());
        if inputs.present.goal_barrier(&sim.goal().aim, waiver).is_some() {
            self.note(goal, Verdict::NoCandidate);
            self.charge(goal, sim.present);
            return None;
        }
        self.scratch.waiver = waiver;
        // A plan that nothing may replace has a score that is no number to reckon with.
        let (cutoff, request) = (best.as_ref().map_or(IMPOSSIBLE, Choice::score).max(-LIMIT), inputs.request);
        let first_unasked = self.scratch.search.finder.unasked.len();
        let search = |planner: &mut Planner| {
            // A goal that is held has a plan.
            let may_widen = sim.task.has_nearest && request.holding.is_none_or(|holding| holding.goal != goal);
            let limits = |planner: &Planner| {
                Limits::without_pauses(cutoff, planner.work_for(purpose, request), planner.settings.techniques)
            };
            if planner.has_large_kinds(sim) {
                let answer = planner.search_outward(sim, task, purpose, limits(planner));
                if !(may_widen && answer == Some(Answer::NOTHING)) {
                    return answer;
                }
            }
            let were_roots_cut = planner.find_roots(sim)?;
            let limits = limits(planner);
            let answer = planner.solve(sim, task, purpose, limits);
            Some(if may_widen && answer == Answer::NOTHING {
                planner.widen(sim, task, limits, were_roots_cut)
            } else {
                answer
            })
        };
        let answer = self.asking_ends(sim, |planner| planner.unless_settled(sim, (task, purpose), cutoff, search));
        self.scratch.search.work_done += Work::of_aggregates(sim.present);
        if self.scratch.search.finder.unasked.len() > first_unasked {
            self.keep_unasked_that_matter(
                sim,
                first_unasked,
                answer.and_then(|it| it.found).map_or(cutoff, |it| it.score),
            );
        }
        self.charge(goal, sim.present);
        let work = self.scratch.search.work() - work_before;
        if self.findings.dearest_goal.is_none_or(|(_, most)| most < work) {
            self.findings.dearest_goal = Some((goal, work));
        }
        let Some(answer) = answer else {
            self.note(goal, Verdict::NoCandidate);
            return None;
        };
        if answer.is_paused {
            self.findings.is_pending = true;
        } else if let Some(found) = answer.found {
            let summary = Summary {
                task,
                target: self.scratch.roots[found.root].target,
                cost: found.cost,
                score: found.score,
                optimal: true,
            };
            *best = Some(Choice::New(
                summary,
                self.findings.steps.len()..self.findings.steps.len() + self.scratch.search.steps.len(),
            ));
            self.findings.steps.extend_from_slice(&self.scratch.search.steps);
            self.note(goal, Verdict::Planned);
        } else if answer.unexplored.is_none() {
            self.note(goal, if best.is_some() { Verdict::Beaten } else { Verdict::Unreachable });
        } else if answer.has_any_plan || purpose == Purpose::SecondLook {
            self.note(goal, Verdict::Beaten);
        } else if purpose == Purpose::Full {
            self.note(goal, Verdict::GaveUp);
        }
        answer.unexplored
    }
}
