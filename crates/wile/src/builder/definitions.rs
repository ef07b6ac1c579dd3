//! One type for each table of the file format.

use super::Number;
use super::fields::Fields;

macro_rules! definitions {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(pub(super) Fields);
    )*};
}

definitions! {
    /// A fact.
    FactDef,
    /// A kind of object.
    KindDef,
    /// A question that the game answers.
    SensorDef,
    /// An event that can be raised.
    EventDef,
    /// An action, one of its options, a kind's `use`, or what a type tunes of an action.
    ActionDef,
    /// A goal, one of its options, or what a type tunes of a goal.
    GoalDef,
    /// Work for a team.
    JobDef,
    /// A role in a job.
    RoleDef,
    /// A further target of an action or goal.
    FurtherDef,
    /// A task inside an action.
    TaskDef,
    /// What an action or goal tells others.
    AnnounceDef,
    /// A node of the behavior graph.
    NodeDef,
    /// A type of agent.
    TypeDef,
}

macro_rules! starts_empty {
    ($($name:ident),*) => {$(
        impl $name {
            /// One with every field at its default.
            pub fn new() -> Self {
                Self(Fields::default())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    )*};
}

starts_empty!(KindDef, EventDef, ActionDef, GoalDef, JobDef, TypeDef);

/// Methods that set a field, or with `push` add one item to a list.
macro_rules! fields {
    ($($how:ident $value:ty: $($field:ident)+;)*) => {$($(
        #[doc = concat!(fields!(@verb $how), " `", stringify!($field), "`", fields!(@unit $field), ".")]
        pub fn $field(self, value: $value) -> Self {
            Self(self.0.$how(stringify!($field), value))
        }
    )+)*};
    (@unit cooldown) => { ", in seconds" };
    (@unit timeout) => { ", in seconds" };
    (@unit retry_after) => { ", in seconds" };
    (@unit every) => { ", in seconds" };
    (@unit rethink_every) => { ", in seconds" };
    (@unit forget_every) => { ", in seconds" };
    (@unit within) => { ", in the unit of positions" };
    (@unit beyond) => { ", in the unit of positions" };
    (@unit search_radius) => { ", in the unit of positions" };
    (@unit radius) => { ", in the unit of positions" };
    (@unit switch_margin) => { ", a share from 0 to 1" };
    (@unit $field:ident) => { "" };
    (@verb push) => { "Adds one to" };
    (@verb $how:ident) => { "Sets" };
}

/// What actions and goals have in common.
macro_rules! shared_fields {
    () => {
        fields! {
            push &str: target when arrived_when abort_when on_start on_success on_failure on_end;
            number impl Into<Number>: cost within beyond search_radius cooldown;
            set u32: nearest;
            set bool: enabled by_path;
        }

        /// Adds one to `with`. They are chosen in the order in which they are added.
        pub fn with(self, name: &str, further: FurtherDef) -> Self {
            Self(self.0.set_in(&["with"], name, further.0))
        }

        /// Adds one to `options`.
        pub fn option(self, name: &str, option: Self) -> Self {
            Self(self.0.push("options", option.0.set("name", name)))
        }

        /// Adds one to `announce`.
        pub fn announce(self, announcement: AnnounceDef) -> Self {
            Self(self.0.push("announce", announcement.0))
        }
    };
}

impl FactDef {
    /// True or false.
    pub fn bool(default: bool) -> Self {
        Self(Fields::default().set("default", default))
    }

    /// A number.
    pub fn number(default: f64) -> Self {
        Self(Fields::default().set("default", default))
    }

    /// One of some named values. It starts at the first, unless [`default`](Self::default) names another.
    pub fn values(values: &[&str]) -> Self {
        Self(Fields::default().set("values", values.to_vec()))
    }

    /// An object of this kind, or `none`.
    pub fn object(kind: &str) -> Self {
        Self(Fields::default().set("kind", kind))
    }

    /// A point, or `none`.
    pub fn place() -> Self {
        Self(Fields::default().set("place", true))
    }

    /// One number for each object of this kind.
    pub fn per(kind: &str) -> Self {
        Self(Fields::default().set("per", kind))
    }

    fields! {
        set &str: default;
        set f64: min max per_second;
        set bool: shared personal claims reserves wraps;
    }
}

impl FurtherDef {
    /// An object of this kind.
    pub fn of(kind: &str) -> Self {
        Self(Fields::default().set("target", kind))
    }

    fields! {
        push &str: when;
        number impl Into<Number>: search_radius;
        set u32: nearest;
    }
}

impl KindDef {
    fields! { set u32: capacity; }

    /// Adds a fact that each object of the kind has.
    pub fn fact(self, name: &str, fact: FactDef) -> Self {
        Self(self.0.set_in(&["facts"], name, fact.0))
    }

    /// Sets `use`: what an action with `uses` does with such an object.
    pub fn on_use(self, table: ActionDef) -> Self {
        Self(self.0.set("use", table.0))
    }
}

impl SensorDef {
    /// A sensor whose answers have this type and default.
    pub fn new(answer: FactDef) -> Self {
        Self(answer.0)
    }

    fields! {
        push &str: args;
        set f64: every;
    }
}

impl ActionDef {
    shared_fields!();

    fields! {
        push &str: requires keeps effects advertises while_running fail_when repeat_while;
        set bool: moves uses interruptible outlives_target;
        number impl Into<Number>: timeout;
        set f64: retry_after;
        set u32: max_runs;
    }

    /// Adds one to `tasks`.
    pub fn task(self, task: TaskDef) -> Self {
        Self(self.0.push("tasks", task.0))
    }
}

impl GoalDef {
    shared_fields!();

    fields! {
        push &str: wants does;
        number impl Into<Number>: priority score_multiplier;
        set f64: commitment;
    }
}

impl JobDef {
    fields! {
        push &str: target when abort_when effects;
        number impl Into<Number>: search_radius timeout cooldown;
        set u32: nearest;
        set f64: retry_after;
        set bool: together;
    }

    /// Adds one to `roles`. A role can name those that were added before it.
    pub fn role(self, name: &str, role: RoleDef) -> Self {
        Self(self.0.set_in(&["roles"], name, role.0))
    }

    /// Adds one to `announce`.
    pub fn announce(self, announcement: AnnounceDef) -> Self {
        Self(self.0.push("announce", announcement.0))
    }
}

impl RoleDef {
    /// A role whose members pursue this goal.
    pub fn pursuing(goal: &str) -> Self {
        Self(Fields::default().set("goal", goal))
    }

    fields! {
        push &str: when after;
        set &str: target;
        set u32: count;
        set bool: supports;
    }
}

impl EventDef {
    fields! { push &str: effects; }
}

impl TaskDef {
    /// A task with this name.
    pub fn new(name: &str) -> Self {
        Self(Fields::default().set("name", name))
    }

    fields! { push &str: when effects; }
}

impl AnnounceDef {
    /// At this moment: `planned`, `approach`, `start`, `success` or `failure`.
    pub fn on(moment: &str) -> Self {
        Self(Fields::default().set("on", moment))
    }

    fields! {
        set &str: text raise to at;
        set f64: radius;
    }
}

impl NodeDef {
    /// Takes the first of these nodes and goals that yields a plan.
    pub fn first(children: &[&str]) -> Self {
        Self(Fields::default().set("first", children.to_vec()))
    }

    /// Takes whichever of these nodes and goals yields the lowest score.
    pub fn cheapest(children: &[&str]) -> Self {
        Self(Fields::default().set("cheapest", children.to_vec()))
    }

    /// Adds one to `while`.
    pub fn only_while(self, condition: &str) -> Self {
        Self(self.0.push("while", condition))
    }
}

impl TypeDef {
    fields! {
        set &str: graph extends kind;
        push &str: add_goals remove_goals add_actions remove_actions;
        set f64: rethink_every switch_margin forget_every;
    }

    /// Sets `goals`.
    pub fn goals(self, names: &[&str]) -> Self {
        Self(self.0.set("goals", names.to_vec()))
    }

    /// Sets `actions`.
    pub fn actions(self, names: &[&str]) -> Self {
        Self(self.0.set("actions", names.to_vec()))
    }

    /// Gives a bool fact another default.
    pub fn bool_fact(self, name: &str, default: bool) -> Self {
        Self(self.0.set_in(&["facts"], name, default))
    }

    /// Gives a number fact another default.
    pub fn number_fact(self, name: &str, default: f64) -> Self {
        Self(self.0.set_in(&["facts"], name, default))
    }

    /// Gives an enum fact another default.
    pub fn enum_fact(self, name: &str, default: &str) -> Self {
        Self(self.0.set_in(&["facts"], name, default))
    }

    /// Replaces the fields of an action that `fields` sets.
    pub fn tune_action(self, name: &str, fields: ActionDef) -> Self {
        Self(self.0.set_in(&["tune", "actions"], name, fields.0))
    }

    /// Replaces the fields of a goal that `fields` sets.
    pub fn tune_goal(self, name: &str, fields: GoalDef) -> Self {
        Self(self.0.set_in(&["tune", "goals"], name, fields.0))
    }
}
