// Walls on the map: how they look, which is under the pointer, and where a drag puts it.

import { projectPoint } from "./marks.js";

/**
 * @import { Wall } from "../generated.js"
 * @import { Camera } from "../ui/camera.js"
 * @import { Point } from "../ui/gestures.js"
 * @import { Plane } from "./marks.js"
 * @typedef {{ wall: Wall, corner: number | null }} Grip A wall, held by one of its points or else as a whole.
 */

const CORNER_REACH = 8;
const LINE_REACH = 5;

/** @param {Wall} wall @param {Plane} plane @param {Camera} camera */
function onScreen({ points }, plane, camera) {
  return points.map((point) => camera.toScreen(projectPoint(point, plane)));
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point @param {Point} from @param {Point} to */
function distanceToLine(point, from, to) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const share = Math.min(Math.max(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0, 0), 1);
  return distance(point, { x: from.x + x * share, y: from.y + y * share });
}

/** @template {{ gap: number }} T @param {T[]} all @param {number} reach @returns {T | undefined} */
function nearestOf(all, reach) {
  return all.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0];
}

/** @param {Wall[]} walls @param {Plane} plane @param {Camera} camera @param {Point} pointer */
function cornerNear(walls, plane, camera, pointer) {
  const corners = walls.flatMap((wall) =>
    onScreen(wall, plane, camera).map((at, corner) => ({ wall, corner, gap: distance(at, pointer) })),
  );
  return nearestOf(corners, CORNER_REACH);
}

/** A point wins over a line. @param {Wall[]} walls @param {Plane} plane @param {Camera} camera @param {Point} pointer @returns {Grip | undefined} */
export function gripNear(walls, plane, camera, pointer) {
  const lines = walls.flatMap((wall) => {
    const points = onScreen(wall, plane, camera);
    return points
      .slice(1)
      .map((to, index) => ({ wall, corner: null, gap: distanceToLine(pointer, points[index], to) }));
  });
  return cornerNear(walls, plane, camera, pointer) ?? nearestOf(lines, LINE_REACH);
}

/**
 * The wall after a drag between two points of the screen. A gap of any width lets agents through, so a ring stays
 * closed, and a point that comes near another wall's joins it.
 * @param {Grip} grip @param {Wall[]} walls @param {Camera} camera @param {Point} from @param {Point} to
 * @returns {Wall}
 */
export function draggedWall({ wall, corner }, walls, camera, from, to) {
  const shift = [to.x - from.x, from.y - to.y, 0].map((pixels) => Math.round((pixels / camera.scale) * 100) / 100);
  const others = walls.filter(({ name }) => name !== wall.name);
  const joint = corner === null ? undefined : cornerNear(others, "xy", camera, to);
  const points = wall.points.map((point) => {
    if (corner !== null && String(point) !== String(wall.points[corner])) return point;
    const shifted = point.map((axis, index) => Number((axis + shift[index]).toFixed(6)));
    return joint ? joint.wall.points[joint.corner] : /** @type {typeof point} */ (shifted);
  });
  return { ...wall, points };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Wall[]} walls @param {Plane} plane @param {Camera} camera
 * @param {Grip | undefined} grip It is lit, and shows its points.
 */
export function paintWalls(context, walls, plane, camera, grip) {
  context.save();
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = camera.scale < 4 ? 1.5 : 3;
  for (const wall of walls) {
    const [points, isHeld] = [onScreen(wall, plane, camera), wall.name === grip?.wall.name];
    context.strokeStyle = isHeld ? "#c5cedd" : "#5d6a7e";
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
    context.fillStyle = "#ffffff";
    for (const [index, { x, y }] of isHeld ? points.entries() : []) {
      const half = index === grip?.corner ? 4.5 : 2.5;
      context.fillRect(x - half, y - half, half * 2, half * 2);
    }
  }
  context.restore();
}
