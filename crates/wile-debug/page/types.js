// What the server sends and takes. Times are in seconds, and things go by name.

/** @typedef {boolean | number | string | null} Value An enum value or an object is its name; `none` is null. */

/**
 * `GET /api/status`. Any request also tells a live server that the page is still there.
 * @typedef {object} Status
 * @property {string} title
 * @property {"recording" | "scene" | "game"} mode
 * @property {number} start The earliest moment that is kept.
 * @property {number} end The latest.
 * @property {number} revision Changes with the domain.
 * @property {number} edits Changes with each edit of the present.
 * @property {number} members How long the roster is.
 * @property {Live | null} live
 * @property {{ revision: number, dropped: string[] } | null} draft Null if there are no files to edit.
 * @property {string | null} notice Something to tell the user: a recording was cut off, or an edit was refused.
 *
 * @typedef {object} Live
 * @property {boolean} paused
 * @property {number} speed
 * @property {Breakpoint[]} breakpoints
 * @property {Hit | null} hit What paused it.
 * @property {number} lease Changes when the server has dropped what a page had set, or is another server.
 *
 * @typedef {object} Hit
 * @property {number} time
 * @property {{ agent: string, on: "goal" | "action", name: string }[]} starts All that met a breakpoint in that tick.
 * @property {number} unlisted How many more there were.
 *
 * @typedef {object} Breakpoint It pauses when the goal's plan, or the action's step, starts.
 * @property {"goal" | "action"} on
 * @property {string} name
 * @property {string | null} agent Null is any agent.
 */

/**
 * `GET /api/domain?at=T`
 * @typedef {object} Domain
 * @property {FactInfo[]} facts
 * @property {string[]} kinds
 * @property {string[]} events
 * @property {string[]} goals
 * @property {string[]} actions
 *
 * @typedef {object} FactInfo
 * @property {string} name
 * @property {string | null} kind The kind that has it. Null is an agent's or a shared fact.
 * @property {boolean} shared
 * @property {"bool" | "number" | "enum" | "object"} type
 * @property {string[]} values An enum's.
 * @property {string | null} object_kind What an object fact points at.
 * @property {number | null} min
 * @property {number | null} max
 * @property {number} per_second
 */

/**
 * `GET /api/roster?from=N` gives all who ever existed, from the Nth on. A member's id is its index.
 * @typedef {{ name: string, kind: string | null, type: string | null }} Member An object has no type.
 */

// `GET /api/tick?at=T&by=S` gives the time of the nearest tick that is at least S later, or earlier.

/**
 * `GET /api/world?at=T`. Without `at`, here and below, it is the present: the last tick, with the edits made since.
 * @typedef {object} World
 * @property {number} time Of the last tick at or before T.
 * @property {number | null} asked T, which the page adds.
 * @property {number[]} ids The members that exist. The next three lists go with this one.
 * @property {number[]} at Three coordinates for each.
 * @property {number[]} goals An index into `names`, or -1.
 * @property {number[]} actions Likewise.
 * @property {string[]} names
 * @property {[number, number][]} claims An agent's id and an object's.
 * @property {number[][]} routes An agent's id, then the ids that the rest of its plan moves to.
 * @property {{ agent: number, text: string, time: number }[]} messages Of the last three seconds.
 */

/**
 * `GET /api/member?id=N&at=T`. Asking a live server about an agent makes it watch that agent.
 * @typedef {object} Details
 * @property {Record<string, Value>} facts
 * @property {Record<string, Value>} shared
 * @property {Edits} edits
 * @property {string[]} claimed_by
 * @property {Explanation | null} explanation Null for an object.
 *
 * @typedef {object} Edits What was changed after the tick, each from and to.
 * @property {Record<string, [Value, Value]>} facts
 * @property {Record<string, [Value, Value]>} shared
 * @property {[number[], number[]] | null} position
 *
 * @typedef {object} Explanation
 * @property {string} agent
 * @property {number} time
 * @property {PlanRecord | null} now
 * @property {DecisionRecord | null} rethink The latest.
 * @property {number | null} next_rethink
 * @property {PlanRecord[]} before Latest first.
 *
 * @typedef {"completed" | "completed_early" | "failed" | "aborted" | "cancelled"} Outcome
 *
 * @typedef {object} PlanRecord
 * @property {string | null} goal Null is a step that the game forced.
 * @property {string | null} option
 * @property {string | null} target
 * @property {number} priority
 * @property {number} cost
 * @property {number} score
 * @property {number} remaining_cost
 * @property {boolean} [remaining_cost_reconstructed] The recording lacks it, so it was worked out.
 * @property {boolean} optimal
 * @property {number} started_at
 * @property {number | null} ended_at
 * @property {Outcome | null} outcome
 * @property {string | null} reason Why it ended, such as `outranked`.
 * @property {string | null} text That in words.
 * @property {StepRecord[]} steps In the order in which they run.
 * @property {DecisionRecord | null} decision The one that made it.
 *
 * @typedef {object} StepRecord
 * @property {string} action
 * @property {string | null} option
 * @property {string | null} target
 * @property {boolean} moves
 * @property {number} cost
 * @property {number} remaining_cost
 * @property {number | null} parent The index of a later step. Null is the goal.
 * @property {"pending" | "running" | "skipped" | "carried_over" | Outcome} status
 * @property {boolean} [continued] It was already running in the plan before.
 * @property {number | null} started_at
 * @property {number | null} ended_at
 * @property {string | null} reason
 * @property {string | null} text
 * @property {number} runs
 * @property {string | null} task
 * @property {string | null} note The game's own words for it.
 *
 * @typedef {object} DecisionRecord
 * @property {number} time
 * @property {string[]} graph_path Nodes from the root, and then the goal. Empty with no graph.
 * @property {Rejection[]} rejected Grouped by goal.
 * @property {number} unlisted How many far candidates are left out.
 * @property {boolean} reconstructed The agent was not watched, so this was worked out from the recorded world.
 *
 * @typedef {object} Rejection
 * @property {string} goal
 * @property {string | null} action
 * @property {string | null} option
 * @property {string | null} target
 * @property {string} reason Such as `when` or `dearer`.
 * @property {string} text
 */

