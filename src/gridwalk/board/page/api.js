// The page's only way to the engine.

const MOST_BYTES = 2 ** 26;

export class ServerStopped extends Error {
  constructor() {
    super("The gridwalk server has stopped. Your board is safe: run “gridwalk board” again");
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
    if (body.size > MOST_BYTES) throw new Error("the board opens files of up to 64 MB");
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
  throw new Error(reply?.error ?? `the server answered ${response.status}`);
}
