// What a decision passed over, grouped by goal.

import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { formatCount, inWords, matcher, targetNames } from "../core/format.js";
import { emptyState, RECONSTRUCTED, withCode } from "../ui/widgets.js";
import { choiceLabel } from "./plan.js";

/** @typedef {import("../types.js").Rejection} Rejection */
/** @typedef {{ goal: string, rejections: Rejection[], isChosen: boolean }} Group */

/** How many rows a long group shows until it is opened. */
const PREVIEW = 3;

/** Reasons that lost a fair contest, that wait on something, or that may be a fault. The rest are routine. */
const REASON_TONES = new Map([
  ["dearer", "info"],
  ["outbid", "info"],
  ["no_team", "warn"],
  ["claimed", "warn"],
  ["cooldown", "warn"],
  ["failed_lately", "warn"],
  ["abort_when", "warn"],
  ["unmet", "bad"],
  ["no_path", "bad"],
  ["gave_up", "bad"],
]);

/**
 * @param {import("../types.js").DecisionRecord} decision
 * @param {string | null} chosenGoal Its group comes first.
 * @param {string} [search]
 */
export function decisionView({ graph_path, rejected, unlisted, reconstructed }, chosenGoal, search = "") {
  const matches = matcher(search);
  /** @type {Map<string, Rejection[]>} */
  const groups = new Map();
  for (const rejection of rejected) {
    const { goal, action, option, reason, text } = rejection;
    if (!matches([goal, action, option, targetNames(rejection), reason, inWords(reason), text].join(" "))) continue;
    if (!groups.get(goal)?.push(rejection)) groups.set(goal, [rejection]);
  }
  const shown = [...groups]
    .map(([goal, rejections]) => ({ goal, rejections, isChosen: goal === chosenGoal }))
    .sort((a, b) => interest(b) - interest(a));
  return h(
    ".decision",
    null,
    reconstructed && h("p.note.reconstructed", null, RECONSTRUCTED),
    graph_path.length > 0 && graphPath(graph_path),
    shown.map((group) => goalGroup(group, search.trim() !== "")),
    shown.length === 0 && emptyState(null, rejected.length > 0 ? "Nothing matches" : "Nothing was passed over"),
    unlisted > 0 && h("p.hint.note", null, `Far candidates not listed: ${formatCount(unlisted)}.`),
  );
}

/** @param {string[]} path */
function graphPath(path) {
  const nodes = path.map((name) => h("li", null, name));
  const style = goalStyle(path[path.length - 1]);
  return h("ol.graph-path", { "aria-label": "Path through the behavior graph", style }, nodes);
}

/**
 * The chosen goal and its rivals say the most; a goal that was never looked at says the least.
 * @param {Group} group
 */
function interest({ isChosen, rejections }) {
  if (isChosen) return 4;
  const wasClose = rejections.some(({ reason }) => ["dearer", "outbid", "no_team"].includes(reason));
  if (wasClose || rejections.some(({ reason }) => REASON_TONES.get(reason) === "bad")) return 3;
  if (rejections.every(({ reason }) => reason === "outranked")) return -1;
  if (rejections.every(({ reason }) => reason === "graph")) return 0;
  return rejections.length === 1 ? 2 : 1;
}

/** @param {Group} group @param {boolean} isFiltered A search shows all that it finds. */
function goalGroup({ goal, rejections, isChosen }, isFiltered) {
  const [first] = rejections;
  const props = { key: goal, role: "group", "aria-label": goal, style: goalStyle(goal) };
  const name = h(".goal-name", null, h("span.dot"), h("span", null, goal));
  if (rejections.length === 1 && first.action === null && !isChosen) {
    return h(".rejected-goal.single", props, name, rejectionRow(first));
  }
  const shown = isFiltered || rejections.length <= PREVIEW + 1 ? rejections.length : PREVIEW;
  const rest = rejections.slice(shown);
  return h(
    ".rejected-goal",
    { ...props, class: isChosen ? "chosen" : "" },
    h(".row", null, name, isChosen && h("span.hint", null, "chosen, but not with")),
    rejections.slice(0, shown).map(rejectionRow),
    rest.length > 0 && h("details.more", null, h("summary.link", null, `${rest.length} more`), rest.map(rejectionRow)),
  );
}

/** @param {Rejection} rejection */
function rejectionRow(rejection) {
  const { action, option, reason, text } = rejection;
  const variant = [option, targetNames(rejection)].filter(Boolean).join(" → ");
  const subject = action !== null ? choiceLabel(action, rejection) : variant && h("span.choice-name", null, variant);
  const [first, ...others] = text.split("; ");
  const causes = [withCode(first), others.map((cause) => h("span.further-cause", null, withCode(cause)))];
  return h(
    ".rejection",
    null,
    h("p", null, subject && [subject, ": "], h("span.because", null, ...causes)),
    h("span.tag", { class: REASON_TONES.get(reason) }, inWords(reason)),
  );
}
