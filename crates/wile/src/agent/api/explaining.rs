//! Asking an agent to explain itself. None of this changes what it does.

use std::sync::mpsc::{Receiver, channel};

use crate::agent::Tapped;
use crate::agent::actor::request_in_role;
use crate::agent::state::{Agent, Course, Pursuit};
use crate::explain::{InquiryLimits, Journal, Update};
use crate::plan::Request;
use crate::world::{Memo, Present, Reach};
use crate::{
    AgentId, DecisionRecord, Error, Explanation, Game, GoalId, ObjectId, PlanRecord, PlanStatus, RunId, Runtime,
    explain, number, plan,
};

impl Runtime {
    /// Starts or stops keeping an agent's rejections and its last 16 plans.
    ///
    /// Each rethink of a watched agent is explained as it happens, which takes many
    /// times as long as the rethink. Watch a few agents, not a crowd.
    pub fn watch(&mut self, agent: AgentId, watched: bool) -> Result<(), Error> {
        if self.is_watched(agent)? != watched {
            self.agents[agent.0].course.rare.change().journal = watched.then(|| Box::new(self.fresh_journal(agent)));
            self.world.set_alarm(agent, 0, 0, 0);
            self.has_watched |= watched;
        }
        Ok(())
    }

    /// Whether [`watch`](Self::watch) is on for the agent.
    pub fn is_watched(&self, agent: AgentId) -> Result<bool, Error> {
        Ok(self.agent(agent)?.course.rare.journal.is_some())
    }

    fn fresh_journal(&self, agent: AgentId) -> Journal {
        let mut journal = Journal::default();
        if let Some(plan) = self.agents[agent.0].course.record(&self.domain.tasks, &self.world, agent) {
            journal.apply(self.time(), Update::PlanStarted(Box::new(plan)));
        }
        if let Some(text) = self.waiting_text(agent) {
            journal.apply(self.time(), Update::Waiting(self.agents[agent.0].course.current, text));
        }
        journal
    }

    /// What the agent is doing, why nothing else, and what it did before. Unless it is watched, just the first.
    pub fn explain(&self, agent: AgentId) -> Result<Explanation, Error> {
        let course = &self.agent(agent)?.course;
        let (name, time) = (self.world.label(ObjectId::from(agent).to_raw()).unwrap_or_default(), self.time());
        Ok(match &course.rare.journal {
            Some(journal) => journal.explanation(name, time, self.next_rethink(agent)),
            None => self.fresh_journal(agent).explanation(name, time, self.next_rethink(agent)),
        })
    }

    /// See [`inspect::next_rethink`].
    pub(crate) fn next_rethink(&self, agent: AgentId) -> Option<f64> {
        let Agent { course, sleep, .. } = self.agent(agent).ok()?;
        let every = course
            .rare
            .rethink_every
            .unwrap_or(self.domain.model.types[self.type_of(agent).ok()?.index()].rethink_every);
        let is_kept_up = !sleep.sleeps_through_rethinks || sleep.next_rethink == 0;
        let next = if is_kept_up { sleep.next_rethink } else { sleep.phase.next_after(self.world.now, every) };
        (!course.cannot_rethink()).then(|| number::to_f64(next.max(self.world.now)))
    }

    /// [`explain`](Self::explain) as lines of text, for the game to draw.
    pub fn overlay(&self, agent: AgentId) -> Result<String, Error> {
        self.explain(agent).map(|explanation| explanation.to_string())
    }

    /// Gives a run a note in the game's own words, such as "Waiting, 2.4 s left". Explanations show the latest.
    ///
    /// It is kept only for a watched agent. Set it before [`finish`](Self::finish) to say why a run failed.
    pub fn set_note(&mut self, run: RunId, text: impl std::fmt::Display) -> Result<(), Error> {
        // It changes nothing, so it must not wake the agent: with a budget, that could change who thinks when.
        let course = self.agent(run.agent).ok().map(|agent| &agent.course);
        let course = course.filter(|course| course.awaits_report_on(run)).ok_or(Error::RunOver)?;
        if let Some(step) = course.rare.journal.as_ref().and_then(|journal| journal.now()?.steps.get(course.current)) {
            let (index, text) = (course.current, text.to_string());
            if step.note.as_deref().unwrap_or_default() != text {
                self.actor(run.agent, &()).record(Update::Note(index, text));
            }
        }
        Ok(())
    }

