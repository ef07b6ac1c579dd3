//! The parts of a save that its version 2 added.

use super::answers::{restore_range, save_range};
use super::course::target;
use crate::agent::state::{Odometer, Stall, Tracking};
use crate::ids::{Binding, NONE, raw_object};
use crate::number::LIMIT;
use crate::save::{Checked, amount, ensure, format, id, point, within};
use crate::vocabulary::{Shape, Type};
use crate::world::{Deferral, OwnChange, OwnChanges};
use crate::{AgentId, Runtime};

/// A number with a step's changes undone may lie outside its fact's range.
fn restore_value(shape: &Shape, value: format::SavedValue) -> Checked<i64> {
    if shape.ty == Type::Number { within(value, -LIMIT..=LIMIT, "a number") } else { shape.restore(value) }
}

impl Runtime {
    pub(in crate::agent) fn save_added(&self) -> format::SavedAdditions<'_> {
        let reports = self.reports.agents.iter().map(|agent| raw_object(Some((*agent).into())));
        let courses = self.world.in_turn().map(|agent| self.save_added_course(agent));
        format::SavedAdditions {
            courses: courses.collect(),
            reports: reports.collect(),
            area_waits: self.world.save_area_waits(),
            raised_first: self.save_raised(&self.outbox.deliveries.raised_first),
            delivery: self.save_delivery(),
            places: self.world.places.save(self.places_in_use()),
            raised_at: self.save_raised_places(),
            reserved: self.world.slots.reserved.iter().map(|id| id.to_raw()).collect(),
            event_ranges: Vec::new(),
            event_further: Vec::new(),
            further: self.world.places.save_objects(self.places_in_use()),
            goods: self.world.save_goods(),
            teams: self.save_teams(),
        }
    }

    fn save_added_course(&self, agent: AgentId) -> format::SavedCourseAdditions<'_> {
        let (model, blackboard, course) =
            (&*self.domain.model, &self.world.blackboards[agent.0], &self.agents[agent.0].course);
        let deferred = self.world.deferred(agent).map(|((action, target), _, deferral)| {
            (model.names.actions.name_of(action), target, deferral == Deferral::Barred)
        });
        // When an agent forgets what is gone depends on when it last thought.
        let stalls = course.rare.stalls.iter().filter(|stall| self.world.still_has(stall.target));
        let earlier = course.active.iter().flat_map(|it| &it.tracking).flat_map(|it| &it.earlier_targets);
        let further = (course.targets().chain(course.rare.order.map(|order| order.target)))
            .chain(course.rare.tried.iter().map(|(_, target)| *target))
            .chain(stalls.clone().map(|stall| stall.target))
            .chain(earlier.map(|(target, _)| *target));
        let further: Vec<_> = further.map(|binding| binding.with).collect();
        let stalls = stalls.map(|stall| {
            let goal = model.goal_ways[self.domain.tasks.get(stall.task).goal_way].goal;
            (self.save_way(blackboard.ty, goal.into(), stall.task), stall.target.object, stall.shortfall, stall.plans)
        });
        let active = course.active.as_ref();
        format::SavedCourseAdditions {
            shortfall: course.pursuit.map(|pursuit| pursuit.shortfall),
            deferred: deferred.collect(),
            tried: course
                .rare
                .tried
                .iter()
                .map(|(goal, target)| (model.names.goals.name_of(*goal), target.object))
                .collect(),
            stalls: stalls.collect(),
            is_unconditional: active.is_some_and(|active| active.is_unconditional),
            was_kept: active.is_none_or(|active| active.was_kept),
            tracking: active.and_then(|active| active.tracking.as_deref()).map(|it| self.save_tracking(it)),
            told_range: active.and_then(|active| save_range(active.told.approach?)),
            answers: self.save_answers(agent),
            further: if further.iter().all(|with| *with == NONE) { Vec::new() } else { further },
        }
    }

    fn save_tracking(&self, tracking: &Tracking) -> format::SavedTracking<'_> {
        let model = &*self.domain.model;
        let own = tracking.own.0.iter().map(|&OwnChange { cell, before, after }| {
            let shape = &model.words.fact(cell.fact).shape;
            (model.save_fact(cell.fact), cell.object, shape.save(before), after.map(|after| shape.save(after)))
        });
        format::SavedTracking {
            own: own.collect(),
            odometer: tracking.odometer.map(|Odometer { at, covered, start }| (at, covered, start)),
            time_elsewhere: tracking.time_elsewhere,
            earlier_targets: tracking.earlier_targets.iter().map(|(target, spent)| (target.object, *spent)).collect(),
            seen: tracking.seen.clone(),
            shortfall_ahead: tracking.shortfall_ahead,
            timeout: tracking.timeout,
        }
    }

    pub(super) fn restore_added(&mut self, saved: &format::SavedAdditions<'_>) -> Checked<()> {
        let agents: Vec<_> = self.world.in_turn().collect();
        ensure([0, agents.len()].contains(&saved.courses.len()), "the count of agents")?;
        if saved.courses.is_empty() {
            agents.iter().for_each(|agent| self.world.defer_waits(*agent));
        }
        for (agent, saved) in agents.into_iter().zip(&saved.courses) {
            self.restore_added_course(agent, saved)?;
        }
        self.reports.agents =
            saved.reports.iter().map(|bits| id(*bits).map(|id| AgentId(id.0))).collect::<Checked<_>>()?;
        self.outbox.deliveries.raised_first = self.restore_raised(&saved.raised_first)?;
        self.restore_raised_places(&saved.raised_at)?;
        self.world.places.restore(&saved.places)?;
        self.world.places.restore_objects(&saved.further)?;
        self.world.restore_goods(&saved.goods)?;
        self.restore_teams(&saved.teams)?;
        saved.delivery.iter().try_for_each(|delivery| self.restore_delivery(delivery))?;
        self.world.restore_area_waits(&saved.area_waits)
    }

    fn restore_added_course(&mut self, agent: AgentId, saved: &format::SavedCourseAdditions<'_>) -> Checked<()> {
        let (model, ty) = (self.domain.model.clone(), self.world.blackboards[agent.0].ty);
        for &(action, on, is_barred) in &saved.deferred {
            let deferral = if is_barred { Deferral::Barred } else { Deferral::Open };
            self.world.blackboards[agent.0].set_deferral(&[(model.names.actions.restore(action)?, on)], deferral);
        }
        for &(goal, on) in &saved.tried {
            self.agents[agent.0]
                .course
                .rare
                .change()
                .tried
                .push((model.names.goals.restore(goal)?, Binding::to(target(on)?)));
        }
        for &(way, on, shortfall, plans) in &saved.stalls {
            let (task, plans) = (self.restore_way(ty, way, true)?, within(plans, ..u8::MAX, "a goal's progress")?);
            self.agents[agent.0].course.rare.change().stalls.push(Stall {
                task,
                target: Binding::to(target(on)?),
                shortfall,
                plans,
            });
        }
        let tracking = saved.tracking.as_ref().map(|tracking| self.restore_tracking(agent, tracking)).transpose()?;
        let course = &mut self.agents[agent.0].course;
        course.pursuit.iter_mut().zip(saved.shortfall).for_each(|(pursuit, shortfall)| pursuit.shortfall = shortfall);
        if let Some(active) = &mut course.active {
            (active.is_unconditional, active.was_kept) = (saved.is_unconditional, saved.was_kept);
            active.tracking = tracking.map(Box::new);
            active
                .told
                .approach
                .iter_mut()
                .zip(saved.told_range)
                .try_for_each(|(it, range)| restore_range(it, range))?;
        }
        for (binding, with) in course.bindings_mut().zip(&saved.further) {
            binding.with = target(*with)?;
        }
        saved.answers.iter().try_for_each(|answers| self.restore_answers(agent, answers))?;
        if model.has_held_targets {
            self.actor(agent, &()).hold_targets();
        }
        Ok(())
    }

    fn restore_tracking(&self, agent: AgentId, saved: &format::SavedTracking<'_>) -> Checked<Tracking> {
        let (model, time) = (&*self.domain.model, |time| within(time, 0..=LIMIT, "a step's time"));
        let own = saved.own.iter().map(|&(fact, object, before, after)| {
            let fact = model.restore_fact(fact)?;
            let value = |value| restore_value(&model.words.fact(fact).shape, value);
            let owner = if model.words.fact(fact).per.is_some() { object } else { target(object)? };
            let cell = self.world.cell(fact, Some(agent), owner);
            Ok(OwnChange { cell, before: value(before)?, after: after.map(value).transpose()? })
        });
        let odometer = |(at, covered, start): (format::SavedPoint, f64, Option<format::SavedPoint>)| {
            let covered = within(covered, 0.0..=f64::MAX, "a move's length")?;
            Ok(Odometer { at: point(at)?, covered, start: start.map(point).transpose()? })
        };
        let earlier_targets =
            saved.earlier_targets.iter().map(|&(on, spent)| Ok((Binding::to(target(on)?), time(spent)?)));
        Ok(Tracking {
            own: OwnChanges(own.collect::<Checked<_>>()?),
            odometer: saved.odometer.map(odometer).transpose()?,
            shortfall_ahead: saved.shortfall_ahead,
            timeout: saved.timeout.map(time).transpose()?,
            time_elsewhere: within(saved.time_elsewhere, -LIMIT..=LIMIT, "a step's time")?,
            earlier_targets: earlier_targets.collect::<Checked<_>>()?,
            seen: saved.seen.iter().map(|value| amount(*value)).collect::<Checked<_>>()?,
        })
    }
}
