// One player: who they are, their results, and what can be done about either.

import { TIME_BOARDS } from "../results/leaderboards.js";
import { formatDate, formatResultTime } from "../shell/format.js";
import { gameName } from "../shell/games.js";
import { serverInfo } from "../shell/net/api.js";
import { fill, h } from "../shell/ui/dom.js";
import { Loader } from "../shell/ui/loader.js";
import { unlessMissing } from "../shell/ui/not-found.js";
import { link, row, section, stack } from "../shell/ui/widgets.js";
import { actionButton, sentence } from "./action-dialog.js";
import { boardInWords, pageLink, refill } from "./parts.js";
import { ban, deletePlayer, makeLinkCode, rename, unban } from "./player-actions.js";
import { approve, strike, strikeBoard, undoStrike } from "./result-actions.js";

/** @import { Access } from "./access.js" */
/** @typedef {{access: Access, reload: () => unknown}} Context `reload` follows every action. */

const STATES = { listed: "Counts", held: "Held", struck: "Struck" };

/** @type {import("./access.js").ShowPage} */
export async function showPlayer(root, { access, id, signal }) {
  const { api } = access;
  const loader = new Loader(signal);
  const content = stack();
  const context = { access, reload: () => loader.run(load) };
  const { games } = await serverInfo();
  const ratedGames = games.filter(({ rated }) => rated).map(({ name }) => name);

  async function load() {
    const member = (id ? await unlessMissing(api.findPlayers({ id }, { signal })) : null)?.[0];
    if (!member) return refill(content, null, () => [noSuchPlayer()]);
    const results = access.may("moderate") && (await api.listPlayerResults(id, { signal })).results;
    refill(content, [member, results], () => [
      memberCard(member, context),
      results && resultsCard({ player: id, results, ratedGames }, context),
    ]);
  }

  await load();
  fill(root, loader.element, content);
}

function noSuchPlayer() {
  const words = sentence("The player has been deleted, or the link is incomplete.");
  return section("No such player", words, row(link("Find a player", "operator/players")));
}

/**
 * @param {Schemas["Member"]} member
 * @param {Context} context
 */
function memberCard(member, { access, reload }) {
  /** @type {(label: string, action: import("./player-actions.js").PlayerAction) => HTMLElement} */
  const offer = (label, action) => actionButton(label, () => action(access.api, member), reload);
  const isBanned = member.banned_until !== null;
  const facts = {
    Id: member.id,
    "External id": member.external_id ?? "None",
    Joined: member.created_at ? formatDate(member.created_at) : "Not known",
    Name: member.name_locked ? "Locked" : "The player can change it",
    Ban: banInWords(member) ?? "None",
  };
  const terms = Object.entries(facts).flatMap(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]);
  const moderation = [offer("Rename", rename), isBanned ? offer("Lift the ban", unban) : offer("Ban", ban)];
  const ownership = [!isBanned && offer("Make a link code", makeLinkCode), offer("Delete", deletePlayer)];
  return h(
    "section",
    { class: "card", "data-item": "member" },
    h("h2", {}, h("bdi", {}, member.name)),
    h("dl", { class: "facts" }, ...terms),
    row(
      ...(access.may("moderate") ? moderation : []),
      ...(access.may("own") ? ownership : []),
      !isBanned && link("Public profile", `profile/${member.id}`, "quiet"),
    ),
  );
}

/** @param {Schemas["Member"]} member */
function banInWords({ banned_until, ban_reason }) {
  if (!banned_until) return null;
  const end = banned_until.startsWith("9999") ? "without end" : `until ${formatDate(banned_until)}`;
  return h("span", { class: "lost" }, `Banned ${end}`, ban_reason && ": ", h("bdi", {}, ban_reason));
}

/**
 * @param {{player: string, results: Schemas["PlayerResult"][], ratedGames: string[]}} record
 * @param {Context} context
 */
function resultsCard({ player, results, ratedGames }, context) {
  const boards = Object.fromEntries([
    ...[...Object.keys(TIME_BOARDS), ...results.map(({ board }) => board)].map((id) => [
      id,
      boardInWords(id),
    ]),
    ...ratedGames.map((game) => [game, `${gameName(game)} ratings`]),
  ]);
  const strikeAll = () => strikeBoard(context.access.api, player, boards);
  return section(
    "Results",
    results.length === 0
      ? h("p", { class: "muted" }, "This player has no ranked result.")
      : h("ul", { class: "entries lines" }, ...results.map((result) => resultLine(result, context))),
    h(
      "div",
      { class: "row", "data-item": "boards" },
      actionButton("Strike a whole leaderboard", strikeAll, context.reload),
    ),
  );
}

/**
 * @param {Schemas["PlayerResult"]} result
 * @param {Context} context
 */
function resultLine({ replay, board, won, time_ms, at, state }, { access, reload }) {
  /** @type {(label: string, action: import("./result-actions.js").ResultAction) => HTMLElement} */
  const offer = (label, action) => actionButton(label, () => action(access.api, replay), reload);
  const outcome = `${won ? "won in" : "lost after"} ${formatResultTime(time_ms)}`;
  return h(
    "li",
    { "data-item": replay },
    h(
      "p",
      {},
      pageLink("replay", replay, `${boardInWords(board)}, ${outcome}`),
      h("small", {}, formatDate(at)),
    ),
    row(
      h("span", { class: "tag", "data-state": state }, STATES[state]),
      state === "held" && offer("Approve", approve),
      state === "struck" ? offer("Undo the strike", undoStrike) : offer("Strike", strike),
    ),
  );
}
