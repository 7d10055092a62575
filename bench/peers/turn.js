// One turn of one server: new rooms, a walk, and what was measured.

import { setTimeout as sleep } from "node:timers/promises";
import { cpuMs } from "./servers.js";

const ROOM_GAP_MS = 30;
const SEATING_MS = 60_000;
// An input that has no acknowledgement by then counts as lost.
const LAST_INPUT_MS = 30_000;
// The time that a server gets to see its players off, before the next one is measured.
const LEAVING_MS = 500;

/**
 * @typedef {import("./servers.js").Server} Server
 * @typedef {object} Turn
 * @property {number} cpuMs The server's, for each acknowledged input.
 * @property {number} driverCores
 * @property {number[]} waits
 * @property {number} lost
 * @property {number} messages
 * @property {number} sharedMessage
 * @property {number} refusals
 */

/** @param {Server} server @param {number} rooms @param {number} seconds @returns {Promise<Turn>} */
export async function playTurn(server, rooms, seconds) {
  const walkers = await seatWalkers(server, rooms);
  const total = (/** @type {(walker: import("./walker.js").Walker) => number} */ count) =>
    walkers.reduce((sum, walker) => sum + count(walker), 0);
  const unacknowledged = () => total((walker) => walker.unacknowledged.length);

  const before = { server: cpuMs(server.pid), driver: cpuMs(process.pid), time: performance.now() };
  await Promise.all(walkers.map((walker) => walker.walk(seconds)));
  const deadline = performance.now() + LAST_INPUT_MS;
  while (unacknowledged() > 0 && performance.now() < deadline) await sleep(20);
  const waits = walkers.flatMap((walker) => walker.waits);
  const turn = {
    cpuMs: (cpuMs(server.pid) - before.server) / waits.length,
    driverCores: (cpuMs(process.pid) - before.driver) / (performance.now() - before.time),
    waits,
    lost: unacknowledged(),
    messages: total((walker) => walker.messages),
    sharedMessage: total((walker) => walker.sharedMessage.size),
    refusals: total((walker) => walker.refusals),
  };

  for (const walker of walkers) walker.leave();
  await sleep(LEAVING_MS);
  return turn;
}

/** @param {Server} server @param {number} rooms */
async function seatWalkers(server, rooms) {
  const timer = setTimeout(() => {
    throw new Error(`${server.name} did not seat its players within ${SEATING_MS / 1000} s`);
  }, SEATING_MS);
  const opening = Array.from({ length: rooms }, async (_, nth) => {
    await sleep(nth * ROOM_GAP_MS);
    return server.openRoom(server.url);
  });
  const walkers = (await Promise.all(opening)).flat();
  clearTimeout(timer);
  return walkers;
}
