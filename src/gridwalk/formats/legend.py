"""What the user says that a map's characters or numbers stand for."""

from collections.abc import Collection, Hashable
from itertools import combinations
from typing import NamedTuple

from gridwalk.model.errors import InputError
from gridwalk.model.remedies import Option, Remedy, retry
from gridwalk.model.words import quoted

WALLS = "#Xx"


class Legend(NamedTuple):
    wall: str = ""
    floor: str = ""
    start: str = ""
    goal: str = ""

    @property
    def named(self) -> str:
        return "".join(self)

    def as_retry(self) -> Option:
        return retry(*(Option(name, value) for name, value in self._asdict().items() if value))


def checked_legend(wall: object, floor: object, start: object, goal: object) -> Legend:
    given = dict(zip(Legend._fields, (wall, floor, start, goal), strict=True))
    for name, value in given.items():
        if value is not None and (isinstance(value, bool) or not isinstance(value, str | int)):
            raise InputError(f"{name} must be a string of characters, not {quoted(value)}")
    return Legend(*("" if value is None else str(value) for value in given.values()))


def check_distinct(*meanings: Collection[Hashable]) -> None:
    """Each is what one of a legend's fields names, in their order."""
    fields = zip(Legend._fields, meanings, strict=True)
    for (name, first), (other, second) in combinations(fields, 2):
        for shared in set(first) & set(second):
            remedy = Remedy("leave it out of {} or {}", Option(name), Option(other))
            sign = f"{shared:g}" if isinstance(shared, float) else quoted(shared)
            raise InputError(f"{sign} is named twice", remedy=remedy)
