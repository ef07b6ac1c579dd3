//! The least that a team's open seats can add to its total, on what is known of the bids, and who would fill them for that.

use serde::{Deserialize, Serialize};

use super::matching::{BARRED, cheapest_matching};
use crate::AgentId;
use crate::plan::Work;

/// Who might fill a seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Entrant {
    /// With its table.
    Bidder(usize, AgentId),
    /// One that this table has yet to look at.
    Unseen(usize),
    /// The seat's table waits on an earlier seat.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct PricedEntrant {
    pub entrant: Entrant,
    /// A bid, or a floor.
    pub value: i64,
    pub is_bid: bool,
}

impl PricedEntrant {
    /// Among equals a bid comes first, and then a floor, so that no more are asked than need be.
    pub fn cost(&self) -> i128 {
        let doubt = i128::from(!self.is_bid) + i128::from(matches!(self.entrant, Entrant::Unseen(_)));
        i128::from(self.value) * 256 + doubt
    }

    fn agent(&self) -> Option<AgentId> {
        if let Entrant::Bidder(_, agent) = self.entrant { Some(agent) } else { None }
    }
}

/// One for each seat, with no agent twice, at the least cost. Each seat's come cheapest first.
///
/// Seats of one table have the same entrants, except that the first seat may lack some.
pub(super) fn cheapest_entrants(seats: &[&[PricedEntrant]], work: &mut Work) -> Option<Vec<PricedEntrant>> {
    let mut picked: Vec<PricedEntrant> = Vec::new();
    *work += Work::parts(seats.len() + seats.len().pow(3) / 256);
    for entrants in seats {
        let is_left =
            |it: &&PricedEntrant| it.agent().is_none() || picked.iter().all(|other| other.entrant != it.entrant);
        let first = *entrants.iter().find(is_left)?;
        if first.agent().is_some() && picked.iter().any(|other| other.agent() == first.agent()) {
            return match_entrants(seats, work);
        }
        picked.push(first);
    }
    Some(picked)
}

/// For when two tables want one agent.
fn match_entrants(seats: &[&[PricedEntrant]], work: &mut Work) -> Option<Vec<PricedEntrant>> {
    let mut agents: Vec<_> = seats.iter().flat_map(|it| it.iter().filter_map(PricedEntrant::agent)).collect();
    agents.sort_unstable();
    agents.dedup();
    // The first columns are each one row's own.
    let column = |row, it: &PricedEntrant| {
        it.agent().map_or(row, |it| seats.len() + agents.partition_point(|other| *other < it))
    };
    let (rows, columns) = (seats.len(), seats.len() + agents.len());
    *work += Work::parts(rows * columns + rows * rows * columns / 16);
    let mut costs = vec![BARRED; rows * columns];
    for (row, entrants) in seats.iter().enumerate() {
        entrants.iter().for_each(|it| costs[row * columns + column(row, it)] = it.cost());
    }
    let matched = cheapest_matching(&costs, columns)?;
    seats.iter().enumerate().map(|(row, all)| all.iter().find(|it| column(row, it) == matched[row]).copied()).collect()
}
