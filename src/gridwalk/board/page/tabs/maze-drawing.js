import { fromBase64, unpackFlags } from "../bytes.js";
import { indexOf, shapeOf } from "../cells.js";
import { Layer, pixel } from "../layers.js";
import { badge, centre, cross, eachVisible, routeLine, ruleLines } from "../shapes.js";

/** @import { Pen } from "../types.js" */
/** @import { Maze, MazeAnswer } from "./maze.js" */

export const WAVE_FRAMES = 100;

const HEAT_OPACITY = 0x99ffffff;
const HEAT_COLOURS = ["#fde725", "#5ec962", "#21918c", "#5b7fd0", "#9a5fc9"];
const [costs, heats, reaches, walls] = Array.from({ length: 4 }, () => new Layer());

/** @type {(pen: Pen, state: Maze, answer: MazeAnswer | null, frame: number) => void} */
export function drawMaze(pen, state, answer, frame) {
  const shape = shapeOf(state);
  const way = state.live || state.solved ? answer?.route : undefined;
  const heat = state.heat ? answer?.heat : undefined;
  const spread = (frame + 1) / WAVE_FRAMES;
  if (state.cost) drawCosts(pen, state, state.cost);
  if (heat) drawHeat(pen, state, heat.shades, spread);
  if (way && !way.found && !heat) {
    const flags = () => unpackFlags(way.reached, state.walls.length);
    pen.image(reaches.ofFlags(shape, way, flags, pen.theme.reached));
  }
  pen.image(walls.ofFlags(shape, state.walls, () => state.walls, pen.theme.wall));
  ruleLines(pen);

  if (way?.found && (!heat || spread === 1)) {
    routeLine(pen, way.path);
    if (state.moves === "knight")
      for (const cell of way.path) pen.disc(centre(cell), 0.17, "route");
  }
  const onRoute = new Set(way?.found ? way.path.map((cell) => indexOf(state, cell)) : []);
  eachVisible(pen, 22, (cell) => {
    const index = indexOf(state, cell);
    const total = heat?.labels[index] ?? -1;
    const isSpread = heat && total >= 0 && total <= heat.farthest * spread;
    const number = heat ? isSpread && total : state.cost?.[index] !== 1 && state.cost?.[index];
    if (typeof number !== "number" || state.walls[index]) return;
    const [x, y] = centre(cell);
    const text = `${Number(number.toPrecision(3))}`;
    // The route runs through the middle, and leaves room in a corner for one digit.
    if (!onRoute.has(index)) pen.text([x, y], text, 0.34, "ink");
    else if (text.length === 1) pen.text([x - 0.28, y - 0.28], text, 0.27, "ink");
  });
  for (const cell of way ? (way.found ? way.opened : way.inTheWay) : []) {
    const radius = Math.max(0.32, 6 / pen.scale);
    pen.disc(centre(cell), radius, "change");
    cross(pen, cell, "wall", radius * 0.42);
  }
  badge(pen, state.goal, "G", "goal");
  badge(pen, state.start, "S", "start");
}

/** @type {(pen: Pen, state: Maze, cost: Float64Array) => void} */
function drawCosts(pen, state, cost) {
  const { paper, costly } = pen.theme;
  const image = costs.of(shapeOf(state), [cost, paper], (pixels) => {
    const dearest = cost.reduce((most, each) => Math.max(most, each), 9);
    const ramp = Uint32Array.from({ length: 64 }, (_, shade) => pixel([paper, costly], shade / 63));
    for (let index = 0; index < cost.length; index++) {
      pixels[index] = ramp[Math.ceil((63 * Math.max(cost[index] - 1, 0)) / (dearest - 1))];
    }
  });
  pen.image(image);
}

/** @type {(pen: Pen, state: Maze, shades: string, spread: number) => void} */
function drawHeat(pen, state, shades, spread) {
  const image = heats.of(shapeOf(state), [shades, spread], (pixels) => {
    const ramp = new Uint32Array(256);
    for (let shade = 0; shade <= Math.ceil(254 * spread); shade++) {
      ramp[shade] = pixel(HEAT_COLOURS, shade / 254) & HEAT_OPACITY;
    }
    const cells = fromBase64(shades);
    for (let index = 0; index < cells.length; index++) pixels[index] = ramp[cells[index]];
  });
  pen.image(image);
}
