// The map tab: its toolbar, its legend, and what the pointer does on it.

import { goalStyle } from "../core/colors.js";
import { canEdit, command } from "../core/commands.js";
import { h, render } from "../core/dom.js";
import { formatCount, formatNumber } from "../core/format.js";
import { goalAt, select, slotOf, unplacedIn } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { boundsOf, Camera } from "../ui/camera.js";
import { followPress, pointIn, wheelZoom } from "../ui/gestures.js";
import { iconButton, segmented } from "../ui/widgets.js";
import { guessPlane, marksNear, placeMarks, project, projectPoint, unproject } from "./marks.js";
import { gridStep, paintMap } from "./paint.js";
import { draggedWall, gripNear } from "./walls.js";

/** @typedef {import("./marks.js").Mark} Mark */
/** @typedef {import("./marks.js").Plane} Plane */
/** @typedef {import("../ui/gestures.js").Point} Point */

const FIT_MARGIN = 40;
const LARGEST_FIT = 60;
const LEGEND_GOALS = 8;
const UNPLACED = "They stand at the origin, and nothing walks to them. Pick one under Objects to see it.";

/** @param {HTMLElement} root */
export function mountMap(root) {
  new MapView(root);
}

class MapView {
  camera = new Camera(0.001, 2000);
  layers = { labels: true, claims: true, teams: true, routes: true, ranges: true, places: true, messages: true };
  /** @type {Plane | null} */
  plane = null;
  /** @type {HTMLCanvasElement | null} */
  canvas = null;
  /** @type {(Mark | null)[]} */
  marks = [];
  /** The objects that the map leaves out. @type {Set<number>} */
  unplaced = new Set();
  /** @type {Point | null} */
  pointer = null;
  /** The object in hand, at its point of the plane. @type {{ id: number, point: Point } | null} */
  dragged = null;
  /** The wall in hand, as it would stand. @type {import("./walls.js").Grip | undefined} */
  heldWall = undefined;
  isCrowded = false;
  needsFit = true;
  isMovedByUser = false;
  isFollowing = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.redraw = watch(["world", "roster", "selected", "details", "domain", "tab"], () => root.hidden || this.draw());
  }

  /** @param {Partial<MapView>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  draw() {
    const { world } = state;
    if (world && this.camera.width > 0) this.aim(world);
    const hovered = this.pointer && !this.dragged ? marksNear(this.marks, this.pointer)[0] : undefined;
    const pointedWall = this.pointer && !hovered ? this.wallNear(this.pointer) : undefined;
    const isMovable = hovered ? this.canMove(hovered) : pointedWall && this.canMoveWalls();
    const canvas = h("canvas", {
      role: "img",
      "aria-label": "Map of agents and objects",
      class: isMovable ? "over-movable" : hovered ? "over-member" : "",
      ref: (/** @type {HTMLCanvasElement} */ element) => this.attach(element),
    });
    const tooltip = hovered
      ? this.tooltip(hovered, hovered.member.name, [hovered.member.type ?? hovered.member.kind, hovered.goal])
      : this.pointer && pointedWall && this.tooltip(this.pointer, pointedWall.wall.name, ["wall"]);
    render(this.root, this.toolbar(), h(".stage", null, canvas, tooltip), this.legend());

    const context = this.canvas?.getContext("2d");
    if (!context || !world || this.camera.width === 0) return;
    const [width, height] = [this.camera.width, this.camera.height].map((size) => Math.round(size * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const { isCrowded: wasCrowded, heldWall } = this;
    this.isCrowded = paintMap(context, {
      world,
      marks: this.marks,
      camera: this.camera,
      plane: this.plane ?? "xy",
      walls: world.walls.map((wall) => (wall.name === heldWall?.wall.name ? heldWall.wall : wall)),
      grip: heldWall ?? (this.canMoveWalls() ? pointedWall : undefined),
      layers: this.layers,
      hovered: hovered?.id ?? null,
    });
    if (this.isCrowded !== wasCrowded) this.redraw();
  }

  /** Points the camera, and places the members before it. @param {import("../types.js").World} world */
  aim(world) {
    const { camera, dragged } = this;
    const plane = (this.plane ??= guessPlane(world));
    const unplaced = (this.unplaced = unplacedIn(world));
    const everything = () => [
      ...world.ids.flatMap((id, slot) => (unplaced.has(id) ? [] : [project(world, slot, plane)])),
      ...world.walls.flatMap(({ points }) => points.map((point) => projectPoint(point, plane))),
      ...world.ways.flatMap(({ moves }) => moves.flat().map((point) => projectPoint(point, plane))),
    ];
    // Only the roster tells which of them are left out.
    const bounds = this.needsFit && state.roster.length > 0 && boundsOf(everything());
    if (bounds) {
      camera.fit(bounds, FIT_MARGIN, LARGEST_FIT);
      this.needsFit = this.isMovedByUser = false;
    }
    const followed = this.isFollowing && state.selected !== null ? slotOf(world, state.selected) : -1;
    if (followed >= 0) camera.center = project(world, followed, plane);
    this.marks = placeMarks(world, plane, camera, unplaced);
    const inHand = dragged && this.marks[slotOf(world, dragged.id)];
    if (inHand) Object.assign(inHand, camera.toScreen(dragged.point));
  }

  /** @param {HTMLCanvasElement} canvas */
  attach(canvas) {
    this.canvas = canvas;
    this.camera.track(canvas, () => this.change({ needsFit: this.needsFit || !this.isMovedByUser }));
    canvas.addEventListener("pointerdown", (event) => this.press(event, canvas));
    canvas.addEventListener("pointermove", (event) =>
      this.change({ pointer: event.buttons ? null : pointIn(event, canvas) }),
    );
    canvas.addEventListener("pointerleave", () => this.change({ pointer: null }));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(wheelZoom(event), pointIn(event, canvas));
    });
  }

  /** @param {number} factor @param {Point} [pivot] */
  zoom(factor, pivot) {
    this.camera.zoom(factor, pivot);
    this.change({ isMovedByUser: true });
  }

  /** In a crowd every press lands near some object, and is meant to pan. @param {Mark} mark */
  canMove({ id, member }) {
    return canEdit() && member.type === null && (!this.isCrowded || id === state.selected);
  }

  /** A game's walls are only a picture, and a scene's stand on XY. */
  canMoveWalls() {
    return canEdit() && state.status?.mode === "scene" && this.plane === "xy" && !this.isCrowded;
  }

  /** @param {Point} point */
  wallNear(point) {
    return gripNear(state.world?.walls ?? [], this.plane ?? "xy", this.camera, point);
  }

  /** @param {PointerEvent} event @param {HTMLCanvasElement} canvas @param {import("./walls.js").Grip} grip */
  pressWall(event, canvas, grip) {
    const from = pointIn(event, canvas);
    followPress(event, canvas, {
      cancel: () => this.change({ heldWall: undefined }),
      drag: (to) => {
        const wall = draggedWall(grip, state.world?.walls ?? [], this.camera, from, to);
        this.change({ heldWall: { ...grip, wall }, isFollowing: false, isMovedByUser: true });
      },
      drop: async () => {
        const wall = this.heldWall?.wall;
        if (!wall || !this.canMoveWalls()) return this.change({ heldWall: undefined });
        await command({ do: "move_wall", wall: wall.name, to: wall.points.map(([x, y]) => [x, y]) });
        this.heldWall = undefined;
      },
    });
  }

  /** @param {PointerEvent} event @param {HTMLCanvasElement} canvas */
  press(event, canvas) {
    if (event.button > 1) return;
    const near = marksNear(this.marks, pointIn(event, canvas));
    const grip =
      event.button === 0 && near.length === 0 && this.canMoveWalls() && this.wallNear(pointIn(event, canvas));
    if (grip) return this.pressWall(event, canvas, grip);
    const object = event.button === 0 ? near.find((mark) => this.canMove(mark)) : undefined;
    const { isFollowing, isMovedByUser } = this;
    const { center } = this.camera;
    followPress(event, canvas, {
      cancel: () => {
        this.camera.center = center;
        this.change({ dragged: null, isFollowing, isMovedByUser });
      },
      // Clicking again goes on to the next of several members in one spot.
      click: () =>
        near.length > 0 && select(near[(near.findIndex(({ id }) => id === state.selected) + 1) % near.length].id),
      drag: (point, change) => {
        if (!object) this.camera.pan(change);
        const dragged = object ? { id: object.id, point: this.camera.toPlane(point) } : null;
        this.change({ dragged, isFollowing: false, isMovedByUser: true });
      },
      drop: async () => {
        // A key may have led into the past since the press.
        if (!canEdit()) return this.change({ dragged: null });
        const { world } = state;
        const slot = object && world ? slotOf(world, object.id) : -1;
        if (object && world && slot >= 0 && this.dragged && this.plane) {
          const to = unproject(world, slot, this.plane, this.dragged.point);
          await command({ do: "move", object: object.member.name, to });
        }
        // The next world redraws the map, so the object does not flick back to where it was.
        this.dragged = null;
      },
    });
  }

  toolbar() {
    const { layers, isFollowing } = this;
    const toggles = /** @type {(keyof typeof layers)[]} */ (Object.keys(layers)).map((layer) => {
      const onclick = () => this.change({ layers: { ...layers, [layer]: !layers[layer] } });
      return h("button", { "aria-pressed": layers[layer], onclick }, layer[0].toUpperCase() + layer.slice(1));
    });
    /** @type {[Plane, string][]} */
    const planes = [
      ["xy", "XY"],
      ["xz", "XZ"],
    ];
    const follow = () => this.change({ isFollowing: !isFollowing, isMovedByUser: true });
    return h(
      ".toolbar",
      null,
      h(".segmented.toggles", { role: "group", "aria-label": "Layers" }, toggles),
      segmented("Plane", planes, this.plane ?? "xy", (plane) => this.change({ plane, needsFit: true })),
      h(".spacer"),
      iconButton("locate", "Follow the selection", follow, { "aria-pressed": isFollowing }),
      iconButton("minus", "Zoom the map out", () => this.zoom(1 / 1.5)),
      iconButton("plus", "Zoom the map in", () => this.zoom(1.5)),
      iconButton("fit", "Fit the map", () => this.change({ needsFit: true, isFollowing: false })),
    );
  }

  /** @param {Point} point @param {string} name @param {(string | null)[]} remarks */
  tooltip({ x, y }, name, remarks) {
    const side = x > this.camera.width / 2 ? { right: `${this.camera.width - x + 16}px` } : { left: `${x + 16}px` };
    return h(
      ".tooltip",
      { role: "tooltip", style: { ...side, top: `${Math.max(y - 40, 4)}px` } },
      h("strong", null, name),
      h("span.hint", null, ` ${remarks.filter(Boolean).join(" · ")}`),
    );
  }

  legend() {
    const { world } = state;
    /** @type {Map<string, number>} */
    const counts = new Map();
    world?.ids.forEach((_, slot) => {
      const goal = goalAt(world, slot);
      if (goal !== null) counts.set(goal, (counts.get(goal) ?? 0) + 1);
    });
    const commonest = [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).slice(0, LEGEND_GOALS);
    const step = gridStep(this.camera);
    const movable = this.canMoveWalls() && world?.walls.length ? "an object or a wall" : "an object";
    const dragHint = this.isCrowded ? "Zoom in to drag objects" : `Drag ${movable} to move it`;
    return h(
      ".legend",
      null,
      h(
        "ul",
        { "aria-label": "Agents by goal" },
        commonest.map(([goal, count]) =>
          h("li", { style: goalStyle(goal) }, h("span.dot"), goal, h("span.hint.number", null, formatCount(count))),
        ),
      ),
      this.unplaced.size > 0 &&
        h("span.scale", { title: UNPLACED }, `${formatCount(this.unplaced.size)} objects not drawn`),
      canEdit() && h("span.scale.tip", null, dragHint),
      h("span.scale.number", { title: "The side of a grid square" }, `grid ${formatNumber(step)}`),
    );
  }
}
