// An event, as a line of a list.

import { formatDate, formatResultTime } from "../shell/format.js";
import { gameName } from "../shell/games.js";
import { h } from "../shell/ui/dom.js";
import { boardInWords, joined, pageLink, playerLink } from "./parts.js";

/** @import { Access } from "./access.js" */

/** @type {Record<string, {words: string, page?: "player" | "replay" | "room"}>} `page` is that of the subject's first word. */
const ACTIONS = {
  "key.create": { words: "made the key" },
  "key.revoke": { words: "revoked the key" },
  "settings.change": { words: "changed the settings" },
  "player.link": { words: "gave an external id to", page: "player" },
  "player.ban": { words: "banned", page: "player" },
  "player.unban": { words: "lifted the ban of", page: "player" },
  "player.rename": { words: "renamed", page: "player" },
  "player.code": { words: "made a link code for", page: "player" },
  "player.delete": { words: "deleted the player" },
  "report.dismiss": { words: "dismissed the report" },
  "result.approve": { words: "approved the result", page: "replay" },
  "result.strike": { words: "struck the result", page: "replay" },
  "result.unstrike": { words: "undid the strike of", page: "replay" },
  "board.strike": { words: "struck a whole leaderboard of", page: "player" },
  "room.end": { words: "ended the room", page: "room" },
  "challenge.change": { words: "changed the tournament" },
  "item.delete": { words: "deleted" },
};

/**
 * @param {Schemas["Event"]} event
 * @param {Access} access
 */
export function eventLine(event, access) {
  const time = h("small", {}, h("time", { datetime: event.at }, formatDate(event.at)));
  return h("li", { "data-item": event.id }, h("p", {}, ...inWords(event, access)), time);
}

/**
 * @param {Schemas["Event"]} event
 * @param {Access} access
 * @returns {Child[]}
 */
function inWords({ type, data }, access) {
  /** @type {(replay: string | null, text: string) => Child} */
  const replayLink = (replay, text) =>
    replay && access.may("moderate") ? pageLink("replay", replay, text) : text;
  switch (type) {
    case "game.finished": {
      const outcome = `${data.won ? "won in" : "lost after"} ${formatResultTime(data.time_ms)}`;
      return [
        playerLink(data.player),
        " ",
        replayLink(data.replay, outcome),
        ` · ${boardInWords(data.board)}`,
      ];
    }
    case "result.held": {
      const result = replayLink(data.replay, formatResultTime(data.time_ms));
      return [playerLink(data.player), " won in ", result, `, which is held · ${boardInWords(data.board)}`];
    }
    case "report.created":
      return [
        playerLink(data.player),
        ` was reported for ${data.about === "name" ? "their name" : "cheating"}`,
      ];
    case "round.started":
      return [roundLink(data), " began: ", ...joined(data.players.map(playerLink), ", ")];
    case "round.finished": {
      const places = data.standings.map(({ place, player }) =>
        h("span", {}, `${place}. `, player ? playerLink(player) : "a bot"),
      );
      return [roundLink(data), " ended: ", ...joined(places, ", ")];
    }
    case "match.finished": {
      const match = pageLink("room", data.room, `A match of ${gameName(data.game)}`);
      return data.winner
        ? [match, " was won by ", playerLink(data.winner)]
        : [match, " ended with no winner"];
    }
    case "operator.acted":
      return actionInWords(data, access);
  }
}

/** @param {{room: string, game: string, round: number}} data */
function roundLink({ room, game, round }) {
  return pageLink("room", room, `Round ${round} of ${gameName(game)}`);
}

/**
 * @param {{key: string, action: string, subject: string | null, reason: string | null}} data
 * @param {Access} access
 */
function actionInWords({ key, action, subject, reason }, access) {
  const { words, page } = ACTIONS[action] ?? { words: action };
  const isLinked = page && (page !== "replay" || access.may("moderate"));
  const text = subject && h("code", {}, subject);
  return [
    h("b", {}, h("bdi", {}, key)),
    ` ${words} `,
    subject && isLinked ? pageLink(page, subject.split(" ")[0], text) : text,
    reason && h("small", {}, "Reason: ", h("bdi", {}, reason)),
  ];
}