/**
 * `GET /api/timeline?id=N&from=T&to=T`. Plans come without their `decision`.
 * @typedef {object} Timeline
 * @property {PlanRecord[]} plans Oldest first.
 * @property {{ time: number, text: string }[]} messages
 * @property {Plot[]} plots
 *
 * @typedef {object} Plot
 * @property {string} name A fact, or for a success rate `actions.NAME` or `goals.NAME`.
 * @property {"motive" | "number" | "success_rate"} sort
 * @property {number | null} min
 * @property {number | null} max
 * @property {[number, number][]} points Times and values, to join with straight lines.
 */

/**
 * `GET /api/graphs?id=N&at=T&goal=NAME`, laid out in pixels from left to right.
 * @typedef {object} Graphs
 * @property {Graph | null} behavior
 * @property {Graph} plans Of that goal. Without one, of all goals if they fit, or else of the running or first one.
 * @property {string[]} goals The agent's.
 * @property {boolean} all_fit
 * @property {boolean} reconstructed The agent was not watched, so the game's answers to it are not known.
 *
 * @typedef {object} Graph
 * @property {number} width
 * @property {number} height
 * @property {GraphNode[]} nodes
 * @property {GraphEdge[]} edges
 * @property {number} omitted How many nodes were too many to draw.
 *
 * @typedef {object} GraphNode A title 30 high, 18 for each line, and 8 below any; a character is 7.2 wide.
 * @property {"first" | "cheapest" | "goal" | "action"} sort
 * @property {string} subject The node, goal or action.
 * @property {string} name That with its option and kind.
 * @property {boolean} active It is on the path through the graph, or in the running plan.
 * @property {Line[]} lines
 * @property {number} x Its left edge.
 * @property {number} y Its top edge.
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} Line
 * @property {string} field Such as `while`, `when`, `requires`, `wants` or `effects`.
 * @property {string} text The node is wide enough for the field, a space and this, up to 48 characters in all.
 * @property {boolean | null} holds Null for an effect, or where there is no target to test it on.
 * @property {string | null} detail The values that it read.
 * @property {boolean} unserved It is a need, and no action serves it.
 *
 * @typedef {object} GraphEdge From a node to its child, or from what has a condition to an action that serves it.
 * @property {number} from
 * @property {number} to
 * @property {number | null} line The line of `from` that is served.
 * @property {number | null} rank A child's place under a `first` node, from 1.
 * @property {[number, number][]} points The route, ends included.
 */

/**
 * `POST /api/what-if` with `{ id, at, set, raise }` plans afresh at that moment, without and with the changes.
 * @typedef {object} Change
 * @property {string} fact The agent's, a shared one, or `OWNER.FACT`. The owner is an object, or a fact that holds one.
 * @property {string | null} value Null leaves it as it is.
 *
 * @typedef {{ event: string, source: string | null }} SupposedEvent It reaches the agent after the changes.
 * @typedef {{ status: string, plan: PlanRecord | null, decision: DecisionRecord }} Choice
 *
 * @typedef {object} WhatIf
 * @property {number} time
 * @property {PlanRecord | null} running
 * @property {boolean} reconstructed As for the graphs.
 * @property {Choice} actual
 * @property {Choice} supposed
 */

/**
 * `POST /api/what-if/fields` with `{ id, at, set }` gives one of these for each change, or null if it names no fact.
 * @typedef {{ fact: FactInfo, value: Value }} Field
 */

/**
 * `POST /api/command`, when live.
 * @typedef {{ do: "play" | "pause" | "step" }
 *   | { do: "speed", speed: number }
 *   | { do: "breakpoints", breakpoints: Breakpoint[] }
 *   | { do: "set", owner: string | null, fact: string, value: string }
 *   | { do: "move", object: string, to: [number, number, number] }
 *   | { do: "raise", event: string, agent: string | null }} Command
 */

/** @typedef {{ error: string }} Refusal The body of any answer whose status is not 200. POSTs are `application/json`. */

export {};
