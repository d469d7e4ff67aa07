// The page's only way to the engine.

import { unpackFlags } from "./bytes.js";
import { MAX_BODY_BYTES } from "./limits.js";

export class ServerStopped extends Error {
  constructor() {
    super("The gridwalk server has stopped. Your board is safe: run “gridwalk board” again");
  }
}

export class Refusal extends Error {
  /**
   * @param {string} cause
   * @param {string[]} options Those that its advice names.
   */
  constructor(cause, options) {
    super(cause);
    this.options = options;
  }
}

/**
 * Throws the server's own words if it refuses.
 * @param {string} route
 * @param {Blob | object} [body] A file's bytes, or JSON. Without one, the request is a GET.
 * @returns {Promise<any>}
 */
export async function ask(route, body) {
  /** @type {RequestInit} */
  let request = {};
  if (body instanceof Blob) {
    if (body.size > MAX_BODY_BYTES) throw new Error("the board opens files of up to 64 MB");
    request = { method: "POST", body };
  } else if (body) {
    const headers = { "Content-Type": "application/json" };
    request = { method: "POST", headers, body: JSON.stringify(body) };
  }
  const response = await fetch(`api/${route}`, request).catch(() => {
    throw new ServerStopped();
  });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && reply !== undefined) return reply;
  throw new Refusal(reply?.error ?? `the server answered ${response.status}`, reply?.options ?? []);
}

/**
 * A board of walls in one of the server's patterns.
 * @param {{rows: number, cols: number}} size
 * @param {string} kind
 */
export async function generated({ rows, cols }, kind) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const { walls } = await ask("generate", { rows, cols, kind, seed });
  return { rows, cols, walls: unpackFlags(walls, rows * cols) };
}
