//! A town among walls, played with each way in which a game can answer paths.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wile::{Error, EventKind, Game, Later, Outcome, PathAnswer, PathQuestion, Runtime};
use wile_sandbox::{Sandbox, Scene, SceneGame};

use crate::Result;

/// From one house to the next. A house is 12 wide.
const BLOCK: i32 = 24;
const PEOPLE_A_HOUSE: usize = 10;
/// In seconds. With late answers an agent may try one target after another for a tick each, and those are no moves.
const SHORTEST_MOVE: f64 = 0.25;

/// A square of so many houses a side. Each has one door, on any side, and ten people.
pub fn scene(side: i32) -> Result<Scene> {
    let (mut rng, mut walls, mut objects, mut agents) =
        (Pcg64Mcg::seed_from_u64(1), String::new(), String::new(), String::new());
    for house in 0..side * side {
        let (x, y, turns) = (house % side * BLOCK, house / side * BLOCK, rng.random_range(0..4));
        let turned = |offset: (i32, i32)| (0..turns).fold(offset, |(x, y), _| (-y, x));
        let outline =
            [(1, -6), (6, -6), (6, 6), (-6, 6), (-6, -6), (-1, -6)].map(turned).map(|it| [x + it.0, y + it.1]);
        writeln!(walls, "house{house} = {outline:?}")?;
        for (kind, count) in [("bed", 4), ("stove", 1), ("bench", 5)] {
            writeln!(objects, "{kind}{house} = {{ kind = '{kind}', count = {count}, at = [{x}, {y}], spread = 5.5 }}")?;
        }
        let crossing = [x + BLOCK / 2, y + BLOCK / 2];
        if let Some(kind) = ["stall", "well"].get(rng.random_range(0..4)) {
            writeln!(objects, "{kind}{house} = {{ kind = '{kind}', at = {crossing:?} }}")?;
        }
        for person in 0..PEOPLE_A_HOUSE {
            let [hunger, thirst, tired] = [(); 3].map(|()| rng.random_range(0..60));
            let facts = format!("{{ hunger = {hunger}, thirst = {thirst}, tired = {tired} }}");
            writeln!(agents, "p{house}x{person} = {{ at = {crossing:?}, spread = 11, speed = 1.5, facts = {facts} }}")?;
        }
    }
    Ok(Scene::parse(&format!("{}[walls]\n{walls}[objects]\n{objects}[agents]\n{agents}", include_str!("town.toml")))?)
}

/// How the game answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answering {
    /// From `Game::path`.
    AtOnce,
    /// Between ticks, with no callback.
    NextTick,
    /// From `Game::path_length`, whose answers cannot be kept.
    LengthsOnly,
}

/// What some ticks came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The ticks.
    pub ticks: u64,
    /// Paths asked for.
    pub questions: u64,
    /// Walks toward one target that were kept up for a while, or arrived.
    pub moves: u64,
    /// Plans that reached their goal.
    pub completed: u64,
    /// All the time in the runtime, but for the pathfinder's.
    pub in_wile: Duration,
    /// The time taken to answer.
    pub in_pathfinder: Duration,
}

struct Pathfinder<'a> {
    map: &'a SceneGame,
    gives_ends: bool,
    questions: Cell<u64>,
    time: Cell<Duration>,
}

impl Pathfinder<'_> {
    fn route(&self, path: &PathQuestion) -> Option<Vec<[f64; 3]>> {
        let start = Instant::now();
        let route = self.map.route(path.from, path.to.at);
        self.time.update(|time| time + start.elapsed());
        self.questions.update(|count| count + 1);
        route
    }

    fn answer(&self, path: &PathQuestion) -> PathAnswer {
        self.route(path).map_or(PathAnswer::NoWay, |route| path.along(route))
    }
}

impl Game for Pathfinder<'_> {
    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        self.gives_ends.then(|| self.answer(path))
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some(self.route(path)?.array_windows().map(|[a, b]| (a[0] - b[0]).hypot(a[1] - b[1])).sum())
    }
}

impl Answering {
    fn tick(self, runtime: &mut Runtime, dt: f64, pathfinder: &Pathfinder<'_>) -> std::result::Result<(), Error> {
        if self != Answering::NextTick {
            return runtime.tick(dt, pathfinder);
        }
        runtime.tick(dt, &Later)?;
        let paths = runtime.take_questions().paths;
        paths.into_iter().try_for_each(|(id, path)| runtime.answer_path(id, pathfinder.answer(&path)))
    }

    /// Plays so many more seconds.
    pub fn play(self, sandbox: &mut Sandbox, seconds: f64) -> Tally {
        let mut tally = Tally { ticks: sandbox.ticks_for(seconds), ..Tally::default() };
        let mut set_off = HashMap::new();
        for _ in 0..tally.ticks {
            sandbox.tick_as_game(|runtime, dt, map| {
                let (questions, time) = Default::default();
                let pathfinder = Pathfinder { map, gives_ends: self != Answering::LengthsOnly, questions, time };
                let start = Instant::now();
                let result = self.tick(runtime, dt, &pathfinder);
                tally.in_wile += start.elapsed() - pathfinder.time.get();
                tally.in_pathfinder += pathfinder.time.get();
                tally.questions += pathfinder.questions.get();
                result
            });
            let now = sandbox.runtime().time();
            for event in sandbox.events() {
                let (since, has_arrived) = match event.kind {
                    EventKind::StepStarted(run) | EventKind::StepRetargeted(run) if run.approach.is_some() => {
                        (set_off.insert(event.agent, now), false)
                    }
                    EventKind::StepEnded { outcome, .. } => {
                        (set_off.remove(&event.agent), outcome == Outcome::Completed)
                    }
                    EventKind::PlanEnded { outcome: Outcome::Completed, .. } => {
                        tally.completed += 1;
                        continue;
                    }
                    _ => continue,
                };
                tally.moves += u64::from(since.is_some_and(|since| has_arrived || now - since >= SHORTEST_MOVE));
            }
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_town_asks_a_few_questions_for_each_move_and_late_answers_hardly_slow_it() {
        let town = scene(3).unwrap();
        let [at_once, next_tick] = [Answering::AtOnce, Answering::NextTick].map(|answering| {
            let mut sandbox = Sandbox::new(&town);
            answering.play(&mut sandbox, 60.0);
            answering.play(&mut sandbox, 120.0)
        });
        for tally in [at_once, next_tick] {
            assert!(tally.moves > 300 && tally.questions < 5 * tally.moves, "{tally:?}");
        }
        assert!(next_tick.completed * 100 > at_once.completed * 95, "{next_tick:?} against {at_once:?}");
    }
}
