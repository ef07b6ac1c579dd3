// Plans, steps and messages along the timeline.

import { TONES } from "../answers/plan.js";
import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { callName, formatTime, goalName, inWords } from "../core/format.js";
import { keptRange } from "../core/time.js";

/** @typedef {import("./timeline.js").Axis} Axis */
/** @typedef {import("../types.js").PlanRecord} PlanRecord */
/**
 * @typedef {object} Bar
 * @property {number} start
 * @property {number | null} end
 * @property {string | null} goal
 * @property {string[]} labels From the fullest to the shortest.
 * @property {import("../types.js").StepRecord["status"]} status
 * @property {string | null} reason
 */

const CHARACTER_WIDTH = 6;
const LABEL_PADDING = 10;

/** @param {PlanRecord[]} plans @param {Axis} axis */
export function planBars(plans, axis) {
  const bars = plans.map((plan) => ({
    start: plan.started_at,
    end: plan.ended_at,
    goal: plan.goal,
    labels: [callName(goalName(plan), plan), goalName(plan)],
    status: plan.outcome ?? /** @type {const} */ ("running"),
    reason: plan.text,
  }));
  return drawBars(bars, axis);
}

/** @param {PlanRecord[]} plans @param {Axis} axis */
export function stepBars(plans, axis) {
  const bars = plans.flatMap((plan) =>
    plan.steps.flatMap((step, index) => {
      if (step.started_at === null) return waitBar(plan, index);
      const [start, end] = [step.started_at, step.ended_at];
      const labels = [callName(step.action, step), step.action];
      return [...waitBar(plan, index), { start, end, goal: plan.goal, labels, status: step.status, reason: step.text }];
    }),
  );
  return drawBars(bars, axis);
}

/** The time before a step in which a member waited for its partners. @param {PlanRecord} plan @param {number} index @returns {Bar[]} */
function waitBar({ team, steps, goal, started_at, ended_at }, index) {
  const step = steps[index];
  const start = index === 0 ? started_at : (steps[index - 1].ended_at ?? Infinity);
  const hasWaited = step.started_at === null ? Boolean(step.waiting) : step.started_at > start;
  if (!team || !hasWaited) return [];
  return [{ start, end: step.started_at ?? ended_at, goal, labels: ["waits"], status: "pending", reason: null }];
}

/** @param {Bar[]} bars @param {Axis} axis */
function drawBars(bars, { x, width }) {
  let covered = -Infinity;
  return bars.flatMap(({ start, end, goal, labels, status, reason }) => {
    const left = Math.max(x(start), 0);
    const right = Math.min(x(end ?? keptRange().end), width);
    // Bars that end in a pixel that is already painted would only add elements.
    if (right < left || right < covered + 1) return [];
    covered = right;
    const label = labels.find((text) => text.length * CHARACTER_WIDTH + LABEL_PADDING <= right - left);
    const times = end === null ? `since ${formatTime(start)}` : `${formatTime(start)} to ${formatTime(end)}`;
    const props = {
      key: start,
      class: status === "pending" ? "waiting" : x(end ?? 0) <= width ? TONES[status] : "",
      title: `${labels[0]}\n${times} s, ${inWords(status)}${reason ? `: ${reason}` : ""}`,
      style: {
        ...goalStyle(goal),
        left: `${left.toFixed(1)}px`,
        width: `${Math.max(right - left - 1, 1).toFixed(1)}px`,
      },
    };
    return [h(".bar", props, label && h("span.truncate", null, label))];
  });
}

/** @param {{ time: number, text: string }[]} messages @param {Axis} axis */
export function messageMarks(messages, { x, from, to, width }) {
  const inSight = messages.filter(({ time }) => time >= from && time <= to);
  return inSight.flatMap(({ time, text }, index) => {
    const room = (index + 1 < inSight.length ? x(inSight[index + 1].time) : width + 1) - x(time);
    if (room < 1) return [];
    const style = { left: `${x(time).toFixed(1)}px`, "max-width": `${Math.max(room - 4, 2).toFixed(1)}px` };
    return [h(".said.truncate", { key: time, title: `${formatTime(time)} s: ${text}`, style }, room > 56 && text)];
  });
}
