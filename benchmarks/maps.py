"""The seeded maps that the benchmarks share."""

from functools import cache
from random import Random

import numpy as np

import gridwalk as gw
from gridwalk.maps.patterns import perfect_maze
from gridwalk.model.arrays import Bytes, Mask


def open_floor(side: int) -> Mask:
    return np.ones((side, side), bool)


def random_walls(side: int) -> Mask:
    """A quarter of the cells are walls. It is the first seed that joins the corners."""
    for seed in range(100):
        passable = np.random.default_rng(seed).random((side, side)) >= 0.25
        if gw.route(gw.Grid(passable), (0, 0), (side - 1, side - 1)):
            return passable
    raise AssertionError("no seed joins the corners")


@cache
def maze(side: int) -> Mask:
    return ~perfect_maze(Random(0), (side, side))


def small_costs(side: int) -> Bytes:
    return np.random.default_rng(0).integers(1, 10, (side, side), np.uint8)


def random_arrows(side: int) -> list[str]:
    letters = np.frombuffer(b"UDLR", np.uint8)[
        np.random.default_rng(0).integers(4, size=(side, side))
    ]
    letters[-1, -1] = ord("*")
    return [row.tobytes().decode() for row in letters]
