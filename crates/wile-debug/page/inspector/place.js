// Where the designer is in the inspector. It outlasts a reload of the page.

import { selectByName } from "../core/members.js";
import { inspector } from "./draft.js";

/** @import { Path } from "./types.js" */

const STORAGE_KEY = "wile.inspector";

export const place = {
  /** A section or `files` and a name, a section alone while one is being added to it, or nothing. @type {string[]} */
  item: JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"),
  /** What the open form remembers and the files do not, such as which groups are unfolded. @type {Map<string, any>} */
  memory: new Map(),
};

/** @param {string[]} item */
export function open(...item) {
  place.item = item;
  place.memory.clear();
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(item));
  if (item[0] === "agents" && item.length === 2) selectByName(item[1]);
  // A form that lingered for a frame would take keys that are meant for the new one.
  inspector.draw();
}

/** @param {string} topic @param {Path} path */
export function recall(topic, path) {
  return place.memory.get(JSON.stringify([topic, ...path]));
}

/** @param {string} topic @param {Path} path @param {unknown} value */
export function remember(topic, path, value) {
  place.memory.set(JSON.stringify([topic, ...path]), value);
  inspector.redraw();
}
