// The control for a `target`: kinds to choose from, or an expression that gives one object or place.

import { h } from "../core/dom.js";
import { iconButton } from "../ui/widgets.js";
import { formula, names } from "./controls.js";
import { listOf, namesAt } from "./draft.js";
import { recall, remember } from "./place.js";
import { locatedIn } from "./vocabulary.js";

/** The expression is what gives the target, so it cannot read one. */
const NO_SCOPE = { targets: null };

const choices = () => [...namesAt("kinds"), ...locatedIn(NO_SCOPE).map(({ name }) => name)];
const chips = names(choices, ["kinds", "facts"]);
const text = formula("Such as last_seen or position(foe)");

/** @type {import("./types.js").Field["control"]} */
export function targetControl(slot) {
  const chosen = listOf(slot.value).map(String);
  const fitsChips = chosen.length > 1 || chosen.every((name) => choices().includes(name));
  const isText = chosen.length <= 1 && (!fitsChips || Boolean(recall("as text", slot.path)));
  const toggle = () => remember("as text", slot.path, !isText);
  return h(
    ".statement",
    null,
    h(".parts", null, isText ? text({ ...slot, value: chosen[0] }, NO_SCOPE) : chips(slot, NO_SCOPE)),
    iconButton("code", `Write ${slot.label} as an expression`, toggle, {
      "aria-pressed": isText,
      disabled: chosen.length > 1 || !fitsChips,
    }),
  );
}
