/**
 * All times are in milliseconds.
 * @typedef {object} Clock
 * @property {() => number} now Never runs backwards, and may stand still while the computer sleeps.
 * @property {() => number} wallTime Since 1970, so it still means something after a reload.
 * @property {(delay: number, task: () => void) => () => void} after Returns a function that cancels.
 *
 * @typedef {object} Environment
 * @property {Clock} clock
 * @property {() => number} random From 0 up to 1, for jitter.
 */

const LONGEST_WAIT = 8_000;
const JITTER = 0.1;

/** @type {Clock} */
export const systemClock = {
  now: () => performance.now(),
  wallTime: () => Date.now(),
  after(delay, task) {
    const timer = setTimeout(task, Math.max(0, Math.ceil(delay)));
    return () => clearTimeout(timer);
  },
};

/**
 * Adds up to a tenth, so that clients who were turned away together do not return together.
 * @param {number} wait
 * @param {() => number} random
 */
export function jittered(wait, random) {
  return wait * (1 + JITTER * random());
}

/** Waits that double up to 8 s. */
export class Backoff {
  #first;
  #random;
  #wait;

  /**
   * @param {number} first
   * @param {() => number} random
   */
  constructor(first, random) {
    this.#first = first;
    this.#random = random;
    this.#wait = first;
  }

  next() {
    const wait = this.#wait;
    this.#wait = Math.min(wait * 2, LONGEST_WAIT);
    return jittered(wait, this.#random);
  }

  reset() {
    this.#wait = this.#first;
  }
}

/**
 * @param {Clock} clock
 * @param {number} wait
 * @param {AbortSignal | undefined} signal
 */
export function sleep(clock, wait, signal) {
  return abortable(signal, (resolve) => clock.after(wait, () => resolve(undefined)));
}

/**
 * A promise that `start` settles, unless the signal aborts it first.
 * @template T
 * @param {AbortSignal | undefined} signal
 * @param {(resolve: (value: T) => void, reject: (reason: unknown) => void) => () => void} start
 *   Returns a function that cleans up, which is called however the promise ends.
 * @returns {Promise<T>}
 */
export async function abortable(signal, start) {
  signal?.throwIfAborted();
  let cleanUp = () => {};
  let abort = () => {};
  try {
    return await new Promise((resolve, reject) => {
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      cleanUp = start(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    cleanUp();
  }
}
