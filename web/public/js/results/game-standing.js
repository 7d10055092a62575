// What a finished classic game counted for.

import { formatResultTime } from "../shell/format.js";
import { serverClock } from "../shell/net/api.js";
import { asReader } from "../shell/player/player.js";
import { fill, h, icon } from "../shell/ui/dom.js";
import { rankInWords, TIME_BOARDS, timeBoardOf } from "./leaderboards.js";

const NOT_LISTED = {
  lost: "Only wins go on the leaderboard.",
  too_easy: "Not on the leaderboard: this board happened to need too few clicks to count.",
  too_fast: "Not on the leaderboard: that was faster than a person can click.",
  closed: "Not on the leaderboard: it closed before you finished.",
  held: "That was very fast! A time this good is listed once the people who run this server have looked at it. Yours is saved, and you need do nothing.",
  struck: "Not on the leaderboard: the people who run this server have removed this result.",
  clock_error:
    "Not on the leaderboard: the server's clock slipped during this game, so its time is not reliable. That is no fault of yours.",
};

/**
 * @param {Game} game
 * @returns {string | null} Null unless the server has given a reason.
 */
export function whyNotListed({ standing }) {
  return standing?.reason ? NOT_LISTED[standing.reason] : null;
}

/** @param {Game} game */
export function standingLine(game) {
  const { ranked, challenge, standing, settings, state, stats } = game;
  if (settings.custom_layout && !challenge && state === "won") {
    return h("p", {}, "Not ranked, since the board was retried or pasted.");
  }
  const board = challenge?.id ?? timeBoardOf(settings);
  if (!board) return null;
  if (!ranked && !challenge) {
    const why = stats?.hints ? "Not ranked, since you took a hint." : "This game was not ranked.";
    return state === "won" ? h("p", {}, why) : null;
  }
  if (!standing) return h("p", {}, "Your result is saved. Its rank is not known yet.");
  const line = h("p", { role: "status" }, whyNotListed(game) ?? "Your result is saved.");
  // If the server does not answer, no rank is better than an old one.
  if (!standing.reason) showPresentRank(line, game, board).catch(() => {});
  return line;
}

/**
 * A game's own `standing` is that of the moment when it ended. Others have played since.
 * @param {HTMLElement} line
 * @param {Game} game
 * @param {string} board
 */
async function showPresentRank(line, game, board) {
  const { me } = await asReader((client) => client.getLeaderboard(board, { limit: 1 }));
  if (!me) return;
  if (game.challenge) fill(line, rankInChallenge(game.challenge, me, await serverClock()));
  else fill(line, ...rankOfTime(game, board, me));
}

/**
 * @param {NonNullable<Game["challenge"]>} challenge
 * @param {LeaderboardEntry} entry
 * @param {() => number} now
 */
function rankInChallenge({ closes_at, boards }, { rank, won, boards_won }, now) {
  const where = rank === null ? rankInWords(rank) : `at ${rankInWords(rank)}`;
  if (now() >= Date.parse(closes_at)) return `You finished ${where}.`;
  if (boards > 1) return `For now you are ${where}, with ${boards_won} of ${boards} boards won.`;
  return won ? `For now you are ${where}.` : `For now you are ${where}. Everyone who wins ranks above you.`;
}

/**
 * @param {Game} game
 * @param {string} board
 * @param {LeaderboardEntry} entry The player's best.
 */
function rankOfTime({ stats }, board, { rank, time_ms = 0 }) {
  const where = [
    `${rankInWords(rank)} on `,
    h("a", { href: `#/leaderboard/${board}` }, TIME_BOARDS[board].name),
    ".",
  ];
  if (time_ms !== stats?.time_ms) return [`Your best time, ${formatResultTime(time_ms)}, is `, ...where];
  return [h("b", { class: "best" }, icon("trophy"), "Personal best!"), " That is ", ...where];
}
