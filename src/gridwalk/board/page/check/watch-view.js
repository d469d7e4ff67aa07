// One of a watched program's tables or queues, drawn on a board of its own.

import { element, setText } from "../dom.js";

/**
 * @import { Change, Layout, Recording } from "./watch.js"
 * @typedef {{key: string, place: string, text: string, step: number}} Entry
 */

// How far outside the board a cell is still drawn, if the program goes there.
const MARGIN = 2;
const MOST_LISTED = 30;
const MOST_STATES = 3;
const SHORT = new Map(Object.entries({ True: "T", False: "F", None: "–", inf: "∞" }));

export class View {
  figure = element("figure");
  #list = element("p");
  /** @type {Map<string, HTMLElement>} */ #cells = new Map();
  /** @type {Map<string, Entry>} */ #entries = new Map();
  /** @type {Map<string, string>} What each entry held first. */ #first = new Map();

  /**
   * @param {Recording} recording
   * @param {number} index
   */
  constructor({ views, steps, board }, index) {
    this.layout = views[index];
    this.steps = steps;
    this.index = index;
    this.isQueue = this.layout.kind === "queue" || this.layout.kind === "calls";
    const { top, left, down } = this.layout;
    const changes = steps.flatMap((step) => step.changes).filter((each) => each[0] === index);
    const touches = steps.flatMap((step) => step.touches).filter((each) => each[0] === index);
    const used = this.isQueue ? changes.map((each) => each[2]) : touches.map((each) => each[1]);
    const [rows, cols] = [board.length, board[0].length].map((side, axis) => {
      const reached = new Set(used.map((cell) => cell?.[axis]));
      const all = Array.from({ length: side + 2 * MARGIN }, (_, place) => place - MARGIN);
      const isDrawn = (/** @type {number} */ at) => (at >= 0 && at < side) || reached.has(at);
      return all.slice(all.findIndex(isDrawn), all.findLastIndex(isDrawn) + 1);
    });

    const table = document.createElement("table");
    const head = table.insertRow();
    for (const text of ["", ...cols.map((col) => col + left)])
      head.append(element("th", `${text}`));
    for (const row of rows) {
      const line = table.insertRow();
      line.append(element("th", `${row * down + top}`));
      for (const col of cols) {
        const cell = line.insertCell();
        if (board[row]?.[col] !== undefined) cell.dataset.input = board[row][col];
        this.#cells.set(`${row},${col}`, cell.appendChild(element("div")));
      }
    }
    const depth = changes[0]?.[this.isQueue ? 3 : 1]?.split(",").length ?? 2;
    const texts = this.isQueue
      ? []
      : changes.map(([, key, , text]) => this.#label(key, text ?? ""));
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 1);
    table.style.setProperty("--letters", `${Math.min(longest, 10)}`);
    table.style.setProperty("--lines", `${!this.isQueue && depth > 2 ? MOST_STATES : 1}`);
    const scroller = Object.assign(element("div", table), { tabIndex: 0 });
    this.figure.append(element("figcaption", caption(this.layout, depth)), scroller);
    if (this.isQueue) this.figure.append(this.#list);
  }

  reset() {
    this.#entries.clear();
  }

  /**
   * @param {Change} change
   * @param {number} step
   */
  apply([, key, cell, text], step) {
    if (text === undefined) return void this.#entries.delete(key);
    if (!this.#first.has(key)) this.#first.set(key, text);
    this.#entries.set(key, { key, place: `${cell}`, text, step });
  }

  /**
   * @param {number} frame
   * @param {boolean} hasFailed Whether the step's last subscript crashed the program.
   */
  draw(frame, hasFailed) {
    const { touches } = this.steps[frame];
    const marks = new Map();
    for (const touch of touches.filter((each) => each[0] === this.index)) {
      const mark = hasFailed && touch === touches.at(-1) ? "failed" : touch[3] ? "written" : "read";
      marks.set(`${touch[1]}`, mark);
    }
    const entries = [...this.#entries.values()];
    /** @type {Map<string, Entry[]>} */
    const places = new Map([...this.#cells.keys()].map((place) => [place, []]));
    for (const entry of entries) places.get(entry.place)?.push(entry);
    for (const [place, cell] of this.#cells) {
      const here = places.get(place) ?? [];
      const isFull = this.layout.kind === "table";
      const changed = here.filter(({ key, text }) => !isFull || text !== this.#first.get(key));
      const shown = here.length > MOST_STATES ? changed : here;
      const labels = shown.map(({ key, text }) => this.#label(key, text));
      if (labels.length > MOST_STATES) labels.splice(MOST_STATES - 1, labels.length, "…");
      setText(
        cell,
        this.isQueue ? (labels[0] ?? "") + "+".repeat(+(labels.length > 1)) : labels.join("\n"),
      );
      // With rows that are one shared list, a line changes more cells than it names.
      const isNew = !this.isQueue && changed.some(({ step }) => step === frame);
      const mark = marks.get(place) === "failed" ? "failed" : isNew ? "written" : marks.get(place);
      cell.className = `${changed.length ? "changed" : ""} ${mark ?? ""}`;
    }
    const items = entries.slice(0, MOST_LISTED).map(({ text }) => text.replaceAll(" ", ""));
    if (entries.length > MOST_LISTED) items.push(`and ${entries.length - MOST_LISTED} more`);
    setText(this.#list, items.join(" ") || "empty");
  }

  /**
   * A queue's item is shown by its place in the queue, and a state by its other indices.
   * @param {string} key
   * @param {string} text
   */
  #label(key, text) {
    if (this.isQueue) return `${Number(key) + 1}`;
    const { row, col, kind } = this.layout;
    const state = `${key.split(",").filter((_, slot) => slot !== row && slot !== col)}`;
    if (kind === "set") return state || "✓";
    return `${state && `${state}: `}${SHORT.get(text) ?? text}`;
  }
}

/**
 * Such as `dist[row][col]`.
 * @param {Layout} layout
 * @param {number} depth
 */
function caption({ name, kind, row, col, width }, depth) {
  const slots = Array.from({ length: Math.max(depth, row + 1, col + 1) }, () => "…");
  slots[col] = "col";
  slots[row] = width ? `row × ${width} + col` : "row";
  if (kind === "table") return `${name}[${slots.join("][")}]`;
  return `${kind === "calls" ? `calls of ${name}` : name}: (${slots.join(", ")})`;
}
