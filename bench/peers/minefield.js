// A Minefield client that keeps the rules for `play` of docs/reference/rooms.md. It goes by `ack` alone,
// and reads only the views that it waits for, so as to leave the cores to the server.

import { on, once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { SEATS } from "./chase.js";
import { Walker } from "./walker.js";

const INPUTS_A_MESSAGE = 32;
const PLAY_GAP_MS = 100;
const SYNC_GAP_MS = 240;
const FIRST_RESEND_MS = 500;
const LONGEST_RESEND_MS = 8000;

let playersSoFar = 0;

/** Each player comes from a loopback address of their own, so that the server's allowances can stay on. */
function newAddress() {
  playersSoFar += 1;
  return `127.1.${Math.floor(playersSoFar / 250) % 250}.${(playersSoFar % 250) + 1}`;
}

/** @param {string} url @returns {Promise<Walker[]>} */
export async function openRoom(url) {
  const players = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const localAddress = newAddress();
    const { token } = await post(`${url}/players`, { localAddress }, {});
    players.push({ localAddress, token });
  }
  const { room } = await post(`${url}/rooms`, players[0], { game: "chase" });
  const sockets = [];
  for (const { localAddress, token } of players) {
    const socket = new WebSocket(`${url}/ws`, { localAddress, skipUTF8Validation: true });
    await once(socket, "open");
    await ask(socket, { action: "join", room, token }, () => true);
    sockets.push(socket);
  }
  const start = { action: "start", room, round: 1 };
  const countdown = await ask(sockets[0], start, (view) => view.phase === "countdown");
  await sleep(countdown.starts_at - countdown.server_time + SYNC_GAP_MS);
  const walkers = [];
  for (const socket of sockets) {
    const view = await ask(socket, { action: "sync", room }, (view) => view.phase === "playing");
    walkers.push(new Seat(socket, view).walker);
  }
  return walkers;
}

/** @param {string} url @param {{localAddress: string, token?: string}} player @param {object} body */
async function post(url, { localAddress, token }, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const sent = request(url, { method: "POST", localAddress, headers, agent: false });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  const answer = await json(response);
  if (response.statusCode >= 300) throw new Error(`POST ${url}: ${JSON.stringify(answer)}`);
  return answer;
}

/** @param {WebSocket} socket @param {object} message @param {(view: any) => boolean} isAwaited */
async function ask(socket, message, isAwaited) {
  socket.send(JSON.stringify(message));
  for await (const [text] of on(socket, "message")) {
    const frame = JSON.parse(text);
    if (frame.type !== "room") throw new Error(`the server refused ${message.action}: ${text}`);
    if (isAwaited(frame)) return frame;
  }
}

class Seat {
  /** The number of the last input of the `play` that is under way, or was last. */
  sentUpTo = 0;
  sentAt = -PLAY_GAP_MS;
  /** @type {NodeJS.Timeout | undefined} */
  timer;

  /** @param {WebSocket} socket @param {any} view */
  constructor(socket, view) {
    this.socket = socket;
    this.room = view.room;
    this.round = view.round;
    this.walker = new Walker({ onStep: () => this.playWhenAllowed(), leave: () => this.leave() });
    this.see(view);
    socket.on("message", (text) => {
      if (this.isUnderWay()) this.see(JSON.parse(text));
    });
  }

  isUnderWay() {
    return this.walker.ack < this.sentUpTo;
  }

  /** @param {any} frame */
  see(frame) {
    if (frame.type !== "room") {
      this.walker.refusals += 1;
      return;
    }
    const [row, column] = frame.players.find((player) => player.seat === frame.you).position;
    this.walker.see({ ack: frame.ack, row, column });
    this.playWhenAllowed();
  }

  playWhenAllowed() {
    if (this.isUnderWay()) return;
    clearTimeout(this.timer);
    if (this.walker.unacknowledged.length === 0) return;
    const early = this.sentAt + PLAY_GAP_MS - performance.now();
    if (early > 0) this.timer = setTimeout(() => this.play(FIRST_RESEND_MS), early);
    else this.play(FIRST_RESEND_MS);
  }

  /** @param {number} resendMs */
  play(resendMs) {
    const steps = this.walker.unacknowledged.slice(0, INPUTS_A_MESSAGE).map(({ step }) => step);
    const inputs = steps.map(({ direction, from }) => ({ do: "step", direction, from }));
    this.send({ action: "play", seq: steps[0].seq, inputs });
    this.walker.messages += 1;
    if (steps.length > 1) for (const { seq } of steps) this.walker.sharedMessage.add(seq);
    this.sentUpTo = steps.at(-1).seq;
    this.sentAt = performance.now();
    const resend = () => this.play(Math.min(2 * resendMs, LONGEST_RESEND_MS));
    this.timer = setTimeout(resend, resendMs * (1 + Math.random() / 10));
  }

  /** @param {object} message */
  send(message) {
    this.socket.send(JSON.stringify({ ...message, room: this.room, round: this.round }));
  }

  leave() {
    clearTimeout(this.timer);
    this.socket.removeAllListeners("message");
    this.socket.close();
  }
}
