// Question marks, which are the player's own notes. The server knows nothing of them.

import { saved } from "../shell/saved.js";
import { read, write } from "../shell/storage.js";

/** The question marks of the game in which one was last set. */
export const QUESTION_MARKS = "minefield.question-marks";

export class QuestionMarks {
  #game;
  /** @type {Set<string>} */
  #cells;

  /** @param {() => Pick<Game, "id" | "user_id"> | null} game A classic game has no id before its first move. */
  constructor(game) {
    this.#game = game;
    const stored = read(QUESTION_MARKS);
    this.#cells = new Set(stored && stored.game === game()?.id ? stored.cells : []);
  }

  /** @param {Cell} cell */
  has(cell) {
    return saved.values.questionMarks && this.#cells.has(String(cell));
  }

  /**
   * Follows a press that flags: a flag becomes a question mark, and a question mark goes.
   * @param {Cell} cell
   * @param {CellView["kind"]} kind What the cell showed.
   * @returns {boolean} Whether that is all that the press does.
   */
  cycle(cell, kind) {
    const wasShown = kind === "covered" && this.has(cell);
    if (kind === "flag" && saved.values.questionMarks) this.#cells.add(String(cell));
    else if (!this.#cells.delete(String(cell))) return false;
    const game = this.#game();
    if (game) write(QUESTION_MARKS, { game: game.id, player: game.user_id, cells: [...this.#cells] });
    return wasShown;
  }
}
