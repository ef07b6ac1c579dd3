// Simple conditions and effects as a fact, a sign and a value. The server's parser takes them apart.

import { inspector } from "./draft.js";

/**
 * @import { Sort, Term } from "./vocabulary.js"
 * @typedef {{ term: Term, sign: string, value: string }} Row
 * @typedef {object} Grammar
 * @property {string} noun
 * @property {(sort: Sort) => [string, string][]} signs With their captions. The first is the usual one.
 */

/** @type {[string, string][]} */
const EQUALITIES = [
  ["==", "is"],
  ["!=", "is not"],
];

/** @type {Grammar} */
export const conditions = {
  noun: "Condition",
  signs: (sort) =>
    sort === "number"
      ? [[">=", "is at least"], [">", "is above"], ["<=", "is at most"], ["<", "is below"], ...EQUALITIES]
      : sort === "inventory"
        ? [
            [">=", "has at least"],
            ["<=", "has at most"],
          ]
        : EQUALITIES,
};

/** @param {boolean} maySkipSize Whether `increases` and `decreases` are allowed. @returns {Grammar} */
export function effects(maySkipSize) {
  /** @type {[string, string][]} */
  const sizeless = maySkipSize
    ? [
        ["increases", "increases"],
        ["decreases", "decreases"],
      ]
    : [];
  return {
    noun: "Effect",
    signs: (sort) =>
      sort === "number"
        ? [["+=", "goes up by"], ["-=", "goes down by"], ["=", "becomes"], ...sizeless]
        : sort === "inventory"
          ? [
              ["+=", "gains"],
              ["-=", "loses"],
              ["=", "becomes"],
            ]
          : [["=", "becomes"]],
  };
}

/** Null unless a row can say all that the text does. @param {string} text @param {Grammar} grammar @param {Term[]} terms @returns {Row | null} */
export function asRow(text, grammar, terms) {
  const parts = inspector.statements.get(text);
  const term = parts && terms.find(({ name }) => name === parts.subject);
  if (!term || !grammar.signs(term.sort).some(([sign]) => sign === parts.sign)) return null;
  const isFlagValue = ["true", "false"].includes(parts.value);
  return isFlagValue && ["number", "place", "inventory"].includes(term.sort)
    ? null
    : { term, sign: parts.sign, value: parts.value };
}

/** The text shows as this row until the server has read it. @param {Row} row */
export function asText({ term, sign, value }) {
  const isBare = term.sort === "flag" && sign === "==" && ["true", "false"].includes(value);
  const words = isBare ? [value === "false" && "not", term.name] : [term.name, sign, takesValue(sign) && value];
  const text = words.filter(Boolean).join(" ");
  inspector.statements.set(text, { subject: term.name, sign, value });
  return text;
}

/** @param {string} sign */
export function takesValue(sign) {
  return !sign.endsWith("creases");
}
