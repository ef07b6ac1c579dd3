// Names and speech bubbles on the map. One that finds no free place is left out.

import { goalColor } from "../core/colors.js";
import { actionAt, slotOf } from "../core/members.js";
import { state } from "../core/store.js";
import { PIN_COLOR } from "./places.js";

/** @typedef {import("./marks.js").Mark} Mark */
/** @typedef {import("../ui/gestures.js").Point} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */
/** @typedef {{ text: string, color: string, spots: Point[] }} Caption It goes on the first free spot. */
/** @typedef {(places: Rectangle[]) => Rectangle | undefined} Claim */

const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';
const LINE = 13;
const CLEARANCE = 15;
const LONGEST_TEXT = 44;
/** With more names than this, agents do not also show their steps, and names do not avoid lines. */
const ROOMY = 60;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ width: number, height: number }} screen
 * @param {{ points: Point[], lines: Point[][] }} obstacles A line is covered only if nowhere else is free.
 * @param {{ mark: Mark, text: string }[]} speeches Oldest first.
 * @param {{ named?: Mark[], pins?: import("./places.js").Pin[], captions?: Caption[] }} labels The most important first.
 */
export function paintLabels(context, screen, obstacles, speeches, { named = [], pins = [], captions = [] }) {
  const taken = obstacles.points.map(({ x, y }) => ({ x: x - 9, y: y - 9, width: 18, height: 18 }));
  // A label on a wall looks like a door.
  const lines = named.length <= ROOMY ? obstacles.lines : [];
  const isFree = (/** @type {Rectangle} */ place) =>
    isInside(place, screen) && !taken.some((other) => overlap(place, other));
  /** @type {Claim} */
  const claim = (places) => {
    const free = places.find((it) => isFree(it) && !lines.some((line) => crosses(line, it))) ?? places.find(isFree);
    if (free) taken.push(free);
    return free;
  };
  context.textBaseline = "middle";
  context.textAlign = "left";
  const latest = new Map(speeches.map((speech) => [speech.mark, speech.text]));
  for (const [mark, text] of latest) paintBubble(context, mark, shorten(text), claim);
  const name = (/** @type {Mark} */ mark) => paintName(context, mark, named.length <= ROOMY, claim);
  named.slice(0, 1).forEach(name);
  for (const pin of pins)
    paintLines(context, pin, [{ text: shorten(pin.text), font: `10.5px ${FONT}`, color: PIN_COLOR }], false, claim);
  named.slice(1).forEach(name);
  for (const caption of captions) paintCaption(context, caption, claim);
}

/** @param {CanvasRenderingContext2D} context @param {Caption} caption @param {Claim} claim */
function paintCaption(context, { text, color, spots }, claim) {
  context.font = `10.5px ${FONT}`;
  const { width } = context.measureText(text);
  const place = claim(spots.map(({ x, y }) => ({ x: x - width / 2, y: y - LINE / 2, width, height: LINE })));
  if (!place) return;
  paintBacking(context, place);
  context.fillStyle = color;
  context.fillText(text, place.x, place.y + LINE / 2);
}

/** @param {CanvasRenderingContext2D} context @param {Rectangle} place */
function paintBacking(context, { x, y, width, height }) {
  context.fillStyle = "#0d1015cc";
  context.beginPath();
  context.roundRect(x - 2, y, width + 4, height, 3);
  context.fill();
}

/** The map shows where a step is done, but not with what. @param {import("../types.js").World} world @param {number} id */
function stepOf(world, id) {
  const action = actionAt(world, slotOf(world, id));
  const further = world.further.filter(({ agent, is_running }) => agent === id && is_running);
  return further.length > 0
    ? `${action} (${further.map(({ object }) => state.roster[object]?.name).join(", ")})`
    : action;
}

