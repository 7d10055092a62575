// One round of Co-op.

import { RoomBoard } from "../room-board/room-board.js";
import { absenceOf, roster } from "../room-board/roster.js";
import { roundClock } from "../room-board/round-clock.js";
import { seatMark } from "../rooms/labels.js";
import { watcherNote } from "../rooms/stakes.js";
import { counted } from "../shell/format.js";
import { openDialog } from "../shell/ui/dialogs.js";
import { announce, fillIfChanged, h } from "../shell/ui/dom.js";
import { isTouchScreen, onKeys } from "../shell/ui/keys.js";
import { invitation } from "../shell/ui/sharing.js";
import { sound } from "../shell/ui/sound.js";
import { button, gauge, stack } from "../shell/ui/widgets.js";
import { FreshFlags } from "./fresh-flags.js";
import { markers } from "./markers.js";
import { Pointing } from "./pointing.js";

const NEWS_SHOWS_FOR = 5_000;

/** @typedef {{text: string, about?: Pick<RoomPlayer<Coop>, "seat" | "name" | "bot">}} News A name stands before its text. */

/** @type {MountRound} */
export function mount(room, first, game, signal) {
  return new CoopRound(room, first, game, signal);
}

/** @implements {Round} */
class CoopRound {
  #room;
  #game;
  #board;
  #markers;
  #pointing;
  #roster;
  #freshFlags = new FreshFlags();
  #clock = roundClock();
  #lives = gauge("heart", "Lives left");
  #words = h("span");
  #showButton = button("Show", () => this.#goToLatestPoint(), { title: "Go to that cell (G)" });
  #caption = h("p", { class: "caption" }, this.#words, this.#showButton);
  #previous;
  /** @type {{news: News, until: number} | undefined} */
  #latest;

  /**
   * @param {Room<Schemas["CoopInput"], Coop>} room
   * @param {RoomView<Coop>} first
   * @param {RoomGameDescriptor} game
   * @param {AbortSignal} signal
   */
  constructor(room, first, game, signal) {
    const isShared = first.mode !== "solo";
    const canPoint = isShared && !room.watching;
    this.#room = room;
    this.#game = game;
    this.#previous = first;
    this.#pointing = new Pointing(room);
    /** @type {import("../room-board/room-board.js").Rules} */
    const rules = {
      showsOwners: isShared,
      point: canPoint ? (...cell) => this.#board.takesMoves && this.#pointing.pointAt(cell) : undefined,
      intercept: (move) => this.#intercept(move),
    };
    this.#board = new RoomBoard(room, first.board ?? [""], rules, signal);
    this.#markers = markers(this.#board.board);
    this.#board.stage.append(this.#markers.arrows);
    this.#roster = roster(first.you, (seat) => this.#goTo(seat));
    const invite = button("Invite", () => this.#invite(), { icon: "link" });
    this.element = h(
      "div",
      { class: "round room-board coop" },
      isShared && this.#roster.element,
      h("div", { class: "gauges" }, this.#board.mines.element, this.#clock.element, this.#lives.element),
      this.#board.stage,
      this.#caption,
      this.#board.tools(canPoint && this.#pointing.button, isShared && invite),
    );
    onKeys({ g: () => this.#goToLatestPoint() }, signal);
  }

  /** @param {RoomView<Coop>} view */
  render(view) {
    const now = this.#room.now();
    const isOver = view.phase === "finished";
    this.#freshFlags.follow(view.board ?? [], now);
    this.#board.render(this.#room.me?.position ?? othersAtWork(view)[0]?.cell);
    const points = this.#pointing.follow(view);
    this.#markers.render(isOver ? { positions: [], points: [] } : { positions: othersAtWork(view), points });
    this.#roster.render(
      view.players.map((player) => ({
        player,
        figure: String(player.score),
        status: absenceOf(player, now) ?? this.#statusOf(player),
      })),
    );
    this.#lives.set(view.lives);
    this.#lives.element.classList.toggle("urgent", view.lives === 1 && view.setup.lives > 1 && !isOver);
    this.#tellNews(view);
    this.#showCaption(view, this.#clock.render(view, now));
  }

  /** @param {import("../board/predicted-cells.js").BoardMove} move */
  #intercept({ do: action, row, column, flagged }) {
    if (this.#pointing.takePress([row, column])) return true;
    return action === "flag" && !flagged && this.#freshFlags.has([row, column], this.#room.view?.you ?? null);
  }

  /** @param {RoomPlayer<Coop>} player */
  #statusOf({ seat, lives_lost }) {
    if (this.#pointing.isPointing(seat)) return { symbol: "point", text: "Here" };
    return lives_lost > 0 ? { symbol: "heart", text: `−${lives_lost}` } : null;
  }

  /** @param {number} seat */
  #goTo(seat) {
    const player = this.#room.view?.players.find((each) => each.seat === seat);
    const cell = this.#pointing.showAgain(seat) ?? player?.position;
    if (cell) this.#board.board.goTo(cell);
    else if (player) this.#say({ about: player, text: "has made no move yet." });
  }

  #goToLatestPoint() {
    const seat = this.#pointing.latestSeat();
    if (seat !== undefined) this.#goTo(seat);
  }

  #invite() {
    const { view } = this.#room;
    if (!view) return;
    const text =
      view.players.length < view.seats
        ? "A friend who opens this link joins the round at once."
        : "Every seat is taken, so a friend who opens this link can only watch.";
    openDialog("Invite a friend", stack(h("p", {}, text), invitation(`room/${view.room}`)));
  }

