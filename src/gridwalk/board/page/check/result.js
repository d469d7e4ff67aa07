// Runs a check, and shows its verdict and its case. The case can be edited and run again.

import { setText } from "../dom.js";
import { copy } from "../files/sharing.js";
import { ask, askToRun } from "../requests/api.js";
import { sentence } from "../words.js";
import { CaseBoard } from "./case-board.js";
import { LANGUAGES } from "./languages.js";
import { figure, input, part } from "./parts.js";
import { Watch } from "./watch.js";

/** @import { Case } from "./case-board.js" */
/** @typedef {{problem: string, source: string, suffix: string}} Order */
/**
 * @typedef {{verdict?: string, headline: string, lines?: string[], outputs?: string[][],
 *   remarks?: string[]}} Outcome
 */

// In characters. A text box with more would make the page crawl.
const LONGEST_EDITED = 100_000;
const USUAL_MILLISECONDS = 10_000;

export class Result {
  #board = new CaseBoard((cell, value) => this.#edit({ cell, value }));
  #watch = new Watch(part("watching"));
  #control = new AbortController();
  #edits = Promise.resolve();
  #input = "";
  #began = 0;
  // The program that the diagnosis is about.
  #diagnosed = "";

  /** @param {() => Order} order What the form holds now. */
  constructor(order) {
    this.order = order;
    part("stop").onclick = () => {
      this.#interrupt();
      this.#say({ headline: "Stopped", lines: ["there is no verdict"] });
    };
    part("again").onclick = () => this.#edits.then(() => this.run("rerun"));
    part("watch").onclick = () => this.#edits.then(() => this.run("watch"));
    part("copy").onclick = () => this.#edits.then(() => copy("input", this.#input));
    input.oninput = () => {
      this.#input = input.value;
      this.#edit({});
    };
  }

  clear() {
    this.#interrupt();
    this.#showCase();
    [this.#diagnosed, part("diagnosis").hidden] = ["", true];
    const lines = [
      "press Check. If your program fails, a small board that breaks it is drawn here",
    ];
    this.#say({ headline: "No check yet", lines });
  }

  /** @param {unknown} error */
  refuse(error) {
    this.#say({
      headline: "Not checked",
      lines: [error instanceof Error ? error.message : `${error}`],
    });
    this.#reveal();
  }

  /** @param {"search" | "fixed" | "rerun" | "watch"} action */
  async run(action) {
    const [order, opener] = [this.order(), document.activeElement];
    const isSearch = action === "search" || action === "fixed";
    if (isSearch) this.clear();
    const signal = this.#interrupt();
    this.#began = performance.now();
    if (!order.source.trim()) return this.refuse("paste your program first");
    if (action !== "watch") this.#say({ headline: "Checking…" });
    this.#showProgress(action === "watch" ? "Recording" : "Starting");
    this.#reveal();
    try {
      const asked = { ...order, action, input: this.#input };
      const reply = await askToRun(asked, signal, (words) => this.#showProgress(words));
      if (action === "watch") return this.#showRecording(reply.recording);
      if (reply.verdict === "CE") reply.lines.push(`it was read as ${LANGUAGES[order.suffix]}`);
      this.#say(reply);
      if (reply.case) this.#showCase(reply.case);
      if (reply.diagnosis) {
        this.#diagnosed = order.source;
        setText(part("diagnosis"), `Likely mistake: your program ${reply.diagnosis}.`);
      }
      part("diagnosis").hidden = this.#diagnosed !== order.source;
      this.#reveal();
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    } finally {
      // Stop has gone, and would take the keyboard's place with it.
      const isLost = [part("stop"), document.body].some((each) => each === document.activeElement);
      if (isLost && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    }
  }

  /** Drops the check that is running, if any, and gives the signal for the next. */
  #interrupt() {
    this.#control.abort();
    this.#control = new AbortController();
    return this.#control.signal;
  }

  /** @param {object} change Clicks wait their turn, since each is made to the last one's board. */
  #edit(change) {
    this.#interrupt();
    const { problem } = this.order();
    this.#edits = this.#edits.then(async () => {
      const before = this.#input;
      const isCurrent = () => before === this.#input && problem === this.order().problem;
      try {
        const reply = await ask("case", { problem, input: before, ...change });
        if (!isCurrent()) return;
        // What is being typed is not tidied under the user's fingers.
        this.#showCase("cell" in change ? reply : { ...reply, input: before });
        const line = reply.rule
          ? `the judge would never give this input: ${reply.rule}`
          : "press “Run both again”";
        this.#say({ headline: "Edited", lines: [line], outputs: reply.outputs });
      } catch (error) {
        if (isCurrent() && error instanceof Error)
          this.#say({ headline: "Not a valid input", lines: [error.message] });
      }
    });
  }

  /** @param {Outcome} outcome */
  #say({ verdict = "", headline, lines = [], outputs = [], remarks = [] }) {
    this.#showProgress("");
    this.#watch.clear();
    part("result").dataset.verdict = verdict;
    setText(part("verdict"), headline);
    setText(part("lines"), lines.map(sentence).join(" "));
    setText(part("remarks"), remarks.map(sentence).join(" "));
    part("outputs").replaceChildren(...outputs.map(figure));
  }

  /** @param {Case} [shown] */
  #showCase(shown) {
    this.#input = shown?.input ?? "";
    input.readOnly = this.#input.length > LONGEST_EDITED;
    const text = input.readOnly
      ? "It is too large to show. Copy input has all of it."
      : this.#input;
    if (input.value !== text) input.value = text;
    input.rows = Math.min(text.trimEnd().split("\n").length + 1, 12);
    part("given").hidden = part("actions").hidden = !shown;
    part("watch").hidden = this.order().suffix !== ".py" || !shown?.values;
    this.#board.show(shown ?? { input: "" });
  }

  /** @param {any} recording */
  #showRecording(recording) {
    this.#showProgress("");
    this.#watch.show(recording);
    part("watching").scrollIntoView({ block: "start" });
  }

  /** @param {string} words Empty once the work is over. */
  #showProgress(words) {
    part("progress").hidden = part("stop").hidden = !words;
    setText(part("doing"), words);
    // Nobody knows how long a check takes, and a bar with no value is slow to animate.
    const share = 1 - Math.exp((this.#began - performance.now()) / USUAL_MILLISECONDS);
    part("bar").setAttribute("value", `${share}`);
  }

  #reveal() {
    part("result").scrollIntoView({ block: "nearest" });
    part("verdict").scrollIntoView({ block: "nearest" });
  }
}
