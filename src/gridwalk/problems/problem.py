"""What a problem states, and what follows from that."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import chain, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from gridwalk.maps.patterns import Pattern, clear, quick_maze, scattered, sealed, winding
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import Mask
from gridwalk.model.grid import Grid
from gridwalk.model.moves import FOUR
from gridwalk.model.source import Source
from gridwalk.problems.arguments import as_json, first_differing_value, type_of
from gridwalk.problems.case import Case, Text
from gridwalk.problems.declaration import Input
from gridwalk.problems.generating import nearest_shape, random_case
from gridwalk.problems.mistakes import Mistake, prints
from gridwalk.problems.outputs import (
    first_difference,
    first_differing_word,
    lines_of,
    without_floats,
)
from gridwalk.problems.pictures import board_scene
from gridwalk.problems.promises import Promise, kept
from gridwalk.problems.reading import read
from gridwalk.problems.writing import described, written
from gridwalk.render.scene import Scene

MOST_FIXED_TESTS = 100
_SUFFIXES = "in", "out"
ANSWER_FILE = re.compile("out|ans", re.IGNORECASE)
_MOST_TRIES, _MOST_TRIED_CELLS, _MOST_ENUMERATED = 200, 400_000, 10_000
# Sizes rise in steps, so that a method that blows up is met on a board that a person can read.
BLOW_UP_SIDES = (8, 12, 16, 20, 24, 40)


class JudgeLimits(NamedTuple):
    """For a compiled program. The defaults are our own, where we lack the judge's."""

    seconds: float = 2
    megabytes: int = 512
    # Whether slower languages get more, by Baekjoon's rule.
    has_allowances: bool = True
    # Why they are not the judge's, if a report should say so.
    note: str = ""


CSES = JudgeLimits(1, 512, has_allowances=False)
LEETCODE = JudgeLimits(note="LeetCode publishes no limits, so these are our own.")


class Calling(NamedTuple):
    """How a judge calls a program. By default it gives stdin, and reads stdout."""

    # The name of a function, the site's type for each argument, such as `int[][]` or `string[]`,
    # and whether it changes the first of them in place of returning.
    function: str = ""
    types: tuple[str, ...] = ()
    in_place: bool = False
    # The program reads the file with this name and `.in`, and writes the one with `.out`. Or the
    # input is under several names, which are followed by " *", and any `ANSWER_FILE` is the answer.
    files: str = ""

    @property
    def arguments(self) -> int:
        return len(self.types)

    @property
    def file_names(self) -> list[str]:
        """Those that are read, and last the one that is written."""
        return self.files.split() if " " in self.files else [f"{self.files}.{s}" for s in _SUFFIXES]


