// A seat or a watcher's place in a room: the protocol, driven by a timer and a link.

import { InputRefusedEvent, RefusalEvent } from "../errors.js";
import { abortable } from "../time.js";
import { copyToSend, MAX_INPUTS } from "./inputs.js";
import { RoomProtocol } from "./protocol.js";
import { freeToActAt, ownPlayer } from "./views.js";

/** @import { ChaseInput, Frame, RaceInput, RoomBot, RoomSetup, RoomSize } from "../../types/openapi.js" */
/** @import { ApiError } from "../errors.js" */
/** @import { Link, LinkListener } from "./links.js" */
/** @import { Entry, RoomRequest } from "./protocol.js" */
/** @import { RaceOrChase, RoomPlayer, RoomView } from "./views.js" */
/** @import { Environment } from "../time.js" */

const MAX_PENDING = 1_000;
/** With no answer for this long, the player is told. */
const OFFLINE_AFTER = 3_000;
/** The quickest round trip is forgotten at this rate, because clocks drift. */
const SAMPLE_AGEING = 1.2;

/**
 * It fires `change` when `view`, `pending`, `online`, `watching` or `closed` may have, `refusal` as a
 * `RefusalEvent`, and `inputrefused` as an `InputRefusedEvent`. After a refusal that leaves no place in the
 * room it is `closed`.
 * @template [Input=RaceInput | ChaseInput]
 * @template [Fields=RaceOrChase] What the game adds to a view.
 */
export class Room extends EventTarget {
  #clock;
  #protocol;
  #offset = 0;
  #bestRoundTrip = Infinity;
  /** @type {ApiError | null} */
  #fatalError = null;
  #cancelTimer = () => {};

