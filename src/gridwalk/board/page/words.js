/** @import { Cell } from "./types.js" */

/** @param {number} number */
export const amount = (number) => number.toLocaleString("en", { maximumFractionDigits: 3 });

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${amount(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Cell} cell */
export const named = ([row, col]) => `(${row}, ${col})`;

/**
 * A message that opens with a file's name keeps its case.
 * @param {string} text
 */
export function sentence(text) {
  const opening = /^\S+\.\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return opening.endsWith(".") ? opening : `${opening}.`;
}
