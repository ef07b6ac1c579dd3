//! The player, and what guards can tell of him.

use bevy::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::Raise;

use crate::depot::{WOODS, YARD};
use crate::navmesh::{CLEARANCE, Navmesh};
use crate::walking::Movement;
use crate::walls::{DOOR, Walls};

/// Metres a second.
const SPEED: f32 = 5.0;
/// How far the cutting of a fence is heard.
const EARSHOT: f64 = 25.0;

#[derive(Component)]
pub struct Intruder {
    pub health: f32,
    pub is_inside: bool,
    pub weapon: &'static str,
}

impl Default for Intruder {
    fn default() -> Self {
        Intruder { health: 100.0, is_inside: false, weapon: "pistol" }
    }
}

pub fn plugin(app: &mut App) {
    app.feed_fact("health", |you: &Intruder| you.health)
        .feed_fact("hidden", |you: &Intruder| !you.is_inside)
        .feed_fact("weapon", |you: &Intruder| you.weapon)
        .add_systems(Update, (steer, cross_fence, use_weapon, use_door).chain().in_set(Movement).run_if(Wile::ready));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    navmesh: Res<Navmesh>,
    you: Single<(&mut Intruder, &mut Transform)>,
) {
    use KeyCode::*;
    let (mut intruder, mut transform) = you.into_inner();
    let axis = |less, more| f32::from(keys.any_pressed(more)) - f32::from(keys.any_pressed(less));
    let heading = Vec2::new(axis([KeyA, ArrowLeft], [KeyD, ArrowRight]), axis([KeyS, ArrowDown], [KeyW, ArrowUp]));
    let stride = (heading.normalize_or_zero() * SPEED * time.delta_secs()).extend(0.0);
    // In short paces, so that a slow frame cannot carry him through a wall.
    let paces = (stride.length() / 0.1).ceil();
    for _ in 0..paces as u32 {
        transform.translation =
            navmesh.ground_at(transform.translation + stride / paces).unwrap_or(transform.translation);
    }
    if intruder.health <= 0.0 {
        (*intruder, transform.translation) = (Intruder::default(), WOODS);
    }
}

fn cross_fence(mut wile: ResMut<Wile>, you: Single<(Entity, &mut Intruder, &Transform)>) -> Result {
    let (entity, mut intruder, Transform { translation: at, .. }) = you.into_inner();
    if intruder.is_inside == YARD.contains(at.truncate()) {
        return Ok(());
    }
    intruder.is_inside = !intruder.is_inside;
    if intruder.is_inside {
        let noise = Raise::new(wile.domain().event("noise")?).source(wile.id(entity)?).near(at.to_array(), EARSHOT);
        wile.raise(noise)?;
    }
    Ok(())
}

fn use_weapon(
    keys: Res<ButtonInput<KeyCode>>,
    mut wile: ResMut<Wile>,
    mut you: Single<(Entity, &mut Intruder)>,
) -> Result {
    if keys.just_pressed(KeyCode::KeyF) {
        you.1.weapon = if you.1.weapon == "pistol" { "flamethrower" } else { "pistol" };
    }
    if keys.just_pressed(KeyCode::Space) {
        let shot = Raise::new(wile.domain().event("gunshot")?).source(wile.id(you.0)?);
        wile.raise(shot)?;
    }
    Ok(())
}

type Body = Or<(With<Agent>, With<Intruder>)>;

fn use_door(keys: Res<ButtonInput<KeyCode>>, mut walls: ResMut<Walls>, bodies: Query<&Transform, Body>) {
    let doorway = Rect::from_corners(DOOR[0], DOOR[1]).inflate(CLEARANCE);
    let is_blocked = !walls.is_door_shut && bodies.iter().any(|body| doorway.contains(body.translation.truncate()));
    if keys.just_pressed(KeyCode::KeyE) && !is_blocked {
        walls.is_door_shut = !walls.is_door_shut;
    }
}
