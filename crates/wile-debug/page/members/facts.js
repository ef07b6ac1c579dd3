// The facts of the selection and the shared ones, editable at the latest moment of a live game.

import { canEdit, command } from "../core/commands.js";
import { h, render } from "../core/dom.js";
import { formatValue } from "../core/format.js";
import { factInfo, selectedMember } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { valueField } from "../ui/value-field.js";
import { emptyState } from "../ui/widgets.js";

/** @typedef {import("../types.js").Member} Member */
/** @typedef {import("../types.js").Value} Value */

/** @param {HTMLElement} root */
export function mountFacts(root) {
  watch(["details", "selected", "domain", "time", "connection"], () => {
    const member = selectedMember();
    const own = Object.entries(state.details?.facts ?? {});
    const shared = Object.entries(state.details?.shared ?? {});
    const access = canEdit() ? "editable" : state.status?.live ? "read-only in the past" : "";
    render(
      root,
      h(".facts-head.row", null, h("h2.caption", null, "Facts"), h(".spacer"), h("span.hint", null, access)),
      h(
        ".facts-list.scroll",
        { key: state.selected },
        own.map(([name, value]) => factRow(member, name, value, state.details?.edits.facts)),
        shared.length > 0 && h("h3.caption", null, "Shared"),
        shared.map(([name, value]) => factRow(null, name, value, state.details?.edits.shared)),
        state.details && own.length + shared.length === 0 && emptyState(null, "No facts"),
      ),
    );
  });
}

/**
 * @param {Member | null} owner Null for a shared fact.
 * @param {string} name
 * @param {Value} value
 * @param {import("../types.js").Edits["facts"]} edits
 */
function factRow(owner, name, value, edits = {}) {
  const fact = factInfo(name, owner?.kind ?? null);
  const text = formatValue(value);
  /** @param {string} typed */
  const set = (typed) => {
    // A field that has the focus is not refreshed, and should now show what the game made of the edit.
    if (document.activeElement instanceof HTMLInputElement && document.activeElement.ariaLabel === name) {
      document.activeElement.blur();
    }
    command({ do: "set", owner: owner?.name ?? null, fact: name, value: typed });
  };
  const isUnset = value === null || value === false;
  return h(
    ".fact",
    { key: name, "data-fact": name },
    h("span.truncate", { title: name }, name),
    gauge(fact, value),
    canEdit()
      ? valueField(name, fact, text, set)
      : h("span.value.number.truncate", { class: isUnset ? "unset" : "", title: text }, text),
    Object.hasOwn(edits, name) && editNote(edits[name]),
  );
}

/** @param {[Value, Value]} edit */
function editNote([from, to]) {
  return h("p.edit-note", null, `edited after this tick: ${formatValue(from)} → ${formatValue(to)}`);
}

/** @param {import("../types.js").FactInfo | null} fact @param {Value} value */
function gauge(fact, value) {
  if (typeof value !== "number" || !fact || fact.min === null || fact.max === null || fact.max <= fact.min) return null;
  const share = (value - fact.min) / (fact.max - fact.min);
  return h("span.gauge", { title: `${fact.min} to ${fact.max}`, style: { "--share": `${Math.round(share * 100)}%` } });
}
