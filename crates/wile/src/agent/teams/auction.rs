//! Offers the jobs that want a team. Those that want the same agent go by its goal's rank, and then by their totals.
//!
//! Each waits in line under a bound, and gets a real team only when it comes to the front. Under a budget, an auction may
//! take several ticks.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::assignment::{Proposal, SearchEnd, TeamSearch};
use super::bid_table::{BidMemo, Call};
use super::reviewing::Timing;
use crate::agent::Runtime;
use crate::geometry::distance;
use crate::ids::{AgentId, NONE, TeamId};
use crate::model::Model;
use crate::plan::Work;
use crate::world::{FEW_BIDDERS, Topics};
use crate::{Game, ReasonKind};

/// A try of more steps than this counts as dear.
const MANY_STEPS: usize = 128;
/// A search that has had so many ticks in a row goes on in the next auction, so that other jobs get their turn.
const TICKS_OF_A_TURN: u64 = 8;
/// So many vacancies are put in line at a time.
const BATCH: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::agent) struct Auction {
    stage: AuctionStage,
    /// By way and role.
    newcomers: BTreeMap<(usize, usize), Vec<AgentId>>,
    /// A way, a target, and whether it is due.
    to_line_up: Vec<(usize, i64, bool)>,
    line: BinaryHeap<Lot>,
    current: Option<(Lot, TeamSearch)>,
    /// The tick in which its turn began.
    current_since: u64,
    /// By way and target, the searches that have used up a turn.
    suspended: BTreeMap<(usize, i64), TeamSearch>,
    /// A team whose roles rank differently waits for its lowest. Meanwhile each member is kept for it at its own rank.
    reserved: BTreeMap<AgentId, Reservation>,
    teams_formed: u32,
    /// The tick.
    began_in: u64,
    /// All that it has read, since the world's count of changes was `seen`.
    topics: Topics,
    until: i64,
    seen: u64,
    /// By way: the rosters' stamp, when a team could first not be found.
    stamps: BTreeMap<usize, u64>,
    #[serde(skip)]
    pub has_outlived_sweep: bool,
    #[serde(skip)]
    memo: BidMemo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum AuctionStage {
    #[default]
    Over,
    Listing,
    Checking,
    Serving,
}

/// A job and a target, in line for a team.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Lot {
    /// If the game has started it: the team's id.
    order: Option<u64>,
    /// Bounds, until it has a proposal.
    rank: i64,
    total: i64,
    way: usize,
    target: i64,
    is_due: bool,
    has_waited: bool,
    /// With the auction's count of teams when it was made.
    proposal: Option<(Proposal, u32)>,
    /// How many of its proposals have lapsed with no other team to blame.
    lapses: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Reservation {
    rank: i64,
    total: i64,
    lot: (usize, i64),
}

impl Lot {
    /// It goes to the front.
    fn unpriced(way: usize, target: i64, is_due: bool) -> Lot {
        let (rank, total) = (i64::MAX, i64::MIN);
        Lot { order: None, rank, total, way, target, is_due, has_waited: false, proposal: None, lapses: 0 }
    }

    fn call<'a>(&self, model: &'a Model, game: &'a dyn Game) -> Call<'a> {
        Call { model, game, way: self.way, target: self.target, is_ordered: self.order.is_some() }
    }
}

impl Ord for Lot {
    fn cmp(&self, other: &Lot) -> Ordering {
        let key = |it: &Lot| {
            (
                it.order.map(Reverse),
                it.rank,
                Reverse(it.total),
                it.proposal.is_some(),
                Reverse((it.way, it.target as u32, it.target)),
            )
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Lot {
    fn partial_cmp(&self, other: &Lot) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Lot {
    fn eq(&self, other: &Lot) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Lot {}

impl Runtime {
    /// Goes on until all jobs have been offered, or half of the budget is spent.
    #[inline(never)]
    pub(in crate::agent) fn offer_jobs(&mut self, game: &dyn Game) {
        let (mut auction, model) = (self.auction.take().unwrap_or_default(), self.domain.model.clone());
        let kept_for_rethinks = self.budget.left / 2;
        if auction.stage == AuctionStage::Over {
            (auction.stage, auction.topics, auction.until, auction.began_in) =
                (AuctionStage::Listing, 0, i64::MAX, self.ticks);
            (auction.seen, auction.teams_formed) = (self.world.changes.count, 0);
            auction.has_outlived_sweep &= !auction.suspended.is_empty();
        }
        while auction.stage != AuctionStage::Over && self.budget.has_room() && self.budget.left > kept_for_rethinks {
            self.memo.reads.reset();
            let step = auction.step(self, &model, game);
            auction.note_reads(self);
            if step.is_pending() {
                break;
            }
        }
        auction.memo = BidMemo::default();
        self.auction = Some(auction);
    }
}

impl Auction {
    pub fn is_under_way(&self) -> bool {
        self.stage != AuctionStage::Over || !self.suspended.is_empty()
    }

    fn note_reads(&mut self, runtime: &Runtime) {
        if self.stage == AuctionStage::Serving {
            (self.topics, self.until) =
                (self.topics | runtime.memo.reads.topics, self.until.min(runtime.memo.reads.until));
        }
    }

    /// `Pending` if it can do no more in this tick.
    fn step(&mut self, runtime: &mut Runtime, model: &Model, game: &dyn Game) -> Poll<()> {
        let board = &mut runtime.world.board;
        match self.stage {
            AuctionStage::Listing => match board.to_list.pop_first() {
                Some(agent) => {
                    runtime.bidder(agent, game).into_iter().for_each(|mut actor| actor.list_for_roles(false))
                }
                None => {
                    (0..model.job_ways.len()).for_each(|way| runtime.find_targets_to_check(way, game));
                    self.stage = AuctionStage::Checking;
                }
            },
            AuctionStage::Checking => {
                match board.ways.iter_mut().enumerate().find_map(|(way, it)| Some((way, it.to_check.pop_first()?))) {
                    Some((way, target)) => runtime.check_target(way, target, game),
                    None => self.open_line(runtime),
                }
            }
            _ if !self.to_line_up.is_empty() => self.line_up(runtime, model, game),
            _ if self.current.is_some() => return self.go_on_assigning(runtime, model, game),
            _ => match self.line.pop() {
                Some(lot) => self.serve(runtime, lot.call(model, game), lot),
                None => {
                    (self.newcomers, self.reserved, self.stamps, self.stage) = Default::default();
                }
            },
        }
        Poll::Ready(())
    }

    fn open_line(&mut self, runtime: &mut Runtime) {
        for way in 0..runtime.world.board.ways.len() {
            let (board, mut has_newcomers) = (&mut runtime.world.board.ways[way], 0);
            for (role, roster) in board.rosters.iter_mut().enumerate().filter(|(_, it)| !it.newcomers.is_empty()) {
                has_newcomers |= 1 << role;
                self.newcomers.insert((way, role), std::mem::take(&mut roster.newcomers).into_iter().collect());
            }
            runtime.find_vacancies_to_try(way, has_newcomers, &mut self.to_line_up);
        }
        self.suspended.retain(|key, _| self.to_line_up.iter().any(|(way, target, _)| (*way, *target) == *key));
        let orders = runtime.world.teams.orders.iter();
        self.line.extend(orders.map(|it| Lot { order: Some(it.id.0), ..Lot::unpriced(it.way, it.target, true) }));
        self.stage = AuctionStage::Serving;
    }

    /// The role that a job which is not due waits for, and those who have become free for it.
    fn awaited<'a>(
        &'a self,
        runtime: &Runtime,
        (way, target, is_due): (usize, i64, bool),
    ) -> Option<(usize, &'a [AgentId])> {
        let role = (!is_due).then(|| runtime.world.board.ways[way].vacancies.get(&target)?.short_role)??;
        Some((role, self.newcomers.get(&(way, role))?))
    }

    /// Among many bidders, a bound would cost as much as a team.
    fn line_up(&mut self, runtime: &mut Runtime, model: &Model, game: &dyn Game) {
        let (mut prospects, mut gathered) = (Vec::new(), None);
        for _ in 0..BATCH {
            let Some(entry @ (way, target, is_due)) = self.to_line_up.pop() else { break };
            let (mut lot, awaited) = (Lot::unpriced(way, target, is_due), self.awaited(runtime, entry));
            let (call, key) = (lot.call(model, game), (way, awaited.map(|(role, _)| role)));
            if gathered.replace(key) != Some(key) {
                let of_role = |(role, roster): (usize, &crate::world::Roster)| match awaited {
                    Some((short, agents)) if short == role => (agents.len() <= FEW_BIDDERS).then(|| agents.to_vec()),
                    _ => (roster.agents.len() <= FEW_BIDDERS).then(|| roster.after(None).collect()),
                };
                let agents: Option<Vec<Vec<_>>> =
                    runtime.world.board.ways[way].rosters.iter().enumerate().map(of_role).collect();
                prospects.clear();
                for (role, agents) in agents.into_iter().flatten().enumerate() {
                    let known = agents.into_iter().filter_map(|agent| {
                        Some((runtime.prospect(call, role, agent, &mut self.memo)?, runtime.world.objects[agent.0].at))
                    });
                    prospects.push(known.collect::<Vec<_>>());
                }
            }
            runtime.budget.spend(Work::parts(2 + prospects.iter().map(Vec::len).sum::<usize>() / 3));
            if !prospects.is_empty() {
                let at = runtime.world.locate(target);
                (lot.rank, lot.total) = (prospects.iter().flatten().map(|it| it.0.0).max().unwrap_or(i64::MIN), 0);
                for (role, prospects) in call.job().roles.iter().zip(&prospects) {
                    let far = |from| at.filter(|_| role.target.is_none()).map_or(0.0, |at| distance(from, at));
                    let least = prospects.iter().map(|((_, floor), from)| floor.at(far(*from))).min().unwrap_or(0);
                    lot.total = lot.total.saturating_add(least.saturating_mul(role.count as i64));
                }
            }
            self.line.push(lot);
        }
    }

    fn serve(&mut self, runtime: &mut Runtime, call: Call<'_>, mut lot: Lot) {
        runtime.budget.spend(Work::parts(2));
        self.current_since = runtime.ticks;
        if let Some(id) = lot.order.map(TeamId) {
            return self.serve_order(runtime, call, id, lot);
        }
        if !runtime.may_fill(lot.way) {
            self.reserved.retain(|_, reservation| reservation.lot.0 != call.way);
            return self.line.retain(|other| other.way != call.way || other.order.is_some());
        }
        let awaited = self.awaited(runtime, (lot.way, lot.target, lot.is_due));
        let roster = |role: usize| &runtime.world.board.ways[call.way].rosters[role].agents;
        let awaited = awaited
            .map(|(role, all)| (role, Vec::from_iter(all.iter().copied().filter(|it| roster(role).contains_key(it)))));
        let waits =
            runtime.world.teams.retries.get(&(lot.way, lot.target)).is_some_and(|it| it.until > runtime.world.now);
        if waits || awaited.as_ref().is_some_and(|(_, agents)| agents.is_empty()) {
            return self.release(&lot);
        }
        if !runtime.is_open_to_a_team(call) {
            return self.give_up(runtime, &lot, None, false);
        }
        if let Some((proposal, teams_formed)) = lot.proposal.take() {
            if runtime.proposal_stands(call, &proposal, &self.memo) {
                return self.award(runtime, call, lot, proposal);
            }
            self.release(&lot);
            lot.lapses = lot.lapses.saturating_add((teams_formed == self.teams_formed).into());
            if lot.lapses > 1 {
                return self.give_up(runtime, &lot, None, true);
            }
        }
        if let Some(search) = self.suspended.remove(&(lot.way, lot.target)) {
            // What it has read in earlier turns is not known, so the job must not sleep on it.
            (self.current, self.until) = (Some((lot, search)), 0);
            return;
        }
        let mut assignment = TeamSearch::new(runtime, call, Vec::new(), &mut self.memo);
        if let Some((role, agents)) = awaited.filter(|(_, agents)| agents.len() <= FEW_BIDDERS) {
            assignment.only_if_any_of(runtime, call, (role, &agents), &mut self.memo);
        }
        self.current = Some((Lot { has_waited: false, ..lot }, assignment));
    }

    fn serve_order(&mut self, runtime: &mut Runtime, call: Call<'_>, id: TeamId, lot: Lot) {
        let Some(members) = runtime.members_if_ready(id) else { return };
        match lot.proposal {
            None => self.current = Some((lot, TeamSearch::new(runtime, call, members, &mut self.memo))),
            Some((proposal, _)) if runtime.plans_work_together(call, &proposal.0) => {
                runtime.form_ordered_team(call, id, proposal);
                self.note_team(&members);
            }
            Some(_) => runtime.fail_order(id, ReasonKind::Unmet),
        }
    }

    fn go_on_assigning(&mut self, runtime: &mut Runtime, model: &Model, game: &dyn Game) -> Poll<()> {
        let has_had_turn = runtime.ticks.saturating_sub(self.current_since) >= TICKS_OF_A_TURN;
        if let Some((lot, search)) = self.current.take_if(|(lot, _)| has_had_turn && lot.order.is_none()) {
            let board = &mut runtime.world.board.ways[lot.way];
            if let Some(vacancy) = board.vacancies.get_mut(&lot.target) {
                (vacancy.next_try, vacancy.until, board.next_try) = (0, 0, 0);
                self.suspended.insert((lot.way, lot.target), search);
            }
        }
        let Some((lot, assignment)) = &mut self.current else { return Poll::Ready(()) };
        let finding = match assignment.step(runtime, lot.call(model, game), &mut self.memo) {
            Poll::Pending if assignment.paused.as_ref().is_some_and(|paused| paused.wanted > 0) => {
                return Poll::Pending;
            }
            Poll::Pending | Poll::Ready(None) => return Poll::Ready(()),
            Poll::Ready(Some(finding)) => finding,
        };
        let Some((lot, assignment)) = self.current.take() else { return Poll::Ready(()) };
        match (finding, lot.order) {
            (SearchEnd::Team(proposal), _) => {
                let (rank, total) = (proposal.ranks().max().unwrap_or(0), proposal.total());
                self.line.push(Lot { rank, total, proposal: Some((proposal, self.teams_formed)), ..lot });
            }
            (_, Some(id)) => runtime.fail_order(TeamId(id), ReasonKind::Unmet),
            (SearchEnd::NoTeam(short_role), _) => {
                self.give_up(runtime, &lot, short_role, assignment.steps_taken > MANY_STEPS)
            }
            (SearchEnd::AsBefore, _) => {}
        }
        Poll::Ready(())
    }

    /// Lets the vacancy sleep.
    fn give_up(&mut self, runtime: &mut Runtime, lot: &Lot, short_role: Option<usize>, was_dear: bool) {
        self.release(lot);
        self.note_reads(runtime);
        let (world, lot_way) = (&mut runtime.world, lot.way);
        let stamp = *self.stamps.entry(lot_way).or_insert_with(|| world.stamp_of_rosters(lot_way));
        // The stamp must not be newer than what was asked.
        let is_steady = self.began_in == runtime.ticks && self.teams_formed == 0 && !self.memo.has_delisted;
        let board = &mut world.board.ways[lot_way];
        let Some(vacancy) = board.vacancies.get_mut(&lot.target) else { return };
        (vacancy.short_role, vacancy.topics, vacancy.seen, vacancy.stamp) = (short_role, self.topics, self.seen, stamp);
        vacancy.until = if is_steady { self.until } else { 0 };
        vacancy.put_off(lot.target, world.now, was_dear);
        board.next_try = board.next_try.min(vacancy.next_try);
    }

    fn release(&mut self, lot: &Lot) {
        self.reserved.retain(|_, reservation| reservation.lot != (lot.way, lot.target));
    }

    /// Forms the team, unless another has the better right to one of its members.
    fn award(&mut self, runtime: &mut Runtime, call: Call<'_>, lot: Lot, proposal: Proposal) {
        let (key, lowest) = ((lot.way, lot.target), proposal.ranks().min().unwrap_or(0));
        let rival = proposal.0.iter().find_map(|pick| {
            let is_ahead = |it: &&Reservation| (it.rank, Reverse(it.total)) > (pick.rank, Reverse(proposal.total()));
            self.reserved.get(&pick.agent).filter(is_ahead).map(|it| it.lot).filter(|other| *other != key)
        });
        if let Some(rival) = rival {
            self.reserved.retain(|_, reservation| reservation.lot != rival);
            let first =
                |it: Lot| if (it.way, it.target) == rival { Lot { rank: i64::MAX, total: i64::MIN, ..it } } else { it };
            self.line = std::mem::take(&mut self.line).into_iter().map(first).collect();
            return self.line.push(Lot { proposal: Some((proposal, self.teams_formed)), ..lot });
        }
        if !lot.has_waited && lowest < lot.rank {
            for pick in &proposal.0 {
                self.reserved.insert(pick.agent, Reservation { rank: pick.rank, total: lot.total, lot: key });
            }
            return self.line.push(Lot {
                rank: lowest,
                has_waited: true,
                proposal: Some((proposal, self.teams_formed)),
                ..lot
            });
        }
        if call.job().effects.is_empty()
            && proposal.0.iter().all(|pick| pick.bid.steps.is_empty())
            && call.job().can_complete()
        {
            // There is nothing to do.
            return self.give_up(runtime, &lot, None, false);
        }
        self.release(&lot);
        let members: Vec<_> = proposal.0.iter().map(|pick| pick.agent).collect();
        let id = runtime.world.teams.next_id();
        runtime.form_team(call, id, proposal);
        runtime.review_teams(call.game, Timing::AmidOffers);
        self.note_team(&members);
        if lot.target == NONE {
            self.line.push(Lot::unpriced(lot.way, NONE, true));
        }
    }

    fn note_team(&mut self, members: &[AgentId]) {
        self.teams_formed = self.teams_formed.wrapping_add(1);
        self.memo.taken.extend(members);
    }

    /// Whether a save's could be this runtime's. It rebuilds what a save leaves out.
    pub fn restore(&mut self, runtime: &Runtime) -> bool {
        let jobs = &runtime.domain.model.job_ways;
        let is_lot = |lot: &Lot| {
            let is_ordered = |id| runtime.world.teams.orders.iter().all(|it| it.id.0 != id || it.way == lot.way);
            jobs.get(lot.way).is_some_and(|job| lot.proposal.iter().all(|it| it.0.is_sound(runtime, job.seats.len())))
                && lot.order.is_none_or(is_ordered)
        };
        self.to_line_up.iter().all(|(way, ..)| *way < jobs.len())
            && self.line.iter().all(is_lot)
            && self.suspended.iter_mut().all(|((way, _), it)| *way < jobs.len() && it.restore(runtime, *way, false))
            && self
                .current
                .as_mut()
                .is_none_or(|(lot, it)| is_lot(lot) && it.restore(runtime, lot.way, lot.order.is_some()))
    }
}
