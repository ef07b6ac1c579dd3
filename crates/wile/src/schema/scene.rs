//! The tables of a scene.

use super::Holds::{self, Choice, Either, List, Named, Number, Position, Text, Value, Whole};
use super::{AMOUNT, Field, NUMBER, STARTING_VALUES, TEXTS, Table, VALUES, field};
use crate::ReasonKind;

/// The events that a scene can give. Only a game forces anything, so `handed_back` is not among them.
pub const EVENTS: &[&str] = &[
    "plan_started",
    "plan_ended",
    "step_started",
    "step_repeated",
    "task_started",
    "step_retargeted",
    "step_ended",
    "step_skipped",
    "message",
    "gave_up",
    "team_formed",
    "team_ended",
];
/// The names of the outcomes.
pub const OUTCOMES: &[&str] = &["completed", "completed_early", "failed", "aborted", "cancelled"];
const STATUSES: &[&str] = &["found", "satisfied", "unavailable", "unreachable", "gave_up"];
/// Effects as text, or values by fact, which may be grouped by owner.
const CHANGES: Holds = List(&Either(&[Text, Named(&Either(&[Value, STARTING_VALUES]))]));

const WALLS: Holds = Named(&List(&Position));

pub(super) const TABLES: &[Table] = &[
    Table { name: "agent", groups: &[MEMBER, AGENT], required: &[] },
    Table { name: "object", groups: &[MEMBER], required: &["kind"] },
    Table { name: "stand_in", groups: &[STAND_IN], required: &[] },
    Table { name: "cue", groups: &[CUE], required: &["time"] },
    Table { name: "addition", groups: &[ADDITION], required: &[] },
    Table { name: "raise", groups: &[RAISE], required: &["event"] },
    Table { name: "expect", groups: &[EXPECT], required: &[] },
    Table { name: "pattern", groups: &[PATTERN], required: &[] },
];

pub(super) const SECTIONS: &[Field] = &[
    field("seed", Whole(i64::MIN as f64, i64::MAX as f64), "Fixes the scattering of copies and the luck of stand-ins."),
    field("agents", Named(&Holds::Table("agent")), "The scene's agents. Default: one, called `agent`."),
    field("objects", Named(&Holds::Table("object")), "The scene's objects."),
    field("walls", WALLS, "Lines that agents walk round and cannot see through, each by its points."),
    field("shared", STARTING_VALUES, "What shared facts start as."),
    field("script", List(&Holds::Table("cue")), "What happens at fixed times."),
    field("stand_ins", Named(&Holds::Table("stand_in")), "How each action goes with no game to perform it."),
    field("answers", VALUES, "For each sensor, an expression that answers it. `arg1` is what it is asked about."),
    field("expect", List(&Holds::Table("expect")), "The checks that `wile test` makes."),
];

const MEMBER: &[Field] = &[
    field("kind", Text, "Its kind, through which actions and goals can target it."),
    field("at", Position, "Where it starts: `[x, y]` or `[x, y, z]`. Default: the origin."),
    field("facts", STARTING_VALUES, "Starting values that differ from the defaults."),
    field("count", Whole(0.0, 2e5), "Makes so many copies, numbered from `_1`."),
    field("spread", AMOUNT, "How far from `at` the copies may land."),
];

const AGENT: &[Field] = &[
    field("type", Text, "Its agent type."),
    field("speed", AMOUNT, "The distance that it covers in a second. Default 1."),
];

const STAND_IN: &[Field] = &[
    field("seconds", Holds::Expression(0.0), "How long a run or a task takes. Default 1."),
    field("success", Number(0.0, 1.0), "The chance that a run succeeds. Default 1."),
    field("effects", TEXTS, "Changes that a game would make after a successful run."),
];

const CUE: &[Field] = &[
    field("time", AMOUNT, "Seconds from the start."),
    field("every", AMOUNT, "Seconds between repeats. Default: it happens once."),
    field("set", CHANGES, "Facts to change, such as `guard.ammo = 0`."),
    field("move", Named(&Position), "New positions, by agent or object."),
    field("add", Holds::Table("addition"), "Agents, objects and walls to bring into the scene."),
    field("remove", TEXTS, "Agents, objects or walls to take out of the scene."),
    field("raise", List(&Either(&[Text, Holds::Table("raise")])), "Events to send. A name alone reaches all agents."),
];

const ADDITION: &[Field] = &[
    field("agents", Named(&Holds::Table("agent")), "New agents."),
    field("objects", Named(&Holds::Table("object")), "New objects."),
    field("walls", WALLS, "New walls, or ones that were removed."),
];

const RAISE: &[Field] = &[
    field("event", Text, "The event."),
    field("source", Text, "The agent or object that raises it."),
    field("at", Position, "Where it happens. Default: where its source stands."),
    field("radius", AMOUNT, "How far it carries from there. Default: to everyone."),
];

const EXPECT: &[Field] = &[
    field("agent", Text, "Who this is about. A plan is the first agent's by default."),
    field("ask", Text, "Plan for this goal alone."),
    field("set", CHANGES, "Facts to change before the check."),
    field("raise", TEXTS, "Events that reach all agents before the check, after `set`."),
    field("status", Choice(STATUSES), "How the decision must turn out. Default `found`."),
    field("goal", Text, "The goal that must be chosen."),
    field("target", Either(&[Text, Position]), "The target that the goal must have, or `none`."),
    field("cost", NUMBER, "What the steps must cost together."),
    field("score", NUMBER, "The score that the plan must have."),
    field("steps", TEXTS, "All steps in order, such as `reload`, `shoot:aimed(raider)` or `craft(anvil, sword)`."),
    field("seconds", Number(0.0, 1e6), "How long to play the scene. Default 60."),
    field("happens", List(&Holds::Table("pattern")), "Events that must occur, in this order."),
    field("never", List(&Holds::Table("pattern")), "Events that must not occur."),
    field("always", TEXTS, "Conditions that must hold after every tick."),
    field("finally", TEXTS, "Conditions that must hold at the end, such as `guard.ammo > 0`."),
];

const PATTERN: &[Field] = &[
    field("event", Choice(EVENTS), "The sort of event."),
    field("agent", Text, "Whose event it is."),
    field("action", Text, "The action of the step."),
    field("goal", Text, "The goal of the plan."),
    field("job", Text, "The job of the team that forms or ends."),
    field("role", Text, "The agent's role in that team."),
    field("task", Text, "The task that starts."),
    field("option", Text, "The option that the step uses."),
    field("target", Either(&[Text, Position]), "The target of the step or plan."),
    field("with", Named(&Text), "Further targets of the step or plan, by their names."),
    field("outcome", Choice(OUTCOMES), "How the step or plan ends."),
    field("reason", Choice(ReasonKind::NAMES), "Why it ends so."),
    field("text", Text, "The whole text of the message."),
    field("after", AMOUNT, "Matches only from this second on."),
    field("before", AMOUNT, "Matches only earlier than this second."),
];
