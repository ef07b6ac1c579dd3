// This file is generated from the Rust types; see src/web/page_types.rs.

export type Booking = { agent: string,
/**
 * Null for a shared number.
 */
owner: string | null, fact: string, item: string | null, amount: number, };

export type Breakpoint = { on: Trigger, name: string,
/**
 * `None` is any agent.
 */
agent: string | null, };

export type Change = { fact: string,
/**
 * `None` leaves the fact as it is.
 */
value: string | null, };

export type Command = { "do": "play" } | { "do": "pause" } | { "do": "step" } | { "do": "speed", speed: number, } | { "do": "breakpoints", breakpoints: Array<Breakpoint>, } | { "do": "set", owner: string | null, fact: string,
/**
 * For an entry of a fact that has `per`.
 */
item?: string | null, value: string, } | { "do": "move", object: string, to: [number, number, number], } | { "do": "move_wall", wall: string, to: Array<[number, number]>, } | { "do": "raise", event: string, agent: string | null, at: string | null, };

/**
 * What each side has where they collide, as TOML. `None` if it has removed it.
 */
export type Conflict = {
/**
 * A field or a line.
 */
place: string, mine: string | null, theirs: string | null, };

/**
 * One decision, and all that it passed over.
 */
export type DecisionRecord = {
/**
 * When it was made, in seconds.
 */
time: number,
/**
 * The behavior graph's nodes from the root to the chosen goal, and then that goal. Empty with no graph.
 */
graph_path: Array<string>,
/**
 * Goal by goal. A goal that was ruled out as a whole stands for its actions.
 */
rejected: Array<Rejection>,
/**
 * How many candidates are left out: each action and goal lists only its 16 nearest.
 */
unlisted: number,
/**
 * The agent was not watched then, and this was worked out from a recording of the world.
 */
reconstructed: boolean, };

/**
 * A derived fact's declaration.
 */
export type DerivedInfo = { name: string,
/**
 * Its expression.
 */
text: string,
/**
 * It has one value for all agents.
 */
shared: boolean, type: "bool" | "number" | "enum" | "object" | "place", values: Array<string>, object_kind: string | null, };

export type DerivedValue = { fact: DerivedInfo, value: Value, };

export type DraftChange = { "op": "create", path: Array<Step>, value: unknown, file?: string, } | { "op": "rename", path: Array<Step>, to: string, } | { "op": "delete", path: Array<Step>, } | { "op": "edit", path: Array<Step>, seen: unknown, edit: FieldEdit, } | { "op": "write", file: string, seen: string, text: string, };

/**
 * What the page learns with each poll.
 */
export type DraftStatus = { session: string, revision: number,
/**
 * Rises as the lints and expectations give their results.
 */
reviews: number,
/**
 * What the running world lost in the latest reload.
 */
dropped: Array<string>, };

/**
 * What an agent is doing, why nothing else, and what it did before.
 *
 * `Display` gives an overlay for a game to draw. With `{:#}` it leaves nothing out.
 */
export type Explanation = {
/**
 * The agent's name.
 */
agent: string,
/**
 * The moment, in seconds.
 */
time: number,
/**
 * The running plan.
 */
now: PlanRecord | null,
/**
 * The latest look for a plan, or for a better one.
 */
rethink: DecisionRecord | null,
/**
 * When it will look again, at the latest.
 */
next_rethink: number | null,
/**
 * Earlier plans in their final state, latest first.
 */
before: Array<PlanRecord>, };

/**
 * A fact's declaration.
 */
export type FactInfo = { name: string,
/**
 * The kind that has it.
 */
kind: string | null, shared: boolean, type: "bool" | "number" | "enum" | "object" | "place", values: Array<string>, object_kind: string | null, min: number | null, max: number | null, per_second: number,
/**
 * The kind for each of whose objects it holds a number.
 */
per: string | null, };

export type FieldEdit = { "set": unknown } | "remove" | { "swap": [number, number] } | { "move_to": string };

export type Finding = {
/**
 * Empty if it is in no field.
 */
path: Array<Step>, file: string, line: number, message: string, help: string | null, lint: string | null, };

export type FurtherTarget = { agent: number, object: number,
/**
 * It is of the first of those steps.
 */
is_running: boolean, };

/**
 * All that met a breakpoint in one tick.
 */
export type Hit = { time: number, starts: Array<Start>,
/**
 * How many more starts there were.
 */
unlisted: number, };

export type Holdings = {
/**
 * Its own, and the shared ones.
 */
inventories: Array<Inventory>,
/**
 * Those that it has made, those of its numbers, and those of shared ones. Of one number, the oldest comes first.
 */
bookings: Array<Booking>,
/**
 * An object has only the shared ones.
 */
derived: Array<DerivedValue>, };

export type Inventory = { name: string, shared: boolean,
/**
 * By the item's name. One that is 0 is left out, unless it has just been edited.
 */
entries: Array<InventoryEntry>, };

