// What can be named in an expression, read from the draft so that it is known even while that has mistakes.

import { state } from "../core/store.js";
import { isHolder, listOf, namesAt, valueAt } from "./draft.js";

/**
 * @import { Scope } from "./types.js"
 * @typedef {"flag" | "number" | "choice" | "object" | "place" | "inventory"} Sort
 * @typedef {object} Term
 * @property {string} name
 * @property {Sort} sort
 * @property {string[]} values
 * @property {string | undefined} kind That of an object, or of an inventory's items.
 * @property {string} group
 */

/** @type {Record<Sort, string>} */
export const SORTS = {
  flag: "True or false",
  number: "Number",
  choice: "Enum",
  object: "Object",
  place: "Place",
  inventory: "Inventory",
};

export const AGGREGATES = ["all", "any", "count", "sum"];
const FUNCTIONS = ["min", "max", "abs", "floor", "distance", "position", "happened", "since", ...AGGREGATES];

/** A fact may be declared by its default alone. @param {any} declared */
export function inFull(declared) {
  return isHolder(declared) ? declared : { default: declared };
}

/** @param {any} declared @returns {Sort} */
export function sortOf(declared) {
  const fact = inFull(declared);
  if (fact.per !== undefined) return "inventory";
  if (fact.values !== undefined) return "choice";
  if (fact.kind !== undefined) return "object";
  if (String(fact.place) === "true") return "place";
  return ["true", "false"].includes(String(fact.default)) ? "flag" : "number";
}

/** @param {string} name @param {any} declared @param {string} group @returns {Term} */
function term(name, declared, group) {
  const values = listOf(declared?.values).map(String);
  return { name, sort: sortOf(declared), values, kind: declared?.per ?? declared?.kind, group };
}

/** Only the compiler knows its type, so that is the one that it has in what runs. @param {string} name */
function asDeclared(name) {
  const { type = "bool", values, object_kind } = state.domain?.derived.find((one) => one.name === name) ?? {};
  return { bool: false, number: 0, enum: { values }, object: { kind: object_kind ?? "" }, place: { place: true } }[
    type
  ];
}

/** The further targets and `it`, each with its kind. @param {Scope} scope @returns {[string, string][]} */
function boundIn({ further, it }) {
  return Object.entries({ ...(it && { it }), ...further });
}

/** The names by which a member can read its team. @param {Scope} scope */
function partnersIn({ roles }) {
  const all = namesAt("jobs").flatMap((job) => namesAt("jobs", job, "roles"));
  return roles ?? (all.length > 0 ? [...new Set(all), "job_target"] : []);
}

export function objectFacts() {
  return namesAt("facts").filter((name) => sortOf(valueAt(["facts", name])) === "object");
}

/** The facts and calls that give an object or a place, and so can be a `target` or an `at`. @param {Scope} scope */
export function locatedIn(scope) {
  return subjectsIn(scope).filter(({ sort }) => sort === "object" || sort === "place");
}

