// Bookings and derived facts, as they show among the facts.

import { h } from "../core/dom.js";
import { formatCount, formatNumber, formatValue } from "../core/format.js";
import { selectByName } from "../core/members.js";

/** @import { Booking, DerivedValue } from "../generated.js" */

/** A crowd may book one number. */
const MOST_BOOKERS = 6;

/** @param {string} name */
export function memberLink(name) {
  return h("button.link", { type: "button", onclick: () => selectByName(name) }, name);
}

/** Who has booked how much of one number. @param {Booking[]} bookings */
export function bookedNote(bookings) {
  if (bookings.length === 0) return null;
  const shares = bookings
    .slice(0, MOST_BOOKERS)
    .map(({ agent, amount }, index) => [index > 0 && ", ", `${formatNumber(amount)} by `, memberLink(agent)]);
  const rest = bookings.slice(MOST_BOOKERS);
  const total = rest.reduce((sum, { amount }) => sum + amount, 0);
  const others = rest.length > 0 && `, ${formatNumber(total)} by ${formatCount(rest.length)} more`;
  return h("p.booked-note", null, "booked: ", shares, others);
}

/** Something that the selected agent has booked. @param {Booking} booking */
export function bookingRow({ owner, fact, item, amount }) {
  const number = item === null ? fact : `${fact}[${item}]`;
  const path = owner === null ? number : `${owner}.${number}`;
  return h(
    ".fact",
    { key: path, "data-booking": path },
    h("span.wrapping", null, owner !== null && [memberLink(owner), "."], number),
    h("span.value.number", null, formatNumber(amount)),
  );
}

/** @param {DerivedValue} derived */
export function derivedRow({ fact: { name, text }, value }) {
  return h(
    ".fact.derived",
    { key: name, "data-fact": name, title: `${name} = ${text}` },
    h("span.truncate", null, name),
    h("span.value.number.truncate", { class: value === null || value === false ? "unset" : "" }, formatValue(value)),
  );
}
