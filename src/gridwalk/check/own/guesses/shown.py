"""What a sample shows, in the terms that guesses are made from."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from gridwalk.check.own.coordinates import Convention
from gridwalk.check.own.inference import Inference
from gridwalk.check.own.notation import SIZES
from gridwalk.check.task import Doubt
from gridwalk.problems import Input, Promise, promises
from gridwalk.problems.declaration import Value
from gridwalk.problems.promises import Place

# With more kinds than this, cells are amounts or letters, and not codes for walls and the like.
_MOST_CODES = 5


class Guess(NamedTuple):
    doubt: Doubt
    promise: Promise
    # The promise as a problem file has it.
    code: str


def guess(name: str, make: Callable[..., Promise], *values: Any, **named: Any) -> Guess:
    promise, listed = make(*values, **named), [*map(repr, values)]
    listed += [f"{key}={value!r}" for key, value in named.items() if value]
    return Guess(Doubt(name, promise.text), promise, f"{make.__name__}({', '.join(listed)})")


class Shown:
    def __init__(self, found: Inference) -> None:
        # `told` has the names that the user's layout gives, about which nothing is guessed.
        self.found, self.told = found, found.told.names
        self.declared, self.tests = found.input.test, found.sample.tests
        self.board = next((b for b in self.declared.boards if b.name == "board"), None)
        if self.board and self.board.dtype.kind != self.tests[0].board.dtype.kind:
            self.board = None  # The layout's cells are of another kind than the sample's.
        self.marks = self.board.marks if self.board else ()
        self.border = str(self.board.border) if self.board else ""
        boards = [test.board for test in self.tests] if self.board else []
        self.is_flat = bool(boards) and boards[0].ndim == 2
        self.counts: Counter[Value] = Counter(c for b in boards for c in b.ravel().tolist())
        # The cells that are not marks, commonest first.
        self.kinds = [kind for kind, _ in self.counts.most_common() if kind not in self.marks]
        self.codes = self.kinds if len(self.kinds) <= _MOST_CODES else []
        # Digits among signs number some places.
        digits = [kind for kind in self.counts if isinstance(kind, str) and kind.isdigit()]
        self.numbered = digits if self.kinds and self.kinds[0] not in digits else []
        self.pairs = found.coordinates.pairs
        # The test itself, and an item of each list, by the name that a promise's `each` takes.
        self.levels = {"": self.declared} | {part.name: part.each for part in self.declared.repeats}

    def keeps(self, promise: Promise) -> bool:
        try:
            return all(promise.holds(test) for test in self.tests)
        except IndexError:  # The sample lacks a mark or a border that the layout has.
            return False

    def strongest(self, tried: Iterable[Guess]) -> list[Guess]:
        """The first that the sample keeps, if it keeps any."""
        return [each for each in tried if self.keeps(each.promise)][:1]

    def strongest_formula(self, name: str, *formulas: str, each: str = "") -> list[Guess]:
        return self.strongest(guess(name, promises.that, text, each=each) for text in formulas)

    def cell_guess(self, name: str, place: Place, value: Value, each: str = "") -> Guess:
        """A value that is once in each test may be a mark."""
        is_lone = self.counts[value] == len(self.tests) and str(value) not in ".#01"
        return guess(name, promises.cell, place, value, each=each, is_mark=is_lone)

    def free(self, level: Input) -> list[str]:
        """Its numbers that are not sizes."""
        return [name for name in level.stored if name not in SIZES]

    def plain(self, level: Input) -> list[str]:
        """Its numbers that are neither sizes nor coordinates."""
        return [name for name in self.free(level) if not any(name in pair for pair in self.pairs)]

    def pairs_in(self, each: str) -> list[tuple[str, str]]:
        return [pair for pair in self.pairs if pair[0] in self.levels[each].numbers]

    def places(self, pair: tuple[str, str]) -> list[tuple[str, str]]:
        """The cells that it may name."""
        return [each.place(pair) for each in self.conventions]

    @cached_property
    def conventions(self) -> list[Convention]:
        """If under some all coordinates point at one kind of open cell, the others are chance."""
        of_cells = [each for each in self.found.coordinates.conventions if each.short or each.first]
        pairs = [(each, pair) for each in self.levels for pair in self.pairs_in(each)]

        def is_uniform(way: Convention) -> bool:
            return any(
                all(self.keeps(promises.cell(way.place(pair), kind, each)) for each, pair in pairs)
                for kind in self.codes
                if kind != "#"
            )

        return [*filter(is_uniform, of_cells)] or of_cells