    /// Why [`plan`](Self::plan) does not choose each of the alternatives. This is far slower than planning.
    pub fn why_not(&self, agent: AgentId, goal: Option<GoalId>, game: &dyn Game) -> Result<DecisionRecord, Error> {
        let goal = self.check_question(agent, goal)?;
        let mut planner = plan::Planner::default();
        planner.settings.work_limit = self.planner.settings.work_limit;
        let request = request_in_role(&self.world, agent, Request { only: goal, ..Request::default() });
        Ok(self.look_as(agent, game, |present| {
            explain::deliberate(present, &self.domain.tasks, &mut planner, request, None, InquiryLimits::THOROUGH)
        }))
    }

    /// See [`inspect::decide`].
    pub(crate) fn decide(
        &self,
        agent: AgentId,
        game: &dyn Game,
    ) -> Result<(PlanStatus, Option<PlanRecord>, DecisionRecord), Error> {
        self.agent(agent)?;
        let (tasks, mut planner) = (&*self.domain.tasks, plan::Planner::default());
        Ok(self.look_as(agent, game, |present| {
            let mut course = Course::default();
            let request = request_in_role(&self.world, agent, Request::default());
            let status = match planner.choose(present, tasks, request) {
                Some(plan::Choice::New(summary, steps)) => {
                    course.pursuit =
                        Some(Pursuit::begin(present, tasks, &mut planner, (summary, steps), None, &mut course.steps));
                    PlanStatus::Found
                }
                _ => explain::status_without_plan(present, &planner.findings.verdicts),
            };
            let why_not = explain::deliberate(present, tasks, &mut planner, request, None, InquiryLimits::ROUTINE);
            (status, course.record(tasks, present.world, agent), why_not)
        }))
    }

    /// Reads the present as an agent that is known to exist, and keeps none of the game's answers.
    pub(crate) fn look_as<T>(&self, agent: AgentId, game: &dyn Game, look: impl FnOnce(&Present<'_>) -> T) -> T {
        let (mut kept, mut memo) = (self.agents[agent.0].answers.clone(), Memo::default());
        memo.begin_decision(&mut kept, self.world.now);
        look(&Present::new(&self.world, Some(agent), game, &mut kept, &mut memo))
    }

    /// See [`inspect::step_ranges`](crate::inspect::step_ranges).
    pub(crate) fn reaches_ahead(&self, agent: AgentId) -> Vec<(usize, Reach)> {
        let (Ok(Agent { course, .. }), model) = (self.agent(agent), &*self.domain.model) else { return Vec::new() };
        let goal = course.pursuit.map(|it| &model.goal_ways[self.domain.tasks.get(it.summary.task).goal_way].aim);
        self.look_as(agent, &(), |present| {
            let reach = |index: usize| {
                let (step, way) = (&course.steps[index], course.steps[index].way(model));
                let mut later = course.steps[index + 1..].iter().map(|step| &step.way(model).aim);
                let aim = if way.moves { later.find(|aim| aim.has_range()).or(goal)? } else { &way.aim };
                Some((index, present.reach(aim, step.target)?))
            };
            (course.current..course.steps.len()).filter_map(reach).collect()
        })
    }

    /// See [`inspect::tap`].
    pub(crate) fn tap(&mut self) -> Receiver<Tapped> {
        let (sender, receiver) = channel();
        for agent in self.agents() {
            let journal = self.agents[agent.0].course.rare.journal.as_ref();
            for (time, update) in journal.map_or_else(|| self.fresh_journal(agent).retell(), |kept| kept.retell()) {
                _ = sender.send(Tapped::Update(agent, time, update));
            }
        }
        self.outbox.tracer.taps.push(sender);
        receiver
    }
}
