// A list of conditions or effects. A simple one is a row of choices, and any other is text.

import { h } from "../core/dom.js";
import { dropdown, iconButton, withValue } from "../ui/widgets.js";
import { expressionInput } from "./completion.js";
import { addButton, isTuning, itemTools, labelled } from "./controls.js";
import { itemPath, listOf } from "./draft.js";
import { recall, remember } from "./place.js";
import { notes } from "./problems.js";
import { asRow, asText, conditions, effects, takesValue } from "./statements.js";
import { alikeIn, factsIn, objectsIn, subjectsIn } from "./vocabulary.js";

/**
 * @import { Field, Scope, Slot } from "./types.js"
 * @import { Grammar, Row } from "./statements.js"
 * @import { Term } from "./vocabulary.js"
 */

export const conditionRows = rows(conditions, subjectsIn, false);
export const plannedEffectRows = rows(effects(true), factsIn, true);
export const effectRows = rows(effects(false), factsIn, true);

/** @param {Grammar} grammar @param {(scope: Scope) => Term[]} termsIn @param {boolean} isOrdered @returns {Field["control"]} */
function rows(grammar, termsIn, isOrdered) {
  return (list, scope) => {
    const [texts, terms] = [listOf(list.value), termsIn(scope)];
    const found = texts.map((text) => asRow(String(text), grammar, terms));
    const clear = () => list.set(isTuning(list) ? [] : undefined);
    const shown = texts.map((written, index) => {
      const [text, path] = [String(written), itemPath(list, index)];
      // By its text, so that it goes with the row when that moves.
      const row = recall("as text", [...list.path, text]) ? null : found[index];
      const change = (/** @type {string} */ next) => {
        remember("as text", [...list.path, next], !row);
        list.set(texts.with(index, next));
      };
      const slot = { path, label: `${list.label} ${index + 1}`, value: text, set() {} };
      const id = JSON.stringify([list.path, index, row !== null]);
      const parts = row
        ? partControls({ grammar, terms, scope, slot, id }, row, (next) => change(asText(next)))
        : expressionInput(
            { id, value: text, change, scope },
            { ...labelled(slot), placeholder: "Type a name to see suggestions" },
          );
      const toggle = () => remember("as text", [...list.path, text], row !== null);
      const controls = h(
        ".statement",
        null,
        h(".parts", null, parts),
        iconButton("code", `Write ${slot.label} as text`, toggle, { "aria-pressed": !row, disabled: !found[index] }),
        itemTools(list, index, clear, isOrdered),
      );
      return h("li", null, controls, notes(path));
    });
    const add = () => {
      const term = terms.find((one) => !found.some((row) => row?.term === one)) ?? terms[0];
      list.set([...texts, term ? asText(usualParts(grammar, term, terms)) : ""]);
    };
    return [h("ul.statements", null, shown), addButton(grammar.noun, add, `Add to ${list.label}`)];
  };
}

/** @param {Grammar} grammar @param {Term} term @param {Term[]} terms @returns {Row} */
function usualParts(grammar, term, terms) {
  const { name: inventory } =
    terms.find((one) => one !== term && one.sort === term.sort && one.kind === term.kind) ?? term;
  const usual = { flag: "true", number: "1", choice: term.values[0], object: "none", place: "none", inventory };
  const value = usual[term.sort];
  return { term, sign: grammar.signs(term.sort)[0][0], value };
}

/**
 * @param {{ grammar: Grammar, terms: Term[], scope: Scope, slot: Slot, id: string }} row
 * @param {Row} parts
 * @param {(parts: Row) => void} change
 */
function partControls({ grammar, terms, scope, slot, id }, parts, change) {
  const { term, sign, value } = parts;
  const aria = (/** @type {string} */ part) => labelled({ ...slot, label: `${slot.label} ${part}` });
  const chooseTerm = (/** @type {string} */ name) => {
    const next = terms.find((one) => one.name === name) ?? term;
    const isAlike = next.sort === term.sort && next.sort !== "choice";
    change(isAlike ? { ...parts, term: next } : usualParts(grammar, next, terms));
  };
  const groups = [...new Set(terms.map(({ group }) => group))].map((label) => {
    const options = terms
      .filter(({ group }) => group === label)
      .map(({ name }) => h("option", { key: name, value: name }, name));
    return h("optgroup", { key: label, label }, options);
  });
  const setValue = (/** @type {string} */ next) => change({ ...parts, value: next });
  const chooseSign = (/** @type {string} */ next) => change({ term, sign: next, value: value || "1" });
  /** @type {Partial<Record<Term["sort"], string[]>>} */
  const listed = {
    flag: ["true", "false"],
    choice: [...term.values, ...alikeIn(term, scope)],
    object: objectsIn(scope),
  };
  const choices = listed[term.sort];
  const offered = [...new Set([...(choices ?? []), value])];
  return [
    h("select.subject", { ...aria("fact"), value: term.name, onchange: withValue(chooseTerm) }, groups),
    dropdown("", grammar.signs(term.sort), sign, chooseSign, {
      ...aria(grammar === conditions ? "comparison" : "change"),
      class: "sign",
    }),
    !takesValue(sign) && h("span.hint.truncate.operand", null, "as far as needed"),
    takesValue(sign) && choices && dropdown("", offered, value, setValue, { ...aria("value"), class: "operand" }),
    takesValue(sign) && !choices && expressionInput({ id, value, change: setValue, scope }, aria("value")),
  ];
}
