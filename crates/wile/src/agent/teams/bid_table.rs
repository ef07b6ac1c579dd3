//! The bidders for one role of one team, found outward and asked only when they could win.

use std::task::{Poll, ready};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Game;
use crate::agent::Runtime;
use crate::agent::actor::{Actor, Bid, Occupation, PausedQuestion, RoleTerms};
use crate::geometry::Point;
use crate::ids::{AgentId, Binding, NONE};
use crate::model::{JobRole, JobWay, Model};
use crate::number::{self, LIMIT, ONE};
use crate::plan::Work;
use crate::world::{BidFloor, FEW_BIDDERS, Lineup, Outward, Rank};

/// Added to a bid for each failure after the first, so that an agent which keeps failing gives way to any other.
const PENALTY: i64 = 1_000_000 * ONE;
const MAX_BATCH: usize = 32;
const WORK_OF_A_BIDDER: Work = Work::parts(8);

/// What the bidders for a team are asked about.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub model: &'a Model,
    pub game: &'a dyn Game,
    pub way: usize,
    pub target: i64,
    pub is_ordered: bool,
}

/// A job's way, a role, the target, and the bidder with its partners.
type BidKey = (usize, usize, i64, SmallVec<[AgentId; 2]>);

/// What has been found out in this tick.
#[derive(Clone, Debug, Default)]
pub(super) struct BidMemo {
    pub occupations: FxHashMap<AgentId, Option<Occupation>>,
    /// By agent, way and role: its rank and floor, if it would take the role.
    pub floors: FxHashMap<(AgentId, usize, usize), Option<(i64, BidFloor)>>,
    /// The same, with the target and partners. As other teams form, a bid seldom falls.
    pub scores: FxHashMap<BidKey, i64>,
    /// They have a plan for the role's goal on some target.
    pub able: FxHashSet<(AgentId, usize, usize)>,
    pub has_delisted: bool,
    /// They have joined a team, and join no other.
    pub taken: FxHashSet<AgentId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct BidTable {
    pub role: usize,
    /// A bit for each seat whose member these bids take for granted.
    pub reads: u64,
    /// Lowest first. Those who cannot take the role have been dropped.
    pub bidders: Vec<Bidder>,
    /// No agent that has yet to be looked at bids less. `None` if there is none.
    pub unseen: Option<i64>,
    next: Rank,
    last: Option<AgentId>,
    looked_at: usize,
    admitted: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Bidder {
    pub agent: AgentId,
    /// Its bid with any penalty or, until it has made one, a floor.
    pub value: i64,
    given: i64,
    pub terms: Option<RoleTerms>,
    pub bid: Option<Bid>,
}

impl<'a> Call<'a> {
    pub fn job(self) -> &'a JobWay {
        &self.model.job_ways[self.way]
    }

    pub fn role(self, role: usize) -> &'a JobRole {
        &self.job().roles[role]
    }

    pub fn penalty(self, runtime: &Runtime, agent: AgentId) -> i64 {
        let at_fault =
            runtime.world.teams.retries.get(&(self.way, self.target)).into_iter().flat_map(|it| &it.at_fault);
        at_fault.filter(|(other, _)| *other == agent).map(|(_, times)| PENALTY * (i64::from(*times) - 1)).sum()
    }
}

impl Runtime {
    /// `None` if it has been removed. What it reads is noted with all else that the auction has read.
    pub(super) fn bidder<'a>(&'a mut self, agent: AgentId, game: &'a dyn Game) -> Option<Actor<'a>> {
        self.agents.contains_key(agent.0).then(|| self.visit(agent, game))
    }

    /// Its rank for the role and the floor of its bids, if it would take the role as far as is known without planning.
    pub(super) fn prospect(
        &mut self,
        call: Call<'_>,
        role: usize,
        agent: AgentId,
        memo: &mut BidMemo,
    ) -> Option<(i64, BidFloor)> {
        if memo.taken.contains(&agent) {
            return None;
        }
        *memo.floors.entry((agent, call.way, role)).or_insert_with(|| {
            let mut actor = self.bidder(agent, call.game).filter(Actor::may_bid)?;
            let occupation = actor.occupation();
            Some((actor.terms_for(call.role(role), occupation)?.rank, actor.bid_floor(call.job(), call.role(role))))
        })
    }
}

impl BidTable {
    pub fn new(role: usize, reads: u64) -> BidTable {
        let (bidders, unseen) = (Vec::new(), Some(-LIMIT));
        BidTable { role, reads, bidders, unseen, next: (0, 0), last: None, looked_at: 0, admitted: 0 }
    }

