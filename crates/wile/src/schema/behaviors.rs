//! The tables of actions and goals.

use super::Holds::{self, Choice, Either, Expression, Flag, List, Named, Text, Whole};
use super::{AMOUNT, CONDITIONS, Field, MOST, TEXTS, Table, field};

pub(super) const TABLES: &[Table] = &[
    Table { name: "action", groups: &[TARGET, STEP, ACTION, AIM, HOOKS, ACTION_OPTIONS], required: &[] },
    Table { name: "action_option", groups: &[NAME, TARGET, STEP, ACTION, AIM, HOOKS], required: &["name"] },
    Table { name: "use", groups: &[STEP, AIM, HOOKS, USE_OPTIONS], required: &[] },
    Table { name: "use_option", groups: &[NAME, STEP, AIM, HOOKS], required: &["name"] },
    Table { name: "goal", groups: &[TARGET, GOAL, WHOLE_GOAL, AIM, HOOKS], required: &[] },
    Table { name: "goal_option", groups: &[NAME, TARGET, GOAL, AIM, HOOKS], required: &["name"] },
    // An option's table is laid over the action's, and need not say the kind again.
    Table { name: "further_target", groups: &[FURTHER], required: &[] },
    Table { name: "task", groups: &[NAME, TASK], required: &["name"] },
    Table { name: "announcement", groups: &[ANNOUNCEMENT], required: &["on"] },
];

const NAME: &[Field] = &[field("name", Text, "What events and explanations call it.")];

const TARGET: &[Field] = &[field(
    "target",
    TEXTS,
    "The kinds of object to choose from, or an expression that gives the one object or place.",
)];

const AIM: &[Field] = &[
    field("when", CONDITIONS, "Must hold now for this to be considered. No plan tries to make it so."),
    field("abort_when", CONDITIONS, "If any of these comes to hold, the plan is dropped."),
    field("search_radius", Expression(0.0), "Targets that are further away than this are ignored."),
    field("nearest", Whole(1.0, 1e9), "Only so many targets of each kind are tried, closest first."),
    field("within", Expression(0.0), "How near the target the agent has to be. A move is planned to get there."),
    field("beyond", Expression(0.0), "How far from the target the agent has to be. A move is planned to get away."),
    field("by_path", Flag, "Measures `within` along the game's path, so that nothing is used through a wall."),
    field("arrived_when", CONDITIONS, "When these hold, the agent counts as in range, wherever it stands."),
    field("enabled", Flag, "If false, it is unused until the game enables it."),
    field(
        "with",
        Named(&Either(&[Text, Holds::Table("further_target")])),
        "Up to three further targets, each under a name that expressions can read: a kind, or a table.",
    ),
];

const FURTHER: &[Field] = &[
    field("target", Text, "The kind of object to choose from."),
    field("when", CONDITIONS, "Must hold now for an object to be chosen. It can read `target` and the earlier names."),
    field("search_radius", Expression(0.0), "Objects that are further from the agent than this are ignored."),
    field("nearest", Whole(1.0, 1e9), "Only so many objects are tried, closest to the agent first."),
];

const HOOKS: &[Field] = &[
    field("on_start", TEXTS, "Changes made as it starts. Planning ignores them."),
    field("on_success", TEXTS, "Changes made if it succeeds. Planning ignores them."),
    field("on_failure", TEXTS, "Changes made if it fails. Planning ignores them."),
    field("on_end", TEXTS, "Changes made however it ends. Planning ignores them."),
    field("announce", List(&Holds::Table("announcement")), "Messages to the game, and events for other agents."),
    field("cooldown", Expression(0.0), "Seconds of rest after it completes or fails."),
];

const STEP: &[Field] = &[
    field("requires", CONDITIONS, "Must hold before the step. Earlier steps are planned to make it so."),
    field("keeps", CONDITIONS, "Planned like `requires`, and must go on holding: if not, the running step is aborted."),
    field("effects", TEXTS, "What the step changes, such as `ammo -= 1`. They are applied when it succeeds."),
    field("advertises", TEXTS, "What planning may expect of the step, but only the game makes happen."),
    field(
        "cost",
        Expression(0.0),
        "The price of the step; plans are as cheap as can be. Default 1. An option adds its own.",
    ),
    field("while_running", TEXTS, "Changes made for each second that it runs. Planning ignores them."),
    field("fail_when", CONDITIONS, "If any of these comes to hold, the running step fails."),
    field("timeout", Expression(0.0), "The step fails once it has run for so many seconds in all."),
    field("repeat_while", CONDITIONS, "After a success, it runs once more if these hold."),
    field("max_runs", Whole(1.0, 1e9), "The most times that one step runs."),
    field("tasks", List(&Holds::Table("task")), "The parts of one run, which the game performs in turn."),
    field("interruptible", Flag, "If false, a better plan has to wait until the run is over."),
    field("outlives_target", Flag, "A run carries on even if its target disappears."),
    field(
        "retry_after",
        AMOUNT,
        "Seconds before a failed target is tried again; repeated failures double it. Default 2.",
    ),
];

const ACTION: &[Field] = &[
    field("moves", Flag, "Makes it a way to travel, planned wherever a `within` calls for one."),
    field("uses", Flag, "Takes further fields from the `use` table of the target's kind."),
];

const ACTION_OPTIONS: &[Field] =
    &[field("options", List(&Holds::Table("action_option")), "Variants, of which a step uses one.")];

const USE_OPTIONS: &[Field] =
    &[field("options", List(&Holds::Table("use_option")), "Variants, of which a step uses one.")];

const GOAL: &[Field] = &[
    field("wants", CONDITIONS, "What must hold once the plan is done."),
    field("does", TEXTS, "The plan has to end with one of these actions."),
    field("cost", Expression(0.0), "Added to the cost of the plan, to make some targets or goals less attractive."),
    field("score_multiplier", Expression(1e-6), "Scales the total cost when plans are compared. Default 1."),
];

const WHOLE_GOAL: &[Field] = &[
    field("priority", Expression(-MOST), "Of the goals that have a plan, the highest wins. Default 0."),
    field(
        "commitment",
        AMOUNT,
        "While the goal runs, it ranks at its present priority plus this. Default: at least the priority it began with.",
    ),
    field("options", List(&Holds::Table("goal_option")), "Variants, of which a plan uses one."),
];

const TASK: &[Field] = &[
    field("when", CONDITIONS, "The task is skipped unless these hold when its turn comes."),
    field("effects", TEXTS, "Changes made as the task ends. Planning ignores them."),
];

const ANNOUNCEMENT: &[Field] = &[
    field("on", Choice(&["planned", "approach", "start", "success", "failure"]), "The moment to announce."),
    field("text", Text, "A message for the game. An expression in braces is replaced by its value."),
    field("raise", Text, "An event to send to other agents."),
    field("radius", AMOUNT, "How far the event carries. Default: to everyone."),
    field("at", Text, "The object or place where the event happens. Default: where the agent stands."),
    field("to", Choice(&["target"]), "Sends the event to the target alone."),
];
