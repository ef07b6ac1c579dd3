use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_wile::PathAnswer;
use bevy_wile::prelude::*;

use crate::support::*;

#[derive(Resource)]
struct Gate {
    is_open: bool,
}

fn with_goal(goal: &str) -> bevy_app::App {
    playing(&format!(
        "kinds.tree = {{}}\nactions.walk = {{ moves = true, cost = 'distance' }}\ngoals.go = {{ {goal} }}"
    ))
}

#[test]
fn a_move_ends_where_its_route_comes_in_range() {
    for (by_path, end) in [(false, Vec3::ZERO), (true, Vec3::new(2.0, 2.0, 0.0))] {
        let mut app = with_goal(&format!("target = 'tree', within = 2, by_path = {by_path}"));
        app.set_paths(move |_, path| {
            assert_eq!((path.within, path.by_path, path.away_from), (2.0, by_path, None));
            // Round a wall that stands between the origin and the tree.
            path.along([Vec3::ZERO, Vec3::new(0.0, 3.0, 0.0), Vec3::new(2.0, 3.0, 0.0), path.to.at])
        });
        let (_, ada) = (app.tree(2.0), app.put(Agent::new(), -5.0));
        app.update();
        let step = app.step::<Walk>(ada).unwrap();
        assert_eq!((step.destination(), step.by_path()), (Some(end), by_path));
    }
}

#[test]
fn the_game_picks_another_spot_to_flee_to() {
    let mut app = with_goal("target = 'tree', beyond = 10");
    app.set_paths(|_, path| {
        assert_eq!(path.to.at, Vec3::X * -7.0);
        path.along([path.away_from.unwrap() + Vec3::Y * 10.0])
    });
    let (tree, ada) = (app.tree(3.0), app.put(Agent::new(), 0.0));
    app.update();
    assert_eq!(app.heading(ada), Some(tree));
    let step = app.step::<Walk>(ada).unwrap();
    assert_eq!(step.destination(), Some(Vec3::new(3.0, 10.0, 0.0)));
    assert_eq!((step.beyond(), step.within()), (Some(10.0), Some(f32::INFINITY)));
}

#[test]
fn an_answer_is_kept_until_the_map_changes() {
    let (mut app, asked) = (with_goal("target = 'tree', within = 1"), Arc::new(AtomicUsize::new(0)));
    let count = asked.clone();
    app.insert_resource(Gate { is_open: false }).set_paths(move |world, path| {
        count.fetch_add(1, Ordering::Relaxed);
        if world.resource::<Gate>().is_open { path.along([path.to.at]) } else { PathAnswer::NoWay }
    });
    let (tree, ada) = (app.tree(5.0), app.put(Agent::new(), 0.0));
    app.update();
    app.world_mut().resource_mut::<Gate>().is_open = true;
    app.frames(20);
    assert_eq!((app.heading(ada), asked.load(Ordering::Relaxed)), (None, 1));

    app.wile().map_changed();
    app.frames(3);
    assert_eq!((app.heading(ada), asked.load(Ordering::Relaxed)), (Some(tree), 2));
}

#[test]
fn a_portal_to_a_far_target_is_found_if_the_game_has_them() {
    for has_portals in [false, true] {
        let mut app = camp();
        app.set_paths(|_, path| PathAnswer::Length(if path.to.at.x > 50.0 { 2.0 } else { 5.0 }));
        if has_portals {
            app.allow_portals();
        }
        let (near, far, ada) = (app.tree(5.0), app.tree(90.0), app.put(Agent::new(), 0.0));
        app.update();
        assert_eq!(app.heading(ada), Some(if has_portals { far } else { near }));
    }
}
