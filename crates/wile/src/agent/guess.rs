//! Makes decisions ahead of their turn, on other threads.
//!
//! Agents still act one at a time. Each takes its guess only if it asks the same question and all that
//! the guess read is unchanged, and otherwise decides again. So threads change no event.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Runtime;
use super::rest::Rest;
use super::state::Agent;
use crate::plan::{Choice, Findings, PlanStep, Planner, Request};
use crate::world::{CLAIMS, KeptAnswers, Memo, Present, World};
use crate::{AgentId, Domain, Game, Jobs, ObjectId};

/// A larger batch has fewer waits for threads, and more guesses that earlier agents spoil.
pub(super) const BATCH: usize = 256;

/// The threads for one tick.
#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub jobs: &'a dyn Jobs,
    pub game: &'a (dyn Game + Sync),
}

#[derive(Debug, Default)]
pub(super) struct Guess {
    /// `None` if there is no guess.
    asked: Option<(AgentId, Request)>,
    pub rest: Rest,
    claims: Vec<(ObjectId, bool)>,
    pub choice: Option<Choice>,
    pub findings: Findings,
    pub answers: KeptAnswers,
}

/// Buffers. A copy of a runtime starts with none.
#[derive(Debug, Default)]
pub(super) struct Guesses {
    /// By place in the batch.
    made: Vec<Mutex<Guess>>,
    /// By job.
    desks: Vec<Mutex<Desk>>,
    /// For the agent whose turn it is.
    pub next: Guess,
}

#[derive(Debug, Default)]
struct Desk {
    planner: Planner,
    memo: Memo,
    steps: Vec<PlanStep>,
}

impl Clone for Guesses {
    fn clone(&self) -> Self {
        Guesses::default()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Guesses {
    pub fn bring_up(&mut self, place: usize) {
        self.next.asked = None;
        std::mem::swap(&mut self.next, self.made[place].get_mut().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Guess {
    /// Whether deciding now would come to just this. A guess is good for one try.
    pub fn take_if_right(&mut self, world: &World, agent: AgentId, request: Request) -> bool {
        // Claims change all the time, so each is looked at.
        let mut rest = self.rest;
        rest.topics &= !CLAIMS;
        self.asked.take_if(|(whose, _)| *whose == agent) == Some((agent, request))
            && rest.is_undisturbed(world, agent)
            && self.claims.iter().all(|(object, was_free)| world.is_available(agent, *object) == *was_free)
    }

    pub fn discard(&mut self) {
        self.asked = None;
    }
}

impl Runtime {
    pub(super) fn guess(&mut self, crew: Crew<'_>, batch: &[(u64, AgentId)]) {
        let Guesses { made, desks, .. } = &mut self.guesses;
        let jobs = crew.jobs.threads().clamp(1, batch.len().max(1));
        made.resize_with(BATCH, Mutex::default);
        desks.resize_with(desks.len().max(jobs), Mutex::default);
        made.iter_mut().for_each(|guess| guess.get_mut().unwrap_or_else(PoisonError::into_inner).discard());
        let (domain, world, agents, next) = (&self.domain, &self.world, &self.agents, AtomicUsize::new(0));
        let (settings, game) = ((self.planner.work_limit, self.budget.first_slice()), crew.game);
        crew.jobs.run(jobs, &|job| {
            let Some(mut desk) = desks.get(job).map(lock) else { return };
            (desk.planner.work_limit, desk.planner.slice) = settings;
            while let Some(((_, agent), guess)) =
                Some(next.fetch_add(1, Ordering::Relaxed)).and_then(|place| batch.get(place).zip(made.get(place)))
            {
                desk.guess(domain, world, game, (*agent, &agents[agent.0]), &mut lock(guess));
            }
        });
    }
}

impl Desk {
    fn guess(
        &mut self,
        domain: &Domain,
        world: &World,
        game: &dyn Game,
        (id, Agent { course, answers }): (AgentId, &Agent),
        guess: &mut Guess,
    ) {
        let has_deferred = world.deferred(id).next().is_some();
        if course.rare.order.is_some() || course.rare.progress.is_some() || has_deferred {
            return;
        }
        guess.answers.clone_from(answers);
        self.memo.begin_decision(&mut guess.answers, world.now);
        let present = Present::new(world, Some(id), game, &mut guess.answers, &mut self.memo);
        let remaining_score = course.price_rest(&present, &domain.tasks, &mut self.planner.replay, &mut self.steps);
        let holding = remaining_score.and_then(|score| course.holding(&domain.model, &domain.tasks, world, id, score));
        if holding.is_none() && !course.is_idle() {
            return;
        }

        // The agent's own check may ask other sensors than that one did.
        guess.answers.clone_from(answers);
        self.memo.begin_decision(&mut guess.answers, world.now);
        self.memo.reads.claims = Some(std::mem::take(&mut guess.claims));
        self.memo.reads.reset();
        let (request, present) = (
            Request { holding, ..Request::default() },
            Present::new(world, Some(id), game, &mut guess.answers, &mut self.memo),
        );
        guess.choice = self.planner.choose(&present, &domain.tasks, request);
        self.planner.copy_findings(&mut guess.findings);
        self.planner.progress = Default::default();
        guess.rest = Rest::begin(world, id);
        (guess.rest.until, guess.rest.topics) = (self.memo.reads.until, self.memo.reads.topics);
        guess.claims = self.memo.reads.claims.take().unwrap_or_default();
        guess.asked = (!self.planner.is_pending).then_some((id, request));
    }
}
