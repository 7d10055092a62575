// The server's cells, with what the player's unanswered moves will make of them.

import { indexOf, neighbours } from "./grid.js";

/** @typedef {{do: import("./presses.js").PressKind, row: number, column: number, flagged?: boolean}} BoardMove */

export class PredictedCells {
  /** How many more flags there are than the server has shown. */
  addedFlags = 0;
  #size;
  #confirmedAt;
  #seat;
  /** @type {Map<number, CellView>} */
  #touched = new Map();

  /**
   * @param {{rows: number, columns: number}} size
   * @param {CellLookup} confirmedAt
   * @param {BoardMove[]} pending The server may show some of them already, if only their answer was lost.
   * @param {number} [seat] The player's, where a flag shows who set it.
   */
  constructor(size, confirmedAt, pending, seat) {
    this.#size = size;
    this.#confirmedAt = confirmedAt;
    this.#seat = seat;
    for (const move of pending) this.#foresee(move);
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {CellView}
   */
  cellAt(row, column) {
    const predicted = this.#touched.get(indexOf([row, column], this.#size));
    return predicted ? { ...predicted } : this.#confirmedAt(row, column);
  }

  /**
   * The cells that a move would change, as far as that is known without the mines.
   * @param {BoardMove} move
   * @returns {Cell[]}
   */
  affectedBy({ do: action, row, column, flagged = true }) {
    const { kind, number, pending } = this.cellAt(row, column);
    if (pending) return [];
    if (action === "flag") return kind === (flagged ? "covered" : "flag") ? [[row, column]] : [];
    if (action === "reveal") return kind === "covered" ? [[row, column]] : [];
    const around = neighbours([row, column], this.#size);
    const mines = around.filter((cell) => ["flag", "boom"].includes(this.cellAt(...cell).kind));
    return mines.length === number ? around.filter((cell) => this.cellAt(...cell).kind === "covered") : [];
  }

  /** @param {BoardMove} move */
  #foresee(move) {
    const { do: action, flagged = true } = move;
    /** @type {CellView} */
    let outcome = { kind: "covered", pending: true };
    if (action === "flag") outcome = flagged ? { kind: "flag", seat: this.#seat } : { kind: "covered" };
    for (const cell of this.affectedBy(move)) {
      if (action === "flag") this.addedFlags += flagged ? 1 : -1;
      this.#touched.set(indexOf(cell, this.#size), outcome);
    }
  }
}