class Problem:
    """A subclass needs `input` and `answer`. The rest has defaults."""

    title = ""
    # One line for the list of problems, and the whole question with what to print.
    question = statement = ""
    input: Input
    promises: Sequence[Promise] = ()
    # Inputs of our own, with `/` between their lines.
    samples: Sequence[str] = ()
    # More that every program meets, one on each line. A line that begins with `;` is a comment.
    small_tests = ""
    limits = JudgeLimits()
    # Those of the judge whose number it has, where its name comes from another judge.
    limits_by_number: JudgeLimits | None = None
    # Input that the judge is silent about. `solve` takes it, and `check` never gives it.
    untested = ""
    # Whether outputs are compared line by line, and whether the right lines end in spaces.
    by_lines = pads_lines = False
    # An overridden `check` again, for a package, in the names of `output_validator.cpp`.
    check_in_cpp = ""

    # What is printed before each test's answer, such as "Case {}: ", which takes its number.
    label = ""
    # How far a number may be from the right one, as a share of it if that is above 1, and whether
    # letter case is free.
    tolerance, ignores_case = 0.0, False
    # What `grid` is made with. A mistake may alter them.
    moves, wraps = FOUR, False
    # See `Calling`.
    in_place, files = False, ""
    # In a problem file, in place of `answer`: a right program beside the file. A test is left out
    # if that fails, or prints one of these words.
    reference = ""
    never_printed: Sequence[str] = ()

    def __init__(self, name: str, solution: Path | None = None) -> None:
        """The solution is a right program, for a package."""
        self.name, self.solution = name, solution

    def answer(self, case: Case) -> Any:
        """For one test: a value, or the lines to print, or an array of them."""
        raise NotImplementedError

    def explain(self, case: Case) -> Scene | None:
        """A picture of why, for one test."""
        return board_scene(self.input.test, case)

    def check(self, case: Case, expected: Sequence[str], actual: Sequence[str]) -> str | None:
        """What is wrong with a program's lines. Override it where many answers are right."""
        if self.by_lines and not self.tolerance:
            return first_difference(expected, actual, "line")
        if self.input.function:
            return first_differing_value(expected, actual, self.tolerance)
        return first_differing_word(expected, actual, self.tolerance, self.ignores_case)

    def mistakes(self) -> Sequence[Mistake]:
        return ()

    def adjust(self, case: Case, rng: Random) -> Case:
        """Makes a random test more likely to find a fault."""
        return case

    def repair(self, case: Case) -> Case:
        """Makes a random or a shrunk test keep a promise that few would keep by chance."""
        return case

    def special_cases(self, rng: Random) -> Iterable[Case | None]:
        """The fixed tests with the longest answers, the most work and the largest sizes."""
        side, most = self.input.test.largest_square, self.largest
        for each in (*BLOW_UP_SIDES[1::2], side // 3):
            for pattern in (sealed, None) if 8 < each < side else ():
                yield self.generate(rng, (each, each), pattern)
        yield from (self.generate(rng, shape) for shape in ((1, most), (most, 1)))
        for pattern in clear, winding, quick_maze, scattered, None, None:
            yield self.generate(rng, (side - (pattern is quick_maze), side), pattern)

    # What follows is derived.

    def read(self, source: Source) -> Case:
        """Any input that `solve` takes, which may be larger than the judge's."""
        case = read(self.input, source)
        if not self.untested and (rule := self.broken_rule(case, any_size=True)):
            raise source.error(f"the problem does not allow this input: {rule}")
        return case

    def input_text(self, case: Case) -> str:
        return case.text if isinstance(case, Text) else written(self.input, case)

    def typed(self, text: str) -> Case:
        """From one line, with `/` between the input's lines."""
        return self.read(Source(text.replace("/", "\n")))

    def input_in_words(self) -> list[str]:
        promises = (f"It is promised that {each.text}." for each in self.promises)
        return [*described(self.input), *promises]

    def solve(self, case: Case) -> Iterator[str]:
        """The lines of the judge's output."""
        for number, test in enumerate(case.tests, 1):
            answer = without_floats(self.answer(test), bool(self.tolerance))
            lines = [as_json(answer)] if self.input.function else lines_of(answer)
            for index, line in enumerate(lines):
                yield line if index else self.label.format(number) + line

    def picture(self, case: Case) -> Scene | None:
        """Of the last test, since a program that keeps state fails there."""
        scene = None if isinstance(case, Text) else self.explain(case.tests[-1])
        return scene.noting("This is the last test.") if scene and case.tests[1:] else scene

    def broken_rule(self, case: Case, any_size: bool = False) -> str | None:
        """Why the judge would never give this case, if it would not."""
        broken = (p.text for test in case.tests for p in self.promises if not p.holds(test))
        return next(chain(self.input.of(case).broken_rules(case, {}, any_size), broken), None)

    def generate(self, rng: Random, shape: Shape, pattern: Pattern | None = None) -> Case | None:
        """A valid case, as near to `shape` as the judge allows, if one can be found."""
        if self.every_case:
            size = max((c.size for c in self.every_case if c.size <= max(shape)), default=0)
            return rng.choice([c for c in self.every_case if c.size == size] or self.every_case[:1])
        if self.input.test is self.input:
            return self._random_test(rng, shape, pattern)
        shapes, counts = [shape], self.input.numbers[self.input.repeats[0].axes[0]].span({})
        for _ in range(rng.choice(counts[:3]) - 1):
            other = rng.randint(1, shape[0]), rng.randint(1, shape[1])
            shapes.insert(rng.randint(0, len(shapes)), other)
        tests = tuple(self._random_test(rng, each, pattern) for each in shapes)
        return Case(tests=tests) if all(tests) else None

    def grid(self, passable: Mask, **rules: Any) -> Grid:
        """For an answer to search, so that `altered` gives the mistakes that change the moves."""
        if self.wraps:  # As Python's index -1 does, from the first row or column to the last.
            rows, cols = passable.shape
            ends = [((0, col), (rows - 1, col)) for col in range(cols)]
            ends += [((row, 0), (row, cols - 1)) for row in range(rows)]
            cost = rules.get("cost", np.ones(passable.shape))
            rules["links"] = [(start, end, cost[end]) for start, end in ends if start != end]
        return Grid(passable, moves=self.moves, **rules)

    def altered(self, **attributes: object) -> Self:
        """A copy with other attributes, such as `moves`, whose answer is a mistaken one."""
        other = copy(self)
        vars(other).update(attributes)
        return other

    def mistaken(self, sentence: str, **attributes: object) -> Mistake:
        """The mistake of giving the answer of such a copy."""
        return Mistake(sentence, [prints(self.altered(**attributes).answer)])

    @property
    def calling(self) -> Calling:
        types = tuple(map(type_of, self.input.parts))
        return Calling(self.input.function, types, self.in_place, self.files)

    @property
    def largest(self) -> int:
        """The longest side that the judge gives."""
        return max(span[-1] for span in self.input.test.side_spans)

    @property
    def has_own_check(self) -> bool:
        """Where the input is only text, `check` is ours, and does no more than compare."""
        return bool(self.input.parts) and type(self).check is not Problem.check

    @cached_property
    def every_case(self) -> Sequence[Case]:
        """All of them, smallest first, if they are few enough to be the fixed tests."""
        numbers = self.input.numbers
        if not numbers or self.input.sizes or any(each.needs for each in numbers.values()):
            return ()
        spans = [each.span({}) for each in numbers.values()]
        if math.prod(map(len, spans)) > _MOST_ENUMERATED:
            return ()
        values = sorted(product(*spans), key=math.prod)
        cases = (Case(**dict(zip(numbers, each, strict=True))) for each in values)
        valid = [case for case in cases if not self.broken_rule(case)]
        return valid if len(valid) <= MOST_FIXED_TESTS else ()

    def _random_test(self, rng: Random, shape: Shape, pattern: Pattern | None) -> Case | None:
        test = self.input.test
        if rules := [each.fits for each in self.promises if each.fits]:
            shape = nearest_shape(test, shape, lambda each: all(fits(each) for fits in rules))
        for _ in range(min(max(_MOST_TRIED_CELLS // math.prod(shape), 4), _MOST_TRIES)):
            case = random_case(test, rng, shape, {}, pattern)
            if case and not any(test.broken_rules(case, {})):
                case = self.repair(case if pattern else self.adjust(case, rng))
                is_declared = not any(test.broken_rules(case, {}))
                if is_declared and (case := kept(self.promises, test, case, rng)):
                    return case
        return None
