//! Events that the game raises, such as a gunshot.

use super::definitions::checked;
use crate::agent::delivery::Deliveries;
use crate::geometry::Point;
use crate::{AgentId, Error, EventId, ObjectId, Position, Runtime};

/// An event to raise: who raised it, and whom it reaches. By default that is every agent but its source.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Raise {
    pub(crate) event: EventId,
    pub(crate) source: Option<ObjectId>,
    pub(crate) audience: Audience,
    pub(crate) at: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Everyone,
    One(AgentId),
    Near(Point, f64),
}

impl Raise {
    /// The event, from no source, for every agent.
    pub fn new(event: EventId) -> Raise {
        Raise { event, source: None, audience: Audience::Everyone, at: None }
    }

    /// What the event's effects read as `source`.
    pub fn source(self, source: impl Into<ObjectId>) -> Raise {
        Raise { source: Some(source.into()), ..self }
    }

    /// What the event's effects read as `place`. The default is the centre of [`near`](Self::near), or else where the
    /// source stands.
    pub fn at(self, place: impl Position) -> Raise {
        Raise { at: Some(place.to_point()), ..self }
    }

    /// Makes it reach just this agent.
    pub fn to(self, agent: AgentId) -> Raise {
        Raise { audience: Audience::One(agent), ..self }
    }

    /// Makes it reach just the agents within `radius` of a point.
    pub fn near(self, at: impl Position, radius: f64) -> Raise {
        Raise { audience: Audience::Near(at.to_point(), radius), ..self }
    }
}

impl From<EventId> for Raise {
    fn from(event: EventId) -> Raise {
        Raise::new(event)
    }
}

impl Runtime {
    /// Raises an event. It arrives in the next tick, and those it reaches rethink at once.
    ///
    /// Under a [budget](Self::set_budget), one with more listeners than a tick can serve reaches the rest in the next ticks.
    pub fn raise(&mut self, raise: impl Into<Raise>) -> Result<(), Error> {
        let mut raise = raise.into();
        raise.event = self.domain.model.words.event_names.check("event", raise.event)?;
        raise.source.map(|source| self.body(source)).transpose()?;
        raise.at.map(checked).transpose()?;
        match raise.audience {
            Audience::Everyone => {}
            Audience::One(agent) => _ = self.agent(agent)?,
            Audience::Near(at, radius) => _ = (checked(at)?, Error::unless_amount(radius, "a radius of 0 or more")?),
        }
        if matches!(raise.audience, Audience::Near(..)) {
            self.world.index_agents();
        }
        let Deliveries { raised, raised_first, .. } = &mut self.outbox.deliveries;
        if self.budget.limit.is_some() { raised_first } else { raised }.push_back(raise);
        Ok(())
    }
}
