// Two fresh decisions side by side: without the changes, and with them.

import { planCard } from "../answers/plan.js";
import { decisionView } from "../answers/rejections.js";
import { h } from "../core/dom.js";
import { callName, formatNumber, formatTime, goalName, inWords } from "../core/format.js";
import { emptyState, reconstructedTag } from "../ui/widgets.js";

/** @typedef {import("../types.js").Choice} Choice */
/** @typedef {import("../types.js").PlanRecord} PlanRecord */
/**
 * @typedef {import("../types.js").WhatIf & Question} Supposition
 * @typedef {{ agent: string, set: import("../types.js").Change[], raise: import("../types.js").SupposedEvent[] }} Question
 */

/** @param {Supposition} supposition */
export function comparison({ agent, time, set, raise, running, reconstructed, actual, supposed }) {
  const changes = [
    ...set.filter(({ value }) => value !== null).map(({ fact, value }) => `${fact} = ${value}`),
    ...raise.map(({ event, source, at }) =>
      [event, source && `from ${source}`, at && `at ${at}`].filter(Boolean).join(" "),
    ),
  ].join(", ");
  const reality = difference(running, actual.plan);
  return [
    h(
      "p.verdict",
      { role: "status" },
      h("strong", null, verdict(actual, supposed)),
      h("span.hint", null, ` Both are fresh decisions for ${agent} at ${formatTime(time)} s. `),
      reconstructed && reconstructedTag(),
    ),
    reality && h("p.reality", null, `${agent} ${reality}. Neither column is the running plan.`),
    h(".comparison", null, column("Fresh, unchanged", "", actual), column("Fresh, changed", changes, supposed)),
  ];
}

/** @param {PlanRecord} plan */
const aimOf = (plan) => callName(goalName(plan), plan);
/** @param {PlanRecord["steps"]} steps */
const callsOf = (steps) => steps.map((step) => callName(step.action, step)).join();

/** What the agent was really doing, if a fresh decision differs. @param {PlanRecord | null} running @param {PlanRecord | null} fresh */
function difference(running, fresh) {
  if (!running) return fresh && "really had no plan";
  const doing = `was really on ${aimOf(running)}, since ${formatTime(running.started_at)} s`;
  if (!fresh || aimOf(fresh) !== aimOf(running)) return doing;
  const ahead = running.steps.filter(({ status }) => status === "pending" || status === "running");
  return callsOf(ahead) !== callsOf(fresh.steps) && `${doing}, with other steps`;
}

/** @param {Choice} actual @param {Choice} supposed */
function verdict({ plan: was }, { plan: would }) {
  if (!would) return was ? "There would be no plan." : "There would still be no plan.";
  if (!was) return `There would be a plan: ${goalName(would)}.`;
  if (was.goal !== would.goal) return `${goalName(would)} would win instead of ${goalName(was)}.`;
  if (aimOf(was) !== aimOf(would) || callsOf(was.steps) !== callsOf(would.steps)) {
    return "The same goal would win, with another plan.";
  }
  if (was.score === would.score) return "The plan would be the same.";
  return `The same plan would score ${formatNumber(would.score)} instead of ${formatNumber(was.score)}.`;
}

/** @param {string} title @param {string} changes @param {Choice} choice */
function column(title, changes, { status, plan, decision }) {
  return h(
    "section.outcome",
    { "aria-label": title },
    h(".outcome-head.row", null, h("h3", null, title), h("code.truncate", { title: changes }, changes)),
    h(
      ".scroll",
      null,
      plan ? planCard(plan, null) : emptyState(null, "No plan", `The planner answered: ${inWords(status)}.`),
      h("h3.caption.note", null, "Why not"),
      decisionView({ ...decision, reconstructed: false }, plan?.goal ?? null),
    ),
  );
}
