// Keyboard shortcuts.

import { h } from "../core/dom.js";
import { update } from "../core/store.js";
import { goToLatest, jumpToPlan, keptRange, scrub, stepBack, stepBy, stepForward, togglePlay } from "../core/time.js";
import { moveSelection } from "../members/roster.js";
import { tabs } from "../tabs.js";
import { jumpToSpike } from "../timeline/spikes.js";

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const ACTIONS = {
  " ": togglePlay,
  ArrowLeft: ({ shiftKey }) => (shiftKey ? stepBy(-1) : stepBack()),
  ArrowRight: ({ shiftKey }) => (shiftKey ? stepBy(1) : stepForward()),
  ArrowUp: () => moveSelection(-1),
  ArrowDown: () => moveSelection(1),
  "[": () => jumpToPlan(-1),
  "]": () => jumpToPlan(1),
  w: ({ shiftKey }) => jumpToSpike(shiftKey ? -1 : 1),
  W: ({ shiftKey }) => jumpToSpike(shiftKey ? -1 : 1),
  Home: () => scrub(keptRange().start),
  End: goToLatest,
  "/": () => /** @type {HTMLElement | null} */ (document.querySelector("#roster input"))?.focus(),
};

export function shortcutTable() {
  /** @type {[string[], string][]} */
  const rows = [
    [["Space"], "Play or pause"],
    [["←", "→"], "One tick back or forward"],
    [["Shift", "←", "→"], "One second"],
    [["[", "]"], "Previous or next plan"],
    [["W"], "The tick in view with the most work, then the next; with Shift, back"],
    [["Home", "End"], "Earliest or latest moment"],
    [["↑", "↓"], "Previous or next agent"],
    [["/"], "Search the list; Enter picks"],
    [["Esc"], "Cancel what is typed in a one-line field, or a drag"],
    [[`1–${tabs.length}`], "Change the view"],
    [["Wheel"], "Zoom what is under the pointer"],
    [["Shift", "Wheel"], "Slide the timeline"],
  ];
  const keycap = (/** @type {string} */ key) => h("kbd", null, key);
  return h(
    "dl.shortcuts",
    null,
    rows.map(([keys, effect]) => [h("dt", null, keys.map(keycap)), h("dd", null, effect)]),
  );
}

/** Whether the control that has the focus keeps a key. @param {Element} control @param {string} key @param {boolean} isTabbing */
function hasUseFor(control, key, isTabbing) {
  if (control.matches("#roster input")) return key !== "ArrowUp" && key !== "ArrowDown";
  // Up and down are enough to choose with.
  if (control.matches("select")) return isTabbing && key !== "ArrowLeft" && key !== "ArrowRight";
  return control.matches("input, textarea") || (key === " " && isTabbing && control.matches("button, summary"));
}

export function listenForKeys() {
  // A control that was clicked keeps the focus, but only one reached by keyboard should take the keys.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    isTabbing ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (hasUseFor(target, key, isTabbing)) return;
    const tab = /^[1-9]$/.test(key) ? tabs[Number(key) - 1] : undefined;
    if (tab) update({ tab: tab.id });
    else if (Object.hasOwn(ACTIONS, key)) ACTIONS[key](event);
    else return;
    event.preventDefault();
  });
}
