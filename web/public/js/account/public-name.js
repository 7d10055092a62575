// Telling a player which name others will see, with the chance to change it.

import { saved } from "../shell/saved.js";
import { fill, h, setText } from "../shell/ui/dom.js";
import { button } from "../shell/ui/widgets.js";
import { followAccount } from "./account.js";
import { openNameDialog } from "./name-field.js";

/**
 * It promises no name until the server has confirmed it, since another device may have changed it.
 * @param {AbortSignal} signal
 */
export function publicName(signal) {
  const words = h("p");
  const change = button("", askForName);
  /** @type {"asked" | "confirmed" | "unconfirmed"} */
  let state = "asked";
  function update() {
    const name = saved.values.player?.name;
    if (!name) fill(words, "A name will be made up for you.");
    else if (state === "asked") fill(words, "Checking your name…");
    else if (state === "confirmed") fill(words, "Others will see you as ", h("bdi", {}, name), ".");
    else fill(words, "Others will see your name, which was ", h("bdi", {}, name), " when last checked.");
    setText(change, name ? "Change name" : "Choose a name");
  }
  followAccount(({ lockout, account }) => {
    if (account) change.hidden = Boolean(account.name_locked);
    state = lockout === null ? "confirmed" : "unconfirmed";
    update();
  }, signal);
  saved.addEventListener("change", update, { signal });
  update();
  return h("div", { class: "public-name" }, words, change);
}

function askForName() {
  const dialog = openNameDialog("Your name", h("button", { class: "button primary" }, "Save"));
  dialog.querySelector("input")?.select();
}
