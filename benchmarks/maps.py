"""The seeded maps that the benchmarks share."""

from functools import cache
from random import Random

import numpy as np
from scipy import ndimage

import gridwalk as gw
from gridwalk.maps.patterns import perfect_maze
from gridwalk.model.arrays import Bytes, Floats, Mask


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


def rooms(side: int) -> Mask:
    """Rooms up to 32 cells wide, with a door in each wall."""
    rng, width = np.random.default_rng(0), min(32, side // 3)
    passable = open_floor(side)
    passable[width::width] = passable[:, width::width] = False
    for wall in range(width, side, width):
        for first in range(0, side - 1, width):
            doors = rng.integers(first + 1, min(first + width, side), size=2)
            passable[wall, doors[0]] = passable[doors[1], wall] = True
    return passable


def smooth_costs(side: int) -> Floats:
    """Hills about 64 cells wide, from 1 to 100."""
    noise = np.random.default_rng(0).random((side // 64 + 3,) * 2)
    hills = ndimage.zoom(noise, side / len(noise), order=3)
    return 1 + 99 * (hills - hills.min()) / np.ptp(hills)


def patchy_costs(side: int) -> Floats:
    """Squares of cost 3 on ground of cost 1. At 1024×1024 there are 40, of 24×24 cells."""
    costs, width = np.ones((side, side)), max(24 * side // 1024, 1)
    for row, col in np.random.default_rng(0).integers(side - width, size=(min(40, side // 4), 2)):
        costs[row : row + width, col : col + width] = 3
    return costs


def road_costs(side: int) -> Bytes:
    """A road of cost 1 every 100 cells each way, on ground of cost 5."""
    costs = np.full((side, side), 5, np.uint8)
    costs[7::100] = costs[:, 7::100] = 1
    return costs


def costs_near_walls(passable: Mask, rise: float = 9, fading: float = 4) -> Floats:
    """As a robot's cost map has them: 1 in the open, and dearer beside a wall."""
    return 1 + rise * np.exp(-gw.wall_distance(gw.Grid(passable)) / fading)


def random_arrows(side: int) -> list[str]:
    letters = np.frombuffer(b"UDLR", np.uint8)[
        np.random.default_rng(0).integers(4, size=(side, side))
    ]
    letters[-1, -1] = ord("*")
    return [row.tobytes().decode() for row in letters]
