// The list of the files, and of all that they declare.

import { h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { iconButton, searchBox } from "../ui/widgets.js";
import { inspector, mistakes, namesAt } from "./draft.js";
import { open, place } from "./place.js";
import { ownerOf, sections } from "./sections.js";

/** @type {Pick<import("./sections.js").Section, "key" | "title" | "noun" | "icon">} */
const FILES = { key: "files", title: "Files", noun: "", icon: "code" };

let search = "";
/** @type {Set<string>} */
const folded = new Set();

const isFound = (/** @type {string} */ name) => name.toLowerCase().includes(search.trim().toLowerCase());

export function outline() {
  const faulty = new Set(mistakes().map(({ path }) => JSON.stringify(ownerOf(path))));
  const groups = [FILES, ...(inspector.draft?.readable ? sections() : [])].map(({ key, title, noun, icon: sign }) => {
    const foundFacts = (/** @type {string} */ name) =>
      key === "kinds" && search.trim() !== ""
        ? namesAt(key, name, "facts").filter((fact) => isFound(`${name}.${fact}`))
        : [];
    const names = namesAt(key).filter((name) => isFound(name) || foundFacts(name).length > 0);
    const isOpen = search !== "" || !folded.has(key);
    const rows = names.map((name) => {
      const props = {
        type: "button",
        "aria-current": place.item[0] === key && place.item[1] === name,
        onclick: () => open(key, name),
      };
      const mark =
        faulty.has(JSON.stringify([key, name])) && h("span.dot", { title: "Has a mistake", "aria-hidden": true });
      const facts = foundFacts(name).join(", ");
      return h(
        "li",
        { key: name },
        h(
          "button.entry",
          props,
          icon(sign),
          h("span.truncate", null, name),
          facts && h("span.hint.truncate", null, facts),
          mark,
        ),
      );
    });
    const onclick = () => {
      if (!folded.delete(key)) folded.add(key);
      inspector.redraw();
    };
    const caption = [
      icon("stepForward"),
      h("span.caption", null, title),
      h("span.hint.number", null, names.length || ""),
    ];
    const head = h(
      ".outline-head",
      null,
      h("button.fold-head", { type: "button", "aria-expanded": isOpen, onclick }, caption),
      noun !== "" && iconButton("plus", `New ${noun}`, () => open(key)),
    );
    return (
      (search === "" || names.length > 0) &&
      h("section", { key }, head, isOpen && h("ul", { "aria-label": title }, rows))
    );
  });
  const find = (/** @type {string} */ text) => {
    search = text;
    inspector.redraw();
  };
  return h(
    "nav.outline",
    { "aria-label": "Declarations" },
    searchBox("Find by name", search, find),
    h(".scroll", null, groups),
  );
}
