//! No tick goes over its budget by more than a quarter, and the work still gets done.

use std::fmt::Write;

use wile::EventKind;
use wile_sandbox::{Sandbox, Scene};

use crate::{crowd, project, random, work_by_tick};

/// Gives the work of all the ticks.
#[track_caller]
fn assert_kept(scene: &Scene, budget: u32, seconds: f64, name: &str) -> u64 {
    let mut sandbox = Sandbox::new(scene);
    sandbox.runtime_mut().set_budget(Some(budget));
    let work = work_by_tick(&mut sandbox, seconds);
    let (most, tick) = work.iter().zip(0..).max().unwrap();
    assert!(*most <= u64::from(budget + budget / 4), "{name}: tick {tick} did {most} for a budget of {budget}");
    work.iter().sum()
}

#[test]
fn random_crowds_keep_to_the_budget() {
    let mut busy = 0;
    // The last two double a `nearest` among many candidates.
    for seed in random::seeds(30).chain([40, 69]) {
        let budget = [300, 500, 1000][seed as usize % 3];
        let work = assert_kept(&random::scene(seed), budget, 3.0, &format!("seed {seed}"));
        busy += u32::from(work > 10 * u64::from(budget));
    }
    assert!(busy > 20, "{busy}");
}

#[test]
fn the_benchmark_crowds_keep_to_the_budget() {
    for (name, scale, seconds) in
        [("alarm", 0.3, 4.0), ("gossip", 0.1, 6.0), ("untuned_village", 0.5, 14.0), ("wolves", 0.3, 3.0)]
    {
        assert!(assert_kept(&crowd(name, scale), 300, seconds, name) > 3000, "{name}");
    }
}

#[test]
fn big_searches_keep_to_the_budget() {
    let mut work = 0;
    for path in project("benches/hard").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        work += assert_kept(&Scene::load(&path).unwrap(), 1000, 1.5, &path.display().to_string());
    }
    for family in wile_families::FAMILIES {
        let scene = Scene::parse(&family.scene(family.sizes[1], 1, family.supplies()[0])).unwrap();
        work += assert_kept(&scene, 1000, 1.0, family.name);
    }
    assert!(work > 100_000);
}

/// The goal, target and score of the first plan, and in which tick it starts.
fn first_plan(scene: &Scene, budget: Option<u32>) -> (String, u32) {
    let mut sandbox = Sandbox::new(scene);
    sandbox.runtime_mut().set_budget(budget);
    let plan = (0..200).find_map(|tick| {
        sandbox.tick();
        assert!(
            budget.is_none_or(|budget| sandbox.runtime().work_done() <= u64::from(budget + budget / 4)),
            "tick {tick}"
        );
        let started = sandbox.events().iter().find(|event| matches!(event.kind, EventKind::PlanStarted { .. }))?;
        Some((format!("{:?} {:?}", started.goal, started.kind), tick))
    });
    plan.expect("a plan starts")
}

#[track_caller]
fn assert_same_plan_later(text: &str) {
    let scene = Scene::parse(text).unwrap();
    let ((at_once, _), (later, tick)) = (first_plan(&scene, None), first_plan(&scene, Some(300)));
    assert_eq!(later, at_once);
    assert!(tick > 1);
}

#[test]
fn a_scan_of_thousands_goes_on_over_several_ticks() {
    for aim in ["", "nearest = 1,", "search_radius = 900,"] {
        assert_same_plan_later(&format!(
            "facts.badge = 7
             kinds.locker.facts.badge = 0
             actions.walk = {{ moves = true, cost = 'distance' }}
             actions.open = {{ target = 'locker', within = 1 }}
             goals.dress = {{ {aim} target = 'locker', when = 'target.badge == badge', does = 'open' }}
             objects.other = {{ kind = 'locker', count = 8000, spread = 300 }}
             objects.own = {{ kind = 'locker', at = [500, 500], facts.badge = 7 }}
             agents.ann = {{}}"
        ));
    }
}

#[test]
fn a_decision_among_many_goals_goes_on_over_several_ticks() {
    let mut text = String::from(
        "kinds.spot = {}
         actions.walk = { moves = true, cost = 'distance' }
         objects.spot = { kind = 'spot', count = 20, spread = 50 }
         agents.ann = {}\n",
    );
    for goal in 0..400 {
        let cost = 1000 - goal;
        writeln!(text, "facts.f{goal} = false\ngoals.g{goal} = {{ wants = 'f{goal}' }}").unwrap();
        writeln!(
            text,
            "actions.a{goal} = {{ target = 'spot', within = 1, effects = 'f{goal} = true', cost = {cost} }}"
        )
        .unwrap();
    }
    assert_same_plan_later(&text);
}
