//! How much thinking a tick does. It is counted in work, not time, so that a run repeats exactly.

use std::cmp::Reverse;

use crate::agent::WorkShare;
use crate::agent::state::Agent;
use crate::{AgentId, Error, Runtime, plan};

impl Runtime {
    /// Sets how much work one decision may do, over all its goals. The default is 250,000.
    ///
    /// A search that has a plan stops sooner if a proof does not look within the limit, and after 28,000 units if the
    /// plan has walks. A limit above the default is used in full. A plan that is not proved best is not `optimal`.
    ///
    /// A unit is about one planned state. The most is 20,000,000.
    pub fn set_work_limit(&mut self, units: u32) {
        self.planner.settings.work_limit = units.min(plan::MAX_WORK_LIMIT);
        self.world.wake_all();
    }

    /// Sets how much work one tick may do on rethinks and raised events, in the units of
    /// [`set_work_limit`](Self::set_work_limit). The default is `None`: no limit.
    ///
    /// Agents with no plan go first, and all who wait move up. A decision longer than an eighth of the
    /// budget goes on in later ticks, and its plan is checked before it starts. An agent with no plan starts on the
    /// first that is found, or on a lower goal. A tick may overrun by up to a quarter, which the next pays back.
    /// Writes, reports, aborts and starts of steps never wait, and are not counted.
    pub fn set_budget(&mut self, units: Option<u32>) {
        if std::mem::replace(&mut self.budget.limit, units.map(|units| units.max(1))).is_some() && units.is_none() {
            for Reverse((_, agent)) in std::mem::take(&mut self.queues.waiting) {
                _ = self.agent_mut(agent).map(|agent| agent.sleep.place = None);
            }
        }
    }

    /// The work that the latest tick did, to choose a [budget](Self::set_budget) by.
    pub fn work_done(&self) -> u64 {
        self.budget.spent
    }

    pub(crate) fn budget_limit(&self) -> Option<u32> {
        self.budget.limit
    }

    pub(crate) fn largest_shares(&self) -> impl Iterator<Item = WorkShare> {
        self.budget.largest_shares()
    }

    /// Sets the seconds between an agent's routine rethinks, in place of its type's `rethink_every`; `None` goes back to that.
    ///
    /// It is a level of detail for agents that nobody is looking at. They still react at once to
    /// events and aborts, and plan again as soon as a plan ends.
    pub fn set_rethink_every(&mut self, agent: AgentId, seconds: Option<f64>) -> Result<(), Error> {
        let every = seconds.map(|seconds| Error::unless_amount(seconds, "a time of 0 seconds or more")).transpose()?;
        if self.agent(agent)?.course.rare.rethink_every != every {
            let (of_type, now) = (self.domain.model.types[self.type_of(agent)?.index()].rethink_every, self.world.now);
            let Agent { course, sleep, .. } = self.agent_mut(agent)?;
            course.rare.change().rethink_every = every;
            if sleep.sleeps_through_rethinks && sleep.next_rethink != 0 || sleep.next_rethink > now {
                sleep.next_rethink = sleep.phase.next_after(now, every.unwrap_or(of_type));
            }
        }
        Ok(())
    }
}
