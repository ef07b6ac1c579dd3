//! Finds the team with the lowest total for one job and target, by branch and bound over its seats.
//!
//! The bound is the cheapest matching on what is known of the bids. Only the agents in that matching are asked, so with
//! roles that do not bear on each other the first team is the best. Branching is for bids that read a partner, and for
//! plans that want the same claim or goods. It goes one small step at a time, so that a budget can stop it anywhere.

use std::collections::BTreeMap;
use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::bid_table::{BidMemo, BidTable, Call};
use super::relaxation::{Entrant, PricedEntrant, cheapest_entrants};
use crate::AgentId;
use crate::agent::Runtime;
use crate::agent::actor::{Bid, PausedQuestion};
use crate::number::LIMIT;
use crate::plan::Work;
use crate::world::{FEW_BIDDERS, Lineup};

/// With so few bidders for each role, every way is worth trying.
const HANDFUL: usize = 8;
/// How many more seats are filled on trial once there is a team: among a handful, a few, and many.
const FURTHER_BRANCHES: [usize; 3] = [4096, 256, 16];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Nominee {
    pub agent: AgentId,
    pub rank: i64,
    /// The bid with any penalty.
    value: i64,
    pub bid: Bid,
}

/// A whole team, by seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Proposal(pub Vec<Nominee>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TeamSearch {
    /// If the game has named the members: those, by seat.
    ordered: Vec<AgentId>,
    /// For a job that has failed for lack of a role: nothing else is tried unless one of these can take it.
    newcomers: Option<BidTable>,
    tables: Vec<BidTable>,
    /// By role, for a seat whose bids wait on an earlier one.
    floors: Vec<i64>,
    chosen: Vec<Nominee>,
    /// For each chosen seat and the next: who has been tried there, and whether its place among equal seats is no matter.
    tried: Vec<BTreeMap<AgentId, bool>>,
    /// The latest matching of the open seats, if it is still of use.
    entrants: Vec<Entrant>,
    /// How many of those have nothing left to be asked, and whether any had.
    heard: (usize, bool),
    /// No team that has yet to be tried has a lower total.
    least: i64,
    best: Option<Proposal>,
    branches_left: usize,
    most_bidders: usize,
    pub steps_taken: usize,
    pub paused: Option<PausedQuestion>,
}

pub(super) enum SearchEnd {
    Team(Proposal),
    /// With the role that too few can take, if that is why.
    NoTeam(Option<usize>),
    /// No newcomer can help.
    AsBefore,
}

impl Proposal {
    pub fn total(&self) -> i64 {
        total_of(&self.0)
    }

    pub fn ranks(&self) -> impl Iterator<Item = i64> {
        self.0.iter().map(|pick| pick.rank)
    }

    pub fn is_sound(&self, runtime: &Runtime, seats: usize) -> bool {
        self.0.len() == seats && are_sound(runtime, &self.0)
    }
}

fn total_of(picks: &[Nominee]) -> i64 {
    picks.iter().map(|pick| pick.value).fold(0, i64::saturating_add)
}

fn are_sound(runtime: &Runtime, picks: &[Nominee]) -> bool {
    let is_new = |(seat, pick): (usize, &Nominee)| picks[..seat].iter().all(|other| other.agent != pick.agent);
    picks.iter().all(|pick| runtime.could_bid(&pick.bid)) && picks.iter().enumerate().all(is_new)
}

/// The members of the seats that have a bit in `seats`.
pub(super) fn lineup_of(call: Call<'_>, agents: impl Iterator<Item = AgentId>, seats: u64) -> Lineup {
    let all = agents.zip(&call.job().seats).enumerate().filter(|(seat, _)| seats >> seat & 1 != 0);
    let members = all.map(|(_, (agent, seat))| (call.role(seat.role).name, agent)).collect();
    Lineup { target: call.target, members, ..Lineup::default() }
}

impl Runtime {
    /// Whether each plan works with all partners known, beside the plans of the earlier seats.
    pub(super) fn plans_work_together(&mut self, call: Call<'_>, picks: &[Nominee]) -> bool {
        let mut lineup = lineup_of(call, picks.iter().map(|pick| pick.agent), u64::MAX);
        picks.iter().all(|pick| {
            self.bidder(pick.agent, call.game).is_some_and(|mut actor| {
                let works = actor.bid_works(&pick.bid, &lineup);
                actor.add_to_lineup(&pick.bid, &mut lineup);
                works
            })
        })
    }
}

