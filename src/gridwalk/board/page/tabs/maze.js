import { generated } from "../api.js";
import { pack, unpackFlags, unpackFloats } from "../bytes.js";
import {
  carriedOver,
  clamped,
  hasSides,
  holds,
  indexOf,
  isWithin,
  lastCell,
  rowsFromWalls,
  same,
  shapeOf,
  wallsFromRows,
  withWalls,
} from "../cells.js";
import { find } from "../dom.js";
import { MAX_BREAKS, MAX_COSTED_CELLS, MAX_MAZE_CELLS, MAX_MAZE_SIDE } from "../limits.js";
import { amount, counted, named, sentence } from "../words.js";
import { drawMaze, WAVE_FRAMES } from "./maze-drawing.js";

/** @import { Cell, Stroke, Tab } from "../types.js" */

/**
 * @typedef {object} Maze
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} walls
 * @property {Float64Array | null} cost Null while every cell costs 1.
 * @property {Cell} start
 * @property {Cell} goal
 * @property {string} moves
 * @property {number} breaks
 * @property {number} metres A cell's side on a robot's map, or 0.
 * @property {boolean} live
 * @property {boolean} solved Whether Find Path was pressed since the last edit.
 * @property {boolean} heat
 * @property {string} tool
 * @property {number} brush
 *
 * @typedef {{found: true, steps: number, cost: number, turns: number, path: Cell[], opened: Cell[],
 *     metres?: number}
 *   | {found: false, reason: string, reached: string, inTheWay: Cell[]}} Way
 * @typedef {{route?: Way, heat?: {shades: string, farthest: number, labels: number[]}}} MazeAnswer
 */

const MOVES = ["four", "eight", "king", "knight", "right-down"];
const TOOLS = ["mark", "cost", "start", "goal"];
const EXAMPLE = "..x..... ..x..... ..x..x.. ..x..x.. .....x.. .....x.. .xx..x.. .....x..";

/** @type {Maze} */
const example = {
  ...wallsFromRows(EXAMPLE.split(" "), "."),
  cost: null,
  start: [0, 0],
  goal: [7, 7],
  moves: "four",
  breaks: 0,
  metres: 0,
  live: false,
  solved: false,
  heat: false,
  tool: "mark",
  brush: 5,
};

/** @type {(map: any) => Maze} A map file, as the server describes it. */
export const fromMap = ({ rows, cols, walls, cost, start, goal, moves, metres, hasEnds }) => ({
  ...example,
  ...{ rows, cols, start, goal, moves, metres },
  walls: unpackFlags(walls, rows * cols),
  cost: cost && unpackFloats(cost),
  live: true,
  tool: hasEnds && rows * cols <= 10_000 ? "mark" : "start",
});

/** @type {(cells: number, hasCosts: boolean) => void} */
function checkSize(cells, hasCosts) {
  const [most, kind] = hasCosts ? [MAX_COSTED_CELLS, " with costs"] : [MAX_MAZE_CELLS, ""];
  if (cells > most) throw new Error(`a maze${kind} has at most ${amount(most)} cells`);
}

/** @param {Maze} state */
const canBreak = (state) => !state.cost && state.moves !== "eight";

/** @type {(state: Maze, changes: Partial<Maze>) => Maze} An edit takes the drawn path away. */
const edited = (state, changes) => ({ ...state, ...changes, solved: false });

/** @type {(end: "start" | "goal") => (state: Maze, cell: Cell) => Maze} */
const moveEnd = (end) => (state, cell) =>
  same(state[end], cell) ? state : edited(state, { [end]: cell });

/** @type {(state: Maze, cell: Cell, price: number) => Maze} */
function withCost(state, cell, price) {
  const index = indexOf(state, cell);
  if ((state.cost?.[index] ?? 1) === price && !state.walls[index]) return state;
  checkSize(state.walls.length, true);
  const cost = state.cost?.slice() ?? new Float64Array(state.walls.length).fill(1);
  cost[index] = price;
  const isPlain = price === 1 && cost.every((each) => each === 1);
  return edited(withWalls(state, [cell], 0), { cost: isPlain ? null : cost });
}

/** @type {(state: Maze, cell: Cell) => Stroke<Maze>} */
function press(state, cell) {
  if (same(cell, state.start)) return { drags: true, apply: moveEnd("start") };
  if (same(cell, state.goal)) return { drags: true, apply: moveEnd("goal") };
  const index = indexOf(state, cell);
  switch (state.tool) {
    case "start":
      return { drags: false, apply: (now, at) => edited(now, { start: at, tool: "goal" }) };
    case "goal":
      return { drags: false, apply: moveEnd("goal") };
    case "cost": {
      const price = state.cost?.[index] === state.brush ? 1 : state.brush;
      return { drags: true, apply: (now, at) => withCost(now, at, price) };
    }
  }
  const wall = 1 - state.walls[index];
  return {
    drags: true,
    apply(now, at) {
      const marked = same(at, now.start) || same(at, now.goal) ? now : withWalls(now, [at], wall);
      return marked === now ? now : edited(marked, {});
    },
  };
}

