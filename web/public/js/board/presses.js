// Mouse, touch and keyboard on a board, as presses on cells.

import { forKey, isShortcut, isTouchScreen } from "../shell/ui/keys.js";
import { sameCell } from "./grid.js";

/**
 * @typedef {"reveal" | "flag" | "chord"} PressKind
 * @typedef {(kind: PressKind, row: number, column: number) => void} Press
 * @typedef {(row: number, column: number) => void} Point
 * @import { Board } from "./board.js"
 */

const LONG_PRESS = 350;
/**
 * A second click this soon came before the player could read the number. The system's own limit, commonly 500 ms,
 * would also take a quick player's chords.
 */
const DOUBLE_CLICK = 250;
/** A click event this soon after a button's release belongs to that release. */
const CLICK_LAG = 500;

/** The values of a mouse event's `button`. */
const BUTTON = { left: 0, middle: 1, right: 2 };
/** The bits of a mouse event's `buttons`. */
const LEFT_AND_RIGHT = 0b11;

/** The events that must find every earlier press done. */
const INPUTS = ["pointerdown", "mousedown", "mousemove", "mouseup", "keydown", "blur"];

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {boolean} flagMode */
export function pressHelp(flagMode) {
  if (isTouchScreen()) {
    const presses = flagMode ? "Tap to flag." : "Tap to reveal, and long-press to flag.";
    return `${presses} Tap a number to reveal around it.`;
  }
  const presses = flagMode ? "Click to flag." : "Click to reveal, and right-click to flag.";
  return `${presses} Click a number to reveal around it. Keys: arrows, Space and F.`;
}

/**
 * A cell as it was when the pointer came to it. It may open before the release, by an earlier move's answer or
 * by an opponent, and a press that was meant as a reveal must not then become a chord.
 * @typedef {{cell: Cell, wasOpen: boolean}} Target
 */

export class Presses {
  #board;
  #press;
  #chords;
  #point;
  /** @type {"click" | "chord" | null} What releasing a mouse button would do. */
  #onRelease = null;
  /** @type {Target | null} */
  #target = null;
  /** @type {Target | null} A tap's mouse events come only once the finger has lifted. */
  #touched = null;
  /** Whether the next mouse events are a tap's. The browser may move those to a cell beside the one touched. */
  #isTap = false;
  #longPressTimer = 0;
  #longPressed = false;
  #releasedAt = -Infinity;
  /** @type {{cell: Cell, at: number} | null} */
  #lastReveal = null;
  /** @type {(() => void) | null} What the latest button to go down has yet to do. */
  #due = null;

