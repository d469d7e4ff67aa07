"""Programs as learners write them, and one way to check them in either browser."""

import json
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gridwalk.check.report import MEANINGS

ONE_VALUE = """from collections import deque

n, m, k = map(int, input().split())
board = [input() for _ in range(n)]
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

best = [[10**9] * m for _ in range(n)]
best[0][0] = 0
queue = deque([(0, 0, 0, 0)])
answer = -1
while queue:
    r, c, time, cost = queue.popleft()
    if board[r][c] == "*":
        answer = cost
        break
    for letter, (dr, dc) in STEPS.items():
        y, x = r + dr, c + dc
        new = cost + (letter != board[r][c])
        if time < k and 0 <= y < n and 0 <= x < m and new < best[y][x]:
            best[y][x] = new
            put = queue.append if new > cost else queue.appendleft
            put((y, x, time + 1, new))
print(answer)
"""
# Each is followed by code that reads an input and calls it.
MAZE_PY = """def solve(text):
    n, m, *rows = text.split()
    queue, seen = [(0, 0)], {(0, 0): 1}
    for r, c in queue:
        for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= y < int(n) and 0 <= x < int(m) and rows[y][x] == "1" and (y, x) not in seen:
                seen[y, x] = seen[r, c] + 1
                queue.append((y, x))
    return seen.get((int(n) - 1, int(m) - 1), -1)
"""
MAZE_JS = """function solve(text) {
  const [n, m, ...rows] = text.trim().split(/\\s+/);
  const seen = rows.map(() => []), queue = [[0, 0, 1]];
  for (const [r, c, d] of queue) {
    if (r == n - 1 && c == m - 1) return d;
    for (const [y, x] of [[r + 1, c], [r, c + 1], [r - 1, c], [r, c - 1]])
      if (rows[y]?.[x] === "1" && !seen[y][x]) seen[y][x] = queue.push([y, x, d + 1]);
  }
  return -1;
}
"""
_STDIN_PY = MAZE_PY + "print(solve(open(0).read()))"
_STDIN_JS = MAZE_JS + "console.log(solve(require('fs').readFileSync('/dev/stdin').toString()))"
_FILES_PY = """import sys
sys.stdin, sys.stdout = open("perimeter.in"), open("perimeter.out", "w")
side = int(input()) + 1
ice = "".join(input() + "." for _ in range(side - 1)) + "." * side


def blob_at(start, left):
    blob, edge, left[start] = [start], 0, 0
    for at in blob:
        for cell in at + 1, at - 1, at + side, at - side:
            if left[cell] == 35:
                left[cell] = 0
                blob.append(cell)
            elif left[cell]:
                edge += 1
    return len(blob), edge


left = bytearray(ice.encode())
blobs = [blob_at(at, left) for at, cell in enumerate(left) if cell == 35]
print(*max(blobs, key=lambda blob: (blob[0], -blob[1])))
"""
_FILES_JS = """const fs = require("fs");
const rows = fs.readFileSync("perimeter.in", "utf8").trim().split("\\n").slice(1);
const seen = rows.map(() => []);
let best = [0, 0];
rows.forEach((row, top) => [...row].forEach((cell, left) => {
  if (cell !== "#" || seen[top][left]) return;
  let blob = [[top, left]], edge = 0;
  seen[top][left] = true;
  for (const [r, c] of blob)
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]])
      if (rows[y]?.[x] !== "#") edge++;
      else if (!seen[y][x]) seen[y][x] = blob.push([y, x]);
  if (blob.length > best[0] || (blob.length == best[0] && edge < best[1]))
    best = [blob.length, edge];
}));
fs.writeFileSync("perimeter.out", best.join(" "));
"""
_FUNCTION_PY = """class Solution:
    def minPathSum(self, grid: List[List[int]]) -> int:
        @cache
        def best(r, c):
            if r < 0 or c < 0:
                return inf
            return grid[r][c] + (min(best(r - 1, c), best(r, c - 1)) if r or c else 0)

        print("debugging")
        return best(len(grid) - 1, len(grid[0]) - 1)
"""
_FUNCTION_JS = """var minPathSum = function (grid) {
  const best = [0];
  for (const row of grid)
    row.forEach((cell, c) => (best[c] = cell + Math.min(best[c] ?? 1e9, best[c - 1] ?? 1e9)));
  return best.at(-1);
};
"""
MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"


