// A match's score, on the screens of its room.

import { counted } from "../shell/format.js";
import { h, icon } from "../shell/ui/dom.js";
import { matchName } from "./match-words.js";

/** @import { Match } from "./match-words.js" */

/**
 * For a lobby, a row for each of the match's players.
 * @param {Match} match
 * @param {(player: Match["players"][number]) => Child[]} details What follows a player's name.
 */
export function matchRows(match, details) {
  return match.players.map((player) =>
    h(
      "li",
      {},
      player.id === match.winner && icon("trophy"),
      h("bdi", { class: "name" }, player.name),
      ...details(player),
      h("b", {}, counted(player.wins, "win")),
    ),
  );
}

/**
 * For a round's summary, such as `Best of 3: Ada 1, Grace 0`.
 * @param {Match} match
 */
export function scoreLine(match) {
  const scores = match.players.flatMap(({ name, wins }, nth) => [
    nth > 0 ? ", " : ": ",
    h("bdi", {}, name),
    " ",
    h("b", {}, String(wins)),
  ]);
  return h("p", { class: "match-score centred" }, matchName(match), ...scores);
}
