use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_wile::FactValue;
use bevy_wile::prelude::*;
use bevy_wile::wile::{Error, Raise};

use crate::support::*;

const WATCH: &str = r#"
    facts.heard = { place = true }
    events.thud.effects = "heard = place"
    actions.walk = { moves = true, cost = "distance" }
    actions.look = { target = "heard", within = 1 }
    goals.search.does = "look"
"#;

const SPOT: Vec3 = Vec3::new(0.0, 0.0, 5.0);

#[derive(Component)]
struct Ears(Option<Vec3>);

#[test]
fn a_step_goes_to_the_place_in_a_fact() {
    let mut app = playing(WATCH);
    let ada = app.put(Agent::new().fact("heard", SPOT), 0.0);
    app.update();
    let step = app.step::<Walk>(ada).unwrap();
    let target = step.target().unwrap();
    assert_eq!((target.is_place, target.entity, target.at), (true, Entity::PLACEHOLDER, SPOT));
    assert_eq!((step.destination(), step.beyond(), step.by_path()), (Some(Vec3::Z * 4.0), Some(0.0), false));
}

#[test]
fn a_component_feeds_a_place_or_none() {
    let mut app = playing(WATCH);
    app.feed_fact("heard", |ears: &Ears| FactValue::place(ears.0));
    let ada = app.put((Agent::new(), Ears(Some(SPOT))), 0.0);
    app.update();
    assert_eq!(app.wile().place(ada, "heard"), Ok(Some(SPOT)));

    app.world_mut().get_mut::<Ears>(ada).unwrap().0 = None;
    app.update();
    assert_eq!(app.wile().place(ada, "heard"), Ok(None));
    // The plan ends at the next rethink.
    app.frames(10);
    assert!(app.step::<Walk>(ada).is_none());
}

#[test]
fn what_is_no_place_is_refused() {
    let mut app = playing(&format!("facts.coins = 0\n{WATCH}"));
    let ada = app.put(Agent::new().fact("heard", SPOT), 0.0);
    app.update();
    assert!(matches!(app.wile().place(ada, "coins"), Err(Error::Mismatch(_))));
    assert!(matches!(app.wile().set_fact(ada, "coins", SPOT), Err(Error::Mismatch(_))));
    assert!(app.wile().set_fact(ada, "heard", Vec3::NAN).is_err());
    assert_eq!(app.wile().place(ada, "heard"), Ok(Some(SPOT)));
}

#[test]
fn an_event_carries_a_place() {
    let mut app = playing(WATCH);
    let ada = app.put(Agent::new(), 0.0);
    app.update();
    let thud = Raise::new(app.wile().domain().event("thud").unwrap()).at(SPOT.to_array());
    app.wile().raise(thud).unwrap();
    app.update();
    assert_eq!(app.step::<Walk>(ada).unwrap().target().unwrap().at, SPOT);
}

#[test]
fn sensors_give_places_and_take_them() {
    let mut app = playing(
        r#"
        sensors = { spot = { place = true }, is_dry = { args = "place", default = false } }
        actions.walk = { moves = true, cost = "distance" }
        goals.stroll = { target = "spot()", when = "is_dry(target)", within = 0 }
        "#,
    );
    app.add_sensor("spot", |_, asked| asked.at + SPOT);
    app.add_sensor("is_dry", |_, asked| asked.args[0].is_place && asked.args[0].at.x > 0.0);
    let (dry, wet) = (app.put(Agent::new(), 2.0), app.put(Agent::new(), -2.0));
    app.update();
    assert_eq!(app.step::<Walk>(dry).unwrap().destination(), Some(Vec3::new(2.0, 0.0, 5.0)));
    assert!(app.step::<Walk>(wet).is_none());
}