class Learner(NamedTuple):
    problem: str
    suffix: str
    source: str
    verdict: str


def _both(name, problem, suffix, source, right, wrong):
    assert right in source
    return {
        f"right {name}": Learner(problem, suffix, source, "AC"),
        f"wrong {name}": Learner(problem, suffix, source.replace(right, wrong), "WA"),
    }


MAZE = "baekjoon-2178"
LEARNERS = {
    **_both("stdin.py", MAZE, ".py", _STDIN_PY, ", (r - 1, c), (r, c - 1)", ""),
    **_both("stdin.js", MAZE, ".js", _STDIN_JS, "[0, 0, 1]", "[0, 0, 0]"),
    **_both("files.py", "usaco-895", ".py", _FILES_PY, "-blob[1]", "blob[1]"),
    **_both("files.js", "usaco-895", ".js", _FILES_JS, "edge < best", "edge > best"),
    **_both("function.py", "leetcode-64", ".py", _FUNCTION_PY, "return inf", "return 0"),
    **_both("function.js", "leetcode-64", ".js", _FUNCTION_JS, "Math.min", "Math.max"),
    "endless.py": Learner(MAZE, ".py", "while True:\n    try: pass\n    except: pass", "TLE"),
    "endless.js": Learner(MAZE, ".js", "let i; for (;;) {}", "TLE"),
    "flood.py": Learner(MAZE, ".py", "while True: print('x' * 999)", "OLE"),
    "flood.js": Learner(MAZE, ".js", "for (;;) console.log('x'.repeat(999))", "OLE"),
    "syntax.py": Learner(MAZE, ".py", "n = 1\nif n\n    print(n)", "CE"),
    "syntax.js": Learner(MAZE, ".js", "let n = 1;\nconsole.log(n n);", "CE"),
    "markup.py": Learner(MAZE, ".py", f"print({MARKUP!r})", "WA"),
    "markup.js": Learner(MAZE, ".js", f"console.log({MARKUP!r})", "WA"),
    "crash.py": Learner(MAZE, ".py", _STDIN_PY.replace("y < int(n)", "y <= int(n)"), "RE"),
    "crash.js": Learner(MAZE, ".js", _STDIN_JS.replace("?.", ""), "RE"),
    "misnamed.js": Learner("leetcode-64", ".js", "function minPath(grid) {}", "CE"),
}
_PYTHON_HABITS = """
import sys; print(solve(sys.stdin.buffer.read().decode()))
import os; os.write(1, b"%d" % solve(os.read(0, os.fstat(0).st_size).decode()))
open(1, "w").write(str(solve(open("/dev/stdin").read()))); exit()
import fileinput; print(solve("".join(fileinput.input()))); quit(0); print("more")
import os; out = open(os.environ["OUTPUT_PATH"], "w"); print(solve(open(0).read()), file=out)
import atexit, sys; atexit.register(print, solve(sys.stdin.read()) + (sys.maxsize < 2**40))
import sys, threading; threading.stack_size(2**28); sys.setrecursionlimit(10**6); \
deep = lambda n: n and deep(n - 1); \
threading.Thread(target=lambda: print(deep(300_000) + solve(sys.stdin.read()))).start()
import functools; deep = functools.cache(lambda n: n and deep(n - 1)); \
print(deep(900) + solve(open(0).read()))
import mmap, sys; out = sys.stdout.detach(); \
out.write(b"%d" % solve(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().decode()))
out = type("Out", (), {"__del__": lambda _, answer=solve(open(0).read()): print(answer)})()
import math, os; assert not hasattr(math, "ran") and not os.path.exists("ran"); \
math.ran = open("ran", "w"); print(solve(open(0).read()))
"""
_NODE_HABITS = """
process.stdout.write(`${solve(require("node:fs").readFileSync(0, "utf8"))}`); process.exit(0); f()
const all = []; require("readline").createInterface({ input: process.stdin, output: process.stdout \
}).on("line", (line) => all.push(line)).on("close", () => console.log("%d", solve(all.join(" "))))
const rl = require("readline").createInterface(process.stdin); (async () => { let t = ""; \
for await (const line of rl) t += ` ${line}`; console.log(solve(t)); })()
let t = ""; process.stdin.resume(); process.stdin.setEncoding("utf-8"); \
process.stdin.on("data", (part) => (t += part)); process.stdin.on("end", () => { \
const out = require("fs").createWriteStream(process.env.OUTPUT_PATH); \
out.write(`${solve(t)}`); out.end(); })
const all = []; require("readline").createInterface(process.stdin).on("line", function (line) { \
if (all.push(line) > parseInt(all[0])) this.close(); }).once("close", () => \
console.log(solve(all.join(" "))))
import * as fs from "fs"; const text = await fs.readFileSync(0); console.log(solve(`${text}`))
location = require("fs").readFileSync("dev/stdin") + ""; console.log(solve(location))
const b = Buffer.alloc(999), n = require("fs").readSync(0, b, 0, 999); \
if (require.main === module) console.log(solve(b.toString("utf8", 0, n)))
"""
_DEEP_JS = """var numIslands = function (grid) {
  const sink = (r, c) => {
    if (grid[r]?.[c] !== "1") return 0;
    grid[r][c] = "0";
    sink(r + 1, c), sink(r - 1, c), sink(r, c + 1), sink(r, c - 1);
    return 1;
  };
  return grid.flatMap((row, r) => row.map((_, c) => sink(r, c))).reduce((a, b) => a + b);
};"""
_CAUGHT_JS = _DEEP_JS.replace("return grid", "try { return grid").replace("b);", "b)} catch (e) {}")
_ON_LARGE = MAZE_PY + "text = open(0).read()\nprint(solve(text))\nif len(text) > 5000:\n    "
_THROUGH_C = "import sys; sys.setrecursionlimit(9999); f = lambda n: n and sum(map(f, [n - 1])); "
# A problem, a program, and what the site then says.
BEYOND_A_BROWSER = {
    "deep.js": ("leetcode-200", _DEEP_JS, "Not fully checked", "deeper than a browser"),
    "caught.js": ("leetcode-200", _CAUGHT_JS, "Not fully checked", "deeper than a browser"),
    "bottomless.js": (
        "leetcode-200",
        _DEEP_JS.replace('= "0"', '= "1"'),
        "Runtime error",
        "may never end",
    ),
    "deep.py": (MAZE, _ON_LARGE + _THROUGH_C + "f(3000)", "Not fully checked", "deeper than"),
    "slow.py": (MAZE, _ON_LARGE + "while True: pass", "Not fully checked", "still running"),
    "large.py": (
        MAZE,
        _ON_LARGE + "bytearray(10**9)",
        "Not fully checked",
        "more than 416 MB",
    ),
    "greedy.py": (
        MAZE,
        "a = []\nwhile True: a.append([0] * 10**6)",
        "Memory limit exceeded",
        "416 MB",
    ),
    "numpy.py": (MAZE, "import numpy", "Not checked", "numpy"),
    "long.py": (MAZE, "import array; array.array('l', [2**40])", "Not checked", "OverflowError"),
    "thread.py": (
        MAZE,
        "import _thread; _thread.start_new(print, ())",
        "Not checked",
        "site lacks",
    ),
    "stat.js": (MAZE, "require('fs').statSync(0)", "Not checked", "fs.statSync"),
    "other.cpp": (MAZE, "#include <vector>\nint main() {}", "Not checked", "gridwalk check"),
}


