// The fields of jobs and their roles.

import { iconButton } from "../ui/widgets.js";
import { announce, duration } from "./behavior-fields.js";
import { choice, expression, flag, formula, names, number, withChance } from "./controls.js";
import { namesAt, setValue, valueAt } from "./draft.js";
import { card, field, fieldRows } from "./layout.js";
import { nameAdder, nameInput, refusalNote } from "./naming.js";
import { remember } from "./place.js";
import { conditionRows, effectRows } from "./rows.js";
import { targetControl } from "./targets.js";

/** @import { Field, Group } from "./types.js" */

/** @param {string[]} others @returns {Field[]} */
const roleFields = (others) => [
  field(
    "goal",
    "Agents whose type has it may bid. It is pursued only through a job.",
    choice(() => namesAt("goals")),
  ),
  field("count", "How many agents it takes.", number("1")),
  field("when", "Must hold of a bidder. It can read the target, and earlier roles of one agent.", conditionRows),
  field("target", "The goal's target, such as an earlier role.", formula("The job's, or else its own pick")),
  field(
    "after",
    "Its first step waits until the last steps of these roles are running.",
    names(() => others, []),
    () => others.length > 0,
  ),
  field("supports", "It lasts as long as the job, which does not wait for it.", flag(false)),
];

/** @type {Field["control"]} */
function roles(slot, scope) {
  const all = namesAt(...slot.path);
  const shown = all.map((name, index) => {
    const path = [...slot.path, name];
    const head = [nameInput(path, "card-name"), iconButton("close", `Remove ${name}`, () => setValue(path, undefined))];
    const earlier = all.slice(0, index).filter((other) => (valueAt([...slot.path, other, "count"]) ?? 1) === 1);
    const rows = fieldRows(roleFields(all.filter((other) => other !== name)), path, { ...scope, roles: earlier });
    return card(`Role ${name}`, path, head, [refusalNote(path), rows]);
  });
  /** @param {string} name */
  const add = (name) => {
    remember("refusal", slot.path, all.includes(name) ? `The name \`${name}\` is taken.` : null);
    if (!all.includes(name)) setValue([...slot.path, name], { goal: namesAt("goals")[0] ?? "" });
  };
  return [shown, nameAdder(slot.path, "Add a role", add), refusalNote(slot.path)];
}

/** No team has formed when these are read. @param {Field["control"]} control @returns {Field["control"]} */
const beforeTeam = (control) => (slot, scope) => control(slot, { ...scope, roles: [] });

/** @type {Group[]} */
export const JOB = [
  {
    title: "The work",
    fields: [
      field("target", "Each target gets one team. With none, as many form as can.", targetControl),
      field("when", "It reads only the target and shared facts.", beforeTeam(conditionRows)),
      field("roles", "All are filled, by the agents with the lowest total score, or none is.", roles),
      field("together", "The members' last steps start in one tick.", flag(false)),
      field("effects", "Made once, when every role that does not support is done.", withChance(effectRows)),
    ],
  },
  {
    title: "Who bids",
    fields: [
      field("search_radius", "Only agents this near the target, or else the first member.", expression("No limit")),
      field("nearest", "Only so many for each role.", number("All")),
    ],
  },
  {
    title: "Stopping and waiting",
    fields: [
      field("abort_when", "Any one of these ends the team.", beforeTeam(conditionRows)),
      field("timeout", "The team fails after so many seconds.", duration("Never")),
      field("retry_after", "The wait after a failure. It doubles each time.", number("2", "seconds")),
      field("cooldown", "Seconds in which no team forms, after one completes or fails.", duration("0")),
    ],
  },
  { title: "Announcements", fields: [announce] },
];
