// A field that suits the type of a fact.

import { h } from "../core/dom.js";
import { state } from "../core/store.js";
import { committed, dropdown } from "./widgets.js";

/** Above this many objects, typing a name beats a list. */
const LONGEST_LIST = 200;

/**
 * @param {string} label
 * @param {import("../types.js").FactInfo | null} fact
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {import("../core/dom.js").Props} [more] For a field of text.
 */
export function valueField(label, fact, value, change, more) {
  const choices = fact && choicesFor(fact);
  if (choices) return dropdown(label, choices.includes(value) ? choices : [value, ...choices], value, change);
  const props = { "aria-label": label, spellcheck: "false", autocomplete: "off", ...committed(value, change), ...more };
  if (fact?.type === "place") return h("input", { ...props, title: "[x, y], the name of what stands there, or none" });
  return h("input", { ...props, inputmode: fact?.type === "number" ? "decimal" : null });
}

/** @param {import("../types.js").FactInfo} fact */
function choicesFor({ type, values, object_kind }) {
  if (type === "bool") return ["false", "true"];
  if (type === "enum") return values;
  if (type === "number" || type === "place") return null;
  const names = new Set(state.roster.filter((member) => member.kind === object_kind).map((member) => member.name));
  return names.size > LONGEST_LIST ? null : ["none", ...names];
}
