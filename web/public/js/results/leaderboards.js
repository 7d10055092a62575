// The leaderboards, by the API's names and in a player's words.

import { PRESETS, presetOf } from "../board/presets.js";

export const PROVISIONAL =
  "A rating goes on the leaderboard once it rests on enough rounds against people who have played before. That usually takes 5 to 8.";

/** @type {Record<string, {name: string, settings: Settings}>} */
export const TIME_BOARDS = {};
for (const [name, settings] of Object.entries(PRESETS)) {
  const id = name.toLowerCase();
  TIME_BOARDS[id] = { name, settings };
  TIME_BOARDS[`${id}-no-guess`] = { name: `${name}, no guessing`, settings: { ...settings, no_guess: true } };
}

/**
 * Any other leaderboard is one of ratings, under its game's name.
 * @param {string} board
 */
export function isTimeBoard(board) {
  return Object.hasOwn(TIME_BOARDS, board);
}

/**
 * The leaderboard that a ranked game with these settings is for.
 * @param {Settings} settings
 */
export function timeBoardOf(settings) {
  const preset = presetOf(settings);
  return preset && settings.no_guess ? `${preset}-no-guess` : preset;
}

/** @param {string} challenge Its id. */
export function isDaily(challenge) {
  return challenge.startsWith("daily-");
}

/**
 * @param {string} challenge Its id.
 * @returns {number | null} When a daily board's day begins. Null for any other id.
 */
export function dayOf(challenge) {
  const day = Date.parse(challenge.replace("daily-", ""));
  return Number.isFinite(day) && dailyOf(day) === challenge ? day : null;
}

/**
 * The id of the daily board at a time.
 * @param {number} time
 */
export function dailyOf(time) {
  return `daily-${new Date(time).toISOString().slice(0, 10)}`;
}

/** @param {string} challenge Its id, which for a daily board has the date. */
export function challengeName(challenge) {
  const day = dayOf(challenge);
  if (day === null) return "Tournament";
  return `Daily board, ${new Date(day).toLocaleDateString([], { day: "numeric", month: "short", timeZone: "UTC" })}`;
}

/** @param {NonNullable<Game["challenge"]>} challenge As an attempt at it has it. */
export function attemptName({ id, board, boards }) {
  return boards > 1 ? `Board ${board} of ${boards}` : challengeName(id);
}

/** @param {number | null} rank The server counts no further than 1,000. */
export function rankInWords(rank) {
  return rank === null ? "outside the top 1,000" : `rank ${rank.toLocaleString()}`;
}
