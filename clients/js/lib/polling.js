// How a key follows the feed or a room. It has no socket, so it asks again and again.

import { ApiError } from "./errors.js";
import { Backoff, jittered, sleep } from "./time.js";

/** @import { Event } from "../types/openapi.js" */
/** @import { Operator } from "./operator.js" */
/** @import { RoomView } from "./rooms/views.js" */
/** @import { Environment } from "./time.js" */

/**
 * @typedef {object} PollOptions
 * @property {number} [pollMs] The wait before asking again; 1,000 unless given.
 * @property {AbortSignal} [signal] Ends the iteration with the signal's reason.
 */

const POLL_GAP = 1_000;
const FIRST_RETRY = 500;

/** The events in order, each once. A loop that is left can be begun again, and goes on with the next event. */
export class EventFeed {
  #operator;
  #options;
  #environment;
  /** @type {Event[]} What is left of the latest page. */
  #unread = [];
  /** Where the next page begins. */
  #next;

  /**
   * Use `Operator.followEvents`.
   * @param {Operator} operator
   * @param {string | undefined} after
   * @param {PollOptions} options
   * @param {Environment} environment
   */
  constructor(operator, after, options, environment) {
    this.#operator = operator;
    this.#options = options;
    this.#environment = environment;
    this.#next = after;
    /** The `after` with which another feed goes on from here. */
    this.cursor = after;
  }

  /** @returns {AsyncGenerator<Event, never>} */
  async *[Symbol.asyncIterator]() {
    for (;;) {
      this.#options.signal?.throwIfAborted();
      if (this.#unread.length === 0) await this.#readPage();
      const event = this.#unread.shift();
      this.cursor = event && this.#unread.length > 0 ? event.id : this.#next;
      if (event) yield event;
      else await pause(this.#options, this.#environment);
    }
  }

  async #readPage() {
    const { signal } = this.#options;
    const ask = () => this.#operator.listEvents({ after: this.#next, signal, retries: 0 });
    const page = await untilAnswered(ask, signal, this.#environment);
    this.#unread = page.events;
    this.#next = page.next;
  }
}

/**
 * @template Fields
 * @param {Operator} operator
 * @param {string} room
 * @param {PollOptions} options
 * @param {Environment} environment
 * @returns {AsyncGenerator<RoomView<Fields>, never>}
 */
export async function* pollViews(operator, room, options, environment) {
  const { signal } = options;
  /** @type {() => Promise<RoomView<Fields>>} */
  const ask = () => operator.getRoom(room, { signal, retries: 0 });
  let version = 0;
  for (;;) {
    const view = await untilAnswered(ask, signal, environment);
    if (view.version > version) {
      version = view.version;
      yield view;
    }
    await pause(options, environment);
  }
}

/**
 * @param {PollOptions} options
 * @param {Environment} environment
 */
function pause({ pollMs = POLL_GAP, signal }, { clock }) {
  return sleep(clock, pollMs, signal);
}

/**
 * Outlasts every failure that may pass. Any other, such as a revoked key, is thrown.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {AbortSignal | undefined} signal
 * @param {Environment} environment
 */
async function untilAnswered(ask, signal, { clock, random }) {
  const backoff = new Backoff(FIRST_RETRY, random);
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      await sleep(clock, Math.max(backoff.next(), jittered(error.retryAfterMs, random)), signal);
    }
  }
}
