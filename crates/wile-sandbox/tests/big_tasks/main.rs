//! Tasks that are too big for the exact search still get a good plan, for little work.
//!
//! `--nocapture` shows how far the satisficing search is from the optimum.

mod families;
mod goods;
mod hard;
mod running;
mod scenes;

use std::path::Path;

use wile::inspect::{Technique, profile, turn_off};
use wile::{Decision, Event, EventKind, Outcome, Runtime};
use wile_sandbox::{Sandbox, Scene};

/// What a plan with walks may take, and a proof that there is none.
const LITTLE_WORK: u64 = 30_000;
const QUICK_NO: u64 = 3_000;

fn benchmark(name: &str) -> Scene {
    Scene::parse(&text_of(name)).unwrap()
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../benches/{name}.toml"))).unwrap()
}

/// Each agent's cost, and whether it is proved the least.
fn plans(scene: &Scene, set_up: impl FnOnce(&mut Runtime)) -> Vec<(f64, bool)> {
    let mut ai = scene.runtime();
    set_up(&mut ai);
    let agents: Vec<_> = ai.agents().collect();
    let plan = |agent| ai.plan(agent, None, &()).unwrap().plan().map(|plan| (plan.cost, plan.optimal)).expect("a plan");
    agents.into_iter().map(plan).collect()
}

/// The first agent's decision, and its work.
fn decide(mut ai: Runtime, goal: Option<&str>) -> (Decision, u64) {
    let (agent, goal) = (ai.agents().next().unwrap(), goal.map(|name| ai.domain().goal(name).unwrap()));
    let work = profile(&mut ai, [agent], goal, &()).unwrap().iter().map(|goal| goal.effort.work).sum();
    (ai.plan(agent, goal, &()).unwrap(), work)
}

/// The events, and each tick's work.
fn play(scene: &Scene, seconds: f64, budget: Option<u32>) -> (Vec<Event>, Vec<u64>) {
    let (mut sandbox, mut events, mut work) = (Sandbox::new(scene), Vec::new(), Vec::new());
    sandbox.runtime_mut().set_budget(budget);
    for _ in 0..sandbox.ticks_for(seconds) {
        sandbox.tick_with(|runtime, dt| runtime.tick(dt, &()));
        events.extend_from_slice(sandbox.events());
        work.push(sandbox.runtime().work_done());
    }
    (events, work)
}

fn count(events: &[Event], is_counted: impl Fn(&EventKind) -> bool) -> usize {
    events.iter().filter(|event| is_counted(&event.kind)).count()
}

#[test]
fn every_agent_of_the_big_benchmarks_gets_the_same_plan_each_time_with_no_allocation_once_warm() {
    for name in ["scenes/colony", "scenes/errands"] {
        let (mut ai, mut decision) = (benchmark(name).runtime(), Decision::default());
        let agents: Vec<_> = ai.agents().collect();
        let mut round = || {
            let mut plan =
                |agent| ai.plan_into(agent, None, &(), &mut decision).map(|()| decision.plan().unwrap().cost);
            agents.iter().map(|agent| plan(*agent).unwrap()).sum::<f64>()
        };
        let first = round();
        assert_eq!(allocation_counter::measure(|| assert_eq!(round(), first)).count_total, 0, "{name}");
    }
}

#[test]
fn big_tasks_of_every_family_get_plans_for_little_work() {
    use scenes::*;
    let big = [
        errands(80, 3, 1),
        errands(24, 4, 4),
        colony(200, 130, 5, 2),
        smithy(30, 5),
        haulage(60, 8, 5),
        camp(60, 5),
        vault(18),
    ];
    for (index, scene) in big.iter().enumerate() {
        let (events, work) = play(scene, 0.05, None);
        assert_eq!(count(&events, |kind| matches!(kind, EventKind::PlanStarted { .. })), 4, "scene {index}");
        assert!(work[0] < 4 * LITTLE_WORK, "scene {index}: {work:?}");
    }
}

#[test]
fn the_satisficing_search_alone_is_near_the_optimum_of_smaller_tasks() {
    use scenes::*;
    let small = [
        ("errands", errands(8, 4, 1)),
        ("chained errands", errands(8, 3, 3)),
        ("colony", colony(5, 4, 2, 2)),
        ("smithy", smithy(3, 2)),
        ("haulage", haulage(5, 3, 2)),
        ("camp", camp(6, 3)),
        ("vault", vault(3)),
    ];
    for (name, scene) in small {
        let excess = |((cost, _), (least, is_optimal)): ((f64, bool), (f64, bool))| {
            assert!(is_optimal && cost >= least, "{name}");
            100.0 * (cost / least - 1.0)
        };
        let alone = plans(&scene, |ai| turn_off(ai, Technique::ExactSearch));
        let excesses: Vec<_> =
            alone.into_iter().zip(plans(&scene, |ai| ai.set_work_limit(2_000_000))).map(excess).collect();
        let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
        println!("{name}: {mean:.1}% dearer on average, {:.1}% at worst", excesses.iter().copied().fold(0.0, f64::max));
        assert!(mean < 2.0, "{name}");
    }
}

#[test]
fn a_higher_limit_is_spent_on_the_proof() {
    let scene = benchmark("hard/four_doors");
    assert!(!plans(&scene, |_| ())[0].1 && plans(&scene, |ai| ai.set_work_limit(20_000_000))[0].1);
}

#[test]
fn agents_carry_out_unproved_plans_without_dithering_or_long_rethinks() {
    for scene in [scenes::errands(16, 4, 1), scenes::colony(15, 10, 3, 5)] {
        let (events, work) = play(&scene, 45.0, None);
        let ended = |outcome| {
            count(&events, |kind| matches!(kind, EventKind::PlanEnded { outcome: how, .. } if *how == outcome))
        };
        assert_eq!(count(&events, |kind| matches!(kind, EventKind::GaveUp { .. })), 0);
        assert!(ended(Outcome::Completed) >= 1 && ended(Outcome::Cancelled) <= 8, "{}", ended(Outcome::Cancelled));
        assert!(work[1..20].iter().all(|work| *work < LITTLE_WORK), "{:?}", &work[..20]);
    }
}

#[test]
fn a_search_that_is_sliced_over_ticks_gets_its_plan_in_even_ticks() {
    let (events, work) = play(&scenes::errands(16, 4, 1), 10.0, Some(1_000));
    assert!(count(&events, |kind| matches!(kind, EventKind::PlanStarted { .. })) >= 4);
    assert!(work.iter().all(|work| *work < 4_000), "{work:?}");
}
