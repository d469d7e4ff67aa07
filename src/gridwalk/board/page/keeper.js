// Keeps every tab's board through a reload, and the address bar as a link to the one on show.

import { fromHash, fromJson, toHash, toJson } from "./link.js";
import { complain } from "./notices.js";

/** @import { Session } from "./session.js" */

const PAUSE_MILLISECONDS = 120;

export class Keeper {
  #timer = 0;
  #changes = 0;
  /** @type {Set<Session>} */ #unpacked = new Set();

  /**
   * @param {Session[]} sessions
   * @param {() => Session} current
   */
  constructor(sessions, current) {
    this.sessions = sessions;
    this.current = current;
    addEventListener("pagehide", () => this.#store());
  }

  /**
   * Puts back what this browser tab last held.
   * @returns {Promise<Session | undefined>} The one on show then, unless the address is a new link.
   */
  async restore() {
    const onShow = read("hash") === location.hash ? read("tab") : null;
    let found;
    for (const session of this.sessions) {
      const { tab } = session;
      const [json, hash] = [read(tab.name), read(`${tab.name}.link`)];
      try {
        session.state = json ? fromJson(tab, json) : (await fromHash([tab], hash ?? "")).state;
        if (tab.name === onShow) found = session;
      } catch {
        // Nothing was kept, so the example stays.
      }
    }
    return found;
  }

  /** Waits for a pause, since packing a large map would make a drag stutter. */
  noteChange() {
    const change = ++this.#changes;
    this.#unpacked.add(this.current());
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      for (const session of this.#unpacked) {
        const { tab, state } = session;
        const hash = await toHash(tab.name, state);
        if (change !== this.#changes) return;
        this.#unpacked.delete(session);
        if (session === this.current()) history.replaceState(null, "", hash);
        // A large map fits in storage only as its compressed link.
        write(tab.name, "");
        if (!write(`${tab.name}.link`, hash) && session !== this.current() && read("tab")) {
          complain(`the ${tab.name} is too large to keep through a reload from another tab`);
        }
      }
      this.#store();
    }, PAUSE_MILLISECONDS);
  }

  /** There is no time to compress when the page is closing, so the latest edits go in as JSON. */
  #store() {
    if (!this.#changes) return;
    write("hash", location.hash);
    write("tab", this.current().tab.name);
    for (const { tab, state } of this.#unpacked) write(tab.name, toJson(state));
  }
}

// Storage may be switched off or full. The link then does its job alone.

/** @param {string} key */
function read(key) {
  try {
    return sessionStorage.getItem(`gridwalk.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function write(key, value) {
  try {
    sessionStorage.removeItem(`gridwalk.${key}`);
    sessionStorage.setItem(`gridwalk.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
