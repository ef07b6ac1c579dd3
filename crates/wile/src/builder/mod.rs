//! Declares a domain in Rust.
//!
//! Each method is named after the field of the file format that it sets, and means the same. The
//! builder writes that format and loads it, so the two cannot drift apart.
//!
//! ```
//! use wile::Domain;
//! use wile::builder::{ActionDef, FactDef, GoalDef, KindDef};
//!
//! let domain = Domain::builder()
//!     .fact("ammo", FactDef::number(0.0).min(0.0).max(30.0))
//!     .kind("enemy", KindDef::new().fact("dead", FactDef::bool(false)))
//!     .action("go_to", ActionDef::new().moves(true).cost("distance"))
//!     .action("reload", ActionDef::new().effects("ammo = 30"))
//!     .action(
//!         "shoot",
//!         ActionDef::new()
//!             .target("enemy")
//!             .within(5.0)
//!             .requires("ammo >= 1")
//!             .effects("ammo -= 1")
//!             .advertises("target.dead = true"),
//!     )
//!     .goal("attack", GoalDef::new().target("enemy").wants("target.dead"))
//!     .build()?;
//! assert_eq!(domain.actions().len(), 3);
//! # Ok::<(), wile::LoadError>(())
//! ```

mod definitions;
mod fields;

pub use definitions::{
    ActionDef, AnnounceDef, EventDef, FactDef, FurtherDef, GoalDef, JobDef, KindDef, NodeDef, RoleDef, SensorDef,
    TaskDef, TypeDef,
};
pub use fields::Number;

use wile_source::Document;

use crate::{Domain, LoadError};
use fields::Fields;

/// A domain being declared. See the [module](self).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DomainBuilder {
    text: String,
    /// The derived facts have no tables of their own, so they stand before the first, up to this byte.
    derived_end: usize,
}

impl Domain {
    /// Starts a domain that is declared in Rust.
    pub fn builder() -> DomainBuilder {
        DomainBuilder::default()
    }
}

macro_rules! declarations {
    ($($(#[$doc:meta])* $method:ident $section:literal $def:ty;)*) => {$(
        $(#[$doc])*
        pub fn $method(self, name: &str, definition: $def) -> Self {
            self.declare($section, name, definition.0)
        }
    )*};
}

impl DomainBuilder {
    declarations! {
        /// Declares a fact of each agent, or a shared one.
        fact "facts" FactDef;
        /// Declares a kind of object.
        kind "kinds" KindDef;
        /// Declares a question that the game answers.
        sensor "sensors" SensorDef;
        /// Declares an event that can be raised.
        event "events" EventDef;
        /// Declares an action.
        action "actions" ActionDef;
        /// Declares a goal.
        goal "goals" GoalDef;
        /// Declares a job.
        job "jobs" JobDef;
        /// Declares a node of the behavior graph.
        node "graph" NodeDef;
        /// Declares a type of agent.
        agent_type "types" TypeDef;
    }

    /// Declares an expression that is read like a fact.
    pub fn derived(mut self, name: &str, expression: &str) -> Self {
        let line = format!("derived.{}", Fields::default().set(name, expression).to_lines());
        self.text.insert_str(self.derived_end, &line);
        self.derived_end += line.len();
        self
    }

    fn declare(mut self, section: &str, name: &str, fields: Fields) -> Self {
        self.text += &fields.to_toml(section, name);
        self
    }

    /// The declarations so far, as a domain file.
    pub fn to_toml(&self) -> &str {
        &self.text
    }

    /// Checks and compiles the domain. A mistake is shown on its line of [`to_toml`](Self::to_toml).
    pub fn build(&self) -> Result<Domain, LoadError> {
        Domain::from_document(&Document::parse("<builder>", &self.text)?)
    }
}
