// Changes to a live game.

import { describeFailure, post } from "./api.js";
import { state, update } from "./store.js";

/** @typedef {import("../types.js").Breakpoint} Breakpoint */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Sends commands one at a time, so that they arrive in order. A failure is shown to the user.
 * @param {import("../types.js").Command} order
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function command(order) {
  const sent = queue.then(async () => {
    try {
      await post("command", order);
      return true;
    } catch (error) {
      toast(describeFailure(error), true);
      return false;
    } finally {
      update({ beat: state.beat + 1 });
    }
  });
  queue = sent;
  return sent;
}

/** @param {string} text */
export function toast(text, isError = false) {
  update({ toast: { text, isError } });
}

/** Only the present of a live game can be changed. */
export function canEdit() {
  return Boolean(state.status?.live) && state.time === null && state.connection === "up";
}

/** @param {Breakpoint} breakpoint */
export function hasBreakpoint(breakpoint) {
  return state.status?.live?.breakpoints.some((other) => isSame(breakpoint, other)) ?? false;
}

/** @param {Breakpoint} breakpoint @param {boolean} isSet */
export async function setBreakpoint(breakpoint, isSet) {
  const { status } = state;
  if (!status?.live) return false;
  const breakpoints = status.live.breakpoints.filter((other) => !isSame(breakpoint, other));
  if (isSet) breakpoints.push(breakpoint);
  // The whole list is sent, so a second change must build on this one without waiting for the next poll.
  update({ status: { ...status, live: { ...status.live, breakpoints } } });
  return command({ do: "breakpoints", breakpoints });
}

/** @param {Breakpoint} a @param {Breakpoint} b */
function isSame(a, b) {
  return a.on === b.on && a.name === b.name && a.agent === b.agent;
}
