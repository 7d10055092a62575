// One client's numbered moves in one game: what to send when, and what an answer settles. No I/O.

import { Backoff, jittered } from "../time.js";

/** @import { Batch, Move } from "../../types/openapi.js" */
/** @import { ApiError } from "../errors.js" */
/** @import { Environment } from "../time.js" */

/**
 * @typedef {object} TimedMove
 * @property {Move} move
 * @property {number} madeAt On the wall clock.
 * @property {number} [order] Its place among the moves of all pages, if that is not `madeAt`.
 *
 * @typedef {{client: string, seq: number, moves: TimedMove[]}} Unacknowledged `seq` numbers the first.
 * @typedef {Required<Batch>} MoveRequest
 *
 * @typedef {object} MovePort
 * @property {(request: MoveRequest) => void} send Must end in `answered` or `failed`, unless abandoned.
 * @property {(request: MoveRequest) => void} abandon
 * @property {(error: ApiError, moves: TimedMove[]) => void} dropped
 */

const MAX_BATCH = 500;
const MAX_AGO = 2 ** 32 - 1;
/** A browser has six connections to a host, and the page needs some for other things. */
const MAX_IN_FLIGHT = 4;
/** How long a move that is not urgent waits for one that is. */
const RIDE_WAIT = 1_000;
/** The least time between requests when a hurried one takes the place of another. */
const HURRIED_GAP = 50;
const FIRST_RESEND = 500;
const BEHIND_AFTER = 2_000;
/** Only these drop moves. Whatever else goes wrong may come right. */
const REFUSALS = new Set(["not_found", "invalid_input", "no_board_found", "game_over", "paused"]);
/** These come right only if someone acts, so the moves are kept, but no timer sends them again. */
const LOCKOUTS = new Set(["unauthorized", "forbidden", "banned"]);

export class MoveProtocol {
  /** @type {ApiError | null} Why the token was refused. A new move, `flush` or `retryNow` tries it again. */
  lockout = null;
  /** Whether the latest answer was that the server takes no more for now. */
  turnedAway = false;
  /** How many of its moves may go now. The rest come after a move of another page. */
  allowed = Infinity;

  #environment;
  #port;
  #backoff;
  #client;
  #ack;
  #pending;
  /** @type {MoveRequest[]} The oldest first. */
  #inFlight = [];
  /** The highest number that has been sent. */
  #sentThrough;
  #sentAt = -Infinity;
  /** The time from the latest request to its resend. */
  #wait = 0;
  #resendAt = Infinity;
  /** When the moves that have not been sent yet must go. */
  #sendAt = -Infinity;
  /** The end of the wait that `Retry-After` asked for. */
  #heldUntil = -Infinity;
  /** Since when moves have been out without `ack` moving. */
  #waitingSince = Infinity;
  /** @type {{error: ApiError, through: number} | null} */
  #refusal = null;
  #forgotten = false;
  #hurried = false;

  /**
   * @param {Unacknowledged} start Any moves in it go at once.
   * @param {Environment} environment
   * @param {MovePort} port
   */
  constructor({ client, seq, moves }, environment, port) {
    this.#environment = environment;
    this.#port = port;
    this.#backoff = new Backoff(FIRST_RESEND, environment.random);
    this.#client = client;
    this.#ack = seq - 1;
    this.#sentThrough = seq - 1;
    this.#pending = [...moves];
  }