/** What a `target` gives: kinds of object, and null for a place. @param {string} text @returns {(string | null)[]} */
function givenBy(text) {
  if (valueAt(["kinds", text]) !== undefined) return [text];
  if (/^\s*(\[|position\s*\()/.test(text)) return [null];
  // Only the compiler knows the type of any expression. That of a name, a dotted name or a call is its last name's.
  const name = /([\p{L}\p{N}_]+)\s*(\([^()]*\))?\s*$/u.exec(text)?.[1] ?? "";
  const homes = [["facts"], ["sensors"], ...namesAt("kinds").map((kind) => ["kinds", kind, "facts"])];
  const declared = [...homes.map((home) => valueAt([...home, name])), asDeclared(name)].filter(isHolder);
  return declared.map((one) => (sortOf(one) === "place" ? null : one.kind)).filter((kind) => kind !== undefined);
}

/** @param {any} owner An action, a goal or an option. @param {Scope} [outer] @returns {Scope} */
export function scopeOf(owner, outer = { targets: null }) {
  const further = { ...outer.further };
  for (const [name, one] of Object.entries(isHolder(owner?.with) ? owner.with : {})) {
    further[name] = String((isHolder(one) ? one.target : one) ?? further[name]);
  }
  return { ...targetsOf(owner, outer), further, roles: outer.roles };
}

/** @param {any} owner @param {Scope} outer @returns {Scope} */
function targetsOf(owner, outer) {
  if (owner?.target !== undefined) {
    const given = listOf(owner.target).map(String).flatMap(givenBy);
    return { targets: given.filter((kind) => kind !== null), isPlace: given.includes(null) };
  }
  return owner?.uses ? { targets: namesAt("kinds").filter((kind) => valueAt(["kinds", kind, "use"])) } : outer;
}

/** The facts that an effect can change, the target's first. @param {Scope} scope */
export function factsIn(scope) {
  /** @param {string} owner @param {string[]} kinds @param {string} group */
  const dotted = (owner, kinds, group) =>
    kinds.flatMap((kind) =>
      namesAt("kinds", kind, "facts").map((name) =>
        term(`${owner}.${name}`, valueAt(["kinds", kind, "facts", name]), group),
      ),
    );
  const agentKinds = ["types", "agents"].flatMap((section) =>
    namesAt(section).flatMap((name) => listOf(valueAt([section, name, "kind"]))),
  );
  const terms = [
    ...dotted("target", scope.targets ?? [], "The target"),
    ...boundIn(scope).flatMap(([name, kind]) => dotted(name, [kind], "Further targets")),
    ...namesAt("facts").map((name) => term(name, valueAt(["facts", name]), "Facts")),
    ...objectFacts().flatMap((name) => dotted(name, [valueAt(["facts", name, "kind"])], "Through a fact")),
    ...dotted("self", agentKinds, "Itself"),
    ...partnersIn(scope).flatMap((name) => dotted(name, name === "job_target" ? [] : agentKinds, "The team")),
    ...dotted("source", scope.isEvent ? namesAt("kinds") : [], "The source"),
    ...(scope.args ?? []).flatMap((kind, index) => dotted(`arg${index + 1}`, [kind], "Asked about")),
  ];
  const objects = [
    ...(scope.targets?.length === 1 ? [term("target", { kind: scope.targets[0] }, "")] : []),
    ...boundIn(scope).map(([name, kind]) => term(name, { kind }, "")),
    ...terms.filter(({ sort }) => sort === "object"),
  ];
  const entries = terms
    .filter(({ sort }) => sort === "inventory")
    .flatMap(({ name, kind }) => objects.filter((item) => item.kind === kind).map((item) => `${name}[${item.name}]`))
    .map((name) => term(name, 0, "Entries"));
  return [...new Map([...terms, ...entries].map((one) => [one.name, one])).values()];
}

/** The other facts that have the values of this enum, as in `r.made_at == target.sort`. @param {Term} one @param {Scope} scope */
export function alikeIn({ name, sort, values }, scope) {
  const others = sort === "choice" ? factsIn(scope).filter((other) => other.name !== name) : [];
  return others.filter((other) => other.values.some((value) => values.includes(value))).map((other) => other.name);
}

/** An answer cannot call one. @param {Scope} scope */
function sensorsIn(scope) {
  return scope.args ? [] : namesAt("sensors");
}

/** All that a simple condition can be about. @param {Scope} scope */
export function subjectsIn(scope) {
  const sensors = sensorsIn(scope).flatMap((name) => {
    const sensor = valueAt(["sensors", name]);
    const count = listOf(sensor?.args).length;
    return count <= (scope.targets ? 1 : 0) ? [term(`${name}(${count ? "target" : ""})`, sensor, "Sensors")] : [];
  });
  const events = namesAt("events").flatMap((name) => [
    term(`happened(${name})`, false, "Events"),
    term(`since(${name})`, 0, "Events"),
  ]);
  const target = term("target", scope.isPlace ? { place: true } : { kind: "" }, "Built in");
  const builtIn = scope.targets ? [term("distance", 0, "Built in"), target] : [];
  const bound = boundIn(scope).map(([name, kind]) => term(name, { kind }, "Further targets"));
  const derived = namesAt("derived").map((name) => term(name, asDeclared(name), "Derived"));
  const partners = partnersIn(scope).map((name) => term(name, { kind: "" }, "The team"));
  return [...factsIn(scope), ...derived, ...sensors, ...events, ...builtIn, ...bound, ...partners];
}

/** @param {Scope} scope */
export function objectsIn(scope) {
  const target = scope.targets && !scope.isPlace ? ["target"] : [];
  const bound = boundIn(scope).map(([name]) => name);
  return ["none", ...target, ...bound, ...(scope.isEvent ? ["source"] : []), "self", ...objectFacts(), ...partnersIn(scope)];
}

/** Words to complete, each with a hint. @param {Scope} scope @returns {Map<string, string>} */
export function wordsIn(scope) {
  const subjects = subjectsIn(scope);
  /** @param {string[]} words @param {string} hint @returns {[string, string][]} */
  const hinted = (words, hint) => words.map((word) => [word, hint]);
  const keywords = ["true", "false", "and", "or", "not", "if", "then", "else", "increases", "decreases"];
  return new Map([
    ...subjects.flatMap(({ name, sort }) => hinted([name], SORTS[sort])),
    ...subjects.flatMap(({ name, values }) => hinted(values, `Value of ${name}`)),
    ...hinted(objectsIn(scope), SORTS.object),
    ...hinted(scope.isEvent ? ["place"] : [], "Where it happened"),
    ...(scope.args ?? []).flatMap((kind, index) => hinted([`arg${index + 1}`], `The ${kind} asked about`)),
    ...hinted(scope.args ? ["in_sight("] : [], "Function"),
    ...hinted(namesAt("events"), "Event"),
    ...hinted(
      sensorsIn(scope).map((name) => `${name}(`),
      "Sensor",
    ),
    ...hinted(["distance", "success_rate"], SORTS.number),
    ...[...FUNCTIONS, ...(scope.hasChance ? ["random"] : [])].flatMap((name) => hinted([`${name}(`], "Function")),
    ...hinted(keywords, "Keyword"),
  ]);
}
