// Judge input, map files and links, into the page and out of it.

import { ask, Refusal, ServerStopped } from "./api.js";
import { byId, find, setText } from "./dom.js";
import { isTyping } from "./keyboard.js";
import { toHash } from "./link.js";
import { acknowledge, attempt, complain } from "./notices.js";
import { fromMap, maze } from "./tabs/maze.js";
import { sentence } from "./words.js";

/** @import { Session } from "./session.js" */
/** @import { AnyTab } from "./types.js" */

const dialog = find("#dialog", HTMLDialogElement);
const textBox = find("#dialog-text", HTMLTextAreaElement);

/**
 * @param {() => Session} current
 * @param {AnyTab[]} tabs
 * @param {(tab: AnyTab, state: object) => void} open
 */
export function watchTransfers(current, tabs, open) {
  let latest = 0;

  /** @param {Blob} data The tab's own judge input. A file may also be a map, or another tab's. */
  async function load(data) {
    const [{ tab: own, state }, turn] = [current(), ++latest];
    const readers = [() => readCase(own, state, data)];
    if (own === maze || data instanceof File) readers.push(() => readMap(data));
    for (const tab of data instanceof File ? tabs : []) {
      if (tab !== own && tab !== maze) readers.push(() => readCase(tab, tab.example, data));
    }
    const refusals = [];
    for (const read of readers) {
      try {
        const found = await read();
        if (turn !== latest) return;
        open(found.tab, found.state);
        if (found.warnings.length) complain(`Opened, with a warning: ${found.warnings.join("; ")}`);
        return;
      } catch (error) {
        if (error instanceof ServerStopped) throw error;
        refusals.push(error);
      }
    }
    throw refusals[own === maze ? 1 : 0];
  }

  byId("paste").onclick = () => openDialog(`Paste ${current().tab.name} input`, "", true);
  byId("dialog-close").onclick = () => dialog.close();
  byId("dialog-load").onclick = () =>
    load(new Blob([textBox.value])).then(
      () => dialog.close(),
      (error) => setText(byId("dialog-problem"), sentence(error.message)),
    );
  document.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (!data || isTyping(event)) return;
    attempt(() => load(data.files[0] ?? new Blob([data.getData("text")])));
  });

  const picker = find("#file", HTMLInputElement);
  byId("open").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) await attempt(() => load(file));
    picker.value = "";
  };
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(() => load(file));
  });

  byId("copy-input").onclick = () =>
    attempt(async () => {
      const { tab, state } = current();
      await copy("judge input", (await ask(`write/${tab.name}`, tab.toCase(state))).text);
    });
  byId("copy-link").onclick = () =>
    attempt(async () => {
      const { tab, state } = current();
      await copy("link", new URL(await toHash(tab.name, state), location.href).href);
    });
}

/**
 * @param {AnyTab} tab
 * @param {object} state
 * @param {Blob} data
 */
async function readCase(tab, state, data) {
  const judged = await ask(`read/${tab.name}`, data);
  return { tab, state: tab.fromCase(state, judged), warnings: judged.warnings };
}

/** @param {Blob} data */
async function readMap(data) {
  const wall = find("#file-wall", HTMLInputElement);
  const options = new URLSearchParams({
    label: data instanceof File ? data.name : "",
    wall: wall.value,
    invert: `${find("#file-invert", HTMLInputElement).checked}`,
  });
  const map = await ask(`map?${options}`, data).catch((error) => {
    if (error instanceof Refusal && error.options.includes("wall")) {
      wall.closest("details")?.setAttribute("open", "");
    }
    throw error;
  });
  return { tab: maze, state: fromMap(map), warnings: map.warnings };
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    acknowledge(`Copied the ${what}.`);
  } catch {
    openDialog(`Copy the ${what}`, text, false);
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {boolean} loads
 */
function openDialog(title, text, loads) {
  setText(byId("dialog-title"), title);
  setText(byId("dialog-problem"), "");
  byId("dialog-load").hidden = !loads;
  textBox.value = text;
  dialog.showModal();
  textBox.select();
}
