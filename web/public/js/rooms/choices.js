// The choices before a round that starts at once: of bots, or of a board to play alone.

import { ROOM_GAMES } from "../shell/games.js";
import { go } from "../shell/navigation.js";
import { fill, h, icon } from "../shell/ui/dom.js";
import { field, link, select, stack, toolbar } from "../shell/ui/widgets.js";
import { LEVEL_IDS, LEVELS } from "./labels.js";

const USUAL_BOTS = 3;

/**
 * @param {HTMLElement} root
 * @param {RoomGameId} id
 */
export function showBotChoice(root, id) {
  const { name, instructions, seats, bots, cooperative } = ROOM_GAMES[id];
  const most = seats - 1;
  const usual = Math.min(most, USUAL_BOTS);
  const numbers = Array.from({ length: most }, (_, index) => String(index + 1));
  const count = select("Bots", Object.fromEntries(numbers.map((text) => [text, text])), String(usual));

  /** @param {RoomBot} level */
  function choice(level) {
    const click = () => go([id, "bots", ...Array(Number(count.value)).fill(level)].join("/"));
    return h(
      "button",
      { class: "button choice", click },
      icon("bot"),
      LEVELS[level],
      h("small", {}, bots[level]),
    );
  }

  const title = `Play ${cooperative ? "with" : "against"} ${most > 1 ? "bots" : "a bot"}`;
  const about = stack(
    h("h2", {}, title),
    h("p", { class: "muted" }, instructions),
    most > 1 && field("Bots", count),
  );
  const choices = stack(...LEVEL_IDS.map(choice));
  fill(root, toolbar(name), h("section", { class: "card lobby" }, about, choices));
}

/**
 * @param {HTMLElement} root
 * @param {RoomGameId} id
 */
export function showSizeChoice(root, id) {
  const { name, instructions, setup } = ROOM_GAMES[id];
  const about = stack(h("h2", {}, "Play solo"), h("p", { class: "muted" }, instructions));
  const choices = [...(setup?.[0].options ?? [])].map(([size, label]) =>
    link(label, `${id}/solo/${size}`, "choice"),
  );
  const card = h("section", { class: "card lobby" }, about, stack(...choices));
  fill(root, toolbar(name), card);
}
