//! Once the game behaves, every agent must get home through the one door, whatever state it was left in.

use wile::*;

use crate::session::{Session, WORK_LIMIT};

/// Enough to finish a run that cannot be interrupted, and to queue, walk and enter.
const TICKS_FOR_EACH_AGENT: usize = 4;

impl Session<'_> {
    pub fn check_that_everyone_gets_home(&mut self) {
        self.make_amends();
        let (agents, home) = (self.living_agents(), self.ai.domain().fact::<bool>("home").unwrap());
        for _ in 0..TICKS_FOR_EACH_AGENT * agents.len() {
            agents.iter().for_each(|agent| self.perform_well(*agent));
            self.tick(0.1);
        }
        for agent in agents {
            assert!(self.ai.get(agent, home).unwrap(), "{agent:?} is stuck on {:?}", self.ai.current_plan(agent));
        }
    }

    fn make_amends(&mut self) {
        let domain = self.ai.domain().clone();
        let (walk, enter) = (domain.action("walk").unwrap(), domain.action("enter").unwrap());
        self.is_friendly = true;
        self.paused.clear();
        self.ai.set_work_limit(WORK_LIMIT);
        self.ai.set_shared(domain.fact("curfew").unwrap(), false).unwrap();
        for agent in self.living_agents() {
            self.ai.set_paused(agent, false).and_then(|()| self.ai.hand_back(agent)).unwrap();
            for subject in [walk.into(), enter.into(), Subject::from(domain.goal("go_home").unwrap())] {
                self.ai.set_enabled(agent, subject, true).unwrap();
            }
        }
        // The first takes in the last hostile reports, and the second outlasts the waits that they cause.
        self.tick(0.0);
        self.tick(3600.0);
        self.ai.set_shared(domain.fact("curfew").unwrap(), true).unwrap();
        for agent in self.living_agents() {
            self.ai.set(agent, domain.fact("home").unwrap(), false).unwrap();
        }
        self.ai.raise(domain.event("bell").unwrap()).unwrap();
    }

    fn perform_well(&mut self, agent: AgentId) {
        let Some(run) = self.ai.current_run(agent).unwrap() else { return };
        if let Some(approach) = run.approach {
            self.ai.set_position(agent, approach.destination).unwrap();
        }
        self.report(run.id, Some(Report::Success));
    }
}
