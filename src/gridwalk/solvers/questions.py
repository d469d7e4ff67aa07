"""What was asked. Each answer carries one of these, for its proof and its picture."""

import math
from typing import Any, Literal, NamedTuple

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import Cells, Floats
from gridwalk.model.arrows import Arrows
from gridwalk.model.grid import Grid, grid_of, layers_of
from gridwalk.model.moves import FOUR
from gridwalk.model.pickling import restored, stored
from gridwalk.model.walker_table import Table


class Spread(NamedTuple):
    """A field's question. Inward, the `sources` are its goals."""

    grid: Grid
    sources: Cells
    limit: float
    inward: bool
    initial: Floats | None = None
    # What is taken from every total while steps are added. With None, it is each source's own.
    zero: float | None = 0.0
    walker: Table | None = None


class Trip(NamedTuple):
    """A route's question. With a `spread`, a route from any of that field's sources would do."""

    board: Grid | Arrows
    start: Cell
    goal: Cell
    aim: Literal["least cost", "fewest turns", "fewest changes", "any angle"]
    spread: Spread | None = None
    # The cells closed for this trip, which are none of its ends.
    avoid: Cells | None = None
    # Where any of these would do, `goal` is the one reached, or the closest if none is.
    goals: Cells | None = None
    limit: float = math.inf
    walker: Table | None = None

    @property
    def grid(self) -> Grid:
        """As the walker sees it. Where that is not the board, it is a new one each time."""
        assert isinstance(self.board, Grid)
        if self.aim == "any angle":  # Such a line joins just what steps to the sides do.
            return grid_of(layers_of(self.board)._replace(moves=FOUR))
        if self.avoid is None:
            return self.board
        return grid_of(layers_of(self.board).edited(self.avoid, False, None))


class ChangeQuestion(NamedTuple):
    board: Grid | Arrows
    start: Cell
    goal: Cell
    within: int | None = None
    max_changes: int | None = None


class TourQuestion(NamedTuple):
    shape: Shape
    start: Cell
    must_close: bool


# Pickles hold these tags and the fields' names, so neither may change.
_TAGS = {
    Spread: "spread",
    Trip: "trip",
    ChangeQuestion: "changes",
    TourQuestion: "tour",
    Table: "walker",
}


def stored_with_questions(values: dict[str, Any]) -> dict[str, Any]:
    questions = {
        name: (_TAGS[type(value)], stored_with_questions(value._asdict()))
        for name, value in values.items()
        if type(value) in _TAGS
    }
    others = {name: value for name, value in values.items() if name not in questions}
    return {**stored(others), "questions": questions}


def restored_with_questions(state: dict[str, Any]) -> dict[str, Any]:
    values, kinds = restored(state), {tag: kind for kind, tag in _TAGS.items()}
    for name, (tag, fields) in state["questions"].items():
        values[name] = kinds[tag](**restored_with_questions(fields))
    return values
