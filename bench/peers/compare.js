// Minefield beside Colyseus and boardgame.io. docs/reference/performance.md gives the method.

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { PEERS, RELEASE_BUILD, startMinefield, startPeer } from "./servers.js";
import { playTurn } from "./turn.js";

const CPU_TARGET = { rooms: 10, timesColyseus: 3 };
const WAIT_TARGET = { rooms: 60, p99Ms: 100 };
// A Chase in which nobody flags a mine ends after 2 minutes.
const LONGEST_TURN_SECONDS = 100;
// boardgame.io falls ever further behind this load, and its process may not survive a minute of it.
const BOARDGAME_WARM_UP_SECONDS = 15;

const USAGE = `Usage: node bench/peers/compare.js [OPTIONS]

  --binary FILE   A minefield command; by default $MINEFIELD, or else the release build.
                  Repeat it to compare builds. The targets apply to the first.
  --peers NAMES   colyseus,boardgame (the default), one of them, or none
  --rooms N       Measure every server with N rooms. By default every server gets ${CPU_TARGET.rooms},
                  and then the first binary and Colyseus get ${WAIT_TARGET.rooms}.
  --turns N       Measured turns of each server (3)
  --seconds N     The length of a turn (10)
  --warm-up N     The length of a first turn, which does not count (60)`;

/** @typedef {import("./servers.js").Server} Server @typedef {import("./turn.js").Turn} Turn */

/** @param {string} problem @returns {never} */
function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const { values } = parseArgs({
    options: {
      binary: { type: "string", multiple: true, default: [process.env.MINEFIELD ?? RELEASE_BUILD] },
      peers: { type: "string", default: Object.keys(PEERS).join() },
      rooms: { type: "string" },
      turns: { type: "string", default: "3" },
      seconds: { type: "string", default: "10" },
      "warm-up": { type: "string", default: "60" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  /** @param {string} name @param {number} most */
  function count(name, most) {
    const value = Number(values[name]);
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    refuse(`--${name} must be a whole number from 1 to ${most}`);
  }
  const peers = values.peers === "none" ? [] : values.peers.split(",");
  for (const peer of peers) if (!Object.hasOwn(PEERS, peer)) refuse(`${peer} is not one of the peers`);
  for (const binary of values.binary) if (!existsSync(binary)) refuse(`${binary} is missing`);
  return {
    binaries: values.binary,
    peers,
    rooms: values.rooms === undefined ? undefined : count("rooms", 1000),
    turns: count("turns", 100),
    seconds: count("seconds", LONGEST_TURN_SECONDS),
    warmUp: count("warm-up", LONGEST_TURN_SECONDS),
  };
}

/** The least value that this share of them do not exceed. @param {number[]} values @param {number} share */
function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

/** Prints the median turn's CPU, and the waits and counts of all. @param {string} title @param {Turn[]} turns */
function report(title, turns) {
  const each = (/** @type {keyof Turn} */ field) => turns.flatMap((turn) => turn[field]);
  const total = (/** @type {keyof Turn} */ field) => each(field).reduce((sum, count) => sum + count);
  const waits = each("waits");
  const summary = {
    cpuMs: percentile(each("cpuMs"), 0.5),
    p99: percentile(waits, 0.99),
    lost: total("lost"),
  };
  console.log(
    `  ${title}: ${summary.cpuMs.toFixed(3)} ms of CPU for each input; ` +
      `wait: median ${percentile(waits, 0.5).toFixed(1)} ms, p99 ${summary.p99.toFixed(1)} ms\n` +
      `    ${waits.length + summary.lost} inputs, ${waits.length} acknowledged, ${summary.lost} lost, ` +
      `${total("sharedMessage")} shared a message; ${total("messages")} messages, ${total("refusals")} refused; ` +
      `the driver took ${percentile(each("driverCores"), 0.5).toFixed(2)} cores`,
  );
  return summary;
}

/** The servers take turns, because a machine's speed drifts. @param {Server[]} servers @param {number} rooms */
async function compare(servers, rooms) {
  console.log(`${rooms} rooms`);
  /** @type {Turn[][]} */
  const turns = servers.map(() => []);
  for (let number = 1; number <= options.turns; number++) {
    for (const [index, server] of servers.entries()) {
      const turn = await playTurn(server, rooms, options.seconds);
      report(`${server.name}, turn ${number}`, [turn]);
      turns[index].push(turn);
    }
  }
  console.log(`${rooms} rooms, all turns`);
  const summaries = servers.map((server, index) => report(server.name, turns[index]));

  const [ours] = summaries;
  const colyseus = summaries[servers.findIndex((server) => server.name === "colyseus")];
  judge(`${servers[0].name} lost ${ours.lost} inputs (none)`, ours.lost === 0);
  if (rooms <= WAIT_TARGET.rooms) {
    judge(`its p99 is ${ours.p99.toFixed(1)} ms (under ${WAIT_TARGET.p99Ms})`, ours.p99 < WAIT_TARGET.p99Ms);
  }
  if (rooms === CPU_TARGET.rooms && colyseus) {
    const times = ours.cpuMs / colyseus.cpuMs;
    const most = CPU_TARGET.timesColyseus;
    judge(`it takes ${times.toFixed(2)} times Colyseus's CPU (at most ${most})`, times <= most);
  }
}

/** @param {string} finding @param {boolean} isMet */
function judge(finding, isMet) {
  console.log(`${isMet ? "Met" : "MISSED"}: ${finding}`);
  if (!isMet) process.exitCode = 1;
}

const options = readOptions();
// A signal would otherwise skip the handlers that end the servers.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
const servers = await Promise.all([...options.binaries.map(startMinefield), ...options.peers.map(startPeer)]);
for (const { name, pid, url } of servers) console.log(`${name} is process ${pid}, at ${url}`);
const firstRooms = options.rooms ?? CPU_TARGET.rooms;
for (const server of servers) {
  const most = server.name === "boardgame" ? BOARDGAME_WARM_UP_SECONDS : LONGEST_TURN_SECONDS;
  await playTurn(server, firstRooms, Math.min(options.warmUp, most));
}
await compare(servers, firstRooms);
if (options.rooms === undefined) {
  await compare([servers[0], ...servers.filter((server) => server.name === "colyseus")], WAIT_TARGET.rooms);
}
process.exit();
