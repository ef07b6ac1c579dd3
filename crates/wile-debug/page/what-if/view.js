// The "what if" tab: change facts at a moment, and compare the plans.

import { describeFailure, get, post } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { formatTime, formatValue } from "../core/format.js";
import { factInfo, selectedAgent } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { moment } from "../core/time.js";
import { icon } from "../ui/icons.js";
import { valueField } from "../ui/value-field.js";
import { emptyState, iconButton, onSubmit, withValue } from "../ui/widgets.js";
import { comparison } from "./comparison.js";

/** @typedef {import("../types.js").Change} Change */

const MOST_SUGGESTIONS = 200;

/** @param {HTMLElement} root */
export function mountWhatIf(root) {
  /** @type {Change[]} */
  const changes = [{ fact: "", value: "" }];
  /** @type {import("./comparison.js").Supposition | null} */
  let result = null;
  let refusal = "";
  let isBusy = false;

  async function compare() {
    const agent = selectedAgent();
    if (!agent || isBusy) return;
    const at = moment();
    const set = changes.filter(({ fact }) => fact !== "").map((change) => ({ ...change }));
    isBusy = true;
    redraw();
    try {
      // The store's details may be of another moment while the game runs.
      const asked = { id: state.selected, at };
      const [decisions, details] = await Promise.all([post("what-if", { ...asked, set }), get("member", asked)]);
      result = { agent: agent.name, at, set, running: details.explanation?.now ?? null, ...decisions };
      refusal = "";
    } catch (error) {
      [result, refusal] = [null, describeFailure(error)];
    }
    isBusy = false;
    redraw();
  }

  /** @param {Change} change @param {number} index */
  function changeRow(change, index) {
    /** @param {Partial<Change>} edits */
    const edit = (edits) => {
      Object.assign(change, edits);
      redraw();
    };
    const remove = () => {
      changes.splice(index, 1);
      redraw();
    };
    const factProps = {
      "aria-label": `Fact ${index + 1}`,
      placeholder: "fact, or object.fact",
      list: "what-if-facts",
      spellcheck: "false",
      autocomplete: "off",
      value: change.fact,
      oninput: withValue((typed) => edit({ fact: typed.trim(), value: startingValue(typed.trim()) })),
    };
    return h(
      ".change.row",
      null,
      h("span.hint", null, index === 0 ? "if" : "and"),
      h("input", factProps),
      h("span.hint", null, "were"),
      valueField(`Value ${index + 1}`, lookUp(change.fact), change.value, (value) => edit({ value })),
      changes.length > 1 && iconButton("close", `Remove change ${index + 1}`, remove),
    );
  }

  function addChange() {
    changes.push({ fact: "", value: "" });
    redraw();
  }

  const redraw = watch(["selected", "details", "domain", "time", "status", "tab"], () => {
    if (root.hidden) return;
    const agent = selectedAgent();
    if (!agent) return render(root, emptyState("agent", "No agent is selected", "Pick the agent to plan for."));
    const form = h(
      "form.suppose.stack",
      { onsubmit: onSubmit(compare) },
      h("h2", null, `What would ${agent.name} plan at `, h("span.number", null, formatTime(moment())), " s"),
      h(
        ".suppose-fields",
        null,
        h(".stack", null, changes.map(changeRow)),
        h("button.button", { type: "button", onclick: addChange }, icon("plus"), "Add a change"),
        h("button.button.primary", { "aria-busy": isBusy }, "Compare"),
      ),
      h(
        "datalist",
        { id: "what-if-facts" },
        suggestions().map((value) => h("option", { key: value, value })),
      ),
    );
    const invitation =
      "Scrub to a moment, change a fact, and see what a fresh decision would give. The game is not touched.";
    const placeholder = refusal
      ? emptyState("warning", "That cannot be supposed", refusal)
      : emptyState("fork", "Try another past", invitation);
    render(root, form, result ? comparison(result) : placeholder);
  });
}

/** @param {string} path A fact's name, or `OBJECT.FACT`. */
function lookUp(path) {
  const dot = path.lastIndexOf(".");
  const owner = dot < 0 ? selectedAgent() : state.roster.find(({ name }) => name === path.slice(0, dot));
  return owner ? factInfo(path.slice(dot + 1), owner.kind) : null;
}

/** The fact's value at the moment if that is at hand, or else some value of its type. @param {string} path */
function startingValue(path) {
  const known = { ...state.details?.shared, ...state.details?.facts };
  if (Object.hasOwn(known, path)) return formatValue(known[path]);
  const fact = lookUp(path);
  return fact ? { bool: "true", number: "0", enum: fact.values[0], object: "none" }[fact.type] : "";
}

function suggestions() {
  const facts = state.domain?.facts ?? [];
  const paths = new Set(facts.filter(({ kind }) => kind === null).map(({ name }) => name));
  for (const member of state.roster) {
    if (paths.size >= MOST_SUGGESTIONS) break;
    for (const { name, kind } of facts) if (kind !== null && kind === member.kind) paths.add(`${member.name}.${name}`);
  }
  return [...paths];
}
