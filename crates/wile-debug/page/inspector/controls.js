// The controls for plain values. Each function here makes a `Field`'s `control`.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { dropdown, iconButton, segmented } from "../ui/widgets.js";
import { expressionInput } from "./completion.js";
import { editField, listOf, setValue, valueAt } from "./draft.js";
import { open } from "./place.js";
import { problemsWithin } from "./problems.js";
import { typeableLine } from "./typing.js";

/** @import { Field, Slot } from "./types.js" */

/** What was typed, as the file should have it. Text that should be a number is kept, so that its mistake shows. @param {string} text */
export function typedValue(text) {
  if (text.trim() === "") return undefined;
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text;
}

/** @param {Slot} slot */
export function labelled({ label, path }) {
  return { "aria-label": label, "aria-invalid": problemsWithin(path).length > 0 };
}

/** @param {Slot} slot @param {(text: string) => void} change @param {import("../core/dom.js").Props} [props] */
export function textInput(slot, change, props) {
  const id = JSON.stringify([slot.path, slot.label]);
  return h("input", { ...typeableLine(id, slot.value, change), ...labelled(slot), ...props });
}

/** @type {Field["control"]} */
export const words = (slot) => textInput(slot, (text) => slot.set(text || undefined), { class: "wide" });

/** @param {string} placeholder @param {string} [unit] @returns {Field["control"]} */
export function number(placeholder, unit) {
  return (slot) => {
    const input = textInput(slot, (text) => slot.set(typedValue(text)), {
      class: "short",
      inputmode: "decimal",
      placeholder,
    });
    return h(".row", null, input, unit && h("span.hint", null, unit));
  };
}

/** Text that is compiled. @param {string} placeholder @param {(text: string) => unknown} [read] @returns {Field["control"]} */
export function formula(placeholder, read = (text) => text.trim() || undefined) {
  return (slot, scope) => {
    const change = (/** @type {string} */ text) => slot.set(read(text));
    const value = Array.isArray(slot.value) ? `[${slot.value.join(", ")}]` : (slot.value ?? "");
    return expressionInput({ id: JSON.stringify(slot.path), value, change, scope }, { ...labelled(slot), placeholder });
  };
}

/** A number or an expression. @param {string} placeholder */
export function expression(placeholder) {
  return formula(placeholder, typedValue);
}

/** For a field that no plan reads, and so may use `random`. @param {Field["control"]} control @returns {Field["control"]} */
export function withChance(control) {
  return (slot, scope) => control(slot, { ...scope, hasChance: true });
}

/** Tuning must be able to say what is usual too, to undo what it inherits. @param {Slot} slot */
export function isTuning({ path }) {
  return path[0] === "types" && path[2] === "tune" && path.length === 6;
}

/** @param {boolean} [usual] Left out of the file. @returns {Field["control"]} */
export function flag(usual) {
  return (slot) => {
    const chosen = String(slot.value ?? usual ?? false);
    const choose = (/** @type {string} */ text) =>
      slot.set(text === String(usual) && !isTuning(slot) ? undefined : text === "true");
    return segmented(
      slot.label,
      [
        ["false", "false"],
        ["true", "true"],
      ],
      chosen,
      choose,
    );
  };
}

/** @param {() => string[]} choices @param {string} [nothing] The caption for no value, if that is allowed. @returns {Field["control"]} */
export function choice(choices, nothing) {
  return (slot) => {
    const chosen = String(slot.value ?? "");
    /** @type {[string, string][]} */
    const none = nothing || !chosen ? [["", nothing ?? "Choose…"]] : [];
    const all = [...none, ...new Set([...choices(), ...(chosen ? [chosen] : [])])];
    return dropdown(slot.label, all, chosen, (name) => slot.set(name || undefined), {
      ...labelled(slot),
      class: "medium",
    });
  };
}

/** @type {Field["control"]} */
export function point(slot) {
  const at = slot.value === undefined ? [0, 0] : listOf(slot.value);
  const axes = ["x", "y", "z"].slice(0, at.length).map((axis, index) => {
    const part = { ...slot, label: `${slot.label} ${axis}`, value: at[index] };
    const change = (/** @type {string} */ text) => slot.set(at.with(index, typedValue(text) ?? 0));
    return [h("span.hint", null, axis), textInput(part, change, { class: "short", inputmode: "decimal" })];
  });
  return h(".row", null, axes);
}

