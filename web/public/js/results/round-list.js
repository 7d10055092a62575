// A player's own finished rounds, of any game in rooms.

import { formatDate } from "../shell/format.js";
import { canPlay, gameName, ROOM_GAMES } from "../shell/games.js";
import { clientOf } from "../shell/player/player.js";
import { h } from "../shell/ui/dom.js";
import { pagedList } from "../shell/ui/paged-list.js";
import { ratingChange, section } from "../shell/ui/widgets.js";
import { outcomeInWords, ratingNote, remarkOn, teamOutcomeInWords } from "./round-words.js";

const PAGE_SIZE = 10;
const ABOUT_VOID =
  "An online round that ends before two players have made a move counts for nothing, and is not listed.";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function roundsSection(player, signal) {
  const parts = pagedList(
    async (options) =>
      (await clientOf(player)).listMatches({ ...options, order: "newest", limit: PAGE_SIZE }),
    { class: "rounds", empty: "No finished rounds yet.", entry: (round) => entry(round, player.id) },
    signal,
  );
  return section("Recent rounds", ...parts, h("small", {}, ABOUT_VOID));
}

/**
 * @param {Schemas["Match"]} match
 * @param {string} player
 */
function entry(match, player) {
  const { game, at, reason, standings, rating_change } = match;
  const own = standings.find((line) => line.player === player);
  const others = standings.filter((line) => line !== own);
  const isTeam = canPlay(game) && Boolean(ROOM_GAMES[game].cooperative);
  const joiner = isTeam ? " with " : " against ";
  const names = others.flatMap((other, nth) => [
    nth > 0 ? ", " : joiner,
    h("bdi", {}, other.name),
    !isTeam && remarkOn(other),
  ]);
  const note = !isTeam && ratingNote(match, own);
  // Nothing else on this site says how a round of another game can end.
  const ending = canPlay(game) ? "" : ` · ${reason.replaceAll("_", " ")}`;
  const details = [h("small", {}, formatDate(at), ending), note && h("small", {}, note)];
  return h(
    "li",
    {},
    h("span", { class: "name" }, gameName(game), ...names, ...details),
    own && h("span", { class: "outcome" }, isTeam ? teamOutcomeInWords(reason) : outcomeInWords(own, others)),
    rating_change === null ? h("small", {}, "Unrated") : ratingChange(rating_change),
  );
}
