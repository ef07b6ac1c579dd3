// The control for the starting entries of an inventory, such as `{ ore = 2, coal = 1 }`.

import { h } from "../core/dom.js";
import { iconButton } from "../ui/widgets.js";
import { adder, linkTo, number } from "./controls.js";
import { isHolder, namesAt, slotAt, valueAt } from "./draft.js";
import { kindOfAgent } from "./inheritance.js";

/** The most copies of one group that are offered. */
const MOST_COPIES = 200;
const amount = number("0");

/** The copies of a group are `NAME_1` and so on. @param {string} kind */
function membersOf(kind) {
  return ["objects", "agents"].flatMap((section) =>
    namesAt(section).flatMap((name) => {
      const member = valueAt([section, name]) ?? {};
      if ((section === "agents" ? kindOfAgent(member) : member.kind) !== kind) return [];
      if (member.count === undefined) return [name];
      return Array.from({ length: Math.min(member.count, MOST_COPIES) }, (_, index) => `${name}_${index + 1}`);
    }),
  );
}

/** @param {string} kind That of the items. @returns {import("./types.js").Field["control"]} */
export function startingEntries(kind) {
  return (table, scope) => {
    const given = namesAt(...table.path);
    const rows = given.map((item) => {
      const slot = slotAt([...table.path, item], `${table.label} ${item}`);
      return h(
        "li.statement",
        { key: item },
        h("code.subject.truncate", null, linkTo(item, ["objects", "agents"])),
        amount({ ...slot, set: (value) => slot.set(value ?? 0) }, scope),
        iconButton("close", `Remove ${item} from ${table.label}`, () => slot.set(undefined)),
      );
    });
    const add = (/** @type {string} */ item) =>
      isHolder(table.value) ? slotAt([...table.path, item], item).set(1) : table.set({ [item]: 1 });
    const rest = membersOf(kind).filter((item) => !given.includes(item));
    return h(
      ".starting-entries",
      null,
      h("ul.statements", null, rows),
      adder(`Add to ${table.label}`, kind, rest, add),
    );
  };
}
