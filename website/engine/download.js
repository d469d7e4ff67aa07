// Fetches the engine's bundles, from the browser's cache after the first visit.

export class Unfetched extends Error {}

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {{name: string, path: string, bytes: number}} Bundle Its path changes with its content. */

/**
 * @param {(progress: {loaded: number, total: number}) => void} onProgress
 * @returns {Promise<Record<string, Promise<Files>>>} Each is usable as soon as it has come.
 */
export async function downloaded(onProgress) {
  const listing = new URL("bundles.json", import.meta.url);
  // Sites that share a host each have their own. It is missing on plain HTTP.
  const cache = await self.caches
    ?.open(`gridwalk ${new URL("../..", listing)}`)
    .catch(() => undefined);
  /** @type {Bundle[]} */
  const bundles = await fetchKept(
    listing,
    cache,
    () => {},
    (blob) => blob.text().then(JSON.parse),
  );
  const total = bundles.reduce((sum, { bytes }) => sum + bytes, 0);
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    onProgress({ loaded, total });
  };
  const addresses = bundles.map(({ path }) => new URL(path, listing));
  const wanted = [listing, ...addresses].map(String);
  for (const kept of (await cache?.keys()) ?? [])
    if (!wanted.includes(kept.url)) cache?.delete(kept);
  return Object.fromEntries(
    bundles.map(({ name }, index) => [name, fetchKept(addresses[index], cache, count, unbundled)]),
  );
}

/**
 * Only what `unpack` accepts is kept, so a broken download is never a lasting one.
 * @template Content
 * @param {URL} address
 * @param {Cache | undefined} cache
 * @param {(bytes: number) => void} count
 * @param {(blob: Blob) => Promise<Content>} unpack
 */
async function fetchKept(address, cache, count, unpack) {
  const name = address.pathname.split("/").at(-1);
  const kept = await cache?.match(address);
  try {
    const response = kept ?? (await fetch(address, { cache: cache ? "no-store" : "default" }));
    if (!response.ok || !response.body) throw new Unfetched(`${name} gave ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        count(chunk.length);
        stream.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body.pipeThrough(counter)).blob();
    const content = await unpack(blob);
    if (!kept) await cache?.put(address, new Response(blob)).catch(() => {});
    return content;
  } catch (error) {
    if (kept) await cache?.delete(address);
    throw error instanceof Unfetched ? error : new Unfetched(`${name} did not arrive whole`);
  }
}

/**
 * A bundle is gzip, whatever the host does, of a line of JSON that lists the files and then their bytes.
 * @param {Blob} blob
 * @returns {Promise<Files>}
 */
async function unbundled(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(
    sizes.map(([path, size]) => {
      end += size;
      return [path, bytes.subarray(end - size, end)];
    }),
  );
}
