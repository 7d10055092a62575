// What an operator can do to a player.

import { formatDate } from "../shell/format.js";
import { serverClock } from "../shell/net/api.js";
import { openDialog } from "../shell/ui/dialogs.js";
import { h } from "../shell/ui/dom.js";
import { copy } from "../shell/ui/sharing.js";
import { WordedError } from "../shell/ui/task-runner.js";
import { timeInput, timeZoneNote } from "../shell/ui/time-input.js";
import { button, row, select, stack } from "../shell/ui/widgets.js";
import { reasonField, sentence } from "./action-dialog.js";
import { labelled, ticked } from "./parts.js";

/** @import { Operator } from "../../lib/operator.js" */
/** @import { Action } from "./action-dialog.js" */
/** @typedef {{id: string, name: string, name_locked?: boolean}} Subject */
/** @typedef {(api: Operator, member: Subject) => Action} PlayerAction */

const DAY = 24 * 60 * 60_000;
/** The numbers are days. */
const BAN_ENDS = {
  1: "After a day",
  7: "After a week",
  30: "After 30 days",
  date: "On a date…",
  never: "Never",
};

/** @param {Subject} member */
const nameOf = ({ name }) => h("b", {}, h("bdi", {}, name));

/** @type {PlayerAction} */
export function ban(api, member) {
  const reason = reasonField({ required: true });
  const end = banEndField();
  const effect = " cannot play or sign in while banned, and their results and replays are hidden.";
  return {
    title: "Ban this player",
    content: [sentence(nameOf(member), effect), reason.element, end.element],
    yes: "Ban",
    danger: true,
    async act() {
      await api.banPlayer(member.id, { reason: reason.value(), until: await end.value() });
      return "The player is banned.";
    },
  };
}

function banEndField() {
  const date = timeInput(null);
  const dateField = labelled("Date and time", date.element, timeZoneNote());
  dateField.hidden = true;
  const choice = select("The ban ends", BAN_ENDS, "never", (chosen) => {
    dateField.hidden = chosen !== "date";
    // A hidden date that was left half typed would block the form.
    date.element.disabled = dateField.hidden;
  });
  async function value() {
    if (choice.value === "never") return undefined;
    const now = (await serverClock())();
    const end = choice.value === "date" ? date.time() : now + Number(choice.value) * DAY;
    if (end === null || end <= now) throw new WordedError("Choose a time in the future for the ban to end.");
    return new Date(end).toISOString();
  }
  return { element: stack(labelled("The ban ends", choice), dateField), value };
}

/** @type {PlayerAction} */
export function unban(api, member) {
  return {
    title: "Lift the ban",
    content: [sentence(nameOf(member), " can play again, and their results come back.")],
    yes: "Lift the ban",
    async act() {
      await api.unbanPlayer(member.id);
      return "The ban is lifted.";
    },
  };
}

/** @type {PlayerAction} */
export function rename(api, member) {
  /** @type {HTMLInputElement} */
  const name = h("input", { required: true, value: member.name, dir: "auto", focus: () => name.select() });
  const lock = h("input", { type: "checkbox", checked: member.name_locked });
  const reason = reasonField({ required: false });
  return {
    title: "Rename this player",
    content: [labelled("Name", name), ticked("Keep the player from changing it", lock), reason.element],
    yes: "Rename",
    async act() {
      await api.setPlayerName(member.id, { name: name.value, lock: lock.checked, ...reason.optional() });
      return lock.checked ? "The name is saved, and locked." : "The name is saved.";
    },
  };
}

/** @type {PlayerAction} */
export function makeLinkCode(api, member) {
  const reason = reasonField({ required: false });
  return {
    title: "Make a link code",
    content: [
      sentence("Whoever has the code can sign in as ", nameOf(member), ", so be sure who is asking."),
      reason.element,
    ],
    yes: "Make the code",
    async act() {
      const code = await api.createPlayerCode(member.id, reason.optional());
      // Once this dialog has closed, so that the next can give the focus back to the page.
      setTimeout(() => showCode(code));
      return undefined;
    },
  };
}

/** @param {Schemas["Code"]} answer */
function showCode({ code, expires_at }) {
  const until = expires_at ? `, until ${formatDate(expires_at)}` : "";
  const news = h("small", { role: "status" });
  const copyButton = button("Copy the code", () => copy(code, (text) => news.replaceChildren(text)));
  const content = stack(
    h("p", { class: "code" }, code),
    sentence(`The player enters it on their account screen. It works once${until}.`),
    row(copyButton, news),
  );
  openDialog("The link code", content, { backdropCloses: false });
}

/** @type {PlayerAction} */
export function deletePlayer(api, member) {
  const understood = h("input", { type: "checkbox", required: true });
  return {
    title: "Delete this player",
    content: [
      sentence("This deletes ", nameOf(member), ", with their games, results and replays."),
      ticked("I know that this cannot be undone", understood),
    ],
    yes: "Delete for good",
    danger: true,
    async act() {
      await api.removePlayer(member.id);
      return "The player is deleted.";
    },
  };
}
