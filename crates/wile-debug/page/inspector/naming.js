// Naming, renaming and deleting a declaration. The server sees to whatever refers to it.

import { h } from "../core/dom.js";
import { recall, remember } from "./place.js";
import { note } from "./problems.js";
import { change, report } from "./requests.js";
import { typeableLine } from "./typing.js";

/** @import { Path } from "./types.js" */

/** People type spaces, which a condition could not read. @param {string} typed */
export function asName(typed) {
  return typed.trim().replace(/\s+/g, "_");
}

/** A name that takes effect on Enter or on leaving it. @param {Path} path @param {string} className @param {(name: string) => void} [then] */
export function nameInput(path, className, then) {
  const name = String(path[path.length - 1]);
  const rename = async (/** @type {string} */ typed) => {
    const to = asName(typed);
    const refusal = to === name ? null : await change({ op: "rename", path, to });
    remember("refusal", path, refusal);
    if (!refusal) then?.(to);
  };
  const field = typeableLine(JSON.stringify(["name", path]), name, rename, { isName: true });
  const title = "Renaming also changes whatever refers to it";
  return h("input", { ...field, key: name, class: className, "aria-label": "Name", title });
}

/** Why the last name that was tried at `path` would not do. @param {Path} path */
export function refusalNote(path) {
  const refusal = recall("refusal", path);
  return refusal && note(refusal);
}

/** @param {Path} path */
export function remove(path) {
  return change({ op: "delete", path }).then(report);
}

/** A field that adds what is typed in it. @param {Path} path @param {string} label @param {(name: string) => unknown} add @param {{ isName?: boolean }} [options] */
export function nameAdder(path, label, add, options) {
  const field = typeableLine(
    JSON.stringify(["add", path]),
    "",
    (typed) => asName(typed) && add(asName(typed)),
    options,
  );
  return h("input.medium.name-adder", { ...field, key: "adder", "aria-label": label, placeholder: `${label} by name` });
}
