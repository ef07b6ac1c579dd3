// The moves that agents have ahead, as arrows. The running one is solid, and later ones are dashed.

import { goalColor } from "../core/colors.js";
import { state } from "../core/store.js";

/**
 * @import { Point } from "../ui/gestures.js"
 * @import { Mark } from "./marks.js"
 * @typedef {{ agent: Mark, moves: Point[][] }} Route Each move is the line of its arrow.
 */

/** How far an arrow keeps from its agent, from its target, and from a corner that it turns. */
const [TAIL_GAP, TIP_GAP, CORNER_GAP] = [9, 12, 7];
const HEAD = 8;

/**
 * @param {import("../types.js").World} world
 * @param {(id: number) => Mark | null} markOf
 * @param {(at: number[]) => Point} toScreen
 * @param {number} scale Pixels to a unit.
 * @param {(ids: number[]) => boolean} isShown
 * @returns {Route[]}
 */
export function routesOf({ routes, ways }, markOf, toScreen, scale, isShown) {
  const straight = routes.filter(isShown).map((ids) => {
    const stops = ids.map(markOf).filter((stop) => stop !== null);
    const moves = stops.slice(1).map((to, index) => trimmed([stops[index], to], TAIL_GAP, TIP_GAP));
    return { agent: markOf(ids[0]), moves };
  });
  const winding = ways
    .filter(({ agent }) => isShown([agent]))
    .map(({ agent, moves, gaps }) => {
      const clearance = (/** @type {number} */ index) => Math.max(TIP_GAP - gaps[index] * scale, 0);
      const lines = moves.map((move, index) =>
        trimmed(widened(move.map(toScreen)), index === 0 ? TAIL_GAP : clearance(index - 1), clearance(index)),
      );
      return { agent: markOf(agent), moves: lines };
    });
  return [...straight, ...winding].flatMap(({ agent, moves }) => (agent ? [{ agent, moves }] : []));
}

/** The shortest way hugs the walls. Taking each bend wide shows which side of them it is on. @param {Point[]} points */
function widened(points) {
  return points.map((point, index) => {
    if (index === 0 || index === points.length - 1) return point;
    const [back, on] = [points[index - 1], points[index + 1]].map(({ x, y }) => unit(point.x - x, point.y - y));
    const out = unit(back.x + on.x, back.y + on.y);
    return { x: point.x + out.x * CORNER_GAP, y: point.y + out.y * CORNER_GAP };
  });
}

/** @param {number} x @param {number} y */
function unit(x, y) {
  const length = Math.max(Math.hypot(x, y), 0.01);
  return { x: x / length, y: y / length };
}

/** @param {Point[]} points @param {number} first Pixels to take off its start. @param {number} last And off its end. */
function trimmed(points, first, last) {
  return shortened(shortened(points, first).toReversed(), last).toReversed();
}

/** What is left of a line after so many pixels. @param {Point[]} points @param {number} pixels */
function shortened(points, pixels) {
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const along = (/** @type {"x" | "y"} */ axis) => from[axis] + ((to[axis] - from[axis]) * pixels) / length;
    if (length > pixels) return [{ x: along("x"), y: along("y") }, ...points.slice(index)];
    pixels -= length;
  }
  return [];
}

/** @param {CanvasRenderingContext2D} context @param {Route} route */
export function paintRoute(context, { agent, moves }) {
  const isSelected = agent.id === state.selected;
  context.save();
  context.globalAlpha = isSelected ? 1 : 0.55;
  context.lineWidth = isSelected ? 2 : 1.3;
  context.lineJoin = "round";
  context.strokeStyle = context.fillStyle = goalColor(agent.goal);
  moves.forEach((move, index) => {
    context.setLineDash(index === 0 ? [] : [7, 4]);
    paintArrow(context, move);
  });
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points */
function paintArrow(context, points) {
  const backward = points.toReversed();
  const shaft = shortened(backward, HEAD - 1);
  if (shaft.length === 0) return;
  context.beginPath();
  for (const { x, y } of shaft) context.lineTo(x, y);
  context.stroke();
  const [tip, neck] = [backward[0], shaft[0]];
  context.save();
  context.translate(tip.x, tip.y);
  context.rotate(Math.atan2(tip.y - neck.y, tip.x - neck.x));
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(-HEAD, 4);
  context.lineTo(-HEAD, -4);
  context.fill();
  context.restore();
}
