import itertools
import json
from pathlib import Path

import pytest
from sampling import partly_thorough

import gridwalk as gw
from gridwalk.solvers.knight import build
from gridwalk.solvers.knight.rule import why_no_tour

KNOWN = json.loads((Path(__file__).parents[1] / "knight-tours.json").read_text())


@pytest.mark.parametrize(
    "board", partly_thorough(KNOWN, lambda board: len(board) == 3 or board in ("3x20", "11x11"))
)
def test_every_start_agrees_with_exhaustive_search(board):
    rows, cols = map(int, board.split("x"))
    for row, col in itertools.product(range(rows), range(cols)):
        for shape, start in (((rows, cols), (row, col)), ((cols, rows), (col, row))):
            tour, cycle = gw.knight_tour(shape, start), gw.knight_tour(shape, start, closed=True)
            assert bool(tour) == (KNOWN[board]["open_from"][row][col] == "1")
            assert bool(cycle) == KNOWN[board]["closed"]
            gw.verify([tour, cycle] if cycle or start == (0, 0) else tour)


@pytest.mark.thorough
def test_every_core_can_be_searched():
    """Longer sides only add tiles, so these boards meet every core that there is."""
    sides = range(6, 26)
    boards = [(rows, cols) for rows in (3, 4, 5) for cols in range(9, 40)]
    cores = {}
    for rows, cols in boards + list(itertools.combinations_with_replacement(sides, 2)):
        tiling = build._NARROW_TILINGS.get(rows, build._WIDE_TILING)
        for start in itertools.product(range(rows), range(cols)):
            axes = [build._peel(*pair, tiling) for pair in zip((rows, cols), start, strict=True)]
            core = [
                (axis.before > 0, axis.after > 0, axis.length, at - axis.first)
                for axis, at in zip(axes, start, strict=True)
            ]
            cores.setdefault(tuple(core), (axes, (rows, cols), start))
    for index, (axes, shape, start) in enumerate(cores.values()):
        if index % 37 == 0 or min(shape) < 6:
            gw.verify([gw.knight_tour(shape, start, closed=each) for each in (False, True)])
            continue
        inside = start[0] - axes[0].first, start[1] - axes[1].first
        for closed in (False, True):
            if not why_no_tour(shape, start, closed):
                path = build._core_path(*axes, inside, closed)
                assert len(set(path)) == axes[0].length * axes[1].length


@pytest.mark.parametrize(
    ("shape", "start"),
    [
        ((4, 100000), (3, 50000)),
        ((3, 99999), (0, 0)),
        ((99999, 3), (49999, 1)),
        ((1001, 1001), (500, 500)),
    ],
)
def test_large_boards(shape, start):
    tour = gw.knight_tour(shape, start)
    assert len(tour.cells) == shape[0] * shape[1]
    gw.verify(tour)


def test_a_huge_board_without_a_tour_is_answered():
    assert "colour" in gw.knight_tour((10**9 + 1, 10**9 + 1), (0, 1)).reason
