// On a challenge's page, the way to start one's attempt, or to return to it.

import { followAccount } from "../account/account.js";
import { publicName } from "../account/public-name.js";
import { hidesMines, isOver } from "../board/game-over.js";
import { whyNotListed } from "../results/game-standing.js";
import { noteChallenge } from "../results/kept-challenges.js";
import { GAME_SCREENS } from "../shell/games.js";
import { go, isHere } from "../shell/navigation.js";
import { asPlayer, currentPlayer } from "../shell/player/player.js";
import { fill, h } from "../shell/ui/dom.js";
import { unlessMissing } from "../shell/ui/not-found.js";
import { TaskRunner } from "../shell/ui/task-runner.js";
import { button, link, row, stack } from "../shell/ui/widgets.js";

const HAD_ATTEMPT = "You have had your attempt.";

/** @param {Schemas["Challenge"]} challenge */
async function noteEntered(challenge) {
  const player = await currentPlayer();
  if (player) noteChallenge(player, challenge, { entered: true });
}

/**
 * @param {Schemas["Challenge"]} challenge
 * @param {string} game The id of the player's attempt.
 * @param {AbortSignal} signal
 */
export function ownAttempt(challenge, game, signal) {
  const element = stack();
  // It may have been entered on another device.
  noteEntered(challenge);
  unlessMissing(asPlayer((client) => client.getGame(game, { signal }))).then(
    (attempt) => fill(element, ...aboutAttempt(attempt)),
    // Its clock may be running, and the game's own screen will say what is wrong.
    () => fill(element, row(link("Go to your attempt", `classic/${game}`, "primary"))),
  );
  return element;
}

/** @param {Game | null} attempt Null if it has been deleted. */
function aboutAttempt(attempt) {
  if (!attempt) return [note(HAD_ATTEMPT)];
  const path = `classic/${attempt.id}`;
  if (!isOver(attempt)) return [row(link("Resume", path, "primary"), note("Your clock is running."))];
  const review = !hidesMines(attempt) && link("Review", `replay/${attempt.id}`);
  const why = whyNotListed(attempt);
  return [row(link("See your game", path), review, note(HAD_ATTEMPT)), why && h("p", {}, why)];
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "muted" }, text);
}

/**
 * @param {Schemas["Challenge"]} challenge
 * @param {{name: string, closed: boolean}} asked `name` is its id, or `daily`, which is today's even on a page
 *   from yesterday.
 * @param {AbortSignal} signal
 */
export function startControls(challenge, { name, closed }, signal) {
  const tasks = new TaskRunner();
  async function start() {
    // The clock must not run while the game's screen loads.
    await GAME_SCREENS.get("classic")?.();
    const game = await asPlayer((client) => client.createGame({ challenge: name }));
    await noteEntered(challenge);
    if (isHere(signal)) go(`classic/${game.id}`);
  }
  const warning = "You get one attempt, with no hints. The clock starts at once, and cannot be paused.";
  const listing = " Win or lose, your result and replay are public, with your name and profile.";
  const element = stack(
    h("p", {}, h("b", {}, warning), !closed && listing),
    !closed && publicName(signal),
    row(button("Start the clock", () => tasks.run(start), { class: "primary" })),
    tasks.problem,
  );
  // The page's frame says why a player cannot take part.
  followAccount(({ lockout }) => {
    if (lockout !== undefined) element.hidden = lockout !== null;
  }, signal);
  return element;
}
