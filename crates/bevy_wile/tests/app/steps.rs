use bevy_app::FixedPreUpdate;
use bevy_wile::prelude::*;
use bevy_wile::wile::{EventKind, Outcome};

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
