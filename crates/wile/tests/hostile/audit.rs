//! Follows the events, and checks them against each other and against the runtime's state.

use std::collections::{BTreeMap, BTreeSet};

use wile::*;

use crate::domain::CAPACITIES;
use crate::session::Session;

#[derive(Default)]
pub struct Audit {
    views: BTreeMap<AgentId, View>,
    /// Every run that was ever named, oldest first.
    pub runs: Vec<RunId>,
    /// What each counter of the domain must read.
    counters: BTreeMap<&'static str, f64>,
    /// Steps that were aborted after a report. Either the success did not count, or what followed it broke.
    maybe_refused: f64,
    runs_begun: f64,
    time: f64,
}

/// What the events and the game's own calls say of one agent.
#[derive(Default)]
struct View {
    goal: Option<GoalId>,
    step: Option<Run>,
    is_reported: bool,
    /// A success has been reported, and its tick has not come.
    is_owed_effects: bool,
    open_orders: u32,
}

impl Audit {
    fn count(&mut self, counter: &'static str, if_so: bool) {
        *self.counters.entry(counter).or_default() += f64::from(if_so);
    }

    pub fn follow(&mut self, event: &Event) {
        assert!(event.time >= std::mem::replace(&mut self.time, event.time), "time ran backward");
        let view = self.views.entry(event.agent).or_default();
        let action = view.step.map(|run| run.action);
        match event.kind {
            EventKind::PlanStarted { .. } => assert_eq!(view.goal.replace(event.goal.unwrap()), None, "{event:?}"),
            EventKind::PlanEnded { outcome, ref reason, .. } => {
                assert_eq!(view.goal.take(), Some(event.goal.unwrap()), "{event:?}");
                let is_replaced = reason.as_ref().is_some_and(|reason| match outcome {
                    Outcome::Aborted => {
                        !matches!(reason.kind, ReasonKind::Game | ReasonKind::Despawned | ReasonKind::Reloaded)
                    }
                    _ => outcome == Outcome::Cancelled,
                });
                assert!(view.step.is_none() || is_replaced, "a step outlasts {event:?}");
                self.count("goals_completed", outcome == Outcome::Completed);
                self.count("goals_failed", outcome == Outcome::Failed);
            }
            EventKind::StepStarted(run) => {
                assert_eq!((action, view.goal), (None, event.goal), "{event:?}");
                self.begin(run);
                self.count("steps_started", true);
                self.count("moves_paid", run.approach.is_some());
                self.runs_begun += 1.0;
            }
            EventKind::StepRepeated(run) => {
                assert_eq!(action, Some(run.action), "{event:?}");
                self.begin(run);
                self.runs_begun += 1.0;
            }
            EventKind::TaskStarted(run) => {
                assert_eq!(action, Some(run.action), "{event:?}");
                if view.step != Some(run) {
                    assert!(view.is_reported, "the last task is not over: {event:?}");
                    self.begin(run);
                }
            }
            EventKind::StepRetargeted(run) => assert_eq!(view.step.replace(run).map(|old| old.id), Some(run.id)),
            EventKind::StepEnded { run, outcome, ref reason, .. } => {
                assert_eq!(view.step.take(), Some(run), "{event:?}");
                let is_unmet = reason.as_ref().is_some_and(|reason| reason.kind == ReasonKind::Unmet);
                self.maybe_refused += f64::from(view.is_reported && is_unmet);
                self.count("steps_ended", true);
                self.count("steps_failed", outcome == Outcome::Failed);
            }
            EventKind::StepSkipped { .. } => assert!(action.is_none() && view.goal.is_some(), "{event:?}"),
            EventKind::HandedBack { .. } => view.open_orders = view.open_orders.checked_sub(1).expect("an open order"),
            _ => {}
        }
    }

    fn begin(&mut self, run: Run) {
        assert!(!self.runs.contains(&run.id), "{run:?} has an old id");
        self.runs.push(run.id);
        let view = self.views.entry(run.id.agent()).or_default();
        (view.step, view.is_reported) = (Some(run), false);
    }

    pub fn note_order(&mut self, agent: AgentId) {
        self.views.entry(agent).or_default().open_orders += 1;
    }

    /// `None` is an early end.
    pub fn note_report(&mut self, run: RunId, report: Option<Report>, answer: Result<(), Error>) {
        let view = self.views.entry(run.agent()).or_default();
        let open = view.step.filter(|step| step.id == run && !view.is_reported);
        match (open, answer) {
            (Some(step), Ok(())) => {
                view.is_reported = true;
                view.is_owed_effects = step.approach.is_none() && report.is_some_and(|it| it != Report::Failure);
            }
            // A run whose tasks were all passed over has reported on itself.
            (None | Some(Run { task: None, approach: None, .. }), Err(Error::RunOver)) => {}
            (open, answer) => panic!("a report on {run:?} got {answer:?} while the open run was {open:?}"),
        }
    }

