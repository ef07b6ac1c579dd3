//! What the page has asked of a running game. The game's thread and the server share it, and hold it only briefly.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};
use wile::Runtime;
use wile_sandbox::Sandbox;

/// A page that has not been heard from for this long has gone.
const PAGE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Live"))]
pub struct Pacing {
    pub paused: bool,
    pub speed: f64,
    pub breakpoints: Vec<Breakpoint>,
    pub hit: Option<Hit>,
    /// It changes when what a page had set is lost: as the page is given up for gone, or with another server.
    pub lease: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Breakpoint {
    pub on: Trigger,
    pub name: String,
    /// `None` is any agent.
    pub agent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Trigger {
    Goal,
    Action,
}

/// All that met a breakpoint in one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hit {
    pub time: f64,
    pub starts: Vec<Start>,
    /// How many more starts there were.
    pub unlisted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    pub agent: String,
    pub on: Trigger,
    pub name: String,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Command {
    Play,
    Pause,
    Step,
    Speed {
        speed: f64,
    },
    Breakpoints {
        breakpoints: Vec<Breakpoint>,
    },
    Set {
        owner: Option<String>,
        fact: String,
        /// For an entry of a fact that has `per`.
        #[cfg_attr(test, ts(optional = nullable))]
        item: Option<String>,
        value: String,
    },
    Move {
        object: String,
        to: [f64; 3],
    },
    MoveWall {
        wall: String,
        to: Vec<[f64; 2]>,
    },
    Raise {
        event: String,
        agent: Option<String>,
        at: Option<String>,
    },
}

/// What is being debugged.
pub enum Host<'a> {
    Game(&'a mut Runtime),
    Scene(&'a mut Sandbox),
}

impl Host<'_> {
    pub fn runtime(&mut self) -> &mut Runtime {
        match self {
            Host::Game(runtime) => runtime,
            Host::Scene(sandbox) => sandbox.runtime_mut(),
        }
    }
}

/// Something to do on the game's thread.
pub type Job = Box<dyn FnOnce(&mut Host<'_>) -> Result<(), wile::Error> + Send>;

pub struct PendingJob {
    pub job: Job,
    pub reply: Sender<Result<(), wile::Error>>,
    /// After this the page has been told that it failed, so it must not be done.
    pub deadline: Instant,
}

pub struct Control {
    pub pacing: Pacing,
    pub steps_owed: u32,
    pub jobs: Vec<PendingJob>,
    /// The agent that the page asked about last.
    pub selected: Option<String>,
    pub last_heard: Option<Instant>,
    /// No frame will come, so no request may wait for one.
    pub is_closed: bool,
}

impl Default for Control {
    fn default() -> Self {
        let lease = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_micros() as u64);
        let pacing = Pacing { paused: false, speed: 1.0, breakpoints: Vec::new(), hit: None, lease };
        Control { pacing, steps_owed: 0, jobs: Vec::new(), selected: None, last_heard: None, is_closed: false }
    }
}

impl Control {
    /// Undoes all that a page which has gone could hold up. A scene that a person paused stays so.
    pub fn release_if_timed_out(&mut self, is_game: bool) {
        if self.last_heard.take_if(|heard| heard.elapsed() > PAGE_TIMEOUT).is_some() {
            let Pacing { paused, speed, hit, .. } = &self.pacing;
            let (paused, speed) = if is_game { (false, 1.0) } else { (*paused && hit.is_none(), *speed) };
            *self = Control::default();
            (self.pacing.paused, self.pacing.speed) = (paused, speed);
        }
    }

    /// The speed for the next frame.
    pub fn take_speed(&mut self) -> f64 {
        if self.steps_owed > 0 {
            self.steps_owed -= 1;
            return 1.0;
        }
        if self.pacing.paused { 0.0 } else { self.pacing.speed }
    }
}
