"""Attempts at city. The argument names one; only `correct` is right."""

import sys

attempt = sys.argv[1]
width, height, *cells = map(int, sys.stdin.read().split())
if attempt == "swapped":
    width, height = height, width
city = [cells[r * width : (r + 1) * width] for r in range(height)]
extra = {
    "four_ways": [(0, -1), (-1, 0)],
    "allows_left": [(0, -1)],
    "allows_up": [(-1, 0)],
    "diagonal": [(1, 1)],
}
steps = [(0, 1), (1, 0), *extra.get(attempt, [])]

goal = (height - 1, width - 1)
found = goal == (0, 0) and attempt != "misses_1x1"
seen, stack = {(0, 0)}, [(0, 0)]
while stack and not found:
    row, col = stack.pop()
    for dr, dc in steps:
        r, c = row + dr, col + dc
        if 0 <= r < height and 0 <= c < width and city[r][c] and (r, c) not in seen:
            found = found or (r, c) == goal
            if attempt != "no_visited":
                seen.add((r, c))
            stack.append((r, c))
            if attempt == "greedy":
                break
if attempt == "refuses_tall" and height > width:
    found = False
print("Yes" if found else "No")
