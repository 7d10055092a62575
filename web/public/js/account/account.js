// Becoming a player, and ceasing to be one.

import { apiAddress } from "../shell/net/api.js";
import { onReturn, unlessSlow, untilAnswered } from "../shell/net/connection.js";
import { lockoutOf } from "../shell/net/errors.js";
import { deviceLabel } from "../shell/player/device-label.js";
import {
  currentAt,
  discardToken,
  forgetPlayer,
  keepPlayer,
  keptPlayers,
  makeCurrent,
  stepDown,
  updatePlayer,
} from "../shell/player/kept-players.js";
import { clientOf, createPlayer, currentPlayer, obtainPlayer, readAccount } from "../shell/player/player.js";
import { removeAllOfPlayer } from "../shell/storage.js";
import { dropUnsentName } from "./unsent-name.js";

/** How many tokens are tried at once. */
const BATCH = 4;

/**
 * @typedef {object} AccountCheck
 * @property {Lockout | null | undefined} lockout Null if they may play, and undefined if the server does not say.
 * @property {Account} [account]
 * @property {unknown} [error]
 */

/** @type {Map<string, Promise<AccountCheck>>} By token. Parts of a page that ask together share one. */
const checksUnderWay = new Map();

export async function startAsNewPlayer() {
  const player = await obtainPlayer(createPlayer);
  keepPlayer(player);
  makeCurrent(player);
}

/**
 * Uses a code up. Pass its player on to `signInAs`, or else to `dropDevice`.
 * @param {string} code
 */
export function redeem(code) {
  return obtainPlayer((server) => server.signIn({ code, label: deviceLabel() }));
}

/**
 * @param {KeptPlayer} player
 * @returns {Promise<boolean>} False if this browser was that player already.
 */
export async function signInAs(player) {
  const former = await currentPlayer();
  keepPlayer(player);
  // A name that was typed before there was a player is not meant for this one.
  dropUnsentName(undefined);
  // One browser should count as one device, or its player would think that they have another to fall back on.
  const isSpare = former?.id === player.id && (await lockoutIfKnown(former)) === null;
  if (isSpare) await dropDevice(player);
  else makeCurrent(player);
  return !isSpare;
}

/**
 * Signs out a token that this browser does not need.
 * @param {KeptPlayer} spare
 */
export async function dropDevice(spare) {
  try {
    const client = await clientOf(spare);
    const own = (await client.listDevices()).find(({ current }) => current);
    if (!own) return;
    await client.deleteDevice(own.id);
    discardToken(spare);
  } catch {
    // It shows in the list of devices, and can be signed out there.
  }
}

/**
 * @param {KeptPlayer} player
 * @returns {Promise<AccountCheck>}
 */
async function checkPlayer(player) {
  try {
    return { lockout: null, account: await readAccount(player, { retries: 0 }) };
  } catch (error) {
    return { lockout: lockoutOf(error) ?? undefined, error };
  }
}

/** @param {KeptPlayer} player */
export async function lockoutIfKnown(player) {
  return (await checkPlayer(player)).lockout;
}

/**
 * Brings the current player's name up to date, since another device may have changed it.
 * @returns {Promise<AccountCheck>} With no player, there is no lockout.
 */
async function checkAccount() {
  const player = await currentPlayer();
  if (!player) return { lockout: null };
  const { token } = player;
  const check = checksUnderWay.get(token) ?? checkPlayer(player).finally(() => checksUnderWay.delete(token));
  checksUnderWay.set(token, check);
  return check;
}

/**
 * Checks the account now, and whenever its player returns to the page.
 * @param {(check: AccountCheck) => void} listener
 * @param {AbortSignal} signal
 */
export function followAccount(listener, signal) {
  async function check() {
    const result = await checkAccount().catch((error) => ({ lockout: undefined, error }));
    if (!signal.aborted) listener(result);
  }
  onReturn(check, signal);
  check();
}

/**
 * Notes the answer, for when a player has to take over while the server cannot be asked.
 * @param {KeptPlayer} player
 */
async function checkOther(player) {
  const lockout = await lockoutIfKnown(player);
  if (lockout !== undefined) updatePlayer(player, { lockedOut: lockout !== null });
  return { player, lockout };
}

/**
 * The other players that this browser has been, each once, and first those who may play.
 * @param {AbortSignal} [signal]
 */
export async function otherPlayers(signal) {
  const api = await apiAddress();
  const current = currentAt(api);
  const others = keptPlayers(api).filter(({ token }) => token !== current?.token);
  const checked = [];
  for (let start = 0; start < others.length && !signal?.aborted; start += BATCH) {
    checked.push(...(await Promise.all(others.slice(start, start + BATCH).map(checkOther))));
  }
  const open = checked.filter(({ lockout }) => !lockout);
  const refused = checked.filter(({ player, lockout }) => lockout && player.id !== current?.id);
  const all = [...open, ...refused];
  return all.filter((entry) => entry === all.find(({ player }) => player.id === entry.player.id));
}

/**
 * Learns which of the others are locked out, so that none of those takes over from a player who is leaving.
 * @param {KeptPlayer} player
 */
async function checkSuccessors(player) {
  if (currentAt(player.api)?.id === player.id) await unlessSlow(otherPlayers());
}

/**
 * Removes a player's tokens. Their unsent moves stay, for when they sign in again.
 * @param {KeptPlayer} player
 */
export async function signOutHere(player) {
  await checkSuccessors(player);
  await forgetPlayer(player);
}

/**
 * Removes all that this browser has stored of a player.
 * @param {KeptPlayer} player
 */
export async function erase(player) {
  await signOutHere(player);
  removeAllOfPlayer(player.id);
}

/**
 * Notes the wish first, so that any later page can carry it out with `finishDeletion`.
 * @param {KeptPlayer} player
 */
export async function beginDeletion(player) {
  await checkSuccessors(player);
  updatePlayer(player, { deleting: true });
  stepDown(player);
}

/**
 * Goes on through any outage. If the server refuses, the player is kept.
 * @param {KeptPlayer} player
 */
export async function finishDeletion(player) {
  const client = await clientOf(player);
  try {
    await untilAnswered((options) => client.deletePlayer(options));
  } catch (error) {
    // An unknown player is one whom an earlier page, or another device, has deleted.
    if (lockoutOf(error) !== "unknown") {
      updatePlayer(player, { deleting: false });
      makeCurrent(currentAt(player.api));
      throw error;
    }
  }
  await erase(player);
}
