// A server that loses touch with the page lets the game go on. This sets the breakpoints again, and says what happened.

import { setBreakpoint } from "../core/commands.js";
import { formatTime } from "../core/format.js";
import { state, update, watch } from "../core/store.js";

/** @typedef {import("../types.js").Live} Live */

export function restoreAfterLapses() {
  let isRestoring = false;
  const check = watch(["status", "connection"], async () => {
    const { status, connection } = state;
    if (!status?.live || connection !== "up" || isRestoring) return;
    const { live, title, end } = status;
    // It is kept for the tab, as a restarted server makes the page reload.
    const key = `live ${title}`;
    /** @type {Live} */
    const last = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? live;
    if (last.lease !== live.lease && last.breakpoints.length > 0) {
      isRestoring = true;
      const accepted = await Promise.all(last.breakpoints.map((breakpoint) => setBreakpoint(breakpoint, true)));
      isRestoring = false;
      if (!accepted.every(Boolean)) return;
      const again = `They are set again, from ${formatTime(end)} s on.`;
      update({ lapse: `The connection was lost for a while, which released the breakpoints. ${again}` });
      sessionStorage.setItem(key, JSON.stringify({ ...last, lease: live.lease }));
      return check();
    }
    if (last.lease !== live.lease && last.paused && !live.paused) {
      update({ lapse: "The connection was lost for a while, which released the pause." });
    }
    sessionStorage.setItem(key, JSON.stringify({ ...live, hit: null }));
  });
}
