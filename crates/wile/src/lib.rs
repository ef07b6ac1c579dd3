//! Goal-oriented action planning for game NPCs.
//!
//! A designer declares facts, actions and goals in a [`Domain`]. A [`Runtime`] then finds each
//! agent's cheapest plan, and tells the game which step to perform through [`Event`]s.
//!
//! ```
//! use wile::{AgentDef, Domain, EventKind, Report, Runtime};
//!
//! let domain = Domain::parse(r#"
//!     [facts]
//!     logs = 0
//!     warm = false
//!
//!     [actions]
//!     chop = { effects = "logs += 1" }
//!     light_fire = { requires = "logs >= 2", effects = ["logs -= 2", "warm = true"] }
//!
//!     [goals.get_warm]
//!     wants = "warm"
//! "#)?;
//! let warm = domain.fact::<bool>("warm")?;
//! let mut ai = Runtime::new(domain.clone());
//! let camper = ai.spawn(AgentDef::new())?;
//!
//! let mut performed = Vec::new();
//! while !ai.get(camper, warm)? {
//!     ai.tick(1.0 / 60.0, &())?;
//!     while let Some(event) = ai.next_event() {
//!         if let EventKind::StepStarted(run) = event.kind {
//!             performed.push(domain.action_name(run.action));
//!             // A game would report when the animation ends.
//!             ai.finish(run.id, Report::Success)?;
//!         }
//!     }
//! }
//! assert_eq!(performed, ["chop", "chop", "light_fire"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Times are in seconds, and lengths in the game's own unit. Facts, costs and times are exact to six decimal places, and
//! stay within 1e12 either way. No call panics: a refused one gives an [`Error`] and changes nothing. Any call with the id
//! of a removed agent or object gives [`Error::Gone`], and with that of a run that is over, [`Error::RunOver`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `fs` (default) | Loading domains and saves from disk |
//! | `rayon` | `Rayon`, to plan on its threads |
//! | `serde` | `Serialize` and `Deserialize` for explanations and success rates |

// Each of these uses only those above it.
mod base;

mod protocol;

mod expr;

mod model;

mod save;

mod world;

mod plan;

mod domain;

mod explain;

mod agent;

// Nothing above uses these.
pub mod builder;
#[doc(hidden)]
pub mod inspect;
mod lint;
mod listing;
mod pddl;
mod schema;

use base::{geometry, ids, names, number, value, vocabulary};

pub use agent::{
    AgentDef, Agents, Condition, Effect, ObjectDef, Owner, Position, Raise, Reloaded, Report, Runtime, SuccessRecord,
};
pub use base::error::Error;
pub use domain::Domain;
pub use explain::{DecisionRecord, Explanation, FurtherLabels, PlanRecord, Rejection, StepRecord, TeamRecord};
pub use ids::{
    ActionId, AgentId, EventId, FurtherName, GoalId, JobId, KindId, ObjectId, OptionId, RoleId, RunId, SensorId,
    Subject, Symbol, TaskId, TeamId, TypeId,
};
pub use listing::{FactDeclaration, FactOwner, RoleDeclaration, SensorDeclaration, ValueRange};
pub use protocol::*;
pub use save::SaveError;
pub use value::{Fact, FactType, Value};
pub use wile_source::{LoadError, Problem};

#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../../../docs/first-npc.md")]
struct FirstNpc;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guarantees.md")]
struct Guarantees;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/maps.md")]
struct Maps;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/teams.md")]
struct TeamsPage;
