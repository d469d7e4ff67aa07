// What went wrong, and what was done. Neither ever touches the user's board.

import { byId, setText } from "./dom.js";
import { sentence } from "./words.js";

/** @param {unknown} problem An error, or its text. */
export function complain(problem) {
  setText(
    byId("problem-text"),
    sentence(problem instanceof Error ? problem.message : `${problem}`),
  );
  byId("problem").hidden = false;
}

export function withdrawComplaint() {
  byId("problem").hidden = true;
}

let fading = 0;

/** @param {string} text */
export function acknowledge(text) {
  setText(byId("done"), text);
  clearTimeout(fading);
  fading = setTimeout(() => setText(byId("done"), ""), 6000);
}

let working = 0;

/**
 * Runs a user's request, and shows why if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  withdrawComplaint();
  byId("working").dataset.count = `${++working}`;
  try {
    await work();
  } catch (error) {
    complain(error);
  }
  byId("working").dataset.count = `${--working}`;
}
