// The fields of actions and goals, each with a hint in a designer's words.

import { choice, expression, flag, formula, names, number, withChance, words } from "./controls.js";
import { namesAt, valueAt } from "./draft.js";
import { furtherTargets } from "./further.js";
import { cards, chosenRows, field, fieldRows } from "./layout.js";
import { conditionRows, effectRows, plannedEffectRows } from "./rows.js";
import { targetControl } from "./targets.js";

/** @import { Field, Group, Scope } from "./types.js" */

/** @param {unknown} _ @param {Scope} scope */
const isAimed = (_, scope) => scope.targets !== null;
/** @param {any} owner */
const staysPut = (owner) => !owner.moves;
const seconds = (/** @type {string} */ placeholder) => number(placeholder, "seconds");
export const duration = (/** @type {string} */ placeholder) => withChance(expression(placeholder));
const hookRows = withChance(effectRows);
const deeds = () => namesAt("actions").filter((name) => !valueAt(["actions", name, "moves"]));

const target = field("target", "Kinds to choose from, or one object or place.", targetControl, staysPut);
const further = field(
  "with",
  "Further targets, such as a recipe. Expressions read each by its name.",
  furtherTargets,
  staysPut,
);
const within = field(
  "within",
  "How close it must get. It travels there by a move.",
  expression("Any distance"),
  isAimed,
);
const beyond = field("beyond", "How far away it must be. It gets away by a move.", expression("Any distance"), isAimed);
const byPath = field(
  "by_path",
  "Within is measured along the path, so nothing is used through a wall.",
  flag(false),
  isAimed,
);
const when = field("when", "Must be true already. The planner never works to make it so.", conditionRows);
const abortWhen = field("abort_when", "Any one of these ends the whole plan.", conditionRows);
const cooldown = field("cooldown", "Seconds until it can be planned again. A number or an expression.", duration("0"));
const enabled = field("enabled", "If false, it waits for the game to turn it on.", flag(true));

const SEARCH = [
  field("search_radius", "Targets farther than this are passed over.", expression("No limit"), isAimed),
  field("nearest", "Consider only so many of each kind.", number("All"), isAimed),
  field("arrived_when", "Counts as in range, such as having a clear shot.", conditionRows, isAimed),
];

const TASK = [field("when", "", conditionRows), field("effects", "", effectRows)];
/** `to` and `radius` exclude each other. @param {string} rival @returns {Field["applies"]} */
const raisesWithout = (rival) => (owner) => owner.raise !== undefined && owner[rival] === undefined;
const ANNOUNCEMENT = [
  field(
    "on",
    "The moment at which it is announced.",
    choice(() => ["planned", "approach", "start", "success", "failure"]),
  ),
  field("text", "What it says. A fact in braces, like {ammo}, is filled in.", words),
  field(
    "raise",
    "An event for other agents.",
    choice(() => namesAt("events"), "No event"),
  ),
  field(
    "to",
    "Who the event reaches.",
    choice(() => ["target"], "All others"),
    raisesWithout("radius"),
  ),
  field("radius", "The event is heard within this distance.", number("No limit"), raisesWithout("to")),
  field(
    "at",
    "The object or place where the event happens.",
    formula("Where the agent stands"),
    (owner) => owner.raise !== undefined,
  ),
];

export const announce = field(
  "announce",
  "What it says, and events that it raises.",
  cards("Announcement", (path, scope) => fieldRows(ANNOUNCEMENT, path, scope), { on: "start", text: "Here I go!" }),
);

/** @type {Group} */
const HOOKS = {
  title: "Hooks and announcements",
  fields: [
    field("on_start", "The planner does not see these changes.", hookRows),
    field("on_success", "Changes when it succeeds.", hookRows),
    field("on_failure", "Changes when it fails.", hookRows),
    field("on_end", "Changes on any end, even an interruption.", hookRows),
    announce,
  ],
};

/** @param {Group[]} groups @param {string[]} except */
export function fieldsOf(groups, ...except) {
  return groups.flatMap(({ fields }) => fields).filter(({ key }) => !except.includes(key));
}

/** @param {() => Field[]} fields @returns {Group} */
function options(fields) {
  const control = cards("Option", (path, scope) => chosenRows(fields(), path, scope));
  return {
    title: "Options",
    fields: [field("options", "Other ways to do it. One is used, and its cost is added.", control)],
  };
}

/** @type {Group[]} */
export const ACTION = [
  {
    title: "Planning",
    fields: [
      field(
        "moves",
        "A way to travel to the targets of other steps.",
        flag(false),
        (owner, scope) => !isAimed(owner, scope),
      ),
      target,
      within,
      byPath,
      beyond,
      further,
      when,
      field("requires", "The planner adds earlier steps to make these true.", conditionRows),
      field("keeps", "Planned like requires. If one turns false while it runs, the step is aborted.", conditionRows),
      field("effects", "What it changes when it succeeds.", plannedEffectRows),
      field(
        "advertises",
        "What it hopes for. The planner counts on these, but the game must bring them about.",
        plannedEffectRows,
      ),
      field("cost", "A number or an expression. The cheapest plan wins.", expression("1")),
    ],
  },
  {
    title: "Choosing a target",
    fields: [field("uses", "Any object that says how it is used can be the target.", flag(false), staysPut), ...SEARCH],
  },
  options(() => fieldsOf(ACTION, "options")),
  {
    title: "While it runs",
    fields: [
      field(
        "tasks",
        "Each run goes through these in order.",
        cards("Task", (path, scope) => fieldRows(TASK, path, scope)),
      ),
      field("while_running", "Changes for each second that it runs.", hookRows),
      field("repeat_while", "It runs again, with no new plan.", conditionRows, staysPut),
      field("max_runs", "The most runs in all.", number("No limit"), staysPut),
      field("interruptible", "If false, a better plan waits for the run to end.", flag(true)),
      field("outlives_target", "It goes on if its target is removed.", flag(false), isAimed),
    ],
  },
  {
    title: "Stopping and waiting",
    fields: [
      abortWhen,
      field("fail_when", "Any one of these fails the step.", conditionRows),
      field("timeout", "The step fails after so many seconds. A number or an expression.", duration("Never")),
      field("retry_after", "The wait after a failure. It doubles each time.", seconds("2")),
      cooldown,
      enabled,
    ],
  },
  HOOKS,
];

/** @type {Group[]} */
export const GOAL = [
  {
    title: "Planning",
    fields: [
      field("priority", "A number or an expression. The highest that has a plan wins.", expression("0")),
      field(
        "commitment",
        "Added to its priority while it runs, so that it is not given up lightly.",
        number("Not set"),
      ),
      target,
      further,
      when,
      field("wants", "What should be true in the end.", conditionRows),
      field("does", "The plan ends by doing one of these actions.", names(deeds, ["actions"])),
      within,
      byPath,
      beyond,
    ],
  },
  {
    title: "Choosing a target",
    fields: [
      field("cost", "Added to the plan's cost. It may differ by target.", expression("0")),
      field("score_multiplier", "Below 1 makes a target more attractive.", expression("1")),
      ...SEARCH,
    ],
  },
  options(() => fieldsOf(GOAL, "options", "priority", "commitment")),
  { title: "Stopping and waiting", fields: [abortWhen, cooldown, enabled] },
  HOOKS,
];

/** What plays an action in a scene, where there is no game. */
export const STAND_IN = [
  field("seconds", "How long a run takes. A number or an expression.", duration("1")),
  field("success", "The chance that a run succeeds, from 0 to 1.", number("1")),
  field("effects", "What the game would bring about, such as what the action advertises.", hookRows),
];
