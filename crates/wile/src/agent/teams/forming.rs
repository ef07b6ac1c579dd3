//! Starts a team. Until this, no agent has been disturbed.

use super::assignment::{Proposal, lineup_of};
use super::bid_table::{BidMemo, Call};
use super::ending::TeamEnd;
use super::reviewing::Timing;
use crate::agent::Runtime;
use crate::ids::{AgentId, ObjectId, TeamId};
use crate::model::Moment;
use crate::world::{LiveMember, LiveTeam, MemberState};
use crate::{Outcome, ReasonKind, number};

impl Runtime {
    /// Whether each member would still take its role, with that plan.
    pub(super) fn proposal_stands(&mut self, call: Call<'_>, proposal: &Proposal, memo: &BidMemo) -> bool {
        let is_willing = proposal.0.iter().zip(&call.job().seats).all(|(pick, seat)| {
            let Some(mut actor) = self.bidder(pick.agent, call.game) else { return false };
            let (role, lineup) =
                (call.role(seat.role), lineup_of(call, proposal.0.iter().map(|it| it.agent), seat.reads));
            let occupation = memo.occupations.get(&pick.agent).copied().unwrap_or_else(|| actor.occupation());
            !memo.taken.contains(&pick.agent)
                && actor.may_bid()
                && actor.terms_for(role, occupation).is_some_and(|terms| pick.bid.score < terms.score_to_beat)
                && actor.admit_to_role(call.job(), role, &lineup.with_member(role, pick.agent), false)
                    == Some(pick.bid.given)
        });
        is_willing && self.plans_work_together(call, &proposal.0)
    }

    /// The job must have room on its target.
    pub(super) fn form_team(&mut self, call: Call<'_>, id: TeamId, Proposal(picks): Proposal) {
        let (job, game, target) = (call.job(), call.game, call.target);
        let has_place = |agent: &AgentId| ObjectId::from_raw(target).is_some_and(|it| self.world.holds(*agent, it));
        let holder = picks.iter().map(|pick| pick.agent).find(has_place).unwrap_or(picks[0].agent);
        self.world.claim(holder, target);
        picks.iter().filter(|pick| pick.agent != holder).for_each(|pick| self.world.share_claim(pick.agent, target));
        for (pick, seat) in picks.iter().zip(&job.seats) {
            self.release_if_done(pick.agent, Outcome::Cancelled, ReasonKind::Game);
            let mut actor = self.visit(pick.agent, game);
            let occupation = actor.occupation();
            let reason = match actor.terms_for(call.role(seat.role), occupation) {
                _ if call.is_ordered => ReasonKind::Game,
                Some(terms) if terms.score_to_beat < i64::MAX => ReasonKind::Dearer,
                _ => ReasonKind::Outranked,
            };
            actor.make_way_for_role((job, call.role(seat.role)), reason);
        }
        self.review_teams(game, Timing::AmidOffers);

        let members = picks.iter().zip(&job.seats).map(|(pick, seat)| LiveMember {
            agent: pick.agent,
            role: seat.role,
            target: pick.bid.given,
            bid: pick.bid.score,
            part: MemberState::Working,
            may_start: call.role(seat.role).after == 0,
            has_begun_last: false,
            arrived_within: None,
        });
        let (way, formed_at, is_ordered, members) = (call.way, self.world.now, call.is_ordered, members.collect());
        self.world
            .teams
            .insert(id, LiveTeam { way, target, members, formed_at, deadline: i64::MAX, is_ordered, open_stages: 0 });
        self.world.board.ways[way].to_check.insert(target);
        for (pick, seat) in picks.iter().zip(&job.seats) {
            self.visit(pick.agent, game).tell_of_team(id, (job, seat.role, target), None);
        }
        let walks = |task, operator| self.domain.tasks.get(task).way(call.model, operator).moves;
        let sets_off = picks.iter().any(|pick| pick.bid.steps.iter().any(|step| walks(pick.bid.task, step.operator)));
        let mut first = self.visit(picks[0].agent, game);
        let moments = [Moment::Planned, Moment::Start].into_iter().chain(sets_off.then_some(Moment::Approach));
        moments.for_each(|moment| first.announce_job(job, moment, target));
        if let Some((timeout, team)) =
            first.draw_seconds(job.timeout.as_ref(), target).zip(self.world.teams.get_mut(id))
        {
            team.deadline = number::add(formed_at, timeout);
        }
        picks.into_iter().for_each(|pick| self.visit(pick.agent, game).adopt_bid(pick.bid));
    }

    /// The members of an order, unless it must wait for a protected run or a pause to end, or is over.
    pub(super) fn members_if_ready(&mut self, id: TeamId) -> Option<Vec<AgentId>> {
        let order = self.world.teams.orders.iter().find(|order| order.id == id)?;
        if self.world.living(order.target) != order.target {
            self.fail_order(id, ReasonKind::TargetLost);
            return None;
        }
        let is_held_up =
            |agent: &AgentId| self.agents.get(agent.0).is_none_or(|it| it.course.paused || it.course.is_locked());
        (!order.members.iter().any(is_held_up)).then(|| order.members.clone())
    }

    /// It takes the place of any team that has the job and target.
    pub(super) fn form_ordered_team(&mut self, call: Call<'_>, id: TeamId, proposal: Proposal) {
        if let Some(old) = self.world.teams.on_target(call.way, call.target) {
            self.end_team(old, TeamEnd::of(Outcome::Cancelled, ReasonKind::Game), call.game, Timing::AmidOffers);
        }
        self.world.teams.retries.remove(&(call.way, call.target));
        let has_room = |object| proposal.0.iter().any(|pick| self.world.has_room_for(Some(pick.agent), object));
        if !ObjectId::from_raw(call.target).is_none_or(has_room) {
            return self.fail_order(id, ReasonKind::Claimed);
        }
        self.world.teams.orders.retain(|order| order.id != id);
        self.form_team(call, id, proposal);
        self.review_teams(call.game, Timing::AmidOffers);
    }

    pub(super) fn fail_order(&mut self, id: TeamId, reason: ReasonKind) {
        self.end_order(id, Outcome::Failed, reason);
    }

    /// For one whose team has not formed. False if there is no such one.
    pub(in crate::agent) fn end_order(&mut self, id: TeamId, outcome: Outcome, reason: ReasonKind) -> bool {
        let (model, orders) = (self.domain.model.clone(), &mut self.world.teams.orders);
        let Some(order) = orders.iter().position(|order| order.id == id).map(|at| orders.remove(at)) else {
            return false;
        };
        let job = &model.job_ways[order.way];
        for (agent, seat) in order.members.into_iter().zip(&job.seats) {
            self.actor(agent, &()).tell_of_team(
                id,
                (job, seat.role, order.target),
                Some((outcome, Some(reason.into()))),
            );
        }
        true
    }
}
