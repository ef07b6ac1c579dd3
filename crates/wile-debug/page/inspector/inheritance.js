// What a type ends up with through `extends`, read from the draft.

import { listOf, namesAt, valueAt } from "./draft.js";

/** A type's table and its ancestors', nearest first. A draft may hold a cycle. @param {any} type @returns {any[]} */
function lineage(type) {
  const line = new Set([type]);
  for (const one of line) line.add(valueAt(["types", one?.extends]));
  return [...line].filter(Boolean);
}

/** @param {any} type @returns {string | undefined} */
export function kindOfType(type) {
  return lineage(type).find(({ kind }) => kind !== undefined)?.kind;
}

/** @param {any} agent @returns {string | undefined} */
export function kindOfAgent(agent) {
  return agent.kind ?? kindOfType(valueAt(["types", agent.type ?? namesAt("types")[0]]));
}

/** The goals or actions that a type has. @param {any} type @param {"goals" | "actions"} section @returns {string[]} */
export function listOfType(type, section) {
  return lineage(type).reduceRight((inherited, one) => {
    const had = new Set([...listOf(one[section] ?? inherited), ...listOf(one[`add_${section}`])]);
    return [...had].filter((name) => !listOf(one[`remove_${section}`]).includes(name));
  }, namesAt(section));
}
