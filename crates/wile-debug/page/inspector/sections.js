// Each sort of declaration: what it is for, what a new one starts as, and its form.

import { h } from "../core/dom.js";
import { state } from "../core/store.js";
import { iconButton } from "../ui/widgets.js";
import { ACTION, fieldsOf, GOAL, STAND_IN } from "./behavior-fields.js";
import { addButton, adder, choice, expression, formula, linkTo, number, point, withChance } from "./controls.js";
import { listOf, namesAt, setValue, slotAt, valueAt } from "./draft.js";
import { startingEntries } from "./entries.js";
import { factRows, kindFacts, startingValues } from "./facts.js";
import { graphRows } from "./graph-form.js";
import { kindOfAgent, kindOfType } from "./inheritance.js";
import { JOB } from "./jobs.js";
import { card, chosenRows, field, fieldRow, fieldRows, fold, groupFolds } from "./layout.js";
import { problemsWithin } from "./problems.js";
import { effectRows } from "./rows.js";
import { typeLists } from "./type-lists.js";
import { scopeOf } from "./vocabulary.js";

/**
 * @import { Field, Path } from "./types.js"
 * @typedef {object} Section
 * @property {string} key
 * @property {string} title
 * @property {string} noun
 * @property {import("../ui/icons.js").IconName} icon
 * @property {string} purpose
 * @property {string} example
 * @property {() => unknown} fresh
 * @property {(path: Path) => import("../core/dom.js").Child} form
 * @property {boolean} [isScenery] A game has its own, so only a scene shows it.
 */

const NO_SCOPE = { targets: null };
const isScene = () => state.status?.mode === "scene";
const all = (/** @type {string} */ section) => () => namesAt(section);
const form = (/** @type {Field[]} */ fields) => (/** @type {Path} */ path) => fieldRows(fields, path, NO_SCOPE);

const ownFacts = () =>
  namesAt("facts")
    .map((name) => ["facts", name])
    .filter((path) => !valueAt([...path, "shared"]));
const factsOfKind = (/** @type {any} */ kind) =>
  namesAt("kinds", kind, "facts").map((name) => ["kinds", kind, "facts", name]);
const agentFacts = (/** @type {any} */ kind) => [...ownFacts(), ...factsOfKind(kind)];

/** @param {Path} path */
function actionForm(path) {
  const [scope, standIn] = [scopeOf(valueAt(path)), ["stand_ins", path[1]]];
  const count = namesAt(...standIn).length;
  const isOpen = count > 0 || problemsWithin(standIn).length > 0;
  const playing = isScene() && fold("Stand-in", standIn, fieldRows(STAND_IN, standIn, scope), { count, isOpen });
  return [groupFolds(ACTION, path, scope), playing];
}

const ANSWER = field("answer", "What this scene answers in place of a game.", formula("The default"));

/** @param {Path} path */
function sensorForm(path) {
  const scope = { targets: null, args: listOf(valueAt([...path, "args"])).map(String), hasChance: true };
  return [factRows(path), isScene() && fieldRow(ANSWER, slotAt(["answers", path[1]], ANSWER.label), scope)];
}

/** A shared inventory has no `default`, so the scene fills it. @param {Path} path */
function factForm(path) {
  const { shared, per } = valueAt(path) ?? {};
  if (!isScene() || !shared || per === undefined) return [factRows(path)];
  const start = field("entries", "What it starts with in this scene.", startingEntries(String(per)));
  return [factRows(path), fieldRow(start, slotAt(["shared", path[1]], start.label), NO_SCOPE)];
}

const DERIVATION = field("expression", "It is worked out wherever its name is read. It has no target.", expression(""));

/** @param {Path} path */
function derivedForm(path) {
  const slot = slotAt(path, DERIVATION.label);
  // The declaration is its expression, so it must not go when that is erased.
  const set = (/** @type {unknown} */ value) => slot.set(value ?? "");
  return fieldRow(DERIVATION, { ...slot, set }, NO_SCOPE);
}

