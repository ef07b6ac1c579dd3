// The three answers about the selected agent: what it does now, why nothing else, and what it did before.

import { h, render } from "../core/dom.js";
import { formatDuration, formatPoint, formatTime } from "../core/format.js";
import { selectByName, selectedMember, slotOf } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { icon } from "../ui/icons.js";
import { editedTag, emptyState, reconstructedTag, searchBox, segmented } from "../ui/widgets.js";
import { earlierPlans } from "./before.js";
import { planCard } from "./plan.js";
import { decisionView } from "./rejections.js";

/** @typedef {import("../types.js").Explanation} Explanation */
/** @typedef {import("../core/dom.js").Child} Child */

const view = {
  decision: /** @type {"plan" | "rethink"} */ ("rethink"),
  search: "",
  /** @type {Set<string>} */
  folded: new Set(),
  redraw: () => {},
};

/** @param {HTMLElement} root */
export function mountAnswers(root) {
  /** @type {Element | null} */
  let revealed = null;
  view.redraw = watch(["details", "selected", "roster", "refusals", "domain", "world"], () => {
    const member = selectedMember();
    if (member) render(root, heading(member), body(member));
    else render(root, emptyState("agent", "Nothing is selected", "Pick an agent from the list or the map."));
    // In a long plan, each step is brought into sight once, as it starts.
    const running = root.querySelector("#now .step.running");
    if (running !== revealed) running?.scrollIntoView({ block: "nearest" });
    revealed = running;
  });
}

/** @param {Partial<typeof view>} changes */
function change(changes) {
  Object.assign(view, changes);
  view.redraw();
}

/** @param {import("../types.js").Member} member */
function heading({ name, type, kind }) {
  const { world, selected } = state;
  const slot = world && selected !== null ? slotOf(world, selected) : -1;
  const position = world && slot >= 0 ? world.at.slice(slot * 3, slot * 3 + 3) : [];
  const move = state.details?.edits.position;
  return h(
    ".selection-head.row",
    null,
    icon(type === null ? "object" : "agent"),
    h("h2.truncate", { title: name }, name),
    h("span.hint.truncate", null, [...new Set([type, kind])].filter(Boolean).join(" · ")),
    h(".spacer"),
    position.length > 0 && h("span.hint.number.position", null, `at ${formatPoint(position)}`),
    move && editedTag(move.map(formatPoint)),
  );
}

/** @param {import("../types.js").Member} member @returns {Child} */
function body(member) {
  const { details, refusals } = state;
  if (!details) return refusals.member ? emptyState("warning", "Nothing to show", refusals.member) : null;
  const { explanation } = details;
  if (!explanation) return member.type === null ? claimants(details.claimed_by) : emptyState("agent", "Not watched");
  const { now, time, before } = explanation;
  const idle = emptyState(null, "No plan", "The latest rethink below says why each goal was passed over.");
  return [
    section("now", "Now", "What is it doing?", `at ${formatTime(time)} s`, null, now ? planCard(now, time) : idle),
    whyNot(explanation),
    section("before", "Before", "What did it do?", before.length, null, earlierPlans(explanation, view.redraw)),
  ];
}

/** @param {string[]} agents */
function claimants(agents) {
  if (agents.length === 0) return emptyState("object", "Not claimed", "No agent's plan holds this object.");
  const links = agents.map((name) => h("li", null, h("button.link", { onclick: () => selectByName(name) }, name)));
  return h(".claimants.stack.scroll", null, h("h3.caption", null, "Claimed by"), h("ul.stack", null, links));
}

/** @param {Explanation} explanation */
function whyNot({ now, rethink, next_rethink, time }) {
  const shown = !now ? "rethink" : rethink ? view.decision : "plan";
  const decision = shown === "plan" ? now?.decision : rethink;
  /** @param {string} name @param {{ time: number } | null} made */
  const caption = (name, made) => [name, made && h("span.hint.number", null, ` ${formatTime(made.time)}`)];
  /** @type {[typeof shown, Child][]} */
  const choices = rethink || !now ? [["rethink", caption("Latest rethink", rethink)]] : [];
  if (now) choices.push(["plan", caption("This plan", now.decision)]);
  const tools = h(
    ".answer-tools.row",
    null,
    segmented("Decision", choices, shown, (chosen) => change({ decision: chosen })),
    searchBox("Filter", view.search, (search) => change({ search })),
  );
  const missing = shown === "plan" ? "No decision is on record for this plan." : "The agent has not had a rethink yet.";
  const next = next_rethink !== null && `next rethink in ${formatDuration(next_rethink - time)}`;
  const content = decision
    ? decisionView(decision, now?.goal ?? null, view.search)
    : emptyState(null, "Nothing to explain", missing);
  return section(
    "why-not",
    "Why not",
    "Why nothing else?",
    decision?.reconstructed ? reconstructedTag() : next,
    tools,
    content,
  );
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} question
 * @param {Child} aside
 * @param {Child} tools
 * @param {Child} content
 */
function section(id, title, question, aside, tools, content) {
  const isOpen = !view.folded.has(id);
  const toggle = () => {
    if (!view.folded.delete(id)) view.folded.add(id);
    view.redraw();
  };
  return h(
    "section.answer",
    { id, "aria-label": title, class: isOpen ? "" : "folded" },
    h(
      "button.answer-head",
      { "aria-expanded": isOpen, onclick: toggle },
      icon("stepForward"),
      h("strong", null, title),
      h("span.hint.spacer", null, question),
      h("span.hint.number", null, aside),
    ),
    isOpen && [tools, h(".answer-body.scroll", null, content)],
  );
}
