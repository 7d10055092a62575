// Two friends often go for the same mine. The slower one's press was meant to set a flag, and must not lift it.

import { FLAGS } from "../rooms/cells.js";

/** A long press, and the time that it takes to notice the flag. */
const FRESH_FOR = 800;

export class FreshFlags {
  /** @type {{rows: string[], replacedAt: number}[]} The boards that were lately on show. */
  #recent = [];
  /** @type {string[] | undefined} */
  #rows;

  /**
   * @param {string[]} rows
   * @param {number} now
   */
  follow(rows, now) {
    if (this.#rows && this.#rows !== rows) this.#recent.push({ rows: this.#rows, replacedAt: now });
    this.#rows = rows;
    this.#recent = this.#recent.filter(({ replacedAt }) => now < replacedAt + FRESH_FOR);
  }

  /**
   * Whether another player's flag has only just appeared on a cell.
   * @param {Cell} cell
   * @param {number | null} you
   */
  has([row, column], you) {
    const symbol = this.#rows?.[row][column];
    if (!symbol || !FLAGS.includes(symbol) || FLAGS.indexOf(symbol) === you) return false;
    return this.#recent.some(({ rows }) => rows[row][column] !== symbol);
  }
}
