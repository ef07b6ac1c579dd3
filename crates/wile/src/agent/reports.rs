//! Successes that compete for the same goods. They count in the order in which the game reported them.

use super::Runtime;
use super::state::{Active, Phase, bound_to};
use crate::world::Writes;
use crate::{AgentId, Game, Outcome, ReasonKind};

/// Those since the last tick whose steps have conditions that could refuse them.
#[derive(Clone, Debug, Default)]
pub(super) struct Reports {
    pub agents: Vec<AgentId>,
    /// How many of them have been dealt with.
    counted: usize,
}

impl Runtime {
    /// Between ticks, what it writes outlasts the next tick's drift as the game's own writes do.
    pub(super) fn count_reports_early(&mut self, game: &dyn Game) {
        while let Some(writes) = self.count_next_report(game) {
            self.pin_all(writes);
        }
    }

    pub(super) fn count_reports(&mut self, game: &dyn Game) {
        while self.count_next_report(game).is_some() {}
        self.reports.agents.clear();
        self.reports.counted = 0;
    }

    fn count_next_report(&mut self, game: &dyn Game) -> Option<Writes> {
        let agent = *self.reports.agents.get(self.reports.counted)?;
        let is_waiting = self.agents.get(agent.0).is_some_and(|state| !state.course.paused);
        let writes = if is_waiting { self.count_report(agent, game) } else { Writes::new() };
        self.reports.counted += 1;
        Some(writes)
    }

    pub(super) fn count_report(&mut self, agent: AgentId, game: &dyn Game) -> Writes {
        if self.agents[agent.0].course.active.as_ref().and_then(Active::uncounted_success).is_none() {
            return Writes::new();
        }
        let is_too_late = self.has_lost_target_to_another(agent);
        let mut actor = self.actor(agent, game);
        if is_too_late {
            actor.stop(Outcome::Aborted, ReasonKind::TargetLost);
        }
        let writes = actor.count_success();
        actor.publish_busy();
        writes
    }

    /// A game may remove what a step has taken before the report counts. Then the first report gets it.
    pub(super) fn has_lost_target_to_another(&self, agent: AgentId) -> bool {
        let course = &self.agents[agent.0].course;
        let Some(active) = &course.active else { return false };
        let (way, target) = (course.steps[course.current].way(&self.domain.model), bound_to(active.told.target));
        let has_taken_it = |other: &AgentId| {
            let active = self.agents.get(other.0).and_then(|state| state.course.active.as_ref());
            active.is_some_and(|active| active.phase != Phase::Performing && bound_to(active.told.target) == target)
        };
        !self.world.still_has(target)
            && !way.running.outlives_target
            && way.guards.iter().any(|guard| way.requires[guard.clause].expr.reads_target())
            && self.reports.agents.iter().any(has_taken_it)
    }
}
