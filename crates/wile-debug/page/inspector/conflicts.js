// What stands between the unsaved edits and the disk, and the ways to settle it.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { textButton } from "./controls.js";
import { order } from "./requests.js";

/** @import { Conflict, Draft } from "./types.js" */

/** @param {Draft} draft */
export function conflictList({ files }) {
  const rows = files.map(({ name, conflicts, obstacle, is_missing }) => {
    if (conflicts.length > 0 && !is_missing) return conflicts.map((conflict) => conflictRow(name, conflict));
    const putBack = is_missing && textButton("Put it back", () => order({ do: "put_back", file: name }));
    const text = `${name} ${obstacle ?? "is missing on disk"}.`;
    return (obstacle || is_missing) && h("li.banner.warn", null, icon("warning"), h("span", null, text), putBack);
  });
  return rows.some(Boolean) && h("ul.conflicts.scroll", { "aria-label": "Conflicts" }, rows);
}

/** @param {string} file @param {Conflict} conflict */
function conflictRow(file, conflict) {
  /** @param {"mine" | "theirs"} side @param {string} title @param {string} caption */
  const version = (side, title, caption) =>
    h(
      ".version",
      { role: "group", "aria-label": title },
      h("span.caption", null, title),
      conflict[side] === null ? h("span.hint.spacer", null, "Removed") : h("pre.spacer", null, conflict[side]),
      textButton(caption, () => order({ do: "resolve", file, conflict, side })),
    );
  return h(
    "li.conflict.warn",
    { key: `${file} ${conflict.place}` },
    h("p", null, h("code", null, conflict.place), ` of ${file} was changed both here and on disk.`),
    version("mine", "Yours", "Keep yours"),
    version("theirs", "On disk", "Take this"),
  );
}