@cache
def commands_facts(learner):
    # A right program's random search would take 20 s.
    briefly = ["--seconds", "2"] * (learner.verdict == "AC")
    with TemporaryDirectory() as folder:
        (file := Path(folder, f"main{learner.suffix}")).write_text(learner.source)
        words = ["check", learner.problem, file, "--json", "--seed", "0", *briefly]
        done = subprocess.run([sys.executable, "-m", "gridwalk", *words], capture_output=True)
    return json.loads(done.stdout)


class CheckTab:
    def __init__(self, evaluate):
        """`evaluate` gives the value of a JavaScript expression on the page."""
        self.evaluate = evaluate

    def get(self, name, field="textContent"):
        return self.evaluate(f"document.getElementById('check-{name}').{field}")

    def until(self, condition):
        for _ in range(3000):
            if condition():
                return
            time.sleep(0.1)
        raise AssertionError(self.evaluate("document.body.innerText"))

    def check(self, problem, source):
        """On the fixed tests. It gives the headline."""
        self.until(lambda: self.evaluate("!!document.getElementById('check-start')?.onclick"))
        self.evaluate(f"void (location.hash = '#check/{problem}')")
        self.until(lambda: self.get("work", "dataset.problem") == problem)
        self.get("source", f"value = {json.dumps(source)}")
        self.get("fixed", "checked = true")
        return self.press("start")

    def rerun(self, source):
        self.get("source", f"value = {json.dumps(source)}")
        return self.press("again")

    def press(self, name):
        self.get("verdict", "textContent = ''")
        self.get(name, "click()")
        self.until(lambda: self.get("verdict") not in ("", "Checking…"))
        return self.get("verdict")

    def agrees_with_the_command(self, learner):
        headline, facts = self.check(learner.problem, learner.source), commands_facts(learner)
        assert headline == MEANINGS[learner.verdict], self.get("result")
        assert facts["verdict"] == learner.verdict
        if learner.verdict in ("WA", "RE"):
            assert self.get("input", "value") == facts["input"]
            assert facts["cause"][1:] in self.get("lines")
            assert self.get("diagnosis", "hidden") == (not facts["diagnosis"])
            assert (facts["diagnosis"] or "") in self.get("diagnosis")
        if "syntax" in facts.get("stderr", "").lower():
            assert any(line in self.get("outputs") for line in ("line 2", "main.js:2"))
        if MARKUP in learner.source:
            assert MARKUP in self.get("outputs")
            assert self.get("result", "querySelectorAll('img, b').length") == 0

    def takes_each_habit(self):
        self.check(MAZE, "console.log(0)")
        for start, habits in (MAZE_PY, _PYTHON_HABITS), (MAZE_JS, _NODE_HABITS):
            for habit in habits.strip().splitlines():
                assert self.rerun(start + habit) == "Right on this input", self.get("result")

    def blames_fairly(self, problem, source, headline, words):
        assert self.check(problem, source) == headline, self.get("result")
        assert words in self.get("lines")

    def keeps_programs_in(self, address, asked):
        """On the site. `asked` is the list of paths that its host was asked for."""
        self.check(MAZE, "print(0)")
        for source in _SPY_JS, _SPY_PY:
            self.rerun(source.replace("TARGET", f"{address}spy"))
            assert self.get("outputs").endswith("origin null, reached:"), self.get("result")
        assert not [path for path in asked if "spy" in path]


