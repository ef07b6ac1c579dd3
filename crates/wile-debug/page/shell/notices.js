// What the user must be told: a lost server, a notice from it, a breakpoint that was hit, and passing remarks.

import { h, render } from "../core/dom.js";
import { formatCount, formatTime } from "../core/format.js";
import { selectByName, selectedMember } from "../core/members.js";
import { state, update, watch } from "../core/store.js";
import { goToLatest } from "../core/time.js";
import { icon } from "../ui/icons.js";
import { iconButton } from "../ui/widgets.js";

const TOAST_MS = 5000;
const LOST = "The server is gone. This is the last that it sent; the page reconnects when it is back.";

/** @param {HTMLElement} root */
export function mountBanners(root) {
  /** @type {string | null} */
  let dismissed = null;
  let lastHit = "";
  const redraw = watch(["status", "connection", "roster", "lapse"], () => {
    const isDown = state.connection === "down";
    const notice = state.status?.notice ?? null;
    const hit = state.status?.live?.paused ? state.status.live.hit : null;
    if (notice !== dismissed) dismissed = null;
    if (hit && state.roster.length > 0 && JSON.stringify(hit) !== lastHit) {
      lastHit = JSON.stringify(hit);
      if (!hit.starts.some(({ agent }) => agent === selectedMember()?.name)) selectByName(hit.starts[0].agent);
      goToLatest();
    }
    const dismiss = () => {
      dismissed = notice;
      redraw();
    };
    document.body.classList.toggle("disconnected", isDown);
    render(
      root,
      isDown && banner("bad", "warning", LOST),
      notice !== dismissed && notice && banner("warn", "warning", notice, iconButton("close", "Dismiss", dismiss)),
      state.lapse && banner("warn", "warning", state.lapse, iconButton("close", "Dismiss", forgetLapse)),
      hit && banner("warn", "breakpoint", hitInWords(hit)),
    );
  });
}

function forgetLapse() {
  update({ lapse: null });
}

/** @param {import("../types.js").Hit} hit */
function hitInWords({ time, starts, unlisted }) {
  /** @param {import("../types.js").Hit["starts"][number]} start @param {number} index */
  const inWords = ({ agent, name }, index) => [
    index > 0 && ", ",
    h("button.link", { onclick: () => selectByName(agent) }, agent),
    starts[index + 1]?.name !== name && ` started ${name}`,
  ];
  const more = unlisted > 0 && `, as did ${formatCount(unlisted)} more,`;
  return ["Paused at a breakpoint: ", starts.map(inWords), more, ` at ${formatTime(time)} s.`];
}

/**
 * @param {"bad" | "warn"} tone
 * @param {import("../ui/icons.js").IconName} name
 * @param {import("../core/dom.js").Child} text
 * @param {import("../core/dom.js").Child} [control]
 */
function banner(tone, name, text, control) {
  return h(".banner", { class: tone, role: "alert" }, icon(name), h("span", null, text), control);
}

/** @param {HTMLElement} root */
export function mountToast(root) {
  let timer = 0;
  watch(["toast"], () => {
    const { toast } = state;
    render(root, toast && h(".toast", { class: toast.isError ? "bad" : "" }, toast.text));
    clearTimeout(timer);
    if (toast) timer = setTimeout(() => update({ toast: null }), TOAST_MS);
  });
}
