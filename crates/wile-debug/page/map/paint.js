// Paints the map: the grid, ranges, walls, teams, claims, routes, places, objects and agents.

import { goalColor } from "../core/colors.js";
import { roundStep } from "../core/format.js";
import { slotOf } from "../core/members.js";
import { state } from "../core/store.js";
import { paintLabels } from "./labels.js";
import { projectPoint } from "./marks.js";
import { paintCross, paintPin, rememberedPlaces } from "./places.js";
import { bandCaptions, paintBand } from "./rings.js";
import { paintRoute, routesOf } from "./routes.js";
import { linksOf, paintLink, roleCaptions } from "./teams.js";
import { paintWalls } from "./walls.js";

/** @typedef {import("./marks.js").Mark} Mark */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{ labels: boolean, claims: boolean, teams: boolean, routes: boolean, ranges: boolean, places: boolean, messages: boolean }} Layers */
/**
 * @typedef {object} Picture
 * @property {import("../types.js").World} world
 * @property {(Mark | null)[]} marks
 * @property {import("../ui/camera.js").Camera} camera
 * @property {import("./marks.js").Plane} plane
 * @property {import("../generated.js").Wall[]} walls The world's, but for one that is being dragged.
 * @property {import("./walls.js").Grip} [grip]
 * @property {Layers} layers
 * @property {number | null} hovered
 */

const BACKGROUND = "#0d1015";
/** With more members in sight than this, marks shrink and only the selection's links are drawn. */
const CROWD = 500;
/** Corners and rotation of the outline of each kind. */
const SHAPES = [
  [4, 0.5],
  [4, 0],
  [3, 0],
  [6, 0],
  [3, 0.5],
  [5, 0],
];
const KIND_TINTS = ["#8794a8", "#a39a88", "#84a3a0"];

/** @param {import("../ui/camera.js").Camera} camera */
export function gridStep({ scale }) {
  return roundStep(48 / scale);
}

/** @param {Context} context @param {Picture} picture @returns {boolean} Whether a crowd is in sight. */
export function paintMap(context, picture) {
  const { world, marks, camera, plane, layers, hovered } = picture;
  const toScreen = (/** @type {number[]} */ at) => camera.toScreen(projectPoint(at, plane));
  const markOf = (/** @type {number | null} */ id) => (id === null ? null : (marks[slotOf(world, id)] ?? null));
  const inSight = marks
    .filter((mark) => mark !== null)
    .filter(({ x, y }) => x > -8 && y > -8 && x < camera.width + 8 && y < camera.height + 8);
  const isCrowded = inSight.length > CROWD;
  const radius = isCrowded ? Math.max(1.2, 5 * Math.sqrt(CROWD / inSight.length)) : 6.5;
  const isLinked = (/** @type {number[]} */ ids) => !isCrowded || ids.includes(state.selected ?? -1);

  context.clearRect(0, 0, camera.width, camera.height);
  paintGrid(context, camera);
  const bands = (layers.ranges ? world.rings : []).map((ring) => {
    const color = goalColor(markOf(ring.agent)?.goal ?? null);
    return /** @type {const} */ ([ring, toScreen(ring.at), camera.scale, color]);
  });
  for (const band of bands) paintBand(context, ...band);
  paintWalls(context, picture.walls, plane, camera, picture.grip);
  const objects = inSight.filter(({ member }) => member.type === null);
  const agents = inSight.filter(({ member }) => member.type !== null);
  paintObjects(context, objects, radius, isCrowded);
  if (isCrowded) {
    paintAgents(context, agents, radius, true);
    // A veil over the crowd lets the selection stand out.
    context.fillStyle = `${BACKGROUND}66`;
    context.fillRect(0, 0, camera.width, camera.height);
  }
  const links = layers.teams ? linksOf(world, markOf, isLinked) : [];
  for (const link of links) paintLink(context, link);
  if (layers.claims)
    for (const ids of world.claims.filter(isLinked)) paintClaim(context, markOf(ids[0]), markOf(ids[1]));
  const further = layers.claims ? world.further.filter(({ agent }) => agent === state.selected) : [];
  for (const { agent, object } of further) paintClaim(context, markOf(agent), markOf(object));
  const routes = layers.routes ? routesOf(world, markOf, toScreen, camera.scale, isLinked) : [];
  for (const route of routes) paintRoute(context, route);
  for (const [agent, at] of layers.places ? world.places : [])
    if (isLinked([agent])) paintCross(context, toScreen(at), goalColor(markOf(agent)?.goal ?? null));
  const pins = layers.places ? rememberedPlaces(toScreen) : [];
  for (const pin of pins) paintPin(context, pin);
  if (!isCrowded) paintAgents(context, agents, radius, false);

  const selected = markOf(state.selected);
  if (selected && selected.member.type !== null) paintAgents(context, [selected], 6.5, false);
  paintRing(context, markOf(hovered), 11, "#ffffff66");
  paintRing(context, selected, 11, "#ffffff");

  const speeches = (layers.messages ? world.messages : []).flatMap(({ agent, text }) => {
    const mark = markOf(agent);
    return mark && isLinked([agent]) ? [{ mark, text }] : [];
  });
  const named = [...(selected ? [selected] : []), ...(isCrowded ? [] : [...agents, ...objects])];
  const obstacles = {
    points: [...(isCrowded ? named : inSight), ...pins],
    lines: [...picture.walls.map(({ points }) => points.map(toScreen)), ...routes.flatMap(({ moves }) => moves)],
  };
  const captions = [...links.flatMap(roleCaptions), ...bands.flatMap((band) => bandCaptions(...band))];
  const labels = layers.labels ? { named: [...new Set(named)], pins, captions } : {};
  paintLabels(context, camera, obstacles, speeches, labels);
  return isCrowded;
}

