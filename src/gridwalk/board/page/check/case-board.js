// The failing board, drawn with its right answer. board/checks/drawing.py says what is in each cell.

import { find, setText } from "../dom.js";
import { box, centre, eachVisible, routeLine, ruleLines } from "../drawing/shapes.js";
import { Stage } from "../drawing/stage.js";
import { part } from "./parts.js";

/** @import { Cell, Colour, Pen } from "../types.js" */
/**
 * @typedef {[fill: Colour | number | "", disc: Colour | "", label: string, corner: string]} Drawn
 * @typedef {{cells: Drawn[][], path: Cell[], notes: string}} Drawing
 * @typedef {{input: string, drawing?: Drawing, values?: string[]}} Case Only with `values` can it be clicked.
 */

/** @type {Record<string, Cell>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// The pixels that a cell needs for its text to be legible.
const LABELLED_SCALE = 13;

export class CaseBoard {
  /** @type {Case} */ #case = { input: "" };
  #menu = find("#check-value", HTMLSelectElement);
  #number = find("#check-number", HTMLInputElement);
  #stage = new Stage(find("#check-board", HTMLCanvasElement), (pen) => {
    if (this.#case.drawing) draw(pen, this.#case.drawing, this.#stage.shape);
  });

  /** @param {(cell: Cell, value: string) => void} onEdit */
  constructor(onEdit) {
    const [stage, { canvas }] = [this.#stage, this.#stage];
    const edit = (/** @type {Cell} */ cell) => {
      const { value } = this.#menu.hidden ? this.#number : this.#menu;
      if (this.#case.values && this.#at(cell)) onEdit(cell, value);
    };
    canvas.onclick = ({ offsetX, offsetY }) => edit(stage.cellAt([offsetX, offsetY]));
    canvas.onfocus = () => canvas.matches(":focus-visible") && this.#visit(stage.cursor ?? [0, 0]);
    canvas.onkeydown = (event) => {
      const [[row, col], step] = [stage.cursor ?? [0, 0], STEPS[event.key]];
      if (step) this.#visit([row + step[0], col + step[1]]);
      else if ([" ", "Enter"].includes(event.key)) edit([row, col]);
      else return;
      event.preventDefault();
    };
  }

  /** @param {Case} shown */
  show(shown) {
    const { drawing, values } = shown;
    if (`${values}` !== `${this.#case.values}`) {
      const options = (values ?? []).map((value) => new Option(value));
      this.#menu.replaceChildren(new Option("the next value", ""), ...options);
    }
    this.#case = shown;
    part("picture").hidden = !drawing;
    part("brush").hidden = !values;
    this.#menu.hidden = !values?.length;
    this.#number.hidden = !this.#menu.hidden;
    setText(part("notes"), drawing?.notes ?? "");
    if (drawing) this.#stage.show([drawing.cells.length, drawing.cells[0].length]);
    if (this.#stage.cursor) this.#visit(this.#stage.cursor);
  }

  /** @param {Cell} cell */
  #at([row, col]) {
    return this.#case.drawing?.cells[row]?.[col];
  }

  /** @param {Cell} cell */
  #visit(cell) {
    const drawn = this.#at(cell);
    if (!drawn) return;
    this.#stage.moveCursor(cell);
    setText(part("spoken"), `Row ${cell[0]}, column ${cell[1]}: ${drawn[3] || drawn[2]}`);
  }
}

/** @type {(pen: Pen, drawing: Drawing, shape: Cell) => void} */
function draw(pen, { cells, path }, shape) {
  pen.polygon(box([0, 0], shape), "paper");
  eachVisible(pen, 0, ([row, col]) => {
    const [fill] = cells[row][col];
    if (typeof fill === "number") pen.polygon(box([row, col]), "costly", 0.2 + 0.7 * fill);
    else if (fill) pen.polygon(box([row, col]), fill);
  });
  ruleLines(pen);
  routeLine(pen, path);
  eachVisible(pen, 0, ([row, col]) => {
    const [fill, disc, label, corner] = cells[row][col];
    const [x, y] = centre([row, col]);
    const isLabelled = pen.scale >= LABELLED_SCALE;
    if (disc === "paper" && isLabelled) pen.disc([x, y], 0.34, "route");
    if (disc && (isLabelled || disc !== "paper"))
      pen.disc([x, y], disc === "paper" ? 0.3 : 0.34, disc);
    if (!isLabelled) return;
    const isOnInk = disc ? disc !== "paper" : fill === "wall";
    const size = Math.min(Math.max(0.38, 10 / pen.scale), 0.9 / (label.length || 1));
    pen.text([x, y], label, size, isOnInk ? "paper" : "ink");
    if (pen.scale < 2 * LABELLED_SCALE) return;
    const middle = x - 0.44 + 0.06 * corner.length;
    pen.text([middle, y - 0.36], corner, 0.2, fill === "wall" ? "paper" : "ink");
  });
}
