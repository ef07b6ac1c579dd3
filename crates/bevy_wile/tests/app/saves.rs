use bevy_wile::Restored;
use bevy_wile::prelude::*;
use bevy_wile::wile::Error;

use crate::support::*;

#[test]
fn a_quick_load_gives_living_entities_their_steps_back() {
    let mut app = camp();
    let (tree, ada) = (app.tree(5.0), app.put(Agent::new(), 0.0));
    app.update();
    let save = app.wile().save();
    app.step::<Walk>(ada).unwrap().end_early();
    let late = app.put(Agent::new(), 0.0);
    app.update();
    assert!([ada, late].iter().all(|agent| app.step::<Work>(*agent).is_some()));

    app.wile().load(&save).unwrap();
    app.update();
    assert_eq!((app.heading(ada), app.wile().id(late)), (Some(tree), Err(Error::Gone)));
    assert!([ada, late].iter().all(|agent| app.step::<Work>(*agent).is_none()));
}

#[test]
fn new_entities_take_over_the_ids_of_a_save() {
    let mut app = camp();
    let old = [app.tree(5.0), app.put(Agent::new(), 0.0)];
    app.update();
    let (save, ids) = (app.wile().save(), old.map(|entity| app.wile().id(entity).unwrap()));

    app.wile().load(&save).unwrap();
    old.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    let (tree, ada) = (app.put(Restored(ids[0]), 5.0), app.put(Restored(ids[1]), 0.0));
    app.update();
    assert_eq!(app.heading(ada), Some(tree));
    app.step::<Walk>(ada).unwrap().end_early();
    app.update();
    assert_eq!(app.step::<Work>(ada).unwrap().target().unwrap().entity, tree);
}

#[test]
fn a_load_before_the_domain_is_refused() {
    let mut app = camp();
    let save = app.wile().save();
    assert!(app.wile().load(&save).unwrap_err().to_string().contains("has not loaded"));
}
