// Kept boards in IndexedDB: one record for each tab of each window, so no window overwrites another.

/** @typedef {{tab: string, window: string, time: number, file: string}} Kept At its last edit. */

const STORE = "boards";
// For each tab, the boards of this many windows are kept.
const MOST_WINDOWS = 16;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** @type {IDBDatabase | undefined} */
let database;

function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("gridwalk", 1);
    request.onupgradeneeded = () =>
      request.result
        .createObjectStore(STORE, { keyPath: ["tab", "window"] })
        .createIndex("recent", ["tab", "time"]);
    request.onsuccess = () => {
      database = request.result;
      database.onversionchange = () => database?.close();
      resolve(database);
    };
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(store: IDBObjectStore, tab: string) => Promise<IDBValidKey[]>} */
const oldestFirst = (store, tab) =>
  resultOf(store.index("recent").getAllKeys(IDBKeyRange.bound([tab, 0], [tab, Infinity])));

/**
 * The board of the first of these windows that has one, or else the latest of any.
 * @param {string} tab
 * @param {string[]} windows
 * @returns {Promise<Kept | undefined>}
 */
export async function readBoard(tab, windows) {
  const store = (await open()).transaction(STORE).objectStore(STORE);
  const latest = (await oldestFirst(store, tab)).slice(-1);
  for (const key of [...windows.map((window) => [tab, window]), ...latest]) {
    const record = await resultOf(store.get(key));
    if (record) return record;
  }
}

/**
 * Once the database is open this starts at once, so it may be called as the page closes.
 * @param {Kept} kept
 */
export async function writeBoard(kept) {
  const writing = (database ?? (await open())).transaction(STORE, "readwrite");
  writing.objectStore(STORE).put(kept);
  writing.commit();
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
  const store = (await open()).transaction(STORE, "readwrite").objectStore(STORE);
  for (const key of (await oldestFirst(store, kept.tab)).slice(0, -MOST_WINDOWS)) store.delete(key);
}
