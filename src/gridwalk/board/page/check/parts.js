// The tab's elements, which are in index.html.

import { byId, element, find } from "../dom.js";

/** @param {string} name */
export const part = (name) => byId(`check-${name}`);

export const search = find("#check-search", HTMLInputElement);
export const source = find("#check-source", HTMLTextAreaElement);
export const language = find("#check-language", HTMLSelectElement);
export const input = find("#check-input", HTMLTextAreaElement);

/** @type {(titled: string[]) => HTMLElement} A title, and text that keeps its lines. */
export const figure = ([title, text]) =>
  element(
    "figure",
    element("figcaption", title),
    Object.assign(element("pre", text), { tabIndex: 0 }),
  );
