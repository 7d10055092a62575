// What a step does in a large Chase, for the peers' games. It has no flags, bonuses or result, since no
// player of the benchmark meets one.

export const SEATS = 4;
const ROWS = 18;
const COLUMNS = 27;
const MINES = 90;
const CORNER_SIZE = 3;
const COVERED = 9;
const EXPLODED = 10;
const OFFSETS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/**
 * @typedef {{row: number, column: number, alive: boolean, score: number, ack: number}} Player
 * @typedef {{seq: number, direction: keyof OFFSETS, from: [number, number]}} Step
 */

/** @param {number} seat @returns {Player} */
export function newPlayer(seat) {
  const row = seat === 0 || seat === 3 ? ROWS - 1 : 0;
  const column = seat === 0 || seat === 2 ? 0 : COLUMNS - 1;
  return { row, column, alive: true, score: 0, ack: 0 };
}

/** A board whose corners are revealed, and the cells of its mines. */
export function deal() {
  /** @type {Set<number>} */
  const cells = new Set();
  while (cells.size < MINES) {
    const row = Math.floor(Math.random() * ROWS);
    const column = Math.floor(Math.random() * COLUMNS);
    const fromEdges = [Math.min(row, ROWS - 1 - row), Math.min(column, COLUMNS - 1 - column)];
    if (fromEdges.some((distance) => distance >= CORNER_SIZE)) cells.add(row * COLUMNS + column);
  }
  const mines = [...cells];
  /** @type {number[]} */
  const board = Array(ROWS * COLUMNS).fill(COVERED);
  for (let seat = 0; seat < SEATS; seat++) {
    const { row, column } = newPlayer(seat);
    reveal(board, mines, row * COLUMNS + column);
  }
  return { board, mines };
}

/** @param {number[]} board @param {number[]} mines @param {Player} player @param {Step} step */
export function takeStep(board, mines, player, { seq, direction, from }) {
  if (seq !== player.ack + 1 || !Object.hasOwn(OFFSETS, direction)) return;
  player.ack = seq;
  if (!player.alive || from[0] !== player.row || from[1] !== player.column) return;
  const [down, right] = OFFSETS[direction];
  player.row = (player.row + down + ROWS) % ROWS;
  player.column = (player.column + right + COLUMNS) % COLUMNS;
  const cell = player.row * COLUMNS + player.column;
  if (board[cell] !== COVERED) return;
  if (mines.includes(cell)) {
    board[cell] = EXPLODED;
    player.alive = false;
  } else {
    reveal(board, mines, cell);
  }
}

/** @param {number[]} board @param {number[]} mines @param {number} cell */
function reveal(board, mines, cell) {
  if (board[cell] !== COVERED) return;
  const around = neighbours(cell);
  board[cell] = around.filter((near) => mines.includes(near)).length;
  if (board[cell] === 0) for (const near of around) reveal(board, mines, near);
}

/** @param {number} cell */
function neighbours(cell) {
  const row = Math.floor(cell / COLUMNS);
  const column = cell % COLUMNS;
  const cells = [];
  for (let nearRow = Math.max(row - 1, 0); nearRow <= Math.min(row + 1, ROWS - 1); nearRow++) {
    for (let near = Math.max(column - 1, 0); near <= Math.min(column + 1, COLUMNS - 1); near++) {
      if (nearRow !== row || near !== column) cells.push(nearRow * COLUMNS + near);
    }
  }
  return cells;
}