    /// Of just these agents.
    pub fn among(
        runtime: &mut Runtime,
        call: Call<'_>,
        (role, reads): (usize, u64),
        agents: impl IntoIterator<Item = AgentId>,
        lineup: &Lineup,
        memo: &mut BidMemo,
    ) -> BidTable {
        let mut table = BidTable { unseen: None, ..BidTable::new(role, reads) };
        agents.into_iter().for_each(|agent| table.admit(runtime, call, agent, lineup, memo));
        table
    }

    fn insert(&mut self, bidder: Bidder) {
        let key = |it: &Bidder| (it.value, it.bid.is_none());
        self.bidders.insert(self.bidders.partition_point(|other| key(other) <= key(&bidder)), bidder);
    }

    fn key(&self, call: Call<'_>, lineup: &Lineup) -> BidKey {
        (call.way, self.role, call.target, lineup.members.iter().map(|(_, agent)| *agent).collect())
    }

    fn admit(&mut self, runtime: &mut Runtime, call: Call<'_>, agent: AgentId, lineup: &Lineup, memo: &mut BidMemo) {
        runtime.budget.spend(WORK_OF_A_BIDDER);
        let (role, penalty) = (call.role(self.role), call.penalty(runtime, agent));
        let is_partner = !call.is_ordered && lineup.members.iter().any(|(_, other)| *other == agent);
        let lineup = &if call.is_ordered { lineup.clone() } else { lineup.with_member(role, agent) };
        let Some(mut actor) = runtime.bidder(agent, call.game).filter(|_| !is_partner) else { return };
        let Some(given) = actor.admit_to_role(call.job(), role, lineup, call.is_ordered) else { return };
        let is_satisfied = actor.bid_if_satisfied(role, given, lineup).is_some();
        let (value, terms) = if call.is_ordered {
            (0, Some(RoleTerms { rank: i64::MAX, score_to_beat: i64::MAX }))
        } else {
            let Some((_, floor)) = runtime.prospect(call, self.role, agent, memo) else { return };
            let far =
                runtime.world.locate(given).filter(|_| !is_satisfied).map(|at| runtime.world.distance_to(agent, at));
            let earlier = memo.scores.get(&self.key(call, lineup)).copied().unwrap_or(-LIMIT);
            (floor.at(far.unwrap_or(0.0)).max(earlier) + penalty, None)
        };
        self.admitted += 1;
        self.insert(Bidder { agent, value, given, terms, bid: None });
    }

    /// Where bidders are found from, and whether that is where all their goals lead.
    fn centre(&self, runtime: &mut Runtime, call: Call<'_>, lineup: &Lineup) -> Option<(Point, bool)> {
        let (job, role) = (call.job(), call.role(self.role));
        let someone = runtime.world.board.ways[call.way].rosters[self.role].after(None).next()?;
        let mut actor = runtime.bidder(someone, call.game)?;
        let is_common = actor.has_common_target(job, role);
        let mut present = actor.access.present();
        present.lineup = Some(lineup);
        let given = is_common
            .then(|| role.target.as_ref().map_or(call.target, |it| present.eval(it, Binding::to(call.target))));
        let centre = match (job.limits_bidders(), call.target) {
            (false, _) => given?,
            (true, NONE) => lineup.members.first()?.1.to_raw(),
            (true, target) => target,
        };
        Some((present.locate(centre)?, given == Some(centre)))
    }

    /// Looks at some more agents. `lineup` has the members of the seats that it reads.
    pub fn extend(&mut self, runtime: &mut Runtime, call: Call<'_>, lineup: &Lineup, memo: &mut BidMemo) {
        let (job, role, centre) = (call.job(), call.role(self.role), self.centre(runtime, call, lineup));
        let radius = runtime.radius_of_job(call);
        let (world, mut found) = (&runtime.world, Vec::new());
        let roster = &world.board.ways[call.way].rosters[self.role];
        let batch =
            if roster.agents.len() <= FEW_BIDDERS { FEW_BIDDERS + 1 } else { (self.looked_at + 2).min(MAX_BATCH) };
        let passed = match centre {
            Some((from, _)) => {
                world.nearest_bidders(roster, Outward { from, radius, first: self.next }, batch, &mut found)
            }
            None => {
                found.extend(roster.after(self.last).take(batch).map(|agent| ((0, 0), agent)));
                0
            }
        };
        let far = found.last().filter(|_| centre.is_some_and(|it| it.1)).map_or(0.0, |it| f64::from_bits(it.0.0));
        self.unseen = roster.floor.filter(|_| found.len() == batch).map(|floor| floor.at(far));
        runtime.budget.spend(Work::parts(8 + passed + self.looked_at / 4));
        let most = job.nearest.filter(|_| centre.is_some()).map_or(usize::MAX, |it| role.count.max(it as usize));
        for ((far, number), agent) in found {
            (self.next, self.last, self.looked_at) = ((far, number.saturating_add(1)), Some(agent), self.looked_at + 1);
            if self.admitted < most {
                self.admit(runtime, call, agent, lineup, memo);
            }
        }
        self.unseen = self.unseen.filter(|_| self.admitted < most);
    }

