//! Plays a scene, as a game would.

mod moved_walls;
mod saving;
mod showing;
mod walking;

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use wile::{Error, Event, EventKind, Reloaded, Run, Runtime};

use crate::game::SceneGame;
use crate::map::{Point, distance};
use crate::scene::Scene;
use crate::ticks::{TICKS_PER_SECOND, ticks_in};
use moved_walls::MovedWalls;

const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// A scene in play.
#[derive(Clone, Debug)]
pub struct Sandbox {
    scene: Scene,
    /// The scene as it was last loaded. After a reload, its ids are not this world's.
    declared: Scene,
    runtime: Runtime,
    /// Tick 0 is at time 0.
    next_tick: u64,
    /// By member of the scene.
    runs: Vec<Option<ActiveRun>>,
    /// For each member that walks among walls: where it has been put, and the points ahead. The next is last.
    routes: BTreeMap<usize, (Point, Vec<Point>)>,
    /// With the walls that now stand.
    game: SceneGame,
    moved_walls: MovedWalls,
    rng: Pcg64Mcg,
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
struct ActiveRun {
    run: Run,
    /// A move has none until it arrives.
    last_tick: Option<u64>,
}

impl Sandbox {
    /// The scene before its first tick.
    pub fn new(scene: &Scene) -> Sandbox {
        Sandbox {
            runtime: scene.runtime(),
            next_tick: 0,
            routes: BTreeMap::new(),
            game: scene.game().clone(),
            moved_walls: MovedWalls::default(),
            runs: vec![None; scene.0.members.len()],
            // Apart from the stream that scatters, so that chance does not mirror the layout.
            rng: Pcg64Mcg::seed_from_u64(!scene.0.seed),
            events: Vec::new(),
            scene: scene.clone(),
            declared: scene.clone(),
        }
    }

    /// The scene that it plays.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What answers the runtime's sensors and paths, with the walls that now stand.
    pub fn game(&self) -> &SceneGame {
        &self.game
    }

    /// The world as it stands.
    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// The world, to change between ticks as a game would. Agents that are added have no stand-ins.
    pub fn runtime_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }

    /// Changes to another version of the scene without starting over. See [`Runtime::reload`].
    ///
    /// It takes the new domain, walls, stand-ins and rest of the script. Agents and objects that the file has gained
    /// or lost come and go. A changed type, speed or position applies at once, and so does a changed
    /// starting value of a fact that has not left the old one.
    pub fn reload(&mut self, scene: &Scene) -> Reloaded {
        let reloaded;
        (self.scene, reloaded) =
            crate::reload::reload(&mut self.runtime, &self.scene, [&self.declared, scene], self.next_tick);
        self.declared = scene.clone();
        self.runs.resize(self.scene.0.members.len(), None);
        self.take_walls(self.next_tick);
        reloaded
    }

    /// Takes the scene's answers, with the walls that stand when a tick begins.
    fn take_walls(&mut self, tick: u64) {
        let (game, walls) = (self.scene.game(), self.scene.0.script.walls_before(tick));
        let walls = walls.map(|walls| self.moved_walls.applied_to(walls));
        let before = std::mem::replace(&mut self.game, walls.map_or(game.clone(), |walls| game.among(walls)));
        if before.standing() != self.game.standing() {
            self.runtime.map_changed();
            self.routes.clear();
        }
    }

    /// How many ticks it takes to play so many more seconds.
    pub fn ticks_for(&self, seconds: f64) -> u64 {
        ticks_in(seconds).saturating_add((self.next_tick == 0).into())
    }

    /// Plays so many more seconds, and shows `watch` each event once its tick is over.
    pub fn run(&mut self, seconds: f64, mut watch: impl FnMut(&Runtime, &Event)) {
        for _ in 0..self.ticks_for(seconds) {
            self.tick();
            self.events.iter().for_each(|event| watch(&self.runtime, event));
        }
    }

    /// Plays one tick. The first takes no time.
    pub fn tick(&mut self) {
        self.tick_as_game(|runtime, dt, game| runtime.tick(dt, game));
    }

    /// Plays one tick, with `tick` to advance the runtime by so many seconds and answer its questions.
    pub fn tick_with(&mut self, tick: impl FnOnce(&mut Runtime, f64) -> Result<(), Error>) {
        self.tick_as_game(|runtime, dt, _| tick(runtime, dt));
    }

    /// Like [`tick_with`](Self::tick_with), for a `tick` that has the scene answer: on threads, say, or under a clock.
    pub fn tick_as_game(&mut self, tick: impl FnOnce(&mut Runtime, f64, &SceneGame) -> Result<(), Error>) {
        self.walk();
        self.report();
        if self.scene.0.script.play(self.next_tick, &mut self.runtime, self.scene.0.cast()) {
            self.take_walls(self.next_tick + 1);
        }
        tick(&mut self.runtime, if self.next_tick == 0 { 0.0 } else { TICK }, &self.game)
            .expect("the time is not negative");
        self.take_events();
        self.tell_status();
        self.next_tick += 1;
    }

    /// Lets the agents act on what has changed, such as a reload, while no time passes. Not stable.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        self.runtime.tick(0.0, &self.game).expect("the time is not negative");
        self.take_events();
        self.tell_status();
    }

    /// The events of the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn report(&mut self) {
        for active in &mut self.runs {
            if let Some(ActiveRun { run, .. }) =
                active.take_if(|it| it.last_tick.is_some_and(|tick| tick <= self.next_tick))
            {
                // It fails only for a run that is over already, which needs no report.
                _ = self.scene.0.stand_ins.of(run.action).finish(&mut self.runtime, run.id, &self.game, &mut self.rng);
            }
        }
    }

    /// In whole units, so that a recording does not get a new text in every tick.
    fn tell_status(&mut self) {
        if !wile::inspect::may_be_watching(&self.runtime) {
            return;
        }
        for index in 0..self.runs.len() {
            let Some(ActiveRun { run, last_tick }) = self.runs[index] else { continue };
            let agent = run.id.agent();
            if self.runtime.is_watched(agent) != Ok(true) {
                continue;
            }
            _ = match (self.route_of(agent), last_tick) {
                (Some(route), _) => {
                    let left: f64 = route.array_windows().map(|[from, to]| distance(*from, *to)).sum();
                    self.runtime.set_note(run.id, format_args!("{} to go", left.ceil()))
                }
                (_, last) => {
                    let ticks = last.unwrap_or(0).saturating_sub(self.next_tick);
                    self.runtime.set_note(run.id, format_args!("{} s left", ticks.div_ceil(TICKS_PER_SECOND.into())))
                }
            };
        }
    }

    fn take_events(&mut self) {
        self.events.clear();
        self.events.extend(self.runtime.drain_events());
        for event in &self.events {
            let index = event.user_data as usize;
            if self.scene.0.members.get(index).is_none_or(|member| member.id != event.agent) {
                continue;
            }
            match (&event.kind, &mut self.runs[index]) {
                (EventKind::StepStarted(run) | EventKind::StepRepeated(run) | EventKind::TaskStarted(run), active) => {
                    let stand_in = self.scene.0.stand_ins.of(run.action);
                    let last_tick = run
                        .approach
                        .is_none()
                        .then(|| self.next_tick + stand_in.ticks(&mut self.runtime, run, &self.game));
                    *active = Some(ActiveRun { run: *run, last_tick });
                }
                (EventKind::StepRetargeted(run), Some(active)) => active.run = *run,
                (EventKind::StepEnded { .. }, active) => *active = None,
                _ => continue,
            }
            self.routes.remove(&index);
        }
    }
}
