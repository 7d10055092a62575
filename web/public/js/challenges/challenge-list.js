// The way back to the challenges that a player has made or entered in this browser.

import { boardName } from "../board/presets.js";
import { challengesOf, isOpen } from "../results/kept-challenges.js";
import { formatDate } from "../shell/format.js";
import { saved } from "../shell/saved.js";
import { h } from "../shell/ui/dom.js";
import { entryName, link, section } from "../shell/ui/widgets.js";

/** Null if there are none. */
export function challengesSection() {
  const { player } = saved.values;
  const challenges = player ? challengesOf(player) : [];
  if (challenges.length === 0) return null;
  const element = section(
    "Your challenges",
    h("ul", { class: "entries challenges" }, ...challenges.map(entry)),
  );
  element.classList.add("narrow");
  return element;
}

/** @param {import("../results/kept-challenges.js").KeptChallenge} challenge */
function entry(challenge) {
  const { id, settings, closes_at, made, entered } = challenge;
  const closing = `${isOpen(challenge) ? "Closes" : "Closed"} on ${formatDate(closes_at)}`;
  const notes = [made && "Made by you", entered && "Entered", closing];
  return h("li", {}, entryName(boardName(settings), notes), link("View", `challenge/${id}`));
}
