// Places on the map: those that steps aim at, and those that the selection remembers.

import { state } from "../core/store.js";

/**
 * @import { Point } from "../ui/gestures.js"
 * @typedef {Point & { text: string }} Pin
 */

export const PIN_COLOR = "#e8c777";

/** The selection's place facts and the shared ones. Those at one spot share a pin. @param {(at: number[]) => Point} toScreen @returns {Pin[]} */
export function rememberedPlaces(toScreen) {
  /** @type {Map<string, Pin>} */
  const pins = new Map();
  const { facts = {}, shared = {} } = state.details ?? {};
  for (const [name, value] of [...Object.entries(facts), ...Object.entries(shared)]) {
    if (!Array.isArray(value)) continue;
    const others = pins.get(String(value))?.text;
    pins.set(String(value), { ...toScreen(value), text: others ? `${others}, ${name}` : name });
  }
  return [...pins.values()];
}

/** @param {CanvasRenderingContext2D} context @param {Pin} pin */
export function paintPin(context, { x, y }) {
  context.save();
  context.strokeStyle = PIN_COLOR;
  context.lineWidth = 1.5;
  context.setLineDash([3, 2.65]);
  context.beginPath();
  context.arc(x, y, 9, 0, 2 * Math.PI);
  context.stroke();
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Point} place @param {string} color */
export function paintCross(context, { x, y }, color) {
  context.strokeStyle = color;
  context.lineWidth = 1.8;
  context.beginPath();
  for (const side of [-4, 4]) {
    context.moveTo(x - 4, y - side);
    context.lineTo(x + 4, y + side);
  }
  context.stroke();
}