/** @type {(state: Maze, size: {rows: number, cols: number}) => Maze} */
function resized(state, size) {
  const cells = size.rows * size.cols;
  checkSize(cells, state.cost !== null);
  return edited(state, {
    ...size,
    walls: carriedOver(state.walls, state, new Uint8Array(cells), size),
    cost: state.cost && carriedOver(state.cost, state, new Float64Array(cells).fill(1), size),
    start: clamped(size, state.start),
    goal: same(state.goal, lastCell(state)) ? lastCell(size) : clamped(size, state.goal),
  });
}

/** @type {(state: Maze, board: {rows: number, cols: number, walls: Uint8Array}) => Maze} */
const cornerToCorner = (state, board) =>
  edited(state, { ...board, cost: null, metres: 0, start: [0, 0], goal: lastCell(board) });

/** @type {(state: Maze, answer: MazeAnswer | null) => [string, string]} */
function summary(state, answer) {
  const way = answer?.route;
  const farthest = answer?.heat ? `The farthest cell costs ${amount(answer.heat.farthest)}. ` : "";
  const hint = ["start", "goal"].includes(state.tool) ? ` Click to place the ${state.tool}.` : "";
  if (!way) return ["Maze", `${farthest}Place some marks, then press Find Path.`];
  if (!way.found) {
    const count = way.inTheWay.length;
    const shading = state.walls[indexOf(state, state.start)]
      ? ""
      : " The shaded cells can be reached.";
    const offer = count ? ` Removing ${counted(count, "wall")}, in amber, would open a way.` : "";
    return ["No path", `${sentence(way.reason)}${shading}${offer}${hint}`];
  }
  const facts = [`From ${named(state.start)} to ${named(state.goal)}`, counted(way.turns, "turn")];
  if (way.cost !== way.steps) facts.push(`cost ${amount(way.cost)}`);
  if (way.metres) facts.push(`${amount(way.metres)} m`);
  if (way.opened.length) facts.push(`${counted(way.opened.length, "wall")} broken`);
  return [counted(way.steps, "move"), `${facts.join(", ")}. ${farthest}${hint}`];
}

/** @type {Tab<Maze, MazeAnswer>} */
export const maze = {
  name: "maze",
  example,
  shape: shapeOf,
  isSound: (state) =>
    hasSides(state, MAX_MAZE_SIDE) &&
    state.walls.length <= MAX_MAZE_CELLS &&
    MOVES.includes(state.moves) &&
    TOOLS.includes(state.tool) &&
    isWithin(state.brush, 1, 9) &&
    [state.walls, state.cost ?? state.walls].every(
      ({ length }) => length === state.rows * state.cols,
    ) &&
    holds(state, state.start) &&
    holds(state, state.goal) &&
    isWithin(state.breaks, 0, MAX_BREAKS),
  fromCase: (state, { rows }) => ({
    ...cornerToCorner(state, wallsFromRows(rows, ".")),
    ...{ moves: "four", breaks: 0, solved: true },
  }),
  toCase: (state) => ({ rows: rowsFromWalls(state, ".X"), numbers: [] }),

  question(state) {
    const { rows, cols, start, goal, moves, heat } = state;
    const route = state.live || state.solved;
    if (!route && !heat) return null;
    const cells = { walls: pack(state.walls), cost: state.cost && pack(state.cost) };
    const breaks = canBreak(state) ? state.breaks : 0;
    return { rows, cols, start, goal, moves, breaks, metres: state.metres, route, heat, ...cells };
  },
  summary,
  draw: drawMaze,
  frames: (answer) => (answer.heat ? WAVE_FRAMES : 0),
  describe(state, answer, cell) {
    const index = indexOf(state, cell);
    const way = answer?.route;
    const facts = [
      state.walls[index] ? "mark" : "open",
      same(cell, state.start) && "start",
      same(cell, state.goal) && "goal",
      state.cost && `cost ${amount(state.cost[index])}`,
      way?.found && way.path.some((each) => same(each, cell)) && "on the path",
    ];
    return facts.filter(Boolean).join(", ");
  },

  press,
  handles: ({ start, goal }) => [start, goal],
  keys: { s: moveEnd("start"), g: moveEnd("goal") },
  set(state, name, value) {
    if (name === "rows" || name === "cols") {
      return resized(state, { rows: state.rows, cols: state.cols, [name]: value });
    }
    const effects = { brush: { tool: "cost" }, breaks: { solved: true } }[name];
    return { ...state, [name]: value, ...effects };
  },
  actions: {
    solve: (state) => ({ ...state, solved: true }),
    clearPath: (state) => edited(state, { live: false }),
    empty: (state) => edited(state, { walls: new Uint8Array(state.walls.length), cost: null }),
    removeWalls(state, answer) {
      const way = answer?.route;
      return way && !way.found ? withWalls(state, way.inTheWay, 0) : state;
    },
    async generate(state) {
      const kind = find("#maze-kind", HTMLSelectElement).value;
      return cornerToCorner(state, await generated(state, kind));
    },
  },
  decorate(form, state, answer) {
    const way = answer?.route;
    const offer = find("[data-action=removeWalls]", HTMLButtonElement, form);
    offer.hidden = !way || way.found || !way.inTheWay.length;
    find("[name=breaks]", HTMLInputElement, form).disabled = !canBreak(state);
    find("#breaks-hint", HTMLElement, form).hidden = canBreak(state);
  },
};
