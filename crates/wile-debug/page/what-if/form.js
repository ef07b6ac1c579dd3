// The rows in which facts are changed and events raised.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed, freshness } from "../core/feeds.js";
import { formatValue } from "../core/format.js";
import { namesOfKind, selectedAgent } from "../core/members.js";
import { state } from "../core/store.js";
import { icon } from "../ui/icons.js";
import { valueField } from "../ui/value-field.js";
import { dropdown, iconButton, withValue } from "../ui/widgets.js";

/** @typedef {import("../types.js").Change} Change */
/** @typedef {import("../types.js").SupposedEvent} SupposedEvent */

const MOST_SUGGESTIONS = 200;

export class SuppositionForm {
  /** @type {Change[]} */
  changes = [{ fact: "", value: null }];
  /** @type {SupposedEvent[]} */
  events = [];
  /** What the server last said of each fact, and for which agent and moment. */
  known = { about: "", fields: /** @type {Map<string, import("../types.js").Field | null>} */ (new Map()) };

  /** @param {() => void} redraw */
  constructor(redraw) {
    const refresh = feed("what-if/fields", {
      send: post,
      query: () =>
        state.tab === "what-if" && selectedAgent() ? { id: state.selected, at: state.time, set: this.named() } : null,
      version: freshness,
      accept: (fields, { id, at, set }) => {
        this.known = { about: `${id} ${at}`, fields: new Map(set.map(({ fact }, index) => [fact, fields[index]])) };
        redraw();
      },
    });
    /** @param {() => unknown} change */
    this.edit = (change) => {
      change();
      refresh();
      redraw();
    };
  }

  /** Copies of the changes that name a fact. */
  named() {
    return this.changes.filter(({ fact }) => fact !== "").map((change) => ({ ...change }));
  }

  question() {
    return { set: this.named(), raise: this.events.map((event) => ({ ...event })) };
  }

  rows() {
    return [
      this.changes.map((change, index) => this.changeRow(change, index)),
      this.events.map((event, index) => this.eventRow(event, index)),
      datalist("what-if-facts", factPaths(this.changes.map(({ fact }) => fact))),
      this.events.length > 0 &&
        datalist(
          "what-if-sources",
          state.roster.slice(0, MOST_SUGGESTIONS).map(({ name }) => name),
        ),
    ];
  }

  adders() {
    const [event] = state.domain?.events ?? [];
    /** @param {string} caption @param {() => unknown} add */
    const adder = (caption, add) =>
      h("button.button", { type: "button", onclick: () => this.edit(add) }, icon("plus"), caption);
    return [
      adder("Add a change", () => this.changes.push({ fact: "", value: null })),
      event !== undefined && adder("Add an event", () => this.events.push({ event, source: null })),
    ];
  }

  /** @param {Change} change @param {number} index */
  changeRow(change, index) {
    const field = this.known.fields.get(change.fact);
    const isCurrent = this.known.about === `${state.selected} ${state.time}`;
    const shown = change.value ?? (field && isCurrent ? inFull(field.value) : "");
    /** @param {Partial<Change>} edits */
    const edit = (edits) => this.edit(() => Object.assign(change, edits));
    const remove = () => this.edit(() => this.changes.splice(index, 1));
    return h(
      ".change.row",
      null,
      h("span.hint", null, index === 0 ? "if" : "and"),
      nameField(`Fact ${index + 1}`, "fact, or object.fact", "what-if-facts", change.fact, (fact) =>
        edit({ fact, value: null }),
      ),
      h("span.hint", null, "were"),
      valueField(`Value ${index + 1}`, field?.fact ?? null, shown, (value) => edit({ value }), { fills: true }),
      this.changes.length > 1 && iconButton("close", `Remove change ${index + 1}`, remove),
    );
  }

  /** @param {SupposedEvent} raised @param {number} index */
  eventRow(raised, index) {
    /** @param {Partial<SupposedEvent>} edits */
    const edit = (edits) => this.edit(() => Object.assign(raised, edits));
    return h(
      ".change.row",
      null,
      h("span.hint", null, "and"),
      dropdown(`Event ${index + 1}`, state.domain?.events ?? [], raised.event, (event) => edit({ event })),
      h("span.hint", null, "came from"),
      nameField(`Source ${index + 1}`, "nobody", "what-if-sources", raised.source ?? "", (source) =>
        edit({ source: source || null }),
      ),
      h("span.hint", null, "at"),
      nameField(`Place ${index + 1}`, "[x, y]", "what-if-sources", raised.at ?? "", (at) => edit({ at: at || null })),
      iconButton("close", `Remove event ${index + 1}`, () => this.edit(() => this.events.splice(index, 1))),
    );
  }
}

/**
 * @param {string} label
 * @param {string} placeholder
 * @param {string} list
 * @param {string} value
 * @param {(name: string) => void} change
 */
function nameField(label, placeholder, list, value, change) {
  const oninput = withValue((typed) => change(typed.trim()));
  return h("input", {
    "aria-label": label,
    placeholder,
    list,
    spellcheck: "false",
    autocomplete: "off",
    value,
    oninput,
  });
}

/** A number keeps all its decimals. @param {import("../types.js").Value} value */
function inFull(value) {
  return typeof value === "number" ? String(value) : formatValue(value);
}

/** @param {string} id @param {string[]} values */
function datalist(id, values) {
  const options = values.map((value) => h("option", { key: value, value }));
  return h("datalist", { id }, options);
}

/**
 * The agent's facts and the shared ones, then those of what they point at, and then objects'.
 * An inventory comes as `bag[`, and once that is typed, with its items.
 * @param {string[]} typed
 */
function factPaths(typed) {
  const facts = state.domain?.facts ?? [];
  const own = facts.filter(({ kind }) => kind === null || kind === selectedAgent()?.kind);
  /** @param {string} owner @param {import("../types.js").FactInfo} fact */
  const pathsOf = (owner, { name, per }) => {
    const path = owner + name;
    if (per === null) return [path];
    const begun = typed.filter((text) => text.startsWith(`${path}[`));
    if (begun.length === 0) return [`${path}[`];
    const entries = namesOfKind(per).map((item) => `${path}[${item}]`);
    return begun.flatMap((text) => entries.filter((entry) => entry.startsWith(text)).slice(0, MOST_SUGGESTIONS));
  };
  const paths = new Set(own.flatMap((fact) => pathsOf("", fact)));
  const pointers = own.map(({ name, object_kind }) => ({ name, kind: object_kind }));
  for (const owner of [...pointers, ...state.roster]) {
    if (paths.size >= MOST_SUGGESTIONS && !typed.some((text) => text.startsWith(`${owner.name}.`))) continue;
    const owned = facts.filter(({ kind }) => kind !== null && kind === owner.kind);
    for (const path of owned.flatMap((fact) => pathsOf(`${owner.name}.`, fact))) paths.add(path);
  }
  return [...paths];
}