    /// Puts its next question to a bidder: what else it would do, and then what its plan is.
    pub fn ask(
        &mut self,
        runtime: &mut Runtime,
        call: Call<'_>,
        (index, lineup): (usize, &Lineup),
        memo: &mut BidMemo,
        paused: &mut Option<PausedQuestion>,
    ) -> Poll<()> {
        let (role, Bidder { agent, given, terms, value, .. }) = (call.role(self.role), self.bidders[index].clone());
        let penalty = call.penalty(runtime, agent);
        let Some(mut actor) = runtime.bidder(agent, call.game).filter(|it| call.is_ordered || it.may_bid()) else {
            self.bidders.remove(index);
            return Poll::Ready(());
        };
        let Some(terms) = terms else {
            let occupation = match memo.occupations.get(&agent) {
                Some(known) => *known,
                None => ready!(actor.foresee_occupation(paused)),
            };
            memo.occupations.insert(agent, occupation);
            match actor.terms_for(role, occupation).filter(|terms| value - penalty < terms.score_to_beat) {
                Some(terms) => self.bidders[index].terms = Some(terms),
                None => _ = self.bidders.remove(index),
            }
            return Poll::Ready(());
        };
        let lineup = &if call.is_ordered { lineup.clone() } else { lineup.with_member(role, agent) };
        let bid = ready!(actor.bid((role, given), lineup, call.is_ordered, paused));
        let bidder = self.bidders.remove(index);
        if let Some(bid) = bid {
            memo.scores.insert(self.key(call, lineup), bid.score);
            if bid.score < terms.score_to_beat {
                self.insert(Bidder { value: bid.score + penalty, bid: Some(bid), ..bidder });
            }
        } else if !call.is_ordered && !role.plans_read_team && !memo.able.contains(&(agent, call.way, self.role)) {
            // One search then spares one for every other target, now and later.
            if actor.has_no_plan_at_all(role.goal) {
                actor.sleep.rethink_soon();
                runtime.world.wake(agent);
                let roster = &mut runtime.world.board.ways[call.way].rosters[self.role];
                roster.delist(agent);
                roster.unable.insert(agent);
                memo.floors.insert((agent, call.way, self.role), None);
                memo.has_delisted = true;
            } else {
                memo.able.insert((agent, call.way, self.role));
            }
        }
        Poll::Ready(())
    }

    /// Whether a save's could be one for this job.
    pub fn is_sound(&self, runtime: &Runtime, job: &JobWay) -> bool {
        let is_bidder = |it: &Bidder| is_total(it.value) && it.bid.as_ref().is_none_or(|bid| runtime.could_bid(bid));
        self.role < job.roles.len()
            && self.unseen.is_none_or(is_total)
            && self.looked_at.max(self.admitted) < 1 << 30
            && self.bidders.iter().all(is_bidder)
    }
}

fn is_total(value: i64) -> bool {
    value.unsigned_abs() <= 2 * LIMIT as u64
}

impl Runtime {
    pub(super) fn radius_of_job(&mut self, call: Call<'_>) -> f64 {
        let Some(radius) = &call.job().search_radius else { return f64::INFINITY };
        number::to_f64(self.look_as_nobody(call.game, |present| present.eval(radius, Binding::NONE)))
    }

    pub(super) fn could_bid(&self, bid: &Bid) -> bool {
        let is_booking = |(fact, _, amount): &(usize, i64, i64)| {
            *fact < self.domain.model.words.facts.len() && (0..=LIMIT).contains(amount)
        };
        self.domain.tasks.could_plan(bid.task, &bid.steps)
            && bid.score.unsigned_abs() <= LIMIT as u64
            && bid.booked.iter().all(is_booking)
    }
}
