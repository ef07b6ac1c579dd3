//! Claims that the game makes or asks about.

use crate::{AgentId, Error, ObjectId, Runtime};

impl Runtime {
    /// The agents that have claimed an object, by a plan, a fact or [`claim`](Self::claim).
    pub fn claimants(&self, object: impl Into<ObjectId>) -> Result<impl Iterator<Item = AgentId>, Error> {
        let object = object.into();
        self.body(object)?;
        Ok(self.world.claimants(object))
    }

    /// Claims an object for an agent until [`release`](Self::release), ahead of any who wait for it.
    pub fn claim(&mut self, agent: AgentId, object: impl Into<ObjectId>) -> Result<(), Error> {
        self.hold(agent, object.into(), true)
    }

    /// Undoes [`claim`](Self::claim). What the agent's plan or facts hold stays claimed.
    pub fn release(&mut self, agent: AgentId, object: impl Into<ObjectId>) -> Result<(), Error> {
        self.hold(agent, object.into(), false)
    }

    fn hold(&mut self, agent: AgentId, object: ObjectId, held: bool) -> Result<(), Error> {
        self.agent(agent)?;
        self.body(object)?;
        if self.world.hold_for_game(agent, object, held) { Ok(()) } else { Err(Error::Full) }
    }
}
