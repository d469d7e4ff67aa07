// The Check tab: choosing a problem, and giving it a program. Its address is #check or #check/NAME.

import { byId, element, find, setText, showTab } from "../dom.js";
import { copy } from "../files/sharing.js";
import { ask, hasServer } from "../requests/api.js";
import { Unreachable } from "../requests/refusals.js";
import { keepProgram, readProgram } from "../storage/programs.js";
import { read, replaceAddress, write } from "../storage/window-storage.js";
import { counted, sentence } from "../words.js";
import { guessedSuffix, LANGUAGES, suffixOf } from "./languages.js";
import { figure, language, part, search, source } from "./parts.js";
import { Result } from "./result.js";

const RETRY_MILLISECONDS = 1500;
const WHERE = hasServer
  ? "It runs on this computer, and only when you press Check."
  : "Python and JavaScript run in your browser, and are sent nowhere. For C, C++, Java or Rust, use “gridwalk board” or “gridwalk check” on your own computer.";
const UNKEPT = "This browser will not keep your program, so copy it before you leave.";

// Empty while the list shows.
let problem = "";
let latest = 0;

const suffix = () => language.value || guessedSuffix(source.value);
const result = new Result(() => ({ problem, source: source.value, suffix: suffix() }));

/** @param {string} hash @returns {boolean} Whether that is the tab's address. */
export function followCheck(hash) {
  const [isOurs, name] = /^#check(?:\/(.*))?$/.exec(hash) ?? [];
  if (isOurs) showCheck(new URLSearchParams(`name=${name ?? ""}`).get("name") ?? "");
  return Boolean(isOurs);
}

/** @param {string} name */
async function showCheck(name) {
  showTab("check");
  replaceAddress(name ? `#check/${name}` : "#check");
  if (name && name === problem) return;
  problem = "";
  result.clear();
  showSections();
  if (!name) return listProblems();
  const reply = await lookUp("problem", name);
  if (reply) showProblem(reply);
}

function showSections() {
  part("finder").hidden = Boolean(problem);
  part("work").hidden = part("result").hidden = !problem;
  part("work").dataset.problem = problem;
  write("problem", problem);
}

/**
 * @param {string} route
 * @param {string} words
 * @returns {Promise<any>} Nothing if it failed, or if a later one has overtaken it.
 */
async function lookUp(route, words) {
  const turn = ++latest;
  if (!part("problems").children.length) setText(part("found"), "Loading the problems…");
  while (turn === latest) {
    try {
      const reply = await ask(route, { problem: words });
      return turn === latest ? reply : undefined;
    } catch (error) {
      if (turn === latest && error instanceof Error)
        setText(part("found"), sentence(error.message));
      if (!(error instanceof Unreachable)) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

async function listProblems() {
  /** @type {Record<string, string>[] | undefined} */
  const problems = (await lookUp("problems", search.value))?.problems;
  if (!problems) return;
  const rows = problems.map(({ name, title, question }) => {
    const link = element("a", element("strong", title), element("span", question));
    return element("li", Object.assign(link, { href: `#check/${name}` }));
  });
  part("problems").replaceChildren(...rows);
  const none = "No problem matches. For any other, “gridwalk check” takes its sample input.";
  setText(part("found"), rows.length ? counted(rows.length, "problem") : none);
}

/** @param {{name: string, title: string, paragraphs: string[], samples: string[][], function: string, files: string}} it */
function showProblem(it) {
  const hadFocus = !byId("tabs").contains(document.activeElement);
  problem = it.name;
  if (!byId("check").hidden) replaceAddress(`#check/${problem}`);
  setText(part("title"), it.title);
  const samples = it.samples.map(([given, right]) =>
    element("div", figure(["Sample input", given]), figure(["Its output", right])),
  );
  part("statement").replaceChildren(...it.paragraphs.map((text) => element("p", text)), ...samples);
  const streams = it.files
    ? `reads ${it.files}.in and writes ${it.files}.out`
    : "reads stdin and prints";
  const how = it.function ? `has the function ${it.function}, as on LeetCode` : streams;
  setText(part("how"), `Your program, which ${how}`);
  ({ source: source.value, suffix: language.value } = readProgram(problem));
  part("question").toggleAttribute("open", !source.value);
  showGuess();
  showSections();
  if (hadFocus) part("title").focus();
}

function showGuess() {
  const guess = source.value.trim() ? LANGUAGES[guessedSuffix(source.value)] : "Language";
  setText(language.options[0], `${guess} (automatic)`);
}

function noteEdit() {
  const isKept = keepProgram(problem, { source: source.value, suffix: language.value });
  setText(part("where"), isKept ? WHERE : UNKEPT);
  showGuess();
}

/** @param {File | undefined} file */
async function openProgram(file) {
  if (!file) return;
  if (!problem) return setText(part("found"), "Choose the problem first, and then drop the file.");
  try {
    const [wanted, { text }] = [problem, await ask("source", file)];
    if (wanted !== problem) return;
    // Entered as if typed, so that Ctrl-Z brings back the program that it replaces.
    source.focus();
    source.select();
    if (!document.execCommand("insertText", false, text)) source.value = text;
    source.setSelectionRange(0, 0);
    source.scrollTop = 0;
    language.value = suffixOf(file.name) === guessedSuffix(text) ? "" : suffixOf(file.name);
    noteEdit();
  } catch (error) {
    result.refuse(error);
  }
}

const picker = find("#check-file", HTMLInputElement);
const start = () => {
  part("question").removeAttribute("open");
  result.run(find("#check-fixed", HTMLInputElement).checked ? "fixed" : "search");
};

language.append(...Object.entries(LANGUAGES).map(([value, name]) => new Option(name, value)));
setText(part("where"), WHERE);
byId("tab-check").onclick = () => showCheck(read("problem") ?? problem);
search.oninput = listProblems;
search.onkeydown = async ({ key }) => {
  if (key !== "Enter") return;
  await listProblems();
  part("problems").querySelector("a")?.click();
};
part("other").onclick = () => {
  showCheck("");
  search.focus();
};
part("link").onclick = () => copy("link", new URL(`#check/${problem}`, location.href).href);
source.oninput = language.onchange = noteEdit;
source.onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) start();
};
part("start").onclick = start;
part("open").onclick = () => picker.click();
picker.onchange = () => {
  openProgram(picker.files?.[0]);
  picker.value = "";
};
const takeDrop = (/** @type {DragEvent} */ event) => {
  if (byId("check").hidden || !event.dataTransfer?.files[0]) return;
  event.preventDefault();
  event.stopPropagation();
  openProgram(event.dataTransfer.files[0]);
};
// Before the boards' own listener, which would read the file as a map.
addEventListener("drop", takeDrop, true);
