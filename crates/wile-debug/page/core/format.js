// Numbers, times and names as the user reads them.

/** @param {number} value */
export function formatNumber(value) {
  const size = Math.abs(value);
  if (size >= 1e9) return value.toExponential(1);
  return String(Number(value.toFixed(size >= 100 ? 1 : size >= 0.01 ? 2 : 6)));
}

/** A moment, in the seconds that `wile why --at` takes. @param {number} time */
export function formatTime(time) {
  return time.toFixed(2);
}

/** @param {number} seconds */
export function formatDuration(seconds) {
  return `${Math.max(seconds, 0).toFixed(seconds < 0.995 ? 2 : 1)} s`;
}

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en-US");
}

/** Its height is left out if it has none. @param {number[]} point */
export function formatPoint(point) {
  return point
    .slice(0, point[2] === 0 ? 2 : 3)
    .map(formatNumber)
    .join(", ");
}

/** As a domain would spell it, so that it can be sent back. @param {import("../types.js").Value} value */
export function formatValue(value) {
  if (Array.isArray(value)) return `[${formatPoint(value)}]`;
  return typeof value === "number" ? formatNumber(value) : String(value ?? "none");
}

/** @param {string} identifier */
export function inWords(identifier) {
  return identifier.replaceAll("_", " ");
}

/** @param {{ goal: string | null }} plan */
export function goalName({ goal }) {
  return goal ?? "forced";
}

/** @typedef {Pick<import("../types.js").StepRecord, "option" | "target" | "with">} Aimed A plan, a step or a rejection. */

/** Its target and then its further ones, or nothing. @param {Aimed} choice */
export function targetNames(choice) {
  return [...(choice.target === null ? [] : [choice.target]), ...Object.values(choice.with ?? {})].join(", ");
}

/** @param {string} name @param {Aimed} choice */
export function callName(name, choice) {
  const targets = targetNames(choice);
  return `${name}${choice.option === null ? "" : `:${choice.option}`}${targets && ` → ${targets}`}`;
}

/** The smallest of 1, 2, 5, 10, 20… that is at least `least`. @param {number} least */
export function roundStep(least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
}

/** A test for texts that hold every word of the search. @param {string} search */
export function matcher(search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => {
    const lowered = text.toLowerCase();
    return words.every((word) => lowered.includes(word));
  };
}
