// Changing a board's size loses nothing: cells and ends that were cut off return when it grows.

import { clamped, lastCell, same } from "./cells.js";

/** @import { Sized } from "./cells.js" */
/** @import { Cell } from "./types.js" */
/**
 * A board's earlier sizes, oldest first, and for each end the board on which the user last put it.
 * It is not saved, and a new board starts without one.
 * @typedef {{boards: any[], ends: Record<string, {board: any, at: Cell}>}} Earlier
 */

const MOST_EARLIER = 8;

/**
 * @template {Sized & {earlier?: Earlier}} State
 * @param {State} state
 * @param {Sized} size
 * @param {string[]} [ends] Its fields that are cells. One on the last cell stays on the last.
 * @returns {State} Its cells are still to be filled, by `carriedOver`.
 */
export function resized(state, size, ends = []) {
  const { earlier, ...now } = state;
  const larger = (earlier?.boards ?? []).filter(
    ({ rows, cols }) => rows > now.rows || cols > now.cols,
  );
  const moved = ends.map((name) => {
    const last = earlier?.ends[name];
    const board = last && same(last.at, Object(now)[name]) ? last.board : now;
    const staysLast = name !== "start" && same(board[name], lastCell(board));
    return { name, board, at: staysLast ? lastCell(size) : clamped(size, board[name]) };
  });
  return {
    ...state,
    ...size,
    ...Object.fromEntries(moved.map(({ name, at }) => [name, at])),
    earlier: {
      boards: [...larger, now].slice(-MOST_EARLIER),
      ends: Object.fromEntries(moved.map(({ name, ...end }) => [name, end])),
    },
  };
}

/**
 * Copies what fits of each earlier size into the top-left of `fresh`.
 * @template {Uint8Array | Float64Array} Cells
 * @param {Sized & {earlier?: Earlier}} state As `resized` gave it.
 * @param {(board: any) => Cells} cellsOf
 * @param {Cells} fresh
 */
export function carriedOver(state, cellsOf, fresh) {
  for (const board of state.earlier?.boards ?? []) {
    const [old, width] = [cellsOf(board), Math.min(board.cols, state.cols)];
    for (let row = 0; row < Math.min(board.rows, state.rows); row++) {
      fresh.set(old.subarray(row * board.cols, row * board.cols + width), row * state.cols);
    }
  }
  return fresh;
}
