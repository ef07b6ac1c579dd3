// The links between the members of each team.

import { state } from "../core/store.js";

/**
 * @import { Mark } from "./marks.js"
 * @typedef {{ marks: Mark[], roles: string[], isSelected: boolean }} Link
 */

const COLOR = "#f2c879";

/**
 * @param {import("../types.js").World} world
 * @param {(id: number) => Mark | null} markOf
 * @param {(ids: number[]) => boolean} isShown
 * @returns {Link[]}
 */
export function linksOf({ teams }, markOf, isShown) {
  return teams
    .filter(({ members }) => isShown(members))
    .map(({ members, roles }) => ({
      marks: members.map(markOf).filter((mark) => mark !== null),
      roles: roles.filter((_, index) => markOf(members[index]) !== null),
      isSelected: members.includes(state.selected ?? -1),
    }));
}

/** A band from the first member to each of the others, with a halo on all. @param {CanvasRenderingContext2D} context @param {Link} link */
export function paintLink(context, { marks, isSelected }) {
  context.save();
  context.globalAlpha = isSelected ? 0.4 : 0.2;
  context.strokeStyle = COLOR;
  context.lineWidth = 4;
  context.lineCap = "round";
  context.beginPath();
  for (const { x, y } of marks) {
    context.moveTo(marks[0].x, marks[0].y);
    context.lineTo(x, y);
    context.moveTo(x + 9, y);
    context.arc(x, y, 9, 0, 2 * Math.PI);
  }
  context.stroke();
  context.restore();
}

/** The roles in the selected agent's team. @param {Link} link @returns {import("./labels.js").Caption[]} */
export function roleCaptions({ marks, roles, isSelected }) {
  const around = (/** @type {Mark} */ { x, y }) => [20, -20, 34, -34].map((down) => ({ x, y: y + down }));
  return isSelected ? marks.map((mark, index) => ({ text: roles[index], color: COLOR, spots: around(mark) })) : [];
}
