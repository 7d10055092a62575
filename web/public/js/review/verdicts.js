// The server's verdicts on a finished game's moves, and their words.

import { chanceInWords } from "../shell/format.js";
import { BackgroundRequest } from "./background-request.js";

/** @type {Record<Verdict["verdict"], string>} */
export const VERDICT_NAMES = {
  safe: "Safe",
  forced_guess: "Forced guess",
  poor_guess: "Poor guess",
  needless_guess: "Needless guess",
  blunder: "Blunder",
};

/** @extends {BackgroundRequest<Review>} */
export class GameReview extends BackgroundRequest {
  /**
   * @param {Pick<Client, "getReview">} client
   * @param {string} game Its id.
   * @param {AbortSignal} signal
   */
  constructor(client, game, signal) {
    super();
    this.send((options) => client.getReview(game, options), signal);
  }

  get state() {
    if (this.answer) return "answered";
    if (this.refusal) return "refused";
    return this.late ? "late" : "asked";
  }

  /** @param {number} index A move's place in the replay. */
  verdictOn(index) {
    return this.answer?.moves.find((move) => move.index === index);
  }
}

/**
 * Whether the losing move was bad luck or a mistake.
 * @param {Verdict} verdict
 */
export function lossInWords({ verdict, risk, better }) {
  const chance = chanceInWords(risk);
  if (verdict === "forced_guess") return `Bad luck: you had to guess, and that move's risk was ${chance}.`;
  if (verdict === "poor_guess") {
    return `A poor guess: no cell was safe, but you took a risk of ${chance}, and the marked cell was clearly safer.`;
  }
  const fault = verdict === "blunder" ? "that was certainly a mine" : `you took a risk of ${chance}`;
  if (!better) return `A mistake: ${fault}.`;
  return `A mistake: ${fault}, and the marked cell was ${better.kind === "safe" ? "safe" : "the best guess"}.`;
}

/**
 * @param {Verdict} verdict
 * @param {Move["action"]} action A chord is judged by the cells that it opens, and not by the one that was pressed.
 */
export function verdictInWords({ verdict, risk, better }, action) {
  const name = VERDICT_NAMES[verdict];
  const chance = chanceInWords(risk);
  switch (verdict) {
    case "safe":
      return `${name}: there could be no mine.`;
    case "forced_guess":
      return `${name}: no cell was certainly safe. Its risk was ${chance}.`;
    case "poor_guess":
      return `${name}: no cell was certainly safe, but its risk was ${chance}, and the marked cell was clearly safer.`;
    case "needless_guess":
      return `${name}, with a risk of ${chance}.`;
    default: {
      const fault =
        action === "chord" ? "it opened a cell that was certainly a mine" : "it was certainly a mine";
      const instead = " No cell was safe, and the marked one was the best guess.";
      return `${name}: ${fault}.${better?.kind === "guess" ? instead : ""}`;
    }
  }
}
