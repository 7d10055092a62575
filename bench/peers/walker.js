import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const STEPS_A_SECOND = 8;
const GAP_MS = 1000 / STEPS_A_SECOND;
const JITTER_MS = 20;

/** @typedef {import("./chase.js").Step} Step */

/**
 * A player who steps to and fro in their corner, where there are no mines, whichever server they are on.
 * It emits `seated` when it first sees where it stands.
 */
export class Walker extends EventEmitter {
  /** @type {{row: number, column: number} | undefined} */
  corner;
  ack = 0;
  /** @type {{step: Step, due: number}[]} */
  unacknowledged = [];
  /** For each acknowledged step, the milliseconds from when it was due. @type {number[]} */
  waits = [];
  messages = 0;
  refusals = 0;
  /** The numbers of the steps that went in a message with another. @type {Set<number>} */
  sharedMessage = new Set();

  /** @param {{onStep: (step: Step) => void, leave: () => unknown}} connection */
  constructor({ onStep, leave }) {
    super();
    this.onStep = onStep;
    this.leave = leave;
  }

  /** Steps fall due at a steady pace, whatever the server does. @param {number} seconds */
  async walk(seconds) {
    const start = performance.now() + Math.random() * GAP_MS;
    for (let nth = 0; nth < seconds * STEPS_A_SECOND; nth++) {
      const due = start + nth * GAP_MS + Math.random() * JITTER_MS;
      await sleep(Math.max(due - performance.now(), 0));
      const column = this.columnAfter(nth);
      const direction = this.columnAfter(nth + 1) > column ? "right" : "left";
      const step = { seq: nth + 1, direction, from: [this.corner.row, column] };
      // A timer can fire a little early.
      this.unacknowledged.push({ step, due: Math.min(due, performance.now()) });
      this.onStep(step);
    }
  }

  /** @param {number} steps */
  columnAfter(steps) {
    const inwards = this.corner.column === 0 ? 1 : -1;
    return this.corner.column + (steps % 2) * inwards;
  }

  /** Takes what the server shows of this player. @param {{ack: number, row: number, column: number}} me */
  see({ ack, row, column }) {
    if (!this.corner) {
      this.corner = { row, column };
      this.emit("seated");
    }
    if (ack <= this.ack) return;
    if (row !== this.corner.row || column !== this.columnAfter(ack)) {
      throw new Error(`step ${ack} was acknowledged, but not played`);
    }
    const now = performance.now();
    for (const { due } of this.unacknowledged.splice(0, ack - this.ack)) this.waits.push(now - due);
    this.ack = ack;
  }
}
