// A range with a `beyond`, as a band round its target: the ground on which the selected agent may stand.

import { formatNumber } from "../core/format.js";

/**
 * @import { Ring } from "../generated.js"
 * @import { Point } from "../ui/gestures.js"
 */

/** A band with no `within` fades out over so many pixels. */
const FADE = 36;

/**
 * @param {CanvasRenderingContext2D} context @param {Ring} ring @param {Point} center
 * @param {number} scale Pixels to a unit. @param {string} color
 */
export function paintBand(context, { beyond, within }, { x, y }, scale, color) {
  const inner = beyond * scale;
  const outer = within === null ? inner + FADE : Math.max(within * scale, inner);
  const fading = context.createRadialGradient(x, y, inner, x, y, outer);
  fading.addColorStop(0, color);
  fading.addColorStop(1, "transparent");
  context.save();
  context.globalAlpha = within === null ? 0.16 : 0.07;
  context.fillStyle = within === null ? fading : color;
  context.beginPath();
  context.arc(x, y, outer, 0, 2 * Math.PI);
  context.arc(x, y, inner, 2 * Math.PI, 0, true);
  context.fill();
  context.globalAlpha = 0.55;
  context.strokeStyle = color;
  context.lineWidth = 1;
  for (const radius of within === null ? [inner] : [inner, outer]) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
  context.restore();
}

/**
 * What each edge is, in the domain's words, and spots on it where that may be written.
 * @param {Ring} ring @param {Point} center @param {number} scale @param {string} color
 * @returns {import("./labels.js").Caption[]}
 */
export function bandCaptions({ beyond, within, by_path }, { x, y }, scale, color) {
  /** @param {string} text @param {number} radius */
  const caption = (text, radius) => {
    const angles = [0, 4, 6, 2, 7, 1, 5, 3].map((eighth) => (eighth * Math.PI) / 4);
    const spots = angles.map((to) => ({ x: x + Math.sin(to) * radius * scale, y: y - Math.cos(to) * radius * scale }));
    return { text, color, spots };
  };
  const outer = within === null ? [] : [caption(`within ${formatNumber(within)}${by_path ? " by path" : ""}`, within)];
  return [caption(`beyond ${formatNumber(beyond)}`, beyond), ...outer];
}
