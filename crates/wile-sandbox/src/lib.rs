//! Runs Wile scenes with no game.
//!
//! A [`Scene`] is a domain with agents and objects in it. A [`Sandbox`] plays it: stand-ins perform
//! the actions, through the same calls that a game would make.
//!
//! ```
//! use wile_sandbox::{Sandbox, Scene};
//!
//! let scene = Scene::parse(r#"
//!     facts.awake = false
//!     actions.yawn = { effects = "awake = true" }
//!     goals.wake_up = { wants = "awake" }
//!     stand_ins.yawn = { seconds = 2 }
//! "#)?;
//! let mut sandbox = Sandbox::new(&scene);
//! let mut log = Vec::new();
//! sandbox.run(5.0, |_, event| log.push((event.time, scene.entry(event).event)));
//! assert_eq!(log, [(0.0, "plan_started"), (0.0, "step_started"), (2.0, "step_ended"), (2.0, "plan_ended")]);
//! # Ok::<(), wile::LoadError>(())
//! ```

// Each of these uses only those above it.
mod ticks;

mod log;

mod mentions;

mod reading;

mod population;

mod copying;

mod map;

mod walls;

mod game;

mod script;

mod stand_in;

mod expect;

mod scene;

mod naming;

mod sources;

mod reload;

mod sandbox;

mod check;

pub use check::Verdict;
pub use game::SceneGame;
pub use log::LogEntry;
pub use sandbox::Sandbox;
pub use scene::Scene;
pub use ticks::{MAX_SECONDS, TICKS_PER_SECOND};
