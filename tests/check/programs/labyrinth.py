"""Attempts at labyrinth. The argument names one; only `correct` is right."""

import sys
from collections import deque

attempt = sys.argv[1]
n, m = map(int, input().split())
width = m + 1
cells = list("#" * width + "".join(input() + "#" for _ in range(n)) + "#" * width)
steps = {"D": width, "L": -1, "U": -width, "R": 1}
start, goal = cells.index("A"), cells.index("B")

queue = deque([start])
came_by = {start: ""}
while queue:
    here = queue.pop() if attempt == "stack" else queue.popleft()
    for letter, step in steps.items():
        if cells[here + step] != "#" and here + step not in came_by:
            came_by[here + step] = letter
            queue.append(here + step)

if goal not in came_by:
    print("NO")
else:
    path = []
    while goal != start:
        path.append(came_by[goal])
        goal -= steps[path[-1]]
    print("YES")
    print(len(path) + (attempt == "counts_cells"))
    print("".join(path if attempt == "backwards" else reversed(path)))
