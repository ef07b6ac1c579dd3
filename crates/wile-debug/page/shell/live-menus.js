// Setting breakpoints and raising events in a live game.

import { goalStyle } from "../core/colors.js";
import { canEdit, command, setBreakpoint, toast } from "../core/commands.js";
import { h } from "../core/dom.js";
import { selectedAgent } from "../core/members.js";
import { state } from "../core/store.js";
import { goToLatest } from "../core/time.js";
import { dropdown, iconButton, menu, onSubmit, segmented, withValue } from "../ui/widgets.js";

const breakpointDraft = { on: /** @type {"goal" | "action"} */ ("goal"), name: "", scope: "all" };
const eventDraft = { name: "", scope: "all", at: "" };

/** @param {import("../types.js").Live} live @param {() => void} redraw */
export function breakpointMenu({ breakpoints }, redraw) {
  const draft = breakpointDraft;
  const names = (draft.on === "goal" ? state.domain?.goals : state.domain?.actions) ?? [];
  if (!names.includes(draft.name)) draft.name = names[0] ?? "";
  /** @param {Partial<typeof draft>} changes */
  const edit = (changes) => {
    Object.assign(draft, changes);
    redraw();
  };
  const add = () => setBreakpoint({ on: draft.on, name: draft.name, agent: agentIn(draft.scope) }, true);
  /** @type {["goal" | "action", string][]} */
  const sorts = [
    ["goal", "A goal"],
    ["action", "A step"],
  ];
  return menu(
    "breakpoint",
    ["Breakpoints", breakpoints.length > 0 && h("span.tag.warn", null, breakpoints.length)],
    h("h2.caption", null, "Pause at the start of"),
    h(
      "form.stack",
      { onsubmit: onSubmit(add) },
      segmented("Break on", sorts, draft.on, (on) => edit({ on })),
      dropdown("Goal or step to break on", names, draft.name, (name) => edit({ name })),
      scopeField("Agent to break for", "For any agent", draft.scope, (scope) => edit({ scope })),
      h("button.button.primary", { disabled: names.length === 0 }, "Add breakpoint"),
    ),
    h("ul.breakpoints", { "aria-label": "Breakpoints" }, breakpoints.map(breakpointRow)),
    h("p.hint", null, "Breakpoints are released when this page closes."),
  );
}

/** @param {import("../types.js").Breakpoint} breakpoint */
function breakpointRow(breakpoint) {
  const { on, name, agent } = breakpoint;
  return h(
    "li",
    { key: JSON.stringify(breakpoint), style: goalStyle(on === "goal" ? name : null) },
    h("span.dot"),
    h("span.truncate", { title: name }, name),
    h("span.hint.truncate", null, `${on === "goal" ? "goal" : "step"} · ${agent ?? "any agent"}`),
    iconButton("close", `Remove the breakpoint on ${name}`, () => setBreakpoint(breakpoint, false)),
  );
}

/** @param {() => void} redraw */
export function eventMenu(redraw) {
  const draft = eventDraft;
  const events = state.domain?.events ?? [];
  if (!events.includes(draft.name)) draft.name = events[0] ?? "";
  /** @param {Partial<typeof draft>} changes */
  const edit = (changes) => {
    Object.assign(draft, changes);
    redraw();
  };
  const raise = async () => {
    if (!canEdit()) return;
    const [event, agent] = [draft.name, agentIn(draft.scope)];
    if (await command({ do: "raise", event, agent, at: draft.at.trim() || null }))
      toast(`Raised ${event} for ${agent ?? "every agent"}.`);
  };
  const form = h(
    "form.stack",
    { onsubmit: onSubmit(raise) },
    dropdown("Event to raise", events, draft.name, (name) => edit({ name })),
    scopeField("Agent to reach", "For every agent", draft.scope, (scope) => edit({ scope })),
    h("input", {
      "aria-label": "Place of the event",
      placeholder: "Where, if anywhere: [x, y] or a name",
      spellcheck: "false",
      value: draft.at,
      oninput: withValue((at) => edit({ at })),
    }),
    h("button.button.primary", { disabled: !canEdit() }, "Raise"),
    state.time !== null &&
      h(
        "p.hint",
        null,
        "An event can be raised only in the present. What if tries one on this moment. ",
        h("button.link", { type: "button", onclick: goToLatest }, "Go to the present"),
      ),
  );
  return menu(
    "bolt",
    "Events",
    h("h2.caption", null, "Raise an event"),
    events.length > 0 ? form : h("p.hint", null, "This domain declares no events."),
  );
}

/** @param {string} label @param {string} everyone @param {string} scope @param {(scope: string) => void} choose */
function scopeField(label, everyone, scope, choose) {
  const agent = selectedAgent();
  /** @type {[string, string][]} */
  const choices = [["all", everyone]];
  if (agent) choices.push(["selected", `Only for ${agent.name}`]);
  return dropdown(label, choices, agent ? scope : "all", choose);
}

/** @param {string} scope */
function agentIn(scope) {
  return scope === "selected" ? (selectedAgent()?.name ?? null) : null;
}
