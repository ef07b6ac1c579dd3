//! What a search promises beyond the right plan: it ends, it is frugal, and its tables are small.

use std::path::Path;

use wile::{AgentDef, Decision, Domain, PlanStatus, Runtime};
use wile_sandbox::Scene;

/// Each with its optimal total cost.
const BENCHMARKS: [(&str, f64); 6] = [
    ("shooter", 3520.0),
    ("shooter_wide", 3520.0),
    ("shooter_priced", 5491.0),
    ("shooter_live", 3698.0),
    ("crafting", 1596.0),
    ("dinner", 7231.74),
];

fn benchmark(name: &str) -> Scene {
    Scene::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../benches/scenes/{name}.toml"))).unwrap()
}

fn status(text: &str, work_limit: u32) -> PlanStatus {
    let mut ai = Runtime::new(Domain::parse(text).unwrap());
    ai.set_work_limit(work_limit);
    let agent = ai.spawn(AgentDef::new()).unwrap();
    ai.plan(agent, None, &()).unwrap().status()
}

#[test]
fn the_benchmarks_are_solved_optimally_with_no_allocation_once_warm() {
    for (name, optimum) in BENCHMARKS {
        let (mut ai, mut decision) = (benchmark(name).runtime(), Decision::default());
        let agents: Vec<_> = ai.agents().collect();
        let mut round = || {
            let mut plan =
                |agent| ai.plan_into(agent, None, &(), &mut decision).map(|()| decision.plan().unwrap().cost);
            let total: f64 = agents.iter().map(|agent| plan(*agent).unwrap()).sum();
            assert!((total - optimum).abs() < 0.005, "{name}: {total}");
        };
        round();
        assert_eq!(allocation_counter::measure(round).count_total, 0, "{name}");
    }
}

#[test]
fn the_benchmarks_tables_fit_in_64_kilobytes_a_goal() {
    for (name, _) in BENCHMARKS {
        let scene = benchmark(name);
        let bytes = wile::inspect::table_bytes(scene.domain(), scene.domain().goal("win").unwrap());
        assert!((1..=64_000).contains(&bytes), "{name}: {bytes}");
    }
}

/// A limit of one unit shows that the answer takes no search at all.
#[test]
fn a_goal_that_nothing_reaches_is_unreachable_at_once_beside_an_endless_counter() {
    let needs = ["key", "skill >= 3", "skill * 2 > gold * 0 + 9", "key or skill > 1", "mood == glad"];
    for need in needs {
        let text = format!(
            r#"
            facts = {{ gold = 0, key = false, skill = 1, open = false, mood = {{ values = ["sad", "calm", "glad"] }} }}
            actions.earn = {{ effects = "gold += 1" }}
            actions.drink = {{ requires = "gold >= 1", effects = ["gold -= 1", "skill -= 1", "mood = calm"] }}
            actions.unlock = {{ requires = ["gold >= 5", "{need}"], effects = "open = true" }}
            goals.enter = {{ wants = "open" }}
            "#
        );
        assert_eq!(status(&text, 1), PlanStatus::Unreachable, "{need}");
    }
}

/// The sum of `a` and `b` is always even, which no bound can see.
const PARITY: &str = r#"
    facts = { a = 0, b = 0 }
    actions.both = { effects = ["a += 1", "b += 1"] }
    actions.apart = { effects = ["a += 1", "b -= 1"] }
    actions.back = { effects = "a -= 2" }
    goals.odd = { wants = "a + b == 7" }
"#;

#[test]
fn a_search_with_no_end_gives_up_in_bounded_memory() {
    let memory = allocation_counter::measure(|| assert_eq!(status(PARITY, 250_000), PlanStatus::GaveUp));
    assert!(memory.bytes_max < 64 << 20, "{} bytes", memory.bytes_max);
    println!("{} bytes", memory.bytes_max);
}

#[test]
fn a_low_limit_gives_up_on_what_a_higher_one_finds() {
    // The fallback gets no hint from a divisor.
    let text = PARITY.replace("a + b == 7", "40 / (a + b) == 1");
    assert_eq!((status(&text, 10), status(&text, 250_000)), (PlanStatus::GaveUp, PlanStatus::Found));
}
