// Whether a challenge has opened, and whether it has closed.

/** @typedef {"waiting" | "open" | "closed"} Phase */

/**
 * @param {{opens_at?: string | null, closes_at: string, server_time?: number}} challenge
 * @param {number} now By the server's clock, as this page reckons it.
 * @returns {Phase}
 */
export function phaseOf({ opens_at, closes_at, server_time = 0 }, now) {
  // The reckoning runs a little behind, and would take one that has just been closed for open.
  const time = Math.max(now, server_time);
  if (time >= Date.parse(closes_at)) return "closed";
  return opens_at && time < Date.parse(opens_at) ? "waiting" : "open";
}
