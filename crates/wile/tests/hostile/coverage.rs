//! Proves that the cases reach what they are meant to test.

use std::collections::BTreeMap;

use wile::{Event, EventKind, ReasonKind};

const ENOUGH: u32 = 3;

const FIELDS: &str = "on_start on_success on_failure on_end while_running abort_when fail_when timeout repeat_while \
    max_runs tasks interruptible outlives_target cooldown retry_after announce capacity claims rethink_every \
    switch_margin forget_every keeps commitment";

const SIGHTS: &str = "step completed, step completed_early, step failed, step aborted, step cancelled, \
    plan completed, plan failed, plan aborted, plan cancelled, \
    order completed, order failed, order aborted, order cancelled, \
    said planned, said approach, said start, said success, said failure, \
    repeated, task, retargeted, skipped, gave up, forced step, retargeted by the game, \
    report accepted, report refused, stale id refused, full object refused, an object is full, a shared object is full";

#[derive(Default)]
pub struct Coverage(BTreeMap<String, u32>);

impl Coverage {
    pub fn note(&mut self, sight: &str) {
        *self.0.entry(sight.into()).or_default() += 1;
    }

    pub fn count(&self, sight: &str) -> u32 {
        self.0.get(sight).copied().unwrap_or(0)
    }

    pub fn note_domain(&mut self, text: &str) {
        FIELDS.split(' ').filter(|field| text.contains(&format!("{field} = "))).for_each(|field| self.note(field));
    }

    pub fn note_event(&mut self, event: &Event) {
        match &event.kind {
            EventKind::StepEnded { outcome, reason, .. } | EventKind::PlanEnded { outcome, reason, .. } => {
                let what = if matches!(event.kind, EventKind::StepEnded { .. }) { "step" } else { "plan" };
                self.note(&format!("{what} {}", outcome.name()));
                reason.iter().for_each(|reason| self.note(&format!("because {}", reason.kind.name())));
            }
            EventKind::HandedBack { outcome, .. } => self.note(&format!("order {}", outcome.name())),
            EventKind::Message { text, .. } => self.note(&format!("said {}", text.split(' ').next().unwrap())),
            EventKind::StepStarted(_) if event.goal.is_none() => self.note("forced step"),
            EventKind::StepRepeated(_) => self.note("repeated"),
            EventKind::TaskStarted(_) => self.note("task"),
            EventKind::StepRetargeted(_) => self.note("retargeted"),
            EventKind::StepSkipped { .. } => self.note("skipped"),
            EventKind::GaveUp { .. } => self.note("gave up"),
            _ => {}
        }
    }

    pub fn assert_complete(&self) {
        // A plan holds its claims from its start and they are never taken away, so none can end for this reason.
        assert_eq!(self.0.get("because claimed"), None);
        // `FailedLately` needs one action twice in a plan and a broken promise in between, which chance seldom gives.
        // Jobs have a test of their own.
        let is_expected = |reason: &ReasonKind| {
            !matches!(reason, ReasonKind::Claimed | ReasonKind::FailedLately | ReasonKind::Reloaded)
                && !matches!(reason, ReasonKind::PartnerLost | ReasonKind::JobDone)
        };
        let causes = ReasonKind::all().filter(is_expected).map(|it| format!("because {}", it.name()));
        let wanted = FIELDS.split(' ').chain(SIGHTS.split(", ")).map(String::from).chain(causes);
        let rare: Vec<_> = wanted.filter(|sight| self.0.get(sight).is_none_or(|count| *count < ENOUGH)).collect();
        assert!(rare.is_empty(), "too rare: {rare:?}\nseen: {:#?}", self.0);
    }
}
