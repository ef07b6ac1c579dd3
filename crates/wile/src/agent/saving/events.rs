//! The events that the game has not taken yet, in a save.

use super::STATUSES;
use crate::ids::{DomainId, Stamp};
use crate::model::Model;
use crate::names::Names;
use crate::save::{Checked, Flaw, UserData, format, id};
use crate::{
    AgentId, Approach, Event, EventKind, FurtherTargets, Membership, ObjectId, Outcome, Reason, ReasonKind, Run, RunId,
    StepStatus, Target, TeamId,
};

fn handle(id: impl DomainId) -> format::SavedHandle {
    id.stamp().name_hash()
}

fn from_handle<T: DomainId>(names: &Names, handle: format::SavedHandle) -> T {
    let id = T::from_stamp(Stamp::new(handle, 0));
    names.resolve(id).unwrap_or(id)
}

pub(super) fn save_end(outcome: Outcome, reason: Option<&Reason>) -> format::SavedEnd<'_> {
    format::SavedEnd { outcome: outcome.name(), reason: reason.map(|it| (it.kind.name(), it.condition.as_deref())) }
}

pub(super) fn save(event: &Event) -> format::SavedEvent<'_> {
    use format::SavedEventKind as Saved;
    fn end(outcome: Outcome, reason: &Option<Reason>) -> format::SavedEnd<'_> {
        save_end(outcome, reason.as_ref())
    }
    let on = |target: &Option<Target>| target.map(|target| UserData::Kept.save(target));
    let part = |it: &Membership| (it.team.to_bits(), handle(it.job), handle(it.role), on(&it.target));
    let of = |run: &Run| format::SavedRun {
        serial: run.id.serial,
        action: handle(run.action),
        option: run.option.map(handle),
        task: run.task.map(handle),
        target: on(&run.target),
        approach: run.approach.map(|approach| (approach.within, approach.destination)),
    };
    let kind = match &event.kind {
        EventKind::PlanStarted { target, score, .. } => Saved::PlanStarted(on(target), *score),
        EventKind::PlanEnded { target, outcome, reason, .. } => Saved::PlanEnded(on(target), end(*outcome, reason)),
        EventKind::StepStarted(run) => Saved::StepStarted(of(run)),
        EventKind::StepRepeated(run) => Saved::StepRepeated(of(run)),
        EventKind::TaskStarted(run) => Saved::TaskStarted(of(run)),
        EventKind::StepRetargeted(run) => Saved::StepRetargeted(of(run)),
        EventKind::StepEnded { run, outcome, reason } => Saved::StepEnded(of(run), end(*outcome, reason)),
        EventKind::StepSkipped { action, target, .. } => Saved::StepSkipped(handle(*action), on(target)),
        EventKind::Message { text, action, target } => Saved::Message(text, action.map(handle), on(target)),
        EventKind::GaveUp { .. } => Saved::GaveUp,
        EventKind::HandedBack { outcome, reason } => Saved::HandedBack(end(*outcome, reason)),
        EventKind::TeamFormed(membership) => Saved::TeamFormed(part(membership)),
        EventKind::TeamEnded { membership, outcome, reason } => {
            Saved::TeamEnded(part(membership), end(*outcome, reason))
        }
    };
    let Event { time, agent, user_data, goal, .. } = *event;
    format::SavedEvent { time, agent: ObjectId::from(agent).to_raw(), user_data, goal: goal.map(handle), kind }
}

