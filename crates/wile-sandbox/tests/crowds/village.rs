//! The benchmark village and the examples.

use wile::{EventKind, inspect};
use wile_sandbox::Scene;

use crate::{assert_same, play, project};

/// The village at a 25th of its size and the same density, with few tables so that they are fought over.
fn hamlet() -> Scene {
    let text = std::fs::read_to_string(project("benches/scenes/village.toml")).unwrap();
    let smaller = [
        ("table\", count = 2000", "table\", count = 12"),
        ("5000", "200"),
        ("3000", "120"),
        ("2000", "80"),
        ("count = 500", "count = 20"),
    ];
    let text = smaller.iter().fold(text, |text, (from, to)| text.replace(from, to));
    Scene::parse(
        &text.replace("shelter\", count = 200", "shelter\", count = 8").replace("spread = 500", "spread = 100"),
    )
    .unwrap()
}

#[test]
fn the_shortcuts_change_no_event_of_the_examples_or_a_crowd() {
    let examples = ["tavern", "ambush", "workshop"]
        .map(|name| (Scene::load(project(&format!("examples/{name}/scene.toml"))).unwrap(), 300.0));
    for (scene, seconds) in examples.into_iter().chain([(hamlet(), 45.0)]) {
        assert_same(&play(&scene, seconds, 1, |_| {}), &play(&scene, seconds, 1, inspect::take_no_shortcuts));
    }
}

#[test]
fn a_crowd_that_fights_over_tables_gives_the_same_events_on_any_threads() {
    let scene = hamlet();
    for budget in [None, Some(3000)] {
        let on = |threads| play(&scene, 35.0, threads, |runtime| runtime.set_budget(budget));
        let alone = on(1);
        assert_same(&alone, &on(2));
        assert_same(&alone, &on(5));
    }
}

#[test]
fn under_a_budget_every_villager_heeds_the_alarm_within_a_second() {
    let scene = hamlet();
    let shelter = scene.domain().goal("take_shelter").ok();
    let events = play(&scene, 31.0, 1, |runtime| runtime.set_budget(Some(2500)));
    let heeded =
        events.iter().filter(|event| event.goal == shelter && matches!(event.kind, EventKind::PlanStarted { .. }));
    assert_eq!(heeded.map(|event| event.agent).collect::<std::collections::BTreeSet<_>>().len(), 400);
}
