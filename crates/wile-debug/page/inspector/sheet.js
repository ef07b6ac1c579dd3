// The main pane: a declaration's form, the start of a new one, a file's text, or a welcome.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { dropdown, emptyState, iconButton, onSubmit, withValue } from "../ui/widgets.js";
import { inspector, listOf, namesAt, valueAt } from "./draft.js";
import { sheetHead } from "./layout.js";
import { asName, nameInput, refusalNote, remove } from "./naming.js";
import { open, place, recall, remember } from "./place.js";
import { notes, startDrawing } from "./problems.js";
import { change } from "./requests.js";
import { sections } from "./sections.js";
import { textSheet } from "./text.js";

/** @import { Section } from "./sections.js" */

const MEMBERS = ["agents", "objects"];
const COPY_GAP = 2;

export function sheet() {
  const [key, name] = place.item;
  const section = sections().find((one) => one.key === key);
  startDrawing();
  if (key === "files" && valueAt([key, name]) !== undefined) return textSheet(name);
  if (inspector.draft?.readable === false) return unreadable();
  if (section && name === undefined) return newcomer(section);
  return section && valueAt([key, name]) !== undefined ? declaration(section, name) : welcome();
}

/** @param {Section} section @param {string} name */
function declaration({ key, noun, icon: sign, form }, name) {
  const path = [key, name];
  const fields = form(path);
  const file = inspector.draft?.items.find((item) => item.section === key && item.name === name)?.file;
  const follow = (/** @type {string} */ next) => place.item[0] === key && place.item[1] === name && open(key, next);
  const head = sheetHead(
    icon(sign),
    noun,
    nameInput(path, "sheet-name", follow),
    h("span.hint.truncate", { title: "The file that it is in" }, file),
    iconButton("copy", `Duplicate this ${noun}`, () => duplicate(key, name, file)),
    iconButton("trash", `Delete this ${noun}`, () => remove(path)),
  );
  const props = { key: JSON.stringify(path), role: "region", "aria-label": `${noun} ${name}` };
  return h(
    ".sheet",
    props,
    head,
    h(".sheet-notes", null, refusalNote(path), notes(path)),
    h(".scroll", null, h(".form", null, fields)),
  );
}

/** @param {string} key @param {string} name @param {string | undefined} file */
async function duplicate(key, name, file) {
  let number = 2;
  while (valueAt([key, `${name}_${number}`]) !== undefined) number++;
  const original = valueAt([key, name]);
  const value = MEMBERS.includes(key) ? { ...original, at: freeSpotBeside(original) } : original;
  const refusal = await change({ op: "create", path: [key, `${name}_${number}`], value, file });
  if (refusal) remember("refusal", [key, name], refusal);
  else open(key, `${name}_${number}`);
}

/** So that a copy does not hide under another on the map. @param {any} member */
function freeSpotBeside(member) {
  const spotOf = (/** @type {any} */ one) => listOf(one.at ?? [0, 0]).map((axis) => Number(axis) || 0);
  const taken = new Set(MEMBERS.flatMap((key) => namesAt(key).map((name) => String(spotOf(valueAt([key, name]))))));
  const spot = spotOf(member);
  while (taken.delete(String(spot))) spot[0] = Number((spot[0] + COPY_GAP).toFixed(6));
  return spot;
}

/** @param {Section} section */
function newcomer({ key, noun, icon: sign, purpose, example, fresh }) {
  const files = inspector.draft?.files.map(({ name }) => name) ?? [];
  const file =
    recall("file", [key]) ?? inspector.draft?.items.findLast((item) => item.section === key)?.file ?? files[0];
  const create = async () => {
    const name = asName(recall("name", [key]) ?? "");
    const refusal = await change({ op: "create", path: [key, name], value: fresh(), file });
    if (refusal) remember("refusal", [key], refusal);
    else open(key, name);
  };
  const input = h("input", {
    type: "text",
    spellcheck: "false",
    "aria-label": `Name of the new ${noun}`,
    placeholder: `A name, such as ${example}`,
    oninput: withValue((name) => remember("name", [key], name)),
    onkeydown: (/** @type {KeyboardEvent} */ { key: pressed }) => void (pressed === "Escape" && open()),
    ref: (/** @type {HTMLElement} */ element) => element.focus(),
  });
  return h(
    "form.newcomer",
    { key, onsubmit: onSubmit(create) },
    h(".sheet-sign", null, icon(sign)),
    h("h2", null, `New ${noun}`),
    h("p.hint", null, purpose),
    h(
      ".row",
      null,
      input,
      files.length > 1 && dropdown("File", files, file, (next) => remember("file", [key], next)),
      h("button.button.primary", null, "Create"),
    ),
    refusalNote([key]),
  );
}

function unreadable() {
  const hint =
    "The forms are back once it is mended, here or in a text editor. Pick the mistake below to go to its line.";
  return emptyState("warning", "A file is not valid TOML", hint);
}

function welcome() {
  const isEmpty = inspector.draft?.items.length === 0;
  const tiles = sections().map(({ key, noun, icon: sign, purpose }) =>
    h(
      "button.tile",
      { type: "button", onclick: () => open(key) },
      icon(sign),
      h("strong", null, `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`),
      h("span.hint", null, purpose),
    ),
  );
  const advice = isEmpty
    ? "Start with a fact, an action that changes it, and a goal that wants it changed. The plan appears on the right."
    : "Pick something on the left. A change runs as soon as it is made, and reaches the files when you save.";
  return h(
    ".welcome.scroll",
    { key: "welcome" },
    h("h2", null, isEmpty ? "Build a character" : "Edit while it runs"),
    h("p.hint", null, advice),
    h(".tiles", null, tiles),
  );
}