impl TeamSearch {
    /// `ordered` is empty unless the game has named the members.
    pub fn new(runtime: &mut Runtime, call: Call<'_>, ordered: Vec<AgentId>, memo: &mut BidMemo) -> TeamSearch {
        let floor = |role: usize| {
            let roster = &runtime.world.board.ways[call.way].rosters[role];
            let is_awaited = call.job().seats.iter().any(|seat| seat.role == role && seat.reads != 0);
            if !is_awaited || call.is_ordered || roster.agents.len() > FEW_BIDDERS {
                return roster.floor.filter(|_| !call.is_ordered).map_or(-LIMIT, |floor| floor.near);
            }
            let agents: Vec<_> = roster.after(None).collect();
            agents
                .into_iter()
                .filter_map(|it| runtime.prospect(call, role, it, memo))
                .map(|it| it.1.near)
                .min()
                .unwrap_or(LIMIT)
        };
        let floors = (0..call.job().roles.len()).map(floor).collect();
        let most_bidders =
            runtime.world.board.ways[call.way].rosters.iter().map(|it| it.agents.len()).max().unwrap_or(0);
        TeamSearch {
            ordered,
            newcomers: None,
            tables: Vec::new(),
            floors,
            chosen: Vec::new(),
            tried: vec![BTreeMap::new()],
            entrants: Vec::new(),
            heard: (0, false),
            least: i64::MIN,
            best: None,
            // Until there is a team, each agent gets its chance in the first seat.
            branches_left: FURTHER_BRANCHES[usize::from(most_bidders > HANDFUL)]
                + 2 * most_bidders
                + call.job().seats.len(),
            most_bidders,
            steps_taken: 0,
            paused: None,
        }
    }

    /// `role` must read no partner.
    pub fn only_if_any_of(
        &mut self,
        runtime: &mut Runtime,
        call: Call<'_>,
        (role, agents): (usize, &[AgentId]),
        memo: &mut BidMemo,
    ) {
        let lineup = self.lineup(call, 0);
        self.newcomers = Some(BidTable::among(runtime, call, (role, 0), agents.iter().copied(), &lineup, memo));
    }

    fn lineup(&self, call: Call<'_>, reads: u64) -> Lineup {
        match call.is_ordered {
            true => lineup_of(call, self.ordered.iter().copied(), u64::MAX),
            false => lineup_of(call, self.chosen.iter().map(|pick| pick.agent), reads),
        }
    }

    /// The role and the seats read. With members that the game has named, each seat is taken to read itself.
    fn table_key(call: Call<'_>, seat: usize) -> (usize, u64) {
        let def = call.job().seats[seat];
        (def.role, if call.is_ordered { 1 << seat } else { def.reads })
    }

    fn table_of(&self, call: Call<'_>, seat: usize) -> Option<usize> {
        self.tables.iter().position(|table| (table.role, table.reads) == Self::table_key(call, seat))
    }

    /// `Pending` if a search has paused, and `None` if there is more to do.
    pub fn step(&mut self, runtime: &mut Runtime, call: Call<'_>, memo: &mut BidMemo) -> Poll<Option<SearchEnd>> {
        self.steps_taken += 1;
        if let Some((lineup, table)) =
            self.newcomers.is_some().then(|| self.lineup(call, 0)).zip(self.newcomers.as_mut())
        {
            match table.bidders.first().map(|first| first.bid.is_some()) {
                None => return Poll::Ready(Some(SearchEnd::AsBefore)),
                Some(true) => self.newcomers = None,
                Some(false) => ready!(table.ask(runtime, call, (0, &lineup), memo, &mut self.paused)),
            }
            return Poll::Ready(None);
        }
        if self.best.as_ref().is_some_and(|best| best.total() <= self.least) {
            return Poll::Ready(self.best.take().map(SearchEnd::Team));
        }
        if self.entrants.is_empty() && !self.match_open_seats(runtime, call, memo) {
            return Poll::Ready(self.backtrack(call));
        }
        let unseen = |it: &Entrant| if let Entrant::Unseen(table) = it { Some(*table) } else { None };
        if let Some(table) = self.entrants.iter().find_map(unseen) {
            let lineup = self.lineup(call, self.tables[table].reads);
            self.tables[table].extend(runtime, call, &lineup, memo);
            self.entrants.clear();
            return Poll::Ready(None);
        }
        while let Some(entrant) = self.entrants.get(self.heard.0) {
            if let Some((table, index)) = self.find(*entrant)
                && self.tables[table].bidders[index].bid.is_none()
            {
                let lineup = self.lineup(call, self.tables[table].reads);
                self.heard.1 = true;
                return self.tables[table].ask(runtime, call, (index, &lineup), memo, &mut self.paused).map(|()| None);
            }
            self.heard.0 += 1;
        }
        if self.heard.1 {
            self.entrants.clear();
            return Poll::Ready(None);
        }
        let Some((table, index)) = self.find(self.entrants[0]) else { return Poll::Ready(self.backtrack(call)) };
        self.fill_seat(runtime, call, table, index).map(|()| None)
    }

