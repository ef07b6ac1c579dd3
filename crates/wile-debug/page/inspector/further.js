// The control for `with`: the further targets of an action or goal, each under its name.

import { h } from "../core/dom.js";
import { iconButton } from "../ui/widgets.js";
import { choice, expression, number } from "./controls.js";
import { editField, isHolder, namesAt, setValue, valueAt } from "./draft.js";
import { card, field, fieldRow } from "./layout.js";
import { asName, nameAdder, refusalNote } from "./naming.js";
import { remember } from "./place.js";
import { conditionRows } from "./rows.js";
import { typeableLine } from "./typing.js";

/** @import { Field, Path, Scope } from "./types.js" */

const MOST = 3;
const kinds = () => namesAt("kinds");
const radius = expression("No limit");

const FIELDS = [
  field("target", "", choice(kinds)),
  field("when", "It can read the target, this name and the earlier ones.", conditionRows),
  field("nearest", "", number("All")),
  field("search_radius", "", (slot) => radius(slot, { targets: null })),
];

/** A kind alone may stand for the table. @param {Path} path @param {Scope} scope */
function furtherRows(path, scope) {
  const declared = valueAt(path);
  const table = isHolder(declared) ? declared : { target: declared };
  return FIELDS.map((one) => {
    const set = (/** @type {unknown} */ value) => {
      if (isHolder(declared)) setValue([...path, one.key], value);
      else if (value !== undefined) setValue(path, one.key === "target" ? value : { ...table, [one.key]: value });
    };
    return fieldRow(one, { path: [...path, one.key], label: one.label, value: table[one.key], set }, scope);
  });
}

/** @type {Field["control"]} */
export function furtherTargets(slot, scope) {
  const [names, inScope] = [namesAt(...slot.path), Object.entries(scope.further ?? {})];
  /** @param {string} name */
  const isFree = (name) => {
    const isTaken = names.includes(name);
    remember("refusal", slot.path, isTaken ? `The name \`${name}\` is taken.` : null);
    return name !== "" && !isTaken;
  };
  const shown = names.map((name) => {
    const path = [...slot.path, name];
    const rename = (/** @type {string} */ typed) =>
      asName(typed) !== name && isFree(asName(typed)) && editField(path, { move_to: asName(typed) });
    const remove = () => (names.length > 1 ? setValue(path, undefined) : slot.set(undefined));
    const head = [
      h("input.card-name", { ...typeableLine(JSON.stringify(["name", path]), name, rename), "aria-label": "Name" }),
      iconButton("close", `Remove ${name}`, remove),
    ];
    const further = Object.fromEntries(inScope.slice(0, inScope.findIndex(([other]) => other === name) + 1));
    return card(`Further target ${name}`, path, head, furtherRows(path, { ...scope, further }));
  });
  const add = (/** @type {string} */ name) =>
    isFree(name) && setValue([...slot.path, name], kinds().includes(name) ? name : (kinds()[0] ?? ""));
  return [shown, names.length < MOST && nameAdder(slot.path, "Add a target", add), refusalNote(slot.path)];
}
