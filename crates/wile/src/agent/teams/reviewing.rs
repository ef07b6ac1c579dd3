//! Looks after the teams that there are: ends those that are over, and lets members go on who have waited.

use smallvec::SmallVec;

use super::ending::TeamEnd;
use crate::agent::Runtime;
use crate::explain::{Update, waiting_for};
use crate::ids::{AgentId, Binding, TeamId};
use crate::model::Targets;
use crate::world::{LiveMember, LiveTeam, Loss, MemberState};
use crate::{Game, Outcome, ReasonKind};

/// When a team is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::agent) enum Timing {
    /// The members' reports have yet to count, so their plans end only in the next tick.
    BetweenTicks,
    BeforeOffers,
    AmidOffers,
    /// Steps may start.
    AmidTurns,
    /// Each agent starts its steps only in a turn of its own.
    InOneTurn,
}

impl Runtime {
    /// Ends the teams whose target is lost, whose `abort_when` holds, or whose time is up.
    #[inline(never)]
    pub(in crate::agent) fn watch_teams(&mut self, game: &dyn Game) {
        self.review_teams(game, Timing::BeforeOffers);
        let (mut kept, agents) = (Default::default(), &self.agents);
        let present = crate::world::Present::new(&self.world, None, game, &mut kept, &mut self.memo);
        let end_of = |team: &LiveTeam| {
            let job = &present.model.job_ways[team.way];
            let has_changed =
                |index: u32| !present.model.target_exprs[index as usize].is_held && present.given(index) != team.target;
            if present.world.living(team.target) != team.target
                || matches!(job.targets, Targets::Given(index) if !team.is_ordered && has_changed(index))
            {
                return Some(TeamEnd::of(Outcome::Aborted, ReasonKind::TargetLost));
            }
            if let Some(clause) = present.first_true(&job.abort_when, Binding::to(team.target)) {
                return Some(TeamEnd::of(Outcome::Aborted, ReasonKind::AbortWhen.with(&clause.text)));
            }
            let is_running = || working(team).any(|member| !agents[member.agent.0].course.paused);
            (present.world.now >= team.deadline && is_running())
                .then(|| TeamEnd::of(Outcome::Failed, ReasonKind::Timeout))
        };
        let ends: Vec<_> = present.world.teams.iter().filter_map(|(id, team)| Some((id, end_of(team)?))).collect();
        ends.into_iter().for_each(|(id, end)| self.end_team(id, end, game, Timing::BeforeOffers));
    }

    #[inline(never)]
    pub(in crate::agent) fn review_teams(&mut self, game: &dyn Game, timing: Timing) {
        while !self.world.board.to_review.is_empty() {
            for id in std::mem::take(&mut self.world.board.to_review) {
                self.review_team(TeamId(id), game, timing);
            }
        }
    }

    pub(in crate::agent) fn review_team(&mut self, id: TeamId, game: &dyn Game, timing: Timing) {
        let Some(team) = self.world.teams.get(id) else { return };
        let job = &self.domain.model.job_ways[team.way];
        let is_done = |member: &LiveMember| member.part == MemberState::Done || job.roles[member.role].supports;
        let lost = team
            .members
            .iter()
            .find_map(|it| if let MemberState::Lost(loss) = it.part { Some((it.agent, loss)) } else { None });
        if job.can_complete() && team.members.iter().all(is_done) {
            self.end_team(id, TeamEnd::completed(), game, timing);
        } else if let Some(lost) =
            lost.or_else(|| self.held_up_by_pause(team).filter(|_| timing != Timing::BetweenTicks))
        {
            self.end_team(id, TeamEnd::losing(lost), game, timing);
        } else if matches!(timing, Timing::AmidTurns | Timing::InOneTurn) {
            self.open_gates(id, game, timing);
        } else {
            // Each asks again when its turn comes.
            let waiters: SmallVec<[_; 4]> =
                working(team).map(|it| it.agent).filter(|it| self.is_waiting(*it)).collect();
            waiters.into_iter().for_each(|agent| self.world.wake(agent));
        }
    }

    fn is_waiting(&self, agent: AgentId) -> bool {
        self.agents[agent.0].course.waits_for_partners(&self.world, agent)
    }

