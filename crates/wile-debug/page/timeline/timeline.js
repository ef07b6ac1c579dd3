// The work of each tick, and the selected agent's plans, steps, words and plots over time, with a playhead to scrub.

import { h, render } from "../core/dom.js";
import { formatTime, roundStep } from "../core/format.js";
import { selectByName, selectedAgent } from "../core/members.js";
import { state, update, watch } from "../core/store.js";
import { clamp, keptRange, moment, scrub, TICK, visibleRange, zoomTimeline } from "../core/time.js";
import { followPress, pointIn, wheelZoom } from "../ui/gestures.js";
import { emptyState } from "../ui/widgets.js";
import { messageMarks, planBars, stepBars } from "./bars.js";
import { plotLabel, plotLine, sortPlots } from "./plots.js";
import { goToSpike } from "./spikes.js";
import { spikeNear, workLane } from "./work.js";

/** @typedef {{ from: number, to: number, width: number, x: (time: number) => number }} Axis */
/** @typedef {import("../core/dom.js").Child} Child */

const PIXELS_PER_MARK = 70;
/** @type {(keyof import("../core/store.js").State)[]} */
const INPUTS = ["timeline", "work", "world", "status", "time", "span", "spanEnd", "selected", "domain", "refusals"];

/** @param {HTMLElement} root */
export function mountTimeline(root) {
  /** @type {HTMLElement | undefined} */
  let ruler;
  /** Where the pointer is along the lane of work. @type {number | null} */
  let pointer = null;

  /** @returns {Axis} */
  const axis = () => {
    const { from, to, span } = visibleRange();
    const width = ruler?.clientWidth || 1;
    return { from, to, width, x: (time) => ((time - from) / span) * width };
  };
  /** @param {{ x: number }} point */
  const timeAt = ({ x }) => {
    const { from, to, width } = axis();
    return from + clamp(x / width, 0, 1) * (to - from);
  };
  /** @param {number} pixels */
  const slide = (pixels) => {
    const { from, to, width } = axis();
    update({ spanEnd: to + (pixels / width) * (to - from) });
  };
  /** @param {Event} event */
  const isOnTrack = ({ target }) => target instanceof Element && target.closest(".track") !== null;
  /** @param {Event} event */
  const isOnWork = ({ target }) => target instanceof Element && target.closest(".work-lane .track") !== null;
  /** @param {PointerEvent} event */
  const hover = (event) => {
    const before = pointer;
    pointer = ruler && event.buttons === 0 && isOnWork(event) ? pointIn(event, ruler).x : null;
    if (pointer !== before) redraw();
  };

  root.addEventListener("pointermove", hover);
  root.addEventListener("pointerleave", hover);
  root.addEventListener("pointerdown", (event) => {
    if (!ruler || !isOnTrack(event)) return;
    const { time, spanEnd } = state;
    const cancel = () => update({ time, spanEnd });
    if (event.button === 1 || event.shiftKey) {
      return followPress(event, ruler, { drag: (_, { x }) => slide(-x), cancel });
    }
    if (event.button !== 0) return;
    const scrubTo = (/** @type {{ x: number }} */ point) => scrub(Math.round(timeAt(point) / TICK) * TICK);
    const spike = isOnWork(event) && spikeNear(pointIn(event, ruler).x, axis());
    if (spike) return followPress(event, ruler, { drag: scrubTo, cancel, click: () => goToSpike(spike) });
    scrubTo(pointIn(event, ruler));
    followPress(event, ruler, { drag: scrubTo, cancel });
  });
  root.addEventListener("wheel", (event) => {
    if (!ruler || !isOnTrack(event)) return;
    event.preventDefault();
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) slide(event.deltaX || event.deltaY);
    else zoomTimeline(wheelZoom(event), timeAt(pointIn(event, ruler)));
  });

  /** @param {HTMLElement} element */
  const keepRuler = (element) => {
    ruler = element;
    new ResizeObserver(redraw).observe(element);
  };
  const redraw = watch(INPUTS, () => {
    const scale = axis();
    const { start, end } = keptRange();
    const slider = {
      role: "slider",
      tabindex: 0,
      "aria-label": "Timeline",
      "aria-valuemin": start,
      "aria-valuemax": end,
      "aria-valuenow": moment(),
      "aria-valuetext": `${formatTime(moment())} seconds`,
      ref: keepRuler,
    };
    const x = scale.x(moment());
    render(
      root,
      h(".lane.ruler", null, h(".lane-label.hint", null, "seconds"), h(".track", slider, rulerMarks(scale))),
      state.status?.has_work && workLane(scale, pointer),
      lanes(scale),
      h(".playhead", { hidden: x < 0 || x > scale.width + 1, style: { translate: `${x.toFixed(1)}px` } }),
    );
  });
}

/** @param {Axis} axis */
function rulerMarks({ from, to, width, x }) {
  const step = roundStep(((to - from) * PIXELS_PER_MARK) / width);
  const marks = [];
  for (let index = Math.ceil(from / step); x(index * step) < width - 30; index++) {
    const style = { left: `${x(index * step).toFixed(1)}px` };
    marks.push(h("span.mark.number", { key: index, style }, Number((index * step).toFixed(3))));
  }
  return marks;
}

/** Those of the agent's team at the playhead, or else of its last before that. @param {import("../types.js").Timeline} timeline */
function partnersInSight({ plans, partners }) {
  const team = plans.findLast((plan) => plan.team && plan.started_at <= moment() + TICK / 2)?.team;
  return (team?.partners ?? []).flatMap(([role, name]) =>
    partners.filter((partner) => partner.name === name).map((partner) => ({ ...partner, role })),
  );
}

/** @param {string} name @param {string} role */
function partnerLabel(name, role) {
  const props = { type: "button", title: `Select ${name}`, onclick: () => selectByName(name) };
  return [h("button.link.truncate", props, name), h("span.hint.truncate", null, role)];
}

/** @param {Axis} axis @returns {Child} */
function lanes(axis) {
  const { timeline, refusals } = state;
  if (!selectedAgent()) return emptyState(null, "No agent is selected", "An agent's plans and motives show here.");
  if (!timeline) return refusals.timeline ? emptyState(null, "Nothing to show", refusals.timeline) : null;
  const { plans, messages, plots } = timeline;
  // A plot reaches only as far as the axis, and its last point has the edits of the present.
  const time = moment() > axis.to + TICK ? null : (state.time ?? Infinity);
  /** @param {string} name @param {Child} label @param {Child} content */
  const lane = (name, label, content) =>
    h(".lane", { class: name }, h(".lane-label", null, label), h(".track", null, content));
  return [
    lane("plan-lane", "Plans", planBars(plans, axis)),
    lane("step-lane", "Steps", stepBars(plans, axis)),
    lane("message-lane", "Messages", messageMarks(messages, axis)),
    h(
      ".plots.scroll",
      null,
      partnersInSight(timeline).map(({ name, role, plans: theirs }) =>
        lane("step-lane partner-lane", partnerLabel(name, role), stepBars(theirs, axis)),
      ),
      sortPlots(plots).map((plot) => lane(`plot ${plot.sort}-plot`, plotLabel(plot, time), plotLine(plot, axis))),
    ),
  ];
}
