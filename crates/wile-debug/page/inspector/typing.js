// What is being typed. It is checked as it grows, but made only on Enter or on leaving the field:
// on the way to a `max` of 150 lies a `max` of 1, which the running world would not forget.

import { post } from "../core/api.js";
import { inspector, make, snapshot } from "./draft.js";
import { sendEdits } from "./requests.js";

/**
 * @import { Change } from "./types.js"
 * @typedef {object} Typing
 * @property {string} id
 * @property {string} text
 * @property {string} original
 * @property {(text: string) => unknown} take
 * @property {((act: () => void) => Change[]) | null} editsOf For the draft as it was at the first key. Null for a name.
 * @property {boolean} isMultiline
 * @property {boolean} isChecked Whether the mistakes that show are those of `text`.
 */

const PAUSE_MS = 250;

/** @type {Typing | null} */
let typing = null;
let timer = 0;

/** @returns {Readonly<Typing> | null} */
export function typed() {
  return typing;
}

/**
 * The props of a text field.
 * @param {string} id Tells it from all other fields.
 * @param {unknown} value
 * @param {(text: string) => unknown} take Makes the edits that the text stands for.
 * @param {{ isName?: boolean }} [options] With `isName`, `take` sends a request of its own, and nothing is checked.
 */
export function typeable(id, value, take, { isName } = {}) {
  const original = String(value ?? "");
  /** @param {{ target: HTMLInputElement | HTMLTextAreaElement }} event */
  const oninput = ({ target }) => {
    if (typing?.id !== id) commitTyping();
    const isMultiline = target instanceof HTMLTextAreaElement;
    const start = typing ?? { id, original, take, editsOf: isName ? null : snapshot(), isMultiline };
    typing = { ...start, text: target.value, isChecked: false };
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
    inspector.redraw();
  };
  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  const onkeydown = (event) => {
    const isLine = event.target instanceof HTMLInputElement;
    if (typing?.id !== id || event.isComposing) return;
    if (event.key === "Enter" && (isLine || event.ctrlKey || event.metaKey)) commitTyping();
    // A file's text may hold much work, and Undo cannot bring back what was never applied.
    else if (event.key === "Escape" && isLine) cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {{ target: HTMLElement }} event */
  const onblur = ({ target }) =>
    // A field is not left by a switch to another window, nor by a form that goes for a moment.
    queueMicrotask(
      () => typing?.id === id && target.isConnected && target !== document.activeElement && commitTyping(),
    );
  const shown = typing?.id === id ? typing.text : original;
  return { spellcheck: "false", autocomplete: "off", value: shown, oninput, onkeydown, onblur };
}

/** Like `typeable`, for an `input`. @param {Parameters<typeof typeable>} options */
export function typeableLine(...options) {
  const props = typeable(...options);
  return { ...props, type: "text", "data-value": props.value };
}

/** The field with the caret follows the draft too, though `render` leaves an `input` alone. @param {() => void} draw */
export function keepingCaret(draw) {
  const field = document.activeElement;
  const isText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isText || !field.closest("#view-edit")) return draw();
  const { value: old, selectionStart, selectionEnd } = field;
  draw();
  const { value = field.value } = field.dataset;
  if (value === old) return;
  field.value = value;
  const moved = (/** @type {number | null} */ at) => (at === old.length ? value.length : at);
  field.setSelectionRange(moved(selectionStart), moved(selectionEnd));
}

export function commitTyping() {
  const done = typing;
  if (!done) return;
  if (done.text === done.original) return cancel();
  typing = null;
  if (done.editsOf) editsFor(done).forEach(make);
  else done.take(done.text);
  const sent = sendEdits();
  if (!sent) inspector.trial = null;
  sent?.then((refusal) => {
    if (!typing) inspector.trial = null;
    if (refusal && done.isMultiline) typing ??= done;
    inspector.draw();
  });
  inspector.draw();
}

function cancel() {
  typing = inspector.trial = null;
  inspector.draw();
}

/** @param {Typing} typing */
function editsFor({ editsOf, take, text }) {
  return editsOf?.(() => take(text)) ?? [];
}

async function check() {
  const asked = typing;
  if (!asked?.editsOf) return;
  // If it cannot be checked, the reason is told when it is made.
  const found = await post("draft", { do: "check", changes: editsFor(asked) }).catch(() => null);
  if (typing !== asked) return;
  [inspector.trial, asked.isChecked] = [found, true];
  inspector.redraw();
}
