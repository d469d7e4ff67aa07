"""Each program is a BFS or a DFS in another style, and what is drawn must be the true distances."""

import subprocess
import sys
from threading import Event

import pytest

from gridwalk.catalogue import problem_named
from gridwalk.running import watch
from gridwalk.running.processes import ProcessRunner
from gridwalk.running.program import prepared
from gridwalk.running.runner import Limits

# It is square, so that only its contents say which way round a table is.
MAZE = "3 3/111/101/001"
OPEN = {(0, 0): 1, (0, 1): 2, (0, 2): 3, (1, 0): 2, (1, 2): 4, (2, 2): 5}
BFS = """
from collections import defaultdict, deque
n, m = map(int, input().split())
rows = [input() for _ in range(n)]
def main():
    {setup}
    x, y = {start}
    queue = deque([{item}])
    {entry} = 1
    while queue:
        {item} = queue.popleft()
        here, last = {entry}, (x, y)
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
            x, y = last[0] + dx, last[1] + dy
            if {is_open} and not {entry}:
                {entry} = here + 1
                queue.append({item})
main()
"""
PLAIN = {
    "setup": "dist = [[0] * m for _ in range(n)]",
    "start": "0, 0",
    "item": "(x, y)",
    "entry": "dist[x][y]",
    "is_open": "0 <= x < n and 0 <= y < m and rows[x][y] == '1'",
}
STYLES = {
    "plain": {},
    "x is the column": {
        "entry": "dist[y][x]",
        "is_open": "0 <= x < m and 0 <= y < n and rows[y][x] == '1'",
    },
    "only the table is transposed": {"entry": "dist[y][x]"},
    "only the queue is transposed": {"item": "(y, x)"},
    "a border": {
        "setup": "g = ['0' * (m + 2), *(f'0{r}0' for r in rows), '0' * (m + 2)]; del rows[:];"
        "dist = [[0] * (m + 2) for _ in g]",
        "start": "1, 1",
        "is_open": "g[x][y] == '1'",
    },
    "oversize": {"setup": "dist = [[0] * 1001 for _ in range(1001)]"},
    "flat": {"setup": "dist = [0] * (n * m)", "entry": "dist[x * m + y]"},
    "a dict": {"setup": "dist = defaultdict(int)", "entry": "dist[x, y]"},
    "a state last": {
        "setup": "dist = [[[0, 0] for _ in range(m)] for _ in range(n)]",
        "entry": "dist[x][y][1]",
    },
    "a state first": {
        "setup": "k = 1; dist = [[[0] * m for _ in range(n)] for _ in range(2)]",
        "entry": "dist[k][x][y]",
        "item": "(k, x, y)",
    },
    "an attribute": {
        "setup": "own = type('Own', (), {})(); own.dist = [[0] * m for _ in range(n)]",
        "entry": "own.dist[x][y]",
    },
}


def bfs(**changes):
    return BFS.format(**PLAIN | changes)


@pytest.fixture
def recorded(tmp_path):
    def record(source, typed=MAZE, name="baekjoon-2178"):
        problem = problem_named(name)
        case = problem.typed(typed)
        (tmp_path / "recorder.py").write_text(watch.recorder(problem, case, source), "utf-8")
        # Isolated, and without site-packages, as in a browser's worker.
        command, given = [sys.executable, "-IS", "recorder.py"], problem.input_text(case)
        run = subprocess.run(command, input=given, capture_output=True, text=True, cwd=tmp_path)
        assert not run.stderr
        return watch.recording_in(run.stdout)

    return record


def changes_of(recording, name):
    (view,) = (i for i, each in enumerate(recording["views"]) if each["name"].endswith(name))
    changes = (change for step in recording["steps"] for change in step["changes"])
    return [(tuple(each[2]), each[3]) for each in changes if each[0] == view and each[2:]]


@pytest.mark.parametrize("style", STYLES)
def test_a_table_and_a_queue_are_drawn_on_their_own_cells(recorded, style):
    recording = recorded(bfs(**STYLES[style]))
    assert recording["ending"] == "finished"
    assert {cell: int(text) for cell, text in changes_of(recording, "dist") if text != "0"} == OPEN
    assert {cell for cell, _ in changes_of(recording, "queue")} == set(OPEN)


def test_docstrings_stay_docstrings(recorded):
    top = '"""A."""\nfrom __future__ import annotations\ndef f(): "B."\nassert f.__doc__ == "B."'
    assert recorded(top + bfs())["ending"] == "finished"


