// The client's half of the room protocol, as docs/reference/rooms.md gives it. No I/O.
//
// One message is under way at a time, and is sent again until the answer with its id arrives.

import { ApiError } from "../errors.js";
import { Inputs } from "./inputs.js";
import { Sender } from "./sender.js";
import { hasFreeSeat, isInRound, ownPlayer, waitsInPublic } from "./views.js";

/** @import { Frame, Message, RoomBot, RoomGame, RoomSetup } from "../../types/openapi.js" */
/** @import { RoomSize, RoomView, SocketError } from "../../types/openapi.js" */
/** @import { Environment } from "../time.js" */
/** @import { Link } from "./links.js" */

/**
 * @typedef {object} Entry
 * @property {"join" | "queue" | "watch"} action
 * @property {string} [room]
 * @property {RoomGame} [game]
 * @property {boolean} [bots]
 * @property {boolean} [orWatch] A player who gets no seat watches until there is one.
 *
 * @typedef {object} RoomRequest What a message asks for. `enter` is whichever message leads into the room.
 * @property {"enter" | Exclude<Message["action"], "queue" | "watch">} action
 * @property {number} [round]
 * @property {RoomSetup} [setup]
 * @property {RoomSize} [size]
 * @property {RoomBot[]} [bots]
 * @property {string} [remove]
 * @property {boolean} [ready]
 *
 * @typedef {object} Owner
 * @property {(mustPoll: boolean) => Link} newLink
 * @property {(error: ApiError, dropped?: unknown[]) => void} refused The server has refused a message.
 * @property {(input: unknown, code: string) => void} inputRefused The game's rules have refused an input.
 */

/** @type {Record<"enter" | "play" | "sync", RoomRequest>} What the protocol sends of its own accord. */
const OWN = { enter: { action: "enter" }, play: { action: "play" }, sync: { action: "sync" } };
const FIRST_RESEND = 2_000;
const FIRST_PLAY_RESEND = 500;
const PLAY_GAP = 100;
/** A little under the bots' tick of 250 ms, so that a timer that fires late can catch up. */
const SYNC_GAP = 240;
const KEEP_ALIVE_GAP = 10_000;
const POLL_GAP = 500;
/** How long a game waits for an absent player, unless it says otherwise. No view tells that. */
const HURRY_FOR = 60_000;
const NEEDS_SEAT = new Set(["start", "again", "configure"]);
const NO_SEAT = new Set(["room_full", "already_started", "not_seated"]);
/** These refuse one message. Any other refusal but `game_error` ends the player's stay in the room. */
const KEEPS_PLACE = new Set([...NO_SEAT, "wrong_phase", "not_enough_players", "invalid_input"]);
/** After these reasons, no seat in the room will ever be this player's. */
const NEVER_SEATED = new Set(["seat_not_kept", "removed"]);

export class RoomProtocol {
  /** @type {RoomView | null} */
  view = null;
  inputs = new Inputs();
  /** @type {RoomRequest[]} What the player has asked for, the oldest first. */
  requests = [];
  /** Whether this connection has its seat, or its place as a watcher. */
  entered = false;
  closed = false;
  /** Whether this is a watcher, or on its way in as one. */
  watching;
  /** @type {Sender<RoomRequest>} */
  sender;

  #entry;
  #clock;
  #owner;
  #link;
  #wakeAt = Infinity;
  #playedAt = -Infinity;
  #syncedAt = -Infinity;
  /** After a `sync` has met a fault in the game, the next one is only a keep-alive. */
  #noSyncUntil = -Infinity;

  /**
   * @param {Entry} entry
   * @param {Environment} environment
   * @param {Owner} owner
   */
  constructor(entry, { clock, random }, owner) {
    this.watching = entry.action === "watch";
    this.sender = new Sender(random);
    this.#entry = { ...entry };
    this.#clock = clock;
    this.#owner = owner;
    this.#link = owner.newLink(false);
  }

  /** @param {RoomRequest} request It replaces one of the same action that has not gone yet. */
  request(request) {
    const latest = { round: this.view?.round, ...request };
    const waiting = this.requests.slice(1).findLast(({ action }) => action === request.action);
    if (waiting && !addsUp(waiting) && !addsUp(request)) Object.assign(waiting, latest);
    else this.requests.push(latest);
  }

  /** @param {boolean} wanted */
  wantBots(wanted) {
    this.#entry.bots = wanted;
    this.request({ action: "enter" });
  }

  /** Has the next `advance` send something, a `sync` if nothing else. */
  sendNow() {
    this.sender.request = null;
    this.#wakeAt = -Infinity;
    this.#syncedAt = -Infinity;
  }