pub(super) fn restore(saved: &format::SavedEvent<'_>, Model { names, words, .. }: &Model) -> Checked<Event> {
    use format::SavedEventKind as Saved;
    let agent = AgentId(id(saved.agent)?.0);
    let on = |target: &Option<format::SavedTarget>| target.map(format::SavedTarget::restore).transpose();
    let with = FurtherTargets::default();
    let of = |run: &format::SavedRun| -> Checked<Run> {
        Ok(Run {
            with,
            id: RunId { agent, serial: run.serial },
            action: from_handle(&names.actions, run.action),
            option: run.option.map(|option| from_handle(&names.options, option)),
            task: run.task.map(|task| from_handle(&names.tasks, task)),
            target: on(&run.target)?,
            approach: run.approach.map(|(within, destination)| Approach {
                within,
                beyond: 0.0,
                by_path: false,
                destination,
            }),
        })
    };
    let part = |(team, job, role, target): &format::SavedMembership| -> Checked<Membership> {
        let (job, role) = (from_handle(&names.jobs, *job), from_handle(&words.role_names, *role));
        Ok(Membership { team: TeamId::from_bits(*team), job, role, target: on(target)? })
    };
    let kind = match &saved.kind {
        Saved::TeamFormed(membership) => EventKind::TeamFormed(part(membership)?),
        Saved::TeamEnded(membership, end) => {
            EventKind::TeamEnded { membership: part(membership)?, outcome: outcome(end)?, reason: reason(end)? }
        }
        Saved::PlanStarted(target, score) => EventKind::PlanStarted { target: on(target)?, with, score: *score },
        Saved::PlanEnded(target, end) => {
            EventKind::PlanEnded { target: on(target)?, with, outcome: outcome(end)?, reason: reason(end)? }
        }
        Saved::StepStarted(run) => EventKind::StepStarted(of(run)?),
        Saved::StepRepeated(run) => EventKind::StepRepeated(of(run)?),
        Saved::TaskStarted(run) => EventKind::TaskStarted(of(run)?),
        Saved::StepRetargeted(run) => EventKind::StepRetargeted(of(run)?),
        Saved::StepEnded(run, end) => {
            EventKind::StepEnded { run: of(run)?, outcome: outcome(end)?, reason: reason(end)? }
        }
        Saved::StepSkipped(action, target) => {
            EventKind::StepSkipped { action: from_handle(&names.actions, *action), target: on(target)?, with }
        }
        Saved::Message(text, action, target) => {
            let action = action.map(|action| from_handle(&names.actions, action));
            EventKind::Message { text: (*text).into(), action, target: on(target)? }
        }
        Saved::GaveUp => EventKind::GaveUp {},
        Saved::HandedBack(end) => EventKind::HandedBack { outcome: outcome(end)?, reason: reason(end)? },
    };
    let goal = saved.goal.map(|goal| from_handle(&names.goals, goal));
    Ok(Event { time: saved.time, agent, user_data: saved.user_data, goal, kind })
}

fn further_in(kind: &mut EventKind) -> Option<&mut FurtherTargets> {
    match kind {
        EventKind::StepStarted(run)
        | EventKind::StepRepeated(run)
        | EventKind::TaskStarted(run)
        | EventKind::StepRetargeted(run)
        | EventKind::StepEnded { run, .. } => Some(&mut run.with),
        EventKind::PlanStarted { with, .. }
        | EventKind::PlanEnded { with, .. }
        | EventKind::StepSkipped { with, .. } => Some(with),
        _ => None,
    }
}

pub(super) fn save_further(event: &Event) -> Option<Vec<(format::SavedHandle, format::SavedId)>> {
    let with = *further_in(&mut event.kind.clone()).filter(|with| !with.is_empty())?;
    Some(with.iter().map(|(name, object)| (handle(name), object.to_raw())).collect())
}

pub(super) fn restore_further(
    event: Option<&mut Event>,
    saved: &[(format::SavedHandle, format::SavedId)],
    model: &Model,
) -> Checked<()> {
    let with = event.and_then(|event| further_in(&mut event.kind)).ok_or(Flaw("an event's further targets"))?;
    *with = saved
        .iter()
        .map(|(name, object)| Ok((from_handle(&model.names.further, *name), id(*object)?)))
        .collect::<Checked<_>>()?;
    Ok(())
}

/// Of the event's run, if it has one.
pub(super) fn approach_in(kind: &mut EventKind) -> Option<&mut Approach> {
    match kind {
        EventKind::StepStarted(run)
        | EventKind::StepRepeated(run)
        | EventKind::TaskStarted(run)
        | EventKind::StepRetargeted(run)
        | EventKind::StepEnded { run, .. } => run.approach.as_mut(),
        _ => None,
    }
}

pub(super) fn outcome(end: &format::SavedEnd<'_>) -> Checked<Outcome> {
    let named = |status| match status {
        StepStatus::Ended(outcome) if outcome.name() == end.outcome => Some(outcome),
        _ => None,
    };
    STATUSES.into_iter().find_map(named).ok_or(Flaw("an outcome"))
}

pub(super) fn reason(end: &format::SavedEnd<'_>) -> Checked<Option<Reason>> {
    let reason = |(name, condition): (&str, Option<&str>)| {
        let kind = ReasonKind::all().find(|kind| kind.name() == name).ok_or(Flaw("a reason"))?;
        Ok(Reason { kind, condition: condition.map(Into::into) })
    };
    end.reason.map(reason).transpose()
}
