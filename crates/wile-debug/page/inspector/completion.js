// A text field for an expression, which offers to finish the word at the caret.

import { h } from "../core/dom.js";
import { inspector, namesAt } from "./draft.js";
import { typeableLine } from "./typing.js";
import { AGGREGATES, wordsIn } from "./vocabulary.js";

/** @import { Scope } from "./types.js" */

const MAX_OFFERS = 8;
const WORD_BEFORE_CARET = /[\p{L}_][\p{L}\p{N}_.]*$/u;

/** @typedef {{ id: string, start: number, words: [string, string][], chosen: number }} Offers */

/** Only the focused field has any. @type {Offers | null} */
let offers = null;

/** @param {Offers | null} next */
function show(next) {
  offers = next;
  inspector.redraw();
}

/** An aggregate takes a kind, and then an expression that can read `it`. @param {string} before @param {Scope} scope */
function wordsAfter(before, scope) {
  /** The calls and brackets that are still open. @type {{ name: string, rest: string }[]} */
  const open = [];
  for (const { 0: sign, 1: name, index } of before.matchAll(/([\p{L}\p{N}_]*)\s*\(|\)/gu)) {
    if (sign === ")") open.pop();
    else open.push({ name, rest: before.slice(index + sign.length) });
  }
  const innermost = open.findLast(({ name }) => AGGREGATES.includes(name));
  if (!innermost) return wordsIn(scope);
  const [kind, operand] = innermost.rest.split(",");
  if (operand === undefined) return new Map(namesAt("kinds").map((name) => [name, "Kind"]));
  return wordsIn({ ...scope, it: kind.trim().replace(/^["']|["']$/g, "") });
}

/** @param {string} id @param {HTMLInputElement} input @param {Scope} scope @param {boolean} isAsked */
function offer(id, input, scope, isAsked) {
  const before = input.value.slice(0, input.selectionStart ?? 0);
  const typed = WORD_BEFORE_CARET.exec(before)?.[0] ?? "";
  const place = (/** @type {string} */ word) => word.toLowerCase().indexOf(typed.toLowerCase());
  const all = wordsAfter(before, scope);
  const fitting = [...all].filter(([word]) => place(word) === 0 || /[._(]/.test(word[place(word) - 1] ?? ""));
  const words = fitting.sort(([a], [b]) => Math.sign(place(a)) - Math.sign(place(b))).slice(0, MAX_OFFERS);
  const isWanted = isAsked || (typed !== "" && !all.has(typed));
  show(isWanted && words.length > 0 ? { id, start: before.length - typed.length, words, chosen: 0 } : null);
}

/**
 * @param {object} options
 * @param {string} options.id Tells it from the form's other fields.
 * @param {string} options.value
 * @param {(text: string) => void} options.change
 * @param {Scope} options.scope
 * @param {import("../core/dom.js").Props} props
 */
export function expressionInput({ id, value, change, scope }, props) {
  const field = typeableLine(id, value, change);
  const own = () => (offers?.id === id ? offers : null);
  /** @param {HTMLInputElement} input @param {string} word */
  const take = (input, word) => {
    const caret = input.selectionStart ?? 0;
    const rest = /^[\p{L}\p{N}_]*/u.exec(input.value.slice(caret))?.[0] ?? "";
    input.setRangeText(word, own()?.start ?? caret, caret + rest.length, "end");
    field.oninput({ target: input });
    show(null);
  };
  /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
  const onkeydown = (event) => {
    const [{ key, target }, now] = [event, own()];
    const step = Number(key === "ArrowDown") - Number(key === "ArrowUp");
    if ((key === " " && event.ctrlKey) || (step > 0 && !now)) offer(id, target, scope, true);
    else if (!now) return field.onkeydown(event);
    else if (step !== 0) show({ ...now, chosen: (now.chosen + step + now.words.length) % now.words.length });
    else if (key === "Enter" || key === "Tab") take(target, now.words[now.chosen][0]);
    else if (key === "Escape") show(null);
    else return void (/^(Arrow|Home|End)/.test(key) && show(null));
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    field.oninput({ target });
    offer(id, target, scope, false);
  };
  const shown = own();
  const options = shown?.words.map(([word, hint], index) => {
    const onpointerdown = (/** @type {Event} */ event) => {
      event.preventDefault();
      take(/** @type {HTMLInputElement} */ (document.activeElement), word);
    };
    const aria = { id: `offer-${index}`, role: "option", "aria-selected": index === shown.chosen };
    return h("li", { ...aria, onpointerdown }, h("code", null, word), h("span.hint", null, hint));
  });
  const aria = {
    role: "combobox",
    "aria-expanded": shown !== null,
    "aria-activedescendant": shown && `offer-${shown.chosen}`,
  };
  const onblur = (/** @type {{ target: HTMLElement }} */ event) => {
    show(null);
    field.onblur(event);
  };
  const listeners = { oninput, onkeydown, onblur, onclick: () => show(null) };
  const reveal = (/** @type {Element} */ list) => list.scrollIntoView({ block: "nearest" });
  return h(
    ".expression",
    null,
    h("input", { ...field, ...aria, ...listeners, ...props }),
    shown && h("ul.offers", { role: "listbox", "aria-label": "Completions", ref: reveal }, options),
  );
}
