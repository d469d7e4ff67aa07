"""Attempts at maze. The argument names one; only `correct` is right."""

import sys
from collections import deque

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
rows = [row[:8] for row in sys.stdin.read().split()]


def around(r, c, steps, marks="xX"):
    for dr, dc in steps:
        if 0 <= r + dr < 8 and 0 <= c + dc < 8 and rows[r + dr][c + dc] not in marks:
            yield r + dr, c + dc


def search(steps=SIDES, marks="xX", first=0, take=deque.popleft):
    distance = {(0, 0): first}
    queue = deque([(0, 0)])
    while queue:
        here = take(queue)
        for cell in around(*here, steps, marks):
            if cell not in distance:
                distance[cell] = distance[here] + 1
                queue.append(cell)
    return distance.get((7, 7), -1)


def first_path(steps, seen, cell=(0, 0)):
    if cell == (7, 7):
        return 0
    seen.add(cell)
    for after in around(*cell, steps):
        if after not in seen and (rest := first_path(steps, seen, after)) >= 0:
            return rest + 1
    return -1


def without_squares(path):
    """The textbook's search: back up on a dead end, and never fill a 2x2 square."""
    if path[-1] == (7, 7):
        return len(path) - 1
    for r, c in around(*path[-1], [(1, 0), (0, 1), (-1, 0), (0, -1)]):
        squares = ({(r + y, c), (r, c + x), (r + y, c + x)} for y in (-1, 1) for x in (-1, 1))
        free = (r, c) not in path and not any(square <= set(path) for square in squares)
        if free and (moves := without_squares([*path, (r, c)])) >= 0:
            return moves
    return -1


ATTEMPTS = {
    "correct": search,
    "counts_cells": lambda: search(first=1),
    "first_path": lambda: first_path(SIDES, set()),
    "first_path_stack": lambda: search([(-1, 0), (1, 0), (0, -1), (0, 1)], take=deque.pop),
    "first_path_no_squares": lambda: without_squares([(0, 0)]),
    "right_and_down": lambda: search(SIDES[:2]),
    "diagonals": lambda: search([*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]),
    "lower_case": lambda: search(marks="x"),
    "upper_case": lambda: search(marks="X"),
    "never_up": lambda: search(SIDES[:3]),
    "always_14": lambda: 14,
}
print(ATTEMPTS[sys.argv[1]]())
