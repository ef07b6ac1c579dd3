//! The costs and times of plans, watched or not.

use wile::{PlanRecord, StepStatus, inspect};
use wile_debug::Recording;

use crate::support::*;

fn costs(plan: &PlanRecord) -> (f64, Vec<f64>) {
    (plan.remaining_cost, plan.steps.iter().map(|step| step.remaining_cost).collect())
}

#[test]
fn the_cost_left_is_the_runtimes_own_whether_the_agent_was_watched_or_not() {
    for name in ["ambush", "tavern", "workshop"] {
        let (mut watched, mut unwatched, mut recorder, mut live) =
            (example(name), example(name), recorder(), Vec::new());
        watch_all(watched.runtime_mut());
        for _ in 0..40 {
            play(&mut unwatched, &mut recorder, 13);
            (0..13).for_each(|_| watched.tick());
            let (ai, twin) = (unwatched.runtime(), watched.runtime());
            for (agent, double) in ai.agents().zip(twin.agents()) {
                let (Some(plan), told) = (ai.current_plan(agent).unwrap(), ai.explain(agent).unwrap()) else {
                    continue;
                };
                let (left, steps) = costs(told.now.as_ref().unwrap());
                assert!(left == plan.remaining_cost && (steps.iter().sum::<f64>() - left).abs() < 1e-6, "{told}");
                live.push((plan.remaining_cost, twin.explain(double).unwrap()));
            }
        }
        let recording = opened(recorder);
        assert!(live.iter().filter(|(left, live)| *left < live.now.as_ref().unwrap().cost).count() > 20);
        for (left, live) in live {
            let recorded = recording.explain(&live.agent, live.time).unwrap().now.unwrap();
            assert_eq!(costs(&recorded), (left, costs(live.now.as_ref().unwrap()).1), "{live}");
            assert!(!recorded.remaining_cost_reconstructed);
        }
    }
}

#[test]
fn format_1_has_an_unwatched_agents_cost_left_worked_out_and_marked() {
    let recording = Recording::read(&include_bytes!("../samples/diner-v1-unwatched.wile")[..]).unwrap();
    let [ann, bob] = ["ann", "bob"].map(|name| recording.explain(name, 1.0).unwrap());
    assert!(ann.to_string().contains("cost 2 of 4 left (worked out from the recorded world)"), "{ann}");
    assert_eq!(costs(&ann.now.unwrap()), (2.0, vec![1.0, 1.0]));
    assert!(!bob.now.unwrap().remaining_cost_reconstructed);
}

#[test]
fn a_move_that_goes_on_into_a_new_plan_ends_with_the_old_one_and_starts_with_the_new() {
    for is_watched in [true, false] {
        let (mut sandbox, mut recorder) = (example("ambush"), recorder());
        let reyes = agent(sandbox.runtime(), "reyes");
        sandbox.runtime_mut().watch(reyes, is_watched).unwrap();
        play(&mut sandbox, &mut recorder, 21);
        inspect::assign(sandbox.runtime_mut(), reyes, "fear", "60").unwrap();
        play(&mut sandbox, &mut recorder, 20);
        let recorded = opened(recorder).explain("reyes", 2.0).unwrap();
        let (new, old) = (recorded.now.as_ref().unwrap(), &recorded.before[0]);
        assert_eq!((new.goal.as_deref(), old.ended_at), (Some("flee"), Some(new.started_at)));
        let step = &old.steps[0];
        assert_eq!((step.status, step.started_at, step.ended_at), (StepStatus::CarriedOver, Some(0.0), old.ended_at));
        for plan in [new, &sandbox.runtime().explain(reyes).unwrap().now.unwrap()] {
            let step = &plan.steps[0];
            assert_eq!((step.status, step.started_at, step.continued), (StepStatus::Running, old.ended_at, true));
        }
        let text = recorded.to_string();
        assert!(text.contains("went on into the next plan") && text.contains("continued from the plan before"));
        assert_eq!(text.matches("running").count(), 1, "{text}");
    }
}
