//! Writes a runtime as a save, and builds one from a save.

mod added;
mod answers;
mod course;
mod events;
mod raised;
mod shortcuts;
mod teams;

use super::state::{Ending, Phase};
use super::{Reloaded, Report, Runtime};
use crate::ids::raw_object;
use crate::plan::MAX_WORK_LIMIT;
use crate::protocol::Event;
use crate::save::{self, Checked, FileSort, SaveError, UserData, count, ensure, format, optional_id, within};
use crate::world::World;
use crate::{AgentId, Domain, Outcome, StepStatus};

// Saves hold places in these lists, so they may only grow at their ends.
const STATUSES: [StepStatus; 8] = [
    StepStatus::Pending,
    StepStatus::Running,
    StepStatus::Skipped,
    StepStatus::Ended(Outcome::Completed),
    StepStatus::Ended(Outcome::CompletedEarly),
    StepStatus::Ended(Outcome::Failed),
    StepStatus::Ended(Outcome::Aborted),
    StepStatus::Ended(Outcome::Cancelled),
];
const PHASES: [Phase; 3] = [Phase::Performing, Phase::BetweenTasks, Phase::BetweenRuns];
const ENDINGS: [Option<Ending>; 6] = [
    None,
    Some(Ending::Early),
    Some(Ending::Reported(Report::Success)),
    Some(Ending::Reported(Report::Failure)),
    Some(Ending::Reported(Report::SuccessAndStop)),
    Some(Ending::Reported(Report::SuccessAndRepeat)),
];

/// A runtime that a save has given, under the game's domain.
#[allow(missing_docs)]
#[derive(Debug)]
pub struct Restored<'a> {
    pub runtime: Runtime,
    pub report: Reloaded,
    pub extra: &'a [u8],
    /// The save's own.
    pub domain: Domain,
}

impl Runtime {
    pub(crate) fn seal(&self, sort: FileSort, extra: &[u8]) -> Vec<u8> {
        let save = format::Save {
            sort,
            domain: &self.domain.model.source,
            state: self.save_state(UserData::Kept),
            events: self.outbox.events.iter().map(events::save).collect(),
            shortcuts: &self.save_shortcuts(),
            extra,
        };
        let range_in = |event: &Event| answers::save_range(*events::approach_in(&mut event.kind.clone())?);
        let event_ranges =
            (0..).zip(&self.outbox.events).filter_map(|(index, event)| Some((index, range_in(event)?))).collect();
        let event_further =
            (0..).zip(&self.outbox.events).filter_map(|(index, it)| Some((index, events::save_further(it)?))).collect();
        save::seal(&save, &format::SavedAdditions { event_ranges, event_further, ..self.save_added() })
    }

    /// The save in this runtime's domain, and with its seed if the save has none.
    pub(crate) fn restore<'a>(&self, bytes: &'a [u8], sort: FileSort) -> Result<Restored<'a>, SaveError> {
        let (domain, (saved, added)) = (&self.domain, save::open(bytes, sort)?);
        let is_patched = saved.domain != domain.model.source;
        let own = if is_patched { Domain::parse(saved.domain) } else { Ok(domain.clone()) };
        let own = own.map_err(|_| SaveError::Damaged("its domain does not load".into()))?;
        let mut runtime = Runtime::restore_state(own.clone(), &saved.state, &added.reserved)?;
        runtime.world.seed = self.world.seed;
        runtime.restore_added(&added)?;
        for event in &saved.events {
            runtime.outbox.events.push_back(events::restore(event, &own.model)?);
        }
        for &(index, range) in &added.event_ranges {
            let approach =
                runtime.outbox.events.get_mut(index as usize).and_then(|it| events::approach_in(&mut it.kind));
            answers::restore_range(approach.ok_or(save::Flaw("an event's range"))?, range)?;
        }
        for (index, further) in &added.event_further {
            events::restore_further(runtime.outbox.events.get_mut(*index as usize), further, &own.model)?;
        }
        let report = match is_patched {
            true => runtime.reload(domain.clone()),
            false => runtime.restore_shortcuts(saved.shortcuts).map(|()| Reloaded::default())?,
        };
        Ok(Restored { runtime, report, extra: saved.extra, domain: own })
    }

    pub(super) fn save_state(&self, user_data: UserData) -> format::SavedState<'_> {
        let (model, world) = (&*self.domain.model, &self.world);
        let pinned = self.pinned.iter().map(|(cell, value)| {
            (model.save_fact(cell.fact), raw_object(cell.agent.map(Into::into)), cell.object, *value)
        });
        let mut pinned: Vec<_> = pinned.collect();
        pinned.sort_unstable();
        format::SavedState {
            world: world.save(
                (self.agents.values().flat_map(|agent| agent.course.targets()).flat_map(|it| world.objects_in(it)))
                    .chain(world.teams.iter().map(|(_, team)| team.target))
                    .chain(world.teams.orders.iter().map(|order| order.target)),
                user_data,
            ),
            courses: world.in_turn().map(|agent| self.save_course(agent, user_data)).collect(),
            pinned,
            raised: self.save_raised(&self.outbox.deliveries.raised),
            ticks: self.ticks,
            agents_spawned: self.agents_spawned,
            work_limit: self.planner.settings.work_limit,
            budget: self.budget.limit,
            debt: self.budget.left.min(0).unsigned_abs(),
        }
    }

    fn restore_state(domain: Domain, saved: &format::SavedState<'_>, reserved: &[format::SavedId]) -> Checked<Runtime> {
        let (model, mut runtime) = (domain.model.clone(), Runtime::new(domain));
        runtime.world = World::restore(model.clone(), &saved.world, reserved)?;
        ensure(saved.courses.len() == saved.world.blackboards.len(), "the count of agents")?;
        for (agent, course) in runtime.world.in_turn().zip(&saved.courses) {
            let state = runtime.restore_agent(agent, course)?;
            crate::world::put(&mut runtime.agents, agent.0, Box::new(state));
        }
        for &(fact, agent, object, value) in &saved.pinned {
            let (fact, agent) = (model.restore_fact(fact)?, optional_id(agent)?.map(|id| AgentId(id.0)));
            let is_owner = optional_id(object).is_ok() || model.words.fact(fact).per.is_some();
            ensure(model.changes_with_time[fact.index()] && is_owner, "a write")?;
            runtime.pinned.insert(runtime.world.cell(fact, agent, object), value);
        }
        runtime.outbox.deliveries.raised = runtime.restore_raised(&saved.raised)?;
        (runtime.ticks, runtime.agents_spawned) = (count(saved.ticks)?, count(saved.agents_spawned)?);
        runtime.planner.settings.work_limit = within(saved.work_limit, ..=MAX_WORK_LIMIT, "the work limit")?;
        runtime.set_budget(saved.budget);
        runtime.budget.left = -(count(saved.debt)? as i64);
        Ok(runtime)
    }
}
