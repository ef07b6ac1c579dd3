use bevy_wile::prelude::*;

use crate::support::*;

#[test]
fn a_team_forms_of_the_nearest_or_of_those_that_the_game_names() {
    let mut app = playing(include_str!("../../../../bindings/porters.toml"));
    let [ann, bo, cy] = [0.0, 2.0, 9.0].map(|x| app.put(Agent::new(), x));
    let heavy = app.put(Object::of("crate"), 0.0);
    app.update();
    assert_eq!(app.wile().team_members(ann).unwrap(), [("porter", ann), ("porter", bo)]);
    assert!(app.wile().team_members(cy).unwrap().is_empty());
    assert!(app.step::<Work>(ann).is_none(), "she waits for bo");

    app.wile().start_team("carry", Some(heavy), &[("porter", cy), ("porter", ann)]).unwrap();
    app.update();
    assert_eq!(app.wile().team_members(ann).unwrap(), [("porter", cy), ("porter", ann)]);

    app.world_mut().despawn(cy);
    app.update();
    assert_eq!(app.wile().team_members(ann).unwrap(), [("porter", ann), ("porter", bo)]);
}
