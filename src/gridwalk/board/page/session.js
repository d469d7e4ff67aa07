import { ask, ServerStopped } from "./api.js";
import { complain, withdrawComplaint } from "./notices.js";

/** @import { AnyTab } from "./types.js" */

const MOST_UNDO_STEPS = 200;
const MOST_UNDO_CELLS = 2 ** 27;
// Two, so that one slow reply does not hold up the next question.
const MOST_IN_FLIGHT = 2;
const RETRY_MILLISECONDS = 1500;

/** One tab's board, its history, and the engine's latest answer. */
export class Session {
  /** @type {any} */ answer = null;
  /** @type {any[]} */ #past = [];
  /** @type {any[]} */ #future = [];
  /** @type {unknown} */ #gesture = null;
  #question = "";
  // Questions are numbered. A reply counts only if it is newer than the one on show.
  #latest = 0;
  #sent = 0;
  #shown = 0;
  #inFlight = 0;
  #serverWasStopped = false;

  /**
   * @param {AnyTab} tab
   * @param {(session: Session) => void} onChange
   */
  constructor(tab, onChange) {
    this.tab = tab;
    this.state = tab.example;
    this.onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isWaiting() {
    return this.#shown < this.#latest;
  }

  /**
   * @param {any} state
   * @param {unknown} [gesture] Edits in a row with the same gesture undo as one.
   */
  edit(state, gesture = null) {
    if (state === this.state) return;
    if (gesture === null || gesture !== this.#gesture) {
      const [rows, cols] = this.tab.shape(state);
      const room = Math.max(4, Math.min(MOST_UNDO_STEPS, MOST_UNDO_CELLS / (rows * cols)));
      this.#past = [...this.#past, this.state].slice(-room);
    }
    this.#future = [];
    this.#show(state);
    this.#gesture = gesture;
  }

  /** @param {unknown} gesture If it made the latest edit, that is dropped without trace. */
  cancel(gesture) {
    if (gesture === this.#gesture) this.#show(this.#past.pop());
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.state);
    this.#show(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.state);
    this.#show(this.#future.pop());
  }

  /** Asks about the board, if that has not been done. */
  refresh() {
    this.#show(this.state);
  }

  /** @param {any} state */
  #show(state) {
    const isResized = `${this.tab.shape(state)}` !== `${this.tab.shape(this.state)}`;
    const question = JSON.stringify(this.tab.question(state));
    this.state = state;
    this.#gesture = null;
    if (question !== this.#question) {
      this.#question = question;
      this.#latest++;
      // The last answer otherwise stays up until the next arrives, so a drag does not flicker.
      if (isResized || question === "null") {
        this.answer = null;
        this.#shown = this.#latest - (question === "null" ? 0 : 1);
      }
      this.#send();
    }
    this.onChange(this);
  }

  async #send() {
    if (!this.isWaiting || this.#sent === this.#latest || this.#inFlight >= MOST_IN_FLIGHT) return;
    const number = this.#latest;
    this.#sent = number;
    this.#inFlight++;
    let answer = null;
    try {
      answer = await ask(this.tab.name, this.tab.question(this.state) ?? {});
      if (this.#serverWasStopped) withdrawComplaint();
      this.#serverWasStopped = false;
    } catch (error) {
      if (number === this.#latest) this.#fail(error);
    }
    this.#inFlight--;
    if (number > this.#shown) {
      this.#shown = number;
      this.answer = answer;
      this.onChange(this);
    }
    this.#send();
  }

  /** @param {unknown} error */
  #fail(error) {
    complain(error);
    this.#question = "";
    this.#serverWasStopped = error instanceof ServerStopped;
    const failed = this.#latest;
    if (this.#serverWasStopped) {
      setTimeout(() => failed === this.#latest && this.refresh(), RETRY_MILLISECONDS);
    }
  }
}
