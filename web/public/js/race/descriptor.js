/** @type {RoomGameDescriptor} */
export const race = {
  name: "Race",
  instructions:
    "You both clear the same board. Flag a mine first to claim it, and reach 50 to win. Revealing a mine gives a point away.",
  rules: [
    { symbol: "flag", text: "Flag a mine first to claim it. The first to 50 wins." },
    { symbol: "mine", text: "Revealing a mine gives your rival a point." },
    { symbol: "freeze", text: "A wrong flag freezes you for 3 seconds." },
    { symbol: "eye", text: "Only you see what you reveal. The board needs no guess." },
  ],
  bots: { easy: "50 mines in 5 minutes", medium: "50 mines in 2½ minutes", hard: "50 mines in a minute" },
  seats: 2,
  hasQueue: true,
  absence: "Against a person, you forfeit unless you are back within a minute.",
  forfeit: "Leaving, or being away for a minute, counts as giving up.",
  keepsOpponents: true,
  ending,
  loadRound: () => import("./round.js"),
};

/** @param {RoomResult} result */
function ending({ reason, standings }) {
  if (reason === "score") return "The first to 50 wins.";
  if (reason === "timeout") return "Time ran out, so the scores decide.";
  const absent = standings.find(({ gave_up }) => gave_up);
  return `${absent?.name ?? "A player"} left the game, and so forfeited it.`;
}
