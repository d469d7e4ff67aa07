"""Attempts at rooms. The argument names one."""

import sys

steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
steps += {"corners": [(1, 1), (1, -1), (-1, 1), (-1, -1)]}.get(sys.argv[1], [])
steps = steps[:3] if sys.argv[1] == "never_up" else steps
_, _, *rows = sys.stdin.read().split()
floor = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."]
unseen, rooms = set(floor), 0
for first in floor:
    stack = [first] * (first in unseen)
    rooms += len(stack)
    while stack:
        r, c = stack.pop()
        unseen.discard((r, c))
        stack += unseen.intersection((r + down, c + right) for down, right in steps)
print(rooms)
