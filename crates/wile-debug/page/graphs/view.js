// The two graph tabs: panning, zooming, and a closer look at one node.

import { hasBreakpoint, setBreakpoint } from "../core/commands.js";
import { h, render } from "../core/dom.js";
import { formatCount } from "../core/format.js";
import { selectedAgent } from "../core/members.js";
import { state, update, watch } from "../core/store.js";
import { boundsOf, Camera } from "../ui/camera.js";
import { followPress, pointIn, wheelZoom } from "../ui/gestures.js";
import { icon } from "../ui/icons.js";
import { dropdown, emptyState, iconButton, reconstructedTag, withCode } from "../ui/widgets.js";
import { drawGraph, lineState, nodeKey, UNSERVED } from "./drawing.js";

/** @typedef {import("../types.js").Graph} Graph */
/** @typedef {import("../types.js").GraphNode} GraphNode */

const MARGIN = 20;
/** Below this scale text cannot be read, so a large graph opens on its active part. */
const LEGIBLE_SCALE = 0.7;
const TOO_LARGE = "The graph is too large to draw whole. This is its active part, and what lies nearest.";
const BY_PRIORITY =
  "Its type has no behavior graph. Of the goals that have a plan, the highest priority wins, and then the lowest score. " +
  "Why not, on the right, says how each of the others lost.";

/** @param {HTMLElement} root */
export function mountBehaviorGraph(root) {
  new GraphView(root, "behavior", "Which goal comes first. Numbers rank the children of a node.");
}

/** @param {HTMLElement} root */
export function mountPlanGraph(root) {
  new GraphView(root, "plans", "Each condition is linked to the actions that serve it.");
}

class GraphView {
  camera = new Camera(0.05, 3);
  /** @type {string | null} */
  picked = null;
  /** The layout and agent that the camera was pointed at. */
  framed = "";
  /** The active nodes and the size of the view, when they were last brought into it. */
  followed = "";

  /** @param {HTMLElement} root @param {"behavior" | "plans"} which @param {string} hint */
  constructor(root, which, hint) {
    this.root = root;
    this.which = which;
    this.hint = hint;
    this.redraw = watch(
      ["graphs", "selected", "tab", "status", "refusals", "pickedGoal"],
      () => root.hidden || this.draw(),
    );
  }

