// A plan: its goal and figures, and its steps as a tree.

import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { formatDuration, formatNumber, formatTime, goalName, inWords, targetNames } from "../core/format.js";
import { selectByName } from "../core/members.js";
import { state } from "../core/store.js";
import { icon } from "../ui/icons.js";
import { reconstructedTag, withCode } from "../ui/widgets.js";

/** @typedef {import("../types.js").PlanRecord} PlanRecord */
/** @typedef {import("../types.js").StepRecord} StepRecord */

/** @type {Record<StepRecord["status"], string>} */
export const TONES = {
  pending: "",
  skipped: "",
  carried_over: "",
  cancelled: "",
  running: "info",
  completed: "good",
  completed_early: "good",
  aborted: "warn",
  failed: "bad",
};

/** @type {Record<string, string>} */
const COLUMN_MEANINGS = {
  cost: "The planned cost",
  start: "When it started, in seconds",
  took: "How long it has run",
  "cost left": "The cost that remains",
};

/** @param {string} name @param {import("../core/format.js").Aimed} choice */
export function choiceLabel(name, choice) {
  const [{ option }, targets] = [choice, targetNames(choice)];
  const title = Object.entries(choice.with ?? {}).map(([key, object]) => `${key} is ${object}`);
  return h(
    "span.choice",
    null,
    h("span.choice-name", null, name, option !== null && `:${option}`),
    targets !== "" && h("span.choice-target", { title: title.join(", ") || null }, ` → ${targets}`),
  );
}

/** @param {PlanRecord} plan */
export function statusTag({ outcome }) {
  return h("span.tag", { class: TONES[outcome ?? "running"] }, inWords(outcome ?? "running"));
}

/** Its role, with a link to each partner. @param {PlanRecord} plan */
export function teamLine({ team }) {
  if (!team) return null;
  const partners = team.partners.map(([role, name], index) => [
    index === 0 ? ", with " : ", ",
    h("button.link", { type: "button", onclick: () => selectByName(name) }, name),
    ` as ${role}`,
  ]);
  const job = `${team.job}${team.target === null ? "" : ` → ${team.target}`}`;
  return h("p.team-line", null, icon("team"), h("span", null, h("b", null, team.role), ` in ${job}`, partners));
}

/** @param {PlanRecord} plan @param {boolean} isRunning */
export function planFigures(plan, isRunning) {
  /** @param {string} name @param {number} value */
  const figure = (name, value) => h("span", null, `${name} `, h("b.number", null, formatNumber(value)));
  return h(
    ".figures",
    null,
    state.details?.has_graph === false && figure("priority", plan.priority),
    figure("cost", plan.cost),
    figure("score", plan.score),
    isRunning && figure("cost left", plan.remaining_cost),
    isRunning && plan.remaining_cost_reconstructed && reconstructedTag(),
    !plan.optimal && h("span.tag.warn", { title: "The planner reached its work limit." }, "not optimal"),
  );
}

/**
 * @param {PlanRecord} plan
 * @param {number | null} now Null for a plan that never ran, which has no statuses or times.
 */
export function planCard(plan, now) {
  const age = now !== null && `since ${formatTime(plan.started_at)} · ${formatDuration(now - plan.started_at)}`;
  return h(
    ".plan",
    { style: goalStyle(plan.goal) },
    h(
      ".plan-head",
      null,
      h(".row", null, choiceLabel(goalName(plan), plan), h(".spacer"), age && h("span.hint.number", null, age)),
      teamLine(plan),
      planFigures(plan, now !== null),
    ),
    stepTree(plan, now),
  );
}

/**
 * Each step hangs under the one that it serves, and is numbered in running order.
 * @param {PlanRecord} plan
 * @param {number | null} now
 */
export function stepTree({ steps }, now) {
  if (steps.length === 0) return h("p.hint.note", null, "This plan has no steps.");
  /** @param {number | null} parent @returns {import("../core/dom.js").Child} */
  const branch = (parent) => {
    // Latest first, so that the whole tree reads upward from the first step to the goal.
    const children = [...steps.keys()].filter((index) => steps[index].parent === parent).reverse();
    const items = children.map((index) => h("li", { key: index }, stepRow(steps[index], index, now), branch(index)));
    return items.length > 0 && h("ul.steps", null, items);
  };
  const columns = now === null ? ["cost"] : ["start", "took", "cost left"];
  return h(
    ".step-tree",
    null,
    h(
      ".step-columns.caption",
      null,
      h("span.spacer", null, "step"),
      columns.map((name) => h("span.cell", { title: COLUMN_MEANINGS[name] }, name)),
    ),
    branch(null),
  );
}

/** @param {StepRecord} step @param {number} index @param {number | null} now */
function stepRow(step, index, now) {
  const status = now === null ? "pending" : step.status;
  const { started_at: start, ended_at: end } = step;
  const isOpen = status === "pending" || status === "running";
  const cells =
    now === null
      ? [formatNumber(step.cost)]
      : [
          start === null ? "–" : formatTime(start),
          start === null ? "–" : formatDuration((end ?? now) - start),
          isOpen ? formatNumber(step.remaining_cost) : "–",
        ];
  const remarks = [
    step.continued && "continued from the plan before",
    status === "carried_over" && "went on into the next plan",
    step.task && `task ${step.task}`,
    step.runs > 1 && `run ${step.runs}`,
    step.waiting,
    step.note,
    step.text,
  ];
  const remark = now === null ? "" : remarks.filter(Boolean).join(" · ");
  return h(
    ".step",
    { class: `${TONES[status]} ${now === null ? "" : status}`, title: `Planned cost ${formatNumber(step.cost)}` },
    h(
      ".step-line",
      null,
      icon(status === "completed_early" ? "completed" : status),
      h(
        "span.step-name",
        null,
        h("span.order.number", null, index + 1),
        choiceLabel(step.action, step),
        " ",
        now !== null && h("span.status", null, inWords(status)),
      ),
      cells.map((text) => h("span.cell.number", null, text)),
    ),
    remark !== "" && h("p.remark", null, withCode(remark)),
  );
}
