// The page's copy of the draft. An edit shows in it at once, before the server has answered.

/** @import { Change, Draft, FieldEdit, Finding, Parts, Path, Slot } from "./types.js" */

export const inspector = {
  /** @type {Draft | null} */
  draft: null,
  /** The mistakes that there would be with what is being typed. @type {Finding[] | null} */
  trial: null,
  /** The simple conditions and effects, by their text. @type {Map<string, Parts>} */
  statements: new Map(),
  /** Draws in the next frame. */
  redraw() {},
  /** Draws at once, so that no control acts on values that are gone. */
  draw() {},
  /** Is called when there are edits to send. */
  onEdit() {},
};

/** The items by section and name, and the texts under `files`. It is replaced, never changed. @type {any} */
let tree = {};
/** @type {Change[]} */
let unsent = [];

/** @param {Draft} draft */
export function show(draft) {
  inspector.draft = draft;
  inspector.statements = new Map(draft.statements);
  tree = { files: Object.fromEntries(draft.files.map(({ name, text }) => [name, text])) };
  for (const { section, name, value } of draft.items) (tree[section] ??= Object.create(null))[name] = value;
  inspector.draw();
}

export function mistakes() {
  return inspector.trial ?? inspector.draft?.problems ?? [];
}

/** @param {Path} path @returns {any} */
export function valueAt(path) {
  return path.reduce((value, step) => (isHolder(value) && Object.hasOwn(value, step) ? value[step] : undefined), tree);
}

/** @param {unknown} value @returns {boolean} */
export function isHolder(value) {
  return typeof value === "object" && value !== null;
}

/** @param {Path} path */
export function namesAt(...path) {
  const table = valueAt(path);
  return isHolder(table) ? Object.keys(table) : [];
}

/** One value may stand for a list of one. @param {any} value @returns {any[]} */
export function listOf(value) {
  return value === undefined ? [] : [value].flat();
}

/** @param {Slot} list @param {number} index */
export function itemPath(list, index) {
  return Array.isArray(list.value) ? [...list.path, index] : list.path;
}

/** @param {Path} path @param {string} label @returns {Slot} */
export function slotAt(path, label) {
  return { path, label, value: valueAt(path), set: (value) => setValue(path, value) };
}

/** @param {Path} path @param {unknown} value Undefined takes it out. */
export function setValue(path, value) {
  editField(path, value === undefined ? "remove" : { set: value });
}

/** @param {Path} path @param {FieldEdit} edit */
export function editField(path, edit) {
  make({ op: "edit", path, seen: valueAt(path.slice(0, 2)) ?? null, edit });
}

/** @param {string} file @param {string} text */
export function setText(file, text) {
  make({ op: "write", file, seen: valueAt(["files", file]), text });
}

/** Shows an edit, and has it sent. @param {Change} change */
export function make(change) {
  if (change.op === "write") put(["files", change.file], change.text);
  if (change.op === "edit") showEdit(change.path, change.edit);
  unsent.push(change);
  inspector.onEdit();
}

export function takeUnsent() {
  return unsent.splice(0);
}

/**
 * Remembers the draft as it is now.
 * @returns {(act: () => void) => Change[]} Gives the edits that `act` would have made then, and makes none.
 */
export function snapshot() {
  const then = tree;
  return (act) => {
    const now = { tree, unsent };
    [tree, unsent] = [then, []];
    try {
      act();
      return unsent;
    } finally {
      ({ tree, unsent } = now);
    }
  };
}

/** @param {Path} path @param {FieldEdit} edit */
function showEdit(path, edit) {
  const old = valueAt(path);
  if (edit === "remove") put(path, undefined);
  else if ("set" in edit) put(path, edit.set);
  else if ("swap" in edit) edit.swap.forEach((index, side) => put([...path, index], old[edit.swap[1 - side]]));
  else {
    put(path, undefined);
    put(path.with(-1, edit.move_to), old);
  }
}

/** @param {Path} path @param {unknown} value */
function put(path, value) {
  tree = withValueAt(tree, path, value);
}

/** @param {any} holder @param {Path} path @param {unknown} value @returns {any} */
function withValueAt(holder, [step, ...rest], value) {
  const old = isHolder(holder) && Object.hasOwn(holder, step) ? holder[step] : undefined;
  const next = rest.length > 0 ? withValueAt(old, rest, value) : value;
  if (Array.isArray(holder)) return holder.toSpliced(Number(step), 1, ...(next === undefined ? [] : [next]));
  const table = { ...(isHolder(holder) && holder), [step]: next };
  if (next === undefined) delete table[step];
  return table;
}
