//! The three answers for an agent at a past moment.

use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashMap;
use wile::inspect::Update;
use wile::{DecisionRecord, Explanation, FurtherLabels, PlanRecord, inspect};

use super::Past;
use crate::Error;
use crate::format::MemberId;

/// Of an agent that was not watched, only so many earlier plans get their rejections worked out.
const EARLIER_PLANS: usize = 3;
const MAX_KEPT: usize = 256;

/// By agent and the bits of the time.
pub type Reconstructed = FxHashMap<(MemberId, u64), Arc<DecisionRecord>>;

/// A rejection holds for any object under a name that it leaves out.
fn covers(rejected: &FurtherLabels, planned: &FurtherLabels) -> bool {
    rejected.iter().all(|(name, object)| planned.get(name) == Some(object))
}

impl Past {
    pub fn explain(&self, id: MemberId, time: f64) -> Result<Explanation, Error> {
        let member = self.member(id)?;
        let (life, plans) = (&member.life, &member.life.plans);
        let next_rethink = plans.next_rethinks.at(time).flatten();
        let is_unwatched = life.exists(time) && plans.watched.at(time) != Some(&true);
        let mut journal = plans.journal(life.born(time), time);
        let lacks_costs = self.lacks_remaining_costs && is_unwatched;
        if let Some(costs) = journal.now().filter(|_| lacks_costs).and_then(|plan| self.price(id, time, plan)) {
            journal.apply(time, Update::Repriced(costs));
        }
        let mut found = journal.explanation(member.identity.name.clone(), self.snap(time), next_rethink);
        found.now.iter_mut().for_each(|plan| plan.remaining_cost_reconstructed = lacks_costs && plan.goal.is_some());
        let latest_start =
            found.now.iter().chain(&found.before).find(|plan| plan.goal.is_some()).map_or(0.0, |plan| plan.started_at);
        if is_unwatched || found.rethink.as_ref().is_none_or(|rethink| rethink.time < latest_start) {
            found.rethink = self.reconstruct(id, time, found.now.as_ref());
        }
        for plan in found.now.iter_mut().chain(found.before.iter_mut().take(EARLIER_PLANS)) {
            if plan.decision.is_none() && plan.goal.is_some() && plan.started_at >= self.start() {
                plan.decision = self.reconstruct(id, self.snap(plan.started_at), Some(plan));
            }
        }
        Ok(found)
    }

    fn price(&self, id: MemberId, time: f64, plan: &PlanRecord) -> Option<Vec<f64>> {
        let moment = self.moment(time).ok()?;
        let (agent, game) = moment.agent(self, id).ok()?;
        inspect::remaining_costs(&moment.runtime, agent, &game, plan)
    }

    /// What the agent would have passed over, had it chosen afresh after that tick.
    fn reconstruct(&self, id: MemberId, time: f64, plan: Option<&PlanRecord>) -> Option<Arc<DecisionRecord>> {
        let mut kept = self.reconstructed.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MAX_KEPT {
            kept.clear();
        }
        let whole = match kept.get(&(id, time.to_bits())) {
            Some(whole) => whole.clone(),
            None => {
                let moment = self.moment(time).ok()?;
                let (agent, game) = moment.agent(self, id).ok()?;
                let (.., whole) = inspect::decide(&moment.runtime, agent, &game).ok()?;
                kept.entry((id, time.to_bits())).or_insert(Arc::new(whole)).clone()
            }
        };
        let mut found = DecisionRecord::clone(&whole);
        found.reconstructed = true;
        // A goal holds on past its `when`, so a fresh choice may reject what was in fact running.
        found.rejected.retain(|row| {
            plan.filter(|plan| plan.goal.as_ref() == Some(&row.goal)).is_none_or(|plan| match &row.action {
                Some(action) => !plan.steps.iter().any(|step| {
                    (&step.action, &step.option) == (action, &row.option)
                        && (row.target.is_none() || row.target == step.target)
                        && covers(&row.with, &step.with)
                }),
                None => {
                    row.option != plan.option
                        || row.target.is_some() && row.target != plan.target
                        || !covers(&row.with, &plan.with)
                }
            })
        });
        found.graph_path.retain(|_| plan.is_none_or(|plan| plan.goal.as_ref() == whole.graph_path.last()));
        Some(Arc::new(found))
    }
}
