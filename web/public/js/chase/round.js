// One round of Chase.

import { Board, describe } from "../board/board.js";
import { edgeArrows } from "../board/edge-arrows.js";
import { sameCell } from "../board/grid.js";
import { roomCells } from "../rooms/cells.js";
import { frozenNotice, scores } from "../rooms/scores.js";
import { watcherNote } from "../rooms/stakes.js";
import { formatDuration } from "../shell/format.js";
import { go } from "../shell/navigation.js";
import { secondsLeft } from "../shell/timers.js";
import { announce, h, setText } from "../shell/ui/dom.js";
import { button, centredRow, gauge } from "../shell/ui/widgets.js";
import { controls, controlsHelp } from "./controls.js";
import { DIRECTIONS, PositionTracker, target } from "./position.js";
import { Walker } from "./walker.js";

const WARNING_SECONDS = 30;
const BONUS_NAMES = { double: "Double points", freeze: "Freezing others", vanish: "Hiding others" };
const BONUS_EFFECTS = { double: "doubles your points", freeze: "freezes rivals", vanish: "hides rivals" };
/** Where each seat starts. */
const CORNERS = ["bottom left", "top right", "top left", "bottom right"];

/** @type {MountRound} */
export function mount(room, first, game, signal) {
  return new ChaseRound(room, first, game, signal);
}

/** @implements {Round} */
class ChaseRound {
  #room;
  #game;
  /** The board as the round began, which gives its size. */
  #firstRows;
  #board;
  #walkers;
  #arrows;
  #scoreboard;
  #mines = gauge("mine", "Mines left");
  #time = gauge("clock", "Time left");
  #caption = h("p", { class: "caption" });
  #tracker = new PositionTracker();
  #stage;
  /** @type {{seat: number, cell: Cell} | undefined} Whom the view follows, and where it last saw them. */
  #followed;
  #outCardClosed = false;
  #warned = false;
  #announcedSurroundings = "";

