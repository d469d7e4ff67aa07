// A board as JSON, for a file, the browser's database and a link's inside. docs/board-api.md
// specifies it, and version 1 must open in every release.

import { pack, unpackFlags, unpackFloats } from "./bytes.js";

/** @import { AnyTab } from "../types.js" */

const FORMAT = "gridwalk board";
const VERSION = 1;
// The fields that hold a bit for each cell.
const FLAGS = ["walls", "otherGoals", "zone", "outside"];

/** @type {(tab: AnyTab, state: any) => object} */
export const toFields = (tab, state) =>
  Object.fromEntries(
    Object.keys(tab.example).map((name) => {
      const value = state[name];
      const isCells = value instanceof Uint8Array || value instanceof Float64Array;
      return [name, isCells ? pack(value) : value];
    }),
  );

/**
 * A field that is lacking takes the example's value, so later releases can add fields.
 * @param {AnyTab} tab
 * @param {any} saved
 */
export function fromFields(tab, saved) {
  const state = { ...tab.example };
  for (const [name, usual] of Object.entries(tab.example)) {
    const value = saved[name];
    if (value === undefined || value === usual) continue;
    if (FLAGS.includes(name)) state[name] = unpackFlags(value, state.rows * state.cols);
    else if (name === "cost") state.cost = unpackFloats(value);
    else if (typeof value === typeof usual) state[name] = value;
    else throw new Error(`${name} has the wrong type`);
  }
  if (!tab.isSound(state)) throw new Error("the board is not valid");
  return state;
}

/** @type {(tab: AnyTab, state: object) => string} */
export const toBoardFile = (tab, state) =>
  JSON.stringify({ format: FORMAT, version: VERSION, tab: tab.name, board: toFields(tab, state) });

/** @param {string} text */
export const isBoardFile = (text) => /^\s*\{/.test(text) && text.includes(`"${FORMAT}"`);

/**
 * @param {AnyTab[]} tabs
 * @param {string} text
 */
export function fromBoardFile(tabs, text) {
  let saved;
  try {
    saved = JSON.parse(text);
    const { version, tab: name, board } = saved;
    const tab = tabs.find((each) => each.name === name);
    if (tab && version === VERSION && typeof board === "object") {
      return { tab, state: fromFields(tab, board) };
    }
  } catch {
    // Whatever the error, the user is told the same.
  }
  if (saved?.version > VERSION) throw new Error("this board file is from a newer gridwalk");
  throw new Error("this board file is damaged or cut short, so it was not opened");
}
