// Plays a recording of a Python program, which `running/watch/recording.py` writes.

import { element, find, setText } from "../dom.js";
import { Player } from "../drawing/player.js";
import { View } from "./watch-view.js";

/**
 * @import { Cell } from "../types.js"
 * @typedef {{name: string, kind: "table" | "dict" | "set" | "queue" | "calls", row: number,
 *   col: number, top: number, left: number, down: number, width: number}} Layout
 * @typedef {[view: number | null, cell: Cell | null, written: string, isStore: boolean]} Touch
 * @typedef {[view: number, key: string, cell?: Cell | null, text?: string]} Change
 * @typedef {{line: number, values: string, touches: Touch[], changes: Change[]}} Step
 * @typedef {{source: string, board: string[][], views: Layout[], isSure: boolean, steps: Step[],
 *   isCut: boolean, ending: "finished" | "stopped" | "crashed", crash: string,
 *   isBadIndex: boolean}} Recording
 */

export class Watch {
  /** @type {Player | null} */ #player = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  clear() {
    this.#player?.load(null, 0, 1);
    this.#player = null;
    this.root.replaceChildren();
  }

  /** @param {Recording | null} recording */
  show(recording) {
    this.clear();
    if (!recording?.steps.length) {
      return setText(this.root, "gridwalk could not record this program.");
    }
    this.root.append(document.importNode(find("#watch", HTMLTemplateElement).content, true));
    const part = (/** @type {string} */ name) => find(`#watch-${name}`, HTMLElement, this.root);
    const { steps } = recording;
    const views = recording.views.map((_, index) => new View(recording, index));
    const lines = recording.source
      .trimEnd()
      .split(/\r\n?|\n/)
      .map((line) => element("li", line));
    part("source").append(...lines);
    part("views").append(...views.map((view) => view.figure));
    part("key").hidden = !views.length;
    setText(part("note"), note(recording));

    let applied = 0;
    const player = new Player(() => {
      const { frame } = player;
      if (frame < applied) {
        for (const view of views) view.reset();
        applied = 0;
      }
      for (; applied <= frame; applied++) {
        for (const change of steps[applied].changes) views[change[0]].apply(change, applied);
      }
      const hasCrashed = recording.ending === "crashed" && frame === steps.length - 1;
      for (const view of views) view.draw(frame, hasCrashed && recording.isBadIndex);
      markLine(part("source"), lines[steps[frame].line - 1]);
      this.root.classList.toggle("watch-crashed", hasCrashed);
      // A screen reader could not keep up with playing.
      part("step").ariaLive = part("play").textContent === "Play" ? "polite" : "off";
      setText(part("step"), told(recording, frame));
    }, "watch-");
    this.#player = player;
    player.load(recording, steps.length, 1);
  }
}

/**
 * Scrolls the source alone, since `scrollIntoView` would move the page too.
 * @param {HTMLElement} source
 * @param {HTMLElement} line
 */
function markLine(source, line) {
  source.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "step");
  const above = line.offsetTop - source.scrollTop;
  if (above < 0 || above + line.offsetHeight > source.clientHeight) {
    source.scrollTop = line.offsetTop - source.clientHeight / 2;
  }
}

/** @param {Recording} recording */
function note({ views, isSure, isCut, steps }) {
  const doubt = views.length
    ? "The board's cells do not settle how your tables lie on it, so trust the indices at their sides."
    : "gridwalk did not find this board among your variables, so it shows only the lines.";
  const cut = `The run is long, so this is its first ${steps.length - 1} steps and then its last.`;
  return [!isSure && doubt, isCut && cut].filter(Boolean).join(" ");
}

/**
 * @param {Recording} recording
 * @param {number} frame
 */
function told({ steps, ending, crash, isBadIndex }, frame) {
  const { line, values, touches } = steps[frame];
  const isLast = frame === steps.length - 1;
  const hasFailed = isLast && isBadIndex;
  const used = (/** @type {boolean} */ isStore) => {
    const done = touches.slice(0, hasFailed ? -1 : undefined).filter((each) => each[3] === isStore);
    const names = [...new Set(done.map((each) => each[2]))].join(", ");
    return names && `It ${isStore ? "writes" : "reads"} ${names}.`;
  };
  const endings = {
    finished: "The program has finished.",
    stopped: "The program was still running, and was stopped here.",
    crashed: `It crashed here. ${crash}`,
  };
  return [
    `Line ${line}${values && `: ${values}`}.`,
    isLast && endings[ending],
    hasFailed && `(there is no ${touches.at(-1)?.[2]}).`,
    used(false),
    used(true),
  ]
    .filter(Boolean)
    .join(" ");
}