    /// Its table, and its place there.
    fn find(&self, entrant: Entrant) -> Option<(usize, usize)> {
        let Entrant::Bidder(table, agent) = entrant else { return None };
        Some((table, self.tables.get(table)?.bidders.iter().position(|it| it.agent == agent)?))
    }

    fn add_tables(&mut self, runtime: &mut Runtime, call: Call<'_>, memo: &mut BidMemo) {
        for seat in self.chosen.len()..call.job().seats.len() {
            let key @ (role, reads) = Self::table_key(call, seat);
            if self.table_of(call, seat).is_some() {
            } else if call.is_ordered {
                let lineup = self.lineup(call, 0);
                self.tables.push(BidTable::among(runtime, call, key, [self.ordered[seat]], &lineup, memo));
            } else if reads >> self.chosen.len() == 0 {
                self.tables.push(BidTable::new(role, reads));
            }
        }
    }

    /// Enough of those who might take the seat that no other open seats can take them all, cheapest first.
    fn entrants_for(&self, call: Call<'_>, seat: usize, work: &mut Work) -> Vec<PricedEntrant> {
        let floor = |entrant, value| PricedEntrant { entrant, value, is_bid: false };
        let Some(index) = self.table_of(call, seat) else {
            return vec![floor(Entrant::Unknown, self.floors[call.job().seats[seat].role])];
        };
        let is_free = |agent: AgentId| {
            let was_tried = |(earlier, tried): (usize, &BTreeMap<AgentId, bool>)| {
                let is_alike = || Self::table_key(call, earlier) == Self::table_key(call, seat);
                tried.get(&agent).is_some_and(|commutes| earlier == seat || *commutes && is_alike())
            };
            self.chosen.iter().all(|pick| pick.agent != agent) && !self.tried.iter().enumerate().any(was_tried)
        };
        let (table, mut looked_at) = (&self.tables[index], 0);
        let free = table.bidders.iter().inspect(|_| looked_at += 1).filter(|it| is_free(it.agent));
        let mut entrants: Vec<_> = (free.take(call.job().seats.len() - self.chosen.len()))
            .map(|it| PricedEntrant { is_bid: it.bid.is_some(), ..floor(Entrant::Bidder(index, it.agent), it.value) })
            .chain(table.unseen.map(|value| floor(Entrant::Unseen(index), value)))
            .collect();
        entrants.sort_by_key(PricedEntrant::cost);
        *work += Work::parts(2 + looked_at * (4 + self.tried.len()) / 8);
        entrants
    }

    /// False if the seats that are filled cannot be part of a better team.
    fn match_open_seats(&mut self, runtime: &mut Runtime, call: Call<'_>, memo: &mut BidMemo) -> bool {
        self.add_tables(runtime, call, memo);
        let (first, mut work, mut lists, mut of_seats) = (self.chosen.len(), Work::parts(4), Vec::new(), Vec::new());
        for seat in first..call.job().seats.len() {
            if seat <= first + 1 || Self::table_key(call, seat) != Self::table_key(call, seat - 1) {
                lists.push(self.entrants_for(call, seat, &mut work));
            }
            of_seats.push(lists.len() - 1);
        }
        let matched = cheapest_entrants(&Vec::from_iter(of_seats.into_iter().map(|it| &*lists[it])), &mut work);
        runtime.budget.spend(work);
        let Some(matched) = matched.filter(|_| self.branches_left > 0) else { return false };
        let bound = matched.iter().map(|it| it.value).fold(total_of(&self.chosen), i64::saturating_add);
        if self.best.as_ref().is_some_and(|best| best.total() <= bound) {
            return false;
        }
        self.least = if first == 0 { bound } else { self.least };
        (self.entrants, self.heard) = (matched.into_iter().map(|it| it.entrant).collect(), (0, false));
        true
    }