/** A starting place: a point, where a member starts, or none. @param {() => string[]} members With `none`. @returns {Field["control"]} */
export function startingPlace(members) {
  return (slot, scope) => {
    const isPoint = Array.isArray(slot.value);
    const chosen = isPoint ? "" : String(slot.value ?? "none");
    const named = [...new Set([...members(), chosen])].filter(Boolean);
    const choose = (/** @type {string} */ name) => slot.set(name || [0, 0]);
    const sort = dropdown(slot.label, [["", "A point"], ...named], chosen, choose, labelled(slot));
    return h(".row", null, sort, isPoint && point(slot, scope));
  };
}

/** @param {string} caption @param {() => unknown} act @param {import("../core/dom.js").Props} [props] */
export function textButton(caption, act, props) {
  return h("button.button", { type: "button", onclick: () => void act(), ...props }, caption);
}

/** @param {string} caption @param {() => unknown} act @param {string} [label] */
export function addButton(caption, act, label = `Add ${caption.toLowerCase()}`) {
  return h("button.add", { type: "button", "aria-label": label, onclick: () => void act() }, icon("plus"), caption);
}

/** @param {string} label @param {string} caption @param {(string | [string, string])[]} choices @param {(value: string) => void} add */
export function adder(label, caption, choices, add) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    const { value } = target;
    target.value = "";
    add(value);
  };
  const props = { key: "adder", class: "add", onchange, disabled: choices.length === 0 };
  return dropdown(label, [["", `+  ${caption}`], ...choices], "", add, props);
}

/** A name that leads to its declaration. @param {string} name @param {string[]} sections */
export function linkTo(name, sections) {
  const section = sections.find((one) => valueAt([one, name]) !== undefined);
  if (!section) return h("span.truncate", null, name);
  return h("button.truncate", { type: "button", title: `Open ${name}`, onclick: () => open(section, name) }, name);
}

/**
 * Some of the names that there are.
 * @param {() => string[]} choices
 * @param {string[]} sections Where they are declared.
 * @param {{ repeats?: boolean }} [options]
 * @returns {Field["control"]}
 */
export function names(choices, sections, { repeats } = {}) {
  return (slot) => {
    const chosen = listOf(slot.value).map(String);
    const set = (/** @type {string[]} */ list) => {
      const isLone = list.length === 1 && slot.value === undefined;
      slot.set(list.length === 0 && !isTuning(slot) ? undefined : isLone ? list[0] : list);
    };
    const rest = choices().filter((name) => repeats || !chosen.includes(name));
    const add = (/** @type {string} */ name) => set([...chosen, name]);
    return nameChips(slot.label, sections, chosen, rest, add, (index) => set(chosen.toSpliced(index, 1)));
  };
}

/**
 * @param {string} label @param {string[]} sections @param {string[]} chosen @param {string[]} rest
 * @param {(name: string) => void} add @param {(index: number) => void} remove
 */
export function nameChips(label, sections, chosen, rest, add, remove) {
  const chips = chosen.map((name, index) =>
    h(
      "span.chip",
      { key: name },
      linkTo(name, sections),
      iconButton("close", `Remove ${name} from ${label}`, () => remove(index)),
    ),
  );
  return h(".chips", null, chips, adder(`Add to ${label}`, "Add", rest, add));
}

/** Buttons that move or remove one item of a list. @param {Slot} list @param {number} index @param {() => void} clear Removes the only one. @param {boolean} isOrdered */
export function itemTools(list, index, clear, isOrdered) {
  const items = listOf(list.value);
  const name = `${list.label} ${index + 1}`;
  const move = (/** @type {number} */ to) => () => editField(list.path, { swap: [index, to] });
  const remove = () => (items.length > 1 ? setValue([...list.path, index], undefined) : clear());
  return h(
    ".tools",
    null,
    isOrdered &&
      items.length > 1 && [
        iconButton("up", `Move ${name} up`, move(index - 1), { disabled: index === 0 }),
        iconButton("down", `Move ${name} down`, move(index + 1), { disabled: index === items.length - 1 }),
      ],
    iconButton("close", `Remove ${name}`, remove),
  );
}
