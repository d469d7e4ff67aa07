"""What a problem's file uses, as `import gridwalk.problems as gp`. See `gridwalk.catalogue`."""

from gridwalk.maps.patterns import (
    PATTERNS,
    any_cell,
    barred,
    clear,
    corridor,
    noise,
    quick_maze,
    scattered,
    sealed,
    specks,
    winding,
    with_open_corners,
)
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Floats, Mask
from gridwalk.model.words import counted, quoted
from gridwalk.problems import promises
from gridwalk.problems.case import Case, board_of, on_edges, rows_of, spelled
from gridwalk.problems.declaration import Board, Input, Number, Repeat, Tests, at_least
from gridwalk.problems.families.boards import (
    board_mistakes,
    distances_from,
    fails_only,
    large_boards,
)
from gridwalk.problems.mistakes import (
    SIDE_ORDERS,
    Mistake,
    Order,
    Variant,
    neighbours,
    prints,
    swapped_sides,
)
from gridwalk.problems.outputs import first_difference, words_of
from gridwalk.problems.pictures import numbers_scene
from gridwalk.problems.problem import BLOW_UP_SIDES, CSES, LEETCODE, JudgeLimits, Problem
from gridwalk.problems.promises import Promise
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of, tradeoff_table

__all__ = [
    "BLOW_UP_SIDES", "CSES", "LEETCODE", "PATTERNS", "SIDE_ORDERS", "AnyArray", "Board", "Case",
    "Cell", "Floats", "Input", "JudgeLimits", "Mask", "Mistake", "Number", "Order", "Problem",
    "Promise", "Repeat", "Scene", "Shape", "Tests", "Variant", "any_cell", "at_least", "barred",
    "board_mistakes", "board_of", "clear", "corridor", "counted", "distances_from", "fails_only",
    "first_difference", "large_boards", "neighbours", "noise", "numbers_scene", "on_edges",
    "prints", "promises", "quick_maze", "quoted", "rows_of", "scattered", "scene_of", "sealed",
    "specks", "spelled", "swapped_sides", "tradeoff_table", "winding", "with_open_corners",
    "words_of",
]  # fmt: skip
