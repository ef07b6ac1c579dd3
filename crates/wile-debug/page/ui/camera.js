// Panning and zooming over a plane whose y grows downward.

import { clamp } from "../core/time.js";

/** @typedef {import("./gestures.js").Point} Point */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

export class Camera {
  /** The point of the plane that is in the middle of the screen. */
  center = { x: 0, y: 0 };
  scale = 1;
  width = 0;
  height = 0;

  /** @param {number} minScale @param {number} maxScale */
  constructor(minScale, maxScale) {
    this.minScale = minScale;
    this.maxScale = maxScale;
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    const { center, scale } = this;
    return { x: (x - center.x) * scale + this.width / 2, y: (y - center.y) * scale + this.height / 2 };
  }

  /** @param {Point} point */
  toPlane({ x, y }) {
    const { center, scale } = this;
    return { x: (x - this.width / 2) / scale + center.x, y: (y - this.height / 2) / scale + center.y };
  }

  /** @param {Point} point */
  sees(point) {
    const { x, y } = this.toScreen(point);
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** @param {Point} pixels */
  pan({ x, y }) {
    this.center = { x: this.center.x - x / this.scale, y: this.center.y - y / this.scale };
  }

  /** @param {number} factor @param {Point} pivot The point of the screen that stays in place. */
  zoom(factor, pivot = { x: this.width / 2, y: this.height / 2 }) {
    const fixed = this.toPlane(pivot);
    this.scale = clamp(this.scale * factor, this.minScale, this.maxScale);
    const moved = this.toScreen(fixed);
    this.pan({ x: pivot.x - moved.x, y: pivot.y - moved.y });
  }

  /** @param {Box} box @param {number} margin In pixels. @param {number} largest The scale not to exceed. */
  fit({ left, top, right, bottom }, margin, largest) {
    const across = Math.max(this.width - 2 * margin, 1) / (right - left);
    const down = Math.max(this.height - 2 * margin, 1) / (bottom - top);
    this.scale = clamp(Math.min(across, down), this.minScale, largest);
    this.center = { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** Keeps the size in step with an element while that shows. @param {Element} element @param {() => void} resized */
  track(element, resized) {
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      this.width = contentRect.width;
      this.height = contentRect.height;
      resized();
    }).observe(element);
  }
}

/** @param {Iterable<Point>} points @returns {Box | null} */
export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box.left === Infinity ? null : box;
}
