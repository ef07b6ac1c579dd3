//! Plays a scene, as a game would.

mod saving;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use wile::{Error, Event, EventKind, Reloaded, Run, Runtime};

use crate::scene::Scene;
use crate::ticks::{TICKS_PER_SECOND, ticks_in};

const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// A walker that is this near its destination has arrived. It is just over the runtime's tolerance.
const NEAR_ENOUGH: f64 = 0.0011;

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
    /// It takes the new domain, stand-ins and rest of the script. Agents and objects that the file has gained
    /// or lost come and go. A changed type, speed or position applies at once, and so does a changed
    /// starting value of a fact that has not left the old one.
    pub fn reload(&mut self, scene: &Scene) -> Reloaded {
        let reloaded;
        (self.scene, reloaded) = crate::reload::reload(&mut self.runtime, &self.scene, &self.declared, scene);
        self.declared = scene.clone();
        self.runs.resize(self.scene.0.members.len(), None);
        reloaded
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
        self.tick_with(|runtime, dt| runtime.tick(dt, &()));
    }

    /// Plays one tick, with `tick` to advance the runtime by so many seconds: on threads, say, or under a clock.
    pub fn tick_with(&mut self, tick: impl FnOnce(&mut Runtime, f64) -> Result<(), Error>) {
        self.walk();
        self.report();
        self.scene.0.script.play(self.next_tick, &mut self.runtime);
        tick(&mut self.runtime, if self.next_tick == 0 { 0.0 } else { TICK }).expect("the time is not negative");
        self.take_events();
        self.tell_status();
        self.next_tick += 1;
    }

    /// Lets the agents act on what has changed, such as a reload, while no time passes. Not stable.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        self.runtime.tick(0.0, &()).expect("the time is not negative");
        self.take_events();
        self.tell_status();
    }

    /// The events of the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn walk(&mut self) {
        for (member, active) in self.scene.0.members.iter().zip(&mut self.runs) {
            let Some(ActiveRun { run: Run { approach: Some(approach), .. }, last_tick }) = active else {
                continue;
            };
            let Ok(from) = self.runtime.position(member.id) else { continue };
            let (mut to, stride) = (approach.destination, member.speed * TICK);
            let length = distance(from, to);
            if length <= stride + NEAR_ENOUGH {
                *last_tick = Some(self.next_tick);
            } else {
                to = std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * (stride / length));
            }
            _ = self.runtime.set_position(member.id, to);
        }
    }

    fn report(&mut self) {
        for active in &mut self.runs {
            if let Some(ActiveRun { run, .. }) =
                active.take_if(|it| it.last_tick.is_some_and(|tick| tick <= self.next_tick))
            {
                // It fails only for a run that is over already, which needs no report.
                _ = self.scene.0.stand_ins.of(run.action).finish(&mut self.runtime, run.id, &mut self.rng);
            }
        }
    }

    /// In whole units, so that a recording does not get a new text in every tick.
    fn tell_status(&mut self) {
        if !wile::inspect::may_be_watching(&self.runtime) {
            return;
        }
        for ActiveRun { run, last_tick } in self.runs.iter().flatten().copied() {
            let agent = run.id.agent();
            if self.runtime.is_watched(agent) != Ok(true) {
                continue;
            }
            _ = match (run.approach.zip(self.runtime.position(agent).ok()), last_tick) {
                (Some((approach, at)), _) => {
                    self.runtime.set_note(run.id, format_args!("{} to go", distance(at, approach.destination).ceil()))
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
                    let last_tick = run.approach.is_none().then(|| self.next_tick + stand_in.ticks(&self.runtime, run));
                    *active = Some(ActiveRun { run: *run, last_tick });
                }
                (EventKind::StepRetargeted(run), Some(active)) => active.run = *run,
                (EventKind::StepEnded { .. }, active) => *active = None,
                _ => {}
            }
        }
    }
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}