/** @type {Field["control"]} */
function useTable({ path, value, set }) {
  if (value === undefined) return addButton("Use", () => set({}));
  const head = [
    h("span.caption.spacer", null, "When used"),
    iconButton("close", "Remove the use", () => set(undefined)),
  ];
  return card(
    "Use",
    path,
    head,
    chosenRows(fieldsOf(ACTION, "target", "uses", "moves"), path, scopeOf(value, { targets: [String(path[1])] })),
  );
}

/** @param {"actions" | "goals"} section @returns {Field["control"]} */
function tunings(section) {
  const fields = fieldsOf(section === "actions" ? ACTION : GOAL);
  return ({ path, label }) => {
    const tuned = namesAt(...path);
    const shown = tuned.map((name) => {
      const [own, base] = [[...path, name], valueAt([section, name])];
      const head = [
        h("strong.spacer", null, linkTo(name, [section])),
        iconButton("close", `Stop tuning ${name}`, () => setValue(own, undefined)),
      ];
      return card(`Tuning of ${name}`, own, head, chosenRows(fields, own, scopeOf(valueAt(own), scopeOf(base)), base));
    });
    const rest = namesAt(section).filter((name) => !tuned.includes(name));
    return [
      shown,
      adder(`Add to ${label}`, section === "actions" ? "Action" : "Goal", rest, (name) =>
        setValue([...path, name], {}),
      ),
    ];
  };
}

const TYPE = [
  field("extends", "It inherits whatever it does not say itself.", choice(all("types"), "Nothing")),
  field("graph", "The node at which it starts to choose a goal.", choice(all("graph"), "None, or as inherited")),
  field("kind", "Makes its agents targets for others.", choice(all("kinds"), "None, or as inherited")),
  ...typeLists("goals"),
  ...typeLists("actions"),
  field(
    "facts",
    "What its agents start with.",
    startingValues((type) => agentFacts(kindOfType(type))),
  ),
];
const THINKING = [
  field("rethink_every", "The longest gap between looks for a better plan.", number("0.5", "seconds")),
  field("switch_margin", "How much better another plan must be: 0.05 is 5%.", number("0.05")),
  field("forget_every", "Resets what it has learned about success.", number("Never", "seconds")),
];
const TUNE = [
  { ...field("actions", "", tunings("actions")), label: "Tune actions" },
  {
    ...field("goals", "A tuned field replaces the usual one, for this type alone.", tunings("goals")),
    label: "Tune goals",
  },
];

/** @param {Path} path */
function typeForm(path) {
  const groups = [
    { title: "Abilities", fields: TYPE },
    { title: "Thinking", fields: THINKING },
  ];
  const [abilities, thinking] = groupFolds(groups, path, NO_SCOPE);
  return [abilities, groupFolds([{ title: "Tune", fields: TUNE }], [...path, "tune"], NO_SCOPE), thinking];
}

const KIND = [
  field("facts", "Each object of this kind has its own.", kindFacts),
  field("capacity", "How many agents may claim one at a time.", number("Any")),
  field("use", "What it offers to an action that uses objects.", useTable),
];
const POSITION = field("at", "Its position.", point);
const COPIES = [
  field("count", "How many copies there are.", number("1")),
  field("spread", "They are scattered within this distance.", number("0"), (owner) => owner.count !== undefined),
];
const AGENT = [
  field("type", "", choice(all("types"), "The only type")),
  POSITION,
  field("speed", "", number("1", "per second")),
  field("kind", "Makes it a target for others.", choice(all("kinds"), "None, or its type's")),
  field(
    "facts",
    "What it starts with.",
    startingValues((agent) => agentFacts(kindOfAgent(agent))),
  ),
  ...COPIES,
];
const OBJECT = [
  field("kind", "", choice(all("kinds"))),
  POSITION,
  field(
    "facts",
    "What it starts with.",
    startingValues(({ kind }) => factsOfKind(kind)),
  ),
  ...COPIES,
];
const EVENT = [
  field(
    "effects",
    "What changes for each agent that it reaches. They can read its source and place.",
    withChance(effectRows),
  ),
];

