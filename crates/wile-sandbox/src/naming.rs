//! Gives the ids in an event their names in a scene.

use wile::{Domain, Event, EventKind, FurtherTargets, Membership, Run, Target};

use crate::log::LogEntry;
use crate::scene::Scene;

impl Scene {
    fn name_by<T: Copy>(&self, name: fn(&Domain, T) -> &str, id: T) -> &str {
        let mut names = [self.domain()].into_iter().chain(&self.0.former).map(|domain| name(domain, id));
        names.find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// An event of a run of this scene, by name.
    pub fn entry(&self, event: &Event) -> LogEntry<'_> {
        let base = LogEntry {
            time: event.time,
            agent: self.name(event.agent),
            event: event.kind.name(),
            goal: event.goal.map(|goal| self.name_by(Domain::goal_name, goal)),
            ..LogEntry::default()
        };
        let on = |target: &Option<Target>| LogEntry {
            target: target.filter(|target| !target.is_place()).map(|target| self.name(target.id)),
            place: target.filter(Target::is_place).map(|place| place.at),
            ..base.clone()
        };
        let with = |target: &Option<Target>, with: &FurtherTargets| LogEntry {
            with: with
                .iter()
                .map(|(name, object)| (self.name_by(Domain::further_name, name), self.name(object)))
                .collect(),
            ..on(target)
        };
        let step = |run: &Run| LogEntry {
            action: Some(self.name_by(Domain::action_name, run.action)),
            option: run.option.map(|option| self.name_by(Domain::option_name, option)),
            ..with(&run.target, &run.with)
        };
        let team = |part: &Membership| LogEntry {
            team: Some(part.team.to_bits()),
            job: Some(self.name_by(Domain::job_name, part.job)),
            role: Some(self.name_by(Domain::role_name, part.role)),
            ..on(&part.target)
        };
        match &event.kind {
            EventKind::TeamFormed(membership) => team(membership),
            EventKind::TeamEnded { membership, outcome, reason, .. } => {
                team(membership).ended(*outcome, reason.as_ref())
            }
            EventKind::PlanStarted { target, with: further, .. } => with(target, further),
            EventKind::PlanEnded { target, with: further, outcome, reason, .. } => {
                with(target, further).ended(*outcome, reason.as_ref())
            }
            EventKind::StepStarted(run) | EventKind::StepRepeated(run) | EventKind::StepRetargeted(run) => step(run),
            EventKind::TaskStarted(run) => {
                LogEntry { task: run.task.map(|task| self.name_by(Domain::task_name, task)), ..step(run) }
            }
            EventKind::StepEnded { run, outcome, reason, .. } => step(run).ended(*outcome, reason.as_ref()),
            EventKind::StepSkipped { action, target, with: further, .. } => {
                LogEntry { action: Some(self.name_by(Domain::action_name, *action)), ..with(target, further) }
            }
            EventKind::Message { text, action, target, .. } => LogEntry {
                action: action.map(|action| self.name_by(Domain::action_name, action)),
                text: Some(text.clone()),
                ..on(target)
            },
            EventKind::HandedBack { outcome, reason, .. } => on(&None).ended(*outcome, reason.as_ref()),
            _ => on(&None),
        }
    }
}
