// A file as text, for whatever has no form.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { inspector, mistakes, setText, valueAt } from "./draft.js";
import { sheetHead } from "./layout.js";
import { open } from "./place.js";
import { typeable } from "./typing.js";

/** @param {string} file @param {number} line From 1. */
export function openLine(file, line) {
  open("files", file);
  inspector.draw();
  const area = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#view-edit .file-text textarea"));
  if (!area) return;
  const start = area.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.setSelectionRange(start, start);
  area.focus({ preventScroll: true });
  document.querySelector(`#view-edit .line-mark[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
}

/** @param {string} file */
export function textSheet(file) {
  // A text field gives back every line ending as LF.
  const text = valueAt(["files", file]).replaceAll("\r\n", "\n");
  const props = typeable(`text of ${file}`, text, (next) => setText(file, next));
  const lines = props.value.split("\n");
  const { warnings = [], failures = [] } = inspector.draft?.review ?? {};
  const marks = Object.entries({ warn: warnings, bad: [...failures, ...mistakes()] }).map(([tone, findings]) =>
    findings
      .filter((finding) => finding.file === file)
      .map(({ line }) => h(".line-mark", { class: tone, "data-line": line, style: { "--line-number": line } })),
  );
  const size = { rows: lines.length, cols: lines.reduce((most, line) => Math.max(most, line.length), 0) + 2 };
  return h(
    ".sheet",
    { key: `text of ${file}`, role: "region", "aria-label": `file ${file}` },
    sheetHead(icon("code"), "file", h("strong.sheet-name.truncate", null, file)),
    h(
      ".file-text",
      null,
      h(
        ".lines",
        null,
        marks,
        h("pre", { "aria-hidden": true }, lines.map((_, index) => index + 1).join("\n")),
        h("textarea", { ...props, ...size, wrap: "off", "aria-label": `Text of ${file}` }),
      ),
    ),
  );
}
