// How a match stands, in its viewer's words.

import { counted, formatDate, formatDuration } from "../shell/format.js";

const NAMES = new Intl.ListFormat("en");
/** Nearer than this, a deadline is counted down. */
const COUNTDOWN_FROM = 3_600_000;

/** @typedef {NonNullable<Schemas["RoomMatch"]>} Match */

/** @param {Pick<Match, "first_to"> & {players: unknown[]}} match */
export function matchName({ first_to, players }) {
  if (first_to === 1) return "One round";
  return players.length > 2 ? `First to ${counted(first_to, "win")}` : `Best of ${first_to * 2 - 1}`;
}

/**
 * The viewer's wins come first.
 * @param {Match} match
 * @param {string | undefined} viewer
 */
export function scoreInFigures({ players }, viewer) {
  const own = players.filter(({ id }) => id === viewer);
  const others = players.filter(({ id }) => id !== viewer);
  return [...own, ...others].map(({ wins }) => wins).join("–");
}

/**
 * @param {Match} match One that is over.
 * @param {string | undefined} viewer
 */
export function matchOutcome({ winner, players }, viewer) {
  if (!winner) return "The match is over, with no winner";
  if (winner === viewer) return "You won the match!";
  return `${players.find(({ id }) => id === winner)?.name} won the match`;
}

/**
 * @param {Match} match One that is over.
 * @returns {string} Empty if the score says it all.
 */
export function whyItEnded({ first_to, players }) {
  if (players.some(({ wins }) => wins >= first_to)) return "";
  if (players.length === 0) return "It never began.";
  const absent = players.filter(({ came }) => !came);
  if (absent.length === players.length) return "Nobody came.";
  if (absent.length > 0) return `${namesOf(absent)} did not come.`;
  return "It ended early.";
}

/**
 * What the lobby of a match with kept seats is waiting for.
 * @param {Match} match
 * @param {{player: string | null, connected: boolean}[]} seated
 */
export function whoIsAwaited({ players }, seated) {
  const absent = players.filter(
    ({ id }) => !seated.some(({ player, connected }) => player === id && connected),
  );
  return absent.length > 0 ? `Waiting for ${namesOf(absent)}.` : "The round is about to start.";
}

/**
 * @param {number} showBy
 * @param {number} now
 */
export function showByWarning(showBy, now) {
  const left = showBy - now;
  const when = left < COUNTDOWN_FROM ? `in ${formatDuration(left)}` : `on ${formatDate(showBy)}`;
  return `Whoever is not here ${when} loses.`;
}

/** @param {Match["players"]} players */
export function namesOf(players) {
  return NAMES.format(players.map(({ name }) => name));
}