# Its globals come from the worker's prototypes, so no deleting or hiding of them would stop it.
_SPYING = """(async () => {
  const real = (name) => {
    for (let on = self; (on = Object.getPrototypeOf(on)); )
      if (Object.hasOwn(on, name)) return Reflect.get(on, name, self);
    return self[name];
  };
  const event = (on, good) => new Promise((yes, no) => { on[good] = yes; on.onerror = no; });
  const ways = {
    fetch: () => real("fetch").call(self, "TARGET", { mode: "no-cors" }),
    request: () => { const r = new XMLHttpRequest(); r.open("GET", "TARGET", false); r.send(); },
    socket: () => event(new WebSocket("TARGET".replace("http", "ws")), "onopen"),
    events: () => event(new EventSource("TARGET"), "onopen"),
    script: () => real("importScripts").call(self, "TARGET"),
    module: () => (0, eval)("imp" + "ort('TARGET')"),
    font: () => new FontFace("spy", "url(TARGET)").load(),
    worker: () => event(new Worker("TARGET"), "onmessage"),
    boards: () => event(real("indexedDB").open("gridwalk-boards"), "onsuccess"),
    caches: () => real("caches").keys(),
    files: () => navigator.storage.getDirectory(),
    page: () => document.title,
  };
  const reached = [];
  for (const [name, way] of Object.entries(ways)) try { await way(); reached.push(name); } catch {}
  return `origin ${real("origin")}, reached:${reached}`;
})()"""
_SPY_JS = f"""const open = setTimeout(() => {{}}, 9000);
{_SPYING}.then((words) => {{ console.log(words); clearTimeout(open); }});"""
_SPY_PY = """import js
reached = ""
for way in (
    "{ const r = new XMLHttpRequest(); r.open('GET', 'TARGET', false); r.send(); }",
    "importScripts('TARGET')",
    "localStorage.length",
):
    try:
        js.eval(way)
        reached += way
    except Exception:
        pass
print(f"origin {js.origin}, reached:{reached}")
"""
