from functools import partial

from plain._spreading import SIDES, cells_of, days_to_ripen


def right(text, **slips):
    return days_to_ripen(cells_of(map(str.split, text.splitlines()[1:])), SIDES, **slips)


def height_first(text):
    height, width, *words = text.split()
    rows = [words[row * int(width) : (row + 1) * int(width)] for row in range(int(height))]
    return days_to_ripen(cells_of(rows), SIDES)


def largest_entry_less_one(text):
    has_a_ripe_one = "1" in text.split()[2:]
    return right(text, looks_for_unripe=False) if has_a_ripe_one else -1


WRONG = [
    (partial(right, most_sources=1), "from one ripe tomato"),
    (partial(right, looks_for_unripe=False), "does not print -1"),
    (largest_entry_less_one, "fails when a tomato never ripens"),
    (height_first, "swaps rows and columns"),
]
