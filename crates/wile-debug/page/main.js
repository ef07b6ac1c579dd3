// Puts the panels in their places and starts talking to the server.

import { mountAnswers } from "./answers/panel.js";
import { startFeeds } from "./core/feeds.js";
import { keepClockOnTick, startPlayback } from "./core/time.js";
import { mountFacts } from "./members/facts.js";
import { mountRoster } from "./members/roster.js";
import { syncAddress } from "./shell/address.js";
import { mountHeader } from "./shell/header.js";
import { listenForKeys } from "./shell/keys.js";
import { restoreAfterLapses } from "./shell/lapses.js";
import { mountBanners, mountToast } from "./shell/notices.js";
import { mountViews } from "./shell/views.js";
import { mountTimeline } from "./timeline/timeline.js";
import { mountTransport } from "./timeline/transport.js";

const panels = {
  header: mountHeader,
  banners: mountBanners,
  roster: mountRoster,
  facts: mountFacts,
  views: mountViews,
  answers: mountAnswers,
  transport: mountTransport,
  timeline: mountTimeline,
  toast: mountToast,
};

syncAddress();
for (const [id, mount] of Object.entries(panels)) mount(/** @type {HTMLElement} */ (document.getElementById(id)));
listenForKeys();
startPlayback();
keepClockOnTick();
restoreAfterLapses();
startFeeds();
