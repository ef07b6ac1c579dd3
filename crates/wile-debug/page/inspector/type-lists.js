// The goals or actions that a type ends up with. An edit goes to whichever of its three lists says it best.

import { segmented } from "../ui/widgets.js";
import { nameChips, names } from "./controls.js";
import { listOf, namesAt, setValue, valueAt } from "./draft.js";
import { listOfType } from "./inheritance.js";
import { field } from "./layout.js";

/** @import { Field } from "./types.js" */

/** @param {"goals" | "actions"} section @returns {Field[]} */
export function typeLists(section) {
  const written = names(() => namesAt(section), [section]);
  return [
    field(section, "", resultingList(section)),
    field(`add_${section}`, "On top of what it would have.", written, () => false),
    field(`remove_${section}`, "Taken from what it would have.", written, () => false),
  ];
}

/** @param {"goals" | "actions"} section @returns {Field["control"]} */
function resultingList(section) {
  return (slot) => {
    const path = slot.path.slice(0, -1);
    const [type, isOwn] = [valueAt(path), slot.value !== undefined];
    const [added, removed] = [`add_${section}`, `remove_${section}`];
    const had = listOfType(type, section);

    /** @param {string} name @param {boolean} isWanted */
    const have = (name, isWanted) => {
      /** @param {string} key @param {boolean} isListed */
      const list = (key, isListed) => {
        const others = listOf(type[key]).filter((other) => other !== name);
        const next = isListed ? [...others, name] : others;
        // Without `goals` or `actions` it would have them all, so that one stays when empty.
        setValue([...path, key], next.length > 0 || key === section ? next : undefined);
      };
      const [along, against] = isWanted ? [added, removed] : [removed, added];
      if (listOf(type[against]).includes(name)) list(against, false);
      if (listOfType(valueAt(path), section).includes(name) === isWanted) return;
      if (isOwn) list(section, isWanted);
      else list(along, true);
    };
    const startFrom = (/** @type {string} */ source) => {
      if ((source === "own") === isOwn) return;
      if (isOwn) return slot.set(undefined);
      slot.set(had);
      for (const key of [added, removed]) if (key in type) setValue([...path, key], undefined);
    };
    /** @type {[string, string][]} */
    const sources = [
      ["inherited", type.extends === undefined ? "From all" : `From ${type.extends}`],
      ["own", "Its own list"],
    ];
    const rest = namesAt(section).filter((name) => !had.includes(name));
    return [
      segmented(`Source of ${slot.label}`, sources, isOwn ? "own" : "inherited", startFrom),
      nameChips(
        slot.label,
        [section],
        had,
        rest,
        (name) => have(name, true),
        (index) => have(had[index], false),
      ),
    ];
  };
}
