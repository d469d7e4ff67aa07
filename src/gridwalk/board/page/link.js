// A board as text. docs/board.md specifies the link, and version 1 must open in every release.

import { fromBase64, pack, toBase64, unpackFlags, unpackFloats } from "./bytes.js";
import { MAX_BODY_BYTES } from "./limits.js";

/** @import { AnyTab } from "./types.js" */

const VERSION = 1;

/** @param {object} state */
export const toJson = (state) =>
  JSON.stringify(state, (_, value) =>
    value instanceof Uint8Array || value instanceof Float64Array ? pack(value) : value,
  );

/**
 * A field that the text lacks takes the example's value, so later releases can add fields.
 * @param {AnyTab} tab
 * @param {string} json
 */
export function fromJson(tab, json) {
  const saved = JSON.parse(json);
  const state = { ...tab.example };
  for (const [name, usual] of Object.entries(tab.example)) {
    const value = saved[name];
    if (value === undefined) continue;
    if (name === "walls") state.walls = unpackFlags(value, state.rows * state.cols);
    else if (name === "cost") state.cost = value === null ? null : unpackFloats(value);
    else if (typeof value === typeof usual) state[name] = value;
    else throw new Error(`${name} has the wrong type`);
  }
  if (!tab.isSound(state)) throw new Error("the board is not valid");
  return state;
}

/**
 * @param {string} tabName
 * @param {object} state
 */
export async function toHash(tabName, state) {
  const stream = new Blob([toJson(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return `#v${VERSION}.${tabName}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {AnyTab[]} tabs
 * @param {string} hash
 */
export async function fromHash(tabs, hash) {
  const [, version, name, text] = /^#v(\d+)\.(\w+)\.(.*)$/.exec(hash) ?? [];
  if (Number(version) > VERSION) throw new Error("this link is from a newer gridwalk");
  try {
    const tab = tabs.find((each) => each.name === name);
    if (!tab) throw new Error("no such tab");
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    return { tab, state: fromJson(tab, await inflate(bytes)) };
  } catch {
    throw new Error("this link is damaged or cut short, so it was not opened");
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflate(bytes) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) stream.error(new Error("too large"));
      else stream.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).text();
}
