// A finished round of a game in rooms, in the words of one of its players.

/** @typedef {Schemas["Match"]["standings"][number]} MatchPlayer */

/**
 * @param {MatchPlayer} own
 * @param {MatchPlayer[]} others
 */
export function outcomeInWords({ place, score, gave_up }, others) {
  if (others.length === 0) return `Scored ${score}`;
  if (gave_up) return "Gave up";
  if (place === 1) return others.some((other) => other.place === 1) ? "Draw" : "Won";
  return others.length === 1 ? "Lost" : `Place ${place}`;
}

/** @param {string} reason Why a round ended whose players were one team. */
export function teamOutcomeInWords(reason) {
  return reason === "cleared" ? "Cleared" : "Not cleared";
}

/**
 * What follows an opponent's name.
 * @param {MatchPlayer} opponent
 */
export function remarkOn({ gave_up, played }) {
  if (!played) return " (made no move)";
  return gave_up ? " (gave up)" : "";
}

/**
 * Why the round did not do to the player's rating what its outcome suggests.
 * @param {Schemas["Match"]} match
 * @param {MatchPlayer | undefined} own
 */
export function ratingNote({ rated, refunded }, own) {
  if (refunded) return `You got ${refunded} back, since an opponent's rating was removed.`;
  return !rated && own && !own.played ? "You made no move." : null;
}
