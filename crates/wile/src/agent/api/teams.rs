//! Starting and cancelling jobs, and reading who is in which role.

use crate::agent::teams::{TeamEnd, Timing};
use crate::ids::raw_object;
use crate::model::{JobWay, Targets};
use crate::vocabulary::Type;
use crate::world::{JobOrder, LiveTeam, MemberState};
use crate::{AgentId, Error, JobId, Member, ObjectId, Outcome, ReasonKind, RoleId, Runtime, Team, TeamId, number};

impl Runtime {
    /// Starts a job with these members, whatever its conditions, theirs and their goals' ranks. Every role must be full.
    ///
    /// The team forms in the next tick, or once no member is paused or in a run that cannot be interrupted. It takes the
    /// place of any that has the job and target. Its members turn to nothing else until it ends. If one has no plan for its
    /// role, nobody is disturbed, and each gets a [`TeamEnded`](crate::EventKind::TeamEnded) that has failed.
    pub fn start_job(
        &mut self,
        job: JobId,
        target: Option<ObjectId>,
        members: &[(RoleId, AgentId)],
    ) -> Result<TeamId, Error> {
        let model = self.domain.model.clone();
        let (job, kind) = (model.names.jobs.check("job", job)?, target.map(|it| self.kind_of(it)).transpose()?);
        let takes_target = |way: &JobWay| match (way.targets, kind) {
            (Targets::None, None) => true,
            (Targets::Kind(wanted), Some(kind)) => kind == Some(wanted),
            (Targets::Given(index), Some(kind)) => {
                [Type::Object(kind), Type::Object(None)].contains(&model.target_exprs[index as usize].ty)
            }
            _ => false,
        };
        let (name, roles) = (model.names.jobs.name_of(job), &model.words.role_names);
        let way = model.job_ways.iter().position(|way| way.job == job && takes_target(way));
        let way = way.ok_or_else(|| Error::Mismatch(format!("the job `{name}` does not take such a target")))?;
        for (index, (role, agent)) in members.iter().enumerate() {
            let (role, ty) = (roles.check("role", *role)?, self.type_of(*agent)?);
            let Some(def) = model.job_ways[way].roles.iter().find(|def| def.name == role) else {
                return Err(Error::Mismatch(format!("the job `{name}` has no role `{}`", roles.name_of(role))));
            };
            if model.goal_ways_of(ty, def.goal).is_empty() {
                return Err(self.lacks(ty, "goal", self.domain.goal_name(def.goal)));
            }
            if members[..index].iter().any(|(_, other)| other == agent) {
                return Err(Error::Mismatch("an agent can have only one role".into()));
            }
        }
        let mut seated = Vec::new();
        for def in &model.job_ways[way].roles {
            let before = seated.len();
            seated.extend(members.iter().filter(|(role, _)| *role == def.name).map(|(_, agent)| *agent));
            if let found = seated.len() - before
                && found != def.count
            {
                return Err(Error::Mismatch(format!(
                    "the role `{}` takes {}, and was given {found}",
                    roles.name_of(def.name),
                    def.count
                )));
            }
        }
        let id = self.world.teams.next_id();
        self.world.teams.orders.push(JobOrder { id, way, target: raw_object(target), members: seated });
        Ok(id)
    }

    /// Ends a team. Its members' plans are cancelled in the next tick, and the job is offered again after its `retry_after`.
    ///
    /// # Errors
    ///
    /// [`Error::Gone`] if it has ended already.
    pub fn cancel_job(&mut self, team: TeamId) -> Result<(), Error> {
        if !self.end_order(team, Outcome::Cancelled, ReasonKind::Game) {
            self.world.teams.get(team).ok_or(Error::Gone)?;
            self.end_team(team, TeamEnd::of(Outcome::Cancelled, ReasonKind::Game), &(), Timing::BetweenTicks);
        }
        Ok(())
    }

    /// The team that the agent is in.
    pub fn team_of(&self, agent: AgentId) -> Result<Option<Team>, Error> {
        self.agent(agent)?;
        Ok(self.world.teams.of(agent).map(|(id, team, _)| self.public_team(id, team)))
    }

    /// The team, from when it has formed until it ends.
    pub fn team(&self, team: TeamId) -> Option<Team> {
        self.world.teams.get(team).map(|live| self.public_team(team, live))
    }

    /// All teams, oldest first.
    pub fn teams(&self) -> impl Iterator<Item = Team> {
        self.world.teams.iter().map(|(id, team)| self.public_team(id, team))
    }

    fn public_team(&self, id: TeamId, team: &LiveTeam) -> Team {
        let job = &self.domain.model.job_ways[team.way];
        let members = team.members.iter().map(|member| Member {
            agent: member.agent,
            role: job.roles[member.role].name,
            bid: number::to_f64(member.bid),
            is_done: member.part == MemberState::Done,
        });
        Team { id, job: job.job, target: self.world.last_seen(team.target), members: members.collect() }
    }
}
