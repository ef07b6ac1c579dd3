// How fields are laid out: in rows with labels, in groups that fold, and in cards.

import { h } from "../core/dom.js";
import { inWords } from "../core/format.js";
import { icon } from "../ui/icons.js";
import { iconButton } from "../ui/widgets.js";
import { addButton, adder, itemTools, textInput } from "./controls.js";
import { itemPath, listOf, slotAt, valueAt } from "./draft.js";
import { recall, remember } from "./place.js";
import { notes, problemsWithin } from "./problems.js";
import { scopeOf } from "./vocabulary.js";

/**
 * @import { Child } from "../core/dom.js"
 * @import { Field, Group, Path, Scope, Slot } from "./types.js"
 */

/**
 * Its label is its key, so that the page, the file and the error messages use one word.
 * @param {string} key @param {string} help @param {Field["control"]} control @param {Field["applies"]} [applies]
 * @returns {Field}
 */
export function field(key, help, control, applies) {
  return { key, label: inWords(key[0].toUpperCase() + key.slice(1)), help, control, applies };
}

/** @param {Field} field @param {Slot} slot @param {Scope} scope @param {Child} [tool] */
export function fieldRow({ key, label, help, control }, slot, scope, tool) {
  const controls = control(slot, scope);
  return h(
    ".field",
    { key, role: "group", "aria-label": `${label} field` },
    h(".field-label", null, h("span", null, label), tool),
    h(".field-body", null, controls, notes(slot.path), help && h("p.help", null, help)),
  );
}

/** @param {Field[]} fields @param {Path} path @param {Scope} scope */
export function fieldRows(fields, path, scope) {
  const owner = valueAt(path) ?? {};
  const shown = fields.filter(({ key, applies }) => owner[key] !== undefined || (applies?.(owner, scope) ?? true));
  return shown.map((one) => fieldRow(one, slotAt([...path, one.key], one.label), scope));
}

/** @param {string} title @param {Path} path @param {Child} content @param {{ count: number, isOpen: boolean }} start */
export function fold(title, path, content, { count, isOpen }) {
  // Once open it stays so, even when its last value goes.
  if (isOpen && recall(title, path) === undefined) remember(title, path, true);
  const isShown = recall(title, path) ?? false;
  const toggle = { type: "button", "aria-expanded": isShown, onclick: () => remember(title, path, !isShown) };
  const badge = !isShown && count > 0 && h("span.tag", { "aria-hidden": true }, count);
  return h(
    "section.fold",
    { key: title },
    h("button.fold-head", toggle, icon("stepForward"), h("span.caption", null, title), badge),
    isShown && content,
  );
}

/** The first group starts open, and so does any that has a value. @param {Group[]} groups @param {Path} path @param {Scope} scope */
export function groupFolds(groups, path, scope) {
  return groups.map(({ title, fields }, index) => {
    const paths = fields.map(({ key }) => [...path, key]);
    const count = paths.filter((one) => valueAt(one) !== undefined).length;
    if (paths.some((one) => problemsWithin(one).length > 0) && !recall(title, path)) remember(title, path, true);
    const rows = fieldRows(fields, path, scope);
    return rows.length > 0 && fold(title, path, rows, { count, isOpen: index === 0 || count > 0 });
  });
}

/**
 * Only the fields that are given, and a menu of the rest.
 * @param {Field[]} fields @param {Path} path @param {Scope} scope
 * @param {any} [base] What a field starts as when it is added.
 */
export function chosenRows(fields, path, scope, base) {
  const isShown = (/** @type {Field} */ { key }) =>
    valueAt([...path, key]) !== undefined || recall("shown", [...path, key]);
  const rows = fields.filter(isShown).map((one) => {
    const slot = slotAt([...path, one.key], one.label);
    const set = (/** @type {unknown} */ value, isKept = true) => {
      remember("shown", slot.path, isKept);
      slot.set(value);
    };
    return fieldRow(
      one,
      { ...slot, set },
      scope,
      iconButton("close", `Leave out ${one.label}`, () => set(undefined, false)),
    );
  });
  const add = (/** @type {string} */ key) => {
    remember("shown", [...path, key], true);
    if (base?.[key] !== undefined) slotAt([...path, key], key).set(base[key]);
  };
  const rest = fields
    .filter((one) => !isShown(one))
    .map(({ key, label }) => /** @type {[string, string]} */ ([key, label]));
  return [rows, h(".card-foot", null, adder("Add a field", "Field", rest, add))];
}

/** @param {Child} sign @param {string} noun @param {Child} name @param {Child[]} tools */
export function sheetHead(sign, noun, name, ...tools) {
  const title = h(".spacer", null, h("p.caption", null, noun), name);
  return h(".sheet-head", null, h(".sheet-sign", null, sign), title, tools);
}

/** @param {string} label @param {Path} path @param {Child} head @param {Child} body */
export function card(label, path, head, body) {
  return h(".card", { key: label, role: "group", "aria-label": label }, h(".card-head", null, head), notes(path), body);
}

/**
 * A list of tables, such as options or tasks.
 * @param {string} noun
 * @param {(path: Path, scope: Scope) => Child} body
 * @param {object} [fresh] What a new one starts as. Without it they have names.
 * @returns {Field["control"]}
 */
export function cards(noun, body, fresh) {
  return (list, scope) => {
    const items = listOf(list.value);
    const shown = items.map((item, index) => {
      const [path, label] = [itemPath(list, index), `${noun} ${index + 1}`];
      const name = slotAt([...path, "name"], "Name");
      const head = [
        h("span.caption", null, label),
        fresh ? h(".spacer", null) : textInput(name, name.set, { class: "card-name" }),
        itemTools({ ...list, label: noun }, index, () => list.set(undefined), true),
      ];
      return card(label, path, head, body(path, scopeOf(item, scope)));
    });
    const add = () => {
      const names = [...items, null].map((_, index) => `${noun.toLowerCase()}_${index + 1}`);
      list.set([...items, fresh ?? { name: names.findLast((name) => !items.some((item) => item?.name === name)) }]);
    };
    return [shown, addButton(noun, add)];
  };
}
