// One game of classic Minesweeper: the server's board, with the moves that it has not answered yet.

import { isOver } from "../board/game-over.js";
import { indexOf } from "../board/grid.js";
import { PredictedCells } from "../board/predicted-cells.js";

/**
 * @param {Move} move
 * @returns {import("../board/predicted-cells.js").BoardMove}
 */
function boardMove({ action, row, column, flagged }) {
  return { do: action === "mark" ? "flag" : action, row, column, flagged: Boolean(flagged) };
}

export class ClassicBoard {
  #game;
  #settings;
  #mines;
  #cells;

  /**
   * @param {Settings} settings
   * @param {Game | null} game Null until the first move has created it.
   * @param {Move[]} pending The game may show some of them already, if only their answer was lost.
   */
  constructor(settings, game, pending) {
    this.#settings = settings;
    this.#game = game;
    this.#mines = new Set(game?.mines?.map((mine) => indexOf(mine, settings)));
    this.over = isOver(game);
    const moves = this.over ? [] : pending.map(boardMove);
    this.#cells = new PredictedCells(settings, (...cell) => this.#confirmedAt(...cell), moves);
    const confirmedLeft = game?.state === "won" ? 0 : (game?.bombs_left ?? settings.bombs_number);
    this.minesLeft = confirmedLeft - this.#cells.addedFlags;
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {CellView}
   */
  cellAt(row, column) {
    return this.#cells.cellAt(row, column);
  }

  /** @type {CellLookup} */
  #confirmedAt(row, column) {
    const game = this.#game;
    const square = game?.board[row]?.[column] ?? "e";
    if (square === "E") return { kind: "open", number: game?.counts[row][column] ?? 0 };
    if (square === "B") return { kind: "boom" };
    const key = indexOf([row, column], this.#settings);
    const flagged = square === "X";
    if (game?.state === "won") return { kind: "flag" };
    if (this.#mines.has(key)) return { kind: flagged ? "flag" : "mine" };
    if (game?.mines) return { kind: flagged ? "wrong" : "covered" };
    return { kind: flagged ? "flag" : "covered" };
  }

  /**
   * The mines that were set off.
   * @returns {Cell[]}
   */
  blasts() {
    return (this.#game?.board ?? []).flatMap((line, row) =>
      line.flatMap((square, column) => (square === "B" ? [/** @type {Cell} */ ([row, column])] : [])),
    );
  }

  /**
   * @param {import("../board/presses.js").PressKind} press
   * @param {number} row
   * @param {number} column
   * @returns {Move}
   */
  moveFor(press, row, column) {
    if (press !== "flag") return { action: press, row, column };
    return { action: "mark", row, column, flagged: this.cellAt(row, column).kind !== "flag" };
  }

  /** @param {Move} move */
  affectedBy(move) {
    return this.#cells.affectedBy(boardMove(move));
  }
}
