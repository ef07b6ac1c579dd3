//! Follows the budget, and the work of each tick.

use wile::inspect::{self, WorkShare};
use wile::{AgentId, Runtime};

use crate::format::{Change, MemberId};

#[derive(Default)]
pub struct Workload {
    /// `None` before the first look.
    budget: Option<Option<u32>>,
    /// The time and the units at the latest look.
    seen: Option<(f64, u64)>,
}

impl Workload {
    pub fn look(&mut self, runtime: &Runtime, id_of: impl Fn(AgentId) -> Option<MemberId>, changes: &mut Vec<Change>) {
        let (budget, units) = (inspect::budget(runtime), runtime.work_done());
        if self.budget.replace(budget) != Some(budget) {
            changes.push(Change::Budget(budget));
        }
        // A paused game is looked at again and again, and its last tick counts once.
        let now = Some((runtime.time(), units));
        if std::mem::replace(&mut self.seen, now) != now && units > 0 {
            let share = |WorkShare { agent, goal, work }| {
                // A reload since the tick may have taken the goal away.
                let goal = goal.map(|goal| runtime.domain().goal_name(goal)).filter(|name| !name.is_empty());
                (id_of(agent), goal.map(String::from), work)
            };
            let shares = inspect::largest_shares(runtime).filter(|share| share.work > 0);
            changes.push(Change::Work(units, shares.map(share).collect()));
        }
    }
}
