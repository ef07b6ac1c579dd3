// The "what if" tab: change facts or raise events at a moment, and compare the plans.

import { describeFailure, post } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { formatTime } from "../core/format.js";
import { selectedAgent } from "../core/members.js";
import { state, update, watch } from "../core/store.js";
import { isPlaying, moment, seek } from "../core/time.js";
import { emptyState, onSubmit, withCode } from "../ui/widgets.js";
import { comparison } from "./comparison.js";
import { SuppositionForm } from "./form.js";

const INVITATION =
  "Scrub to a moment, change a fact or raise an event, and see what a fresh decision would give. The game is not touched.";

/** @param {HTMLElement} root */
export function mountWhatIf(root) {
  /** It shows only while the page is still on the question. @type {{ to: string, view: import("../core/dom.js").Child } | null} */
  let answer = null;
  let pending = 0;

  /** All that an answer rests on. */
  function situation() {
    const edits = state.time === null ? state.status?.edits : 0;
    return { id: state.selected, time: moment(), edits, ...form.question() };
  }

  async function compare() {
    const agent = selectedAgent();
    if (!agent) return;
    // The moment must hold still for its answer to be read.
    if (isPlaying()) seek(moment());
    update({ replaying: false });
    const asked = situation();
    const { id, set, raise } = asked;
    pending++;
    redraw();
    try {
      /** @type {import("../types.js").WhatIf} */
      const found = await post("what-if", { id, at: state.time, set, raise });
      const view = comparison({ agent: agent.name, set, raise, ...found });
      answer = { to: JSON.stringify({ ...asked, time: found.time }), view };
    } catch (error) {
      const view = emptyState("warning", "That cannot be supposed", withCode(describeFailure(error)));
      answer = { to: JSON.stringify({ ...asked, time: moment() }), view };
    }
    pending--;
    redraw();
  }

  const redraw = watch(["selected", "domain", "roster", "time", "status", "tab"], () => {
    if (root.hidden) return;
    const agent = selectedAgent();
    if (!agent) return render(root, emptyState("agent", "No agent is selected", "Pick the agent to plan for."));
    render(
      root,
      h(
        "form.suppose.stack",
        { onsubmit: onSubmit(compare) },
        h("h2", null, `What would ${agent.name} plan at `, h("span.number", null, formatTime(moment())), " s"),
        h(
          ".suppose-fields",
          null,
          h(".stack", null, form.rows()),
          h(".row", null, form.adders(), h("button.button.primary", { "aria-busy": pending > 0 }, "Compare")),
        ),
      ),
      answer?.to === JSON.stringify(situation()) ? answer.view : emptyState("fork", "Try another past", INVITATION),
    );
  });
  const form = new SuppositionForm(redraw);
}
