// A challenge, or the daily board: its rules, the way to one's attempt, and its standings.

import { boardName } from "../board/presets.js";
import { LeaderboardTable } from "../results/leaderboard-table.js";
import { challengeName, dailyOf, dayOf, isDaily } from "../results/leaderboards.js";
import { formatDate } from "../shell/format.js";
import { go, isHere } from "../shell/navigation.js";
import { serverClock } from "../shell/net/api.js";
import { asReader } from "../shell/player/player.js";
import { formerListExtent, keepScrollPosition } from "../shell/scroll-position.js";
import { whileAttended } from "../shell/timers.js";
import { fill, h } from "../shell/ui/dom.js";
import { missingCard, unlessMissing } from "../shell/ui/not-found.js";
import { invitation } from "../shell/ui/sharing.js";
import { centredRow, link, section, toolbar } from "../shell/ui/widgets.js";
import { ownAttempt, startControls } from "./challenge-attempt.js";
import { newChallenge } from "./challenge-form.js";
import { challengesSection } from "./challenge-list.js";

/** Longer than an answer is cached, so that each look can bring news, and a second one at midnight the new day. */
const LOOK_EVERY = 20_000;
const DAY = 86_400_000;

/** @typedef {Schemas["Challenge"]} Challenge */

/**
 * Its path is `daily`, `challenge` and an id, or `challenge` alone to make one.
 * @type {ShowScreen}
 */
export async function show(root, path, signal) {
  const name = path[0] === "daily" ? "daily" : path[1];
  if (!name) {
    fill(root, newChallenge(signal), challengesSection());
    return;
  }
  const [challenge, now] = await Promise.all([
    unlessMissing(asReader((client) => client.getChallenge(name, { signal }))),
    serverClock(),
  ]);
  if (!isHere(signal)) return;
  if (!challenge) {
    fill(root, missingChallenge(name, now()));
    return;
  }
  const { id, game } = challenge;
  const hasClosed = () => now() >= Date.parse(challenge.closes_at);
  const closed = hasClosed();
  const entrance = game
    ? ownAttempt(challenge, game, signal)
    : startControls(challenge, { name, closed }, signal);
  const table = new LeaderboardTable({ board: id, empty: "Nobody has a result yet." }, signal);
  const page = h(
    "div",
    { class: "stack page" },
    toolbar(challengeName(id)),
    h("section", { class: "card" }, h("p", {}, `${kind(challenge)} ${closing(challenge, closed)}`), entrance),
    section("Standings", table.element),
    section("Invite others", invitation(`challenge/${id}`, "Challenge link")),
    otherBoards(id, closed),
  );
  fill(root, page);
  const lookAgain = () => (hasClosed() ? go(path.join("/")) : table.refresh());
  if (!closed || name === "daily") whileAttended(LOOK_EVERY, lookAgain, signal);
  await table.show(formerListExtent());
  keepScrollPosition(() => table.extent, signal);
}

/** @param {Challenge} challenge */
function kind({ settings, same_board }) {
  const board = `${boardName(settings).toLowerCase()} board`;
  if (!same_board)
    return `Each player gets their own ${board}. All are of about the same difficulty, and need no guess.`;
  const trust =
    "Whoever has played could tell others where the mines are, so it is for people who trust each other.";
  return `Everyone gets the same ${board}, which needs no guess. ${trust}`;
}

/**
 * @param {Challenge} challenge
 * @param {boolean} closed
 */
function closing({ closes_at, same_board }, closed) {
  const when = formatDate(closes_at);
  if (closed) return `It closed on ${when}, so new results are not listed.`;
  return same_board
    ? `It closes on ${when}, and until then its mines and replays stay hidden.`
    : `It closes on ${when}.`;
}

/**
 * @param {string} id
 * @param {boolean} closed
 */
function otherBoards(id, closed) {
  const day = dayOf(id);
  return centredRow(
    (closed || !isDaily(id)) && link("Today's board", "daily"),
    day !== null && link("The day before", `challenge/${dailyOf(day - DAY)}`),
    link("Make a challenge", "challenge"),
  );
}

/**
 * A daily board exists only if someone asked for it on its day.
 * @param {string} id
 * @param {number} now
 */
function missingChallenge(id, now) {
  const day = dayOf(id);
  if (day === null) return missingCard("No such challenge", "The link may be incomplete.");
  const news = day > now ? "This day has not come yet." : "Nobody played on this day.";
  return h(
    "div",
    { class: "stack page" },
    toolbar(challengeName(id)),
    h("section", { class: "card" }, h("p", {}, news)),
    otherBoards(id, true),
  );
}
