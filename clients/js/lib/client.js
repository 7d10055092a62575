import { ApiError, RefusalEvent } from "./errors.js";
import { Http } from "./http/http.js";
import { Routes } from "./http/routes.js";
import { randomId } from "./ids.js";
import { MoveQueue } from "./moves/queue.js";
import { isWord, MoveStore } from "./moves/store.js";
import { pollingLink, socketLink } from "./rooms/links.js";
import { Room } from "./rooms/room.js";
import { systemClock } from "./time.js";

/** @import { ChaseInput, Game, Move, NewGame, RaceInput, RoomGame, SprintInput } from "../types/openapi.js" */
/** @import { Retry } from "./http/http.js" */
/** @import { Link, LinkListener, SocketClass } from "./rooms/links.js" */
/** @import { MoveStorage, Target } from "./moves/store.js" */
/** @import { Entry } from "./rooms/protocol.js" */
/** @import { RaceOrChase, Sprint } from "./rooms/views.js" */
/** @import { Identity } from "./http/routes.js" */
/** @import { Clock } from "./time.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} url The API's address.
 * @property {Identity} [player]
 * @property {MoveStorage} [storage] Keeps unacknowledged moves across a reload. In a browser, `localStorage`.
 * @property {SocketClass | null} [WebSocket] The global one, unless given. With none, rooms poll.
 * @property {(url: string, init: RequestInit) => Promise<Response>} [fetch]
 * @property {number} [timeoutMs] For each attempt; 15,000 unless given.
 * @property {number} [retries] 3 unless given.
 * @property {number} [maxRequests] In flight at once; 5 unless given, of a browser's six connections.
 * @property {(retry: Retry) => void} [onRetry] Called when a call begins to wait for its next attempt.
 * @property {Clock} [clock]
 * @property {() => number} [random] For jitter.
 *
 * @typedef {object} RoomOptions
 * @property {string | null} [socketUrl] From `getInfo`, which is called unless this is given. Null polls.
 * @property {AbortSignal} [signal] Closes the room.
 *
 * @typedef {RoomOptions & {bots?: boolean}} QueueOptions With `bots`, they fill the room after 10 s alone.
 *
 * @typedef {object} Delivery What became of the stored moves of one game.
 * @property {Game | null} game
 * @property {ApiError | null} error After a refused token the moves are kept.
 * @property {Move[]} dropped
 */

/** @type {WeakMap<ClientOptions, Http>} Lets `withPlayer` share the limit on requests. */
const sharedHttp = new WeakMap();

/** One server, and at most one player on it. */
export class Client extends Routes {
  #options;
  #http;
  #environment;
  /** @type {Set<WeakRef<MoveQueue | Room>>} */
  #open = new Set();
  /** @type {Map<string, Game>} The games as the latest `sendStoredMoves` left them. */
  #delivered = new Map();

  /** @param {ClientOptions} options */
  constructor(options) {
    const { http, environment } = transportFor(options);
    super(http, options.player);
    this.#options = { ...options };
    this.#http = http;
    this.#environment = environment;
  }

