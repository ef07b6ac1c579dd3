//! What the game says about the runs that it performs.

use crate::agent::state::{Active, Ending};
use crate::model::Way;
use crate::number::ONE;
use crate::{AgentId, Error, Game, Outcome, Run, RunId, Runtime, number};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Report {
    /// It worked. The domain decides whether another task or run follows.
    Success,
    /// It did not work, so the step and its plan fail.
    Failure,
    /// The whole run worked, and the step is over, whatever `repeat_while` says.
    SuccessAndStop,
    /// The whole run worked, and the step should run again if its `requires` and `within` still hold.
    SuccessAndRepeat,
}

impl Runtime {
    /// Says how a run ended. It takes effect in the next tick.
    ///
    /// A success does not count if its `keeps` no longer hold, or if another has taken what it requires.
    /// To know that before handing anything out, use [`try_finish`](Self::try_finish).
    pub fn finish(&mut self, run: RunId, report: Report) -> Result<(), Error> {
        if report != Report::Failure && self.way_of(run).is_some_and(Way::has_lasting_conditions) {
            self.reports.agents.push(run.agent);
        }
        let active = self.active(run)?;
        active.ending = Some(Ending::Reported(report));
        if active.tracking.is_some() {
            self.actor(run.agent, &()).follow_sizeless(false);
        }
        Ok(())
    }

    /// Like [`finish`](Self::finish), but settles at once whether a success counts.
    ///
    /// If it does, its effects are applied now, and nobody can take them away: hand out the item, and write what the
    /// step advertises. If not, the step is aborted now. A [failure](Report::Failure) gives false.
    ///
    /// Call it before those writes, as it also requires that the goods which they take are still there.
    ///
    /// ```
    /// # use wile::*;
    /// let mut ai = Runtime::new(Domain::parse(r#"
    ///     facts.loaves = { default = 1, shared = true }
    ///     actions.eat = { requires = "loaves >= 1", effects = "loaves -= 1" }
    ///     goals.dine.does = "eat"
    /// "#)?);
    /// let diners = [ai.spawn(AgentDef::new())?, ai.spawn(AgentDef::new())?];
    /// ai.tick(0.0, &())?;
    /// let [first, second] = diners.map(|diner| ai.current_run(diner).unwrap().unwrap().id);
    /// assert!(ai.try_finish(second, Report::Success, &())?);
    /// assert!(!ai.try_finish(first, Report::Success, &())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_finish(&mut self, run: RunId, report: Report, game: &dyn Game) -> Result<bool, Error> {
        self.finish_after(run, report, game, |_| Ok(()))
    }

    /// Like [`try_finish`](Self::try_finish), with `write` called for a success that counts, before its effects.
    pub(crate) fn finish_after(
        &mut self,
        run: RunId,
        report: Report,
        game: &dyn Game,
        write: impl FnOnce(&mut Runtime) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        self.active(run)?;
        if report == Report::Failure {
            return self.finish(run, report).map(|()| false);
        }
        self.count_reports_early(game);
        let mut actor = self.actor(run.agent, game);
        actor.pay_for_ground();
        if let Some(reason) = actor.refusal(report, true) {
            actor.stop(Outcome::Aborted, reason);
            actor.publish_busy();
            return Ok(false);
        }
        write(self)?;
        self.finish(run, report)?;
        let writes = self.count_report(run.agent, game);
        self.pin_all(writes);
        Ok(self.agents[run.agent.0].course.active.is_some())
    }

    /// Ends a step as `completed_early` in the next tick, without its effects. A move counts as having arrived.
    ///
    /// If the rest of the plan does not work without the step, the agent plans again.
    pub fn end_early(&mut self, run: RunId) -> Result<(), Error> {
        self.active(run)?.ending = Some(Ending::Early);
        Ok(())
    }

    /// Says what share of a run is done, from 0 to 1, so that a rival plan must beat only what is left.
    ///
    /// A move needs none: what is left of it is found from the agent's position.
    pub fn set_progress(&mut self, run: RunId, share: f64) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::BadNumber { expected: "a share from 0 to 1", found: share });
        }
        self.active(run)?.share_left = ONE - number::from_f64(share);
        Ok(())
    }

    /// Overrides the action's `interruptible` for the rest of this step.
    pub fn set_interruptible(&mut self, run: RunId, interruptible: bool) -> Result<(), Error> {
        self.active(run)?.interruptible = interruptible;
        self.actor(run.agent, &()).publish_busy();
        Ok(())
    }

    /// What the agent is performing, as its latest event told it.
    pub fn current_run(&self, agent: AgentId) -> Result<Option<Run>, Error> {
        let course = &self.agent(agent)?.course;
        Ok(course.active.as_ref().map(|active| course.run(&self.world, agent, active.told.renumbered(&self.world))))
    }

    /// Whether success would end the whole run: false if another of its tasks would follow.
    pub fn is_last_task(&mut self, run: RunId, game: &dyn Game) -> Result<bool, Error> {
        self.active(run)?;
        Ok(self.actor(run.agent, game).is_last_task())
    }

    /// Gives a size to the run's `increases` and `decreases` effects: moves each of their facts by `amount`, now.
    ///
    /// It may also follow a [`try_finish`](Self::try_finish) that gave true, until the next tick.
    pub fn apply_sizeless(&mut self, run: RunId, amount: f64) -> Result<(), Error> {
        let amount = Error::unless_amount(amount, "an amount of 0 or more")?;
        if !self.agents.get(run.agent.0).is_some_and(|agent| agent.course.has_counted(run)) {
            self.active(run)?;
        }
        let mut actor = self.actor(run.agent, &());
        let step = actor.course.steps[actor.course.current];
        let sizeless = step.way(actor.model).planned_effects().filter_map(|effect| Some((effect, effect.sizeless()?)));
        actor.follow_sizeless(true);
        let writes = actor.change_as_step(step.target, |supposed| {
            sizeless.for_each(|(effect, direction)| supposed.add(effect, direction * amount))
        });
        actor.follow_sizeless(false);
        self.pin_all(writes);
        Ok(())
    }

    /// Of a run that has neither ended nor been reported.
    pub(crate) fn way_of(&self, run: RunId) -> Option<&Way> {
        let course = self.agents.get(run.agent.0).map(|agent| &agent.course).filter(|it| it.awaits_report_on(run))?;
        Some(course.steps[course.current].way(&self.domain.model))
    }

    /// The step of a run that has neither ended nor been reported.
    pub(super) fn active(&mut self, run: RunId) -> Result<&mut Active, Error> {
        let agent = self.agents.get_mut(run.agent.0).filter(|agent| agent.course.awaits_report_on(run));
        agent
            .and_then(|agent| agent.course.active.as_mut())
            .inspect(|_| self.world.wake(run.agent))
            .ok_or(Error::RunOver)
    }
}
