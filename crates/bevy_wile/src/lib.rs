//! Goal-oriented action planning for Bevy.
//!
//! Add [`WilePlugin`], give entities an [`Agent`] or an [`Object`], and perform each action in a system
//! over its [`Step`]. The [`Wile`] resource has every call of [`wile::Runtime`].

mod answers;
mod app;
mod asset;
#[cfg(all(feature = "debugger", not(target_family = "wasm")))]
mod debugger;
mod facts;
mod further;
mod goods;
mod later;
mod members;
mod paths;
mod performers;
mod plugin;
mod resource;
mod roster;
mod step;
mod teams;
mod tick;

pub use answers::{SensorQuestion, WhyNotQuestion};
pub use app::WileAppExt;
pub use asset::{DomainAsset, WileDomain};
#[cfg(all(feature = "debugger", not(target_family = "wasm")))]
pub use debugger::WileDebugger;
pub use facts::FactValue;
pub use further::FurtherTargets;
pub use later::{OpenPath, OpenSensor};
pub use members::{Agent, Object, Restored};
pub use paths::PathQuestion;
pub use performers::WileEvent;
pub use plugin::{WilePlugin, WileSystems};
pub use resource::Wile;
pub use step::{Step, Target};
pub use wile::{self, PathAnswer};

/// What most games use.
pub mod prelude {
    pub use crate::{Agent, Object, Step, Wile, WileAppExt, WileEvent, WilePlugin, WileSystems};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
