// Line icons on a grid of 16.

import { h } from "../core/dom.js";

const RING = "M2.5 8a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0";

const PATHS = {
  logo: "M2 4l3 8.5L8 6l3 6.5L14 4",
  map: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  tree: "M1.5 6.5h4v3h-4zM10.5 2.5h4v3h-4zM10.5 10.5h4v3h-4zM5.5 8H8M10.5 4H8v8h2.5",
  links: "M1.5 2.5h4v3h-4zM1.5 10.5h4v3h-4zM10.5 6.5h4v3h-4zM5.5 4c3 0 2 4 5 4M5.5 12c3 0 2-4 5-4",
  fork: "M2 8h3c3 0 2-4 5-4h4M5 8c3 0 2 4 5 4h4M12 2l2 2-2 2M12 10l2 2-2 2",
  edit: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4l2.5 2.5",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  flag: "M3.5 14V2.5H13l-2.2 3.2L13 9H3.5",
  tag: "M2.5 2.5H8l6 6L8.5 14l-6-6zM5.5 5.5h.1",
  layers: "M8 2.5L14 6 8 9.5 2 6zM2 10l6 3.5 6-3.5",
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z",
  stepBack: "M10 4L6 8l4 4",
  stepForward: "M6 4l4 4-4 4",
  previous: "M4 4v8M12 4L7 8l5 4z",
  next: "M12 4v8M4 4l5 4-5 4z",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  locate: "M4 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 1.5V5M8 11v3.5M1.5 8H5M11 8h3.5",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M10.5 10.5l3 3",
  bolt: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  breakpoint: "M2 4.5h8.5L14 8l-3.5 3.5H2z",
  keyboard: "M1.5 4h13v8h-13zM4 6.5h.1M6.6 6.5h.1M9.3 6.5h.1M12 6.5h.1M5 9.5h6",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  agent: "M5.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M3 13.5c0-5 10-5 10 0",
  team: "M3.5 5.5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M1.5 13c0-4.5 8-4.5 8 0M10 3.7a2 2 0 1 1 0 3.6M11.5 9.8c1.8.3 3 1.4 3 3.2",
  object: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  close: "M4 4l8 8M12 4l-8 8",
  pending: RING,
  running: `${RING}M6.8 6l3 2-3 2z`,
  completed: `${RING}M5.6 8.2l1.7 1.7 3.1-3.6`,
  failed: `${RING}M6 6l4 4M10 6l-4 4`,
  aborted: `${RING}M8 5.2v3.2M8 10.7v.1`,
  cancelled: `${RING}M4.2 11.8l7.6-7.6`,
  carried_over: `${RING}M5.2 8h5.4M8.6 6l2 2-2 2`,
  skipped: `${RING}M5.5 8h5`,
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}
