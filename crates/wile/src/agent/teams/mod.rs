//! Forms teams for jobs, keeps their members in step, and ends them.
//!
//! There is no joint search. `auction` goes through the jobs that want a team, `assignment` finds the best team for one
//! from its agents' bids, and `forming` starts it. `reviewing` opens its gates, and `ending` ends it.

mod assignment;
mod auction;
mod bid_table;
mod ending;
mod forming;
mod matching;
mod migration;
mod relaxation;
mod reviewing;
mod vacancies;

pub(super) use auction::Auction;
pub(super) use ending::TeamEnd;
pub(super) use reviewing::Timing;
