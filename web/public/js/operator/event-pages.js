// The recent events, and the audit log.

import { serverClock } from "../shell/net/api.js";
import { whileAttended } from "../shell/timers.js";
import { fill, h } from "../shell/ui/dom.js";
import { Loader } from "../shell/ui/loader.js";
import { pagedList } from "../shell/ui/paged-list.js";
import { eventLine } from "./event-words.js";

/** @import { ShowPage } from "./access.js" */

const DAY = 24 * 60 * 60_000;
const POLL_PERIOD = 15_000;
const RECENT = 30_000;
const EVENTS_SHOWN = 200;
const EVENTS_ASKED = 500;
const MAX_REQUESTS_AT_ONCE = 10;

/** @type {ShowPage} */
export async function showEvents(root, { access, signal }) {
  const loader = new Loader(signal);
  const list = h("ul", { class: "entries lines", "aria-label": "Events" });
  const behind = h("p", { class: "notice", hidden: true }, "Newer events are still being read.");
  const empty = h("p", { class: "muted" }, "Nothing has happened in the last day.");
  const now = await serverClock();
  let after = new Date(now() - DAY).toISOString();

  async function load() {
    for (let sent = 0; sent < MAX_REQUESTS_AT_ONCE; sent++) {
      const { events, next } = await access.api.listEvents({ after, limit: EVENTS_ASKED, signal });
      // A page can be short without being the last, and a busy server always has another.
      const isUpToDate = next === after || events.some(({ at }) => Date.parse(at) > now() - RECENT);
      after = next;
      for (const event of events.slice(-EVENTS_SHOWN)) list.prepend(eventLine(event, access));
      for (const line of [...list.children].slice(EVENTS_SHOWN)) line.remove();
      empty.hidden = list.hasChildNodes();
      behind.hidden = isUpToDate;
      if (isUpToDate) return;
    }
  }

  await load();
  const about = `Up to ${EVENTS_SHOWN} events of the last day, the newest first. Each shows within half a minute.`;
  fill(root, loader.element, h("section", { class: "card" }, h("small", {}, about), behind, empty, list));
  whileAttended(POLL_PERIOD, () => loader.run(load), signal);
}

/** @type {ShowPage} */
export async function showAuditLog(root, { access, signal }) {
  /**
   * @param {string} [before]
   * @returns {Promise<import("../../lib/index.js").Page<Schemas["Event"]>>}
   */
  async function readPage(before) {
    const { events, next } = await access.api.listAudit({ before, signal });
    return { items: events, next: next === null ? null : () => readPage(next) };
  }
  /** @param {Schemas["Event"]} event */
  const entry = (event) => eventLine(event, access);
  const list = pagedList(() => readPage(), { class: "lines", empty: "The log is empty.", entry }, signal);
  const about =
    "What the operators did in the last year, the newest first. The name admin stands for the command.";
  fill(root, h("section", { class: "card" }, h("small", {}, about), ...list));
}