  /**
   * A client of the same server that acts as this player.
   * @param {Identity} player
   */
  withPlayer(player) {
    const options = { ...this.#options, player };
    sharedHttp.set(options, this.#http);
    return new Client(options);
  }

  /**
   * Starts playing a classic game. Moves that earlier pages stored for it are sent first.
   * @param {{game: Game} | {settings: NewGame, key?: string}} start With settings, the first move creates
   *   the game. The `key` of an earlier queue gives the game that it made, or would have made.
   */
  openGame(start) {
    if ("game" in start) {
      const delivered = this.#delivered.get(start.game.id);
      const game = delivered && delivered.version > start.game.version ? delivered : start.game;
      return this.#queue({ gameId: game.id, game });
    }
    const { settings, key = randomId() } = start;
    if (!settings) throw new TypeError("openGame needs {game} or {settings}");
    if (!isWord(key)) throw new TypeError("key must be 1 to 64 letters, digits, dots or dashes");
    return this.#queue({ creation: { key, settings: structuredClone(settings) } });
  }

  /**
   * Sends the moves that any earlier page stored for this player, game by game, however long the network
   * is down. It is safe while those pages, or queues for the same games, are still open.
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<Delivery[]>}
   */
  async sendStoredMoves({ signal } = {}) {
    /** @type {Delivery[]} */
    const deliveries = [];
    const tried = new Set();
    this.#delivered.clear();
    for (const { record } of this.#store().list()) {
      const { gameId, creation } = record;
      const names = [gameId, creation?.key].filter(Boolean);
      if (names.some((name) => tried.has(name))) continue;
      for (const name of names) tried.add(name);
      signal?.throwIfAborted();
      deliveries.push(await this.#deliver({ gameId, creation }, signal));
    }
    return deliveries;
  }

  /**
   * Takes a seat in a private or solo room, or returns to one's own in any room.
   * @template [Input=RaceInput | ChaseInput]
   * @template [Fields=RaceOrChase]
   * @param {string} room
   * @param {RoomOptions & {orWatch?: boolean}} [options] With `orWatch`, a player who gets no seat, or
   *   loses it, watches until a seat is free between rounds, and then takes it.
   * @returns {Promise<Room<Input, Fields>>} Its `view` is null until the seat is taken.
   */
  joinRoom(room, options) {
    return this.#enter({ action: "join", room, orWatch: options?.orWatch }, options);
  }

  /**
   * Follows any room without a seat. If it has no place for another socket, this one polls.
   * @template [Input=RaceInput | ChaseInput]
   * @template [Fields=RaceOrChase]
   * @param {string} room
   * @param {RoomOptions} [options]
   * @returns {Promise<Room<Input, Fields>>}
   */
  watchRoom(room, options) {
    return this.#enter({ action: "watch", room }, options);
  }

  /**
   * Takes a seat in the public lobby, or returns to one's public game.
   * @template {"race" | "chase"} Name
   * @overload
   * @param {Name} game
   * @param {QueueOptions} [options]
   * @returns {Promise<Room<Name extends "race" ? RaceInput : ChaseInput>>}
   */
  /**
   * @overload
   * @param {"sprint"} game
   * @param {QueueOptions} [options]
   * @returns {Promise<Room<SprintInput, Sprint>>}
   */
  /**
   * @template [Input=unknown]
   * @template [Fields=Record<string, unknown>]
   * @overload
   * @param {RoomGame} game
   * @param {QueueOptions} [options]
   * @returns {Promise<Room<Input, Fields>>}
   */
  /**
   * @param {RoomGame} game
   * @param {QueueOptions} [options]
   */
  queue(game, options) {
    return this.#enter({ action: "queue", game, bots: options?.bots }, options);
  }

  /** Says that the network is back or the page has woken, to every game and room that this client opened. */
  retryNow() {
    for (const open of this.#stillOpen()) open.retryNow();
  }

  /**
   * @param {Target} target
   * @param {AbortSignal | undefined} signal
   */
  async #deliver(target, signal) {
    const queue = this.#queue(target);
    /** @type {Delivery} */
    const delivery = { game: null, error: null, dropped: [] };
    queue.addEventListener("refusal", (event) => {
      if (event instanceof RefusalEvent) delivery.dropped.push(...event.dropped);
    });
    try {
      await queue.flush({ signal });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      delivery.error = error;
    } finally {
      queue.close();
    }
    delivery.game = queue.game;
    if (queue.game) this.#delivered.set(queue.game.id, queue.game);
    return delivery;
  }

  /** @param {Target & {game?: Game}} start */
  #queue(start) {
    const store = this.#store();
    store.tidy();
    return this.#track(new MoveQueue(start, { routes: this, store, environment: this.#environment }));
  }

  #store() {
    if (!this.player) throw new TypeError("games belong to a player; call withPlayer first");
    const owner = { url: this.#http.url, userId: this.player.id };
    return new MoveStore(this.#options.storage, owner, this.#environment.clock);
  }

  /**
   * @param {Entry} entry
   * @param {RoomOptions} [options]
   * @returns {Promise<Room<any, any>>}
   */
  async #enter(entry, { socketUrl, signal } = {}) {
    const token = this.player?.token;
    if (!token) throw new TypeError("a room needs a player's token; call withPlayer first");
    const { WebSocket = globalThis.WebSocket } = this.#options;
    const url =
      WebSocket && socketUrl === undefined ? (await this.getInfo({ signal })).socket_url : socketUrl;
    signal?.throwIfAborted();
    /** @type {(listener: LinkListener, mustPoll: boolean) => Link} */
    const connect = (listener, mustPoll) =>
      WebSocket && url && !mustPoll
        ? socketLink({ url, token, WebSocket }, listener)
        : pollingLink(this, listener);
    const room = new Room(entry, connect, this.#environment);
    signal?.addEventListener("abort", () => room.close(), { once: true });
    return this.#track(room);
  }

  /**
   * @template {MoveQueue | Room} T
   * @param {T} opened
   */
  #track(opened) {
    this.#open = new Set([...this.#stillOpen(), opened].map((open) => new WeakRef(open)));
    return opened;
  }

  /** A queue with nothing to send need not be closed, so these are held weakly. */
  #stillOpen() {
    return [...this.#open].flatMap((open) => open.deref() ?? []).filter((open) => !open.closed);
  }
}

/** @param {ClientOptions} options */
export function transportFor(options) {
  const { url, timeoutMs = 15_000, retries = 3, maxRequests = 5 } = options;
  requireAtLeast(1, { timeoutMs, maxRequests });
  requireAtLeast(0, { retries });
  const environment = { clock: options.clock ?? systemClock, random: options.random ?? Math.random };
  const fetch = options.fetch ?? ((url, init) => globalThis.fetch(url, init));
  const settings = { url, fetch, timeoutMs, retries, maxRequests, onRetry: options.onRetry };
  const http = sharedHttp.get(options) ?? new Http(settings, environment);
  return { http, environment };
}

/**
 * @param {number} least
 * @param {Record<string, number>} options
 */
function requireAtLeast(least, options) {
  for (const [name, value] of Object.entries(options)) {
    if (!Number.isInteger(value) || value < least || value >= 2 ** 31) {
      throw new RangeError(`${name} must be a whole number from ${least} to 2147483647, but is ${value}`);
    }
  }
}
