// The controls over time: play, step, speed, and the way back to live.

import { command } from "../core/commands.js";
import { h, render } from "../core/dom.js";
import { formatTime } from "../core/format.js";
import { state, update, watch } from "../core/store.js";
import * as time from "../core/time.js";
import { committed, dropdown, iconButton } from "../ui/widgets.js";
import { shareButtons } from "./spikes.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** @param {HTMLElement} root */
export function mountTransport(root) {
  watch(["status", "time", "replaying", "replaySpeed", "world", "roster"], () => {
    const isPlaying = time.isPlaying();
    const live = state.status?.live ?? null;
    render(
      root,
      h(
        ".transport-buttons",
        null,
        iconButton("previous", "Previous plan", () => time.jumpToPlan(-1)),
        iconButton("stepBack", "Step back", time.stepBack),
        iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", time.togglePlay, { class: "primary" }),
        iconButton("stepForward", "Step forward", time.stepForward),
        iconButton("next", "Next plan", () => time.jumpToPlan(1)),
      ),
      momentField(),
      h("span.hint.number", null, `of ${formatTime(time.keptRange().end)} s`),
      speedField(live),
      live && liveIndicator(live),
      // While time runs, they would change too fast to read.
      (!isPlaying || (live && state.time !== null)) && shareButtons(),
      h(".spacer"),
      iconButton("minus", "Zoom the timeline out", () => time.zoomTimeline(0.5)),
      iconButton("plus", "Zoom the timeline in", () => time.zoomTimeline(2)),
      iconButton("fit", "Show the whole timeline", time.showAllTime),
    );
  });
}

function momentField() {
  const go = (/** @type {string} */ typed) => {
    const seconds = Number.parseFloat(typed);
    // The shortcuts do not work, and the clock does not run, while this field has the focus.
    if (document.activeElement?.matches(".moment")) /** @type {HTMLElement} */ (document.activeElement).blur();
    if (Number.isFinite(seconds)) time.scrub(seconds);
  };
  const props = { "aria-label": "Moment in seconds", inputmode: "decimal", autocomplete: "off" };
  return h("input.moment.number", { ...props, ...committed(formatTime(time.moment()), go) });
}

/** @param {import("../types.js").Live | null} live */
function speedField(live) {
  const current = live?.speed ?? state.replaySpeed;
  const speeds = [...new Set([...SPEEDS, current])].sort((a, b) => a - b);
  return dropdown(
    "Speed",
    speeds.map((speed) => [String(speed), `${speed}×`]),
    String(current),
    (speed) => (live ? command({ do: "speed", speed: Number(speed) }) : update({ replaySpeed: Number(speed) })),
  );
}

/** @param {import("../types.js").Live} live */
function liveIndicator({ paused }) {
  if (state.time !== null) return h("button.button.back-to-live", { onclick: time.goToLatest }, "Back to live");
  return h("span.tag.run-state", { class: paused ? "warn" : "good" }, paused ? "Paused" : "Running");
}
