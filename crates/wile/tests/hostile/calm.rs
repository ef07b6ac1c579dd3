//! The other extreme: one agent, an honest game, and nothing that the planner cannot see.
//!
//! A plan that breaks or dithers here means that the runtime and the planner disagree.

use wile::*;

use crate::dice::Dice;
use crate::domain::{KINDS, TYPES};

const SURPRISES: &str = "on_start on_success on_failure on_end while_running when abort_when fail_when timeout cooldown advertises tasks \
     arrived_when repeat_while max_runs announce keeps";
const TICKS: usize = 90;
/// A run takes this many ticks, so that the plan is checked while it is under way.
const TICKS_A_RUN: usize = 3;

pub fn without_surprises(text: &str) -> String {
    let is_surprise = |line: &str| SURPRISES.split(' ').any(|field| line.starts_with(&format!("{field} = ")));
    let kept: Vec<_> = text.lines().filter(|line| !is_surprise(line)).collect();
    // A `within`, a fact's target and a cost's motive are read from the present, which the plan itself changes.
    let text = kept.join("\n").replace("within = 'stock'", "within = 2").replace("[\"my_seat\"]", "'seat'");
    // A new plan that keeps the running move would count on this gain a second time, and break.
    let text = text.replace(r#""moves_paid += 1", "stock += 1", "#, "");
    text.replace(", per_second = 0.5", "").replace("'1 + mood'", "3")
}

/// Gives the number of plans that had several steps.
pub fn play(text: &str, dice: &mut Dice) -> usize {
    let mut ai = Runtime::new(Domain::parse(text).unwrap());
    ai.set_work_limit(20_000);
    let agent = ai.spawn(AgentDef::of(dice.pick(&TYPES)).fact("mood", 5.0)).unwrap();
    for kind in KINDS.into_iter().chain(KINDS) {
        ai.add_object(ObjectDef::of(kind).at(dice.point())).unwrap();
    }
    let (mut long_plans, mut switches_since_a_report) = (0, 0);
    for tick in 1..=TICKS {
        ai.tick(0.5, &()).unwrap();
        while let Some(event) = ai.next_event() {
            match event.kind {
                EventKind::PlanStarted { .. } => {
                    long_plans += usize::from(ai.current_plan(agent).unwrap().is_some_and(|plan| plan.steps.len() > 2));
                }
                EventKind::PlanEnded { outcome: Outcome::Cancelled, .. } => switches_since_a_report += 1,
                EventKind::PlanEnded { outcome, .. } => assert_eq!(outcome, Outcome::Completed, "{event:?}"),
                _ => {}
            }
        }
        assert!(switches_since_a_report < TICKS_A_RUN, "the agent dithers");
        if let Some(run) = ai.current_run(agent).unwrap().filter(|_| tick % TICKS_A_RUN == 0) {
            if let Some(approach) = run.approach {
                ai.set_position(agent, approach.destination).unwrap();
            }
            ai.apply_sizeless(run.id, 10.0).and_then(|()| ai.finish(run.id, Report::Success)).unwrap();
            switches_since_a_report = 0;
        }
    }
    long_plans
}
