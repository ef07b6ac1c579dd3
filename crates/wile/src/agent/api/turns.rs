//! Games that are played in turns.

use crate::agent::teams::Timing;
use crate::{AgentId, Error, Game, Run, Runtime};

impl Runtime {
    /// A turn for all agents at once: each rethinks, and starts what is next.
    ///
    /// A turn counts as one second, so drift, cooldowns and all other times in the domain are in turns.
    pub fn turn(&mut self, game: &dyn Game) -> Result<(), Error> {
        self.agents.values_mut().for_each(|agent| agent.sleep.rethink_soon());
        self.world.wake_all();
        self.tick(1.0, game)
    }

    /// A turn for one agent: it rethinks, with no [budget](Self::set_budget), and the answer is what it should perform.
    ///
    /// No time passes, and no other agent plans or starts a step. Report on the run, then call
    /// [`advance`](Self::advance). A move that takes several turns needs no report: it comes back until the agent is in range.
    ///
    /// ```
    /// # use wile::*;
    /// let domain = Domain::parse(r#"
    ///     facts.arrows = 3
    ///     actions.shoot = { requires = "arrows >= 1", effects = "arrows -= 1" }
    ///     goals.attack = { does = "shoot" }
    /// "#)?;
    /// let mut ai = Runtime::new(domain.clone());
    /// let archers = [ai.spawn(AgentDef::new())?, ai.spawn(AgentDef::new())?];
    /// for _round in 0..2 {
    ///     for archer in archers {
    ///         if let Some(run) = ai.turn_for(archer, &())? {
    ///             ai.finish(run.id, Report::Success)?;
    ///             ai.advance(0.0, &())?;
    ///         }
    ///     }
    ///     ai.advance(1.0, &())?;
    /// }
    /// assert_eq!(ai.get(archers[0], domain.fact::<i32>("arrows")?)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turn_for(&mut self, agent: AgentId, game: &dyn Game) -> Result<Option<Run>, Error> {
        self.rethink(agent)?;
        self.begin_tick(0.0, game, false)?;
        let left = self.budget.left;
        (self.budget.left, self.budget.slice) = (i64::MAX, u32::MAX);
        if self.domain.model.has_jobs() {
            self.offer_jobs(game);
        }
        while !self.turn_of(agent, game).act() {
            self.remind_waiters();
        }
        if !self.world.board.to_review.is_empty() {
            self.review_teams(game, Timing::InOneTurn);
            self.turn_of(agent, game).act();
            self.review_teams(game, Timing::InOneTurn);
        }
        self.budget.left = left;
        self.end_tick_early();
        let is_paused = self.is_paused(agent)?;
        Ok(self.current_run(agent)?.filter(|_| !is_paused))
    }

    /// A tick of `dt` seconds in which no agent plans or starts a step.
    ///
    /// Reports take effect, events arrive, and plans end if they must. With 0, it settles what an agent did in
    /// [its turn](Self::turn_for); with 1 after each round, the domain's times are in rounds.
    pub fn advance(&mut self, dt: f64, game: &dyn Game) -> Result<(), Error> {
        self.begin_tick(dt, game, false)?;
        self.end_tick_early();
        Ok(())
    }

    /// Those who wait for a freed object cannot take it until their turn.
    fn remind_waiters(&mut self) {
        while let Some(object) = self.world.freed.pop() {
            self.world.next_in_line(object).for_each(|(agent, _)| self.agents[agent.0].sleep.rethink_soon());
        }
    }

    /// Nobody may sleep, as they have not looked at what this tick changed.
    fn end_tick_early(&mut self) {
        self.remind_waiters();
        self.world.wake_all();
        self.world.changes.end_tick();
    }
}
