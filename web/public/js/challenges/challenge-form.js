// Making a challenge.

import { PRESETS, presetOf } from "../board/presets.js";
import { noteChallenge } from "../results/kept-challenges.js";
import { go, isHere } from "../shell/navigation.js";
import { asPlayer, currentPlayer } from "../shell/player/player.js";
import { saved } from "../shell/saved.js";
import { h } from "../shell/ui/dom.js";
import { TaskRunner } from "../shell/ui/task-runner.js";
import { field, form, select, toolbar } from "../shell/ui/widgets.js";

const BOARDS = Object.fromEntries(Object.keys(PRESETS).map((name) => [name.toLowerCase(), name]));
const HOURS = { 1: "An hour", 24: "A day", 72: "3 days", 168: "A week", 744: "31 days" };
const ABOUT_SAME_BOARD =
  "Only for people who trust each other: whoever has played knows where the mines are. Otherwise each player gets their own board, of about the same difficulty.";

/** @param {AbortSignal} signal */
export function newChallenge(signal) {
  const tasks = new TaskRunner();
  const board = select("Board", BOARDS, presetOf(saved.values.board) ?? "beginner");
  const hours = select("Open for", HOURS, "24");
  const sameBoard = h("input", { type: "checkbox", "aria-describedby": "about-same-board" });
  async function create() {
    const preset = /** @type {import("../board/presets.js").Preset} */ (board.value);
    const request = { preset, hours: Number(hours.value), same_board: sameBoard.checked };
    const challenge = await asPlayer((client) => client.createChallenge(request));
    const player = await currentPlayer();
    if (player) noteChallenge(player, challenge, { made: true });
    if (isHere(signal)) go(`challenge/${challenge.id}`);
  }
  const submit = () => tasks.run(create);
  return form(
    { class: "card narrow", submit },
    toolbar("Make a challenge"),
    h("p", {}, "Everyone with its link gets one attempt, and so do you. The fastest wins."),
    field("Board", board),
    field("Open for", hours),
    field("The same board for everyone", sameBoard),
    h("small", { id: "about-same-board" }, ABOUT_SAME_BOARD),
    h("button", { class: "button primary" }, "Get the link"),
    tasks.problem,
  );
}
