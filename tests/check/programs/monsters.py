"""Attempts at monsters. The argument names one; `correct` and `farthest_exit` are right."""

import sys

attempt = sys.argv[1]
n, m = map(int, input().split())
cells = "".join(["@" * (m + 2), *(f"@{input()}@" for _ in range(n)), "@" * (m + 2)])
STEPS = {1: "R", m + 2: "D", -1: "L", -m - 2: "U"}
NEVER = 10**9


def spread(queue, latest):
    """The cells in the order reached, each one's time, and the step into it."""
    times, came = [NEVER] * len(cells), [0] * len(cells)
    for at in queue:
        times[at] = 0
    for at in queue:
        for step in STEPS:
            to = at + step
            if times[to] == NEVER and cells[to] not in "#@" and times[at] + 1 < latest[to]:
                times[to], came[to] = times[at] + 1, step
                queue.append(to)
    return queue, times, came


monsters = [at for at, cell in enumerate(cells) if cell == "M"]
_, danger, _ = spread(monsters[-1:] if attempt == "one_monster" else monsters, [NEVER] * len(cells))
grace = {"together": 1, "timid": -1}.get(attempt, 0)
safe, _, came = spread([cells.index("A")], [time + grace for time in danger])
safe = safe[1:] if attempt == "must_move" else safe
exits = [
    at
    for at in safe
    if "@" in cells[at - 1] + cells[at + 1] + cells[at - m - 2] + cells[at + m + 2]
]
if not exits:
    print("NO")
else:
    at, path = exits[-1 if attempt == "farthest_exit" else 0], []
    while came[at]:
        path.append(STEPS[came[at]])
        at -= came[at]
    print("YES", len(path), "".join(path[::-1]), sep="\n")
