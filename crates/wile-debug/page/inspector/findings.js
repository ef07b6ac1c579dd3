// The list of mistakes, failed expectations and warnings. Each leads to its form, or else to its line.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { withCode } from "../ui/widgets.js";
import { mistakes } from "./draft.js";
import { open } from "./place.js";
import { ownerOf } from "./sections.js";
import { openLine } from "./text.js";

/** @import { Draft, Finding } from "./types.js" */

/** @param {Draft} draft */
export function findingLists({ review }) {
  const lists = [
    list("Mistakes", "bad", "aborted", mistakes()),
    list("Failed expectations", "bad", "failed", review.failures),
    list("Warnings", "warn", "warning", review.warnings),
  ];
  return lists.some(Boolean) && h(".findings.scroll", null, lists);
}

/** @param {string} label @param {string} tone @param {import("../ui/icons.js").IconName} sign @param {Finding[]} findings */
function list(label, tone, sign, findings) {
  const rows = findings.map(({ path, file, line, message, help, lint }) => {
    const owner = ownerOf(path);
    const words = [
      owner && h("strong", null, owner[1], " "),
      withCode(message),
      lint && h("span.hint", null, " ", lint),
    ];
    return h(
      "li",
      null,
      icon(sign),
      h(
        "button.spacer",
        { type: "button", onclick: () => (owner ? open(...owner) : openLine(file, line)) },
        words,
        help && h("span.hint.advice", null, withCode(help)),
      ),
      h(
        "button.link",
        { type: "button", title: "Show this line", onclick: () => openLine(file, line) },
        `${file}:${line}`,
      ),
    );
  });
  return rows.length > 0 && h("ul", { class: tone, "aria-label": label }, rows);
}
