//! What an agent may do: its pause, its type, and which actions and goals are open to it.

use crate::agent::state::Agent;
use crate::{AgentId, Error, Runtime, Subject, TypeId};

/// One agent, or all of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Agents {
    /// This agent.
    One(AgentId),
    /// All agents of this type, present and future.
    OfType(TypeId),
}

impl From<AgentId> for Agents {
    fn from(agent: AgentId) -> Agents {
        Agents::One(agent)
    }
}

impl From<TypeId> for Agents {
    fn from(ty: TypeId) -> Agents {
        Agents::OfType(ty)
    }
}

impl Runtime {
    /// Stops or restarts an agent's thinking.
    ///
    /// A paused agent keeps its plan and claims. Its step neither ends nor counts time, and reports
    /// wait. Motives still drift, cooldowns run out, and events still reach it.
    pub fn set_paused(&mut self, agent: AgentId, paused: bool) -> Result<(), Error> {
        let now = self.world.now;
        if self.is_paused(agent)? {
            self.actor(agent, &()).skip_ground();
        } else if paused {
            self.actor(agent, &()).pay_for_ground();
        }
        self.note_pause_in_team(agent, paused);
        let Agent { course, sleep, .. } = self.agent_mut(agent)?;
        if std::mem::replace(&mut course.paused, paused) != paused {
            let pause = if paused { 0 } else { now - course.rare.paused_at };
            course.active.iter_mut().for_each(|active| active.started_at += pause);
            course.rare.change().paused_at = now;
            sleep.rethink_soon();
            self.world.wait_for(agent, &[]);
            self.actor(agent, &()).publish_busy();
        }
        Ok(())
    }

    /// Whether the agent is [paused](Self::set_paused).
    pub fn is_paused(&self, agent: AgentId) -> Result<bool, Error> {
        Ok(self.agent(agent)?.course.paused)
    }

    /// The agent's type.
    pub fn type_of(&self, agent: AgentId) -> Result<TypeId, Error> {
        self.world.blackboards.get(agent.0).map(|blackboard| blackboard.ty).ok_or(Error::Gone)
    }

    /// Changes an agent's type. It keeps its facts; its plan, and any order, is cancelled.
    pub fn set_type(&mut self, agent: AgentId, ty: TypeId) -> Result<(), Error> {
        let ty = self.domain.check_type(ty)?;
        if self.type_of(agent)? != ty {
            self.hand_back(agent)?;
            self.world.blackboards[agent.0].ty = ty;
            let Agent { course, sleep, .. } = &mut *self.agents[agent.0];
            course.must_cancel = !course.is_idle();
            sleep.rethink_soon();
        }
        Ok(())
    }

    /// Turns an action or goal on or off. A plan that uses what is turned off aborts.
    ///
    /// The later call wins: one for a type also overrides those made for its agents.
    pub fn set_enabled(
        &mut self,
        agents: impl Into<Agents>,
        subject: impl Into<Subject>,
        enabled: bool,
    ) -> Result<(), Error> {
        let subject = self.domain.check_subject(subject.into())?;
        match agents.into() {
            Agents::One(agent) => {
                self.rethink(agent)?;
                self.world.blackboards[agent.0].switches.insert(subject, enabled);
            }
            Agents::OfType(ty) => {
                self.world.types[self.domain.check_type(ty)?.index()].switches.insert(subject, enabled);
                for (key, blackboard) in self.world.blackboards.iter_mut().filter(|(_, blackboard)| blackboard.ty == ty)
                {
                    blackboard.switches.remove(subject);
                    self.agents[key].sleep.rethink_soon();
                }
                self.world.wake_all();
            }
        }
        Ok(())
    }

    /// Keeps an action or goal out of the agent's new plans for so many seconds. 0 ends a cooldown,
    /// and any wait after a failure.
    pub fn set_cooldown(&mut self, agent: AgentId, subject: impl Into<Subject>, seconds: f64) -> Result<(), Error> {
        let (subject, time) =
            (self.domain.check_subject(subject.into())?, Error::unless_amount(seconds, "a time of 0 seconds or more")?);
        self.rethink(agent)?;
        self.world.set_cooldown(agent, subject, time);
        Ok(())
    }
}
