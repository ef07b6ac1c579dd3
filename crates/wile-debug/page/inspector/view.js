// The Edit tab.

import { h, render } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { select, slotOf } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { goToLatest } from "../core/time.js";
import { emptyState } from "../ui/widgets.js";
import { lossBar, press, toolbar } from "./bars.js";
import { conflictList } from "./conflicts.js";
import { inspector } from "./draft.js";
import { findingLists } from "./findings.js";
import { outline } from "./outline.js";
import { finishedCount, isBusy, receive, sendEdits } from "./requests.js";
import { sheet } from "./sheet.js";
import { commitTyping, keepingCaret, typed } from "./typing.js";

/** @param {HTMLElement} root */
export function mountInspector(root) {
  let drawnFor = "";
  inspector.draw = () => draw(root);
  inspector.redraw = watch(["connection", "domain"], inspector.draw);
  inspector.onEdit = () => queueMicrotask(sendEdits);
  // The status changes with every tick, and the form needs little of it.
  watch(["status"], () => {
    const news = JSON.stringify(state.status?.draft);
    if (news !== drawnFor) inspector.redraw();
    drawnFor = news;
  });
  watch(["tab"], () => state.tab === "edit" && goToLatest());
  watch(["world", "roster"], keepAnAgentSelected);
  feed("draft", {
    query: () => (state.status?.draft && !isBusy() ? {} : null),
    version: () => [state.status?.draft, finishedCount()],
    accept: receive,
  });
  root.addEventListener("click", (event) => event.detail > 1 && ignoreRepeat(event), true);
  root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignoreRepeat(event), true);
  document.addEventListener("keydown", takeShortcut);
  // If it does not reach the server in time, the backup has it.
  window.addEventListener("beforeunload", commitTyping);
}

/** @param {HTMLElement} root */
function draw(root) {
  const { draft } = inspector;
  if (!draft) return render(root, emptyState("edit", "Reading the files…"));
  const body = h(".inspector", { "aria-busy": isBusy() }, outline(), sheet());
  keepingCaret(() => render(root, toolbar(draft), conflictList(draft), body, findingLists(draft), lossBar()));
}

/** After the first press of a double click, the button under the pointer is the next row's. @param {Event} event */
function ignoreRepeat(event) {
  if (!(event.target instanceof Element && event.target.closest(":is(.inspector, .conflicts) button"))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** An edit may take the selected agent away, and then there would be no plan to watch. */
function keepAnAgentSelected() {
  const { world, selected, roster, tab, time } = state;
  if (tab !== "edit" || time !== null || !world || selected === null || slotOf(world, selected) >= 0) return;
  const id = roster.findIndex(({ type }, other) => type !== null && slotOf(world, other) >= 0);
  if (id >= 0) select(id);
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
  const key = event.key?.toLowerCase();
  if (state.tab !== "edit" || !(event.ctrlKey || event.metaKey) || event.altKey || !["s", "y", "z"].includes(key))
    return;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // What is typed in these is not in the draft, so the browser's own undo is the one that is meant.
  const isOutside = focused?.matches("[type=search], .newcomer input, .name-adder, #members input");
  if (key !== "s" && (isOutside || (typed()?.isMultiline && focused?.matches("textarea")))) return;
  event.preventDefault();
  press(key === "s" ? "save" : key === "y" || event.shiftKey ? "redo" : "undo");
}
