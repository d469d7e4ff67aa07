"""Attempts at knight-tour. The argument names one; only `correct` is right."""

import sys

JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
x, y = map(int, input().split())
path = [(x - 1, y - 1) if sys.argv[1] == "swapped" else (y - 1, x - 1)]


def onward(cell):
    squares = ((cell[0] + down, cell[1] + right) for down, right in JUMPS)
    return [to for to in squares if min(to) >= 0 and max(to) < 8 and to not in path]


def finish():
    for to in sorted(
        onward(path[-1]), key=lambda to: (len(onward(to)), -abs(complex(*to) - 3.5 - 3.5j))
    ):
        path.append(to)
        if finish():
            return True
        path.pop()
    return len(path) == 64


finish()
for r in range(8):
    print(*(f"{path.index((r, c)) + (sys.argv[1] != 'from_zero'):3}" for c in range(8)))