  /**
   * @param {Room<ChaseInput>} room
   * @param {RoomView} first
   * @param {RoomGameDescriptor} game
   * @param {AbortSignal} signal
   */
  constructor(room, first, game, signal) {
    const rows = first.board ?? [""];
    const size = { rows: rows.length, columns: rows[0].length };
    const board = new Board(size, signal, { upright: true, framed: true });
    this.#room = room;
    this.#game = game;
    this.#firstRows = rows;
    this.#board = board;
    this.#scoreboard = scores(room, { bonusNames: BONUS_NAMES });
    this.#walkers = CORNERS.map((_, seat) => new Walker(seat, seat === first.you));
    board.surface.append(...this.#walkers.map(({ element }) => element));
    this.#arrows = edgeArrows(board);
    this.#stage = h("div", { class: "stage" }, board.element, this.#arrows.element);
    this.element = h(
      "div",
      { class: "round chase" },
      this.#scoreboard.element,
      h("div", { class: "gauges" }, this.#mines.element, this.#time.element),
      this.#stage,
      this.#caption,
      first.you !== null && controls((action, direction) => this.#act(action, direction), signal),
    );
  }

  /** @param {RoomView} view */
  render(view) {
    const room = this.#room;
    const position = this.#position();
    const cellAt = roomCells(view, this.#pendingCells(), room.now());
    this.#board.paint(cellAt);
    this.#placeWalkers(view, position);
    this.#follow(view, position);
    const bonuses = view.phase === "playing" ? view.bonuses : [];
    this.#arrows.render(bonuses.map(({ row, column, kind }) => ({ cell: [row, column], symbol: kind })));
    if (position && room.me?.position && room.canAct) this.#announceSurroundings(cellAt, position);
    this.#scoreboard.render(view);
    this.#mines.set(view.mines_left ?? 0);
    this.element.classList.toggle("over", !room.me?.alive || view.phase === "finished");
    this.#stage.classList.toggle("frozen", frozenNotice(room) !== null);
    this.#showTimeAndAdvice(view);
  }

  /**
   * @param {RoomView} view
   * @returns {Notice | null}
   */
  notice(view) {
    if (this.#room.me?.alive !== false) return frozenNotice(this.#room);
    const close = () => {
      this.#outCardClosed = true;
    };
    if (!this.#outCardClosed)
      return { key: "out", modal: true, build: () => this.#outCard(view, close), close };
    if (view.mode !== "public") return null;
    return { key: "watching", build: () => h("div", { class: "strip" }, queueButton()) };
  }

  /** @type {import("./controls.js").Act} */
  #act(action, direction) {
    // A page that was loaded while its player had vanished does not know where they are.
    const from = this.#position() ?? undefined;
    if (this.#room.canAct) this.#room.play({ do: action, direction, from });
  }

  #position() {
    const { view, me, pending } = this.#room;
    return this.#tracker.locate(view?.board ?? this.#firstRows, me?.position ?? null, pending);
  }

  /** @returns {RaceInput[]} */
  #pendingCells() {
    return this.#room.pending.flatMap(({ from, ...input }) => {
      if (!from) return [];
      const [row, column] = target(this.#firstRows, { ...input, from });
      return { do: input.do === "flag" ? "flag" : "reveal", row, column };
    });
  }

  /**
   * @param {RoomView} view
   * @param {Cell | null} ownPosition Ahead of the view's.
   */
  #placeWalkers({ players, you }, ownPosition) {
    for (const walker of this.#walkers) {
      const player = players.find(({ seat }) => seat === walker.seat);
      if (!player?.alive || !player.position) walker.moveTo(null);
      else walker.moveTo(walker.seat === you ? ownPosition : player.position);
    }
  }

  /**
   * Keeps the player in view; or, for one who only watches, the same living player for as long as it can.
   * @param {RoomView} view
   * @param {Cell | null} ownPosition
   */
  #follow({ players, phase }, ownPosition) {
    const { me } = this.#room;
    const visible = players.filter(({ alive, position }) => alive && position);
    const other = visible.find(({ seat }) => seat === this.#followed?.seat) ?? visible[0];
    const watches = !me || (!me.alive && this.#outCardClosed && phase !== "finished");
    const player = watches ? other : me;
    const cell = watches ? other?.position : ownPosition;
    if (!player || !cell) return;
    if (!sameCell(this.#followed?.cell, cell)) requestAnimationFrame(() => this.#board.centreOn(cell));
    this.#followed = { seat: player.seat, cell };
  }

  /**
   * Reads out the player's cell and its sides, when they change.
   * @param {CellLookup} cellAt
   * @param {Cell} from
   */
  #announceSurroundings(cellAt, from) {
    const [row, column] = from;
    const sides = /** @type {Direction[]} */ (Object.keys(DIRECTIONS)).map((direction) => {
      const side = target(this.#firstRows, { do: "step", direction, from });
      return `${direction} ${describe(cellAt(...side))}`;
    });
    const text = `Row ${row + 1}, column ${column + 1}: ${describe(cellAt(row, column))}; ${sides.join("; ")}`;
    if (text !== this.#announcedSurroundings) announce(text);
    this.#announcedSurroundings = text;
  }

  /** @param {RoomView} view */
  #showTimeAndAdvice(view) {
    const over = view.phase === "finished";
    const seconds = secondsLeft(view.ends_at ?? 0, Math.max(this.#room.now(), view.starts_at ?? 0));
    const urgent = !over && seconds <= WARNING_SECONDS;
    this.#time.set(over ? "–" : formatDuration(seconds * 1000));
    this.#time.element.classList.toggle("urgent", urgent);
    if (urgent && !this.#warned) announce(`${seconds} seconds left.`);
    this.#warned = urgent;
    const { text, loud } = this.#advice(view, urgent ? seconds : null);
    setText(this.#caption, over ? "" : text);
    this.#caption.classList.toggle("loud", loud);
  }

  /**
   * @param {RoomView} view
   * @param {number | null} lastSeconds Null until the end is near.
   */
  #advice(view, lastSeconds) {
    const { phase, mode, players, bonuses } = view;
    const { me } = this.#room;
    if (phase === "countdown" && me) {
      return { text: `You start ${CORNERS[me.seat]}. ${controlsHelp()}`, loud: true };
    }
    if (lastSeconds !== null) {
      const unless = mode === "solo" ? "" : ", unless a mine is flagged";
      return { text: `The game ends in ${lastSeconds} s${unless}.`, loud: true };
    }
    if (!me) return { text: watcherNote(view, this.#game), loud: true };
    if (!me.alive) return { text: deadPlayerNote(players, this.#room.now()), loud: false };
    if (!me.position) return { text: "You have vanished. Remember where you are!", loud: true };
    if (bonuses.length > 0) {
      return { text: `Reveal or flag the gold cell: it ${BONUS_EFFECTS[bonuses[0].kind]}.`, loud: true };
    }
    const clock = mode === "solo" ? "" : " Each correct flag resets the clock.";
    return { text: `${controlsHelp()} Edges wrap around.${clock}`, loud: false };
  }

  /**
   * @param {RoomView} view
   * @param {() => void} watch
   */
  #outCard({ mode }, watch) {
    const { me } = this.#room;
    const ranking = me?.gave_up
      ? `${this.#game.forfeit} You rank below those who stayed.`
      : `You keep your score of ${me?.score}. If the field is cleared, survivors rank first. If time runs out, the scores decide.`;
    const watchButton = button("Watch the others", watch, { class: "primary" });
    return h(
      "section",
      { class: "card centred narrow" },
      h("h2", { tabindex: -1 }, "You are out"),
      h("p", { class: "muted" }, ranking),
      centredRow(watchButton, mode === "public" && queueButton()),
    );
  }
}

function queueButton() {
  return button("Play again", () => go("chase"));
}

/**
 * @param {RoomPlayer[]} players
 * @param {number} now
 */
function deadPlayerNote(players, now) {
  const forfeits = players.flatMap(({ forfeit_at }) => forfeit_at ?? []);
  if (forfeits.length === 0) return "You are watching.";
  return `The others have gone. The round ends in ${secondsLeft(Math.max(...forfeits), now)} s.`;
}
