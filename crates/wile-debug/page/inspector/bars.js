// The bars round the form: undo, save and how the draft stands, and what the running world could not keep.

import { h } from "../core/dom.js";
import { state } from "../core/store.js";
import { iconButton, withCode } from "../ui/widgets.js";
import { textButton } from "./controls.js";
import { mistakes } from "./draft.js";
import { isBusy, order } from "./requests.js";
import { commitTyping, typed } from "./typing.js";

/** @import { Draft } from "./types.js" */

/** It comes after whatever is being typed. @param {"undo" | "redo" | "save" | "discard" | "restart"} what */
export function press(what) {
  commitTyping();
  order({ do: what });
}

/** @param {Draft} draft */
export function toolbar(draft) {
  const isUnsaved = unsavedFiles(draft).length > 0;
  const isPending = isBusy() || typed() !== null;
  const isFaulty = mistakes().length > 0 && !isBusy() && typed()?.isChecked !== false;
  return h(
    ".toolbar",
    null,
    iconButton("undo", "Undo", () => press("undo"), { disabled: !draft.undo && !isPending, title: "Undo (Ctrl+Z)" }),
    iconButton("redo", "Redo", () => press("redo"), { disabled: !draft.redo, title: "Redo (Ctrl+Shift+Z)" }),
    h(".row.spacer.standing", { role: "status" }, verdict(draft), h("span.hint.truncate", null, advice(draft))),
    state.status?.mode === "scene" &&
      textButton("Restart scene", () => press("restart"), { title: "Play it from the start, with your edits" }),
    textButton("Discard", () => press("discard"), {
      disabled: !isUnsaved && !isPending,
      title: "Go back to what is saved. You can undo this.",
    }),
    textButton("Save", () => press("save"), {
      class: "primary",
      disabled: isFaulty || !(isUnsaved || isPending),
      title: isFaulty ? "Mend the mistakes first" : "Save (Ctrl+S)",
    }),
  );
}

/** @param {Draft} draft */
function unsavedFiles({ files }) {
  return files.filter(({ base }) => base !== null).map(({ name }) => name);
}

/** The worst that is known. It is green only if `wile check` and `wile test` would have nothing to say. @param {Draft} draft */
function verdict({ files, review }) {
  /** @type {[number, string, string][]} */
  const counts = [
    [mistakes().length, "mistake", "bad"],
    [files.flatMap(({ conflicts }) => conflicts).length, "conflict", "warn"],
    [review.failures.length, "failure", "bad"],
    [review.warnings.length, "warning", "warn"],
  ];
  const [count, noun, tone] = counts.find(([count]) => count > 0) ?? [];
  if (count) return h("span.tag", { class: tone }, `${count} ${noun}${count === 1 ? "" : "s"}`);
  if (typed()) return h("span.tag", null, "Typing");
  if (isBusy() || !review.is_done) return h("span.tag", null, "Checking");
  return h("span.tag.good", { title: `No warnings. Expectations that hold: ${review.passed}.` }, "Applied");
}

/** @param {Draft} draft */
function advice(draft) {
  const unsaved = unsavedFiles(draft);
  if (typed()) return typed()?.isMultiline ? "Ctrl+Enter applies it" : "Enter applies it, Esc cancels";
  if (isBusy()) return state.connection === "up" ? "Applying…" : "Waiting for the server";
  if (draft.problems.length > 0) return "The last good version is running";
  return unsaved.length > 0 ? `Unsaved: ${unsaved.join(", ")}` : "All saved";
}

export function lossBar() {
  const dropped = state.status?.draft?.dropped ?? [];
  const text = `The running world could not keep: ${dropped.join("; ")}`;
  return dropped.length > 0 && h(".legend", { title: text }, h("span.truncate", null, withCode(text)));
}