  /** @param {News} news */
  #say(news) {
    this.#latest = { news, until: this.#room.now() + NEWS_SHOWS_FOR };
    announce(news.about ? `${news.about.name} ${news.text}` : news.text);
  }

  /** @param {RoomView<Coop>} view */
  #tellNews(view) {
    const before = this.#previous.players;
    this.#previous = view;
    for (const player of view.players) {
      const earlier = before.find(({ seat }) => seat === player.seat);
      if (!earlier) this.#say({ about: player, text: "has joined." });
      if (player.lives_lost <= (earlier?.lives_lost ?? 0)) continue;
      const text = `hit a mine. ${counted(view.lives, "life", "lives")} left.`;
      sound("boom");
      this.#say(player.seat === view.you ? { text: `You ${text}` } : { about: player, text });
    }
  }

  /**
   * @param {RoomView<Coop>} view
   * @param {number | null} lastSeconds
   */
  #showCaption(view, lastSeconds) {
    const pointer = view.players.find(({ seat }) => seat === this.#pointing.latestSeat());
    const news = this.#urgentNews(lastSeconds) ?? (pointer && { about: pointer, text: "points at a cell." });
    const isOver = view.phase === "finished";
    const { about, text } = isOver ? { text: "" } : (news ?? { text: this.#help(view) });
    fillIfChanged(this.#words, [about?.seat, text], () => [about && nameOf(about), text]);
    this.#caption.classList.toggle("loud", Boolean(news));
    this.#showButton.hidden = !pointer || isOver;
  }

  /**
   * @param {number | null} lastSeconds
   * @returns {News | undefined}
   */
  #urgentNews(lastSeconds) {
    if (this.#pointing.isArmed) return { text: "Choose the cell to point at." };
    if (lastSeconds !== null) return { text: `The round ends in ${lastSeconds} s, unless someone plays.` };
    return this.#latest && this.#room.now() < this.#latest.until ? this.#latest.news : undefined;
  }

  /** @param {RoomView<Coop>} view */
  #help(view) {
    if (this.#room.watching) return watcherNote(view, this.#game);
    const hasPointKeys = view.mode !== "solo" && !isTouchScreen();
    return `${this.#board.help()}${hasPointKeys ? " P or Shift-click points." : ""}`;
  }
}

/**
 * @param {RoomView<Coop>} view
 * @returns {import("./markers.js").Place[]}
 */
function othersAtWork({ players, you }) {
  const others = players.filter(({ seat, connected, gave_up }) => seat !== you && connected && !gave_up);
  return others.flatMap(({ seat, position }) => (position ? [{ seat, cell: position }] : []));
}

/** @param {NonNullable<News["about"]>} player */
function nameOf({ seat, name, bot }) {
  return h("span", { "data-seat": seat }, seatMark(bot), h("bdi", { class: "name" }, name), " ");
}
