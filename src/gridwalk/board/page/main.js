// Wires the page together. One session a tab holds the state; everything else shows or edits it.

import { followCheck } from "./check/tab.js";
import { byId, find, setText, showTab } from "./dom.js";
import { Player } from "./drawing/player.js";
import { box } from "./drawing/shapes.js";
import { Stage } from "./drawing/stage.js";
import { asPng, asSvg, download } from "./files/export.js";
import { fromHash, isLink, tabNameIn } from "./files/link.js";
import { fromJudgesInput, noteOn, watchOpening } from "./files/opening.js";
import { watchSharing } from "./files/sharing.js";
import { finishTyping, formOf, showControls, showOffer, watchControls } from "./input/controls.js";
import { speakCursor, watchKeyboard } from "./input/keyboard.js";
import { watchPointer } from "./input/pointer.js";
import { attempt, complain, showFailure, showNote, withdrawComplaint } from "./notices.js";
import { abandonAll, ask, hasServer } from "./requests/api.js";
import { Abandoned, Refusal } from "./requests/refusals.js";
import { Session } from "./state/session.js";
import { Keeper } from "./storage/keeper.js";
import { watchMyBoards } from "./storage/my-boards.js";
import { replaceAddress } from "./storage/window-storage.js";
import { city } from "./tabs/city.js";
import { coin } from "./tabs/coin.js";
import { knight } from "./tabs/knight.js";
import { maze } from "./tabs/maze.js";
import { fromMap } from "./tabs/maze-files.js";
import { pyramid } from "./tabs/pyramid.js";
import { sentence } from "./words.js";

/** @import { AnyTab, Found, Note, Pen } from "./types.js" */

/** @type {AnyTab[]} */
const tabs = [maze, knight, coin, city, pyramid];
const sessions = tabs.map(
  (tab) =>
    new Session(tab, (changed) => {
      if (changed === shown) render();
      keeper.noteChange();
    }),
);
let shown = sessions[0];
const current = () => shown;

const stage = new Stage(find("#board", HTMLCanvasElement), (pen) => {
  shown.edit(shown.tab.look?.(shown.state, pen) ?? shown.state);
  draw(pen);
});
const player = new Player(() => {
  byId("position").ariaValueText = frameInWords();
  stage.redraw();
});
const keeper = new Keeper(sessions);

/** @param {Pen} pen */
function draw(pen) {
  const { tab, state, answer } = shown;
  pen.polygon(box([0, 0], tab.shape(state)), "paper");
  tab.draw(pen, state, answer, player.frame);
}

/** @returns {string} */
const frameInWords = () =>
  (shown.answer && shown.tab.describeFrame?.(shown.answer, player.frame)) ?? "";

/** @type {(session: Session) => [string, string] | null} Null while the last may stay a moment. */
function summaryOf({ tab, state, answer, failure, isWaiting }) {
  if (failure) return [failure instanceof Abandoned ? "Stopped" : "No answer", ""];
  if (!isWaiting) return tab.summary(state, answer);
  return answer ? null : ["Working…", ""];
}

function render() {
  const { tab, state, answer, failure, history } = shown;
  byId("result").ariaBusy = `${shown.isWaiting && !failure}`;
  const summary = summaryOf(shown);
  if (summary) {
    setText(byId("headline"), summary[0]);
    setText(byId("detail"), summary[1]);
  }
  showOffer(shown);
  const askAgain = { label: "Ask again", accept: () => shown.askAgain() };
  const offer = failure instanceof Refusal ? undefined : askAgain;
  showFailure(failure && { text: sentence(failure.message), offer });
  showNote(shown.note);
  byId("undo").toggleAttribute("disabled", !history.past.length);
  byId("redo").toggleAttribute("disabled", !history.future.length);
  showControls(shown);
  player.load(answer, (answer && tab.frames?.(answer)) ?? 0, tab.firstFrame ?? 1);
  stage.show(tab.shape(state));
  speakCursor(stage, shown);
}

/** @param {Session} session */
function select(session) {
  showTab(session.tab.name);
  if (session !== shown) shown.rest();
  shown = session;
  for (const each of sessions) formOf(each).hidden = each !== session;
  byId("panel").setAttribute("aria-labelledby", tabButton(session).id);
  replaceAddress(`#${session.tab.name}`);
  stage.cursor = null;
  session.refresh();
  stage.fit();
}

