// Keeps the store in step with the server, with at most one request of each sort in flight.

import { get, Refused } from "./api.js";
import { assignGoalColors } from "./colors.js";
import { selectedAgent } from "./members.js";
import { state, update, watch } from "./store.js";
import { visibleRange } from "./time.js";

const LIVE_POLL_MS = 100;
const CALM_POLL_MS = 1000;
const GRAPH_TABS = ["behavior", "plans"];
/** @type {(keyof import("./store.js").State)[]} */
const INPUTS = ["connection", "status", "beat", "domain", "roster", "selected", "time", "span", "spanEnd", "tab"];

/** The past does not change, so only the latest moment is asked for again. */
export function freshness() {
  return [state.status?.revision, state.time === null && state.beat];
}

/** Likewise, only a stretch of time that reaches the latest moment. */
function stretchFreshness() {
  return [state.status?.revision, visibleRange().to >= (state.status?.end ?? 0) && state.beat];
}

export function startFeeds() {
  pollStatus();
  feed("domain", {
    query: () => ({ at: state.time }),
    version: () => state.status?.revision,
    accept(domain) {
      assignGoalColors(domain.goals);
      update({ domain });
    },
  });
  feed("roster", {
    query: () => (state.roster.length < (state.status?.members ?? 0) ? { from: state.roster.length } : null),
    version: () => state.status?.members,
    accept: (members, { from }) => from === state.roster.length && update({ roster: state.roster.concat(members) }),
  });
  feed("world", {
    query: () => state.domain && { at: state.time, selected: state.selected },
    version: freshness,
    accept: (world, { at }) => update({ world: { ...world, asked: at } }),
  });
  feed("member", {
    query: () => (state.selected === null ? null : { id: state.selected, at: state.time }),
    version: freshness,
    accept: (details, { id }) => id === state.selected && update({ details }),
    clear: () => update({ details: null }),
  });
  feed("timeline", {
    query() {
      const { from, to } = visibleRange();
      return selectedAgent() && { id: state.selected, from, to };
    },
    version: stretchFreshness,
    accept: (timeline, { id }) => id === state.selected && update({ timeline }),
    clear: () => update({ timeline: null }),
  });
  feed("work", {
    query() {
      const { from, to } = visibleRange();
      return state.status?.has_work ? { from, to } : null;
    },
    version: stretchFreshness,
    accept: (work) => update({ work }),
    clear: () => update({ work: null }),
  });
  const checkGraphs = feed("graphs", {
    query() {
      const isShown = GRAPH_TABS.includes(state.tab) && selectedAgent();
      return isShown ? { id: state.selected, at: state.time, goal: state.pickedGoal } : null;
    },
    version: freshness,
    accept: (graphs, { id }) => id === state.selected && update({ graphs }),
    clear: () => update({ graphs: null }),
  });
  watch(["pickedGoal"], checkGraphs);
}

/**
 * Asks `endpoint` again whenever the query or the version differs from the last one answered.
 * @template {Record<string, unknown>} Query
 * @param {string} endpoint
 * @param {object} options
 * @param {() => Query | null} options.query Null while nothing is needed.
 * @param {() => unknown} options.version
 * @param {(answer: any, query: Query) => unknown} options.accept
 * @param {() => void} [options.clear] Drops the old answer after a refusal.
 * @param {(endpoint: string, query: any) => Promise<any>} [options.send] By default, as a GET.
 * @returns {() => void} Looks at the query again, for one that is not all in the store.
 */
export function feed(endpoint, { query, version, accept, clear, send = get }) {
  let isBusy = false;
  let answered = "";
  const check = watch(INPUTS, async () => {
    const asked = state.connection === "up" ? query() : null;
    const key = asked ? JSON.stringify([asked, version()]) : "";
    if (key !== answered) answered = "";
    if (isBusy || !asked || key === answered) return;
    isBusy = true;
    try {
      accept(await send(endpoint, asked), asked);
      noteRefusal(endpoint, "");
      answered = key;
    } catch (error) {
      if (error instanceof Refused) {
        clear?.();
        noteRefusal(endpoint, error.message);
        answered = key;
      } else await sleep(CALM_POLL_MS);
    }
    isBusy = false;
    check();
  });
  return check;
}

/** @param {string} endpoint @param {string} message */
function noteRefusal(endpoint, message) {
  if ((state.refusals[endpoint] ?? "") !== message) update({ refusals: { ...state.refusals, [endpoint]: message } });
}

async function pollStatus() {
  let lastBeatAt = 0;
  for (;;) {
    try {
      /** @type {import("../types.js").Status} */
      const status = await get("status");
      if (isAnotherSession(status)) return location.reload();
      const hasChanged = JSON.stringify(status) !== JSON.stringify(state.status);
      // A paused game can still be edited, by another page too.
      const isDue = status.live !== null && (hasChanged || performance.now() - lastBeatAt > CALM_POLL_MS);
      if (isDue) lastBeatAt = performance.now();
      update({ connection: "up", status: hasChanged ? status : state.status, beat: state.beat + Number(isDue) });
    } catch {
      update({ connection: "down", replaying: false });
    }
    await sleep(state.connection === "up" && state.status?.live ? LIVE_POLL_MS : CALM_POLL_MS);
  }
}

/** A restarted server numbers its members afresh. @param {import("../types.js").Status} status */
function isAnotherSession({ title, mode, end, members }) {
  const old = state.status;
  return old !== null && (title !== old.title || mode !== old.mode || end < old.end || members < old.members);
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