  /** Hangs up if the connection has not closed by itself, and enters again on another. */
  reconnect() {
    this.#link.disconnect();
    this.#enterAgain();
    this.sender.connectionLost(this.#clock.now());
  }

  close() {
    this.closed = true;
    this.#link.disconnect();
  }

  /**
   * Sends whatever is due. Call it after every other method, and at the time that it returns.
   * @returns {number}
   */
  advance() {
    const { sender } = this;
    const now = this.#clock.now();
    if (now >= sender.deadAt(this.#link.connecting)) this.reconnect();
    while (this.watching && NEEDS_SEAT.has(this.requests[0]?.action)) this.requests.shift();
    if (this.#isLeaving && this.#hasNothingToLeave()) this.close();
    if (this.closed) return Infinity;
    const { request, firstAt } = this.#next();
    if (now >= sender.dueAt(request, firstAt)) {
      if (request === OWN.play) this.#playedAt = now;
      if (request === OWN.sync) this.#syncedAt = now;
      const id = sender.send(request, request === OWN.play ? FIRST_PLAY_RESEND : FIRST_RESEND, now);
      this.#link.send(/** @type {Message} */ ({ ...this.#messageFor(request), id }));
    }
    return Math.min(sender.dueAt(request, firstAt), sender.deadAt(this.#link.connecting));
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (this.closed) return;
    const answered = frame.id === this.sender.id ? this.sender.request : null;
    if (frame.type === "room") this.#takeView(frame, answered);
    else if (frame.type === "error") this.#takeError(frame, answered);
    else if (!("type" in frame)) {
      this.sender.failed(new ApiError("throttled", "the gateway turned a message away"), this.#clock.now());
    }
  }

  /** The most urgent thing to send, and when it is first due. */
  #next() {
    if (!this.entered) return { request: OWN.enter, firstAt: -Infinity };
    if (this.requests.length > 0) return { request: this.requests[0], firstAt: -Infinity };
    if (this.inputs.pending.length > 0) return { request: OWN.play, firstAt: this.#playedAt + PLAY_GAP };
    const wakeAt = Math.max(this.#wakeAt, this.#syncedAt + SYNC_GAP);
    const quietUntil = this.sender.sentAt + (this.#link.polls ? POLL_GAP : KEEP_ALIVE_GAP);
    return { request: OWN.sync, firstAt: Math.max(Math.min(wakeAt, quietUntil), this.#noSyncUntil) };
  }

  /** @param {RoomRequest} request */
  #messageFor(request) {
    const { view } = this;
    const { action } = request;
    // A room does not remember who watches it over HTTPS, so such a watcher polls by entering.
    const pollsByEntering = action === "sync" && this.watching && this.#link.polls;
    if (!view || action === "enter" || pollsByEntering) return this.#entryMessage();
    const { room, round, ack } = view;
    if (action === "sync" || action === "join") return { action, room };
    if (action === "play") return { action, room, round, seq: ack + 1, inputs: this.inputs.nextBatch() };
    request.round ??= round;
    return { ...request, room };
  }

  #entryMessage() {
    const { room, game } = this.view ?? this.#entry;
    if (this.watching) return { action: "watch", room };
    const queues = this.view ? waitsInPublic(this.view) && !this.#isLeaving : this.#entry.action === "queue";
    return queues ? { action: "queue", game, bots: Boolean(this.#entry.bots) } : { action: "join", room };
  }

  get #isLeaving() {
    return this.requests.some(({ action }) => action === "leave");
  }

  #hasNothingToLeave() {
    // Over HTTPS, a watcher's `leave` would give up a seat that the same player has on another device.
    if (this.entered) return this.watching && this.#link.polls && this.requests[0].action === "leave";
    // With no seat to return to, entering would be the opposite of leaving.
    return !this.view || this.watching;
  }

  #enterAgain() {
    if (!this.entered || !this.view) return;
    this.entered = false;
    this.sender.request = null;
    this.sender.hurryUntil = this.#clock.now() + (isInRound(this.view) ? HURRY_FOR : 0);
  }

  /** @param {RoomRequest} request */
  #finish(request) {
    this.sender.request = null;
    if (request === this.requests[0]) this.requests.shift();
  }

  /**
   * @param {RoomView} view
   * @param {RoomRequest | null} answered Null for a push, and for a late answer.
   */
  #takeView(view, answered) {
    this.sender.heard();
    const isOutdated =
      view.room === this.view?.room ? view.version < this.view.version : this.entered && !answered;
    // A late copy of `watch` can take this connection out of its seat.
    const isUnseated = view.you === null && !this.watching && !this.#isLeaving;
    const refused = !isOutdated && !isUnseated ? this.#show(view) : null;
    if (answered) this.#takeAnswer(view, answered);
    if (!isOutdated && isUnseated) this.#enterAgain();
    if (refused) this.#owner.inputRefused(refused.input, refused.code);
  }

  /**
   * Returns the input that this view is the first to show as refused, if there is one.
   * @param {RoomView} view
   */
  #show(view) {
    const old = this.view;
    const isSameRound = old?.room === view.room && old.round === view.round && view.you !== null;
    const count = isSameRound ? view.ack - old.ack : Infinity;
    const settled = count > 0 ? this.#removeInputs(count) : [];
    this.view = view;
    this.watching = view.you === null;
    this.#wakeAt = this.#clock.now() + (view.wake_at ?? Infinity) - view.server_time;
    const wantsSeat = this.watching && this.#entry.orWatch && this.requests.length === 0;
    if (wantsSeat && hasFreeSeat(view)) this.request({ action: "join" });
    if (!isSameRound || !view.refused) return null;
    const input = settled[view.refused.seq - old.ack - 1];
    return input === undefined ? null : { input, code: view.refused.code };
  }

  /** @param {number} count */
  #removeInputs(count) {
    if (this.sender.request === OWN.play) this.#finish(OWN.play);
    return this.inputs.remove(count);
  }

  /**
   * @param {RoomView} view
   * @param {RoomRequest} request
   */
  #takeAnswer(view, request) {
    // Only `ack` settles inputs: the server leaves those beyond a seat's rate unapplied.
    if (request === OWN.play) return;
    this.#finish(request);
    if (request === OWN.enter) this.entered = true;
    if (mustRepeat(request, view)) this.requests.unshift({ ...request, round: view.round });
    else if (request.action === "leave") this.close();
  }

  /**
   * @param {SocketError} frame
   * @param {RoomRequest | null} answered
   */
  #takeError({ code, message, reason, params, retry_after = 0, id, room }, answered) {
    const error = new ApiError(code, message, { reason, params, retryAfterMs: retry_after * 1000 });
    if (error.passing) return this.sender.failed(error, this.#clock.now());
    this.sender.heard();
    const isLate = id === undefined ? room && this.view && room !== this.view.room : !answered;
    if (isLate) return;
    // A watcher who once was removed is only refused a seat.
    const keepsPlace =
      KEEPS_PLACE.has(code) || reason === "not_the_maker" || (reason === "removed" && this.watching);
    if (code === "not_seated" && this.#isLeaving) this.close();
    else if (answered === OWN.enter) this.#takeRefusalOfEntry(error);
    else if (answered && reason === "game_error") this.#takeGameError(error, answered);
    else if (code === "not_seated" && answered?.action !== "join") this.#enterAgain();
    else if (answered && answered !== OWN.sync && keepsPlace) this.#takeRefusal(error, answered);
    else this.#end(error);
    if (NEVER_SEATED.has(reason)) this.#entry.orWatch = false;
  }

  /** @param {ApiError} error */
  #takeRefusalOfEntry(error) {
    this.#finish(OWN.enter);
    if (this.watching && error.code === "room_full" && !this.#link.polls) {
      this.#link.disconnect();
      this.#link = this.#owner.newLink(true);
    } else if (!this.watching && this.#entry.orWatch && NO_SEAT.has(error.code)) {
      this.watching = true;
      this.#removeInputs(Infinity);
    } else this.#end(error);
  }

  /**
   * @param {ApiError} error
   * @param {RoomRequest} request
   */
  #takeGameError(error, request) {
    if (request === OWN.sync) this.#noSyncUntil = this.#clock.now() + KEEP_ALIVE_GAP;
    // A watcher who waits for a seat would ask again with each view.
    if (request.action === "join") this.#entry.orWatch = false;
    if (request.action === "leave") this.#end(error);
    else this.#takeRefusal(error, request);
  }

  /**
   * @param {ApiError} error
   * @param {RoomRequest} request
   */
  #takeRefusal(error, request) {
    this.#finish(request);
    const waitsForSeat = request.action === "join" && this.#entry.orWatch;
    if (request === OWN.play) this.#dropInputs(error);
    else if (!waitsForSeat) this.#owner.refused(error);
  }

  /** @param {ApiError} error The refusal of a `play`. */
  #dropInputs(error) {
    const dropped = error.code === "wrong_phase" ? this.inputs.remove(Infinity) : this.inputs.dropFaulty();
    if (dropped.length > 0) this.#owner.refused(error, dropped);
  }

  /** @param {ApiError} error */
  #end(error) {
    this.close();
    this.#owner.refused(error);
  }
}

/**
 * A set-up changes only the keys that it names, and `remove` names one player, so a later request replaces neither.
 * @param {RoomRequest} request
 */
function addsUp({ setup, remove }) {
  return Boolean(setup || remove);
}

/**
 * The server ignores a message that names an earlier round, so one whose answer shows a later round goes again.
 * But `again` may have begun that round itself, and a call-off is for its own round alone.
 * @param {RoomRequest} request
 * @param {RoomView} answer
 */
function mustRepeat({ action, round, ready }, answer) {
  const me = ownPlayer(answer);
  if (!me || round === answer.round) return false;
  return action === "again" ? ready && !me.ready : action === "leave" || NEEDS_SEAT.has(action);
}
