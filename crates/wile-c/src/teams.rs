//! Starts and cancels jobs, and reads who is in which role.

use wile::{JobId, RoleId, TeamId};

use crate::domain::Domain;
use crate::pointers::{handle, require, slice, write_ids, write_list};
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::{Status, guard};
use crate::values::{Id, Object, Target, as_agent, as_object, optional};

/// A team's job and target.
#[repr(C)]
pub struct Team {
    /// The job.
    pub job: Id,
    /// The job's target.
    pub target: Target,
}

/// An agent in a team.
#[repr(C)]
pub struct Member {
    /// The agent.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// Its role.
    pub role: Id,
    /// The score of the plan with which it won the role.
    pub bid: f64,
    /// It has completed its goal, and joins no other team until this one ends.
    pub is_done: bool,
}

/// What a domain says of a role in a job.
#[repr(C)]
pub struct RoleDeclaration {
    /// Its name.
    pub role: Id,
    /// What its members pursue.
    pub goal: Id,
    /// How many members have it.
    pub count: u32,
}

/// Lists a job's roles, in the order declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_job_roles(
    domain: *const Domain,
    job: Id,
    out: *mut RoleDeclaration,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let domain = handle(domain, "domain")?.get();
        let flat = |it: wile::RoleDeclaration| RoleDeclaration {
            role: it.role.to_bits(),
            goal: it.goal.to_bits(),
            count: it.count as u32,
        };
        write_list(domain.job_roles(JobId::from_bits(job)).map(flat), out, capacity, count, "roles")
    })
}

/// Starts a job with `count` agents, each in the role at its index, and gives the team's id. `target` may be 0.
///
/// Every role must be full. The team forms in the next tick, whatever the conditions and ranks. If a member has no plan,
/// nobody is disturbed, and each gets a `WILE_EVENT_TEAM_ENDED` that has failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_start_job(
    ai: *mut Runtime,
    job: Id,
    target: Object,
    roles: *const Id,
    agents: *const Object,
    count: usize,
    out: *mut u64,
) -> Status {
    with(ai, |state| {
        require(out, "out")?;
        let pairs = slice(roles, count, "roles")?.iter().zip(slice(agents, count, "agents")?);
        let members: Vec<_> = pairs.map(|(role, agent)| (RoleId::from_bits(*role), as_agent(*agent))).collect();
        out.write(state.ai.start_job(JobId::from_bits(job), optional(target, as_object), &members)?.to_bits());
        Ok(())
    })
}

/// Ends a team. Its members' plans are cancelled in the next tick. One that has ended gives `WILE_GONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_cancel_job(ai: *mut Runtime, team: u64) -> Status {
    tell(ai, |ai| ai.cancel_job(TeamId::from_bits(team)))
}

/// The id of the team that the agent is in, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_team_of(ai: *mut Runtime, agent: Object, out: *mut u64) -> Status {
    ask(ai, out, |ai| Ok(ai.team_of(as_agent(agent))?.map_or(0, |team| team.id.to_bits())))
}

/// Lists the ids of all teams, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_teams(ai: *mut Runtime, out: *mut u64, capacity: usize, count: *mut usize) -> Status {
    with(ai, |state| write_ids(state.ai.teams().map(|team| team.id.to_bits()), out, capacity, count))
}

/// A team's job and target. One that has ended, or has yet to form, gives `WILE_GONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_team(ai: *mut Runtime, team: u64, out: *mut Team) -> Status {
    ask(ai, out, |ai| {
        let team = ai.team(TeamId::from_bits(team)).ok_or(wile::Error::Gone)?;
        Ok(Team { job: team.job.to_bits(), target: team.target.into() })
    })
}

/// Lists a team's members, in the order of the roles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_team_members(
    ai: *mut Runtime,
    team: u64,
    out: *mut Member,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        let ai = &state.ai;
        let members = ai.team(TeamId::from_bits(team)).ok_or(wile::Error::Gone)?.members.into_iter().map(|it| Member {
            agent: it.agent.to_bits(),
            user_data: ai.user_data(it.agent).unwrap_or(0),
            role: it.role.to_bits(),
            bid: it.bid,
            is_done: it.is_done,
        });
        write_list(members, out, capacity, count, "members")
    })
}