def test_a_function_with_a_set_and_recursion(recorded):
    source = """
class Solution:
    def maxAreaOfIsland(self, grid: List[List[int]]) -> int:
        seen, sizes = set(), [(0, 1), (1, 0)]
        def dfs(c, r):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or (c, r) in seen: return 0
            if not grid[r][c]: return 0
            seen.add((c, r))
            return 1 + dfs(c + 1, r) + dfs(c, r + 1)
        return dfs(0, 0)
"""
    recording = recorded(source, "[[1,1,1],[0,0,1],[0,0,0]]", "leetcode-695")
    assert [each["name"] for each in recording["views"]] == ["grid", "seen", "dfs()"]
    assert [cell for cell, _ in changes_of(recording, "seen")] == [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert [cell for cell, _ in changes_of(recording, "dfs()")][:3] == [(0, 0), (0, 1), (0, 2)]


def test_a_table_with_swapped_sides_crashes_at_its_line_and_cell(recorded):
    source = bfs(setup="dist = [[0] * n for _ in range(m)]")
    recording = recorded(source, "2 3/111/001")
    last = recording["steps"][-1]
    assert "and not dist[x][y]" in source.split("\n")[last["line"] - 1]
    assert last["touches"][-1][1:3] == [[0, 2], "dist[0][2]"]
    assert (recording["ending"], recording["isBadIndex"]) == ("crashed", True)


def test_a_bad_index_elsewhere_blames_no_cell(recorded):
    recording = recorded(bfs(is_open="rows[0][0] and last[2]"))
    assert recording["crash"].startswith("IndexError")
    assert not recording["isBadIndex"]


def test_a_crash_after_the_last_recorded_step_is_still_reached(recorded):
    recording = recorded(bfs() + "for i in range(50_000): pass\nrows[3][0]")
    assert recording["isCut"]
    assert recording["steps"][-1]["touches"][-1][1] == [3, 0]


@pytest.mark.thorough
def test_an_endless_loop_is_stopped_though_it_catches_everything(recorded):
    recording = recorded(bfs() + "while True:\n try: print('x' * 999)\n except: pass")
    assert recording["ending"] == "stopped"


def test_only_the_last_of_several_tests_is_drawn(recorded):
    source = """
while (size := input()) != "0 0":
    land = [input().split() for _ in range(int(size.split()[1]))]
    land[0][0] = "x"
"""
    recording = recorded(source, "2 2/1 1/1 1/2 1/0 1/0 0", "baekjoon-4963")
    assert changes_of(recording, "land") == [((0, 0), "0"), ((0, 1), "1"), ((0, 0), "x")]


def test_a_symmetric_board_that_the_input_only_describes_is_in_doubt(recorded):
    source = """
input(); m, n, k = map(int, input().split())
field = [[0] * m for _ in range(n)]
for _ in range(k):
    x, y = map(int, input().split())
    field[x][y] = 1
print(field[0][0])
"""
    assert not recorded(source, "1/2 2 1/0 0", "baekjoon-1012")["isSure"]
    recording = recorded(source, "1/3 3 2/1 0/0 0", "baekjoon-1012")
    assert recording["isSure"]
    assert [cell for cell, text in changes_of(recording, "field") if text == "1"] == [
        (0, 1),
        (0, 0),
    ]


def test_named_files_and_a_thread_in_confinement(tmp_path):
    source = """
import threading
def main():
    barn = open("perimeter.in").read().split()[1:]
    print(barn[0][1], file=open("perimeter.out", "w"))
threading.Thread(target=main).start()
"""
    problem = problem_named("usaco-895")
    case = problem.typed("2/.#/..")
    (path := tmp_path / "recorder.py").write_text(watch.recorder(problem, case, source), "utf-8")
    with prepared([str(path)]) as program:
        runner = ProcessRunner(program, Limits.exactly(10, 1024))
        recording = watch.recording_in(runner.run(problem.input_text(case), 2**22, Event()).stdout)
    assert recording["ending"] == "finished"
    assert [0, [0, 1], "barn[0][1]", False] in recording["steps"][-2]["touches"]


def test_what_cannot_be_watched():
    def why(name, typed):
        return watch.why_not_watched(problem := problem_named(name), problem.typed(typed))

    assert why("baekjoon-2178", MAZE) is None
    assert "flat board" in why("baekjoon-7569", "2 2 1/1 0/0 0")
    assert "1,600 cells" in why("baekjoon-2178", "41 41" + f"/{'1' * 41}" * 41)
    assert watch.recording_in("half a line {") is None
