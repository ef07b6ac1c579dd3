//! Files of every released format must open, whole, for good.

use wile::{EventKind, Runtime};
use wile_sandbox::{Sandbox, Scene};

fn quarry() -> Scene {
    Scene::parse(include_str!("samples/quarry-v1.toml")).unwrap()
}

#[track_caller]
fn assert_holds(ai: &Runtime, condition: &str) {
    assert_eq!(ai.why_false(&ai.parse_condition(condition).unwrap()), Ok(None));
}

#[test]
fn a_domain_of_version_1_plans_and_runs_as_it_did() {
    let failures: Vec<_> = quarry().check_expectations().map(|verdict| verdict.failures).collect();
    assert_eq!(failures, [[""; 0]; 2]);
}

#[test]
fn a_save_of_version_1_is_the_run_that_it_was_cut_from() {
    let [mut loaded, mut unbroken] = [(); 2].map(|()| Sandbox::new(&quarry()));
    assert!(loaded.load(include_bytes!("samples/quarry-v1.save")).unwrap().dropped.is_empty());
    assert_holds(loaded.runtime(), "ann.ore == 1 and ann.thirst == 22 and ann.tool == pick and ann.bed == top");
    unbroken.run(6.0, |_, _| {});
    assert_eq!(loaded.runtime().state_hash(), unbroken.runtime().state_hash());

    let [resumed, expected] = [&mut loaded, &mut unbroken].map(|sandbox| {
        let mut events = Vec::new();
        sandbox.run(30.0, |_, event| events.push(event.clone()));
        events
    });
    assert_eq!(resumed, expected);
    assert_holds(loaded.runtime(), "stock == 9");
}

#[test]
fn an_agent_of_version_1_goes_back_to_work() {
    let mut ai = quarry().runtime();
    ai.remove(ai.find("ann").unwrap()).unwrap();
    let (ann, report) = ai.put_agent(include_bytes!("samples/miner-v1.save")).unwrap();
    assert!(report.dropped.is_empty());
    assert_holds(&ai, "ann.ore == 1 and ann.thirst == 22 and ann.tool == pick and ann.bed == top");
    ai.remove(ai.find("bob").unwrap()).unwrap();
    ai.tick(0.0, &()).unwrap();
    assert!(ai.drain_events().any(|event| event.agent == ann && matches!(event.kind, EventKind::StepStarted(_))));
}

#[test]
fn a_plan_of_version_1_with_a_step_that_cannot_help_is_made_anew() {
    let mut sandbox = Sandbox::new(&Scene::parse(include_str!("samples/stones-v1.toml")).unwrap());
    assert!(sandbox.load(include_bytes!("samples/stones-v1.save")).unwrap().dropped.is_empty());
    sandbox.run(10.0, |_, _| {});
    assert_holds(sandbox.runtime(), "sexton.rung and sexton.energy == 9");
}

fn ferry(save: &[u8]) -> Sandbox {
    let mut sandbox = Sandbox::new(&Scene::parse(include_str!("samples/ferry.toml")).unwrap());
    assert!(sandbox.load(save).unwrap().dropped.is_empty());
    sandbox
}

#[test]
fn steps_that_version_1_had_paid_for_go_on_and_are_not_paid_again() {
    let mut sandbox = ferry(include_bytes!("samples/ferry-v1.save"));
    assert_holds(sandbox.runtime(), "sam.fuel == 80 and bread == 7");
    sandbox.run(20.0, |_, _| {});
    assert_holds(sandbox.runtime(), "sam.fuel == 80 and distance(sam, harbour) == 0 and bread == 0");
}

#[test]
fn a_save_of_version_2_is_the_run_that_it_was_cut_from() {
    let mut loaded = ferry(include_bytes!("samples/ferry-v2.save"));
    assert_holds(loaded.runtime(), "sam.fuel == 94 and bread == 7");
    let mut unbroken = Sandbox::new(loaded.scene());
    unbroken.run(6.0, |_, _| {});
    assert_eq!(loaded.runtime().state_hash(), unbroken.runtime().state_hash());
    loaded.run(20.0, |_, _| {});
    assert_holds(loaded.runtime(), "sam.fuel == 80 and bread == 0");
}
