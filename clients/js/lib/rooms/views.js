// A room's view: its types, and what can be read from it.

/** @import * as api from "../../types/openapi.js" */

/**
 * The fields that Race and Chase add to a view. Describe another game's in the same way, with `players`
 * and `result` only if it adds to those.
 * @typedef {api.RaceOrChaseFields & {players: api.RaceOrChasePlayerFields[], result: api.RaceOrChaseTotals}} RaceOrChase
 */

/** @typedef {api.CoopFields & {setup: Required<api.CoopSetup>, players: api.CoopPlayerFields[]}} Coop */

/** @typedef {api.SprintFields & {setup: Required<api.SprintSetup>, players: api.SprintPlayerFields[], result: api.SprintTotals}} Sprint */

/**
 * @template [Fields=RaceOrChase]
 * @typedef {api.RoomPlayer & (Fields extends {players: (infer Added)[]} ? Added : unknown)} RoomPlayer
 */

/**
 * @template [Fields=RaceOrChase]
 * @typedef {NonNullable<api.RoomResult> & (Fields extends {result: infer Added} ? Added : unknown)} RoomResult
 */

/**
 * @template Fields
 * @typedef {object} NestedFields
 * @property {RoomPlayer<Fields>[]} players
 * @property {RoomResult<Fields> | null} result
 * @property {RoomResult<Fields> | null} last_result
 */

/**
 * @template [Fields=RaceOrChase]
 * @typedef {Omit<api.RoomView, keyof NestedFields<Fields>> & Omit<Fields, keyof NestedFields<Fields>> & NestedFields<Fields>} RoomView
 */

/** @param {api.RoomView} view */
export function ownPlayer(view) {
  return view.players.find(({ seat }) => seat === view.you);
}

/**
 * Whether the player has a round to lose.
 * @param {api.RoomView} view
 */
export function isInRound(view) {
  return (view.phase === "countdown" || view.phase === "playing") && ownPlayer(view)?.gave_up === false;
}

/**
 * When the player's inputs begin to count, as far as the view tells.
 * @param {api.RoomView} view
 */
export function freeToActAt(view) {
  if (!isInRound(view)) return Infinity;
  const startsAt = view.starts_at ?? 0;
  if (view.game === "sprint") {
    const { finished_ms, frozen_until } = /** @type {RoomPlayer<Sprint>} */ (ownPlayer(view));
    return finished_ms === null ? Math.max(startsAt, frozen_until ?? 0) : Infinity;
  }
  // Another game's `alive` or `frozen_until` could mean anything.
  if (view.game !== "race" && view.game !== "chase") return startsAt;
  const { alive, frozen_until } = /** @type {RoomPlayer} */ (ownPlayer(view));
  return alive ? Math.max(startsAt, frozen_until ?? 0) : Infinity;
}

/**
 * Such a lobby may keep no seat for a connection that has gone, so the way back is to queue again.
 * @param {api.RoomView} view
 */
export function waitsInPublic(view) {
  return view.mode === "public" && view.phase === "lobby";
}

/**
 * Whether a seat is free between rounds. In a round none comes free, even where newcomers may join.
 * @param {api.RoomView} view
 */
export function hasFreeSeat({ mode, phase, players, seats, match }) {
  if (match?.over) return false;
  return mode === "private" && (phase === "lobby" || phase === "finished") && players.length < seats;
}
