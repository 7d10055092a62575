// Where the others are working, and the cells at which anyone points.

import { edgeArrows } from "../board/edge-arrows.js";
import { h, setAttribute } from "../shell/ui/dom.js";

/** @typedef {{seat: number, cell: Cell}} Place */

/** @param {import("../board/board.js").Board} board */
export function markers(board) {
  const arrows = edgeArrows(board);
  /** @type {Map<string, HTMLElement>} By their kind and seat. */
  const shown = new Map();

  /**
   * @param {"position" | "point"} kind
   * @param {Place} place
   */
  function show(kind, { seat, cell: [row, column] }) {
    const key = `${kind} ${seat}`;
    const marker =
      shown.get(key) ?? h("div", { class: `marker ${kind}`, "data-seat": seat, "aria-hidden": "true" });
    if (!shown.has(key)) board.surface.append(marker);
    shown.set(key, marker);
    setAttribute(marker, "data-cell", `${row},${column}`);
    marker.style.setProperty("--row", String(row));
    marker.style.setProperty("--column", String(column));
    return marker;
  }

  /** @param {{positions: Place[], points: Place[]}} places */
  function render({ positions, points }) {
    const wanted = [
      ...positions.map((place) => show("position", place)),
      ...points.map((place) => show("point", place)),
    ];
    for (const marker of shown.values()) marker.hidden = !wanted.includes(marker);
    arrows.render(points);
  }

  return { arrows: arrows.element, render };
}