export type InventoryEntry = { item: string, amount: number,
/**
 * From and to, if it was changed after the tick.
 */
edit: [number, number] | null, };

/**
 * A condition or an effect.
 */
export type Line = { field: string, text: string, holds: boolean | null,
/**
 * The values that it read.
 */
detail: string | null,
/**
 * It is a need, and no action serves it.
 */
unserved: boolean, };

export type Live = { paused: boolean, speed: number, breakpoints: Array<Breakpoint>, hit: Hit | null,
/**
 * It changes when what a page had set is lost: as the page is given up for gone, or with another server.
 */
lease: number, };

export type Member = { name: string, kind: string | null,
/**
 * An object has none. An agent's may change later, in its memory.
 */
type: string | null, };

export type Message = { agent: number, text: string, time: number, };

export type Mode = "recording" | "scene" | "game";

/**
 * How a step or a plan ended.
 */
export type Outcome = "completed" | "completed_early" | "failed" | "aborted" | "cancelled";

/**
 * A statement of the form `subject sign value`, by its syntax alone.
 */
export type Parts = {
/**
 * A name, a dotted name or a call.
 */
subject: string,
/**
 * A comparison, or an effect's sign. A flag on its own has `==`.
 */
sign: string,
/**
 * It has no logic or comparison in it. It is empty after `increases` and `decreases`.
 */
value: string, };

/**
 * A plan and how far it has got.
 */
export type PlanRecord = {
/**
 * The goal. A step that the game forced has none.
 */
goal: string | null,
/**
 * The goal's option.
 */
option: string | null,
/**
 * The goal's target.
 */
target: string | null,
/**
 * The goal's further targets.
 */
with?: Record<string, string>,
/**
 * The team in which it is the plan for a role.
 */
team?: TeamRecord | null,
/**
 * The priority that the goal started with.
 */
priority: number,
/**
 * The sum of the steps' costs, as planned.
 */
cost: number,
/**
 * Its score, as planned.
 */
score: number,
/**
 * The sum of the steps' remaining costs.
 */
remaining_cost: number,
/**
 * A recording of format 1 lacks an unwatched agent's remaining costs, so they were worked out from its world.
 */
remaining_cost_reconstructed?: boolean,
/**
 * False if a search reached its work limit, so that a better plan may have existed.
 */
optimal: boolean,
/**
 * In seconds.
 */
started_at: number,
/**
 * In seconds.
 */
ended_at: number | null,
/**
 * How it ended.
 */
outcome: Outcome | null,
/**
 * Why it ended, unless it completed.
 */
reason: ReasonKind | null,
/**
 * That reason in words.
 */
text: string | null,
/**
 * In the order in which they run.
 */
steps: Array<StepRecord>,
/**
 * The decision that made it, if the agent was watched then.
 */
decision: DecisionRecord | null, };

/**
 * The kinds of [`Reason`].
 */
export type ReasonKind = "arrived" | "not_needed" | "satisfied" | "reported" | "fail_when" | "timeout" | "no_progress" | "abort_when" | "target_lost" | "unmet" | "when" | "out_of_range" | "no_path" | "disabled" | "cooldown" | "failed_lately" | "claimed" | "outranked" | "dearer" | "graph" | "game" | "reloaded" | "despawned" | "partner_lost" | "job_done";

/**
 * A goal, action, option or candidate that was not chosen.
 */
export type Rejection = {
/**
 * The goal that it is, or was considered for.
 */
goal: string,
/**
 * The action, unless it is the goal itself.
 */
action: string | null,
/**
 * The candidate, unless the reason holds for all. An object with no name is called `KIND#N`.
 */
target: string | null,
/**
 * The candidate's further targets, unless the reason holds whichever they are.
 */
with?: Record<string, string>,
/**
 * The option of the action or goal.
 */
option: string | null,
/**
 * The kind of reason.
 */
reason: WhyNot,
/**
 * The reason in words, with the values at that moment.
 */
text: string, };

/**
 * What the page posts.
 */
export type Request = {
/**
 * That of the draft which the page shows.
 */
session?: string, } & ({ "do": "change", changes: Array<DraftChange>, } | { "do": "undo" } | { "do": "redo" } | { "do": "save" } | { "do": "resolve", file: string, conflict: Conflict, side: Side, } | { "do": "put_back", file: string, } | { "do": "discard" } | { "do": "check", changes: Array<DraftChange>, } | { "do": "restart" });

export type Review = {
/**
 * Until then, the rest may be about an earlier draft.
 */
is_done: boolean, warnings: Array<Finding>, failures: Array<Finding>,
/**
 * How many expectations hold.
 */
passed: number, };

export type Ring = { agent: number,
/**
 * Where the step's target is.
 */
at: [number, number, number], beyond: number, within: number | null, by_path: boolean, };

