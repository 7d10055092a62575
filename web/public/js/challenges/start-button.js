// The button that starts the clock of a challenge's next board.

import { go } from "../shell/navigation.js";
import { asPlayer } from "../shell/player/player.js";
import { TaskRunner } from "../shell/ui/task-runner.js";
import { button } from "../shell/ui/widgets.js";

/**
 * @param {string} challenge
 * @param {string} label
 * @param {ScreenLoader} [loadGameScreen] The clock must not run while that loads.
 */
export function startButton(challenge, label, loadGameScreen) {
  const tasks = new TaskRunner();
  async function start() {
    const address = location.hash;
    await loadGameScreen?.();
    const game = await asPlayer((client) => client.createGame({ challenge }));
    if (location.hash === address) go(`classic/${game.id}`);
  }
  return { element: button(label, () => tasks.run(start), { class: "primary" }), problem: tasks.problem };
}
