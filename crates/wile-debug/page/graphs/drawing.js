// A graph that the server has laid out, as SVG.

import { goalStyle } from "../core/colors.js";
import { h } from "../core/dom.js";
import { state } from "../core/store.js";
import { LINE_HEIGHT, TITLE_HEIGHT, wiresOf } from "./wires.js";

/** @typedef {import("../types.js").Graph} Graph */
/** @typedef {import("../types.js").GraphNode} GraphNode */
/** @typedef {import("../types.js").Line} Line */

export const UNSERVED = "No action serves this.";

const PADDING = 10;
/** The server allows 7.2 for a character. The type is a little smaller, to leave room for the marks. */
const CHARACTER_WIDTH = 6.65;

/** A goal and an action may share a name. @param {GraphNode} node */
export function nodeKey({ sort, name }) {
  return `${sort} ${name}`;
}

/** @param {Line} line */
export function lineState({ holds }) {
  return holds === null ? "untested" : holds ? "holds" : "fails";
}

/**
 * @param {Graph} graph
 * @param {number} picked The index of the node whose links stand out, or -1.
 * @param {(node: GraphNode) => void} pick
 */
export function drawGraph(graph, picked, pick) {
  const { nodes, edges } = graph;
  const wires = wiresOf(graph);
  const links = edges.filter(({ from, to }) => from === picked || to === picked);
  const related = new Set([picked, ...links.flatMap(({ from, to }) => [from, to])]);
  const drawn = edges.map((edge, index) => {
    const isActive = nodes[edge.from].active && nodes[edge.to].active;
    const line = edge.line === null ? null : nodes[edge.from].lines[edge.line];
    const classes = [line && lineState(line), isActive && "active", picked >= 0 && !links.includes(edge) && "faded"];
    const isOnlyChild = !edges.some((other) => other !== edge && other.from === edge.from);
    const rank = isOnlyChild ? null : edge.rank;
    return { isActive, view: drawEdge(wires[index], rank, index, classes.filter(Boolean).join(" ")) };
  });
  return [
    drawn.filter(({ isActive }) => !isActive).map(({ view }) => view),
    drawn.filter(({ isActive }) => isActive).map(({ view }) => view),
    nodes.map((node, index) => drawNode(node, picked >= 0 && !related.has(index), index === picked, pick)),
  ];
}

/** @param {import("./wires.js").Wire} wire @param {number | null} rank @param {number} index @param {string} classes */
function drawEdge({ path, end: [x, y] }, rank, index, classes) {
  return h(
    "g.edge",
    { key: index, class: classes },
    h("path", { d: path }),
    rank === null
      ? h("circle.end", { cx: x - 2, cy: y, r: 3 })
      : [h("circle.rank", { cx: x - 10, cy: y, r: 8 }), h("text", { x: x - 10, y: y + 3.5 }, rank)],
  );
}

/**
 * @param {GraphNode} node
 * @param {boolean} isFaded
 * @param {boolean} isPicked
 * @param {(node: GraphNode) => void} pick
 */
function drawNode(node, isFaded, isPicked, pick) {
  const { sort, subject, name, active, lines, x, y, width, height } = node;
  const hasBreakpoint = state.status?.live?.breakpoints.some((point) => point.on === sort && point.name === subject);
  const titleLeft = sort === "goal" ? PADDING + 14 : PADDING;
  const hasRoomForSort = titleLeft + name.length * 7.2 + sort.length * 6.2 + 2 * PADDING <= width;
  const props = {
    key: nodeKey(node),
    class: [`sort-${sort}`, active && "active", isFaded && "faded"].filter(Boolean).join(" "),
    transform: `translate(${x} ${y})`,
    style: sort === "goal" ? goalStyle(name) : null,
    role: "button",
    tabindex: 0,
    "aria-label": nodeKey(node),
    "aria-pressed": isPicked,
    "data-node": nodeKey(node),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Enter" && pick(node)),
  };
  return h(
    "g.node",
    props,
    h("rect", { width, height, rx: sort === "action" ? 2 : 7 }),
    sort === "goal" && h("circle.swatch", { cx: PADDING + 4, cy: TITLE_HEIGHT / 2, r: 4 }),
    h("text.node-name", { x: titleLeft, y: 19.5 }, fitted(name, width - titleLeft)),
    hasRoomForSort && h("text.node-sort", { x: width - PADDING, y: 19 }, sort),
    hasBreakpoint && h("circle.breakpoint", { cx: width, r: 5.5 }, h("title", null, "Breakpoint")),
    lines.map((line, index) => drawLine(line, TITLE_HEIGHT + index * LINE_HEIGHT, width)),
  );
}

/** @param {Line} line @param {number} top @param {number} width */
function drawLine(line, top, width) {
  const { field, text, detail, unserved } = line;
  const room = width - 2 * PADDING - (field.length + 1) * CHARACTER_WIDTH;
  return h(
    "g.line",
    { class: lineState(line) },
    h("title", null, [`${field} ${text}`, detail, unserved && UNSERVED].filter(Boolean).join("\n")),
    unserved && h("path.unserved", { d: `M${width},${top + LINE_HEIGHT / 2} h10 m1,-4 l8,8 m0,-8 l-8,8` }),
    h("rect", { x: 1, y: top, width: width - 2, height: LINE_HEIGHT }),
    h("text", { x: PADDING, y: top + 13 }, h("tspan.field", null, `${field} `), fitted(text, room)),
  );
}

/** @param {string} text @param {number} room */
function fitted(text, room) {
  const [characters, most] = [[...text], Math.floor(room / CHARACTER_WIDTH)];
  return characters.length <= most ? text : `${characters.slice(0, Math.max(most - 1, 0)).join("")}…`;
}
