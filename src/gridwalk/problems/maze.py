"""The fewest moves through a maze, from the top-left corner to the bottom-right."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar

from gridwalk.formats.source import Line, Source, naming
from gridwalk.maps.patterns import Pattern, any_cell, noise, with_open_corners
from gridwalk.model.arguments import Shape
from gridwalk.model.grid import Grid
from gridwalk.model.limits import check_size
from gridwalk.model.moves import FOUR, KING, RIGHT_DOWN, Moves
from gridwalk.model.words import counted, quoted
from gridwalk.problems.kit.case import Case, spelled
from gridwalk.problems.kit.mistake import Mistake, prints
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import column_of_cell
from gridwalk.problems.kit.walks import SIDE_ORDERS, Order, neighbours
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of
from gridwalk.solvers.route import route

_CELL, _NOT_A_CELL = re.compile("[.Xx]"), re.compile("[^.Xx]")
# What programs tend to print when they find no way.
_NO_WAY = (-1, 0, None, "inf", "None", 10**9, 2**31 - 1)


class Maze(Problem):
    title = "Maze (Liang, Introduction to Java Programming)"
    question = "The fewest moves from corner to corner, or -1"
    largest, seconds, megabytes = 8, 1, 128
    samples = ("........\nxxx.....\n..x....x\n..x...x.\n...xx..x\n........\n........\n........",)
    plainer: ClassVar = {"X": ".", "x": "."}

    def read(self, source: Source) -> Case:
        lines = source.lines()
        width = len("".join(lines[0].text.split()))
        with naming(source.name):
            check_size(len(lines), width, "a maze")
        return Case(tuple(_read_row(source, line, width) for line in lines))

    def write(self, case: Case) -> Iterable[str]:
        return case.rows

    def solve(self, case: Case) -> Iterable[str]:
        return [str(_moves(case))]

    def explain(self, case: Case) -> Scene:
        return scene_of(route(Grid(case.where(".")), (0, 0), case.last_cell))

    def past_limits(self, case: Case) -> str | None:
        # The judge is silent about a maze with no way through, so no program is held to our -1.
        return (
            None
            if case.shape == (8, 8) and _moves(case) >= 0
            else "a maze is 8×8, and has a way through"
        )

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        walls = with_open_corners(pattern(rng, (8, 8)))
        while not route(Grid(~walls), (0, 0), (7, 7)):
            walls[any_cell(rng, (8, 8))] = False
        in_capitals = noise(rng, (8, 8)) < rng.choice([0, 128, 255])
        return spelled(walls.astype("u1") + (walls & in_capitals), ".xX")

    def mistakes(self) -> Sequence[Mistake]:
        return [
            Mistake("counts cells, not moves", [prints(lambda case: _moves(case) + 1)]),
            Mistake(
                "takes the first path found, which need not be the shortest",
                [
                    prints(_first_path, order, early)
                    for order in SIDE_ORDERS
                    for early in (False, True)
                ],
            ),
            Mistake(
                "moves only right and down, but a way may need to go up or left",
                [prints(_moves_right_and_down, no_way) for no_way in _NO_WAY],
            ),
            Mistake("allows diagonal moves", [prints(_moves, KING)]),
            Mistake(
                "knows one letter case, but both X and x are marks",
                [prints(_moves, FOUR, missed) for missed in "xX"],
            ),
        ]


def _read_row(source: Source, line: Line, width: int) -> str:
    text = "".join(line.text.split())
    row, rest = text[:width], text[width:]
    if found := _NOT_A_CELL.search(row):
        cause = f"{found[0]!r} is not a cell: use ., X or x"
        raise source.error(cause, line.number, column_of_cell(line, found.start()))
    surplus = _CELL.search(rest)
    if surplus or len(row) < width:
        kind, index = ("surplus", width + surplus.start()) if surplus else ("missing", len(row))
        cause = f"a {kind} cell: the first row has {counted(width, 'cell')}"
        raise source.error(cause, line.number, column_of_cell(line, index))
    if rest:  # The published sample ends in a stray S.
        source.warn(
            f"skipped {quoted(rest)} after the row", line.number, column_of_cell(line, width)
        )
    return row


def _moves(case: Case, moves: Moves = FOUR, also_open: str = ".") -> int:
    found = route(
        Grid(case.where(".") | case.where(also_open), moves=moves), (0, 0), case.last_cell
    )
    return found.steps if found else -1


def _moves_right_and_down(case: Case, no_way: object) -> object:
    moves = _moves(case, RIGHT_DOWN)
    return no_way if moves < 0 else moves


def _first_path(case: Case, order: Order, marks_early: bool) -> int:
    stack, seen = [((0, 0), 0)], {(0, 0)} if marks_early else set()
    while stack:
        cell, moves = stack.pop()
        if cell == case.last_cell:
            return moves
        if marks_early or cell not in seen:
            around = neighbours(cell, case.shape, order)
            onward = [to for to in around if case.rows[to[0]][to[1]] == "." and to not in seen]
            seen.update(onward if marks_early else [cell])
            stack += [(to, moves + 1) for to in onward]
    return -1


PROBLEM = Maze()