  /** @returns {Unacknowledged} */
  get unacknowledged() {
    return { client: this.#client, seq: this.#ack + 1, moves: this.#pending };
  }

  /** From when the player should be told that their moves are not getting through. */
  get behindAt() {
    return this.#waitingSince + BEHIND_AFTER;
  }

  /** When `advance` next has something to do. */
  get dueAt() {
    if (this.#refusal || this.#forgotten || this.lockout) return Infinity;
    const hasNews = this.#sentThrough < this.#ack + this.#batchSize;
    const hasRoom = this.#inFlight.length < MAX_IN_FLIGHT || this.#inFlight.some(this.#isSettled);
    const withoutRoom = this.#hurried ? this.#sentAt + HURRIED_GAP : Infinity;
    const newsAt = hasRoom ? this.#sendAt : withoutRoom;
    const sendAt = hasNews ? newsAt : Infinity;
    return Math.max(Math.min(sendAt, this.#resendAt), this.#heldUntil);
  }

  /**
   * @param {TimedMove} move
   * @param {boolean} urgent
   */
  add(move, urgent) {
    const { clock } = this.#environment;
    const allSent = this.#sentThrough === this.#ack + this.#pending.length;
    const sendAt = clock.now() + (urgent ? 0 : RIDE_WAIT);
    this.#sendAt = allSent ? sendAt : Math.min(this.#sendAt, sendAt);
    this.#pending.push(move);
    this.#endLockout();
  }

  /**
   * Catches up with another copy of the same page's moves, which may have more of them, or have got further.
   * @param {Unacknowledged} copy
   * @returns {TimedMove[]} The moves that the copy is done with, and this one was not.
   */
  follow(copy) {
    const start = parseClient(this.#client).before;
    const copyStart = parseClient(copy.client).before;
    const done = start + this.#ack;
    const copyDone = copyStart + copy.seq - 1;
    const news = copy.moves.slice(Math.max(0, done + this.#pending.length - copyDone));
    const settled = this.#pending.splice(0, Math.max(0, copyDone - done));
    for (const move of news) this.add(move, true);
    if (copyDone <= done && copyStart <= start) return settled;
    this.abandonRequests();
    this.#refusal = null;
    this.#forgotten = false;
    if (copyStart > start) this.#client = copy.client;
    this.#ack = Math.max(done, copyDone) - Math.max(start, copyStart);
    this.#sentThrough = this.#ack;
    this.#waitAfresh();
    this.flush();
    return settled;
  }

  /** Lets the next request go without waiting for an answer to make room for it. */
  hurry() {
    this.#hurried = true;
  }

  /** Makes every move urgent. */
  flush() {
    this.#sendAt = -Infinity;
    this.#endLockout();
  }

  /** Gives up the requests that were sent into a network that was down, and starts afresh. */
  retryNow() {
    this.#endLockout();
    this.abandonRequests();
    this.#resolveSetback();
    this.#backoff.reset();
    if (this.#sentThrough > this.#ack) this.#resendAt = -Infinity;
  }

  abandonRequests() {
    for (const request of this.#inFlight.splice(0)) this.#port.abandon(request);
  }

  /** Sends a request if one is due. */
  advance() {
    const { clock } = this.#environment;
    const now = clock.now();
    if (now < this.dueAt) return;
    if (this.#inFlight.length >= MAX_IN_FLIGHT) {
      // A hurried request spares the older ones, so that fast play still gets answers.
      const unanswered = this.#inFlight[this.#hurried ? MAX_IN_FLIGHT - 1 : 0];
      const spare = this.#inFlight.find(this.#isSettled) ?? unanswered;
      this.#land(spare);
      this.#port.abandon(spare);
    }
    const wallTime = clock.wallTime();
    const moves = this.#pending.slice(0, this.#batchSize).map(({ move, madeAt }) => {
      return { ...move, ago_ms: Math.min(Math.max(Math.round(wallTime - madeAt), 0), MAX_AGO) };
    });
    const request = { client: this.#client, seq: this.#ack + 1, moves };
    // Only silence lengthens the wait: a fast player's requests say nothing about the network.
    const isResend = this.#sentThrough > this.#ack && now >= this.#resendAt;
    if (isResend || this.#sentThrough === this.#ack) this.#wait = this.#backoff.next();
    this.#resendAt = now + this.#wait;
    this.#sentAt = now;
    this.#hurried = false;
    this.#sentThrough = lastNumber(request);
    this.#waitingSince = Math.min(this.#waitingSince, now);
    this.#inFlight.push(request);
    this.#port.send(request);
  }

  /**
   * @param {MoveRequest} request
   * @param {number} ack
   */
  answered(request, ack) {
    if (!this.#land(request)) return;
    this.turnedAway = false;
    this.#endLockout();
    if (ack < request.seq - 1) this.#forgotten = true;
    else this.#acknowledge(ack);
    this.#resolveSetback();
  }

  /**
   * @param {MoveRequest} request
   * @param {ApiError} error
   */
  failed(request, error) {
    if (!this.#land(request)) return;
    const { clock, random } = this.#environment;
    this.turnedAway = error.turnedAway;
    // A pause drops the moves, so only the player's next one asks again, and that need not wait.
    const wait = error.code === "paused" ? 0 : error.retryAfterMs;
    this.#heldUntil = Math.max(this.#heldUntil, clock.now() + jittered(wait, random));
    if (LOCKOUTS.has(error.code) && !this.#isSettled(request)) this.lockout = error;
    if (REFUSALS.has(error.code) && lastNumber(request) > (this.#refusal?.through ?? 0)) {
      this.#refusal = { error, through: lastNumber(request) };
    }
    this.#resolveSetback();
  }

  get #batchSize() {
    return Math.min(this.#pending.length, this.allowed, MAX_BATCH);
  }

  #endLockout() {
    if (this.lockout && this.#sentThrough > this.#ack) this.#resendAt = -Infinity;
    this.lockout = null;
  }

  /** @param {number} ack */
  #acknowledge(ack) {
    // The moves of another tab that still lives can be further on than this copy of them.
    const count = Math.min(ack - this.#ack, this.#pending.length);
    if (count <= 0) return;
    this.#pending.splice(0, count);
    this.#ack += count;
    this.#sentThrough = Math.max(this.#sentThrough, this.#ack);
    this.#waitAfresh();
  }

  #waitAfresh() {
    this.#backoff.reset();
    if (this.#sentThrough > this.#ack) {
      this.#wait = this.#backoff.next();
      this.#resendAt = this.#sentAt + this.#wait;
      this.#waitingSince = this.#environment.clock.now();
    } else {
      this.#resendAt = Infinity;
      this.#waitingSince = Infinity;
    }
  }

  /** Acts on a refusal, or on being forgotten, once no request is left that could still show success. */
  #resolveSetback() {
    if (this.#inFlight.some((request) => !this.#isSettled(request))) return;
    const refusal = this.#refusal;
    const forgotten = this.#forgotten;
    this.#refusal = null;
    this.#forgotten = false;
    if (refusal && refusal.through > this.#ack) {
      const gone = refusal.error.code === "not_found";
      const dropped = this.#pending.splice(0, gone ? Infinity : this.#sentThrough - this.#ack);
      this.#renumberAfter(this.#ack + dropped.length);
      this.#port.dropped(refusal.error, dropped);
    } else if (forgotten) {
      this.#renumberAfter(this.#ack);
      this.flush();
    }
  }

  /**
   * Takes a new client id, since a late copy may still arrive under the old numbers. The id says how many
   * moves came before it, so two tabs that hold the same moves choose the same id and numbers.
   * @param {number} last
   */
  #renumberAfter(last) {
    this.abandonRequests();
    const { page, before } = parseClient(this.#client);
    this.#client = `${page}.${before + last}`;
    this.#ack = 0;
    this.#sentThrough = 0;
    this.#waitAfresh();
  }

  /**
   * @param {MoveRequest} request
   * @returns {boolean} Whether it was still in flight.
   */
  #land(request) {
    const index = this.#inFlight.indexOf(request);
    if (index >= 0) this.#inFlight.splice(index, 1);
    return index >= 0;
  }

  /** @param {MoveRequest} request */
  #isSettled = (request) => lastNumber(request) <= this.#ack;
}

/** @param {{seq: number, moves: unknown[]}} batch */
export function lastNumber({ seq, moves }) {
  return seq + moves.length - 1;
}

/**
 * The page that made a client's moves, and how many it had made under earlier ids.
 * @param {string} client
 */
export function parseClient(client) {
  const [page, before] = client.split(".");
  return { page, before: Number(before) || 0 };
}
