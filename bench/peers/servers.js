// Starts each server as a process on loopback, and reads its CPU time.

import { spawn } from "node:child_process";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import * as boardgame from "./boardgame/client.js";
import * as colyseus from "./colyseus/client.js";
import * as minefield from "./minefield.js";

const START_MS = 60_000;
// The unit of /proc/PID/stat, on every Linux.
const TICK_MS = 10;

/**
 * @typedef {(url: string) => Promise<import("./walker.js").Walker[]>} OpenRoom
 * @typedef {{name: string, pid: number, url: string, openRoom: OpenRoom}} Server
 */

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

export const RELEASE_BUILD = here("../../target/release/minefield");
export const PEERS = { colyseus, boardgame };

/** @param {string} binary */
export function startMinefield(binary) {
  const command = (/** @type {string} */ data) => [binary, "serve", "--port", "0", "--data", data];
  return start(basename(binary), command, minefield.openRoom);
}

/** @param {keyof PEERS} name */
export function startPeer(name) {
  const command = (/** @type {string} */ data) => [process.execPath, here(`${name}/server.js`), data];
  return start(name, command, PEERS[name].openRoom);
}

/**
 * The server ends when this process does.
 * @param {string} name @param {(data: string) => string[]} command @param {OpenRoom} openRoom
 * @returns {Promise<Server>}
 */
async function start(name, command, openRoom) {
  const folder = mkdtempSync(join(tmpdir(), "peers-"));
  const log = join(folder, "log");
  const output = openSync(log, "w");
  const [program, ...args] = command(join(folder, "data"));
  const child = spawn(program, args, { stdio: ["ignore", output, output], env: { NODE_ENV: "production" } });
  process.on("exit", () => {
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const deadline = performance.now() + START_MS;
  while (child.exitCode === null && performance.now() < deadline) {
    const address = readFileSync(log, "utf8").match(/listening on (http:\S+)\s/);
    if (address) return { name, pid: child.pid, url: address[1], openRoom };
    await sleep(50);
  }
  throw new Error(`${name} did not start: ${readFileSync(log, "utf8")}`);
}

/** User and system time of all its threads. @param {number} pid */
export function cpuMs(pid) {
  const afterName = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  const [user, system] = afterName.slice(11, 13).map(Number);
  return (user + system) * TICK_MS;
}
