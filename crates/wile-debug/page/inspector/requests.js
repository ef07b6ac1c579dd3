// Sends edits and orders to the server one at a time, and gives a restarted server the edits that the last one had.

import { describeFailure, post, Refused } from "../core/api.js";
import { toast } from "../core/commands.js";
import { state, update } from "../core/store.js";
import { readBackup, writeBackup } from "./backup.js";
import { inspector, show, takeUnsent } from "./draft.js";

/** @import { Change, Draft, Request } from "./types.js" */

const RETRY_MS = 500;

/** The server's latest word, which shows once nothing is under way. @type {Draft | null} */
let latest = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let started = 0;
let finished = 0;
/** @type {Set<Change[]>} */
const unanswered = new Set();

export function isBusy() {
  return started > finished;
}

/** Rises with each request that has ended. */
export function finishedCount() {
  return finished;
}

/** Takes a draft that was fetched. @param {Draft} draft */
export function receive(draft) {
  if (isBusy()) return;
  if (draft.session !== latest?.session) return void enqueue(() => join(draft)).then(report);
  if (draft.revision < latest.revision) return;
  keep(draft);
  show(draft);
}

/** What one gesture has edited is one step to undo. */
export function sendEdits() {
  const changes = takeUnsent();
  if (changes.length === 0) return null;
  const refusal = change(...changes).then(report);
  inspector.draw();
  return refusal;
}

/** @param {Change[]} changes @returns {Promise<string | null>} Why they were refused, if they were. */
export function change(...changes) {
  sendEdits();
  unanswered.add(changes);
  keep(latest);
  return enqueue(() =>
    deliver({ do: "change", changes }).finally(() => {
      unanswered.delete(changes);
      keep(latest);
    }),
  );
}

/** Sends a request after all the edits before it. A refusal is shown. @param {Request} request */
export function order(request) {
  sendEdits();
  return enqueue(() => deliver(request)).then(report);
}

/** Shows a refusal, if there is one. @param {string | null} refusal */
export function report(refusal) {
  if (refusal) toast(refusal, true);
  return refusal;
}

/** @param {() => Promise<void>} job */
function enqueue(job) {
  started++;
  inspector.redraw();
  const outcome = queue.then(async () => {
    const refusal = await job().then(() => null, describeFailure);
    finished++;
    if (latest && !isBusy()) show(latest);
    update({ beat: state.beat + 1 });
    return refusal;
  });
  queue = outcome;
  return outcome;
}

/** @param {Draft | null} draft */
function keep(draft) {
  latest = draft;
  if (draft) writeBackup(draft, [...unanswered]);
}

/** An edit waits for a server that is away. It can be sent twice, as it says what it was made on. @param {Request} request */
async function deliver(request) {
  for (;;) {
    const meantFor = latest;
    /** @type {Draft | null} */
    const draft = await post("draft", { ...request, session: meantFor?.session }).catch(async (error) => {
      if (error instanceof Refused || request.do !== "change") throw error;
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS, null));
    });
    if (draft === null) continue;
    if (draft.session === meantFor?.session) {
      if (draft.remark) toast(draft.remark);
      return keep(draft);
    }
    await join(draft);
    if (draft.root !== meantFor?.root) throw new Refused("That was not done: the server now has another domain.");
    if (request.do === "undo" || request.do === "redo") return;
  }
}

/** Starts on a server that the page has not met, and gives it the edits that it lacks. @param {Draft} draft */
async function join(draft) {
  const [backup, isFirst] = [readBackup(draft), latest === null];
  if (backup && backup.session !== draft.session && backup.unsaved.length > 0) {
    /** @type {string[]} */
    const refusals = [];
    const restored = await restore(draft, backup.unsaved, refusals);
    if (restored.session !== draft.session) return join(restored);
    if (refusals.length > 0) report(`Not all of your unsaved edits could be restored: ${refusals.join(" ")}`);
    else toast("The server was restarted. Your unsaved edits are back.");
    draft = restored;
  }
  keep(draft);
  if (isFirst) backup?.unanswered.forEach((changes) => change(...changes).then(report));
}

/** @param {Draft} draft @param {Change[]} changes @param {string[]} refusals Is added to. @returns {Promise<Draft>} */
async function restore(draft, changes, refusals) {
  try {
    return await post("draft", { do: "change", changes, session: draft.session });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (changes.length === 1) refusals.push(error.message);
    // A file that the domain no longer has must not cost the others their edits.
    else for (const one of changes) draft = await restore(draft, [one], refusals);
    return draft;
  }
}
