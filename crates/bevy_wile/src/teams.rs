//! Teams, by entity.

use bevy_ecs::prelude::*;
use wile::{Error, TeamId};

use crate::Wile;

impl Wile {
    /// Like [`start_job`](wile::Runtime::start_job), by names and entities.
    pub fn start_team(
        &mut self,
        job: &str,
        target: Option<Entity>,
        members: &[(&str, Entity)],
    ) -> Result<TeamId, Error> {
        let member = |(role, entity): &(&str, Entity)| Ok((self.domain().role(role)?, self.agent(*entity)?));
        let members = members.iter().map(member).collect::<Result<Vec<_>, Error>>()?;
        let (job, target) = (self.domain().job(job)?, target.map(|target| self.id(target)).transpose()?);
        self.start_job(job, target, &members)
    }

    /// Each member of the entity's team, itself too, after the name of its role. It is empty if there is no team.
    pub fn team_members(&self, entity: Entity) -> Result<Vec<(&str, Entity)>, Error> {
        let members = self.team_of(self.agent(entity)?)?.into_iter().flat_map(|team| team.members);
        Ok(members.filter_map(|it| Some((self.domain().role_name(it.role), self.entity(it.agent)?))).collect())
    }
}
