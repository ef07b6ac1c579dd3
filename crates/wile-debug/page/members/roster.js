// The searchable list of agents or objects. Only the rows in sight exist as elements.

import { goalStyle } from "../core/colors.js";
import { h, render } from "../core/dom.js";
import { formatCount, matcher } from "../core/format.js";
import { actionAt, goalAt, select, selectedMember, slotOf, unplacedIn } from "../core/members.js";
import { state, watch } from "../core/store.js";
import { clamp } from "../core/time.js";
import { emptyState, searchBox, segmented } from "../ui/widgets.js";

/** @typedef {import("../types.js").World} World */

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;

/** The ids that the list holds. @type {number[]} */
let listed = [];

/** @param {-1 | 1} direction */
export function moveSelection(direction) {
  const index = listed.indexOf(state.selected ?? -1);
  if (listed.length > 0) select(listed[index < 0 ? 0 : clamp(index + direction, 0, listed.length - 1)]);
}

/** @param {HTMLElement} root */
export function mountRoster(root) {
  let sort = /** @type {"agents" | "objects"} */ ("agents");
  let search = "";
  /** @type {HTMLElement | undefined} */
  let list;
  /** @type {number | null} */
  let revealed = null;

  const redraw = watch(["world", "roster", "selected"], () => {
    const { world } = state;
    const newlySelected = world && list && revealed !== state.selected ? selectedMember() : null;
    if (newlySelected) sort = newlySelected.type === null ? "objects" : "agents";
    const groups = world ? groupMembers(world) : { agents: [], objects: [] };
    listed = world && search.trim() ? filterMembers(world, groups[sort], search) : groups[sort];

    draw(groups);
    if (newlySelected && list) {
      revealed = state.selected;
      const top = listed.indexOf(state.selected ?? -1) * ROW_HEIGHT;
      if (top >= 0) list.scrollTop = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
    }
  });
  new ResizeObserver(redraw).observe(root);

  /** @param {"agents" | "objects"} newSort @param {string} newSearch */
  function show(newSort, newSearch) {
    [sort, search] = [newSort, newSearch];
    list?.scrollTo(0, 0);
    redraw();
  }

  /** Picks the one of that very name, or else the one that the arrows led to, or else the first. @param {KeyboardEvent} event */
  function pickOnEnter({ key, target }) {
    const { world, roster, selected } = state;
    if (key !== "Enter" || !world) return;
    // The list on show may be a frame behind the typing.
    const found = filterMembers(world, groupMembers(world)[sort], search);
    const named = found.find((id) => roster[id].name === search.trim());
    if (found.length === 0) return;
    select(named ?? found.find((id) => id === selected) ?? found[0]);
    /** @type {HTMLElement} */ (target).blur();
  }

  /** @param {{ agents: number[], objects: number[] }} groups */
  function draw({ agents, objects }) {
    const { world } = state;
    const first = Math.max(Math.floor((list?.scrollTop ?? 0) / ROW_HEIGHT) - SPARE_ROWS, 0);
    const inSight = listed.slice(first, first + Math.ceil(root.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    const counted = (/** @type {number[]} */ ids) => h("span.hint.number", null, formatCount(ids.length));
    /** @type {[typeof sort, import("../core/dom.js").Child][]} */
    const sorts = [
      ["agents", ["Agents ", counted(agents)]],
      ["objects", ["Objects ", counted(objects)]],
    ];
    const listProps = {
      role: "listbox",
      tabindex: 0,
      "aria-label": sort === "agents" ? "Agents" : "Objects",
      "aria-activedescendant": inSight.includes(state.selected ?? -1) ? `member-${state.selected}` : null,
      hidden: world !== null && listed.length === 0,
      onscroll: redraw,
      ref: (/** @type {HTMLElement} */ element) => (list = element),
    };
    render(
      root,
      h(
        ".roster-tools.stack",
        null,
        segmented("List", sorts, sort, (chosen) => show(chosen, search)),
        searchBox(`Search ${sort}`, search, (typed) => show(sort, typed), { onkeydown: pickOnEnter }),
        search.trim() !== "" && h("p.hint", null, `${formatCount(listed.length)} found`),
      ),
      h(
        ".roster-list.scroll",
        listProps,
        h(
          ".roster-rows",
          { style: { height: `${listed.length * ROW_HEIGHT}px` } },
          world && inSight.map((id, offset) => memberRow(world, id, first + offset)),
        ),
      ),
      listProps.hidden &&
        (search.trim()
          ? emptyState(null, "Nothing matches", "Search by name, type, kind, goal or step.")
          : emptyState(null, `No ${sort} at this moment`)),
    );
  }
}

/** Objects that are only data come last. @param {World} world */
function groupMembers(world) {
  const [known, unplaced] = [world.ids.filter((id) => id < state.roster.length), unplacedIn(world)];
  return {
    agents: known.filter((id) => state.roster[id].type !== null),
    objects: [...known.filter((id) => state.roster[id].type === null && !unplaced.has(id)), ...unplaced],
  };
}

/** @param {World} world @param {number[]} ids @param {string} search */
function filterMembers(world, ids, search) {
  const matches = matcher(search);
  return ids.filter((id) => {
    const { name, type, kind } = state.roster[id];
    const slot = slotOf(world, id);
    return matches([name, type, kind, goalAt(world, slot), actionAt(world, slot)].join(" "));
  });
}

/** @param {World} world @param {number} id @param {number} index */
function memberRow(world, id, index) {
  const { name, type, kind } = state.roster[id];
  const slot = slotOf(world, id);
  const goal = goalAt(world, slot);
  const doing = type === null ? kind : (goal ?? actionAt(world, slot) ?? "no plan");
  return h(
    ".roster-row",
    {
      key: id,
      id: `member-${id}`,
      role: "option",
      "aria-selected": id === state.selected,
      "aria-setsize": listed.length,
      "aria-posinset": index + 1,
      title: `${name} · ${doing}`,
      style: { ...goalStyle(goal), top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` },
      onclick: () => select(id),
    },
    h("span.dot", { class: type === null ? "square" : "" }),
    h("span.name.truncate", null, name),
    h("span.doing.truncate", { class: goal === null ? "idle" : "" }, doing),
  );
}
