//! Makes decisions ahead of their turn, on other threads.
//!
//! Agents still act one at a time. Each takes its speculative plan only if it asks the same question and all that
//! the speculative plan read is unchanged, and otherwise decides again. So threads change no event.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Runtime;
use super::actor::request_in_role;
use super::sleep::Validity;
use super::state::Agent;
use crate::plan::{Choice, Findings, PlanStep, Planner, Request, SearchSettings};
use crate::world::{CLAIMS, ClaimsRead, KeptAnswers, Memo, Present, World};
use crate::{AgentId, Domain, Game, Jobs};

/// A larger batch has fewer waits for threads, and more speculative plans that earlier agents spoil.
pub(super) const BATCH: usize = 256;

/// The threads for one tick.
#[derive(Clone, Copy)]
pub(super) struct Threads<'a> {
    pub jobs: &'a dyn Jobs,
    pub game: &'a (dyn Game + Sync),
}

#[derive(Debug, Default)]
pub(super) struct SpeculativePlan {
    /// `None` if there is no speculative plan.
    asked: Option<(AgentId, Request)>,
    pub validity: Validity,
    claims: ClaimsRead,
    pub choice: Option<Choice>,
    pub findings: Findings,
    pub answers: KeptAnswers,
    /// Of the agent's answers, when they were copied.
    serial: u64,
}

/// Buffers. A copy of a runtime starts with none.
#[derive(Debug, Default)]
pub(super) struct Speculation {
    /// By place in the batch.
    made: Vec<Mutex<SpeculativePlan>>,
    /// By job.
    workers: Vec<Mutex<WorkerScratch>>,
    /// For the agent whose turn it is.
    pub next: SpeculativePlan,
}

#[derive(Debug, Default)]
struct WorkerScratch {
    planner: Planner,
    memo: Memo,
    steps: Vec<PlanStep>,
}

impl Clone for Speculation {
    fn clone(&self) -> Self {
        Speculation::default()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speculation {
    pub fn load(&mut self, place: usize) {
        self.next.asked = None;
        std::mem::swap(&mut self.next, self.made[place].get_mut().unwrap_or_else(PoisonError::into_inner));
    }
}

impl SpeculativePlan {
    /// Whether deciding now would come to just this. A speculative plan is good for one try.
    pub fn take_if_right(&mut self, world: &World, agent: AgentId, request: Request, answers: &KeptAnswers) -> bool {
        // Claims change all the time, so each is looked at.
        let mut validity = self.validity;
        validity.topics &= !CLAIMS;
        self.asked.take_if(|(whose, _)| *whose == agent) == Some((agent, request))
            && validity.is_undisturbed(world, agent)
            && self.serial == answers.serial()
            && self.claims.still_hold(world, agent)
    }

    pub fn discard(&mut self) {
        self.asked = None;
    }
}

impl Runtime {
    pub(super) fn speculate(&mut self, threads: Threads<'_>, batch: &[(u64, AgentId)]) {
        let Speculation { made, workers, .. } = &mut self.speculation;
        let jobs = threads.jobs.threads().clamp(1, batch.len().max(1));
        made.resize_with(BATCH, Mutex::default);
        workers.resize_with(workers.len().max(jobs), Mutex::default);
        made.iter_mut().for_each(|speculative| speculative.get_mut().unwrap_or_else(PoisonError::into_inner).discard());
        let (domain, world, agents, next) = (&self.domain, &self.world, &self.agents, AtomicUsize::new(0));
        let (settings, game) = (
            SearchSettings {
                slice: self.budget.first_slice(),

                most: self.budget.first_slice(),
                keeps_failures: true,
                ..self.planner.settings
            },
            threads.game,
        );
        threads.jobs.run(jobs, &|job| {
            let Some(mut worker) = workers.get(job).map(lock) else { return };
            worker.planner.settings = settings;
            while let Some(((_, agent), speculative)) =
                Some(next.fetch_add(1, Ordering::Relaxed)).and_then(|place| batch.get(place).zip(made.get(place)))
            {
                worker.speculate(domain, world, game, (*agent, &agents[agent.0]), &mut lock(speculative));
            }
        });
    }
}

impl WorkerScratch {
    fn speculate(
        &mut self,
        domain: &Domain,
        world: &World,
        game: &dyn Game,
        (id, Agent { course, answers, .. }): (AgentId, &Agent),
        speculative: &mut SpeculativePlan,
    ) {
        let has_deferred = world.deferred(id).next().is_some();
        if course.rare.order.is_some()
            || course.rare.progress.is_some()
            || !course.rare.failures.is_empty()
            || has_deferred
        {
            return;
        }
        speculative.answers.clone_from(answers);
        self.memo.begin_decision(&mut speculative.answers, world.now);
        let present = Present::new(world, Some(id), game, &mut speculative.answers, &mut self.memo);
        let remaining_score =
            course.price_rest(&present, &domain.tasks, &mut self.planner.scratch.replay, &mut self.steps);
        let holding = remaining_score.and_then(|score| course.holding(&domain.model, &domain.tasks, world, id, score));
        if holding.is_none() && !course.is_idle() {
            return;
        }

        // The agent's own check may ask other sensors than that one did.
        speculative.answers.clone_from(answers);
        self.memo.begin_decision(&mut speculative.answers, world.now);
        self.memo.reads.claims = Some(std::mem::take(&mut speculative.claims));
        self.memo.reads.reset();
        let (request, present) = (
            request_in_role(world, id, Request { holding, ..Request::default() }),
            Present::new(world, Some(id), game, &mut speculative.answers, &mut self.memo),
        );
        speculative.choice = self.planner.choose(&present, &domain.tasks, request);
        std::mem::swap(&mut self.planner.findings, &mut speculative.findings);
        // Only the agent's own turn can keep what a search leaves behind.
        let is_whole = !speculative.findings.goes_on && self.planner.failures.is_empty();
        // Under a budget, a long search takes its turns by what is left of the tick.
        let is_whole = !(self.planner.take_has_lowered() && self.planner.settings.slice < u32::MAX) && is_whole;
        (self.planner.progress, self.planner.failures) = Default::default();
        self.memo.paths.askers.clear();
        (speculative.validity, speculative.serial) = (Validity::begin(world, id), answers.serial());
        (speculative.validity.until, speculative.validity.topics) = (self.memo.reads.until, self.memo.reads.topics);
        speculative.claims = self.memo.reads.claims.take().unwrap_or_default();
        speculative.asked = is_whole.then_some((id, request));
    }
}
