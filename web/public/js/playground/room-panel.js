// One room: its buttons, a column for each person, and one for a watcher.

import { hasCode } from "../../lib/errors.js";
import { fill, h, setText } from "../shell/ui/dom.js";
import { button, row } from "../shell/ui/widgets.js";
import { Column } from "./column.js";
import { clientFor, SEAT_NAMES, WATCHER_NAME } from "./players.js";
import { scrollTogether } from "./scroll-together.js";

/** @import { ApiError } from "../../lib/errors.js" */

/**
 * @typedef {object} TabState What `history.state` holds, so that a reload returns to this tab's room.
 * @property {import("./choices-form.js").Choices} choices
 * @property {string} creationKey
 * @property {string | null} room Null until it is created. A public lobby has none, since the way back is the queue.
 * @property {string[]} left The names of those who have left, and whom a reload must not seat again.
 *
 * @typedef {object} PanelOptions
 * @property {string | null} socketUrl
 * @property {boolean} isNew Whether the room has only just been asked for.
 * @property {() => void} onLost Called when the server has forgotten the room or its players.
 * @property {AbortSignal} signal
 */

export class RoomPanel {
  #state;
  #options;
  /** A room that has never worked is not replaced, since its replacement would fail in the same way. */
  #hasWorked;
  /** @type {Column[]} */
  #seats = [];
  /** @type {Column | undefined} */
  #watcher;
  #watchedRoom = "";
  #summary = h("p", { role: "status" });
  #start = button("Start", () => this.#ask(this.#seated.slice(0, 1), (room) => room.start()));
  #again = button("Again", () => this.#ask(this.#seated, (room) => room.again()));
  #columns = h("div", { class: "columns" });
  element = h("div", {}, row(this.#start, this.#again, this.#summary), this.#columns);

  /**
   * @param {TabState} state
   * @param {PanelOptions} options
   */
  constructor(state, options) {
    this.#state = state;
    this.#options = options;
    this.#hasWorked = !options.isNew;
    scrollTogether(this.#columns, ".game-fields");
  }

  /**
   * Gets the players and the room. It is safe to repeat.
   * @param {AttemptOptions} options
   */
  async prepare(options) {
    const { choices, creationKey, room } = this.#state;
    const { game, mode, people, bots, setup } = choices;
    const names = SEAT_NAMES.slice(0, people);
    const clients = await Promise.all([...names, WATCHER_NAME].map((name) => clientFor(name, options)));
    if (!room && mode !== "public") {
      const settings = /** @type {Schemas["NewRoom"]} */ ({ game, mode, setup, bots });
      const created = await clients[0].createRoom(settings, { ...options, key: creationKey });
      this.#save({ room: created.room });
    }
    this.#seats = names.map((name, index) => this.#column(name, () => this.#sit(name, clients[index])));
    this.#watcher = this.#column(WATCHER_NAME, () => this.#watch(clients[people]));
    fill(this.#columns, ...this.#everyone.map(({ element }) => element));
  }

  /** The people enter one after another, so that their seats are in the order of their columns. */
  async enter() {
    this.#render();
    for (const column of this.#seats) {
      if (!this.#state.left.includes(column.name)) await column.enter();
    }
    if (!this.#watchedRoom && this.#state.room) this.#follow(this.#state.room);
  }

  /** The queue would lead a player who kept their seat in a public round back to that round. */
  async leaveIfPublic() {
    if (this.#state.choices.mode !== "public") return;
    await Promise.all(this.#seated.map((column) => column.leave()));
  }

  get #everyone() {
    return this.#watcher ? [...this.#seats, this.#watcher] : this.#seats;
  }

  get #seated() {
    return this.#seats.filter((column) => column.view);
  }

  /**
   * @param {string} name
   * @param {() => Promise<AnyRoom>} connect
   */
  #column(name, connect) {
    return new Column(name, {
      game: this.#state.choices.game,
      hasLeft: this.#state.left.includes(name),
      signal: this.#options.signal,
      connect,
      onChange: () => this.#render(),
      onAction: () => this.#clearMarks(),
      onLeft: () => this.#save({ left: [...this.#state.left, name] }),
      onError: (error) => this.#checkIfLost(error),
    });
  }

  /**
   * @param {string} name
   * @param {Client} client
   */
  #sit(name, client) {
    const { socketUrl, signal } = this.#options;
    const { choices, room, left } = this.#state;
    this.#save({ left: left.filter((other) => other !== name) });
    if (room) return client.joinRoom(room, { socketUrl, signal });
    return client.queue(choices.game, { socketUrl, signal, bots: choices.people === 1 });
  }

  /** @param {Client} client */
  #watch(client) {
    const { socketUrl, signal } = this.#options;
    return client.watchRoom(this.#watchedRoom, { socketUrl, signal });
  }

  /** @param {string} room */
  #follow(room) {
    this.#watchedRoom = room;
    this.#watcher?.enter();
  }

  /** @param {Partial<TabState>} changes */
  #save(changes) {
    this.#state = { ...this.#state, ...changes };
    if (!this.#options.signal.aborted) history.replaceState(this.#state, "");
  }

  /**
   * @param {Column[]} columns
   * @param {(room: AnyRoom) => void} request
   */
  #ask(columns, request) {
    for (const column of columns) column.act(request);
  }

  #clearMarks() {
    for (const column of this.#everyone) column.clearMarks();
  }

  /** @param {ApiError} error */
  #checkIfLost(error) {
    const isLost = hasCode(error, ["unauthorized", "not_found"]) && error.reason !== "unknown_game";
    if (isLost && this.#hasWorked) this.#options.onLost();
  }

  #render() {
    const seatsView = this.#seated[0]?.view;
    const view = seatsView ?? this.#watcher?.view;
    this.#start.disabled = seatsView?.phase !== "lobby" || seatsView.mode === "public";
    this.#again.disabled = !seatsView || (seatsView.phase !== "finished" && !this.#isAnyoneUnready);
    setText(this.#summary, view ? summaryOf(view) : "");
    if (!seatsView) return;
    this.#hasWorked = true;
    // The queue chooses the room, and can choose another until the round starts.
    if (seatsView.room !== this.#watchedRoom) this.#follow(seatsView.room);
    if (!this.#state.room && seatsView.phase !== "lobby") this.#save({ room: seatsView.room });
  }

  get #isAnyoneUnready() {
    return this.#seated.some(
      ({ view }) =>
        view?.phase === "lobby" && view.players.some(({ seat, ready }) => seat === view.you && !ready),
    );
  }
}

/** @param {AnyRoomView} view */
function summaryOf({ room, round, phase, players, seats }) {
  return `Room ${room} · round ${round} · ${phase} · ${players.length} of ${seats} seats taken`;
}
