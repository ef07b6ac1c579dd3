// Motives, success rates and other numbers as small plots under the timeline.

import { goalColor } from "../core/colors.js";
import { h } from "../core/dom.js";
import { formatNumber } from "../core/format.js";

/** @typedef {import("../types.js").Plot} Plot */

const HEIGHT = 20;
const SORTS = { motive: "motive", success_rate: "success", number: "" };

/** Motives come first, then success rates. @param {Plot[]} plots */
export function sortPlots(plots) {
  const order = Object.keys(SORTS);
  return plots.toSorted((a, b) => order.indexOf(a.sort) - order.indexOf(b.sort));
}

/** A success rate is named `goals.NAME` or `actions.NAME`. @param {Plot} plot */
function subjectOf({ name, sort }) {
  if (sort !== "success_rate") return { name, isGoal: false };
  return { name: name.replace(/^(goals|actions)\./, ""), isGoal: name.startsWith("goals.") };
}

/** @param {Plot} plot @param {number | null} time */
export function plotLabel(plot, time) {
  const { sort, points } = plot;
  const { name, isGoal } = subjectOf(plot);
  const value = time === null ? null : valueAt(points, time);
  const text = value === null ? "–" : sort === "success_rate" ? `${Math.round(value * 100)}%` : formatNumber(value);
  return [
    h("span.truncate", { title: name }, name),
    h("span.hint.sort", null, isGoal ? "goal success" : SORTS[sort]),
    h("span.plot-value.number", null, text),
  ];
}

/** @param {[number, number][]} points @param {number} time */
function valueAt(points, time) {
  const index = points.findLastIndex(([at]) => at <= time);
  if (index < 0) return null;
  const [[fromTime, from], [toTime, to]] = [points[index], points[index + 1] ?? points[index]];
  return toTime > fromTime ? from + ((to - from) * (time - fromTime)) / (toTime - fromTime) : from;
}

/** @param {Plot} plot @param {import("./timeline.js").Axis} axis */
export function plotLine(plot, { x, width }) {
  const { points, min, max } = plot;
  if (points.length === 0) return null;
  const low = min ?? points.reduce((least, [, value]) => Math.min(least, value), 0);
  const high = max ?? points.reduce((most, [, value]) => Math.max(most, value), low);
  const y = (/** @type {number} */ value) => HEIGHT - 1.5 - ((value - low) / (high - low || 1)) * (HEIGHT - 4);
  const line = points.map(([time, value]) => `${x(time).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  const [left, right] = [x(points[0][0]), x(points[points.length - 1][0])].map((edge) => edge.toFixed(1));
  const { name, isGoal } = subjectOf(plot);
  return h(
    "svg",
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `Plot of ${name}`,
      style: { color: isGoal ? goalColor(name) : null },
    },
    h("polygon", { points: `${left},${HEIGHT} ${line} ${right},${HEIGHT}` }),
    h("polyline", { points: line }),
  );
}
