"""Attempts at knight. The argument names one; only `correct` is right."""

import sys

JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
a, b = map(int, input().split())
short, long = sorted((a, b))
free = {(r, c) for r in range(a) for c in range(b)} - {(0, 0)}


def onward(cell, jumps=JUMPS):
    return [to for dr, dc in jumps if (to := (cell[0] + dr, cell[1] + dc)) in free]


def greedy(choose):
    cell = (0, 0)
    while onward(cell):
        cell = choose(cell)
        free.remove(cell)
    return not free


def degree(cell):
    return len(onward(cell))


def from_centre(cell):
    return (2 * cell[0] - a + 1) ** 2 + (2 * cell[1] - b + 1) ** 2


def backtrack(cell):
    for to in onward(cell):
        free.remove(to)
        if backtrack(to):
            return True
        free.add(to)
    return not free


def correct():
    if short <= 2:
        return long == 1
    return (short, long) not in [(3, 3), (3, 5), (3, 6), (4, 4)]


ATTEMPTS = {
    "correct": correct,
    "warnsdorff": lambda: greedy(lambda cell: min(onward(cell), key=degree)),
    "warnsdorff_sorted": lambda: greedy(lambda cell: min((degree(c), c) for c in onward(cell))[1]),
    "warnsdorff_outermost": lambda: greedy(
        lambda cell: min(onward(cell), key=lambda to: (degree(to), -from_centre(to)))
    ),
    "backtracks": lambda: backtrack((0, 0)),
    "closed": lambda: a * b % 2 == 0 and short not in (1, 2, 4) and (short > 3 or long > 8),
    "five_and_up": lambda: short >= 5 or long == 1,
    "forgets_1x1": lambda: correct() and long > 1,
    "forgets_3x7": lambda: correct() and (short, long) != (3, 7),
    "lower_case": lambda: str(correct()).lower(),
}
print(ATTEMPTS[sys.argv[1]]())
