// A board as a link. docs/board-api.md specifies it, and version 1 must open in every release.

import { MAX_BODY_BYTES } from "../requests/limits.js";
import { fromFields, toFields } from "./board-file.js";
import { fromBase64, toBase64 } from "./bytes.js";

/** @import { AnyTab } from "../types.js" */

const VERSION = 1;
// Firefox opens no longer address. Chromium stops at twice this.
export const LONGEST_LINK = 2 ** 20;

/** @param {string} hash */
export const isLink = (hash) => /^#v\d/.test(hash);

/** @param {string} text The hash of the first link in it, if there is one. */
export const linkIn = (text) => /#v\d+\.[a-z]{4,}\.[\w-]*/.exec(text)?.[0];

/** @param {string} hash A link's, even a damaged one's, or just a tab's name. */
export const tabNameIn = (hash) => (isLink(hash) ? hash.split(".")[1] : hash.slice(1));

/**
 * @param {AnyTab} tab
 * @param {object} state
 */
export async function toHash(tab, state) {
  const json = new Blob([JSON.stringify(toFields(tab, state))]);
  const stream = json.stream().pipeThrough(new CompressionStream("deflate"));
  const text = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return `#v${VERSION}.${tab.name}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {AnyTab[]} tabs
 * @param {string} hash
 */
export async function fromHash(tabs, hash) {
  // A mail program may take the sentence's full stop for part of the link.
  const [, version, name, text] = /^#v(\d+)\.(\w+)\.([\w-]*)/.exec(hash) ?? [];
  if (Number(version) > VERSION) throw new Error("this link is from a newer gridwalk");
  try {
    const tab = tabs.find((each) => each.name === name);
    if (!tab) throw new Error("no such tab");
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    return { tab, state: fromFields(tab, JSON.parse(await inflate(bytes))) };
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
