//! Shows what Wile agents are doing, why nothing else, and what they did before.
//!
//! A [`Debugger`] serves a web page about a running game. A [`Recorder`] writes the same data to
//! a file, and a [`Recording`] answers questions about it later.
//!
//! ```
//! # fn frame(ai: &mut wile::Runtime, dt: f64) -> Result<(), Box<dyn std::error::Error>> {
//! let mut debugger = wile_debug::Debugger::serve(0)?;
//! println!("{}", debugger.url());
//!
//! // Each frame:
//! let speed = debugger.update(ai);
//! if speed > 0.0 {
//!     ai.tick(dt * speed, &())?;
//! }
//! # Ok(()) }
//! # frame(&mut wile::Runtime::new(wile::Domain::parse("").unwrap()), 0.1).unwrap();
//! ```

// Only the page asks some things of the past.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// Each of these uses only those above it.
mod error;

mod format;

mod geometry;

mod scenery;

mod observe;

mod recorder;

mod past;

mod recording;

#[cfg(feature = "server")]
mod log;

#[cfg(feature = "server")]
mod sync;

#[cfg(feature = "server")]
mod control;

#[cfg(feature = "server")]
mod edit;

#[cfg(feature = "server")]
mod web;

#[cfg(feature = "server")]
mod live;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use edit::Versions;
pub use error::Error;
#[cfg(feature = "server")]
pub use live::Debugger;
#[cfg(feature = "server")]
#[doc(hidden)]
pub use log::{LogLevel, set_log};
pub use past::Alternative;
pub use recorder::Recorder;
pub use recording::Recording;
pub use scenery::Scenery;
#[cfg(feature = "server")]
pub use web::Server;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/debugging.md")]
struct Manual;