  /**
   * @param {Board} board
   * @param {Press} press
   * @param {{chords: boolean, point?: Point}} options
   */
  constructor(board, press, { chords, point }) {
    this.#board = board;
    this.#press = press;
    this.#chords = chords;
    this.#point = point;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const { grid } = this.#board;
    for (const type of INPUTS) addEventListener(type, () => this.#doWhatIsDue(), { capture: true, signal });
    addEventListener("pointerdown", (event) => this.#pointerDown(event), { signal });
    // Unlike pointer events, these come for each button. A browser also sends them for a tap, but not for a scroll.
    grid.addEventListener("mousedown", (event) => this.#mouseDown(event));
    addEventListener("mousemove", (event) => this.#mouseMove(event), { signal });
    addEventListener("mouseup", (event) => this.#mouseUp(event), { signal });
    for (const type of ["pointerup", "pointercancel"]) grid.addEventListener(type, () => this.#endTouch());
    addEventListener("pointercancel", () => this.#forgetTouch(), { signal });
    addEventListener("blur", () => this.#cancel(), { signal });
    grid.addEventListener("click", (event) => this.#clickWithoutPointer(event));
    grid.addEventListener("contextmenu", (event) => event.preventDefault());
    grid.addEventListener("keydown", (event) => this.#keyDown(event));
  }

  /**
   * @param {Cell} cell
   * @returns {Target}
   */
  #targetAt(cell) {
    return { cell, wasOpen: this.#chords && this.#board.viewAt(cell)?.kind === "open" };
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    this.#endTouch();
    this.#longPressed = false;
    this.#touched = null;
    this.#isTap = event.pointerType === "touch";
    const cell = this.#board.cellUnder(event);
    // A second finger is the start of a pinch.
    if (!cell || event.pointerType === "mouse" || !event.isPrimary || event.button !== BUTTON.left) return;
    const touched = this.#targetAt(cell);
    this.#touched = touched;
    this.#board.showPressed(cell, touched.wasOpen);
    this.#longPressTimer = setTimeout(() => {
      this.#longPressed = true;
      this.#cancel();
      this.#flagOrChord(touched);
    }, LONG_PRESS);
  }

  #endTouch() {
    clearTimeout(this.#longPressTimer);
    this.#showTarget();
  }

  #forgetTouch() {
    this.#touched = null;
    this.#isTap = false;
  }

  /** @param {MouseEvent} event */
  #mouseDown(event) {
    const cell = this.#isTap ? this.#touched?.cell : this.#board.cellUnder(event);
    if (!cell || this.#longPressed || event.button > BUTTON.right) return;
    // The middle button would start scrolling, and any would take the focus off the board until the release.
    if (event.button === BUTTON.middle || this.#hasQuietFocus()) event.preventDefault();
    const target = this.#touched && sameCell(this.#touched.cell, cell) ? this.#touched : this.#targetAt(cell);
    this.#touched = null;
    const bothButtons = (event.buttons & LEFT_AND_RIGHT) === LEFT_AND_RIGHT;
    // Control-click is a Mac's right click.
    const right = event.button === BUTTON.right || event.ctrlKey;
    if (bothButtons || event.button === BUTTON.middle || (right && target.wasOpen)) {
      this.#onRelease = "chord";
    } else if (right) {
      this.#afterEvent(() => {
        this.#cancel();
        this.#flagOrChord(target);
      });
      return;
    } else {
      this.#onRelease = "click";
    }
    this.#target = target;
    this.#afterEvent(() => this.#showTarget());
  }

  /** Whether a cell has the focus, and shows no ring that a click should take away. */
  #hasQuietFocus() {
    const focused = document.activeElement;
    return focused !== null && this.#board.grid.contains(focused) && !focused.matches(":focus-visible");
  }

  /**
   * When the handler of a press changes the page, Chrome runs nothing else until it has drawn the change. An earlier
   * move's answer would then show a frame late. Changed just afterwards, the page shows both in the same frame.
   * @param {() => void} change
   */
  #afterEvent(change) {
    this.#due = change;
    setTimeout(() => this.#doWhatIsDue());
  }

  #doWhatIsDue() {
    const due = this.#due;
    this.#due = null;
    due?.();
  }

  /** @param {MouseEvent} event */
  #mouseMove(event) {
    if (this.#onRelease) this.#follow(event);
  }

  /** @param {MouseEvent} event */
  #follow(event) {
    if (this.#isTap) return;
    const cell = this.#board.cellUnder(event);
    if (cell && sameCell(cell, this.#target?.cell)) return;
    this.#target = cell && this.#targetAt(cell);
    this.#showTarget();
  }

  /** @param {MouseEvent} event */
  #mouseUp(event) {
    this.#releasedAt = event.timeStamp;
    const action = this.#onRelease;
    if (action) this.#follow(event);
    this.#forgetTouch();
    if (!action) return;
    const target = this.#target;
    this.#cancel();
    if (!target) return;
    this.#board.focus(target.cell, { preventScroll: true });
    if (this.#point && event.shiftKey) {
      this.#point(...target.cell);
    } else if (action === "click") {
      this.#revealOrChord(target, event);
    } else {
      this.#lastReveal = null;
      this.#press("chord", ...target.cell);
    }
  }

  /**
   * Some screen readers and voice controls send a click and nothing else.
   * @param {MouseEvent} event
   */
  #clickWithoutPointer(event) {
    const cell = this.#board.cellUnder(event);
    if (!cell || event.detail > 0 || event.timeStamp < this.#releasedAt + CLICK_LAG) return;
    this.#board.focus(cell, { preventScroll: true });
    this.#revealOrChord(this.#targetAt(cell), event);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (isShortcut(event)) return;
    const target = this.#targetAt(this.#board.cursor);
    const step = forKey(ARROWS, event);
    if (step) {
      this.#board.moveCursor(step);
    } else if (event.key === " " || event.key === "Enter") {
      if (!event.repeat) this.#revealOrChord(target, event);
    } else if (forKey({ f: true }, event)) {
      if (!event.repeat) this.#flagOrChord(target);
    } else if (this.#point && forKey({ p: true }, event)) {
      if (!event.repeat) this.#point(...target.cell);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {Target} target
   * @param {UIEvent} event
   */
  #revealOrChord({ cell, wasOpen }, event) {
    const last = this.#lastReveal;
    const isRepeat = last !== null && sameCell(last.cell, cell) && event.timeStamp < last.at + DOUBLE_CLICK;
    // In flag mode the first click revealed nothing, and the second counts.
    const isRevealing = this.#targetAt(cell).wasOpen || this.#board.viewAt(cell)?.pending;
    if (isRepeat && isRevealing) return;
    this.#lastReveal = wasOpen ? null : { cell, at: event.timeStamp };
    this.#press(wasOpen ? "chord" : "reveal", ...cell);
  }

  /** @param {Target} target */
  #flagOrChord({ cell, wasOpen }) {
    this.#lastReveal = null;
    this.#press(wasOpen ? "chord" : "flag", ...cell);
  }

  #cancel() {
    this.#onRelease = null;
    this.#target = null;
    this.#showTarget();
  }

  #showTarget() {
    const target = this.#target;
    this.#board.showPressed(target?.cell ?? null, this.#onRelease === "chord" || Boolean(target?.wasOpen));
  }
}
