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

mod cast;
mod expect;
mod log;
mod mentions;
mod reading;
mod reload;
mod sandbox;
mod scene;
mod script;
mod sources;
mod stand_in;

pub use expect::Verdict;
pub use log::LogEntry;
pub use sandbox::{MAX_SECONDS, Sandbox, TICKS_PER_SECOND};
pub use scene::Scene;
