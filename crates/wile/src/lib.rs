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
//!         if let EventKind::StepStarted(step) = event.kind {
//!             performed.push(domain.action_name(step.action));
//!             // A game would report when the animation ends.
//!             ai.finish(step.run, Report::Success)?;
//!         }
//!     }
//! }
//! assert_eq!(performed, ["chop", "chop", "light_fire"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
pub mod builder;
mod decision;
mod domain;
mod error;
mod explain;
mod expr;
mod game;
mod ids;
#[doc(hidden)]
pub mod inspect;
mod jobs;
mod lint;
mod model;
mod names;
mod number;
mod pddl;
mod plan;
mod save;
mod schema;
mod value;
mod vocabulary;
mod world;

pub use agent::{
    AgentDef, Agents, Approach, Cause, Condition, Effect, Event, EventKind, ObjectDef, Outcome, Position, Raise,
    Reason, Reloaded, Report, Run, Runtime, SuccessRecord,
};
pub use decision::{Decision, Plan, Status, Step, StepStatus};
pub use domain::Domain;
pub use error::Error;
pub use explain::{Deliberation, Explanation, PlanRecord, Rejection, StepRecord, WhyNot};
pub use expr::Subject;
pub use game::{Game, PathQuestion, Question, Target, WhyNotQuestion};
pub use ids::{
    ActionId, AgentId, EventId, GoalId, KindId, ObjectId, OptionId, RunId, SensorId, Symbol, TaskId, TypeId,
};
pub use jobs::Jobs;
#[cfg(feature = "rayon")]
pub use jobs::Rayon;
pub use save::SaveError;
pub use value::{Fact, FactType, Value};
pub use wile_source::{LoadError, Problem};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guarantees.md")]
struct Guarantees;
