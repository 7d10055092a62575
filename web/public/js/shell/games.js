// The list of games, which is the one place where the shell names a feature. A descriptor is all that other
// folders know of a game.

import { chase } from "../chase/descriptor.js";
import { classic } from "../classic/descriptor.js";
import { coop } from "../coop/descriptor.js";
import { race } from "../race/descriptor.js";
import { sprint } from "../sprint/descriptor.js";
import { tictactoe } from "../tictactoe/descriptor.js";

/** @type {Record<RoomGameId, RoomGameDescriptor>} Those that this client can play. A server may list others. */
export const ROOM_GAMES = { race, chase, coop, sprint };

/** @param {RoomGameId} game */
export function canPlay(game) {
  return Object.hasOwn(ROOM_GAMES, game);
}

/** @param {RoomGameId} game */
export function hasQueue(game) {
  return ROOM_GAMES[game].hasQueue;
}

/** @param {RoomGameId} game */
export function gameName(game) {
  return canPlay(game) ? ROOM_GAMES[game].name : game;
}

/** @type {GameDescriptor[]} */
export const GAMES = [classic, tictactoe, ...Object.values(ROOM_GAMES)];

/** The games' own screens, by the first part of their address. */
export const GAME_SCREENS = new Map(GAMES.flatMap((game) => Object.entries(game.screens ?? {})));