/** @type {(found: Found, note: Note | null) => void} */
function open({ tab, state }, note) {
  const session = sessions[tabs.indexOf(tab)];
  finishTyping();
  withdrawComplaint();
  session.replace(state);
  // Another board's answer must not show on this one, even for a moment.
  session.rest();
  select(session);
  session.note = note;
  scrollTo(0, 0);
}

/** @param {string | null} name */
const sessionNamed = (name) => sessions.find(({ tab }) => tab.name === name);

/**
 * A link is opened once, and then gives way to its tab's name. So Back and Forward only ever
 * change the tab, and never a board.
 * @param {string} hash
 */
async function followAddress(hash) {
  if (followCheck(hash)) return;
  select(sessionNamed(tabNameIn(hash)) ?? shown);
  if (isLink(hash)) openUnasked(await fromHash(tabs, hash), "link");
}

let turns = Promise.resolve();

/**
 * Opening a board takes a moment and rewrites the address, so a later address waits for it.
 * @param {() => Promise<void>} work
 */
function inTurn(work) {
  turns = turns.then(work).catch(complain);
}

/** @type {(found: Found, source: string) => void} The user may not expect it to replace work. */
function openUnasked(found, source) {
  const session = sessions[tabs.indexOf(found.tab)];
  const { history, state, tab } = session;
  const replaces = [tab.example, found.state].every((other) => history.isEdit(other, state));
  const warning = `the ${source} replaced this tab’s board. Undo brings it back`;
  const warnings = [...(replaces ? [warning] : []), ...(found.warnings ?? [])];
  open(found, noteOn({ ...found, warnings }));
  session.viewed = found.state;
}

/** @param {Session} session */
const tabButton = ({ tab }) => byId(`tab-${tab.name}`);

function watchPage() {
  for (const session of sessions) {
    watchControls(session);
    tabButton(session).onclick = () => attempt(() => select(session));
  }
  [...byId("tabs").querySelectorAll("button")].forEach((button, index, buttons) => {
    button.onkeydown = ({ key }) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
      const next = to === undefined ? undefined : buttons.at(to % buttons.length);
      next?.focus();
      next?.click();
    };
  });
  watchPointer(stage, current);
  watchKeyboard(stage, current);
  watchOpening(sessions, current, open);
  watchSharing(current);
  watchMyBoards(keeper, current, (found) => open(found, null));

  byId("undo").onclick = () => attempt(() => shown.undo());
  byId("redo").onclick = () => attempt(() => shown.redo());
  byId("stop").onclick = () => {
    shown.stop();
    abandonAll();
  };
  find("#problem .dismiss", HTMLElement).onclick = withdrawComplaint;
  find("#note .dismiss", HTMLElement).onclick = () => {
    shown.note = null;
  };
  for (const id of ["back", "forward"]) {
    byId(id).addEventListener("click", () => setText(byId("spoken"), frameInWords()));
  }
  byId("zoom-in").onclick = () => stage.zoomIn();
  byId("zoom-out").onclick = () => stage.zoomOut();
  byId("zoom-fit").onclick = () => stage.fit();
  for (const [suffix, picture] of Object.entries({ png: asPng, svg: asSvg })) {
    byId(`save-${suffix}`).onclick = () =>
      attempt(async () =>
        download(await picture(stage.shape, draw), `${shown.tab.name}.${suffix}`),
      );
  }
  addEventListener("hashchange", ({ newURL }) =>
    inTurn(() => attempt(() => followAddress(new URL(newURL).hash))),
  );
}

async function openCommandLinesFile() {
  const reply = await ask("opened");
  if (!reply) return;
  const found = reply.case ? fromJudgesInput(sessions, reply) : fromMap(reply);
  openUnasked(found, "command line’s file");
}

const spentLinksTab = await keeper.restore();
if (spentLinksTab) replaceAddress(`#${spentLinksTab}`);
watchPage();
const firstHash = location.hash;
if (hasServer && !firstHash) inTurn(openCommandLinesFile);
inTurn(() => followAddress(firstHash));
