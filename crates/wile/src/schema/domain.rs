//! The tables of a domain, apart from actions and goals.

use super::Holds::{self, Either, Flag, Named, Number, Text, Value, Whole};
use super::{AMOUNT, CONDITIONS, Field, NUMBER, TEXTS, Table, VALUES, field};

pub(super) const TABLES: &[Table] = &[
    Table { name: "fact", groups: &[SHAPE, NUMBERS, FACT], required: &[] },
    Table { name: "kind_fact", groups: &[SHAPE, NUMBERS, KIND_FACT], required: &[] },
    Table { name: "kind", groups: &[KIND], required: &[] },
    Table { name: "sensor", groups: &[SHAPE, SENSOR], required: &[] },
    Table { name: "event", groups: &[EVENT], required: &[] },
    Table { name: "node", groups: &[NODE], required: &[] },
    Table { name: "type", groups: &[TYPE], required: &[] },
    Table { name: "tune", groups: &[TUNE], required: &[] },
];

pub(super) const SECTIONS: &[Field] = &[
    field("format", Whole(1.0, 1.0), "The version of the file format."),
    field("include", TEXTS, "Files to merge into this one, by paths from its folder."),
    field(
        "facts",
        Named(&Either(&[Flag, NUMBER, Holds::Table("fact")])),
        "What agents know: a starting value, or a table, each.",
    ),
    field("derived", Named(&Either(&[Holds::Condition, NUMBER])), "Expressions that are read like facts, by name."),
    field("kinds", Named(&Holds::Table("kind")), "The sorts of object that can be targets."),
    field("sensors", Named(&Holds::Table("sensor")), "Questions that expressions can put to the game."),
    field("events", Named(&Holds::Table("event")), "Things that agents notice, such as a noise."),
    field("actions", Named(&Holds::Table("action")), "The steps that plans are made of."),
    field("goals", Named(&Holds::Table("goal")), "What agents try to bring about."),
    field("jobs", Named(&Holds::Table("job")), "Work that is handed to the best-placed agents, each in a role."),
    field("graph", Named(&Holds::Table("node")), "The nodes of a behavior graph, which picks among goals."),
    field("types", Named(&Holds::Table("type")), "Sorts of agent, each with its own goals and actions."),
];

const SHAPE: &[Field] = &[
    field("default", Value, "The value until another is given. It also sets the type."),
    field("min", NUMBER, "The number is never lower than this."),
    field("max", NUMBER, "The number is never higher than this."),
    field("values", TEXTS, "Makes it one of these names. The first is the default."),
    field("kind", Text, "Makes it point at an object of this kind, or at `none`."),
    field("place", Flag, "Makes it a point, or `none`."),
];

const NUMBERS: &[Field] = &[
    field("per_second", NUMBER, "How much the number changes by itself each second."),
    field("wraps", Flag, "At its `max` the number starts again from its `min`, as a clock does."),
    field("reserves", Flag, "A plan books what it will take of the number, and other plans leave that alone."),
    field("per", Text, "Makes it hold one number for each object of this kind, as an inventory does."),
];

const FACT: &[Field] = &[
    field("shared", Flag, "All agents see one and the same value."),
    field("claims", Flag, "The agent keeps a claim on the object that this points at."),
];

const KIND_FACT: &[Field] = &[field("personal", Flag, "Every agent keeps a view of its own on each object.")];

const KIND: &[Field] = &[
    field("facts", Named(&Either(&[Flag, NUMBER, Holds::Table("kind_fact")])), "What each object of this kind has."),
    field("capacity", Whole(0.0, 1e6), "The most agents that can claim one object at a time."),
    field("use", Holds::Table("use"), "What an action with `uses = true` does on this kind."),
];

const SENSOR: &[Field] = &[
    field("args", TEXTS, "The kinds of the objects that it is asked about, or `place`, up to four."),
    field("every", AMOUNT, "Seconds before the game is asked again. Default: at each decision."),
];

const EVENT: &[Field] = &[field(
    "effects",
    TEXTS,
    "What it changes for an agent that notices it. `source` is who raised it, and `place` where.",
)];

const NODE: &[Field] = &[
    field("while", CONDITIONS, "The node is passed over unless all of these hold now."),
    field("first", TEXTS, "Goals or nodes in order of preference: the earliest with a plan wins."),
    field("cheapest", TEXTS, "Goals or nodes that compete: the lowest score wins."),
];

const TYPE: &[Field] = &[
    field("extends", Text, "The type from which it takes whatever it does not set itself."),
    field("goals", TEXTS, "The goals that it has. Default: all."),
    field("add_goals", TEXTS, "Goals that it has besides those that it inherits."),
    field("remove_goals", TEXTS, "Goals that it does without."),
    field("actions", TEXTS, "The actions that it has. Default: all."),
    field("add_actions", TEXTS, "Actions that it has besides those that it inherits."),
    field("remove_actions", TEXTS, "Actions that it does without."),
    field("kind", Text, "The kind of its agents, through which others can target them."),
    field("graph", Text, "The graph node at which its choice of goal starts. Default: go by priority."),
    field("facts", VALUES, "Starting values that differ from the defaults."),
    field("tune", Holds::Table("tune"), "Fields of actions and goals that differ for this type."),
    field("rethink_every", AMOUNT, "The most seconds between two looks for a better plan. Default 0.5."),
    field("switch_margin", Number(0.0, 1.0), "How much better a plan must be to take over. Default 0.05."),
    field("forget_every", AMOUNT, "Seconds after which success rates start afresh. Default: never."),
];

const TUNE: &[Field] = &[
    field("actions", Named(&Holds::Table("action")), "For each action, the fields to replace."),
    field("goals", Named(&Holds::Table("goal")), "For each goal, the fields to replace."),
];