export type Side = "mine" | "theirs";

/**
 * What a part is.
 */
export type Sort = "first" | "cheapest" | "goal" | "action";

export type Start = { agent: string, on: Trigger, name: string, };

export type Step = string | number;

/**
 * A step and how far it has got.
 */
export type StepRecord = {
/**
 * The action.
 */
action: string,
/**
 * The action's option.
 */
option: string | null,
/**
 * What it acts on or, for a move, goes toward.
 */
target: string | null,
/**
 * Its further targets.
 */
with?: Record<string, string>,
/**
 * Whether it is a move.
 */
moves: boolean,
/**
 * Its cost, as planned.
 */
cost: number,
/**
 * What is left of it, as of the latest check of the plan.
 */
remaining_cost: number,
/**
 * The index of the step that it helps. `None` is the goal.
 */
parent: number | null,
/**
 * How far it has got.
 */
status: StepStatus,
/**
 * It was already running in the plan before.
 */
continued?: boolean,
/**
 * In seconds. A step that is `continued` starts with its plan.
 */
started_at: number | null,
/**
 * In seconds.
 */
ended_at: number | null,
/**
 * Why it ended, unless it completed.
 */
reason: ReasonKind | null,
/**
 * That reason in words.
 */
text: string | null,
/**
 * How many runs of it have started.
 */
runs: number,
/**
 * The task that started last.
 */
task: string | null,
/**
 * For a step that is held back for partners, such as `waiting for bo, 6 m away`.
 */
waiting?: string | null,
/**
 * The game's latest [`set_note`](crate::Runtime::set_note).
 */
note: string | null, };

/**
 * How far a step has got.
 */
export type StepStatus = "pending" | "running" | "skipped" | "carried_over" | Outcome;

export type SupposedEvent = { event: string, source: string | null,
/**
 * A place, or the name of what stands there.
 */
at?: string | null, };

export type Supposition = { id: number, at: number | null, set: Array<Change>, raise?: Array<SupposedEvent>, };

export type TeamLink = { members: Array<number>,
/**
 * One for each member.
 */
roles: Array<string>, };

/**
 * An agent's part in a team.
 */
export type TeamRecord = {
/**
 * The [bits](crate::TeamId::to_bits) of the team's id.
 */
id: number,
/**
 * The job.
 */
job: string,
/**
 * The job's target.
 */
target: string | null,
/**
 * The agent's role.
 */
role: string,
/**
 * Each other member's role and name.
 */
partners: Array<[string, string]>, };

export type TickWork = { time: number, units: number, budget: number | null,
/**
 * The few decisions that took the most, largest first.
 */
shares: Array<WorkShare>, };

export type Trigger = "goal" | "action";

/**
 * A fact's value. An enum value or an object is its name.
 */
export type Value = null | boolean | number | string | [number, number, number];

export type Wall = { name: string, points: Array<[number, number, number]>, };

export type Way = { agent: number,
/**
 * The moves that are not over. Each starts where the last ends, and the first where the agent stands.
 */
moves: Array<Array<[number, number, number]>>,
/**
 * For each move, how far from its target it ends.
 */
gaps: Array<number>, };

/**
 * The kinds of reason for a [`Rejection`](crate::Rejection).
 */
export type WhyNot = "disabled" | "when" | "graph" | "satisfied" | "no_target" | "claimed" | "cooldown" | "failed_lately" | "abort_when" | "no_path" | "unmet" | "dearer" | "outranked" | "gave_up" | "no_team" | "outbid";

export type WorkPlot = {
/**
 * In each of some hundred columns, the tick with the most work, if any did some.
 */
peaks: Array<TickWork>,
/**
 * Each holds from its time on. Of several in one column, there is the last.
 */
budgets: Array<[number, number | null]>,
/**
 * The seconds from one column to the next, or from one tick to the next if that is more.
 */
pitch: number, };

export type WorkShare = {
/**
 * Null if it came and went between two frames.
 */
agent: number | null,
/**
 * The one that took the most, if any was searched.
 */
goal: string | null, units: number, };

export type World = { time: number, ids: Array<number>, at: Array<number>, goals: Array<number>, actions: Array<number>, names: Array<string>, claims: Array<[number, number]>, teams: Array<TeamLink>,
/**
 * An agent, and the members that it heads straight for.
 */
routes: Array<Array<number>>,
/**
 * Of the other agents that have moves ahead.
 */
ways: Array<Way>,
/**
 * An agent, and a place that one of its steps ahead has as its target.
 */
places: Array<[number, [number, number, number]]>,
/**
 * Of the steps that are not over, in order.
 */
further: Array<FurtherTarget>,
/**
 * Of the selected agent.
 */
rings: Array<Ring>, walls: Array<Wall>, messages: Array<Message>,
/**
 * Null in a recording that tells of no work.
 */
work: TickWork | null, };
