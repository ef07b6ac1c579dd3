//! What the game says about the runs that it performs.

use crate::agent::state::{Active, Ending};
use crate::number::ONE;
use crate::world::Supposed;
use crate::*;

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
    pub fn finish(&mut self, run: RunId, report: Report) -> Result<(), Error> {
        self.active(run)?.ending = Some(Ending::Reported(report));
        Ok(())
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
        Ok(course
            .active
            .as_ref()
            .map(|active| course.run(&self.domain.model, agent, active.told.renumbered(&self.world))))
    }

    /// Whether success would end the whole run: false if another of its tasks would follow.
    pub fn is_last_task(&mut self, run: RunId, game: &dyn Game) -> Result<bool, Error> {
        let task = self.active(run)?.task;
        let mut actor = self.actor(run.agent, game);
        let step = actor.course.steps[actor.course.current];
        let Some([task, later @ ..]) = step.way(actor.model).running.tasks.get(task..) else { return Ok(true) };
        let present = actor.senses.present();
        let mut after = Supposed::new(&present, step.target);
        after.apply(&task.effects);
        Ok(!later.iter().any(|task| task.when.iter().all(|clause| clause.expr.holds(&after))))
    }

    /// Gives a size to the run's `increases` and `decreases` effects: moves each of their facts by `amount`, now.
    pub fn apply_sizeless(&mut self, run: RunId, amount: f64) -> Result<(), Error> {
        let amount = Error::unless_amount(amount, "an amount of 0 or more")?;
        self.active(run)?;
        let mut actor = self.actor(run.agent, &());
        let step = actor.course.steps[actor.course.current];
        let sizeless = step.way(actor.model).planned_effects().filter_map(|effect| Some((effect, effect.sizeless()?)));
        let writes = actor.senses.change(step.target, |supposed| {
            sizeless.for_each(|(effect, direction)| supposed.add(effect, direction * amount))
        });
        writes.into_iter().for_each(|write| self.pin(write.cell, write.value, write.replaces));
        Ok(())
    }

    /// The step of a run that has neither ended nor been reported.
    pub(super) fn active(&mut self, run: RunId) -> Result<&mut Active, Error> {
        let agent = self.agents.get_mut(run.agent.0).filter(|agent| agent.course.awaits_report_on(run));
        agent
            .and_then(|agent| agent.course.active.as_mut())
            .inspect(|_| self.world.stir(run.agent))
            .ok_or(Error::RunOver)
    }
}
