// Mistakes, each shown once, beside the innermost part of the form that it belongs to.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { withCode } from "../ui/widgets.js";
import { mistakes, setValue } from "./draft.js";

/** @import { Finding, Path } from "./types.js" */

/** @type {Set<Finding>} */
const shown = new Set();

export function startDrawing() {
  shown.clear();
}

/** @param {Path} path */
export function problemsWithin(path) {
  return mistakes().filter((problem) => path.every((step, index) => problem.path[index] === step));
}

/** Those within `path` that nothing has shown yet, so describe the inner parts of a form first. @param {Path} path */
export function notes(path) {
  const fresh = problemsWithin(path).filter((problem) => !shown.has(problem));
  fresh.forEach((problem) => shown.add(problem));
  return fresh.map(({ message, help, path: own }) => {
    // The form has no place for a field that the format does not know.
    const remover = message.startsWith("unknown field") && own.length > 2;
    const remove =
      remover && h("button.link", { type: "button", onclick: () => setValue(own, undefined) }, "Remove it");
    return note(message, [help && withCode(help), " ", remove]);
  });
}

/** @param {string} message @param {import("../core/dom.js").Child} [help] */
export function note(message, help) {
  const words = h("span", null, withCode(message), " ", h("span.advice", null, help));
  return h("p.problem", { role: "alert" }, icon("aborted"), words);
}