/** @param {Context} context @param {import("../ui/camera.js").Camera} camera */
function paintGrid(context, camera) {
  const { width, height } = camera;
  const gap = gridStep(camera) * camera.scale;
  const origin = camera.toScreen({ x: 0, y: 0 });
  context.fillStyle = "#161b23";
  for (let x = origin.x % gap; x < width; x += gap) context.fillRect(Math.round(x), 0, 1, height);
  for (let y = origin.y % gap; y < height; y += gap) context.fillRect(0, Math.round(y), width, 1);
  context.fillStyle = "#212834";
  context.fillRect(Math.round(origin.x), 0, 1, height);
  context.fillRect(0, Math.round(origin.y), width, 1);
}

/** @param {Context} context @param {Mark[]} objects @param {number} radius @param {boolean} isCrowded */
function paintObjects(context, objects, radius, isCrowded) {
  context.lineWidth = 1.3;
  context.lineJoin = "round";
  context.fillStyle = isCrowded ? "#39424f" : "#1d232d";
  for (const { x, y, member } of objects) {
    if (isCrowded) {
      context.fillRect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
      continue;
    }
    const kind = Math.max(state.domain?.kinds.indexOf(member.kind ?? "") ?? 0, 0);
    const [corners, turn] = SHAPES[kind % SHAPES.length];
    context.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = ((corner + turn) / corners) * 2 * Math.PI;
      context.lineTo(x + Math.sin(angle) * (radius + 1), y - Math.cos(angle) * (radius + 1));
    }
    context.closePath();
    context.strokeStyle = KIND_TINTS[Math.floor(kind / SHAPES.length) % KIND_TINTS.length];
    context.fill();
    context.stroke();
  }
}

/** @param {Context} context @param {Mark[]} agents @param {number} radius @param {boolean} isCrowded */
function paintAgents(context, agents, radius, isCrowded) {
  context.strokeStyle = BACKGROUND;
  context.lineWidth = 2;
  for (const { x, y, goal } of agents) {
    context.fillStyle = goalColor(goal);
    if (radius < 2) {
      context.fillRect(x - radius, y - radius, radius * 2, radius * 2);
      continue;
    }
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (!isCrowded) context.stroke();
    context.fill();
  }
}

/** @param {Context} context @param {Mark | null} mark @param {number} radius @param {string} color */
function paintRing(context, mark, radius, color) {
  if (!mark) return;
  context.beginPath();
  context.arc(mark.x, mark.y, radius, 0, 2 * Math.PI);
  context.lineWidth = 1.5;
  context.strokeStyle = color;
  context.stroke();
}

/**
 * A dotted tie from the agent to a ring around what it holds.
 * @param {Context} context
 * @param {Mark | null} agent
 * @param {Mark | null} object
 */
function paintClaim(context, agent, object) {
  if (!agent || !object) return;
  context.save();
  context.globalAlpha = agent.id === state.selected ? 0.9 : 0.5;
  paintRing(context, object, 12.5, goalColor(agent.goal));
  context.globalAlpha *= 0.7;
  context.lineWidth = 1;
  context.setLineDash([2, 4]);
  context.beginPath();
  context.moveTo(agent.x, agent.y);
  context.lineTo(object.x, object.y);
  context.stroke();
  context.restore();
}
