// The matches that a player has made, or has a seat in.

import { formatDate } from "../shell/format.js";
import { gameName } from "../shell/games.js";
import { clientOf } from "../shell/player/player.js";
import { h } from "../shell/ui/dom.js";
import { pagedList } from "../shell/ui/paged-list.js";
import { entryName, link, section, tile } from "../shell/ui/widgets.js";
import { matchName, matchOutcome, namesOf, scoreInFigures } from "./match-words.js";

const MOST_ON_HOME = 3;

/** @import { Match } from "./match-words.js" */

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function matchesSection(player, signal) {
  const parts = pagedList(
    async (options) => (await clientOf(player)).listRooms(options),
    { class: "matches", empty: "You are in none yet.", entry: (listed) => entry(listed, player.id) },
    signal,
  );
  const element = section("Your matches", ...parts);
  element.classList.add("narrow");
  return element;
}

/**
 * For the home page, those that are not over. Anyone can keep a seat for a player, so no stranger's name shows.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export async function matchTiles(player, signal) {
  const { items } = await (await clientOf(player)).listRooms({ signal, retries: 0 });
  const tiles = items.flatMap(({ room, game, match }) => {
    if (!match || match.over) return [];
    const remark = deadline(match) ?? (scoreInFigures(match, player.id) || "Not begun");
    return [tile(`${gameName(game)} match`, `room/${room}`, matchName(match), remark)];
  });
  return tiles.slice(0, MOST_ON_HOME);
}

/**
 * @param {Schemas["ListedRoom"]} listed
 * @param {string} viewer
 */
function entry({ room, game, match }, viewer) {
  if (!match) return h("li", {}, entryName(gameName(game), []), link("Open", `room/${room}`));
  const rivals = match.players.filter(({ id }) => id !== viewer);
  const joiner = rivals.length < match.players.length ? "against" : "between";
  const who = rivals.length > 0 ? `${joiner} ${namesOf(rivals)}` : "by link";
  const state = match.over ? matchOutcome(match, viewer) : deadline(match);
  const notes = [matchName(match), scoreInFigures(match, viewer), state];
  const way = match.over ? link("View", `room/${room}`) : link("Open", `room/${room}`, "primary");
  return h("li", {}, entryName(`${gameName(game)} ${who}`, notes), way);
}

/** @param {Match} match */
function deadline({ show_by, players }) {
  const isGathering = players.some(({ came }) => !came);
  return isGathering && show_by !== null ? `Be there on ${formatDate(show_by)}` : null;
}
