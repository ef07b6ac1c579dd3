// The facts of the selection and the shared ones, editable at the latest moment of a live game.

import { canEdit, command } from "../core/commands.js";
import { h, render } from "../core/dom.js";
import { formatValue } from "../core/format.js";
import { factInfo, namesOfKind, selectedMember } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { valueField } from "../ui/value-field.js";
import { dropdown, emptyState, iconButton } from "../ui/widgets.js";
import { bookedNote, bookingRow, derivedRow } from "./goods.js";

/** @typedef {import("../types.js").Member} Member */
/** @typedef {import("../types.js").Value} Value */

/** The inventory to which an item is being added, with its owner's id. @type {string | null} */
let addingTo = null;
let redraw = () => {};

/** @param {HTMLElement} root */
export function mountFacts(root) {
  redraw = watch(["details", "selected", "domain", "time", "connection"], () => {
    const [member, { details }] = [selectedMember(), state];
    const [own, shared] = member && details ? [rowsOf(member, details), rowsOf(null, details)] : [[], []];
    const booked = details?.holdings.bookings.filter(({ agent }) => agent === member?.name) ?? [];
    const access = canEdit() ? "editable" : state.status?.live ? "read-only in the past" : "";
    render(
      root,
      h(".facts-head.row", null, h("h2.caption", null, "Facts"), h(".spacer"), h("span.hint", null, access)),
      h(
        ".facts-list.scroll",
        { key: state.selected },
        own,
        booked.length > 0 && h("h3.caption", null, "Has booked"),
        booked.map(bookingRow),
        shared.length > 0 && h("h3.caption", null, "Shared"),
        shared,
        details && own.length + booked.length + shared.length === 0 && emptyState(null, "No facts"),
      ),
    );
  });
}

/** @param {Member | null} owner Null for the shared ones. @param {import("../types.js").Details} details */
function rowsOf(owner, details) {
  const isShared = owner === null;
  const group = isShared ? "shared" : "facts";
  const { inventories, derived } = details.holdings;
  const edits = new Map(Object.entries(details.edits[group]));
  return [
    ...Object.entries(details[group]).map(([name, value]) => factRow(owner, name, null, value, edits.get(name))),
    ...derived.filter(({ fact }) => fact.shared === isShared).map(derivedRow),
    ...inventories.filter(({ shared }) => shared === isShared).map((one) => inventoryRows(owner, one)),
  ];
}

/** @param {Member | null} owner @param {import("../generated.js").Inventory} inventory */
function inventoryRows(owner, { name, entries }) {
  const id = JSON.stringify([owner && state.selected, name]);
  const isAdding = canEdit() && addingTo === id;
  /** @param {string | null} next */
  const startAdding = (next) => {
    addingTo = next;
    redraw();
  };
  const itemList = () => {
    const rest = namesOfKind(factInfo(name, owner?.kind ?? null)?.per ?? null).filter(
      (item) => !entries.some((entry) => entry.item === item && entry.amount !== 0),
    );
    const add = (/** @type {string} */ item) => {
      startAdding(null);
      command({ do: "set", owner: owner?.name ?? null, fact: name, item, value: "1" });
    };
    const ref = (/** @type {HTMLElement} */ element) => element.focus();
    return dropdown(`Item to add to ${name}`, [["", "Add one of…"], ...rest.sort()], "", add, { ref });
  };
  const toggle = () => startAdding(isAdding ? null : id);
  return h(
    ".inventory",
    { key: `${name}[]`, role: "group", "aria-label": name },
    h(
      ".fact",
      null,
      h("span.truncate", { title: name }, name),
      entries.length === 0 && h("span.value.unset", null, "empty"),
      canEdit() && iconButton(isAdding ? "close" : "plus", `Add to ${name}`, toggle, { "aria-expanded": isAdding }),
    ),
    h(
      ".entries",
      null,
      entries.map(({ item, amount, edit }) => factRow(owner, name, item, amount, edit)),
      isAdding && itemList(),
    ),
  );
}

/**
 * @param {Member | null} owner Null for a shared fact.
 * @param {string} name
 * @param {string | null} item For an entry of an inventory.
 * @param {Value} value
 * @param {[Value, Value] | null} [edit]
 */
function factRow(owner, name, item, value, edit) {
  const fact = factInfo(name, owner?.kind ?? null);
  const [label, text] = [item === null ? name : `${name}[${item}]`, formatValue(value)];
  /** @param {string} typed */
  const set = (typed) => {
    // A field that has the focus is not refreshed, and should now show what the game made of the edit.
    if (document.activeElement instanceof HTMLInputElement && document.activeElement.ariaLabel === label) {
      document.activeElement.blur();
    }
    command({ do: "set", owner: owner?.name ?? null, fact: name, item, value: typed });
  };
  const bookings = (state.details?.holdings.bookings ?? []).filter(
    (booking) => booking.owner === (owner?.name ?? null) && booking.fact === name && booking.item === item,
  );
  const isUnset = value === null || value === false;
  return h(
    ".fact",
    { key: label, "data-fact": label },
    h("span.truncate", { title: label }, item ?? name),
    gauge(fact, value),
    canEdit()
      ? valueField(label, fact, text, set)
      : h("span.value.number.truncate", { class: isUnset ? "unset" : "", title: text }, text),
    bookedNote(bookings),
    edit && editNote(edit),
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