    fn fill_seat(&mut self, runtime: &mut Runtime, call: Call<'_>, table: usize, index: usize) -> Poll<()> {
        let (role, bidder) = (call.role(self.tables[table].role), &self.tables[table].bidders[index]);
        let (agent, penalty) = (bidder.agent, call.penalty(runtime, bidder.agent));
        let mut lineup = self.lineup(call, self.tables[table].reads);
        lineup.members.extend((!call.is_ordered).then_some((role.name, agent)));
        for pick in &self.chosen {
            runtime.bidder(pick.agent, call.game).inspect(|actor| actor.add_to_lineup(&pick.bid, &mut lineup));
        }
        let (mut bid, mut own) = (bidder.bid.clone(), Lineup::default());
        if let Some((mut actor, first)) = runtime.bidder(agent, call.game).zip(bidder.bid.as_ref()) {
            actor.add_to_lineup(first, &mut own);
            if own.takes_anything() && lineup.takes_anything() && !actor.bid_works(first, &lineup) {
                bid = ready!(actor.bid((role, first.given), &lineup, call.is_ordered, &mut self.paused));
            }
        }
        let pick = bid.zip(bidder.terms).filter(|(bid, terms)| bid.score < terms.score_to_beat);
        self.tried[self.chosen.len()].insert(agent, !own.takes_anything());
        self.branches_left = self.branches_left.saturating_sub(1);
        // If the seat has cost what was thought, the rest of the matching is the best for the other seats.
        let is_as_matched = pick.as_ref().is_some_and(|(bid, _)| bid.score + penalty == bidder.value);
        if is_as_matched && self.branches_left > 0 && !self.entrants.contains(&Entrant::Unknown) {
            self.entrants.remove(0);
        } else {
            self.entrants.clear();
        }
        if let Some((bid, terms)) = pick {
            self.chosen.push(Nominee { agent, rank: terms.rank, value: bid.score + penalty, bid });
            self.tried.push(BTreeMap::new());
        }
        if self.chosen.len() == call.job().seats.len() {
            self.consider_team(runtime, call);
            self.free_last_seat(call);
        }
        Poll::Ready(())
    }

    fn consider_team(&mut self, runtime: &mut Runtime, call: Call<'_>) {
        let is_better = self.best.as_ref().is_none_or(|best| total_of(&self.chosen) < best.total());
        let has_unknowns = call.job().roles.iter().any(|role| role.plans_read_team);
        if is_better && (!has_unknowns || runtime.plans_work_together(call, &self.chosen)) {
            if self.best.is_none() {
                let crowding = usize::from(self.most_bidders > HANDFUL) + usize::from(self.most_bidders > FEW_BIDDERS);
                self.branches_left = FURTHER_BRANCHES[crowding];
            }
            self.best = Some(Proposal(self.chosen.clone()));
        }
    }

    fn free_last_seat(&mut self, call: Call<'_>) {
        self.chosen.pop();
        self.tried.pop();
        self.entrants.clear();
        self.tables.retain(|table| call.is_ordered || table.reads >> self.chosen.len() == 0);
    }

    fn backtrack(&mut self, call: Call<'_>) -> Option<SearchEnd> {
        if !self.chosen.is_empty() && self.branches_left > 0 {
            self.free_last_seat(call);
            return None;
        }
        let is_short = |table: &&BidTable| {
            let seats = call.job().seats.iter().filter(|seat| (seat.role, seat.reads) == (table.role, 0)).count();
            table.reads == 0 && table.unseen.is_none() && table.bidders.len() < seats
        };
        Some(
            self.best.take().map_or_else(
                || SearchEnd::NoTeam(self.tables.iter().find(is_short).map(|it| it.role)),
                SearchEnd::Team,
            ),
        )
    }

    /// Whether a save's could be one for this job. It rebuilds what a save leaves out.
    pub fn restore(&mut self, runtime: &Runtime, way: usize, is_ordered: bool) -> bool {
        let (model, tasks) = (&*runtime.domain.model, &*runtime.domain.tasks);
        let job = &model.job_ways[way];
        self.ordered.len() == if is_ordered { job.seats.len() } else { 0 }
            && self.tables.iter().chain(&self.newcomers).all(|table| table.is_sound(runtime, job))
            && self.floors.len() == job.roles.len()
            && self.chosen.len() < job.seats.len()
            && self.tried.len() == self.chosen.len() + 1
            && self.entrants.iter().all(|it| !matches!(it, Entrant::Unseen(table) if *table >= self.tables.len()))
            && self.steps_taken < 1 << 30
            && are_sound(runtime, &self.chosen)
            && self.best.as_ref().is_none_or(|best| best.is_sound(runtime, job.seats.len()))
            && self.paused.as_mut().is_none_or(|paused| paused.progress.restore(model, tasks))
    }
}
