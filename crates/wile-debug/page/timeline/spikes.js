// From the work of a tick to the agent and the goal that it went to.

import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { formatCount } from "../core/format.js";
import { select } from "../core/members.js";
import { state, update } from "../core/store.js";
import { moment, scrub } from "../core/time.js";

/** @typedef {import("../types.js").TickWork} TickWork */
/** @typedef {TickWork["shares"][number]} Share */

/** @param {TickWork} tick */
export function isOverBudget({ units, budget }) {
  return budget !== null && units > budget;
}

/** @param {Share} share */
function showShare({ agent, goal }) {
  if (agent === null) return;
  select(agent);
  if (goal !== null) update({ tab: "plans", pickedGoal: goal });
}

/** Most ticks have some work, so being at one does not mean that the user has chosen it. @type {number | null} */
let visited = null;

/** Goes to that tick, and to the decision that took the most of it. @param {TickWork} tick */
export function goToSpike({ time, shares }) {
  visited = time;
  scrub(time);
  if (shares.length > 0) showShare(shares[0]);
}

/** Goes to the worst tick in view, and from there to the next worst, or back. @param {-1 | 1} direction */
export function jumpToSpike(direction) {
  const ranked = state.work?.peaks.toSorted((a, b) => b.units - a.units) ?? [];
  const current = moment() === visited ? ranked.findIndex(({ time }) => time === visited) : -1;
  const next = ranked[current < 0 ? 0 : current + direction];
  if (next) goToSpike(next);
}

/** @param {Share} share */
export function shareLabel({ agent, goal, units }) {
  return [
    h("span.dot", { style: goalStyle(goal) }),
    h("span.truncate", null, agentName(agent), goal !== null && h("span.hint", null, ` for ${goal}`)),
    h("span.number.units", null, formatCount(units)),
  ];
}

/** @param {number | null} id */
function agentName(id) {
  return id === null ? "an agent that is gone" : (state.roster[id]?.name ?? "…");
}

/** Whom the work of the moment went to, each leading there. */
export function shareButtons() {
  const shares = state.world?.work?.shares ?? [];
  /** @param {Share} share */
  const button = (share) => {
    const title = `${agentName(share.agent)}${share.goal === null ? "" : ` for ${share.goal}`}`;
    const props = { title, disabled: share.agent === null, onclick: () => showShare(share) };
    return h("button.button.share", props, shareLabel(share));
  };
  return (
    shares.length > 0 &&
    h(
      ".shares",
      { role: "group", "aria-label": "Whom this tick's work went to" },
      h("span.hint", null, "Work", h("span", null, " went to")),
      shares.map(button),
    )
  );
}
