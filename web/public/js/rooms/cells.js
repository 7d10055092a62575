// A room's board, with what the player has done but the server has not yet confirmed.

/** Each seat's symbol for a mine that it has flagged. */
export const FLAGS = "abcdefgh";
/** Each seat's symbol for a mine that it has set off. */
export const EXPLOSIONS = "ABCDEFGH";
const MINE = "*";
const COVERED = ".";

const MISTAKE_SHOWS_FOR = 1_500;

/**
 * @param {string} symbol One character of a view's `board`.
 * @returns {CellView}
 */
export function readCell(symbol) {
  if (FLAGS.includes(symbol)) return { kind: "flag", seat: FLAGS.indexOf(symbol) };
  if (EXPLOSIONS.includes(symbol)) return { kind: "boom", seat: EXPLOSIONS.indexOf(symbol) };
  if (symbol === MINE) return { kind: "mine" };
  return symbol === COVERED ? { kind: "covered" } : { kind: "open", number: Number(symbol) };
}

/**
 * @param {RoomView} view
 * @param {RaceInput[]} pending The cells that unconfirmed inputs are aimed at.
 * @param {number} now
 * @returns {CellLookup}
 */
export function roomCells(view, pending, now) {
  const mistakes = view.players.flatMap((player) => player.last_mistake ?? []);
  const recentMistakes = mistakes.filter(({ at }) => now < at + MISTAKE_SHOWS_FOR);
  return (row, column) => {
    const confirmed = readCell(view.board?.[row][column] ?? COVERED);
    if (confirmed.kind !== "covered") return confirmed;

    /** @param {{row: number, column: number}} thing */
    const isHere = (thing) => thing.row === row && thing.column === column;
    const input = pending.find(isHere);
    if (input?.do === "flag") return { kind: "flag", seat: view.you ?? 0, pending: true };
    const mark = recentMistakes.some(isHere) ? "mistake" : undefined;
    return { kind: "covered", pending: Boolean(input), mark, bonus: view.bonuses.find(isHere)?.kind };
  };
}

/**
 * How many mines the viewer has flagged, or set off.
 * @param {Pick<RoomView, "board" | "you">} view
 * @param {typeof FLAGS | typeof EXPLOSIONS} symbols
 */
export function countOwn({ board, you }, symbols) {
  if (!board || you === null) return 0;
  return [...board.join("")].filter((symbol) => symbol === symbols[you]).length;
}
