// Finding a player by their id, a link to their profile, or their external id.

import { go, isHere } from "../shell/navigation.js";
import { fill, h } from "../shell/ui/dom.js";
import { TaskRunner, WordedError } from "../shell/ui/task-runner.js";
import { form, row } from "../shell/ui/widgets.js";
import { worded } from "./action-dialog.js";
import { labelled, submitButton } from "./parts.js";

/** @import { Operator } from "../../lib/operator.js" */

const PLAYER_ID = /^(?:.*#\/(?:profile|operator\/player)\/)?(p_[0-9a-f]{32})\/?$/;
const SECRET = /mf[k\d]_\w{16}/;
const NOT_FOUND =
  "No player has that id or external id. A name cannot be searched for: copy the link to the player's profile from a leaderboard.";

/** @type {import("./access.js").ShowPage} */
export async function showPlayerSearch(root, { access, signal }) {
  const runner = new TaskRunner();
  const input = h("input", { required: true, autocapitalize: "off", spellcheck: "false" });
  async function search() {
    const member = await find(access.api, input.value.trim()).catch((error) => Promise.reject(worded(error)));
    if (!member) throw new WordedError(NOT_FOUND);
    if (isHere(signal)) go(`operator/player/${member.id}`);
  }
  const hint = "An external id is the one that your own site or bot signed the player in with.";
  const card = form(
    { class: "card", submit: () => runner.run(search) },
    labelled("Player's id, profile link or external id", input, hint),
    runner.problem,
    row(submitButton("Find")),
  );
  fill(root, card);
  input.focus();
}

/**
 * @param {Operator} api
 * @param {string} text
 * @returns {Promise<Schemas["Member"] | undefined>}
 */
async function find(api, text) {
  if (text === "") return undefined;
  // The key may still be on the clipboard, and a proxy would log it with the search's address.
  if (SECRET.test(text)) throw new WordedError("That is a key or a token, so it was not sent.");
  const id = text.match(PLAYER_ID)?.[1];
  const [member] = await api.findPlayers(id ? { id } : { external_id: text });
  return member;
}
