// A classic game for as long as its screen shows. The library's queue carries the moves; this opens it without a
// network too, catches up with other tabs, and lets it finish once the player has left.

import { ApiError, RefusalEvent } from "../../lib/index.js";
import { hidesMines, isOver } from "../board/game-over.js";
import { presetOf } from "../board/presets.js";
import { QUESTION_MARKS } from "../board/question-marks.js";
import { onHidden, onReturn, unlessSlow, untilAnswered } from "../shell/net/connection.js";
import { isGone } from "../shell/player/kept-players.js";
import { signedInOrLast } from "../shell/player/player.js";
import { read, remove, write } from "../shell/storage.js";
import { ClassicBoard } from "./predicted-board.js";
import { unplayedListeners } from "./unsent-moves.js";

/** The game that a page last showed, so that a reload has a board while the server cannot be reached. */
const LAST_GAME = "minefield.last-game";

/** The pauses before each new request for a standing that the server could not give. */
const STANDING_PAUSES = [1_000, 3_000, 10_000, 30_000];

/**
 * @param {{id: string} | {settings: Settings, ranked?: boolean, key?: string}} start With a key, a game that an
 *   earlier page began.
 * @param {AbortSignal} signal
 */
export async function openClassic(start, signal) {
  const client = await signedInOrLast();
  signal.throwIfAborted();
  if ("settings" in start) {
    const { settings, ranked, key } = start;
    const preset = ranked && presetOf(settings);
    const request = preset ? { preset, no_guess: settings.no_guess, ranked } : settings;
    const classic = new ClassicGame(client, client.openGame({ settings: request, key }), settings, signal);
    classic.startsRanked = Boolean(preset);
    if (key) await unlessSlow(classic.catchUp());
    return classic;
  }
  /** @type {Game | null} */
  const last = read(LAST_GAME);
  const remembered = last?.id === start.id && last.user_id === client.player?.id;
  const game = remembered ? last : await client.getGame(start.id, { signal });
  const classic = new ClassicGame(client, client.openGame({ game }), game.settings, signal);
  if (remembered) await unlessSlow(classic.catchUp());
  return classic;
}

/** @param {Game} game */
function lacksStanding(game) {
  return isOver(game) && (game.ranked || game.challenge) && !game.standing;
}

/** It fires `change`, and `refusal` as a `RefusalEvent`. */
export class ClassicGame extends EventTarget {
  /** Whether the first move is to create a ranked game. */
  startsRanked = false;

  #signal;
  /** This game's queue and the page's sender of stored moves may each find the same ones. */
  #unplayed = { byQueue: 0, bySender: 0 };
  #catchingUp = false;
  #readIsLate = false;
  #standingPauses = [...STANDING_PAUSES];
  #standingTimer = 0;

  /**
   * @param {Client} client
   * @param {MoveQueue} queue
   * @param {Settings} settings
   * @param {AbortSignal} signal
   */
  constructor(client, queue, settings, signal) {
    super();
    this.client = client;
    this.queue = queue;
    this.settings = settings;
    this.#signal = signal;
    queue.addEventListener("change", () => this.#changed());
    queue.addEventListener("refusal", (event) => {
      if (!(event instanceof RefusalEvent)) return;
      if (event.error.code === "game_over") this.#unplayed.byQueue += event.dropped.length;
      this.dispatchEvent(new RefusalEvent(event.error, event.dropped));
    });
    onReturn(() => this.#lookAgain(), signal);
    onHidden(() => this.#putAside(), signal);
    signal.addEventListener("abort", () => this.#putAside().then(() => queue.close()));
    signal.addEventListener("abort", () => unplayedListeners.delete(queue.game?.id ?? ""));
    this.#changed();
  }

  /** Whether the server has been keeping the player waiting. */
  get behind() {
    return this.queue.behind || this.#readIsLate;
  }

  /** How many moves came after the end of the game, and so did nothing. */
  get unplayed() {
    return Math.max(this.#unplayed.byQueue, this.#unplayed.bySender);
  }

  get inProgress() {
    const { game, pending } = this.queue;
    return !isOver(game) && (game?.state === "ongoing" || pending.length > 0);
  }

  get ranked() {
    return this.queue.game?.ranked ?? this.startsRanked;
  }

  board() {
    return new ClassicBoard(this.settings, this.queue.game, this.queue.pending);
  }

  /** Reads the game, however long that takes. */
  async catchUp() {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    const onLate = () => {
      this.#readIsLate = true;
      this.#changed();
    };
    try {
      await untilAnswered((options) => this.queue.refresh(options), { signal: this.#signal, onLate });
    } finally {
      this.#catchingUp = false;
      this.#readIsLate = false;
      this.#changed();
    }
  }

  async #lookAgain() {
    const { game } = this.queue;
    if (!game || this.#signal.aborted) return;
    const mayChange =
      !isOver(game) || hidesMines(game) || lacksStanding(game) || game.standing?.reason === "held";
    if (!mayChange) return;
    try {
      await this.catchUp();
    } catch (error) {
      if (error instanceof ApiError) this.dispatchEvent(new RefusalEvent(error));
      else if (!this.#signal.aborted) throw error;
    }
  }

  #awaitStanding() {
    const { game } = this.queue;
    if (!game || !lacksStanding(game) || this.#standingTimer || this.#standingPauses.length === 0) return;
    this.#standingTimer = setTimeout(() => {
      this.#standingTimer = 0;
      this.#lookAgain();
    }, this.#standingPauses.shift());
  }

  /** The page may never run again, so what waits for a later move goes now. */
  async #putAside() {
    // Nothing more may be stored of a player who has been deleted.
    if (isGone(this.client.player?.token)) return;
    if (this.queue.game) write(LAST_GAME, this.queue.game);
    try {
      await this.queue.flush();
    } catch {
      // A refusal is also an event, and whatever was not refused stays stored.
    }
  }

  /** @param {number} count */
  #noteUnplayed = (count) => {
    this.#unplayed.bySender += count;
    this.#changed();
  };

  #changed() {
    const { game } = this.queue;
    if (game && !this.#signal.aborted) unplayedListeners.set(game.id, this.#noteUnplayed);
    this.#awaitStanding();
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string} id A deleted game's. */
export function forgetGame(id) {
  if (read(LAST_GAME)?.id === id) remove(LAST_GAME);
  if (read(QUESTION_MARKS)?.game === id) remove(QUESTION_MARKS);
}
