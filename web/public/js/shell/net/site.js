// What `GET /info` says. It does without the library, which is larger than the rest of the home page's scripts.

import { HOST_TIMEOUT, hostConfig } from "./config.js";
import { fetchUnlessPaused } from "./service-pause.js";

const FRESH_FOR = 60_000;

/**
 * @typedef {Schemas["Info"] & {clockOffset: number}} Site With how far the server's clock is ahead of this one.
 */

/** @type {Promise<Site> | undefined} */
let reading;
let askedAt = -Infinity;

/** Asks the server at most once a minute, unless that has failed. */
export function recentSite() {
  if (reading && performance.now() < askedAt + FRESH_FOR) return reading;
  askedAt = performance.now();
  reading = read().catch((error) => {
    reading = undefined;
    throw error;
  });
  return reading;
}

/** For when the operator's settings are known to have changed. The window fires `sitechange`. */
export function refreshSite() {
  reading = undefined;
  dispatchEvent(new Event("sitechange"));
}

/** If the server does not say, signing up will. */
export async function isSignUpClosed() {
  const site = await recentSite().catch(() => null);
  return site?.sign_up === "closed";
}

/**
 * @param {Schemas["Info"]} info As it has just arrived.
 * @returns {Site}
 */
export function siteOf(info) {
  return { ...info, clockOffset: info.server_time - Date.now() };
}

async function read() {
  const { api } = await hostConfig();
  const response = await fetchUnlessPaused(`${api}/info`, { signal: AbortSignal.timeout(HOST_TIMEOUT) });
  const info = await response.json();
  if (!info.games) throw new Error(`GET /info answered ${response.status}, with no games`);
  return siteOf(info);
}
