// Dragging and the wheel, as the map, the graphs and the timeline share them.

/** @typedef {{ x: number, y: number }} Point */

const CLICK_SLOP = 4;

/** @param {MouseEvent} event @param {Element} element @returns {Point} */
export function pointIn(event, element) {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * Follows a press until it ends, as a drag or else as a click. Escape cancels it.
 * @param {PointerEvent} press
 * @param {Element} element Points are relative to it.
 * @param {object} on
 * @param {(point: Point, change: Point) => void} on.drag
 * @param {() => void} on.cancel Undoes what the press and the drag have done.
 * @param {() => void} [on.drop]
 * @param {(point: Point) => void} [on.click]
 */
export function followPress(press, element, { drag, cancel, drop, click }) {
  const listening = new AbortController();
  const { signal } = listening;
  let last = pointIn(press, element);
  let isDragging = false;

  /** @param {PointerEvent} event */
  const move = (event) => {
    const point = pointIn(event, element);
    const change = { x: point.x - last.x, y: point.y - last.y };
    isDragging ||= Math.hypot(change.x, change.y) > CLICK_SLOP;
    if (!isDragging) return;
    last = point;
    drag(point, change);
  };
  /** @param {boolean} isCancelled */
  const end = (isCancelled) => {
    listening.abort();
    if (isCancelled) cancel();
    else if (isDragging) drop?.();
    else click?.(last);
  };
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", () => end(false), { signal });
  window.addEventListener("pointercancel", () => end(true), { signal });
  window.addEventListener("keydown", ({ key }) => key === "Escape" && end(true), { signal });
}

/** How much a turn of the wheel magnifies. @param {WheelEvent} event */
export function wheelZoom(event) {
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  return Math.exp(-pixels * 0.0018);
}
