use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use bevy_ecs::prelude::*;
use bevy_wile::prelude::*;

use crate::support::*;

#[derive(Component)]
struct Pack {
    logs: u32,
}

#[derive(Component)]
struct Rotten;

#[test]
fn a_field_feeds_a_fact_before_the_first_plan_and_at_each_change() {
    let mut app = camp();
    app.feed_fact("wood", |pack: &Pack| pack.logs);
    let (tree, ada) = (app.tree(5.0), app.put(Pack { logs: 3 }, 0.0));
    app.update();
    app.world_mut().entity_mut(ada).insert(Agent::new());
    app.update();
    assert_eq!(app.heading(ada), None);

    app.world_mut().get_mut::<Pack>(ada).unwrap().logs = 0;
    (0..8).for_each(|_| app.update());
    assert_eq!(app.heading(ada), Some(tree));
}

#[test]
fn sensors_paths_and_reasons_read_the_world() {
    let mut app = camp();
    app.add_sensor("is_sound", |world, asked| world.get::<Rotten>(asked.args[0].entity).is_none());
    app.set_path_length(|_, path| {
        (path.to.at.x > 0.0 && path.action == "walk").then(|| 2.0 * path.from.distance(path.to.at))
    });
    app.set_why_not(|world, asked| world.get::<Rotten>(asked.target?.entity).map(|_| "woodworm".into()));
    let [_, _, far] = [app.put((Object::of("tree"), Rotten), 2.0), app.tree(-3.0), app.tree(9.0)];
    let ada = app.put(Agent::new().watched(), 0.0);
    app.update();
    assert_eq!(app.heading(ada), Some(far));

    let agent = app.wile().agent(ada).unwrap();
    assert!(app.wile().overlay(agent).unwrap().contains("woodworm"));
    let decision = Wile::with_game(app.world_mut(), |ai, game| ai.plan(agent, None, game)).unwrap();
    assert_eq!(decision.plan().unwrap().cost, 18.0);
}

#[test]
fn a_crowd_plans_on_the_task_pool() {
    let threads = Arc::new(Mutex::new(HashSet::new()));
    let (mut app, seen) = (camp(), threads.clone());
    app.add_sensor("is_sound", move |_, _| {
        seen.lock().unwrap().insert(std::thread::current().name().map(String::from));
        false
    });
    app.tree(5.0);
    (0..200).for_each(|_| _ = app.put(Agent::new(), 0.0));
    app.update_until(|_| threads.lock().unwrap().iter().flatten().any(|name| name.starts_with("Compute Task Pool")));
}
