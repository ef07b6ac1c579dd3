//! What each goal costs to plan.

use crate::plan::{Effort, Request, StateBounds, Technique, Verdict};
use crate::{AgentId, Error, Game, GoalId, Runtime};

/// A goal's part in some decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalProfile {
    /// The goal.
    pub goal: GoalId,
    /// Over all the decisions.
    pub effort: Effort,
    /// In how many it was searched for.
    pub searched: u64,
    /// In how many it had a plan that beat the rivals tried before it.
    pub found: u64,
    /// In how many it reached the work limit with no such plan.
    pub gave_up: u64,
}

impl Runtime {
    pub(crate) fn turn_off(&mut self, technique: Technique) {
        self.planner.settings.techniques = self.planner.settings.techniques.without(technique);
    }

    pub(crate) fn bounds_at_every_state(&mut self, agent: AgentId, most: usize) -> Result<Vec<StateBounds>, Error> {
        let (ty, goals) = (self.type_of(agent)?, Vec::from_iter(self.domain.goals()));
        let mut actor = self.actor(agent, &());
        let (present, planner, tasks) = (actor.access.present(), actor.planner, actor.tasks);
        let of_goals = goals.into_iter().flat_map(|goal| tasks.of(present.model, ty, goal));
        Ok(of_goals.flat_map(|task| planner.bounds_at_every_state(&present, tasks.get(task), most)).collect())
    }

    pub(crate) fn profile(
        &mut self,
        agents: impl IntoIterator<Item = AgentId>,
        only: Option<GoalId>,
        game: &dyn Game,
    ) -> Result<Vec<GoalProfile>, Error> {
        let blank = |goal| GoalProfile { goal, effort: Effort::default(), searched: 0, found: 0, gave_up: 0 };
        let mut profiles: Vec<GoalProfile> = self.domain.goals().map(blank).collect();
        for agent in agents {
            let only = self.check_question(agent, only)?;
            let mut actor = self.actor(agent, game);
            let (present, planner) = (actor.access.present(), actor.planner);
            planner.start_profiling(&present);
            planner.choose(&present, actor.tasks, Request { only, ..Request::default() });
            let efforts = planner.profiler.take().into_iter().flat_map(|profiler| profiler.by_goal);
            for ((profile, effort), verdict) in profiles.iter_mut().zip(efforts).zip(&planner.findings.verdicts) {
                profile.effort += effort;
                profile.searched += u64::from(*verdict > Verdict::NoCandidate);
                profile.found += u64::from(*verdict == Verdict::Planned);
                profile.gave_up += u64::from(*verdict == Verdict::GaveUp);
            }
        }
        Ok(profiles)
    }
}
