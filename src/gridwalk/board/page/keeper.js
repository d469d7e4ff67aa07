// Keeps every tab's board through a reload, and the address bar as a link to the one on show.

import { fromJson, toHash, toJson } from "./link.js";

/** @import { Session } from "./session.js" */

const PAUSE_MILLISECONDS = 120;

export class Keeper {
  #timer = 0;
  #writes = 0;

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
   * @returns {Session | undefined} The one that was on show, unless the address is a new link.
   */
  restore() {
    for (const session of this.sessions) {
      const json = read(session.tab.name);
      try {
        if (json) session.state = fromJson(session.tab, json);
      } catch {
        // The example stays. The link in the address bar may still open.
      }
    }
    const name = read("hash") === location.hash ? read("tab") : null;
    return name && read(name) ? this.sessions.find(({ tab }) => tab.name === name) : undefined;
  }

  /** Waits for a pause, since packing a large map would make a drag stutter. */
  noteChange() {
    const write = ++this.#writes;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const { tab, state } = this.current();
      const hash = await toHash(tab.name, state);
      if (write !== this.#writes) return;
      history.replaceState(null, "", hash);
      this.#store();
    }, PAUSE_MILLISECONDS);
  }

  #store() {
    if (!this.#writes) return;
    write("hash", location.hash);
    write("tab", this.current().tab.name);
    for (const { tab, state } of this.sessions) write(tab.name, toJson(state));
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
  } catch {
    // See above.
  }
}
