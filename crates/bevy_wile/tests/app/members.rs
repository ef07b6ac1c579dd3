use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::{Domain, Error, EventKind, ObjectId, ReasonKind, Symbol};

use crate::support::*;

#[test]
fn a_child_stands_where_its_parent_puts_it_from_its_first_frame() {
    let mut app = camp();
    app.update();
    let cart = app.put((), 10.0);
    let tree = app.put((Object::of("tree"), ChildOf(cart)), 2.0);
    let ada = app.put(Agent::new(), 0.0);
    app.update();
    assert_eq!(app.step::<Walk>(ada).unwrap().destination().unwrap().x, 11.0);

    app.world_mut().get_mut::<Transform>(cart).unwrap().translation.x = 20.0;
    (0..2).for_each(|_| app.update());
    let step = app.step::<Walk>(ada).unwrap();
    assert_eq!((step.target().unwrap().entity, step.target().unwrap().at.x, step.within()), (tree, 22.0, Some(1.0)));
}

#[test]
fn despawning_an_agent_ends_its_plan_and_frees_its_claim() {
    let mut app = camp();
    let (tree, ada, bob) = (app.tree(5.0), app.put(Agent::new(), 0.0), app.put(Agent::new(), 0.0));
    app.update();
    assert_eq!([ada, bob].map(|agent| app.heading(agent)), [Some(tree), None]);

    app.world_mut().despawn(ada);
    (0..2).for_each(|_| app.update());
    assert_eq!((app.heading(bob), app.wile().id(ada), app.wile().agents().count()), (Some(tree), Err(Error::Gone), 1));
    let is_last_word = |(entity, kind): &(Entity, EventKind)| {
        *entity == ada
            && matches!(kind, EventKind::PlanEnded { reason: Some(why), .. } if why.kind == ReasonKind::Despawned)
    };
    assert!(app.take_events().iter().any(is_last_word));
}

#[test]
fn despawning_a_target_takes_the_step_away() {
    let mut app = camp();
    let (tree, ada) = (app.tree(5.0), app.put(Agent::new(), 0.0));
    app.update();
    app.world_mut().despawn(tree);
    app.update();
    assert!(app.step::<Walk>(ada).is_none());
    assert_eq!(app.step::<Work>(ada).unwrap().action(), "nap");
}

#[test]
fn removing_or_replacing_the_component_is_a_despawn_or_a_new_agent() {
    let mut app = camp();
    let (_, ada) = (app.tree(5.0), app.put(Agent::new().name("ada"), 0.0));
    app.update();
    app.world_mut().entity_mut(ada).insert(Agent::new().name("ada").fact("wood", 9));
    app.update();
    assert_eq!((app.heading(ada), app.step::<Work>(ada).is_some(), app.wile().agents().count()), (None, true, 1));

    app.world_mut().entity_mut(ada).remove::<Agent>();
    app.update();
    assert_eq!((app.step::<Work>(ada).is_some(), app.wile().agents().count()), (false, 0));
}

#[test]
fn a_starting_fact_may_name_an_entity_that_is_spawned_later() {
    let mut app = camp();
    let tree = app.put((), 5.0);
    let ada = app.put(Agent::new().fact("tool", "axe").fact("home", tree), 0.0);
    app.world_mut().entity_mut(tree).insert(Object::of("tree").fact("height", 7.5));
    app.update();
    let wile = app.wile();
    assert_eq!(wile.entity(wile.fact::<Option<ObjectId>>(ada, "home").unwrap().unwrap()), Some(tree));
    assert_eq!(wile.fact::<Symbol>(ada, "tool"), wile.domain().symbol("axe"));
    assert_eq!(wile.fact(tree, "height"), Ok(7.5));
    assert!(matches!(wile.agent(tree), Err(Error::Mismatch(_))));
}

#[test]
fn a_shared_fact_is_set_by_name_to_an_entity() {
    let mut app = app_with(WilePlugin::new(
        Domain::parse("kinds.tree = {}\nfacts.best = { kind = 'tree', shared = true }").unwrap(),
    ));
    let tree = app.tree(5.0);
    app.update();
    let mut wile = app.wile();
    wile.set_shared_fact("best", tree).unwrap();
    assert_eq!(wile.get_shared(wile.domain().fact("best").unwrap()), Ok(wile.id(tree).ok()));
}

#[test]
fn an_entity_of_an_unknown_kind_joins_once_the_domain_has_it() {
    let mut app = camp();
    let rock = app.put(Object::of("rock"), 0.0);
    app.update();
    assert_eq!(app.wile().id(rock), Err(Error::Gone));
    app.wile().reload(Domain::parse(&format!("{CAMP}kinds.rock = {{}}")).unwrap());
    app.update();
    assert!(app.wile().id(rock).is_ok());
}
