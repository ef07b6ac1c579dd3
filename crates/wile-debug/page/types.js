// What the server sends and takes. Times are in seconds, and things go by name.
// The answers that have no Rust type are declared here, and browser/tests/shapes.spec.js holds the server to them.

/**
 * Made from the Rust types.
 * @typedef {import("./generated.js").Breakpoint} Breakpoint
 * @typedef {import("./generated.js").Change} Change
 * @typedef {import("./generated.js").Command} Command
 * @typedef {import("./generated.js").DecisionRecord} DecisionRecord
 * @typedef {import("./generated.js").Explanation} Explanation
 * @typedef {import("./generated.js").FactInfo} FactInfo
 * @typedef {import("./generated.js").Hit} Hit
 * @typedef {import("./generated.js").Line} Line
 * @typedef {import("./generated.js").Live} Live
 * @typedef {import("./generated.js").Member} Member
 * @typedef {import("./generated.js").PlanRecord} PlanRecord
 * @typedef {import("./generated.js").Rejection} Rejection
 * @typedef {import("./generated.js").StepRecord} StepRecord
 * @typedef {import("./generated.js").SupposedEvent} SupposedEvent
 * @typedef {import("./generated.js").TickWork} TickWork
 * @typedef {import("./generated.js").Value} Value
 * @typedef {import("./generated.js").WorkPlot} WorkPlot
 */

/**
 * `GET /api/status`. Any request also tells a live server that the page is still there.
 * @typedef {object} Status
 * @property {string} title
 * @property {import("./generated.js").Mode} mode
 * @property {number} start The earliest moment that is kept.
 * @property {number} end The latest.
 * @property {number} revision Changes with the domain.
 * @property {number} edits Changes with each edit of the present.
 * @property {boolean} has_work An older recording does not tell the work of its ticks.
 * @property {number} members How long the roster is.
 * @property {Live | null} live
 * @property {import("./generated.js").DraftStatus | null} draft Null if there are no files to edit.
 * @property {string | null} notice Something to tell the user: a recording was cut off, or an edit was refused.
 */

/**
 * `GET /api/domain?at=T`
 * @typedef {object} Domain
 * @property {FactInfo[]} facts
 * @property {import("./generated.js").DerivedInfo[]} derived
 * @property {string[]} kinds
 * @property {string[]} walked_to The kinds to which some action or goal has a range.
 * @property {string[]} events
 * @property {string[]} goals
 * @property {string[]} actions
 */

// `GET /api/roster?from=N` gives each `Member` who ever existed, from the Nth on. A member's id is its index.

// `GET /api/tick?at=T&by=S` gives the time of the nearest tick that is at least S later, or earlier.

/**
 * `GET /api/world?at=T&selected=N`. Only agent N has rings, and in a crowd among walls only it is sure of its later moves.
 * Without `at`, here and below, it is the present: the last tick, with the edits made since.
 * @typedef {import("./generated.js").World & { asked: number | null }} World The page adds T, as `asked`.
 */

/**
 * `GET /api/member?id=N&at=T`. Asking a live server about an agent makes it watch that agent.
 * @typedef {object} Details
 * @property {Record<string, Value>} facts
 * @property {Record<string, Value>} shared
 * @property {import("./generated.js").Holdings} holdings
 * @property {Edits} edits
 * @property {string[]} claimed_by
 * @property {boolean} has_graph Whether it chooses by a behavior graph, which ignores priorities.
 * @property {Explanation | null} explanation Null for an object.
 *
 * @typedef {object} Edits What was changed after the tick, each from and to.
 * @property {Record<string, [Value, Value]>} facts
 * @property {Record<string, [Value, Value]>} shared
 * @property {[number[], number[]] | null} position
 */

/**
 * `GET /api/timeline?id=N&from=T&to=T`. Plans come without their `decision`.
 * @typedef {object} Timeline
 * @property {PlanRecord[]} plans Oldest first.
 * @property {{ time: number, text: string }[]} messages
 * @property {{ name: string, plans: PlanRecord[] }[]} partners Each with its plans in teams that it shared with the agent.
 * @property {Plot[]} plots
 *
 * @typedef {object} Plot
 * @property {string} name A fact, or for a success rate `actions.NAME` or `goals.NAME`.
 * @property {"motive" | "number" | "success_rate"} sort
 * @property {number | null} min
 * @property {number | null} max
 * @property {[number, number][]} points Times and values, to join with straight lines.
 */

// `GET /api/work?from=T&to=T` gives a `WorkPlot`.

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
 * @property {import("./generated.js").Sort} sort
 * @property {string} subject The node, goal or action.
 * @property {string} name That with its option and kind.
 * @property {boolean} active It is on the path through the graph, or in the running plan.
 * @property {Line[]} lines
 * @property {number} x Its left edge.
 * @property {number} y Its top edge.
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} GraphEdge From a node to its child, or from what has a condition to an action that serves it.
 * @property {number} from
 * @property {number} to
 * @property {number | null} line The line of `from` that is served.
 * @property {number | null} rank A child's place under a `first` node, from 1.
 * @property {[number, number][]} points The route, ends included.
 */

/**
 * `POST /api/what-if` with a `Supposition` plans afresh at that moment, without and with the changes.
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
 * `POST /api/what-if/fields` with a `Supposition` gives one of these for each change, or null if it names no fact.
 * @typedef {{ fact: FactInfo, value: Value }} Field
 */

// `POST /api/command` takes a `Command`, when live.

/** @typedef {{ error: string }} Refusal The body of any answer whose status is not 200. POSTs are `application/json`. */

export {};
