// Judge input, map files and links, into the page and out of it.

import { ask, ServerStopped } from "./api.js";
import { byId, find, setText } from "./dom.js";
import { isTyping } from "./keyboard.js";
import { toHash } from "./link.js";
import { acknowledge, attempt, complain } from "./notices.js";
import { fromMap } from "./tabs/maze.js";
import { sentence } from "./words.js";

/** @import { Session } from "./session.js" */

const dialog = find("#dialog", HTMLDialogElement);
const textBox = find("#dialog-text", HTMLTextAreaElement);

/**
 * @param {() => Session} current
 * @param {(state: object) => void} showMaze
 */
export function watchTransfers(current, showMaze) {
  let latest = 0;

  /** @param {Blob} data The tab's own judge input, or else a map. */
  async function load(data) {
    const [session, turn] = [current(), ++latest];
    const mayBeMap = session.tab.name === "maze" || data instanceof File;
    /** @type {(reply: any) => void} */
    let show = (judged) => session.edit(session.tab.fromCase(session.state, judged));
    const reply = await ask(`read/${session.tab.name}`, data).catch(async (notJudgeInput) => {
      if (!mayBeMap || notJudgeInput instanceof ServerStopped) throw notJudgeInput;
      show = (map) => showMaze(fromMap(map));
      return ask(`map?${mapOptions(data)}`, data).catch((notMap) => {
        throw session.tab.name === "maze" ? notMap : notJudgeInput;
      });
    });
    if (turn !== latest) return;
    show(reply);
    if (reply.warnings.length) complain(`Opened, with a warning: ${reply.warnings.join("; ")}`);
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

/** @param {Blob} data */
const mapOptions = (data) =>
  new URLSearchParams({
    label: data instanceof File ? data.name : "",
    wall: find("#file-wall", HTMLInputElement).value,
    invert: `${find("#file-invert", HTMLInputElement).checked}`,
  });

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
