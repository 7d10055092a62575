// Telling a player that the server refuses them, on the screens that they may still read.

import { hasCode } from "../../lib/errors.js";
import { formatDate } from "../shell/format.js";
import { saved } from "../shell/saved.js";
import { byId, fillIfChanged, h } from "../shell/ui/dom.js";
import { link, row } from "../shell/ui/widgets.js";
import { followAccount } from "./account.js";

/** @type {Record<Lockout, {title: string, explain(name: string, error: unknown): string}>} */
export const LOCKOUT_NEWS = {
  "signed-out": {
    title: "You have been signed out",
    explain: (name) =>
      `This device no longer plays as ${name}. Your games, and any moves that were not sent, are kept for when you sign in again.`,
  },
  unknown: {
    title: "This account is gone",
    explain: (name) => `${name} has been deleted, or this is not the server that you were playing on.`,
  },
  banned: {
    title: "You have been banned",
    explain: explainBan,
  },
};

/**
 * @param {string} name
 * @param {unknown} error
 */
function explainBan(name, error) {
  const until = hasCode(error, ["banned"]) && error.params.until;
  const end = until ? `The ban ends on ${formatDate(until)}.` : "Only they can lift the ban.";
  return `The people who run this server have banned ${name}. ${end}`;
}

/**
 * Shows the notice above the screen for as long as the visit lasts, and the player is locked out.
 * @param {AbortSignal} signal
 */
export function watchForLockout(signal) {
  if (signal.aborted) return;
  const notice = h("section", { class: "notice lockout", role: "alert" });
  byId("home").before(notice);
  signal.addEventListener("abort", () => notice.remove());
  followAccount(({ lockout, error }) => {
    if (lockout !== undefined) fillIfChanged(notice, lockout, () => (lockout ? news(lockout, error) : []));
  }, signal);
}

/**
 * @param {Lockout} lockout
 * @param {unknown} error
 */
function news(lockout, error) {
  const { title, explain } = LOCKOUT_NEWS[lockout];
  return [
    h("h2", {}, title),
    h("p", {}, explain(saved.values.player?.name ?? "your player", error)),
    row(link(lockout === "signed-out" ? "Sign in again" : "Go to Account", "account")),
  ];
}
