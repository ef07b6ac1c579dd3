// Where members stand on the map, and which of them is under the pointer.

import { goalAt } from "../core/members.js";
import { state } from "../core/store.js";

/** @typedef {import("../types.js").World} World */
/** @typedef {import("../ui/gestures.js").Point} Point */
/** @typedef {"xy" | "xz"} Plane */
/** @typedef {Point & { id: number, member: import("../types.js").Member, goal: string | null }} Mark */

const REACH = 12;

/** The second axis points up, and the screen's points down. @param {number[]} point @param {Plane} plane */
export function projectPoint([x, y, z], plane) {
  return { x, y: plane === "xy" ? -y : -z };
}

/** Like that, for a member. @param {World} world @param {number} slot @param {Plane} plane */
export function project({ at }, slot, plane) {
  return { x: at[slot * 3], y: -at[slot * 3 + (plane === "xy" ? 1 : 2)] };
}

/**
 * The position of a member that is put at a point of the plane. It keeps its third coordinate.
 * @param {World} world @param {number} slot @param {Plane} plane @param {Point} point
 * @returns {[number, number, number]}
 */
export function unproject({ at }, slot, plane, point) {
  const [across, up] = [point.x, -point.y].map((value) => Math.round(value * 100) / 100);
  return plane === "xy" ? [across, up, at[slot * 3 + 2]] : [across, at[slot * 3 + 1], up];
}

/** The ground is the plane over which members and walls spread more. @param {World} world @returns {Plane} */
export function guessPlane({ at, walls }) {
  const all = at.concat(walls.flatMap(({ points }) => points.flat()));
  /** @param {number} axis */
  const spread = (axis) => {
    const values = all.filter((_, index) => index % 3 === axis);
    return values.reduce((a, b) => Math.max(a, b), -Infinity) - values.reduce((a, b) => Math.min(a, b), Infinity);
  };
  return spread(2) > spread(1) ? "xz" : "xy";
}

/**
 * Every member's place on the screen, by slot. It is null for one that the roster does not have yet,
 * and for one that is unplaced and not selected.
 * @param {World} world @param {Plane} plane @param {import("../ui/camera.js").Camera} camera
 * @param {Set<number>} unplaced
 * @returns {(Mark | null)[]}
 */
export function placeMarks(world, plane, camera, unplaced) {
  return world.ids.map((id, slot) => {
    const member = state.roster[id];
    const { x, y } = camera.toScreen(project(world, slot, plane));
    const isShown = member && (!unplaced.has(id) || id === state.selected);
    return isShown ? { id, member, goal: goalAt(world, slot), x, y } : null;
  });
}

/**
 * The marks within reach, nearest first; an agent wins over the object that it stands on.
 * @param {(Mark | null)[]} marks
 * @param {Point} point
 */
export function marksNear(marks, { x, y }) {
  const distance = (/** @type {Mark} */ mark) =>
    Math.hypot(mark.x - x, mark.y - y) + (mark.member.type === null ? 1 : 0);
  return marks
    .filter((mark) => mark !== null)
    .filter((mark) => Math.abs(mark.x - x) <= REACH && Math.abs(mark.y - y) <= REACH)
    .sort((a, b) => distance(a) - distance(b));
}
