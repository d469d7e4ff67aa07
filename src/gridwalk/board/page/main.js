// Wires the page together. One session a tab holds the state; everything else shows or edits it.

import { ask } from "./api.js";
import { formOf, showControls, watchControls } from "./controls.js";
import { byId, find, setText } from "./dom.js";
import { asPng, asSvg, download } from "./export.js";
import { Keeper } from "./keeper.js";
import { watchKeyboard } from "./keyboard.js";
import { fromHash } from "./link.js";
import { acknowledge, attempt, withdrawComplaint } from "./notices.js";
import { Player } from "./player.js";
import { watchPointer } from "./pointer.js";
import { Session } from "./session.js";
import { box } from "./shapes.js";
import { Stage } from "./stage.js";
import { city } from "./tabs/city.js";
import { coin } from "./tabs/coin.js";
import { knight } from "./tabs/knight.js";
import { fromMap, maze } from "./tabs/maze.js";
import { pyramid } from "./tabs/pyramid.js";
import { watchTransfers } from "./transfer.js";

/** @import { AnyTab, Pen } from "./types.js" */

/** @type {AnyTab[]} */
const tabs = [maze, knight, coin, city, pyramid];
const sessions = tabs.map((tab) => new Session(tab, (changed) => changed === shown && render()));
let shown = sessions[0];
const current = () => shown;

const stage = new Stage(find("#board", HTMLCanvasElement), draw);
const player = new Player(() => stage.redraw());
const keeper = new Keeper(sessions, current);

/** @param {Pen} pen */
function draw(pen) {
  const { tab, state, answer } = shown;
  pen.polygon(box([0, 0], tab.shape(state)), "paper");
  tab.draw(pen, state, answer, player.frame);
}

function render() {
  const { tab, state, answer, isWaiting } = shown;
  byId("result").ariaBusy = `${isWaiting}`;
  if (!isWaiting) {
    const [headline, detail] = tab.summary(state, answer);
    setText(byId("headline"), headline);
    setText(byId("detail"), detail);
  }
  byId("undo").toggleAttribute("disabled", !shown.canUndo);
  byId("redo").toggleAttribute("disabled", !shown.canRedo);
  showControls(shown);
  player.load(answer, (answer && tab.frames?.(answer)) ?? 0, tab.firstFrame ?? 1);
  stage.show(tab.shape(state));
  keeper.noteChange();
}

/** @param {Session} session */
function select(session) {
  shown = session;
  for (const each of sessions) {
    const isShown = each === session;
    Object.assign(tabButton(each), { ariaSelected: `${isShown}`, tabIndex: isShown ? 0 : -1 });
    formOf(each).hidden = !isShown;
  }
  byId("panel").setAttribute("aria-labelledby", tabButton(session).id);
  session.refresh();
  stage.fit();
}

/**
 * @param {AnyTab} tab
 * @param {object} state
 */
function open(tab, state) {
  const session = sessions[tabs.indexOf(tab)];
  session.edit(state);
  select(session);
}

async function openLink() {
  const { tab, state } = await fromHash(tabs, location.hash);
  const hadWork = sessions[tabs.indexOf(tab)].state !== tab.example;
  open(tab, state);
  if (hadWork) acknowledge("The link replaced this tab’s board. Undo brings it back.");
}

/** @param {Session} session */
const tabButton = ({ tab }) => byId(`tab-${tab.name}`);

sessions.forEach((session, index) => {
  watchControls(session);
  tabButton(session).onclick = () => attempt(() => select(session));
  tabButton(session).onkeydown = ({ key }) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    const next = to === undefined ? undefined : sessions.at(to % sessions.length);
    if (!next) return;
    tabButton(next).focus();
    tabButton(next).click();
  };
});
watchPointer(stage, current);
watchKeyboard(stage, current);
watchTransfers(current, tabs, open);

byId("undo").onclick = () => shown.undo();
byId("redo").onclick = () => shown.redo();
byId("dismiss").onclick = withdrawComplaint;
byId("zoom-in").onclick = () => stage.zoom(1.5);
byId("zoom-out").onclick = () => stage.zoom(1 / 1.5);
byId("zoom-fit").onclick = () => stage.fit();
for (const [suffix, picture] of Object.entries({ png: asPng, svg: asSvg })) {
  byId(`save-${suffix}`).onclick = () =>
    attempt(async () => download(await picture(stage.shape, draw), `${shown.tab.name}.${suffix}`));
}
addEventListener("hashchange", () => attempt(openLink));

const restored = await keeper.restore();
await attempt(async () => {
  if (restored) return select(restored);
  if (location.hash) return openLink();
  const opened = await ask("opened");
  if (opened) open(maze, fromMap(opened));
});
select(shown);
