import { PRESET_CHOICE } from "../room-board/preset-choice.js";
import { counted, formatDuration } from "../shell/format.js";

const LIVES = new Map([1, 2, 3, 4, 5, 6, 7, 8, 9].map((lives) => [lives, String(lives)]));

/** @type {RoomGameDescriptor} */
export const coop = {
  name: "Co-op",
  instructions: "Clear one board as a team. The board needs no guess, and each mine costs the team a life.",
  rules: [
    { symbol: "heart", text: "Reveal every safe cell before the lives run out. A mine costs one." },
    { symbol: "flag", text: "Nothing checks a flag, and anyone can lift it.", only: "group" },
    { symbol: "point", text: "Press Point and then a cell, to show it to the others.", only: "group" },
    { symbol: "person", text: "Press a player's name to see where they are working.", only: "group" },
    { symbol: "eye", text: "The board needs no guess." },
  ],
  bots: { easy: "Helps now and then", medium: "Keeps a steady pace", hard: "Works quickly" },
  seats: 8,
  hasQueue: false,
  cooperative: true,
  absence: "Any others play on, and your seat is kept.",
  forfeit: "",
  keepsOpponents: false,
  setup: [PRESET_CHOICE, { key: "lives", label: "Lives", options: LIVES }],
  solo: true,
  headline: ({ reason }) => (reason === "cleared" ? "Board cleared!" : "Game over"),
  ending,
  resultLine,
  figures,
  loadRound: () => import("./round.js"),
};

/** @param {RoomResult<Coop>} result */
function ending({ reason }) {
  if (reason === "cleared") return "Every safe cell is open.";
  if (reason === "all_dead") return "The last life is gone.";
  return reason === "timeout" ? "Nobody played for a long time." : "Everyone has left.";
}

/**
 * @param {RoomStanding} standing
 * @param {RoomResult<Coop>} _result
 * @param {RoomPlayer<Coop>} [player]
 * @returns {ResultLine}
 */
function resultLine({ score }, _result, player) {
  const cells = counted(score, "cell");
  if (!player) return { score: cells };
  const { flags, lives_lost } = player;
  const flagNote = { symbol: "flag", text: String(flags), label: counted(flags, "flag") };
  const label = `Cost ${counted(lives_lost, "life", "lives")}`;
  const lifeNote = { symbol: "heart", text: `−${lives_lost}`, label, bad: true };
  return { score: cells, notes: lives_lost > 0 ? [lifeNote, flagNote] : [flagNote] };
}

/**
 * @param {RoomView<Coop>} view
 * @param {RoomResult<Coop>} result
 */
function figures({ lives }, { duration_ms }) {
  return { Time: formatDuration(duration_ms), "Lives left": lives };
}
