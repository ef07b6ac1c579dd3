// A copy of the unsaved edits in the browser's tab, which outlasts the server and a reload of the page.

/**
 * @import { Change, Draft } from "./types.js"
 * @typedef {object} Backup
 * @property {string} session That of the server which had `unsaved`.
 * @property {Change[]} unsaved They make its draft out of the files on disk.
 * @property {Change[][]} unanswered Edits that no server has confirmed.
 */

/** Storage may be full. @type {Map<string, Backup>} */
const inMemory = new Map();

const keyOf = (/** @type {Draft} */ { root }) => `wile.unsaved ${root}`;

/** The latest that was kept for the same domain. @param {Draft} draft @returns {Backup | null} */
export function readBackup(draft) {
  return inMemory.get(keyOf(draft)) ?? JSON.parse(sessionStorage.getItem(keyOf(draft)) ?? "null");
}

/** @param {Draft} draft @param {Change[][]} unanswered */
export function writeBackup(draft, unanswered) {
  /** @type {Change[]} */
  const unsaved = draft.files.flatMap(({ name, base, text }) =>
    base === null ? [] : [{ op: "write", file: name, seen: base, text }],
  );
  const backup = { session: draft.session, unsaved, unanswered };
  inMemory.set(keyOf(draft), backup);
  try {
    sessionStorage.setItem(keyOf(draft), JSON.stringify(backup));
  } catch {
    // An older one would bring back edits that have since been undone.
    sessionStorage.removeItem(keyOf(draft));
  }
}
