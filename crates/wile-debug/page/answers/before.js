// Earlier plans, each of which opens to its final steps and its own rejections.

import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { formatDuration, formatTime, goalName } from "../core/format.js";
import { scrub } from "../core/time.js";
import { icon } from "../ui/icons.js";
import { emptyState, withCode } from "../ui/widgets.js";
import { choiceLabel, planFigures, statusTag, stepTree, teamLine } from "./plan.js";
import { decisionView } from "./rejections.js";

/** @typedef {import("../types.js").PlanRecord} PlanRecord */

/** Only open plans are drawn in full. @type {Set<string>} */
const opened = new Set();

/** @param {import("../types.js").Explanation} explanation @param {() => void} redraw */
export function earlierPlans({ agent, before }, redraw) {
  if (before.length === 0) return emptyState(null, "No earlier plans", "Plans appear here as they end.");
  return before.map((plan) => {
    const key = JSON.stringify([agent, plan.started_at, plan.ended_at, plan.goal, plan.target, plan.with]);
    const isOpen = opened.has(key);
    const toggle = () => {
      if (!opened.delete(key)) opened.add(key);
      redraw();
    };
    return h(
      ".earlier",
      { key, style: goalStyle(plan.goal) },
      h("button.earlier-head", { "aria-expanded": isOpen, onclick: toggle }, summary(plan)),
      isOpen && fullRecord(plan),
    );
  });
}

/** @param {PlanRecord} plan */
function summary(plan) {
  return [
    icon("stepForward"),
    h("span.dot"),
    h("span.spacer.truncate", null, choiceLabel(goalName(plan), plan)),
    statusTag(plan),
    h("span.cell.number", { title: "Started" }, formatTime(plan.started_at)),
    h("span.cell.number", { title: "Took" }, formatDuration((plan.ended_at ?? plan.started_at) - plan.started_at)),
  ];
}

/** @param {PlanRecord} plan */
function fullRecord(plan) {
  const goToStart = h("button.link", { onclick: () => scrub(plan.started_at) }, "Go to its start");
  return h(
    ".earlier-body",
    null,
    plan.text && h("p.note", null, h("span.hint", null, "Ended: "), withCode(plan.text)),
    plan.team && h(".note", null, teamLine(plan)),
    h(".row.note", null, planFigures(plan, false), h(".spacer"), goToStart),
    stepTree(plan, plan.ended_at ?? plan.started_at),
    h("h3.caption.note", null, "Why not"),
    plan.decision ? decisionView(plan.decision, plan.goal) : h("p.hint.note", null, "No decision is on record."),
  );
}
