// What the browser remembers of the room that it last played in.

import { readOwn, saved, writeOwn } from "../shell/saved.js";
import { remove } from "../shell/storage.js";

/** The room that a page last played in. */
const LAST_ROOM = "minefield.last-room";

/** Hardly any round lasts longer. */
const WAY_BACK_LASTS = 3_600_000;

/**
 * @typedef {object} LastRoom
 * @property {string | undefined} player
 * @property {string} room
 * @property {RoomGameId} game
 * @property {number | null} playingSince Null unless the player was last seen in a round that still needed them.
 * @property {number} resultSeen The latest round whose result they have been shown, or 0.
 */

/** @returns {LastRoom | null} */
const lastRoom = () => readOwn(LAST_ROOM);

/** The room whose round the player has walked away from, if there is one. */
export function unfinishedRoom() {
  const last = lastRoom();
  return last?.playingSince && Date.now() < last.playingSince + WAY_BACK_LASTS ? last : null;
}

/** @param {string} room */
export function forgetRoom(room) {
  if (lastRoom()?.room === room) remove(LAST_ROOM);
}

/** @param {string} room */
export function resultSeenIn(room) {
  const last = lastRoom();
  return last?.room === room ? last.resultSeen : 0;
}

/** @param {{room: string, game: RoomGameId, playing: boolean, resultSeen: number}} state */
export function noteRoom({ room, game, playing, resultSeen }) {
  writeOwn(LAST_ROOM, { room, game, playingSince: playing ? Date.now() : null, resultSeen });
}

/**
 * The player's line in a result. Their seat alone cannot tell, since it may have been someone else's.
 * @param {RoomResult} result
 */
export function ownStanding({ standings }) {
  return standings.find(({ player }) => player === saved.values.player?.id);
}
