//! Keeps an agent's history from its events alone, to compare with its explanation.

use wile::*;

const HISTORY: usize = 16;

pub struct Diary {
    pub agent: AgentId,
    plans: Vec<Entry>,
}

/// A plan, or a step that has been reached.
#[derive(Clone, Debug, Default, PartialEq)]
struct Entry {
    /// A forced step's plan has none.
    name: Option<String>,
    status: StepStatus,
    started_at: Option<f64>,
    ended_at: Option<f64>,
    reason: Option<(ReasonKind, String)>,
    runs: u32,
    steps: Vec<Entry>,
}

/// Records say more than events of a plan that gave way.
fn in_brief((kind, text): (ReasonKind, String)) -> (ReasonKind, String) {
    let gave_way = matches!(kind, ReasonKind::Outranked | ReasonKind::Dearer | ReasonKind::Graph);
    (kind, if gave_way { String::new() } else { text })
}

impl Entry {
    fn begun(name: Option<&str>, time: f64) -> Entry {
        Entry { name: name.map(String::from), status: StepStatus::Running, started_at: Some(time), ..Entry::default() }
    }

    fn end(&mut self, time: f64, outcome: Outcome, reason: &Option<Reason>) {
        (self.status, self.ended_at) = (StepStatus::Ended(outcome), Some(time));
        self.reason = reason.as_ref().map(|reason| in_brief((reason.kind, reason.to_string())));
    }

    fn of_plan(plan: &PlanRecord) -> Entry {
        let step = |step: &StepRecord| Entry {
            name: Some(step.action.clone()),
            status: step.status,
            started_at: step.started_at,
            ended_at: step.ended_at,
            reason: step.reason.zip(step.text.clone()).map(in_brief).filter(|_| step.status != StepStatus::Skipped),
            runs: step.runs,
            steps: Vec::new(),
        };
        Entry {
            status: plan.outcome.map_or(StepStatus::Running, StepStatus::Ended),
            ended_at: plan.ended_at,
            reason: plan.reason.zip(plan.text.clone()).map(in_brief),
            steps: plan.steps.iter().filter(|step| step.status != StepStatus::Pending).map(step).collect(),
            ..Entry::begun(plan.goal.as_deref(), plan.started_at)
        }
    }
}

impl Diary {
    pub fn new(agent: AgentId) -> Diary {
        Diary { agent, plans: Vec::new() }
    }

    pub fn follow(&mut self, domain: &Domain, event: &Event) {
        let (time, goal) = (event.time, event.goal.map(|goal| domain.goal_name(goal)));
        match event.kind {
            _ if event.agent != self.agent => return,
            EventKind::PlanStarted { .. } => {
                let last_step = self.plans.last().and_then(|plan| plan.steps.last());
                let carried = last_step.filter(|step| step.status == StepStatus::CarriedOver);
                let carried = carried.map(|step| Entry { runs: step.runs, ..Entry::begun(step.name.as_deref(), time) });
                self.plans.push(Entry { steps: carried.into_iter().collect(), ..Entry::begun(goal, time) });
            }
            EventKind::StepStarted(_) if goal.is_none() => self.plans.push(Entry::begun(None, time)),
            _ => {}
        }
        let Some(plan) = self.plans.last_mut() else { return };
        match &event.kind {
            EventKind::StepStarted(run) => {
                plan.steps.push(Entry { runs: 1, ..Entry::begun(Some(domain.action_name(run.action)), time) });
            }
            EventKind::StepRepeated(_) => plan.steps.last_mut().unwrap().runs += 1,
            EventKind::StepSkipped { action, .. } => plan.steps.push(Entry {
                name: Some(domain.action_name(*action).into()),
                status: StepStatus::Skipped,
                ended_at: Some(time),
                ..Entry::default()
            }),
            EventKind::StepEnded { outcome, reason, .. } => {
                plan.steps.last_mut().unwrap().end(time, *outcome, reason);
                if goal.is_none() {
                    plan.end(time, *outcome, reason);
                }
            }
            EventKind::PlanEnded { outcome, reason, .. } => {
                plan.end(time, *outcome, reason);
                if let Some(step) = plan.steps.last_mut().filter(|step| step.status == StepStatus::Running) {
                    (step.status, step.ended_at) = (StepStatus::CarriedOver, Some(time));
                }
            }
            _ => {}
        }
    }

    pub fn check(&self, ai: &Runtime) {
        let Explanation { now, before, .. } = ai.explain(self.agent).unwrap();
        let records = || now.iter().chain(&before);
        assert_eq!(records().count(), self.plans.len().min(HISTORY + usize::from(now.is_some())));
        for (record, plan) in records().zip(self.plans.iter().rev()) {
            assert_eq!(&Entry::of_plan(record), plan);
            assert_eq!(record.decision.as_ref().map(|it| it.time), record.goal.as_ref().map(|_| record.started_at));
        }
        let Some(plan) = ai.current_plan(self.agent).unwrap() else { return };
        let record = now.expect("a running plan has a record");
        assert_eq!((record.steps.len(), record.cost, record.score), (plan.steps.len(), plan.cost, plan.score));
        let steps = record.steps.iter().zip(&plan.steps);
        steps.clone().for_each(|(record, step)| assert_eq!((record.status, record.parent), (step.status, step.parent)));
        for (recorded, target) in
            steps.map(|(it, step)| (&it.target, step.target)).chain([(&record.target, plan.target)])
        {
            if let Some(label) = target.and_then(|target| inspect::label(ai, target.id)) {
                assert_eq!(recorded.as_ref(), Some(&label));
            }
        }
    }
}
