//! Teams, the game's orders for them and the waits of jobs, in a save.

use super::course::target;
use super::events::{outcome, reason, save_end};
use crate::ids::{JobId, NONE, TeamId};
use crate::model::Model;
use crate::save::{Checked, Flaw, amount, count, ensure, format, id};
use crate::world::{JobOrder, LiveMember, LiveTeam, Loss, MemberState, Retry};
use crate::{AgentId, Runtime};

/// Saves hold places in this list, so it may only grow at its end.
fn parts() -> impl Iterator<Item = MemberState> {
    [MemberState::Working, MemberState::Done].into_iter().chain(Loss::ALL.map(MemberState::Lost))
}

fn save_way(model: &Model, way: usize) -> format::SavedJob<'_> {
    let job = model.job_ways[way].job;
    (model.names.jobs.name_of(job), model.job_ways[..way].iter().filter(|other| other.job == job).count() as u32)
}

fn restore_way(model: &Model, (name, index): format::SavedJob<'_>) -> Checked<usize> {
    let job: JobId = model.names.jobs.restore(name)?;
    (0..model.job_ways.len()).filter(|way| model.job_ways[*way].job == job).nth(index as usize).ok_or(Flaw("a job"))
}

impl Runtime {
    pub(super) fn save_teams(&self) -> format::SavedTeams<'_> {
        let (model, teams) = (&*self.domain.model, &self.world.teams);
        let team = |(id, team): (TeamId, &LiveTeam)| {
            let member = |it: &LiveMember| format::SavedMember {
                agent: it.agent.to_raw(),
                role: model.words.role_names.name_of(model.job_ways[team.way].roles[it.role].name),
                target: it.target,
                bid: it.bid,
                part: parts().position(|part| part == it.part).unwrap_or(0) as u8,
                may_start: it.may_start,
                has_begun_last: it.has_begun_last,
                arrived_within: it.arrived_within,
            };
            format::SavedTeam {
                id: id.0,
                job: save_way(model, team.way),
                target: team.target,
                members: team.members.iter().map(member).collect(),
                formed_at: team.formed_at,
                deadline: Some(team.deadline).filter(|it| *it < i64::MAX),
                is_ordered: team.is_ordered,
                open_stages: team.open_stages,
            }
        };
        let raw = |agents: &[AgentId]| agents.iter().map(|agent| agent.to_raw()).collect();
        let retries = teams.retries.iter().filter(|((_, on), _)| self.world.living(*on) == *on);
        let retries = retries.map(|((way, on), it)| format::SavedRetry {
            job: save_way(model, *way),
            target: *on,
            until: it.until,
            unfinished: it.unfinished,
            waits: it.waits,
            at_fault: it.at_fault.iter().map(|(agent, times)| (agent.to_raw(), *times)).collect(),
        });
        let dismissed = self.world.in_turn().filter_map(|agent| {
            let (outcome, reason) = self.agents[agent.0].course.rare.dismissal.as_ref()?;
            Some((agent.to_raw(), save_end(*outcome, Some(reason))))
        });
        format::SavedTeams {
            begun: teams.begun,
            teams: teams.iter().map(team).collect(),
            orders: teams
                .orders
                .iter()
                .map(|it| (it.id.0, save_way(model, it.way), it.target, raw(&it.members)))
                .collect(),
            retries: retries.collect(),
            cooldowns: teams.cooldowns.iter().map(|(job, until)| (model.names.jobs.name(*job), *until)).collect(),
            dismissed: dismissed.collect(),
        }
    }

    pub(super) fn restore_teams(&mut self, saved: &format::SavedTeams<'_>) -> Checked<()> {
        let model = &*self.domain.model.clone();
        self.world.teams.begun = count(saved.begun)?;
        saved.teams.iter().try_for_each(|team| self.restore_team(model, team))?;
        for (serial, job, on, members) in &saved.orders {
            let (id, way) = (self.unused_team_id(*serial)?, restore_way(model, *job)?);
            let members: Vec<_> = members.iter().map(|it| self.saved_agent(*it)).collect::<Checked<_>>()?;
            let are_distinct = members.iter().enumerate().all(|(seat, agent)| !members[..seat].contains(agent));
            ensure(are_distinct && members.len() == model.job_ways[way].seats.len(), "a team's members")?;
            self.world.teams.orders.push(JobOrder { id, way, target: target(*on)?, members });
        }
        for it in &saved.retries {
            let at_fault = it.at_fault.iter().map(|(agent, times)| Ok((AgentId(id(*agent)?.0), (*times).max(1))));
            let at_fault = at_fault.collect::<Checked<_>>()?;
            let retry = Retry { until: amount(it.until)?, unfinished: it.unfinished, waits: it.waits, at_fault };
            self.world.teams.retries.insert((restore_way(model, it.job)?, target(it.target)?), retry);
        }
        for (job, until) in &saved.cooldowns {
            self.world.teams.cooldowns.insert(model.names.jobs.restore::<JobId>(job)?.index(), amount(*until)?);
        }
        for (agent, end) in &saved.dismissed {
            let (agent, end) = (self.saved_agent(*agent)?, (outcome(end)?, reason(end)?.ok_or(Flaw("a reason"))?));
            self.agents[agent.0].course.rare.change().dismissal = Some(end);
        }
        self.world.reset_board();
        Ok(())
    }

    fn saved_agent(&self, bits: format::SavedId) -> Checked<AgentId> {
        Some(AgentId(id(bits)?.0)).filter(|agent| self.agents.contains_key(agent.0)).ok_or(Flaw("a team's members"))
    }

    fn unused_team_id(&self, serial: u64) -> Checked<TeamId> {
        let (teams, id) = (&self.world.teams, TeamId(serial));
        let is_new = teams.get(id).is_none() && teams.orders.iter().all(|order| order.id != id);
        ensure((1..=teams.begun).contains(&serial) && is_new, "a team's id").map(|()| id)
    }

    fn restore_team(&mut self, model: &Model, saved: &format::SavedTeam<'_>) -> Checked<()> {
        let (id, way, on) = (self.unused_team_id(saved.id)?, restore_way(model, saved.job)?, target(saved.target)?);
        let mut team = LiveTeam {
            way,
            target: on,
            members: Default::default(),
            formed_at: amount(saved.formed_at)?,
            deadline: saved.deadline.unwrap_or(i64::MAX),
            is_ordered: saved.is_ordered,
            open_stages: saved.open_stages,
        };
        for it in &saved.members {
            let (agent, name) = (self.saved_agent(it.agent)?, model.words.role_names.restore(it.role)?);
            let is_free = self.world.teams.of(agent).is_none() && team.members.iter().all(|other| other.agent != agent);
            ensure(is_free, "a team's members")?;
            team.members.push(LiveMember {
                agent,
                role: model.job_ways[way].roles.iter().position(|role| role.name == name).ok_or(Flaw("a role"))?,
                target: target(it.target)?,
                bid: amount(it.bid)?,
                part: parts().nth(it.part.into()).ok_or(Flaw("a team's members"))?,
                may_start: it.may_start,
                has_begun_last: it.has_begun_last,
                arrived_within: it.arrived_within,
            });
        }
        ensure(on == NONE || self.world.teams.on_target(way, on).is_none(), "a team's target")?;
        self.world.teams.insert(id, team);
        Ok(())
    }
}
