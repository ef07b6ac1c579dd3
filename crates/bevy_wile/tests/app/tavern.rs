//! The tavern as the C, C++ and C# examples play it. All must print `bindings/tavern.log`.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::{AgentDef, Domain, Event, EventKind, Game, ObjectDef, PathQuestion, Report, Run, Runtime};

use crate::support::*;

const LOG: &str = "../../bindings/tavern.log";
const FRAMES: usize = 481;
const STRIDE: f32 = 0.25;
const SECONDS_A_STEP: f32 = 4.0;

const NEEDS: [&str; 3] = ["hunger", "thirst", "coins"];
const PATRONS: [(&str, [f32; 2], [u32; 3]); 4] = [
    ("ada", [2., 6.], [80, 50, 12]),
    ("bram", [0., 4.], [75, 0, 0]),
    ("cora", [12., 3.], [42, 75, 6]),
    ("dov", [8., 1.], [20, 50, 0]),
];
type Furniture = (&'static str, &'static str, [f32; 2], Option<(&'static str, u32)>);
const FURNITURE: [Furniture; 7] = [
    ("kitchen", "food_server", [3., 10.], Some(("price", 4))),
    ("pie_cart", "food_server", [-4., 2.], Some(("price", 2))),
    ("bar", "drink_server", [9., 10.], Some(("price", 2))),
    ("sink", "chore", [0., 10.], Some(("wage", 5))),
    ("snug", "booth", [11., 7.], None),
    ("long_table", "table", [6., 5.], None),
    ("fire", "hearth", [7., 0.], None),
];

fn domain() -> Domain {
    Domain::load("../../examples/tavern/domain.toml").unwrap()
}

fn line(ai: &Runtime, event: &Event) -> String {
    let (action, target, outcome, text, score) = match event.kind {
        EventKind::PlanStarted { target, score, .. } => (None, target, None, None, score),
        EventKind::PlanEnded { target, outcome, .. } => (None, target, Some(outcome), None, 0.0),
        EventKind::StepStarted(run) | EventKind::StepRetargeted(run) => (Some(run.action), run.target, None, None, 0.0),
        EventKind::StepEnded { run, outcome, .. } => (Some(run.action), run.target, Some(outcome), None, 0.0),
        EventKind::StepSkipped { action, target, .. } => (Some(action), target, None, None, 0.0),
        EventKind::Message { ref text, action, target, .. } => (action, target, None, Some(text.as_str()), 0.0),
        ref other => panic!("the tavern has no {other:?}"),
    };
    let condition = match &event.kind {
        EventKind::PlanEnded { reason: Some(why), .. } | EventKind::StepEnded { reason: Some(why), .. } => {
            why.condition.as_deref()
        }
        _ => None,
    };
    let words = [
        ai.name(event.agent),
        Some(event.kind.name()),
        event.goal.map(|goal| ai.domain().goal_name(goal)),
        action.map(|action| ai.domain().action_name(action)),
        target.and_then(|target| ai.name(target.id)),
        outcome.map(|outcome| outcome.name()),
        text.or(condition),
    ];
    format!("{:.2}|{}|{score:.2}\n", event.time, words.map(Option::unwrap_or_default).join("|"))
}

/// Takes a stride, and says whether that was the last.
fn stride(at: &mut Vec3, to: Vec3, within: f32) -> bool {
    *at += (to - *at).clamp(Vec3::splat(-STRIDE), Vec3::splat(STRIDE));
    (to - *at).abs().element_sum() <= within
}

struct Aisles;

impl Game for Aisles {
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some((path.to.at[0] - path.from[0]).abs() + (path.to.at[1] - path.from[1]).abs())
    }
}

fn play_in_rust() -> String {
    let (mut ai, mut log) = (Runtime::new(domain()), String::new());
    for (index, (name, at, needs)) in (0..).zip(PATRONS) {
        let patron = AgentDef::new().name(name).at(at).user_data(index);
        ai.spawn(NEEDS.into_iter().zip(needs).fold(patron, |it, (fact, value)| it.fact(fact, value))).unwrap();
    }
    for (name, kind, at, fact) in FURNITURE {
        ai.add_object(
            fact.into_iter().fold(ObjectDef::of(kind).name(name).at(at), |it, (fact, value)| it.fact(fact, value)),
        )
        .unwrap();
    }
    let vector = |point: [f64; 3]| Vec3::from(point.map(|axis| axis as f32));
    let mut jobs: [Option<(Run, f64)>; 4] = [None; 4];
    for frame in 0..FRAMES {
        ai.tick(if frame == 0 { 0.0 } else { 0.25 }, &Aisles).unwrap();
        while let Some(event) = ai.next_event() {
            log += &line(&ai, &event);
            match event.kind {
                EventKind::StepStarted(run) | EventKind::StepRetargeted(run) => {
                    jobs[event.user_data as usize] = Some((run, event.time))
                }
                EventKind::StepEnded { .. } => jobs[event.user_data as usize] = None,
                _ => {}
            }
        }
        for (job, start) in jobs.into_iter().flatten() {
            let mut at = vector(ai.position(job.id.agent()).unwrap());
            let is_done = match job.approach.zip(job.target) {
                Some((approach, target)) => stride(&mut at, vector(target.at), approach.within as f32),
                None => ai.time() - start >= SECONDS_A_STEP.into(),
            };
            ai.set_position(job.id.agent(), at.to_array()).unwrap();
            if is_done {
                ai.finish(job.id, Report::Success).unwrap();
            }
        }
    }
    log
}

fn walk(mut walkers: Query<(&mut Transform, &mut Step<Walk>)>) {
    for (mut transform, mut step) in &mut walkers {
        if stride(&mut transform.translation, step.target().unwrap().at, step.within().unwrap()) {
            step.succeed();
        }
    }
}

fn work(mut steps: Query<&mut Step<Work>>) {
    steps.iter_mut().filter(|step| step.elapsed() >= SECONDS_A_STEP).for_each(|mut step| step.succeed());
}

#[derive(Resource, Default)]
struct Log(String);

fn write_log(mut events: MessageReader<WileEvent>, wile: Res<Wile>, mut log: ResMut<Log>) {
    log.0.extend(events.read().map(|it| line(&wile, &it.event)));
}

fn play_in_bevy() -> String {
    let mut app = app_with(WilePlugin::new(domain()));
    app.add_action::<Walk>("go_to").add_other_actions::<Work>().init_resource::<Log>();
    app.set_path_length(|_, path| Some((path.to.at - path.from).abs().element_sum()));
    app.add_systems(Update, (walk, work, write_log));
    for (name, [x, y], needs) in PATRONS {
        let patron =
            NEEDS.into_iter().zip(needs).fold(Agent::new().name(name), |it, (fact, value)| it.fact(fact, value));
        app.world_mut().spawn((patron, Transform::from_xyz(x, y, 0.0)));
    }
    for (name, kind, [x, y], fact) in FURNITURE {
        let object = fact.into_iter().fold(Object::of(kind).name(name), |it, (fact, value)| it.fact(fact, value));
        app.world_mut().spawn((object, Transform::from_xyz(x, y, 0.0)));
    }
    (0..FRAMES).for_each(|_| app.update());
    app.world().resource::<Log>().0.clone()
}

/// `WILE_WRITE=1` writes the log anew.
#[test]
fn rust_and_bevy_give_the_events_that_the_other_languages_must() {
    let in_rust = play_in_rust();
    if std::env::var_os("WILE_WRITE").is_some() {
        std::fs::write(LOG, &in_rust).unwrap();
    }
    assert_eq!(in_rust, std::fs::read_to_string(LOG).unwrap().replace('\r', ""));
    assert_eq!(play_in_bevy(), in_rust);
}
