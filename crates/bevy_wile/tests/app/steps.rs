use bevy_app::FixedPreUpdate;
use bevy_ecs::prelude::Component;
use bevy_wile::prelude::*;
use bevy_wile::wile::{Domain, EventKind, Outcome, Report};

use crate::support::*;

#[test]
fn a_step_is_present_while_it_runs_and_reports_through_itself() {
    let mut app = camp();
    let (_, ada) = (app.tree(5.0), app.put(Agent::new().watched(), 0.0));
    (0..3).for_each(|_| app.update());
    assert_eq!(app.step::<Walk>(ada).unwrap().elapsed(), 0.5);
    app.step::<Walk>(ada).unwrap().end_early();
    app.update();
    assert!(app.step::<Walk>(ada).is_none());

    let mut chop = app.step::<Work>(ada).unwrap();
    assert_eq!((chop.action(), chop.elapsed(), chop.destination()), ("chop", 0.0, None));
    chop.set_note("swinging");
    chop.set_progress(0.5);
    app.update();
    let wile = app.wile();
    assert!(wile.overlay(wile.agent(ada).unwrap()).unwrap().contains("swinging"));

    let mut chop = app.step::<Work>(ada).unwrap();
    chop.succeed();
    chop.fail();
    app.update();
    assert_eq!(app.wile().fact(ada, "wood"), Ok(2.0));
}

#[test]
fn each_task_is_a_fresh_step() {
    let mut app = camp();
    let ada = app.put(Agent::new(), 0.0);
    (0..2).for_each(|_| app.update());
    assert_eq!(app.step::<Work>(ada).unwrap().task(), Some("yawn"));
    app.step::<Work>(ada).unwrap().succeed();
    app.update();
    let mut step = app.step::<Work>(ada).unwrap();
    assert_eq!((step.task(), step.elapsed(), step.is_reported()), (Some("snore"), 0.0, false));

    step.fail();
    app.update();
    assert!(app.step::<Work>(ada).is_none());
    assert!(
        app.take_events().iter().any(|(_, kind)| matches!(kind, EventKind::PlanEnded { outcome: Outcome::Failed, .. }))
    );
}

#[test]
fn a_turn_based_game_thinks_only_when_told() {
    let mut app = camp_with(WilePlugin::turn_based);
    let ada = app.put(Agent::new(), 0.0);
    (0..3).for_each(|_| app.update());
    assert!(app.step::<Work>(ada).is_none());
    app.wile().take_turn();
    app.update();
    assert_eq!((app.step::<Work>(ada).is_some(), app.wile().time()), (true, 1.0));
}

#[test]
fn a_fixed_schedule_ticks_by_its_own_time() {
    let mut app = camp_with(|plugin| plugin.in_schedule(FixedPreUpdate));
    let ada = app.put(Agent::new(), 0.0);
    (0..2).for_each(|_| app.update());
    assert_eq!((app.wile().time(), app.step::<Work>(ada).unwrap().elapsed()), (0.25, 0.25 - 1.0 / 64.0));
}

#[test]
fn only_the_success_that_counts_is_rewarded() {
    #[derive(Component)]
    struct Loaf;

    let bakery = r#"
        facts.loaves = { default = 1, shared = true }
        actions.take = { requires = "loaves >= 1", effects = "loaves -= 1" }
        goals.dine.does = "take"
    "#;
    let mut app = app_with(WilePlugin::new(Domain::parse(bakery).unwrap()));
    app.add_other_actions::<Work>();
    let diners = [app.put(Agent::new(), 0.0), app.put(Agent::new(), 1.0)];
    (0..2).for_each(|_| app.update());
    for diner in diners {
        let mut step = app.step::<Work>(diner).unwrap();
        step.finish_then(Report::Success, |world, agent| _ = world.entity_mut(agent).insert(Loaf));
    }
    app.update();
    assert_eq!(diners.iter().filter(|diner| app.world().get::<Loaf>(**diner).is_some()).count(), 1);
    let wile = app.wile();
    assert_eq!(wile.get_shared(wile.domain().fact::<f64>("loaves").unwrap()), Ok(0.0));
}
