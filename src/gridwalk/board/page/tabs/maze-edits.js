// What a press, a key or a new size does to a maze.

import { MAX_COSTED_CELLS, MAX_MAZE_CELLS } from "../requests/limits.js";
import { flagged, holds, indexOf, lastCell, same, withWalls } from "../state/cells.js";
import { carriedOver, resized } from "../state/resizing.js";
import { amount } from "../words.js";

/** @import { Sized } from "../state/cells.js" */
/** @import { Cell, Colour, Stroke } from "../types.js" */
/** @import { Maze } from "./maze.js" */

export const MAX_BRUSH = 9;
const MAX_REACH = 12;
/** @type {Record<string, {name: string, colour: Colour}>} Cells that are shut, but are no walls. */
export const ZONES = {
  water: { name: "water", colour: "water" },
  unknown: { name: "unknown space", colour: "rule" },
  margin: { name: "a margin", colour: "rule" },
};
/** The fields that hold what a file said of its cells, as they are once those cells are gone. */
export const NOT_FROM_A_FILE = {
  zone: null,
  zoneKind: "",
  isPicture: false,
  corridor: 0,
  outside: null,
  narrowGaps: null,
};

/** @type {(size: Sized) => boolean} On a larger map a drag should pan, and not paint. */
export const isSmall = ({ rows, cols }) => rows * cols <= 10_000;

/** @type {(cells: number, hasCosts: boolean) => void} */
function checkSize(cells, hasCosts) {
  const [most, kind] = hasCosts ? [MAX_COSTED_CELLS, " with costs"] : [MAX_MAZE_CELLS, ""];
  if (cells > most) throw new Error(`a maze${kind} has at most ${amount(most)} cells`);
}

/** @type {(state: Maze, changes: Partial<Maze>) => Maze} An edit takes the drawn path away. */
export const edited = (state, changes) => ({ ...state, ...changes, solved: false });

/** @type {(state: Maze, end: "start" | "goal") => Cell[]} Where it is: a file may have many goals, or none. */
export function placed(state, end) {
  const others = end === "goal" && state.otherGoals ? flagged(state, state.otherGoals) : [];
  return state.unplaced.includes(end) ? [] : [state[end], ...others];
}

/** @type {(state: Maze, end: "start" | "goal", cell: Cell) => boolean} */
export const isAt = (state, end, cell) => placed(state, end).some((at) => same(at, cell));

/** @type {(end: "start" | "goal") => (state: Maze, cell: Cell) => Maze} */
export const moveEnd = (end) => (state, cell) => {
  if (isAt(state, end, cell)) return state;
  const unplaced = state.unplaced.filter((each) => each !== end);
  const wasUnplaced = unplaced.length < state.unplaced.length;
  const tool = wasUnplaced ? (unplaced[0] ?? (isSmall(state) ? "mark" : "goal")) : state.tool;
  // As with the command's --to, a goal that the user places is the only one.
  const otherGoals = end === "goal" ? null : state.otherGoals;
  return edited(state, { [end]: cell, otherGoals, unplaced, tool });
};

/** @type {(state: Maze, cells: Cell[], wall: number) => Maze} Painted cells leave the zone. */
export function painted(state, cells, wall) {
  const next = withWalls(state, cells, wall);
  if (!cells.some((cell) => state.zone?.[indexOf(state, cell)])) return next;
  const zone = state.zone?.slice() ?? new Uint8Array();
  for (const cell of cells) zone[indexOf(state, cell)] = 0;
  return { ...next, zone };
}

/** @type {(state: Maze) => number} A picture's cells are pixels, too fine to paint one by one. */
const brushReach = ({ isPicture, corridor, rows, cols }) =>
  isPicture ? Math.min(Math.floor((corridor || Math.max(rows, cols) / 25) / 6), MAX_REACH) : 0;

/** @type {(state: Maze, cell: Cell) => Cell[]} */
function underBrush(state, [row, col]) {
  const reach = brushReach(state);
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  return offsets
    .flatMap((down) => offsets.map((right) => /** @type {Cell} */ ([row + down, col + right])))
    .filter((cell) => holds(state, cell));
}

/** @type {(state: Maze, cell: Cell, stepCost: number) => Maze} */
function withCost(state, cell, stepCost) {
  const index = indexOf(state, cell);
  if ((state.cost?.[index] ?? 1) === stepCost && !state.walls[index]) return state;
  checkSize(state.walls.length, true);
  const cost = (state.cost ?? plainCosts(state)).slice();
  cost[index] = stepCost;
  return edited(painted(state, [cell], 0), { cost: stepCost === 1 ? unlessPlain(cost) : cost });
}

/** @type {(size: Sized) => Float64Array} */
const plainCosts = ({ rows, cols }) => new Float64Array(rows * cols).fill(1);

/** @param {Float64Array} cost */
const unlessPlain = (cost) => (cost.every((each) => each === 1) ? null : cost);

/** @type {(state: Maze, cell: Cell) => Stroke<Maze>} */
export function press(state, cell) {
  const index = indexOf(state, cell);
  switch (state.tool) {
    case "start":
      return { drags: false, apply: (now, at) => moveEnd("start")({ ...now, tool: "goal" }, at) };
    case "goal":
      return { drags: false, apply: moveEnd("goal") };
    case "cost": {
      const stepCost = state.cost?.[index] === state.brush && !state.walls[index] ? 1 : state.brush;
      return { drags: true, apply: (now, at) => withCost(now, at, stepCost) };
    }
  }
  // A stroke that closes a gap in a picture starts on a wall, so there Wall does not toggle.
  const wall = state.tool === "erase" || (state.walls[index] && !brushReach(state)) ? 0 : 1;
  return {
    drags: true,
    apply(now, at) {
      const isSpared = (/** @type {Cell} */ each) =>
        wall && (isAt(now, "start", each) || isAt(now, "goal", each));
      const next = painted(
        now,
        underBrush(now, at).filter((each) => !isSpared(each)),
        wall,
      );
      return next === now ? now : edited(next, {});
    },
  };
}

/** @type {(state: Maze, size: Sized) => Maze} */
export const withSize = (state, size) =>
  resized(edited(state, {}), size, ["start", "goal"], (boards) => {
    const [cells, hasCosts] = [size.rows * size.cols, boards.some(({ cost }) => cost)];
    checkSize(cells, hasCosts);
    const costOf = (/** @type {Maze} */ board) => board.cost ?? plainCosts(board);
    const flags = (/** @type {"zone" | "otherGoals" | "outside"} */ name) => {
      if (!state[name]) return null;
      return carriedOver(
        boards,
        size,
        (board) => board[name] ?? new Uint8Array(board.walls.length),
        new Uint8Array(cells),
      );
    };
    return {
      walls: carriedOver(boards, size, ({ walls }) => walls, new Uint8Array(cells)),
      zone: flags("zone"),
      outside: flags("outside"),
      otherGoals: flags("otherGoals"),
      cost: hasCosts ? unlessPlain(carriedOver(boards, size, costOf, plainCosts(size))) : null,
    };
  });

/** @type {(state: Maze, board: Sized & {walls: Uint8Array}) => Maze} */
export const cornerToCorner = (state, board) =>
  edited(state, {
    ...board,
    ...NOT_FROM_A_FILE,
    cost: null,
    metres: 0,
    start: [0, 0],
    goal: lastCell(board),
    otherGoals: null,
    unplaced: [],
    tool: ["start", "goal"].includes(state.tool) ? "mark" : state.tool,
    earlier: undefined,
  });