  draw() {
    const { camera } = this;
    const graph = state.graphs?.[this.which];
    if (!graph || graph.nodes.length === 0) return render(this.root, this.absence());
    if (camera.width > 0) this.aim(graph);
    const picked = graph.nodes.findIndex((node) => nodeKey(node) === this.picked);
    const { x, y } = camera.toScreen({ x: 0, y: 0 });
    const drawing = h(
      "svg.graph",
      { role: "group", "aria-label": "Graph", ref: (/** @type {SVGElement} */ svg) => this.attach(svg) },
      h(
        "g",
        { transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${camera.scale.toFixed(4)})` },
        drawGraph(graph, picked, (node) => this.pick(nodeKey(node))),
      ),
    );
    const card = picked >= 0 && this.card(graph.nodes[picked]);
    render(this.root, this.toolbar(graph), h(".stage", null, drawing, card), legend(this.which === "plans"));
  }

  /** The user's own panning holds until there is something new to see. @param {Graph} graph */
  aim(graph) {
    const { camera } = this;
    const layout = `${state.selected} ${graph.width} ${graph.height} ${graph.nodes.map(nodeKey)}`;
    if (layout !== this.framed) {
      this.framed = layout;
      this.frame(graph.nodes);
      if (camera.scale < LEGIBLE_SCALE) this.frameActive(graph);
    }
    const active = activePart(graph);
    const situation = `${camera.width} ${camera.height} ${active.map(nodeKey)}`;
    if (situation !== this.followed && !active.flatMap(cornersOf).every((corner) => camera.sees(corner))) {
      this.frameActive(graph);
    }
    this.followed = situation;
  }

  absence() {
    const agent = selectedAgent();
    if (!agent) return emptyState("agent", "No agent is selected", "A graph shows what holds for one agent.");
    if (state.refusals.graphs) return emptyState("warning", "Nothing to show", state.refusals.graphs);
    if (!state.graphs) return null;
    if (this.which === "plans") return emptyState("links", "No goals or actions", `${agent.name} has none.`);
    return emptyState("tree", `${agent.name} chooses goals by priority`, BY_PRIORITY);
  }

  /** @param {GraphNode[]} nodes */
  frame(nodes) {
    const bounds = boundsOf(nodes.flatMap(cornersOf));
    if (bounds) this.camera.fit(bounds, MARGIN, 1);
    this.redraw();
  }

  /** @param {Graph} graph */
  frameActive(graph) {
    this.frame(activePart(graph));
  }

  /** @param {string | null} key */
  pick(key) {
    this.picked = key === this.picked ? null : key;
    this.redraw();
  }

  /** @param {number} factor @param {{ x: number, y: number }} [pivot] */
  zoom(factor, pivot) {
    this.camera.zoom(factor, pivot);
    this.redraw();
  }

  /** @param {SVGElement} svg */
  attach(svg) {
    this.camera.track(svg, this.redraw);
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(wheelZoom(event), pointIn(event, svg));
    });
    svg.addEventListener("pointerdown", (event) => {
      if (event.button > 1) return;
      const node = /** @type {Element} */ (event.target).closest("[data-node]");
      const { center } = this.camera;
      followPress(event, svg, {
        cancel: () => {
          this.camera.center = center;
          this.redraw();
        },
        click: () => this.pick(node?.getAttribute("data-node") ?? null),
        drag: (_, change) => {
          this.camera.pan(change);
          this.redraw();
        },
      });
    });
  }

  /** @param {Graph} graph */
  toolbar(graph) {
    return h(
      ".toolbar",
      null,
      this.which === "plans" && state.graphs && goalPicker(state.graphs),
      graph.omitted > 0 && h("span.tag.warn", { title: TOO_LARGE }, `${formatCount(graph.omitted)} not drawn`),
      state.graphs?.reconstructed && reconstructedTag(),
      h("span.hint.spacer.truncate", { title: this.hint }, this.hint),
      iconButton("locate", "Show the active part", () => this.frameActive(graph)),
      iconButton("minus", "Zoom the graph out", () => this.zoom(1 / 1.3)),
      iconButton("plus", "Zoom the graph in", () => this.zoom(1.3)),
      iconButton("fit", "Fit the graph", () => this.frame(graph.nodes)),
    );
  }

  /** @param {GraphNode} node */
  card({ sort, subject, name, lines }) {
    const rows = lines.map((line) =>
      h(
        "li",
        { class: lineState(line) },
        icon(line.holds === null ? "pending" : line.holds ? "completed" : "failed"),
        h(
          "div",
          null,
          h("span.hint", null, `${line.field} `),
          h("code", null, line.text),
          line.detail && h("p.because", null, withCode(line.detail)),
          line.unserved && h("p.because", null, UNSERVED),
        ),
      ),
    );
    const close = iconButton("close", "Close", () => this.pick(null));
    return h(
      "section.node-card.stack.scroll",
      { "aria-label": "Node" },
      h(".row", null, h("strong.truncate", null, name), h("span.tag", null, sort), h(".spacer"), close),
      rows.length > 0 ? h("ul.stack", null, rows) : h("p.hint", null, "It has no conditions or effects."),
      state.status?.live &&
        (sort === "goal" || sort === "action") &&
        breakpointButton({ on: sort, name: subject, agent: null }),
    );
  }
}

/** None if the running goal is not on show, though it may share actions with one that is. @param {Graph} graph */
function activePart({ nodes }) {
  const active = nodes.filter((node) => node.active);
  return active.some(({ sort }) => sort === "goal") ? active : [];
}

/** @param {GraphNode} node */
function cornersOf({ x, y, width, height }) {
  return [
    { x, y },
    { x: x + width, y: y + height },
  ];
}

/** @param {import("../types.js").Graphs} graphs */
function goalPicker({ goals, all_fit }) {
  /** @type {[string, string]} */
  const unpicked = ["", all_fit ? "All goals" : `Running goal, of ${formatCount(goals.length)}`];
  const picked = goals.find((goal) => goal === state.pickedGoal) ?? "";
  return dropdown("Goal to show", [unpicked, ...goals], picked, (goal) => update({ pickedGoal: goal || null }));
}

/** @param {import("../types.js").Breakpoint} breakpoint */
function breakpointButton(breakpoint) {
  const isSet = hasBreakpoint(breakpoint);
  const onclick = () => setBreakpoint(breakpoint, !isSet);
  return h("button.button", { onclick }, icon("breakpoint"), isSet ? "Remove the breakpoint" : "Pause when it starts");
}

/** @param {boolean} hasNeeds */
function legend(hasNeeds) {
  const entries = [
    ["accent", "active"],
    ["good", "holds"],
    ["bad", "does not hold"],
    ["dim", "effect, or no target to test"],
  ].map(([tone, meaning]) => h("li", { style: { "--goal": `var(--${tone})` } }, h("span.dot"), meaning));
  const unserved = hasNeeds && h("li", null, "✕ no action serves it");
  return h(
    ".legend",
    null,
    h("ul", null, entries.slice(0, -1), unserved, entries.at(-1)),
    h("span.scale.tip", null, "Click a node for its values"),
  );
}
