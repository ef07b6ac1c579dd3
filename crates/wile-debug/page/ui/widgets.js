// Small controls that every panel shares. css/controls.css styles them.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/dom.js").Props} Props */
/** @typedef {import("./icons.js").IconName} IconName */

/** @param {IconName} name @param {string} label @param {() => unknown} act @param {Props} [props] */
export function iconButton(name, label, act, props) {
  const onclick = () => void act();
  return h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(name));
}

/**
 * A row of buttons, of which one is pressed.
 * @template {string} T
 * @param {string} label
 * @param {[T, Child][]} choices Values and their captions.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segmented(label, choices, chosen, choose) {
  const buttons = choices.map(([value, caption]) =>
    h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, caption),
  );
  return h(".segmented", { role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {(string | [string, string])[]} choices Values, with captions where those differ.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @param {Props} [props]
 */
export function dropdown(label, choices, chosen, choose, props) {
  const options = choices.map((choice) => {
    const [value, caption] = typeof choice === "string" ? [choice, choice] : choice;
    return h("option", { key: value, value }, caption);
  });
  return h("select", { "aria-label": label, value: chosen, onchange: withValue(choose), ...props }, options);
}

/** @param {string} label @param {string} value @param {(value: string) => void} change @param {Props} [more] */
export function searchBox(label, value, change, more) {
  const props = { type: "search", "aria-label": label, placeholder: label, spellcheck: "false", value, ...more };
  return h("label.search", null, icon("search"), h("input", { ...props, oninput: withValue(change) }));
}

/** A button that opens a small panel. @param {IconName} name @param {Child} caption @param {Child[]} content */
export function menu(name, caption, ...content) {
  return h("details.menu", null, h("summary.button", null, icon(name), caption), h(".menu-panel", null, ...content));
}

/** @param {IconName | null} name @param {string} title @param {Child} [hint] */
export function emptyState(name, title, hint) {
  return h(".empty", { key: "empty" }, name && icon(name), h("strong", null, title), hint && h("p", null, hint));
}

export const RECONSTRUCTED = "The agent was not watched then, so this was worked out from the recorded world.";

export function reconstructedTag() {
  return h("span.tag.warn", { title: RECONSTRUCTED }, "reconstructed");
}

/** @param {string[]} edit A value as its tick left it, and as it was then set. */
export function editedTag([from, to]) {
  return h("span.tag.warn", { title: `Edited after this tick, from ${from} to ${to}` }, "edited");
}

/** Text in which what stands in `backticks` is set as code. @param {string} text */
export function withCode(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? h("code", null, part) : part));
}

/** Turns a taker of text into a listener for a field. @param {(value: string) => unknown} take */
export function withValue(take) {
  return (/** @type {Event} */ event) => void take(/** @type {HTMLInputElement} */ (event.target).value);
}

/**
 * The props of a field whose text counts only once it is entered or left. Escape puts `value` back.
 * @param {string} value
 * @param {(value: string) => unknown} commit
 */
export function committed(value, commit) {
  const onkeydown = (/** @type {KeyboardEvent} */ { key, target }) => {
    if (key !== "Escape" || !(target instanceof HTMLInputElement)) return;
    // A browser may take the blur for the end of an edit.
    const listener = target.onchange;
    Object.assign(target, { value, onchange: null }).blur();
    target.onchange = listener;
  };
  return { value, onchange: withValue(commit), onkeydown };
}

/** Turns an action into a listener for a form. @param {() => unknown} act */
export function onSubmit(act) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    act();
  };
}
