// What is happening now, and what has happened in the last day.

import { gameName } from "../shell/games.js";
import { whileAttended } from "../shell/timers.js";
import { fill, fillIfChanged, h, setText } from "../shell/ui/dom.js";
import { Loader } from "../shell/ui/loader.js";
import { link, row, section, statistics } from "../shell/ui/widgets.js";
import { dayChart } from "./day-chart.js";
import { joined, playerLink, refill } from "./parts.js";

const POLL_PERIOD = 15_000;
/** Each request counts a few more of the day's hours. */
const MAX_REQUESTS_AT_ONCE = 24;

/** @type {import("./access.js").ShowPage} */
export async function showOverview(root, { access, signal }) {
  const loader = new Loader(signal);
  // The banner and a pause show above every screen.
  const closed = h("p", { class: "notice" }, "Sign-up is closed.");
  const figures = h("div");
  const queueLink = link("", "operator/queue");
  const asOf = h("small");
  const rooms = h("div");
  const chart = dayChart();
  const counting = h("p", { class: "notice" }, "The older hours are still being counted.");

  /** @param {Schemas["Status"]} status */
  function render(status) {
    const { now, sign_up, waiting } = status;
    closed.hidden = sign_up !== "closed";
    fillIfChanged(figures, now, () => [
      statistics({ Players: now.players, "Ranked games": now.games, Rounds: now.rounds }),
    ]);
    setText(queueLink, waiting === 0 ? "The queue is empty" : `${waiting} waiting in the queue`);
    queueLink.classList.toggle("primary", waiting > 0);
    setText(asOf, `As of ${new Date(status.at).toLocaleTimeString()}`);
    refill(rooms, status.rooms, () => [roomList(status.rooms)]);
    chart.render(status.hours);
    counting.hidden = status.complete;
  }

  async function loadOnce() {
    const status = await access.api.getStatus({ signal });
    render(status);
    return status.complete;
  }

  async function load() {
    for (let sent = 0; sent < MAX_REQUESTS_AT_ONCE; sent++) {
      if ((await loadOnce()) || document.hidden) return;
    }
  }

  const isComplete = await loadOnce();
  const present = h(
    "div",
    { class: "side-by-side" },
    section("The last 15 minutes", figures, row(queueLink, asOf)),
    section("Live rooms", rooms),
  );
  fill(root, loader.element, closed, present, section("The last day", counting, chart.element));
  if (!isComplete) loader.run(load);
  whileAttended(POLL_PERIOD, () => loader.run(load), signal);
}

/** @param {Schemas["Status"]["rooms"]} rooms */
function roomList(rooms) {
  if (rooms.length === 0) return h("p", { class: "muted" }, "No round is being played.");
  const lines = rooms.map(({ room, game, round, players }) => {
    const title = `${gameName(game)}, round ${round}`;
    const watch = link("Watch", `operator/room/${encodeURIComponent(room)}`);
    watch.ariaLabel = `Watch ${title}`;
    const names = h("small", {}, ...joined(players.map(playerLink), ", "));
    return h("li", { "data-item": room }, h("p", {}, title, names), watch);
  });
  return h("ul", { class: "entries lines rooms" }, ...lines);
}