  /**
   * Use `Client.joinRoom`, `Client.queue` or `Client.watchRoom`.
   * @param {Entry} entry
   * @param {(listener: LinkListener, mustPoll: boolean) => Link} connect
   * @param {Environment} environment
   */
  constructor(entry, connect, environment) {
    super();
    this.#clock = environment.clock;
    /** @type {LinkListener} */
    const listener = {
      frame: (frame) => this.#receive(frame),
      closed: () => {
        this.#protocol.reconnect();
        this.#changed();
      },
    };
    this.#protocol = new RoomProtocol(entry, environment, {
      newLink: (mustPoll) => connect(listener, mustPoll),
      refused: (error, dropped) => {
        if (this.closed) this.#fatalError = error;
        this.dispatchEvent(new RefusalEvent(error, dropped));
      },
      inputRefused: (input, code) => this.dispatchEvent(new InputRefusedEvent(input, code)),
    });
    this.#advance();
  }

  /** Null until the player is seated, or watches. */
  get view() {
    return /** @type {RoomView<Fields> | null} */ (this.#protocol.view);
  }

  /** The inputs after `view.ack`. */
  get pending() {
    return /** @type {Input[]} */ (this.#protocol.inputs.pending);
  }

  /** Whether the player is seated or watches, and the server answers. */
  get online() {
    return this.#clock.now() < this.#offlineAt;
  }

  /** Whether the server answers, but takes no more for now. The room waits, and loses nothing. */
  get turnedAway() {
    return this.#protocol.sender.turnedAway;
  }

  get closed() {
    return this.#protocol.closed;
  }

  /** Whether this is a watcher, for whom `view.you` is null. */
  get watching() {
    return this.#protocol.watching;
  }

  get me() {
    const { view } = this.#protocol;
    return /** @type {RoomPlayer<Fields> | undefined} */ (view ? ownPlayer(view) : undefined);
  }

  /** The room's bots, counting this player's `configure` if it has no answer yet. Build the next one on these. */
  get bots() {
    const asked = this.#protocol.requests.findLast(({ bots }) => bots)?.bots;
    return asked ? [...asked] : (this.view?.players.flatMap(({ bot }) => bot ?? []) ?? []);
  }

  /** Whether an input could do anything now, turns aside. The countdown's end does not wait for a view. */
  get canAct() {
    const { view } = this.#protocol;
    if (!view || this.closed) return false;
    return this.now() >= freeToActAt(view) && this.pending.length < MAX_INPUTS;
  }

  /** The server's clock. */
  now() {
    return this.#clock.now() + this.#offset;
  }

  /**
   * @param {Input} input Any JSON value of up to 15,000 bytes.
   * @returns {boolean} False if it was not taken: there is no seat, or 1,000 inputs are waiting.
   */
  play(input) {
    if (!this.view || this.watching || this.closed || this.pending.length >= MAX_PENDING) return false;
    this.#protocol.inputs.pending.push(copyToSend("an input", input));
    this.#changed();
    return true;
  }

  /**
   * Waits until no input is pending. Rejects if the room closes first.
   * @param {{signal?: AbortSignal}} [options]
   */
  flush(options) {
    return this.until(() => this.pending.length === 0, options);
  }

  /**
   * Starts a round in a lobby that waits for its players' word.
   * @param {{setup?: RoomSetup} | RoomSize} [settings] For this round alone. A text is a Chase's size.
   */
  start(settings = {}) {
    if (typeof settings === "string") return this.#request({ action: "start", size: settings });
    // Any other key goes along, so that the server can say what is wrong with it.
    this.#request({ size: undefined, ...copyToSend("a set-up", settings), action: "start" });
  }

  /**
   * Asks for another round.
   * @param {{ready?: boolean}} [options] `ready: false` calls off the one that would start by itself, and keeps the seat.
   */
  again({ ready = true } = {}) {
    this.#request({ action: "again", ready });
  }

  /**
   * Changes a private lobby. What is absent stays as it is, and another member's choice may win.
   * @param {{setup?: RoomSetup, size?: RoomSize, bots?: RoomBot[]}} settings
   */
  configure({ setup, size, bots }) {
    this.#request({
      action: "configure",
      ...(setup && { setup: copyToSend("a set-up", setup) }),
      ...(size && { size }),
      ...(bots && { bots: structuredClone(bots) }),
    });
  }

  /**
   * Unseats someone from the lobby of a private room that this player made. They cannot sit down there again.
   * @param {string} player Their id.
   */
  remove(player) {
    this.#request({ action: "configure", remove: player });
  }

  /**
   * Says in a public lobby whether bots may fill it. False keeps waiting for people.
   * @param {boolean} wanted
   */
  wantBots(wanted) {
    this.#protocol.wantBots(wanted);
    this.#changed();
  }

  /**
   * Shows the player's new name to a lobby. In any other phase it does nothing.
   * @param {string} [_name] Not needed: the server reads the name from the player's account.
   */
  renewName(_name) {
    this.#request({ action: "enter" });
  }

  /** Asks for a seat as a watcher. After a `refusal` the watching goes on. */
  takeSeat() {
    this.#request({ action: "join" });
  }

  /** Gives the seat up or stops watching, and closes once the server has heard. */
  leave() {
    this.#request({ action: "leave" });
  }

  /** Says that the network is back or the page has woken, so that reconnecting need not wait. */
  retryNow() {
    if (this.closed) return;
    const protocol = this.#protocol;
    // Hanging up on a server that is only busy would cost a public lobby's seat.
    const keepsConnection = this.online || (this.turnedAway && protocol.entered);
    if (!keepsConnection) protocol.reconnect();
    protocol.sendNow();
    protocol.advance();
    if (keepsConnection) protocol.sender.suspectConnection();
    this.#changed();
  }

  /** Hangs up. The server keeps the seat for as long as the game says, and `joinRoom` returns to it. */
  close() {
    if (this.closed) return;
    this.#protocol.close();
    this.#changed();
  }

  /**
   * Waits for a view that passes the test. Rejects if the room closes first.
   * @param {(view: RoomView<Fields>) => unknown} test
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<RoomView<Fields>>}
   */
  until(test, { signal } = {}) {
    return abortable(signal, (resolve, reject) => {
      const check = () => {
        try {
          if (this.view && test(this.view)) resolve(this.view);
          else if (this.closed)
            reject(this.#fatalError ?? new DOMException("the room is closed", "AbortError"));
        } catch (error) {
          reject(error);
        }
      };
      check();
      this.addEventListener("change", check);
      return () => this.removeEventListener("change", check);
    });
  }

  get #offlineAt() {
    const { entered, closed, sender } = this.#protocol;
    return entered && !closed ? sender.unansweredSince + OFFLINE_AFTER : -Infinity;
  }

  /** @param {RoomRequest} request */
  #request(request) {
    this.#protocol.request(request);
    this.#changed();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const { sender, entered: hadEntered } = this.#protocol;
    const wasOnline = this.online;
    // An entry's round trip includes the handshake, and that of a message that went twice is unknown.
    const isTimed = wasOnline && frame.id === sender.id && !sender.resent;
    this.#protocol.receive(frame);
    // This computer may have slept, with its clock standing still.
    if (this.online && !wasOnline) this.#bestRoundTrip = Infinity;
    // The first sample of the server's clock must not wait for the end of a countdown.
    if (this.#protocol.entered && !hadEntered) this.#protocol.sendNow();
    const roundTrip = isTimed ? this.#clock.now() - sender.sentAt : Infinity;
    if (frame.type === "room") this.#sampleClock(frame.server_time, roundTrip);
    this.#changed();
  }

  /**
   * The quickest answer says most about the server's clock. Until there is one, any view will do.
   * @param {number} serverTime
   * @param {number} roundTrip Infinity if it is unknown.
   */
  #sampleClock(serverTime, roundTrip) {
    const atLeast = serverTime - this.#clock.now();
    if (roundTrip <= this.#bestRoundTrip) this.#offset = atLeast + (roundTrip < Infinity ? roundTrip / 2 : 0);
    // A view cannot come from the future, so such a one shows that this clock has stood still.
    else this.#offset = Math.max(this.#offset, atLeast);
    if (roundTrip < Infinity) this.#bestRoundTrip = Math.min(roundTrip, this.#bestRoundTrip * SAMPLE_AGEING);
  }

  #changed() {
    this.#advance();
    this.dispatchEvent(new Event("change"));
  }

  #advance() {
    this.#cancelTimer();
    const sendAt = this.#protocol.advance();
    if (this.closed) return;
    const dueAt = Math.min(sendAt, this.online ? this.#offlineAt : Infinity);
    this.#cancelTimer = this.#clock.after(dueAt - this.#clock.now(), () => this.#changed());
  }
}
