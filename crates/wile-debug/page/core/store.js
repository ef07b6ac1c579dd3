// The one state of the page. Change it with `update`, and follow it with `watch`.

/**
 * @typedef {object} State
 * @property {"connecting" | "up" | "down"} connection
 * @property {import("../types.js").Status | null} status
 * @property {number} beat Rises whenever a live server's latest moment may look different.
 * @property {import("../types.js").Domain | null} domain
 * @property {import("../types.js").Member[]} roster
 * @property {import("../types.js").World | null} world
 * @property {number | null} selected A member's id. The next three are about it, and null until they arrive.
 * @property {import("../types.js").Details | null} details
 * @property {import("../types.js").Timeline | null} timeline
 * @property {import("../types.js").Graphs | null} graphs
 * @property {import("../types.js").WorkPlot | null} work Over the stretch that the timeline shows.
 * @property {Record<string, string>} refusals Why a feed has nothing to show, by the name of the feed.
 * @property {number | null} time The scrubbed moment. Null follows the latest.
 * @property {number | null} span The seconds that the timeline shows. Null is the default.
 * @property {number | null} spanEnd The timeline's right edge. Null follows the latest.
 * @property {boolean} replaying Whether a recording is being played back.
 * @property {number} replaySpeed
 * @property {string} tab
 * @property {string | null} pickedGoal The one goal that Goals & actions shows.
 * @property {string | null} lapse What a lost connection did to a live game, until that is dismissed.
 * @property {{ text: string, isError: boolean } | null} toast
 */

/** @type {State} */
const current = {
  connection: "connecting",
  status: null,
  beat: 0,
  domain: null,
  roster: [],
  world: null,
  selected: null,
  details: null,
  timeline: null,
  graphs: null,
  work: null,
  refusals: {},
  time: null,
  span: null,
  spanEnd: null,
  replaying: false,
  replaySpeed: 1,
  tab: "map",
  pickedGoal: null,
  lapse: null,
  toast: null,
};

/** @type {Readonly<State>} */
export const state = current;

/** @type {{ keys: (keyof State)[], schedule: () => void }[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  const changed = /** @type {(keyof State)[]} */ (Object.keys(changes)).filter((key) => changes[key] !== current[key]);
  Object.assign(current, changes);
  for (const { keys, schedule } of watchers) if (keys.some((key) => changed.includes(key))) schedule();
}

/**
 * Calls `react` on the next frame, and then at most once a frame when one of `keys` has changed.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 * @returns {() => void} Asks for another call, for a view that has state of its own.
 */
export function watch(keys, react) {
  let isScheduled = false;
  const schedule = () => {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame(() => {
      isScheduled = false;
      react();
    });
  };
  watchers.push({ keys, schedule });
  schedule();
  return schedule;
}
