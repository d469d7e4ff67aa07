// The distances and costs that are printed in a maze's cells.

import { centre, eachVisible } from "../drawing/shapes.js";
import { indexOf, same } from "../state/cells.js";
import { amount } from "../words.js";

/** @import { Cell, Pen, Point } from "../types.js" */
/** @import { Heat, Maze } from "./maze.js" */

// The pixels that a cell needs to hold a number, and that a font needs to be legible.
const NUMBERED_SCALE = 22;
const LEAST_FONT = 7;
// As a share of the font's size.
const DIGIT_WIDTH = 0.68;
// The cells that can be panned over before more distances are needed.
const SPARE_CELLS = 40;

/** It holds all of any board whose saved picture has room for numbers. */
export const FIRST_LABELLED = { top: 0, left: 0, bottom: 72, right: 72 };

/** @type {(state: Maze, pen: Pen) => Maze} A large map's distances come only for the part in view. */
export function look(state, { scale, visible: { top, left, bottom, right } }) {
  const had = state.labelled ?? FIRST_LABELLED;
  const isKnown = had.top <= top && had.left <= left && bottom <= had.bottom && right <= had.right;
  if (!state.heat || scale < NUMBERED_SCALE || isKnown) return state;
  const labelled = {
    top: Math.max(top - SPARE_CELLS, 0),
    left: Math.max(left - SPARE_CELLS, 0),
    bottom: bottom + SPARE_CELLS,
    right: right + SPARE_CELLS,
  };
  return { ...state, labelled };
}

/** @type {(heat: Heat, cell: Cell) => number} Below 0 if it is not reached, or not known. */
const distanceAt = ({ labels, corner }, [row, col]) =>
  labels[row - corner[0]]?.[col - corner[1]] ?? -1;

/** @param {number} number */
const short = (number) => amount(number, 3).replaceAll(",", "");

/** @type {(text: string, size: number, room: number) => number} The size at which it fits. */
const fitted = (text, size, room) => Math.min(size, room / (DIGIT_WIDTH * text.length));

/**
 * A cell's distance goes in its middle, and its cost there too or else in a corner.
 * @type {(pen: Pen, state: Maze, heat: Heat | undefined, spread: number, path: Cell[]) => void}
 */
export function drawNumbers(pen, state, heat, spread, path) {
  if (pen.scale < NUMBERED_SCALE) return;
  const onRoute = new Set(path.map((cell) => indexOf(state, cell)));
  /** @type {(at: Point, text: string, size: number, isOnRoute?: boolean) => void} */
  function label([x, y], text, size, isOnRoute = false) {
    const font = fitted(text, size, isOnRoute ? 0.8 : 0.92);
    if (font * pen.scale < LEAST_FONT) return;
    if (isOnRoute) {
      // A line's round ends make it a plate, as wide as the text.
      const reach = Math.max((font * DIGIT_WIDTH * text.length) / 2 - 0.17, 0.01);
      const plate = [-reach, reach].map((side) => /** @type {Point} */ ([x + side, y]));
      pen.line(plate, "route", 0.56);
      pen.line(plate, "paper", 0.48);
    }
    pen.text([x, y], text, font, "ink");
  }
  eachVisible(pen, NUMBERED_SCALE, (cell) => {
    const [index, [x, y]] = [indexOf(state, cell), centre(cell)];
    const cost = state.walls[index] ? 1 : (state.cost?.[index] ?? 1);
    if (cost !== 1 && (heat || onRoute.has(index))) {
      const text = `×${short(cost)}`;
      label([x - Math.max(0.3 - 0.06 * (text.length - 2), 0), y - 0.38], text, 0.2);
    } else if (cost !== 1) label([x, y], short(cost), 0.34);
    const distance = heat ? distanceAt(heat, cell) : -1;
    if (!heat || distance < 0 || distance > heat.farthest * spread) return;
    if (same(cell, state.goal)) return;
    label([x, y], short(distance), 0.32, onRoute.has(index) && spread === 1);
  });
}
