//! Teams, as the game sees them.

use crate::{AgentId, JobId, RoleId, Target, TeamId};

/// The agents that are doing a job.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Team {
    /// What to [cancel](crate::Runtime::cancel_job) it by.
    pub id: TeamId,
    /// The job.
    pub job: JobId,
    /// The job's target.
    pub target: Option<Target>,
    /// In the order of the roles.
    pub members: Vec<Member>,
}

/// An agent in a [`Team`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The agent.
    pub agent: AgentId,
    /// Its role.
    pub role: RoleId,
    /// The score of the plan with which it won the role.
    pub bid: f64,
    /// It has completed its goal. It pursues its own now, and joins no other team until this one ends.
    pub is_done: bool,
}

/// An agent's part in a team, as events tell it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Membership {
    /// The team.
    pub team: TeamId,
    /// Its job.
    pub job: JobId,
    /// The agent's role.
    pub role: RoleId,
    /// The job's target.
    pub target: Option<Target>,
}