/** @type {Section[]} */
const SECTIONS = [
  {
    key: "goals",
    title: "Goals",
    noun: "goal",
    icon: "flag",
    purpose: "What an agent wants, and how badly.",
    example: "attack",
    fresh: () => ({}),
    form: (path) => groupFolds(GOAL, path, scopeOf(valueAt(path))),
  },
  {
    key: "actions",
    title: "Actions",
    noun: "action",
    icon: "running",
    purpose: "What an agent can do, and what that takes.",
    example: "shoot",
    fresh: () => ({}),
    form: actionForm,
  },
  {
    key: "jobs",
    title: "Jobs",
    noun: "job",
    icon: "team",
    purpose: "Work for the best-placed agents, each in a role.",
    example: "carry",
    fresh: () => ({ roles: { worker: { goal: namesAt("goals").at(-1) ?? "" } } }),
    form: (path) => groupFolds(JOB, path, { ...scopeOf(valueAt(path)), roles: namesAt(...path, "roles") }),
  },
  {
    key: "facts",
    title: "Facts",
    noun: "fact",
    icon: "tag",
    purpose: "What an agent has, feels or knows.",
    example: "ammo",
    fresh: () => false,
    form: factForm,
  },
  {
    key: "derived",
    title: "Derived",
    noun: "derived fact",
    icon: "code",
    purpose: "An expression that is read like a fact.",
    example: "night",
    fresh: () => "false",
    form: derivedForm,
  },
  {
    key: "kinds",
    title: "Kinds",
    noun: "kind",
    icon: "object",
    purpose: "A sort of thing that can be a target.",
    example: "enemy",
    fresh: () => ({}),
    form: form(KIND),
  },
  {
    key: "graph",
    title: "Nodes",
    noun: "node",
    icon: "tree",
    purpose: "Which goals come first, and when.",
    example: "combat",
    fresh: () => ({ first: [] }),
    form: graphRows,
  },
  {
    key: "types",
    title: "Types",
    noun: "type",
    icon: "layers",
    purpose: "A sort of agent, with its own abilities.",
    example: "archer",
    fresh: () => ({}),
    form: typeForm,
  },
  {
    key: "sensors",
    title: "Sensors",
    noun: "sensor",
    icon: "locate",
    purpose: "A question that the game answers.",
    example: "can_see",
    fresh: () => ({ default: false }),
    form: sensorForm,
  },
  {
    key: "events",
    title: "Events",
    noun: "event",
    icon: "bolt",
    purpose: "Something that agents hear about.",
    example: "gunshot",
    fresh: () => ({}),
    form: (path) => fieldRows(EVENT, path, { targets: null, isEvent: true }),
  },
  {
    key: "agents",
    title: "Agents",
    noun: "agent",
    icon: "agent",
    purpose: "Someone in this scene.",
    example: "guard",
    fresh: () => ({ type: namesAt("types")[0], at: [0, 0] }),
    form: form(AGENT),
    isScenery: true,
  },
  {
    key: "objects",
    title: "Objects",
    noun: "object",
    icon: "map",
    purpose: "Something in this scene.",
    example: "raider",
    fresh: () => ({ kind: namesAt("kinds")[0], at: [10, 0] }),
    form: form(OBJECT),
    isScenery: true,
  },
];

export function sections() {
  return SECTIONS.filter(({ isScenery }) => !isScenery || isScene());
}

/** The declaration whose form shows the field at `path`, if one does. @param {Path} path */
export function ownerOf([key, name]) {
  const isEntries = key === "shared" && valueAt(["facts", name, "per"]) !== undefined;
  const section = key === "stand_ins" ? "actions" : key === "answers" ? "sensors" : isEntries ? "facts" : String(key);
  const isShown = sections().some((one) => one.key === section) && valueAt([section, name]) !== undefined;
  return isShown ? [section, String(name)] : null;
}
