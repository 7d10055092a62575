// The service's settings.

import { hasCode } from "../../lib/errors.js";
import { refreshSite } from "../shell/net/site.js";
import { fill, h, setText } from "../shell/ui/dom.js";
import { copy } from "../shell/ui/sharing.js";
import { TaskRunner } from "../shell/ui/task-runner.js";
import { button, form, row, select, stack } from "../shell/ui/widgets.js";
import { actionButton, sentence, worded } from "./action-dialog.js";
import { labelled, submitButton } from "./parts.js";

/** @typedef {Schemas["SiteSettings"]} SiteSettings */
/** @typedef {"sign_up" | "paused" | "banner" | "webhook_url"} Name */

/** @type {Name[]} */
const NAMES = ["sign_up", "paused", "banner", "webhook_url"];
const LONGEST_BANNER = 200;

/** @type {import("./access.js").ShowPage} */
export async function showSettings(root, { access, signal }) {
  const runner = new TaskRunner();
  const news = h("p", { role: "status" });
  const secretPlace = stack();
  /** @param {SiteSettings} settings */
  const showSecret = ({ webhook_secret }) => fill(secretPlace, webhook_secret && secretCard(webhook_secret));
  const renewButton = actionButton("New secret", () => renewSecret(access.api, showSecret));
  const controls = {
    sign_up: select("Sign-up", { open: "Open to anyone", closed: "Closed" }, "open"),
    paused: select("Play", { false: "Running", true: "Paused" }, "false"),
    banner: h("input", { maxlength: LONGEST_BANNER, dir: "auto" }),
    webhook_url: h("input", { type: "url", placeholder: "https://", spellcheck: "false" }),
  };
  /** @type {Map<Name, string>} What the server last said. After a save that may have been applied, its fields are absent. */
  const known = new Map();

  /**
   * @param {SiteSettings} settings
   * @param {Name[]} [typedSince] These keep what the operator has typed.
   */
  function take(settings, typedSince = []) {
    renewButton.hidden = !settings.webhook_url;
    for (const name of NAMES) {
      known.set(name, String(settings[name] ?? ""));
      if (!typedSince.includes(name)) controls[name].value = String(settings[name] ?? "");
    }
  }

  /** @param {Name} name */
  const textOf = (name) => controls[name].value.trim();

  /** Sends only what was changed here, so that it undoes nothing that another operator has saved meanwhile. */
  async function save() {
    const texts = new Map(NAMES.map((name) => [name, textOf(name)]));
    const changed = NAMES.filter((name) => textOf(name) !== known.get(name));
    setText(news, changed.length === 0 ? "Nothing was changed." : "");
    if (changed.length === 0) return;
    const body = Object.fromEntries(changed.map((name) => [name, settingOf(name, textOf(name))]));
    try {
      const saved = await access.api.updateSettings(body);
      const typedSince = NAMES.filter((name) => textOf(name) !== texts.get(name));
      take(saved, typedSince);
      if (changed.includes("webhook_url")) showSecret(saved);
      setText(news, "Saved. It takes effect within 25 seconds.");
      refreshSite();
    } catch (error) {
      if (!hasCode(error, ["invalid_input"])) for (const name of changed) known.delete(name);
      throw worded(error);
    }
  }

  take(await access.api.getSettings({ signal }));
  const card = form(
    { class: "card", submit: () => runner.run(save), input: () => setText(news, "") },
    labelled("Sign-up", controls.sign_up, "While it is closed, a new player can come only through a key."),
    labelled(
      "Play",
      controls.paused,
      "A pause stops new games, rooms and attempts. Those under way can finish.",
    ),
    labelled("Banner", controls.banner, "A line that every screen shows. Leave it empty for none."),
    labelled(
      "Webhook address",
      controls.webhook_url,
      "Every event is posted there. Saving a new address makes a new secret. Leave it empty for none.",
    ),
    secretPlace,
    runner.problem,
    row(submitButton("Save"), renewButton, news),
  );
  fill(root, card);
}

/**
 * @param {Name} name
 * @param {string} text
 */
function settingOf(name, text) {
  return name === "paused" ? text === "true" : text || null;
}

/**
 * @param {import("../../lib/operator.js").Operator} api
 * @param {(settings: SiteSettings) => void} showSecret
 * @returns {import("./action-dialog.js").Action}
 */
function renewSecret(api, showSecret) {
  return {
    title: "Make a new secret",
    content: [sentence("Your receiver cannot check the webhook's posts until you give it the new secret.")],
    yes: "Make a new secret",
    async act() {
      // Setting the address makes the secret, and another operator may have changed the address.
      const { webhook_url } = await api.getSettings();
      showSecret(await api.updateSettings({ webhook_url }));
      return undefined;
    },
  };
}

/** @param {string} secret */
function secretCard(secret) {
  return h(
    "div",
    { class: "notice stack" },
    sentence("Your receiver checks each post with this secret. Copy it now, since it is shown only once."),
    h("p", { class: "code" }, secret),
    row(button("Copy the secret", () => copy(secret))),
  );
}
