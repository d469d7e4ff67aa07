"""What is assumed about a problem that is known only by a sample."""

import shlex
from collections.abc import Collection, Iterator
from random import Random

from gridwalk.check.own import notation
from gridwalk.check.own.alphabets import layout_error
from gridwalk.check.own.guesses import NAMES, boards, guesses_from, numbers
from gridwalk.check.own.guesses.shown import Shown
from gridwalk.check.own.inference import Inference
from gridwalk.check.own.reference import grown
from gridwalk.check.task import Doubt
from gridwalk.maps.patterns import Pattern
from gridwalk.model.arguments import Shape
from gridwalk.problems import Case, Input, Problem, promises
from gridwalk.problems.case import Text
from gridwalk.problems.declaration import numbers_of
from gridwalk.problems.problem import Calling


class Guessed(Problem):
    untested = "anything outside the layout"

    def __init__(self, name: str, found: Inference, calling: Calling | None = None) -> None:
        """`calling` is the reference's. It may read a function's arguments from stdin itself."""
        super().__init__(name)
        self._calling, self._hopeless = calling or Calling(), set[Shape]()
        function = found.input.function and (self._calling.function or found.input.function)
        self.input = Input(*found.input.parts, function=function)
        self.files, self.in_place = self._calling.files, self._calling.in_place
        self.ignores_case = "case" in found.told.listed("promise")

    def generate(self, rng: Random, shape: Shape, pattern: Pattern | None = None) -> Case | None:
        """Guesses often rule out a shape, and each failure takes hundreds of tries."""
        case = None if shape in self._hopeless else super().generate(rng, shape, pattern)
        if case is None and pattern is None:
            self._hopeless.add(shape)
        return case

    def adjust(self, case: Case, rng: Random) -> Case:
        """Coordinates are anywhere off a border. Other numbers are mostly drawn at their limits."""
        test = self.input.test
        scope, is_bordered = test.scope(case, {}), any(each.border != "" for each in test.boards)
        spans = {
            name: test.numbers[name].span(scope) for name in test.stored if test.numbers[name].needs
        }
        return case.but(**{n: rng.choice(s[is_bordered:] or s) for n, s in spans.items()})

    @property
    def calling(self) -> Calling:
        return super().calling if self._calling.function else self._calling


class Assumed:
    """The guesses that still stand, and the problem that they make."""

    def __init__(self, name: str, found: Inference) -> None:
        self.name, self.found, shown = name, found, Shown(found)
        self.guesses = guesses_from(shown)
        self.ranges, self.cells = numbers.safe_ranges(shown), boards.safe_cells(shown)
        self.has_a_budget = bool(shown.plain(shown.declared))
        self.given_up = found.told.listed("allow")
        if unknown := (self.given_up | found.told.listed("promise")) - set(NAMES.split()):
            raise layout_error(f"{min(unknown)} is no promise. They are: {NAMES}")
        if found.broken_rule:  # The layout may then rule a guess out too.
            wide, rng = Guessed(name, found), Random(0)
            cases = [wide.generate(rng, grown(wide, rng, 4)) for _ in range(50)]
            tests = [case.tests[0] for case in cases if case]
            self.guesses = [
                each
                for each in self.guesses
                if any(promises.kept([each.promise], found.input.test, t, rng) for t in tests)
            ]

    @property
    def doubts(self) -> list[Doubt]:
        found = [doubt for doubt, _ in self.ranges.values()] + [each.doubt for each in self.guesses]
        found += [self._cells_doubt] * bool(self.cells)
        return [each for each in found if each.name not in self.given_up]

    def named(self, name: str) -> list[Doubt]:
        return [each for each in self.doubts if each.name == name]

    @property
    def _cells_doubt(self) -> Doubt:
        return Doubt("cells", f"the cells are only {', '.join(map(str, sorted(self.cells)))}")

    def problem(self, without: Collection[Doubt] = ()) -> Guessed:
        kept, problem = set(self.doubts) - set(without), Guessed(self.name, self.found)
        ranges = {name: number for name, (doubt, number) in self.ranges.items() if doubt in kept}
        cells = {"cells": self.cells} if self._cells_doubt in kept else {}
        problem.input = problem.input.but(ranges, **cells)
        problem.promises = [each.promise for each in self.guesses if each.doubt in kept]
        return problem

    def broken_by(self, case: Case) -> set[Doubt]:
        broken, declared = set(), self.found.input.test
        for test in () if isinstance(case, Text) else case.tests:
            scope = declared.scope(test, {})
            broken |= {d for name, (d, n) in self.ranges.items() if scope[name] not in n.span({})}
            broken |= {each.doubt for each in self.guesses if not each.promise.holds(test)}
            if self.cells and not test.where(*self.cells, *declared.boards[0].marks).all():
                broken.add(self._cells_doubt)
        return {each for each in broken if each.name not in self.given_up}

    def narrow(self, name: str, least: int) -> None:
        if name in self.ranges:
            number, test = self.ranges[name][1], self.found.input.test
            self.ranges[name] = numbers.narrowed(number, least, int(number.most), test)

    def drop(self, doubts: Collection[Doubt]) -> None:
        self.guesses = [each for each in self.guesses if each.doubt not in doubts]


def describe(assumed: Assumed) -> Iterator[str]:
    """The layout, and the guesses in it that no later verdict will question."""
    found, declared = assumed.found, assumed.found.input
    test, told = declared.test, found.told.names
    yield f"Layout: {shlex.quote(notation.written(declared))}"
    if test.repeats or test is not declared or test.parts[-1] not in test.boards[:1]:
        yield f"  The input is read as: {notation.in_words(declared)}."
    for board in test.boards[:1]:
        if board.marks and "marks" not in told:
            marks = " ".join(map(str, board.marks))
            yield f"  Once in the sample, so taken to be on every board exactly once: {marks}"
        if board.border != "" and "border" not in told:
            guess = f"That every board has {board.border} all round is a guess"
            yield f"  {guess}. If not, write border= with no value."
        if len(board.cells[:2]) == 1 and "cells" not in told:
            yield "  The sample shows one kind of ordinary cell. Add the others to cells."
        kept = [each.name for each in numbers_of(board) if each.least == each.most]
        if kept and not told & {"board", "width", *kept}:
            yield f"  No number gives {' or '.join(kept)}, so the sample's size is kept."
    if rule := found.broken_rule:
        yield f"  The sample itself is outside this layout: {rule}."
    if not told:
        yield "  That was worked out from the sample. To correct it, pass it as --layout."
