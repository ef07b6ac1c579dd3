use bevy_ecs::entity_disabling::Disabled;
use bevy_time::{Time, Virtual};
use bevy_wile::prelude::*;
use bevy_wile::wile::ObjectId;

use crate::support::*;

#[test]
fn one_that_is_spawned_disabled_joins_when_it_is_enabled() {
    let mut app = camp();
    let (tree, ada) = (app.tree(5.0), app.put((Agent::new().fact("wood", 1), Disabled), 0.0));
    app.frames(2);
    assert!(app.wile().id(ada).is_err());
    app.world_mut().entity_mut(ada).remove::<Disabled>();
    app.frames(1);
    assert_eq!((app.heading(ada), app.wile().fact(ada, "wood")), (Some(tree), Ok(1.0)));
}

#[test]
fn a_disabled_agent_frees_its_claims_and_keeps_its_facts() {
    let mut app = camp();
    let (tree, ada, bo) = (app.tree(5.0), app.put(Agent::new().name("ada"), 0.0), app.put(Agent::new(), 0.0));
    app.frames(2);
    assert_eq!((app.heading(ada), app.heading(bo)), (Some(tree), None));
    app.wile().set_fact(ada, "tool", "axe").unwrap();
    app.world_mut().entity_mut(ada).insert(Disabled);
    app.frames(3);
    assert_eq!((app.heading(ada), app.heading(bo)), (None, Some(tree)));

    app.world_mut().entity_mut(ada).remove::<Disabled>();
    app.frames(1);
    let axe = app.wile().domain().symbol("axe").unwrap();
    assert_eq!(app.wile().fact(ada, "tool"), Ok(axe));
    assert!(app.step::<Work>(ada).is_some_and(|step| step.action() == "nap"));
}

#[test]
fn what_ties_disabled_entities_together_is_back_when_all_of_them_are() {
    let mut app = playing(
        r#"
        facts = { home = { kind = "tree" }, bag = { per = "tree" } }
        kinds.tree.facts = { height = 5, liked = { default = false, personal = true } }
        actions.walk = { moves = true }
    "#,
    );
    let tree = app.put(Object::of("tree").fact("height", 9), 5.0);
    let ada = app.put(Agent::new().fact("home", tree).entry("bag", tree, 3), 0.0);
    app.frames(1);
    let liked = app.wile().domain().fact::<bool>("tree.liked").unwrap();
    let ids = |wile: &Wile| (wile.agent(ada).unwrap(), wile.id(tree).unwrap());
    let (agent, object) = ids(&app.wile());
    app.wile().set_personal(agent, object, liked, true).unwrap();
    app.wile().set_fact(tree, "height", 11).unwrap();

    for order in [[tree, ada, tree, ada], [tree, ada, ada, tree], [ada, tree, ada, tree], [ada, tree, tree, ada]] {
        for (index, entity) in order.into_iter().enumerate() {
            let mut entity = app.world_mut().entity_mut(entity);
            _ = if index < 2 { entity.insert(Disabled) } else { entity.remove::<Disabled>() };
            app.frames(1);
            assert_eq!(app.wile().agents().count() + app.wile().objects().count(), [1, 0, 1, 2][index]);
        }
        let wile = app.wile();
        let (agent, object) = ids(&wile);
        assert_eq!(wile.fact::<Option<ObjectId>>(ada, "home"), Ok(Some(object)));
        assert_eq!((wile.fact(tree, "height"), wile.fact_entry(ada, "bag", tree)), (Ok(11.0), Ok(3.0)));
        assert_eq!((wile.get_personal(agent, object, liked), wile.get(object, liked)), (Ok(true), Ok(false)));
    }
}

#[test]
fn a_load_finds_an_entity_that_has_been_disabled_since_the_save() {
    for is_back in [false, true] {
        let mut app = camp();
        let ada = app.put(Agent::new().name("ada").fact("wood", 1), 0.0);
        app.frames(1);
        let save = app.wile().save();
        app.wile().set_fact(ada, "wood", 7).unwrap();
        app.world_mut().entity_mut(ada).insert(Disabled);
        app.frames(1);
        if is_back {
            app.world_mut().entity_mut(ada).remove::<Disabled>();
            app.frames(1);
        }
        app.wile().load(&save).unwrap();
        app.frames(1);
        assert_eq!(app.wile().agents().count(), usize::from(is_back));
        app.world_mut().entity_mut(ada).remove::<Disabled>();
        app.frames(1);
        assert_eq!((app.wile().agents().count(), app.wile().fact(ada, "wood")), (1, Ok(1.0)));
    }
}

#[test]
fn nothing_happens_in_a_pause() {
    let switches: [fn(&mut bevy_app::App, bool); 2] = [
        |app, pauses| if pauses { app.wile().pause() } else { app.wile().resume() },
        |app, pauses| {
            let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
            if pauses { time.pause() } else { time.unpause() }
        },
    ];
    for switch in switches {
        let mut app = camp();
        let ada = app.put(Agent::new(), 0.0);
        app.frames(3);
        switch(&mut app, true);
        app.take_events();
        let before = (app.wile().time(), app.step::<Work>(ada).unwrap().elapsed());
        app.step::<Work>(ada).unwrap().succeed();
        app.frames(5);
        assert_eq!((app.wile().time(), app.step::<Work>(ada).unwrap().elapsed()), before);
        assert_eq!(app.take_events(), []);
        switch(&mut app, false);
        app.frames(1);
        assert_eq!(app.step::<Work>(ada).unwrap().task(), Some("snore"));
    }
}
