"""What all answers share: their question, truth, pickling and a picture in a notebook."""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import frozen
from gridwalk.model.arrows import Arrows
from gridwalk.model.grid import Grid


class Trip(NamedTuple):
    """The question behind a route or a plan."""

    board: Grid | Arrows
    start: Cell
    goal: Cell
    aim: Literal["least cost", "fewest turns", "fewest changes"]


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Answer:
    # Drawing lives in a layer above this one, so the package's root hands it in.
    _draw_png: ClassVar[Callable[["Answer"], bytes | None]]

    def _repr_png_(self) -> bytes | None:
        return Answer._draw_png(self)

    def __reduce__(self) -> tuple[Any, ...]:
        values = [getattr(self, field.name) for field in dataclasses.fields(self)]
        return _unpickle, (type(self), *values)


class Found(Answer):
    if TYPE_CHECKING:  # Lets a type checker tell `Route | NoRoute` apart after `if answer:`.

        def __bool__(self) -> Literal[True]: ...


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class NoAnswer(Answer):
    reason: str

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.reason}>"


def _unpickle(kind: type[Answer], *values: Any) -> Answer:
    return kind(*(frozen(value) if isinstance(value, np.ndarray) else value for value in values))
