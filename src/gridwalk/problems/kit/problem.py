"""The small interface behind `solve`, `--explain`, `generate`, `check` and the board."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import ClassVar

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern
from gridwalk.model.arguments import Shape
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.mistake import Mistake
from gridwalk.render.scene import Scene


class Problem(ABC):
    title: ClassVar[str]
    question: ClassVar[str]
    # The judge's limits. `solve` takes larger inputs, while `generate` and `check` keep to them.
    largest: ClassVar[int]
    seconds: ClassVar[float] = 2
    megabytes: ClassVar[int] = 512
    samples: ClassVar[Sequence[str]] = ()
    # Maps each character of a board to plainer ones that shrinking may try in its place.
    plainer: ClassVar[dict[str, str]] = {}

    @abstractmethod
    def read(self, source: Source) -> Case: ...

    @abstractmethod
    def write(self, case: Case) -> Iterable[str]:
        """The lines of the judge's input."""

    @abstractmethod
    def solve(self, case: Case) -> Iterable[str]:
        """The lines of the judge's answer."""

    @abstractmethod
    def explain(self, case: Case) -> Scene: ...

    @abstractmethod
    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        """A valid case, as near to `shape` as the judge allows."""

    def past_limits(self, case: Case) -> str | None:
        """Why the judge would never give this case, if it would not."""
        return f"a side is at most {self.largest}" if max(case.shape) > self.largest else None

    def every_case(self) -> Sequence[Case]:
        """All of them, smallest first, where they are few."""
        return ()

    def fault(self, case: Case, expected: Sequence[str], actual: Sequence[str]) -> str | None:
        """What is wrong with a program's lines, which have no trailing whitespace."""
        for number, (right, given) in enumerate(zip_longest(expected, actual), 1):
            if given is None:
                return "the output ends too early" if actual else "nothing was printed"
            if right is None:
                return f"the output goes on after the answer, at line {number}"
            if right != given:
                return _difference(number, right, given)
        return None

    def mistakes(self) -> Sequence[Mistake]:
        return ()

    def input_text(self, case: Case) -> str:
        return "".join(f"{line}\n" for line in self.write(case))


def _difference(number: int, right: str, given: str) -> str:
    """Quoted in ASCII from near the first difference, so that invisible characters show."""
    column = next(at for at, (a, b) in enumerate(zip_longest(right, given)) if a != b)
    first = 0 if column < 30 else column - 10
    place = f"line {number}, from column {first + 1}," if first else f"line {number}"
    return f"{place} is {given[first : first + 40]!a}, not {right[first : first + 40]!a}"
