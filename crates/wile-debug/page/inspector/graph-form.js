// A node of the behavior graph, and its links.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { segmented } from "../ui/widgets.js";
import { adder, itemTools, linkTo } from "./controls.js";
import { editField, itemPath, listOf, namesAt, setValue, valueAt } from "./draft.js";
import { field, fieldRows } from "./layout.js";
import { notes } from "./problems.js";
import { conditionRows } from "./rows.js";

/** @import { Field, Path } from "./types.js" */

/** @param {string} node */
const modeOf = (node) => (valueAt(["graph", node, "cheapest"]) === undefined ? "first" : "cheapest");
/** @param {string} node @returns {string[]} */
const childrenOf = (node) => listOf(valueAt(["graph", node, modeOf(node)]));
/** @param {string} name */
const parentsOf = (name) => namesAt("graph").filter((node) => childrenOf(node).includes(name));

/** A link to one of these would make a cycle. @param {string} node */
function selfAndAncestors(node) {
  const found = new Set([node]);
  for (const one of found) parentsOf(one).forEach((parent) => found.add(parent));
  return found;
}

/** @type {Field["control"]} */
function childList(list) {
  const [node, children] = [String(list.path[1]), listOf(list.value)];
  const isRanked = modeOf(node) === "first";
  const rows = children.map((name, index) => {
    const isNode = valueAt(["graph", name]) !== undefined;
    const about = isNode ? `${modeOf(name)} of ${childrenOf(name).join(", ") || "nothing"}` : "goal";
    const link = h(
      ".child",
      null,
      icon(isNode ? "tree" : "flag"),
      linkTo(name, ["graph", "goals"]),
      h("span.hint.truncate", null, about),
    );
    const rank = isRanked && h("span.rank.number", null, index + 1);
    return h(
      "li",
      { key: name },
      h(
        ".statement",
        null,
        rank,
        link,
        itemTools(list, index, () => list.set([]), isRanked),
      ),
      notes(itemPath(list, index)),
    );
  });
  const barred = selfAndAncestors(node);
  const rest = [...namesAt("goals"), ...namesAt("graph")].filter(
    (name) => !barred.has(name) && !children.includes(name),
  );
  return [
    h("ul.statements", null, rows),
    adder("Add a child", "Goal or node", rest, (name) => list.set([...children, name])),
  ];
}

/** @param {Path} path */
export function graphRows(path) {
  const node = String(path[1]);
  const mode = modeOf(node);
  const changeMode = (/** @type {string} */ next) => {
    if (valueAt([...path, mode]) === undefined) setValue([...path, next], []);
    else if (next !== mode) editField([...path, mode], { move_to: next });
  };
  const users = namesAt("types").filter((type) => valueAt(["types", type, "graph"]) === node);
  const origins = [
    ...parentsOf(node).map((name) => linkTo(name, ["graph"])),
    ...users.map((name) => linkTo(name, ["types"])),
  ];
  const unreached = h("span.hint", null, "Nothing yet. Make it a type's graph, or another node's child.");
  const fields = [
    field("while", "Its children count only while these hold.", conditionRows),
    field("picks", "The first child with a plan, or the cheapest plan of any.", () =>
      segmented(
        "Picks",
        [
          ["first", "First"],
          ["cheapest", "Cheapest"],
        ],
        mode,
        changeMode,
      ),
    ),
    field(
      mode,
      mode === "first" ? "Its children. An earlier one interrupts a later one." : "Its children, all of one rank.",
      childList,
    ),
    field("reached_from", "", () =>
      h(".chips", null, origins.length > 0 ? origins.map((link) => h("span.chip", null, link)) : unreached),
    ),
  ];
  return fieldRows(fields, path, { targets: null });
}