    /// A paused member, if another that is not paused waits for it or supports it.
    fn held_up_by_pause(&self, team: &LiveTeam) -> Option<(AgentId, Loss)> {
        let is_paused = |member: &&LiveMember| self.agents[member.agent.0].course.paused;
        let depends =
            |member: &LiveMember| self.is_waiting(member.agent) || self.world.role_of(team, member).1.supports;
        let paused = working(team).find(is_paused)?;
        working(team).filter(|it| !is_paused(it)).any(depends).then_some((paused.agent, Loss::Paused))
    }

    fn is_ready(&self, agent: AgentId) -> bool {
        self.agents[agent.0].course.is_at_last_step()
    }

    fn open_gates(&mut self, id: TeamId, game: &dyn Game, timing: Timing) {
        let Some(team) = self.world.teams.get(id) else { return };
        let is_free = |it: &&LiveMember| {
            let awaits_nobody = || self.world.awaited_by(team, it, |agent| self.is_ready(agent)).next().is_none();
            self.is_waiting(it.agent) && !self.agents[it.agent.0].course.paused && awaits_nobody()
        };
        let free: SmallVec<[LiveMember; 4]> = working(team).filter(is_free).copied().collect();
        let (mut starters, way) = (SmallVec::<[AgentId; 4]>::new(), team.way);
        for member in free.iter().filter(|it| !it.may_start) {
            self.world.teams.member_mut(member.agent).into_iter().for_each(|it| it.may_start = true);
            self.visit(member.agent, game).confirm_ready();
            starters.push(member.agent);
        }
        // One stage at a time, as its starts may change what the next finds.
        let stage_of = |member: &LiveMember| self.domain.model.job_ways[way].roles[member.role].stage;
        if let Some(stage) = free.iter().filter(|it| it.may_start).map(stage_of).min() {
            let ready: SmallVec<[_; 4]> =
                free.iter().filter(|it| it.may_start && stage_of(it) == stage).map(|it| it.agent).collect();
            if ready.iter().all(|agent| self.visit(*agent, game).confirm_ready()) {
                self.world.teams.get_mut(id).into_iter().for_each(|team| team.open_stages |= 1 << stage);
                starters.extend(ready);
            }
        }
        for agent in starters {
            self.world.wake(agent);
            if timing == Timing::AmidTurns {
                self.visit(agent, game).start_with_partners();
            }
        }
    }

    /// Whom the agent's next step waits for, in words.
    pub(in crate::agent) fn waiting_text(&self, agent: AgentId) -> Option<String> {
        let (_, team, member) = self.world.teams.working(agent).filter(|_| self.is_waiting(agent))?;
        let awaited = self.world.awaited_by(team, member, |other| self.is_ready(other)).map(|other| other.agent);
        waiting_for(&self.world, agent, awaited)
    }

    /// Tells those who follow a member whom it waits for, whenever that changes.
    #[cold]
    pub(in crate::agent) fn record_waiting(&mut self) {
        let members = self.world.teams.iter().flat_map(|(_, team)| working(team)).map(|member| member.agent);
        let followed = members.filter(|agent| self.outbox.tracer.follows(&self.agents[agent.0].course));
        let now: Vec<_> = followed.filter_map(|agent| Some((agent, self.waiting_text(agent)?))).collect();
        let before = std::mem::take(&mut self.outbox.tracer.waiting);
        for (agent, text) in now {
            let course = &self.agents[agent.0].course;
            let told = (course.pursuit.map(|pursuit| pursuit.started_at), course.current, text);
            if before.get(&agent) != Some(&told) {
                self.actor(agent, &()).record(Update::Waiting(told.1, told.2.clone()));
            }
            self.outbox.tracer.waiting.insert(agent, told);
        }
    }

    /// Before the agent's pause changes. A `timeout` does not count the time in which all were paused.
    pub(in crate::agent) fn note_pause_in_team(&mut self, agent: AgentId, paused: bool) {
        let Some((id, team, _)) = self.world.teams.working(agent) else { return };
        let since = |member: &LiveMember| {
            Some(&self.agents[member.agent.0].course).filter(|it| it.paused).map(|it| it.rare.paused_at)
        };
        let all_since = working(team).map(since).reduce(|a, b| Some(a?.max(b?))).flatten().filter(|_| !paused);
        let pause = all_since.map_or(0, |since| self.world.now - since);
        self.world.teams.get_mut(id).into_iter().for_each(|team| team.deadline = team.deadline.saturating_add(pause));
        self.world.board.review(id);
    }
}

fn working(team: &LiveTeam) -> impl Iterator<Item = &LiveMember> {
    team.members.iter().filter(|member| member.part == MemberState::Working)
}