    /// Counts the successes that the coming tick must pay for.
    pub fn settle_reports(&mut self, ai: &Runtime, paused: &BTreeSet<AgentId>) {
        for agent in ai.agents().filter(|agent| !paused.contains(agent)) {
            let is_owed = std::mem::take(&mut self.views.entry(agent).or_default().is_owed_effects);
            self.count("reports_paid", is_owed);
        }
    }

    pub fn check_agents(&self, ai: &Runtime) {
        for (agent, view) in &self.views {
            let plan = ai.current_plan(*agent).ok().flatten();
            assert_eq!(ai.current_run(*agent).ok().flatten(), view.step);
            assert_eq!(plan.as_ref().map(|plan| plan.goal), view.goal);
            assert!(view.open_orders <= 1, "an order was replaced and never handed back");
            if let Some(plan) = plan {
                let running = plan.steps.iter().filter(|step| step.status == StepStatus::Running);
                let running: Vec<_> = running.map(|step| step.action).collect();
                assert_eq!(running, [view.step.expect("a plan gives the game something to do").action]);
            }
        }
    }

    pub fn check_counters(&mut self, ai: &Runtime) {
        let paid = self.counters.entry("reports_paid").or_default();
        *paid = counter(ai, "reports_paid").clamp(*paid - std::mem::take(&mut self.maybe_refused), *paid);
        for (name, expected) in &self.counters {
            assert_eq!(counter(ai, name), *expected, "{name}");
        }
        assert!(counter(ai, "task_runs_paid") <= self.runs_begun);
        assert_eq!(counter(ai, "goals_open"), self.views.values().filter(|view| view.goal.is_some()).count() as f64);
    }

    pub fn check_all_closed(&self, ai: &Runtime) {
        assert!(self.views.values().all(|view| view.step.is_none() && view.goal.is_none() && view.open_orders == 0));
        assert!(ai.objects().all(|object| ai.claimants(object).unwrap().count() == 0));
    }
}

fn counter(ai: &Runtime, name: &str) -> f64 {
    ai.get_shared(ai.domain().fact(name).unwrap()).unwrap()
}

impl Session<'_> {
    /// Each object is claimed by just those who have a reason to, and by no more than it can hold.
    pub fn check_claims(&mut self) {
        let ai = &self.ai;
        let reasons: Vec<_> = ai.agents().map(|agent| (agent, self.reasons_to_claim(agent))).collect();
        for object in ai.objects().chain(ai.agents().map(ObjectId::from)) {
            let claimants: Vec<_> = ai.claimants(object).unwrap().collect();
            assert!(claimants.iter().all(|agent| ai.type_of(*agent).is_ok()), "a removed agent holds {object:?}");
            for (agent, wanted) in reasons.iter().filter_map(|(agent, wanted)| Some((agent, wanted.as_ref()?))) {
                assert_eq!(claimants.contains(agent), wanted.contains(&object), "{agent:?} and {object:?}");
            }
            let kind = ai.kind_of(object).unwrap().map(|kind| ai.domain().kind_name(kind));
            if let Some((_, capacity)) = CAPACITIES.into_iter().find(|(name, _)| Some(*name) == kind) {
                assert!(claimants.len() <= capacity, "{object:?} is over its capacity");
                if claimants.len() == capacity {
                    self.coverage.note(if capacity > 1 { "a shared object is full" } else { "an object is full" });
                }
            }
        }
    }

    /// `None` for a paused forced step, which may have been retargeted with no event yet.
    fn reasons_to_claim(&self, agent: AgentId) -> Option<Vec<ObjectId>> {
        let targets = match (self.ai.current_plan(agent).unwrap(), self.ai.current_run(agent).unwrap()) {
            (Some(plan), _) => {
                let left =
                    plan.steps.iter().filter(|it| matches!(it.status, StepStatus::Pending | StepStatus::Running));
                left.map(|step| step.target).chain([plan.target]).collect()
            }
            (None, Some(_)) if self.paused.contains(&agent) => return None,
            (None, run) => vec![run.and_then(|run| run.target)],
        };
        let seat: Option<ObjectId> = self.ai.get(agent, self.ai.domain().fact("my_seat").unwrap()).unwrap();
        let by_game = self.claimed_by_game.iter().filter(|(holder, _)| *holder == agent).map(|(_, object)| *object);
        Some(targets.into_iter().flatten().map(|target| target.id).chain(seat).chain(by_game).collect())
    }
}
