// The operator's key, and what it may do.

import { Operator } from "../../lib/operator.js";
import { apiAddress } from "../shell/net/api.js";
import { fetchUnlessPaused } from "../shell/net/service-pause.js";

/**
 * @typedef {"any" | "organise" | "moderate" | "own"} Duty
 *
 * @typedef {object} Access
 * @property {Operator} api
 * @property {string} name The key's.
 * @property {Schemas["Key"]["role"]} role
 * @property {(duty: Duty) => boolean} may Only for what to show. The server checks each request itself.
 *
 * @typedef {{access: Access, id: string, signal: AbortSignal}} Visit `id` is the last part of the address, or empty.
 * @typedef {(root: HTMLElement, visit: Visit) => Promise<void>} ShowPage
 */

/** @type {Record<Schemas["Key"]["role"], Duty[]>} */
const DUTIES = {
  organiser: ["any", "organise"],
  moderator: ["any", "moderate"],
  owner: ["any", "organise", "moderate", "own"],
};
const STORED_AS = "minefield.operator-key";
const UNAUTHORIZED = 401;

/** @type {Access | null} */
let current = null;
let revoked = false;

/** Whether the console locked itself, because the server no longer took its key. */
export const wasRevoked = () => revoked;

/** @param {string | null} key Null forgets it. */
function storeKey(key) {
  try {
    if (key) sessionStorage.setItem(STORED_AS, key);
    else sessionStorage.removeItem(STORED_AS);
  } catch {
    // Where storage is forbidden, the key lasts as long as the page.
  }
}

function storedKey() {
  try {
    return sessionStorage.getItem(STORED_AS);
  } catch {
    return null;
  }
}

/** Null while the console is locked. */
export async function currentAccess() {
  const key = storedKey();
  if (!current && key) await unlock(key);
  return current;
}

/** @param {string} key It is kept only once the server has taken it. */
export async function unlock(key) {
  /**
   * Every request passes here, so no page needs to know of revoked keys.
   * @type {typeof fetchUnlessPaused}
   */
  async function fetchOrLock(url, init) {
    const response = await fetchUnlessPaused(url, init);
    const isInUse = current?.api === api || storedKey() === key;
    if (response.status === UNAUTHORIZED && isInUse) lock({ isRevoked: true });
    return response;
  }
  /** @type {Operator} */
  const api = new Operator({ url: await apiAddress(), key, fetch: fetchOrLock });
  const { name, role } = await api.getKey();
  current = { api, name, role, may: (duty) => DUTIES[role].includes(duty) };
  revoked = false;
  storeKey(key);
}

/** The address stays, so that the next key leads back to the same page. */
export function lock({ isRevoked = false } = {}) {
  current = null;
  revoked = isRevoked;
  storeKey(null);
  showAgain();
}

/** Begins a new visit to the address on show. */
export function showAgain() {
  if (location.hash.startsWith("#/operator")) dispatchEvent(new Event("hashchange"));
}
