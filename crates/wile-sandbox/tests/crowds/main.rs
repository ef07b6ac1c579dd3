//! Whole scenes under the shortcuts, a budget and real threads.

mod budgets;
mod events;
mod growth;
mod outward;
mod random;
mod village;
mod waits;

use std::path::Path;

use wile::{Event, Jobs, Runtime};
use wile_sandbox::{Sandbox, Scene, TICKS_PER_SECOND};

struct Threads(usize);

impl Jobs for Threads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| (0..count).for_each(|index| drop(scope.spawn(move || job(index)))));
    }
}

fn project(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A scene of `benches/crowds`, with so many times the agents and objects on so many times the ground.
fn crowd(name: &str, scale: f64) -> Scene {
    let text = std::fs::read_to_string(project(&format!("benches/crowds/{name}.toml"))).unwrap();
    let scaled = [("count = ", scale), ("spread = ", scale.sqrt())].iter().fold(text, |text, (field, factor)| {
        let mut parts = text.split(field);
        let head = parts.next().unwrap().to_string();
        parts.fold(head, |text, part| {
            let (number, rest) = part.split_at(part.find(|it: char| !it.is_ascii_digit()).unwrap());
            format!("{text}{field}{}{rest}", (number.parse::<f64>().unwrap() * factor).ceil())
        })
    });
    Scene::parse(&scaled).unwrap()
}

/// The work of each tick.
fn work_by_tick(sandbox: &mut Sandbox, seconds: f64) -> Vec<u64> {
    let tick = |_| {
        sandbox.tick();
        sandbox.runtime().work_done()
    };
    (0..=(seconds * f64::from(TICKS_PER_SECOND)) as u32).map(tick).collect()
}

fn play(scene: &Scene, seconds: f64, threads: usize, set_up: impl FnOnce(&mut Runtime)) -> Vec<Event> {
    let (mut sandbox, mut events) = (Sandbox::new(scene), Vec::new());
    set_up(sandbox.runtime_mut());
    for _ in 0..sandbox.ticks_for(seconds) {
        sandbox.tick_as_game(|runtime, dt, game| runtime.tick_on(&Threads(threads), dt, game));
        events.extend_from_slice(sandbox.events());
    }
    assert!(events.len() > 20);
    events
}

fn assert_same(one: &[Event], other: &[Event]) {
    one.iter().zip(other).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(one.len(), other.len());
}