/** @param {CanvasRenderingContext2D} context @param {Mark} mark @param {boolean} isRoomy @param {Claim} claim */
function paintName(context, { id, x, y, member, goal }, isRoomy, claim) {
  const { world } = state;
  const isAgent = member.type !== null;
  const step = isAgent && isRoomy && world ? stepOf(world, id) : null;
  const lines = [
    isAgent
      ? { text: shorten(member.name), font: `600 11.5px ${FONT}`, color: "#e2e7ef" }
      : { text: shorten(member.name), font: `10.5px ${FONT}`, color: "#8b96a8" },
  ];
  if (step !== null) lines.push({ text: shorten(step), font: `10.5px ${FONT}`, color: goalColor(goal) });
  paintLines(context, { x, y }, lines, isAgent, claim);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} about
 * @param {{ text: string, font: string, color: string }[]} lines
 * @param {boolean} isBeside Whether it would rather stand beside the point than below it.
 * @param {Claim} claim
 */
function paintLines(context, { x, y }, lines, isBeside, claim) {
  const widths = lines.map(({ text, font }) => {
    context.font = font;
    return context.measureText(text).width;
  });
  const [width, height] = [Math.max(...widths), lines.length * LINE];
  const [right, left] = [x + CLEARANCE, x - CLEARANCE - width];
  const beside = [right, left].map((edge) => [edge, y - height / 2]);
  const stacked = [y + CLEARANCE, y - CLEARANCE - height].map((top) => [x - width / 2, top]);
  const diagonal = [right, left].flatMap((edge) => [
    [edge, y + 4],
    [edge, y - 4 - height],
  ]);
  const corners = [...(isBeside ? [...beside, ...stacked] : [...stacked, ...beside]), ...diagonal];
  const place = claim(corners.map(([across, down]) => ({ x: across, y: down, width, height })));
  if (!place) return;
  paintBacking(context, place);
  lines.forEach(({ text, font, color }, index) => {
    const indent = place.x === left ? width - widths[index] : place.x === right ? 0 : (width - widths[index]) / 2;
    context.font = font;
    context.fillStyle = color;
    context.fillText(text, place.x + indent, place.y + (index + 0.5) * LINE);
  });
}

/** @param {CanvasRenderingContext2D} context @param {Mark} speaker @param {string} text @param {Claim} claim */
function paintBubble(context, { x, y }, text, claim) {
  context.font = `500 11px ${FONT}`;
  const [width, height] = [context.measureText(text).width + 16, 22];
  const tops = [y - 20 - height, y + 20, y - 44 - height, y + 44];
  const lefts = [x - width / 2, x - 12, x - width + 12];
  const place = claim(tops.flatMap((top) => lefts.map((left) => ({ x: left, y: top, width, height }))));
  if (!place) return;
  const isAbove = place.y < y;
  const edge = isAbove ? place.y + height - 1 : place.y + 1;
  context.fillStyle = "#dfe6f1";
  context.beginPath();
  context.roundRect(place.x, place.y, width, height, 6);
  context.fill();
  context.beginPath();
  context.moveTo(x - 5, edge);
  context.lineTo(x, y + (isAbove ? -13 : 13));
  context.lineTo(x + 5, edge);
  context.fill();
  context.fillStyle = "#10151d";
  context.fillText(text, place.x + 8, place.y + height / 2 + 0.5);
}

/** @param {string} text */
function shorten(text) {
  return text.length > LONGEST_TEXT ? `${[...text].slice(0, LONGEST_TEXT - 1).join("")}…` : text;
}

/** @param {Rectangle} place @param {{ width: number, height: number }} screen */
function isInside({ x, y, width, height }, screen) {
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

/** @param {Rectangle} a @param {Rectangle} b */
function overlap(a, b) {
  return a.x < b.x + b.width + 2 && b.x < a.x + a.width + 2 && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {Point[]} line @param {Rectangle} place */
function crosses(line, { x, y, width, height }) {
  const [across, down] = [width / 2 + 3, height / 2 + 2];
  return line.some((from, index) => {
    const to = line[index + 1] ?? from;
    const [alongX, alongY] = [(to.x - from.x) / 2, (to.y - from.y) / 2];
    const [offX, offY] = [from.x + alongX - x - width / 2, from.y + alongY - y - height / 2];
    return (
      Math.abs(offX) <= across + Math.abs(alongX) &&
      Math.abs(offY) <= down + Math.abs(alongY) &&
      Math.abs(offX * alongY - offY * alongX) <= across * Math.abs(alongY) + down * Math.abs(alongX)
    );
  });
}
