// Requests to one server: how many at once, how long each may take, and when one is tried again.

import { ApiError } from "../errors.js";
import { abortable, Backoff, jittered, sleep } from "../time.js";
import { readAnswer, retryAfter } from "./answers.js";

/** @import { Answer, Expected } from "./answers.js" */
/** @import { Environment } from "../time.js" */

/**
 * @typedef {object} HttpRequest
 * @property {string} method
 * @property {string} path
 * @property {unknown} [body]
 * @property {Record<string, string | undefined>} [headers]
 * @property {string} [token] A player's token, or an operator's key.
 * @property {Expected} [expected] JSON, unless given.
 * @property {boolean} [repeatable] Whether a second copy is harmless if the first was applied.
 * @property {number} [retries]
 * @property {AbortSignal} [signal]
 *
 * @typedef {{method: string, path: string, error: ApiError, waitMs: number}} Retry
 *
 * @typedef {object} HttpSettings
 * @property {string} url
 * @property {(url: string, init: RequestInit) => Promise<Response>} fetch
 * @property {number} timeoutMs
 * @property {number} retries
 * @property {number} maxRequests
 * @property {(retry: Retry) => void} [onRetry]
 */

const FIRST_RETRY = 500;

export class Http {
  #settings;
  #environment;
  #running = 0;
  /** @type {Set<() => void>} Starts each request that waits for its turn, the oldest first. */
  #waiting = new Set();

  /**
   * @param {HttpSettings} settings
   * @param {Environment} environment
   */
  constructor(settings, environment) {
    this.#settings = settings;
    this.#environment = environment;
    /** The server's address, with no slash at its end. */
    this.url = baseUrl(settings.url);
  }

  /**
   * Tries again if the request was not applied; and if it may have been, only where that is harmless.
   * @param {HttpRequest} request
   * @returns {Promise<Answer>}
   */
  async send(request) {
    const { random } = this.#environment;
    const backoff = new Backoff(FIRST_RETRY, random);
    const retries = request.retries ?? this.#settings.retries;
    const harmless = request.repeatable || request.method === "GET";
    const headers = { ...request.headers, Authorization: bearer(request.token) };
    let maybeApplied = false;
    for (let retried = 0; ; retried++) {
      try {
        return await this.#attempt({ ...request, headers });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        maybeApplied ||= error.passing && !error.turnedAway;
        error.maybeApplied = maybeApplied;
        if (!error.passing || (maybeApplied && !harmless) || retried >= retries) throw error;
        const waitMs = Math.max(backoff.next(), jittered(error.retryAfterMs, random));
        this.#settings.onRetry?.({ method: request.method, path: request.path, error, waitMs });
        await sleep(this.#environment.clock, waitMs, request.signal);
      }
    }
  }

  /**
   * Waits for as long as an answer's `Retry-After` asks, if it has one.
   * @param {Answer} answer
   * @param {AbortSignal | undefined} signal
   */
  async waitAsAsked({ headers }, signal) {
    const wait = retryAfter(headers.get("retry-after"), this.#environment.clock.wallTime());
    if (wait > 0) await sleep(this.#environment.clock, wait, signal);
  }

  /**
   * The path of a list's next page. The token goes with it, so it must not lead to another host.
   * @param {Answer} answer
   */
  nextPath({ headers }) {
    const target = headers.get("link")?.match(/<([^>]*)>\s*;\s*rel="?next\b/)?.[1];
    if (target === undefined) return null;
    if (target.startsWith(`${this.url}/`)) return target.slice(this.url.length);
    if (target.startsWith("/") && !target.startsWith("//")) return target;
    throw new ApiError("gateway", `the list's next page is not on this server: ${target}`);
  }

  /** @param {HttpRequest} request */
  async #attempt({ method, path, body, headers: wanted = {}, expected = "json", signal }) {
    signal?.throwIfAborted();
    const { fetch, timeoutMs } = this.#settings;
    const { clock } = this.#environment;
    const headers = new Headers();
    for (const [name, value] of Object.entries(wanted)) {
      if (value !== undefined) headers.set(name, value);
    }
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const attempt = new AbortController();
    const init = { method, headers, body: JSON.stringify(body), signal: attempt.signal };
    const abort = () => attempt.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    const cancelTimeout = clock.after(timeoutMs, () => attempt.abort());
    let response;
    let text;
    try {
      [response, text] = await this.#inTurn(attempt.signal, async () => {
        // The API never redirects, so a redirect is a captive portal's.
        const response = await fetch(this.url + path, { ...init, redirect: "error" });
        return /** @type {const} */ ([response, await response.text()]);
      });
    } catch (cause) {
      signal?.throwIfAborted();
      const how = attempt.signal.aborted ? `did not answer within ${timeoutMs} ms` : "cannot be reached";
      throw new ApiError("offline", `${this.url} ${how}`, { cause });
    } finally {
      cancelTimeout();
      signal?.removeEventListener("abort", abort);
    }
    return readAnswer(response, text, expected, clock.wallTime());
  }

  /**
   * Runs the task once fewer than `maxRequests` are running.
   * @template T
   * @param {AbortSignal} signal
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  #inTurn(signal, task) {
    return abortable(signal, (resolve, reject) => {
      const start = () => {
        this.#waiting.delete(start);
        this.#running++;
        task()
          .then(resolve, reject)
          .finally(() => {
            this.#running--;
            const [next] = this.#waiting;
            next?.();
          });
      };
      if (this.#running < this.#settings.maxRequests) start();
      else this.#waiting.add(start);
      return () => void this.#waiting.delete(start);
    });
  }
}

/** @param {string | undefined} token */
function bearer(token) {
  const trimmed = token?.trim();
  if (!trimmed) return undefined;
  // The platform's own refusal of such a header would quote it.
  if (/[^!-~]/.test(trimmed))
    throw new ApiError("unauthorized", "the token has a character that no token has");
  return `Bearer ${trimmed}`;
}

/** @param {string} text */
function baseUrl(text) {
  let url;
  try {
    url = new URL(text);
  } catch {
    url = null;
  }
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new TypeError(`url must start with http:// or https://, but is ${JSON.stringify(text)}`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}
