//! Ends a team. Every end goes through here, so claims and events stay paired.

use super::reviewing::Timing;
use crate::agent::Runtime;
use crate::agent::actor::Actor;
use crate::ids::{AgentId, Binding, TeamId};
use crate::model::{JobWay, Moment};
use crate::world::{LiveTeam, Loss, MemberState};
use crate::{Game, Outcome, Reason, ReasonKind, number};

/// `retry_after` doubles at most this many times.
const MAX_DOUBLINGS: u8 = 5;
/// Of the agents that have let a job fail, so many are remembered.
const MAX_AT_FAULT: usize = 16;

pub(in crate::agent) struct TeamEnd {
    outcome: Outcome,
    reason: Option<Reason>,
    lost: Option<(AgentId, Loss)>,
}

impl TeamEnd {
    pub fn of(outcome: Outcome, reason: impl Into<Reason>) -> TeamEnd {
        TeamEnd { outcome, reason: Some(reason.into()), lost: None }
    }

    pub(super) fn completed() -> TeamEnd {
        TeamEnd { outcome: Outcome::Completed, reason: None, lost: None }
    }

    pub(super) fn losing(lost @ (_, loss): (AgentId, Loss)) -> TeamEnd {
        let outcome = if loss == Loss::Failed { Outcome::Failed } else { Outcome::Aborted };
        TeamEnd { lost: Some(lost), ..TeamEnd::of(outcome, ReasonKind::PartnerLost) }
    }

    /// How the plans end that are still running.
    fn of_plans(&self) -> (Outcome, Reason) {
        match &self.reason {
            None => (Outcome::CompletedEarly, ReasonKind::JobDone.into()),
            Some(reason) => (if self.lost.is_some() { Outcome::Aborted } else { self.outcome }, reason.clone()),
        }
    }
}

impl Runtime {
    fn member<'a>(&'a mut self, agent: AgentId, game: &'a dyn Game, timing: Timing) -> Actor<'a> {
        if timing == Timing::BetweenTicks { self.actor(agent, game) } else { self.visit(agent, game) }
    }

    /// It stays in the world until all hooks have run, so that they can name partners.
    pub(in crate::agent) fn end_team(&mut self, id: TeamId, end: TeamEnd, game: &dyn Game, timing: Timing) {
        let (model, Some(live)) = (self.domain.model.clone(), self.world.teams.get_mut(id)) else { return };
        let (team, job) = (live.clone(), &model.job_ways[live.way]);
        live.members.iter_mut().for_each(|member| member.part = MemberState::Over);
        for member in team.members.iter().filter(|member| member.part == MemberState::Working) {
            let (mut actor, (outcome, reason)) = (self.member(member.agent, game, timing), end.of_plans());
            if let Some((agent, loss)) = end.lost.filter(|_| actor.outbox.tracer.follows(actor.course)) {
                let name = actor.access.world.label(agent.to_raw()).unwrap_or_default();
                actor.outbox.tracer.cause = Some(format!("{name} {}", loss.words()));
            }
            actor.dismiss_from_role(outcome, reason, timing != Timing::BetweenTicks);
            actor.outbox.tracer.cause = None;
        }
        if let Some(first) =
            team.members.first().filter(|_| matches!(end.outcome, Outcome::Completed | Outcome::Failed))
        {
            let mut first = self.member(first.agent, game, timing);
            let cooldown = first.draw_seconds(job.hooks.cooldown.as_ref(), team.target);
            if end.outcome == Outcome::Completed {
                first.access.apply(&job.effects, Binding::to(team.target));
            }
            first.announce_job(job, if end.reason.is_none() { Moment::Success } else { Moment::Failure }, team.target);
            self.world.teams.cooldowns.extend(cooldown.map(|it| (job.job.index(), number::add(self.world.now, it))));
        }
        for member in &team.members {
            let mut actor = self.member(member.agent, game, timing);
            actor.tell_of_team(id, (job, member.role, team.target), Some((end.outcome, end.reason.clone())));
            if actor.course.is_idle() {
                actor.sleep.rethink_soon();
                if matches!(timing, Timing::AmidOffers | Timing::AmidTurns) {
                    actor.think_no_more_this_tick();
                }
            }
            self.world.release(member.agent, team.target);
            self.world.board.relist(member.agent);
        }
        self.world.teams.remove(id);
        self.note_retry(job, &team, &end);
        let board = &mut self.world.board.ways[team.way];
        board.vacancies.remove(&team.target);
        board.to_check.insert(team.target);
        // While it had a team, a target that an expression gives may have become another.
        board.until = if matches!(job.targets, crate::model::Targets::Given(_)) { 0 } else { board.until };
    }

    /// A job is offered again at once, unless that would only bring the same end.
    fn note_retry(&mut self, job: &JobWay, team: &LiveTeam, end: &TeamEnd) {
        let (world, key) = (&mut self.world, (team.way, team.target));
        if end.outcome == Outcome::Completed || world.living(team.target) != team.target {
            world.teams.retries.remove(&key);
            return;
        }
        let retry = world.teams.retries.entry(key).or_default();
        let at_fault = end.lost.filter(|(_, loss)| matches!(loss, Loss::Failed | Loss::NoPlan | Loss::BrokeOff));
        let is_dithering = retry.unfinished > 0 && world.now - team.formed_at < job.retry_after;
        if end.outcome != Outcome::Aborted || at_fault.is_some() || is_dithering {
            let wait = job.retry_after.saturating_mul(1 << retry.waits.min(MAX_DOUBLINGS));
            (retry.until, retry.waits) =
                (number::add(world.now, wait.min(number::LIMIT)), retry.waits.saturating_add(1));
        }
        retry.unfinished = retry.unfinished.saturating_add(1);
        if let Some((agent, _)) = at_fault {
            let times = retry.at_fault.iter().position(|it| it.0 == agent).map_or(0, |at| retry.at_fault.remove(at).1);
            retry.at_fault.truncate(MAX_AT_FAULT - 1);
            retry.at_fault.insert(0, (agent, times.saturating_add(1)));
        }
    }

    /// Takes a member that has completed its goal out of its team, which goes on.
    pub(super) fn release_if_done(&mut self, agent: AgentId, outcome: Outcome, reason: ReasonKind) {
        let Some((id, _, member)) = self.world.teams.of(agent).filter(|(.., member)| member.part == MemberState::Done)
        else {
            return;
        };
        let (role, model) = (member.role, self.domain.model.clone());
        let Some(mut team) = self.world.teams.remove(id) else { return };
        team.members.retain(|member| member.agent != agent);
        let part = (&model.job_ways[team.way], role, team.target);
        self.actor(agent, &()).tell_of_team(id, part, Some((outcome, Some(reason.into()))));
        self.world.release(agent, team.target);
        team.members.iter().for_each(|member| self.world.wake(member.agent));
        self.world.teams.insert(id, team);
    }

    /// For an agent that is about to be removed, and whose plan has ended.
    pub(in crate::agent) fn leave_teams(&mut self, agent: AgentId) {
        while let Some(id) = self.world.teams.orders.iter().find(|it| it.members.contains(&agent)).map(|it| it.id) {
            self.end_order(id, Outcome::Aborted, ReasonKind::PartnerLost);
        }
        self.world.end_part(agent, MemberState::Lost(Loss::Removed));
        if let Some((id, ..)) = self.world.teams.of(agent) {
            self.review_team(id, &(), Timing::BetweenTicks);
        }
        self.release_if_done(agent, Outcome::Aborted, ReasonKind::Despawned);
    }
}
