// The bar at the top: what is open, the tabs, and the menus.

import { h, render } from "../core/dom.js";
import { state, watch } from "../core/store.js";
import { icon } from "../ui/icons.js";
import { menu } from "../ui/widgets.js";
import { shortcutTable } from "./keys.js";
import { breakpointMenu, eventMenu } from "./live-menus.js";
import { tabStrip } from "./views.js";

const MODES = { recording: "Recording", scene: "Live scene", game: "Live game" };

/** @param {HTMLElement} root */
export function mountHeader(root) {
  const redraw = watch(["status", "connection", "tab", "domain", "selected", "roster", "time"], () => {
    const { status, connection } = state;
    const title = status ? `${status.title} · Wile` : "Wile debugger";
    if (document.title !== title) document.title = title;
    const mode = connection === "down" ? "Disconnected" : status ? MODES[status.mode] : "Connecting";
    render(
      root,
      h(".brand", null, icon("logo"), h("strong", null, "Wile"), h("span", null, "Debugger")),
      tabStrip(),
      h(
        ".session",
        null,
        h("h1.truncate", { title: status?.title }, status?.title),
        h("span.tag", { class: connection === "down" ? "bad" : status?.live ? "good" : "" }, mode),
      ),
      status?.live && [breakpointMenu(status.live, redraw), eventMenu(redraw)],
      menu("keyboard", "Keys", shortcutTable()),
    );
  });

  document.addEventListener("pointerdown", ({ target }) => closeMenus(target));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
}

/** @param {EventTarget | null} except */
function closeMenus(except) {
  for (const open of document.querySelectorAll(".menu[open]")) {
    if (except instanceof Node && open.contains(except)) continue;
    if (!except && open.contains(document.activeElement)) open.querySelector("summary")?.focus();
    open.removeAttribute("open");
  }
}
