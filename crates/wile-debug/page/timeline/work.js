// The work of each tick against the budget, as a lane of the timeline.

import { h } from "../core/dom.js";
import { formatCount, formatTime } from "../core/format.js";
import { state } from "../core/store.js";
import { clamp } from "../core/time.js";
import { isOverBudget, shareLabel } from "./spikes.js";

/** @typedef {import("./timeline.js").Axis} Axis */
/** @typedef {import("../types.js").TickWork} TickWork */
/** @typedef {import("../types.js").WorkPlot} WorkPlot */

const HEIGHT = 44;
const HEADROOM = 4;
const THINNEST_BAR = 2;
const WIDEST_BAR = 8;
/** The playhead would hide a thinner one. */
const BAR_AT_PLAYHEAD = 7;
/** How many pixels from a spike the pointer may be. */
const REACH = 5;

/** The highest tick near a place on the axis. @param {number} pointer @param {Axis} axis */
export function spikeNear(pointer, axis) {
  if (!state.work) return null;
  const reach = Math.max(REACH, pixelsIn(state.work.pitch, axis) / 2);
  const near = inSight(state.work, axis).filter(({ time }) => Math.abs(axis.x(time) - pointer) <= reach);
  return near.length > 0 ? near.reduce((highest, tick) => (tick.units > highest.units ? tick : highest)) : null;
}

/** @param {number} seconds @param {Axis} axis */
function pixelsIn(seconds, { from, x }) {
  return x(from + seconds);
}

/** The answer for a new stretch of time comes after the axis has moved. @param {WorkPlot} plot @param {Axis} axis */
function inSight({ peaks }, { x, width }) {
  return peaks.filter(({ time }) => x(time) > -1 && x(time) < width + 1);
}

/** @param {Axis} axis @param {number | null} pointer Where on the lane it is. */
export function workLane(axis, pointer) {
  const now = state.world?.work;
  const hovered = pointer === null ? null : spikeNear(pointer, axis);
  const budget = now && (now.budget === null ? "no budget" : `budget ${formatCount(now.budget)}`);
  const worst = state.work && `worst ${formatCount(worstOf(inSight(state.work, axis)))}`;
  const label = h(
    ".lane-label",
    { title: "The units of work that each tick's rethinks took. Heights go by their square root." },
    h(".row", null, "Work", now && h("span.plot-value.number", { class: tone(now) }, formatCount(now.units))),
    h("span.hint.number.truncate", null, [budget, worst].filter(Boolean).join(" · ")),
  );
  return h(
    ".lane.work-lane",
    null,
    label,
    h(".track", { class: hovered ? "on-spike" : "" }, state.work && plot(state.work, axis, hovered)),
    hovered && tooltip(hovered, axis),
  );
}

/** @param {TickWork[]} ticks */
function worstOf(ticks) {
  return Math.max(0, ...ticks.map(({ units }) => units));
}

/** @param {TickWork} tick */
function tone(tick) {
  return isOverBudget(tick) ? "over" : "";
}

/** @param {WorkPlot} work @param {Axis} axis @param {TickWork | null} hovered */
function plot(work, axis, hovered) {
  const { x, width } = axis;
  const peaks = inSight(work, axis);
  const top = Math.max(worstOf(peaks), 1, ...work.budgets.map(([, budget]) => (budget ?? 0) * 1.5));
  // By the square root, a spike of a hundred times the usual leaves the budget and the rest in sight.
  const y = (/** @type {number} */ units) => HEIGHT - Math.max(Math.sqrt(units / top) * (HEIGHT - HEADROOM), 1);
  const pitch = pixelsIn(work.pitch, axis);
  // A peak may lie anywhere in its column, so thin bars overlap, or else they would leave stripes.
  const thickness = clamp(pitch < 3 ? pitch * 1.6 : pitch - 1, THINNEST_BAR, WIDEST_BAR);
  /** @param {string} name @param {TickWork[]} ticks */
  const bars = (name, ticks) => {
    const strokes = ticks.map(({ time, units }) => {
      const wide = time === state.time ? Math.max(thickness, BAR_AT_PLAYHEAD) : thickness;
      const left = clamp(x(time) - wide / 2, 0, width - wide);
      return `M${left.toFixed(1)},${HEIGHT}V${y(units).toFixed(1)}h${wide.toFixed(1)}V${HEIGHT}z`;
    });
    return ticks.length > 0 && h("path", { class: name, d: strokes.join("") });
  };
  const line = work.budgets.flatMap(([time, budget], index) => {
    const end = work.budgets[index + 1]?.[0] ?? axis.to;
    const [left, right] = [time, end].map((edge) => clamp(x(edge), 0, width).toFixed(1));
    return budget === null ? [] : [`M${left},${y(budget).toFixed(1)}H${right}`];
  });
  const within = peaks.filter((tick) => !isOverBudget(tick));
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": "Plot of work" },
    bars("within", within),
    bars("over", peaks.filter(isOverBudget)),
    line.length > 0 && h("path.budget", { d: line.join("") }),
    hovered && bars("hovered", [hovered]),
  );
}

/** @param {TickWork} tick @param {Axis} axis */
function tooltip(tick, { x, width }) {
  const { time, units, budget, shares } = tick;
  const rest = shares.reduce((left, share) => left - share.units, units);
  // It slides along with the bar, and so stays inside at both ends.
  const style = { left: `calc(var(--left) + ${x(time).toFixed(1)}px)`, translate: `${(-100 * x(time)) / width}%` };
  const over = budget !== null && units > budget && `${formatCount(units - budget)} over the budget`;
  return h(
    ".tooltip",
    { role: "tooltip", style },
    h(
      ".row",
      null,
      h("strong.number", null, `${formatCount(units)} ${units === 1 ? "unit" : "units"}`),
      h("span.hint.number", null, `at ${formatTime(time)} s`),
      over && h("span.tag.bad", null, over),
    ),
    shares.map((share) => h(".share", null, shareLabel(share))),
    rest > 0 && h(".share.hint.rest", null, "others", h("span.number.units", null, formatCount(rest))),
  );
}
