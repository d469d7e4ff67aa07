// Undo and redo. Only edits are steps: a change of view, such as showing the route, is none.

/** @import { AnyTab } from "./types.js" */
/** @typedef {{state: any, views: string[]}} Step `views` are those that the edit itself changed. */

const MOST_STEPS = 200;
const MOST_CELLS = 2 ** 27;

export class History {
  /** @type {Step[]} */ past = [];
  /** @type {Step[]} */ future = [];
  /** @type {unknown} */ #gesture = null;

  /** @param {AnyTab} tab */
  constructor(tab) {
    this.tab = tab;
    this.views = tab.views ?? [];
  }

  /**
   * @param {any} before
   * @param {any} after
   * @param {unknown} gesture Edits in a row with the same one, if it is not null, are one step.
   */
  record(before, after, gesture) {
    const changed = Object.keys(this.tab.example).filter(
      (name) => !isEqual(before[name], after[name]),
    );
    const views = changed.filter((name) => this.views.includes(name));
    if (views.length === changed.length) return;
    if (gesture === null || gesture !== this.#gesture) {
      const [rows, cols] = this.tab.shape(after);
      const room = Math.max(4, Math.min(MOST_STEPS, MOST_CELLS / (rows * cols)));
      this.past = [...this.past, { state: before, views }].slice(-room);
    }
    this.future = [];
    this.#gesture = gesture;
  }

  /** @param {any} state */
  undo(state) {
    return this.#move(state, this.past, this.future);
  }

  /** @param {any} state */
  redo(state) {
    return this.#move(state, this.future, this.past);
  }

  /** @type {(state: any, from: Step[], to: Step[]) => any} */
  #move(state, from, to) {
    const step = from.pop();
    if (!step) return state;
    this.#gesture = null;
    to.push({ state, views: step.views });
    const kept = this.views.filter((name) => !step.views.includes(name));
    return { ...step.state, ...Object.fromEntries(kept.map((name) => [name, state[name]])) };
  }
}

/** @type {(a: any, b: any) => boolean} Of two values of a field, which may be flat arrays. */
function isEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
