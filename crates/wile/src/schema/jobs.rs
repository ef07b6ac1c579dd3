//! The tables of jobs.

use super::Holds::{self, Expression, Flag, List, Named, Text, Whole};
use super::{AMOUNT, CONDITIONS, Field, TEXTS, Table, field};

pub(super) const TABLES: &[Table] = &[
    Table { name: "job", groups: &[JOB], required: &["roles"] },
    Table { name: "role", groups: &[ROLE], required: &["goal"] },
];

const JOB: &[Field] = &[
    field("target", TEXTS, "Kinds of object, or an expression that gives one. Each target gets one team."),
    field("when", CONDITIONS, "Must hold for a team to form. They read only the target and shared facts."),
    field("abort_when", CONDITIONS, "If any of these comes to hold, the team is stopped."),
    field("nearest", Whole(1.0, 1e9), "Only so many agents bid for each role, closest first."),
    field("search_radius", Expression(0.0), "Only agents this near the target, or else the first member, bid."),
    field("together", Flag, "The members' last steps start in one tick."),
    field("effects", TEXTS, "Made once, when every role without `supports` has completed its goal."),
    field("timeout", Expression(0.0), "The team fails once it has lasted for so many seconds."),
    field("retry_after", AMOUNT, "Seconds before a target is offered again after a failure. Default 2."),
    field("cooldown", Expression(0.0), "Seconds in which no team forms, after one completes or fails."),
    field("announce", List(&Holds::Table("announcement")), "Messages and events, which the first member gives."),
    field(
        "roles",
        Named(&Holds::Table("role")),
        "The parts that agents play, each under a name that expressions can read.",
    ),
];

const ROLE: &[Field] = &[
    field("goal", Text, "What its members pursue. Agents whose type has the goal may bid."),
    field("count", Whole(1.0, 64.0), "How many agents it takes. Default 1."),
    field("when", CONDITIONS, "Must hold of a bidder. They can read `target`, and earlier roles of one agent."),
    field(
        "target",
        Text,
        "An expression that gives the goal's target. Default: the job's, if the goal takes that kind.",
    ),
    field("after", TEXTS, "Its first step waits until the last steps of these roles are running."),
    field("supports", Flag, "It lasts as long as the job, which does not wait for it."),
];
