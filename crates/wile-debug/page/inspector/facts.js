// Declaring facts and sensors, and giving facts their starting values.

import { h } from "../core/dom.js";
import { iconButton, segmented } from "../ui/widgets.js";
import { adder, choice, flag, names, number, startingPlace } from "./controls.js";
import { isHolder, listOf, namesAt, setValue, slotAt, valueAt } from "./draft.js";
import { startingEntries } from "./entries.js";
import { card, field, fieldRow } from "./layout.js";
import { nameAdder, nameInput, refusalNote, remove } from "./naming.js";
import { remember } from "./place.js";
import { notes } from "./problems.js";
import { change } from "./requests.js";
import { inFull, sortOf, SORTS } from "./vocabulary.js";

/**
 * @import { Field, Path } from "./types.js"
 * @import { Sort } from "./vocabulary.js"
 */

const NO_SCOPE = { targets: null };
const kinds = () => namesAt("kinds");
const SHAPE_KEYS = [
  "default",
  "per",
  "min",
  "max",
  "per_second",
  "values",
  "kind",
  "place",
  "claims",
  "reserves",
  "wraps",
];

/** @param {Sort[]} sorts */
function is(...sorts) {
  return (/** @type {any} */ fact) => sorts.includes(sortOf(fact));
}
const isAmount = is("number", "inventory");

/** @type {Field["control"]} */
function valueList(slot) {
  const values = listOf(slot.value);
  const chips = values.map((value, index) => {
    const drop = iconButton("close", `Remove ${value}`, () => slot.set(values.toSpliced(index, 1)));
    return h("span.chip", { key: value }, h("span.truncate", null, value), drop);
  });
  return h(
    ".chips",
    null,
    chips,
    nameAdder(slot.path, "Add a value", (value) => slot.set([...values, value])),
  );
}

const SHAPE = [
  field("values", "It is always one of these.", valueList, is("choice")),
  field("kind", "It points at one object of this kind, or at none.", choice(kinds), is("object")),
  field("per", "It holds one number for each object of this kind.", choice(kinds), is("inventory")),
];
const RANGE = [
  field("min", "The lowest that it can be.", number("No limit"), isAmount),
  field("max", "The highest that it can be.", number("No limit"), isAmount),
];
const PER_SECOND = field(
  "per_second",
  "Its steady drift, which makes it a motive, like hunger.",
  number("0"),
  is("number"),
);

const WRAPS = field(
  "wraps",
  "At its max it starts again from its min, as a clock does.",
  flag(false),
  (fact) => is("number")(fact) && fact.min !== undefined && fact.max !== undefined && !fact.reserves,
);
/** @param {(fact: any) => boolean} isCommon Whether more than one agent can take from it. */
const reserves = (isCommon) =>
  field(
    "reserves",
    "A plan books what it will take, so that others do not count on it.",
    flag(false),
    (fact) => isAmount(fact) && isCommon(fact) && !fact.wraps,
  );

const EXTRAS = {
  facts: [
    PER_SECOND,
    WRAPS,
    field("shared", "One value for everyone, in place of one for each agent.", flag(false)),
    reserves((fact) => Boolean(fact.shared)),
    field("claims", "The object stays claimed while this points at it.", flag(false), is("object")),
  ],
  kinds: [
    PER_SECOND,
    WRAPS,
    reserves((fact) => !fact.personal),
    field(
      "personal",
      "Each agent has its own belief about each object.",
      flag(false),
      (fact) => !is("inventory")(fact) && !fact.reserves,
    ),
  ],
  sensors: [
    field(
      "args",
      "The kinds of object that it is asked about, or a place.",
      names(() => [...new Set([...kinds(), "place"])], ["kinds"], { repeats: true }),
    ),
    field("every", "How long an agent keeps an answer.", number("0", "seconds")),
  ],
};

/** @param {any} declared @param {() => string[]} objects @returns {Field["control"]} */
function valueControl(declared, objects) {
  const values = () => listOf(declared?.values);
  return {
    flag: flag(),
    number: number("0"),
    choice: choice(values, "The first"),
    object: choice(objects),
    place: startingPlace(objects),
    inventory: startingEntries(String(declared?.per)),
  }[sortOf(declared)];
}

