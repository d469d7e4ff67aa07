// Runs the board's Python under Pyodide. The page's worker-engine.js is the other end.

import { downloaded, Unfetched } from "./download.js";
import { pixelsOf } from "./pictures.js";
import { startPython } from "./python.js";

// As in entry.py.
const UNDECODED = 415;

/** @param {unknown} error */
function report(error) {
  const cause = (error instanceof Error ? error.message : `${error}`).trim().split("\n").at(-1);
  postMessage(error instanceof Unfetched ? { unfetched: cause } : { broken: cause || "no cause" });
}

async function serve() {
  const answer = await startPython(await downloaded((progress) => postMessage({ progress })));

  /** @type {(route: string, body?: Blob | string) => Promise<{status: number, text: string}>} */
  async function reply(route, body = "") {
    const blob = new Blob([body]);
    const bytes =
      typeof body === "string"
        ? new TextEncoder().encode(body)
        : new Uint8Array(await blob.arrayBuffer());
    const first = answer(route, bytes);
    const pixels = first.status === UNDECODED && (await pixelsOf(blob));
    if (!pixels) return first;
    if (typeof pixels === "string") return { status: 400, text: JSON.stringify({ error: pixels }) };
    return answer(`${route}&width=${pixels.width}`, new Uint8Array(pixels.data.buffer));
  }

  self.onmessage = ({ data }) =>
    reply(data.route, data.body).then((reply) => postMessage({ reply }), report);
  postMessage({ isReady: true });
}

serve().catch(report);
