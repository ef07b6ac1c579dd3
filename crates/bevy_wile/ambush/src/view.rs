//! Draws the map, the barks and one guard's overlay.

use bevy::color::palettes::tailwind::*;
use bevy::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::EventKind;

use crate::guards::{Attack, Guard};
use crate::intruder::Intruder;
use crate::walking::{Movement, Route, Walk};
use crate::walls::{DOOR, Walls};

const PIXELS_A_METRE: f32 = 14.0;
/// Where the map's origin is drawn, from the middle of the window.
const ORIGIN: Vec2 = Vec2::new(-690.0, -300.0);
const BARK_SECONDS: f32 = 4.0;
const KEYS: &str = "WASD or arrows: move   Space: fire   F: other weapon   E: shed door   Tab: next guard";

/// Text that follows an entity.
#[derive(Component)]
struct Caption {
    of: Entity,
    bark: Option<(String, f32)>,
}

#[derive(Component)]
struct Overlay;

#[derive(Component)]
struct Hud;

/// Counts the guards, round and round.
#[derive(Resource, Default)]
struct Selected(usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Selected>()
        .insert_resource(ClearColor(SLATE_900.into()))
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (add_captions, hear_barks, write_captions, draw_map, draw_guards, write_hud, write_overlay)
                .chain()
                .after(Movement),
        );
}

fn on_screen(at: Vec3) -> Vec2 {
    ORIGIN + at.truncate() * PIXELS_A_METRE
}

fn set_up(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
    let placed = Node { position_type: PositionType::Absolute, ..default() };
    commands.spawn((
        Hud,
        Text::default(),
        TextFont::from_font_size(15.0),
        Node { left: px(16), top: px(14), ..placed.clone() },
    ));
    let panel = Node {
        right: px(0),
        width: px(540),
        height: percent(100),
        padding: px(12).all(),
        overflow: Overflow::clip(),
        ..placed
    };
    commands.spawn((
        panel,
        BackgroundColor(SLATE_800.into()),
        children![(Overlay, Text::default(), TextFont::from_font_size(12.0))],
    ));
}

fn add_captions(mut commands: Commands, named: Query<(Entity, Has<Guard>, Has<Intruder>), Added<Name>>) {
    for (of, is_guard, is_you) in &named {
        let colour = if is_guard {
            SKY_200
        } else if is_you {
            AMBER_300
        } else {
            SLATE_500
        };
        let style = (TextFont::from_font_size(12.0), TextColor(colour.into()), TextLayout::justify(Justify::Center));
        commands.spawn((Caption { of, bark: None }, Text2d::default(), style));
    }
}

fn hear_barks(mut events: MessageReader<WileEvent>, time: Res<Time>, mut captions: Query<&mut Caption>) {
    for WileEvent { entity, event, .. } in events.read() {
        if let EventKind::Message { text, .. } = &event.kind {
            let bark = (text.clone(), time.elapsed_secs() + BARK_SECONDS);
            captions.iter_mut().filter(|it| it.of == *entity).for_each(|mut it| it.bark = Some(bark.clone()));
        }
    }
}

fn write_captions(
    time: Res<Time>,
    mut captions: Query<(&Caption, &mut Text2d, &mut Transform)>,
    named: Query<(&Name, &Transform, Has<Object>), Without<Caption>>,
) {
    for (caption, text, mut transform) in &mut captions {
        let Ok((name, at, is_object)) = named.get(caption.of) else { continue };
        let bark = caption.bark.as_ref().filter(|(_, until)| time.elapsed_secs() < *until);
        text.map_unchanged(|text| &mut text.0)
            .set_if_neq(bark.map_or(name.to_string(), |(words, _)| format!("\"{words}\"\n{name}")));
        let height = if is_object { -17.0 } else { 18.0 + 7.0 * f32::from(bark.is_some()) };
        transform.translation = (on_screen(at.translation) + Vec2::Y * height).round().extend(1.0);
    }
}

fn draw_map(mut gizmos: Gizmos, walls: Res<Walls>, things: Query<(&Transform, Has<Intruder>), With<Object>>) {
    let mut line = |ends: [Vec2; 2], colour| gizmos.linestrip_2d(ends.map(|end| on_screen(end.extend(0.0))), colour);
    line(DOOR, SLATE_800);
    walls.standing().for_each(|wall| line(wall, SLATE_300));
    for (thing, is_you) in &things {
        if is_you {
            gizmos.circle_2d(on_screen(thing.translation), 8.0, AMBER_300);
        } else {
            gizmos.rect_2d(on_screen(thing.translation), Vec2::splat(12.0), SLATE_500);
        }
    }
}

type Doing<'a> = (Entity, &'a Transform, &'a Route, Has<Step<Walk>>, Has<Step<Attack>>);

fn draw_guards(
    mut gizmos: Gizmos,
    wile: Res<Wile>,
    walls: Res<Walls>,
    guards: Query<Doing>,
    you: Single<(&Intruder, &Transform)>,
) {
    let (intruder, you) = *you;
    for (guard, &Transform { translation: at, .. }, route, is_walking, is_attacking) in &guards {
        gizmos.circle_2d(on_screen(at), 8.0, SKY_400);
        if is_walking {
            gizmos.linestrip_2d([&at].into_iter().chain(&route.corners).map(|corner| on_screen(*corner)), SKY_800);
        }
        if is_attacking && walls.is_clear(at, you.translation) {
            gizmos.line_2d(on_screen(at), on_screen(you.translation), RED_500);
        }
        if intruder.is_inside
            && let Ok(Some(spot)) = wile.place(guard, "last_seen")
        {
            gizmos.cross_2d(Isometry2d::new(on_screen(spot), Rot2::FRAC_PI_4), 6.0, AMBER_600);
        }
    }
}

fn write_hud(you: Single<&Intruder>, mut hud: Single<&mut Text, With<Hud>>) {
    let place = if you.is_inside { "inside the wall" } else { "hidden" };
    hud.set_if_neq(Text(format!(
        "{KEYS}\n\nHealth {:.0}, with a {}, {place}. A cross is where a guard last saw you.",
        you.health, you.weapon
    )));
}

fn write_overlay(
    keys: Res<ButtonInput<KeyCode>>,
    wile: Res<Wile>,
    mut selected: ResMut<Selected>,
    mut overlay: Single<&mut Text, With<Overlay>>,
) {
    selected.0 += usize::from(keys.just_pressed(KeyCode::Tab));
    let guard = wile.agents().nth(selected.0 % wile.agents().count().max(1));
    overlay.set_if_neq(Text(
        guard.and_then(|guard| wile.overlay(guard).ok()).unwrap_or_else(|| "No domain yet; see the log".into()),
    ));
}