/** The fields of a fact, a kind's fact or a sensor. @param {Path} path */
export function factRows(path) {
  const declared = valueAt(path);
  const [fact, sort] = [inFull(declared), sortOf(declared)];
  const write = (/** @type {Record<string, unknown>} */ changes) => {
    const entries = Object.entries({ ...fact, ...changes }).filter(([, value]) => value !== undefined);
    const isShort = !isHolder(declared) && entries.length === 1 && entries[0][0] === "default";
    setValue(path, isShort ? entries[0][1] : Object.fromEntries(entries));
  };
  const changeSort = (/** @type {Sort} */ next) => {
    const start = {
      flag: { default: false },
      number: { default: 0 },
      choice: { values: [] },
      object: { kind: kinds()[0] ?? "" },
      place: { place: true },
      inventory: { per: kinds()[0] ?? "", min: 0, personal: undefined },
    };
    if (next !== sort) write({ ...Object.fromEntries(SHAPE_KEYS.map((key) => [key, undefined])), ...start[next] });
  };
  const all = /** @type {[Sort, string][]} */ (Object.entries(SORTS));
  const sorts = all.filter(([one]) => one !== "inventory" || path[0] !== "sensors");
  const fields = [
    field("type", "", () => segmented("Type", sorts, sort, changeSort)),
    ...SHAPE,
    field(
      "default",
      path[0] === "sensors" ? "The answer if the game gives none." : "What it starts as.",
      sort === "inventory" ? number("0") : valueControl(fact, () => ["none"]),
      is("flag", "number", "choice"),
    ),
    ...RANGE,
    ...EXTRAS[/** @type {keyof EXTRAS} */ (path[0])],
  ];
  const shown = fields.filter(({ key, applies }) => fact[key] !== undefined || (applies?.(fact, NO_SCOPE) ?? true));
  return shown.map((one) => {
    // With nothing else, the default is all that says that it is a number.
    const blank = one.key === "default" && sort === "number" ? 0 : undefined;
    const set = (/** @type {unknown} */ value) => write({ [one.key]: value ?? blank });
    return fieldRow(one, { path: [...path, one.key], label: one.label, value: fact[one.key], set }, NO_SCOPE);
  });
}

/** The facts that each object of a kind has. @type {Field["control"]} */
export function kindFacts({ path }) {
  const shown = namesAt(...path).map((name) => {
    const own = [...path, name];
    const head = [nameInput(own, "card-name"), iconButton("close", `Delete ${name}`, () => remove(own))];
    return card(`Fact ${name}`, own, head, [refusalNote(own), factRows(own)]);
  });
  const add = async (/** @type {string} */ name) =>
    remember("refusal", path, await change({ op: "create", path: [...path, name], value: false }));
  return [shown, nameAdder(path, "Add a fact", add, { isName: true }), refusalNote(path)];
}

/** Starting values that differ from the facts' own. @param {(owner: any) => Path[]} declarations @returns {Field["control"]} */
export function startingValues(declarations) {
  return (table) => {
    const facts = new Map(
      declarations(valueAt(table.path.slice(0, -1))).map((path) => [String(path.at(-1)), valueAt(path)]),
    );
    const members = () => ["none", ...(table.path[0] === "types" ? [] : [...namesAt("objects"), ...namesAt("agents")])];
    const given = namesAt(...table.path);
    const usual = (/** @type {string} */ name) => {
      const fact = inFull(facts.get(name));
      if (sortOf(fact) === "inventory") return {};
      return fact.default ?? listOf(fact.values)[0] ?? (["object", "place"].includes(sortOf(fact)) ? "none" : 0);
    };
    const rows = given.map((name) => {
      const slot = slotAt([...table.path, name], `Starting ${name}`);
      const set = (/** @type {unknown} */ value) => slot.set(value ?? usual(name));
      const control = valueControl(facts.get(name), members)({ ...slot, set }, NO_SCOPE);
      // Each entry has such a button of its own.
      const hasEntries = is("inventory")(facts.get(name)) && namesAt(...slot.path).length > 0;
      const drop = iconButton("close", `Remove starting ${name}`, () =>
        (given.length > 1 ? slot : table).set(undefined),
      );
      return h(
        "li",
        { key: name },
        h(".statement", null, h("code.subject.truncate", null, name), control, !hasEntries && drop),
        notes(slot.path),
      );
    });
    // Only a scene has places and items to start with.
    const canStart = (/** @type {string} */ name) =>
      table.path[0] !== "types" || !is("place", "inventory")(facts.get(name));
    const rest = [...facts.keys()].filter((name) => !given.includes(name) && canStart(name));
    return [
      h("ul.statements", null, rows),
      adder(`Add to ${table.label}`, "Fact", rest, (name) => setValue([...table.path, name], usual(name))),
    ];
  };
}
