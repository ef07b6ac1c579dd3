// The selection, and looking members up in a world.

import { state, update } from "./store.js";

/** @typedef {import("../types.js").World} World */

/** @param {number} id */
export function select(id) {
  if (id !== state.selected) update({ selected: id, details: null, timeline: null, graphs: null, refusals: {} });
}

/** @param {string} name */
export function selectByName(name) {
  const id = state.roster.findLastIndex((member) => member.name === name);
  if (id >= 0) select(id);
}

export function selectedMember() {
  return state.selected === null ? null : (state.roster[state.selected] ?? null);
}

export function selectedAgent() {
  const member = selectedMember();
  return member && member.type !== null ? member : null;
}

/** @type {WeakMap<World, Int32Array>} */
const slotsByWorld = new WeakMap();

/** A member's place in the world's lists, or -1 if it does not exist then. @param {World} world @param {number} id */
export function slotOf(world, id) {
  let slots = slotsByWorld.get(world);
  if (!slots) {
    slots = new Int32Array(world.ids.reduce((highest, other) => Math.max(highest, other), 0) + 1).fill(-1);
    for (let slot = 0; slot < world.ids.length; slot++) slots[world.ids[slot]] = slot;
    slotsByWorld.set(world, slots);
  }
  return slots[id] ?? -1;
}

/** @param {World} world @param {number} slot @returns {string | null} */
export function goalAt(world, slot) {
  return world.names[world.goals[slot]] ?? null;
}

/** @param {World} world @param {number} slot @returns {string | null} */
export function actionAt(world, slot) {
  return world.names[world.actions[slot]] ?? null;
}

/**
 * The objects that are only data, as items and recipes are: they were given no position, and nothing walks to them.
 * One alone hides nothing, and so is kept.
 * @param {World} world
 */
export function unplacedIn({ ids, at }) {
  const walkedTo = new Set(state.domain?.walked_to);
  const isUnplaced = (/** @type {number} */ id, /** @type {number} */ slot) => {
    if (at[slot * 3] !== 0 || at[slot * 3 + 1] !== 0 || at[slot * 3 + 2] !== 0) return false;
    return state.roster[id]?.type === null && !walkedTo.has(state.roster[id].kind ?? "");
  };
  const found = ids.filter(isUnplaced);
  return new Set(found.length > 1 ? found : []);
}

/** Those who are there at the moment shown. @param {string | null} kind */
export function namesOfKind(kind) {
  const members = (state.world?.ids ?? []).map((id) => state.roster[id]);
  return members.filter((member) => member?.kind === kind).map(({ name }) => name);
}

/**
 * @param {string} name
 * @param {string | null} kind The owner's. Its facts hide an agent's of the same name.
 */
export function factInfo(name, kind) {
  const named = state.domain?.facts.filter((fact) => fact.name === name) ?? [];
  return named.find((fact) => fact.kind === kind) ?? named.find((fact) => fact.kind === null) ?? null;
}
