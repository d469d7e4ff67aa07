"""A problem as the judge sees it: its fixed tests, its random cases and their right outputs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice, takewhile
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

from gridwalk.check.choosing import fixed_tests
from gridwalk.model.arguments import Shape
from gridwalk.model.errors import InputError
from gridwalk.model.source import Source
from gridwalk.model.words import counted
from gridwalk.problems import Case, Mistake, Problem, Variant
from gridwalk.problems.case import Text
from gridwalk.problems.outputs import tidy_lines
from gridwalk.problems.problem import Calling

# Results are kept for the small cases that shrinking repeats. Large ones would fill memory.
LARGEST_REMEMBERED_AREA = 10_000
_TINY_AREA = 16
_TINY_SHAPES = [
    (rows, cols) for rows in range(1, 9) for cols in range(1, 9) if 5 < rows * cols <= _TINY_AREA
]
_MOST_AT_ONCE = 36
# After so many tries in a row, a problem is taken to have no more cases to give.
_MOST_MISSES = 30
# A pass means nothing once more than nine inputs in ten are skipped.
_MOST_SKIPPED_PER_JUDGED = 9
_USUAL_TOLERANCE = 1e-4

# Each says what is wrong, if anything is: with an input; with an output, after the input and a
# right output.
Validator = Callable[[str], str | None]
Checker = Callable[[str, str, str], str | None]


class Test(NamedTuple):
    """One of a teacher's files."""

    name: str
    given: Source
    answer: str | None
    group: str = ""
    weight: float = 0


class Group(NamedTuple):
    """It is passed whole or not at all."""

    name: str
    weight: float
    cases: tuple[Case, ...]


class Doubt(NamedTuple):
    """Something that the statement may promise, though nobody has said so."""

    name: str
    promise: str


class Task:
    # Whether the user brought it, so that its statement is unknown.
    is_own = False
    how_to_correct = "narrow the problem's input"
    # No random case has this many cells, or more.
    too_slow_from = float("inf")

    def __init__(self, problem: Problem, by_number: bool = False) -> None:
        self.problem, self.name = problem, problem.name
        self.limits = (by_number and problem.limits_by_number) or problem.limits
        self.samples = [*map(problem.typed, problem.samples)]
        self.validator: Validator | None = None
        self.checker: Checker | None = None
        self.checker_file: Path | None = None
        # Whether somebody has said how numbers are compared.
        self.has_a_tolerance = False
        self.groups: list[Group] = []
        self._tests: dict[Case, Test] = {}
        self._last_refusal = ""

    def add_tests(self, tests: Sequence[Test]) -> None:
        """A wrong file would accuse right programs, so each must agree with all else we know."""
        cases = [self.read_test(test.given) for test in tests]
        pairs = sorted(zip(cases, tests, strict=True), key=lambda pair: pair[0].size)
        for (case, test), answer in zip(pairs, self.answers(c for c, _ in pairs), strict=True):
            if self.validator and (why := self.validator(self.problem.input_text(case))):
                raise test.given.error(f"the validator refuses this test: {why}")
            if answer is None and test.answer is None:
                raise test.given.error("this test has no .out or .ans file beside it")
            if answer and test.answer and (why := self.fault(case, test.answer, answer)):
                whose = "the reference's" if self.is_own else "the problem's"
                raise test.given.error(f"{whose} answer does not match this test's: {why}")
            self._tests.setdefault(case, test)
        for name, weight in dict.fromkeys(
            (test.group, test.weight) for test in tests if test.group
        ):
            self.groups.append(Group(name, weight, tuple(c for c, t in pairs if t.group == name)))

    def allow_for_decimals(self, output: str) -> None:
        """Where nothing says how to round, two right programs print different digits."""
        if not self.has_a_tolerance and re.search(r"\d\.\d", output):
            self.problem.tolerance = _USUAL_TOLERANCE

    def read_test(self, source: Source) -> Case:
        """A teacher's test may be past the judge's limits."""
        return self.problem.read(source)

    def name_of(self, case: Case) -> str | None:
        return self._tests[case].name if case in self._tests else None

    def score(self, passed: Callable[[Case], bool]) -> float:
        """From 0 to 100. If there are groups, only they count."""
        groups = self.groups or [Group("", 1, (case,)) for case in self.answered_tests()]
        earned = sum(group.weight for group in groups if all(map(passed, group.cases)))
        return 100 * earned / sum(group.weight for group in groups)

    def calling_for(self, source: Path | None) -> Calling:
        """How to call a program, given its source file if it has one."""
        return self.problem.calling

    @cached_property
    def mistakes(self) -> Sequence[Mistake]:
        """A model gives one test's answer, so it is compared without the test's label."""
        label = re.compile(re.escape(self.problem.label).replace(r"\{\}", r"\d+"))

        def unlabelled(fits: Variant) -> Variant:
            def variant(case: Case, right: str, output: str | None) -> bool:
                is_labelled = output is None or label.findall(output) == label.findall(right)
                return is_labelled and fits(
                    case, label.sub("", right), output and label.sub("", output)
                )

            return variant

        mistakes = self.problem.mistakes()
        if not self.problem.label:
            return mistakes
        return [each._replace(variants=[*map(unlabelled, each.variants)]) for each in mistakes]

    @cached_property
    def fixed_tests(self) -> Sequence[Case]:
        """The cases that every program meets, whatever the seed. A teacher's come last."""
        return list(dict.fromkeys([*self.chosen_tests(), *self._tests]))

    def chosen_tests(self) -> Sequence[Case]:
        """Samples, and then smallest first."""
        problem, rng = self.problem, Random(f"core {self.name}")
        if problem.every_case:
            return problem.every_case
        lines = map(str.strip, problem.small_tests.splitlines())
        listed = [problem.typed(line) for line in lines if line and not line.startswith(";")]
        chosen = fixed_tests(problem, [*self.samples, *listed], self.mistakes, rng)
        return list(dict.fromkeys([*self.samples, *chosen]))

    @property
    def doubtful_tests(self) -> Sequence[Case]:
        """Cases that the statement may forbid."""
        return ()

    def doubts(self, case: Case, expected: str) -> frozenset[Doubt]:
        return frozenset()

    def share_to_settle(self, doubts: frozenset[Doubt]) -> float | None:
        """A program that is right on this share of such inputs shows that they occur."""
        return None

    def may_be_too_large(self, case: Case) -> Doubt | None:
        """Why a program that is too slow on this case may still be right."""
        return None

    def excuse(self, expected: str, actual: str) -> Doubt | None:
        """Why the judge may take an output that is not the expected one."""
        return None

    @property
    def all_at_once(self) -> list[Case]:
        """A site calls a function for many tests in one process, where a kept state shows."""
        is_a_call = self.problem.calling.function and self.problem.input.function
        if not is_a_call or self.checker or self.validator:
            return []
        cases = (case for case in self.fixed_tests if not isinstance(case, Text))
        small = [case for case in cases if case.size <= _MOST_AT_ONCE]
        return [Case(tests=(*small, *reversed(small)))] if small else []

    def fixed_tests_before(self, case: Case) -> Iterator[Case]:
        return takewhile(lambda each: each != case, self.fixed_tests)

    def generate(self, rng: Random, shape: Shape) -> Case | None:
        return self.problem.generate(rng, shape)

    def random_cases(self, rng: Random) -> Iterator[Case]:
        """Mostly tiny, since those are quick and show most mistakes, with a few of any size."""

        def shape(index: int) -> Shape:
            most = self.problem.largest if index % 90 == 0 else 40 if index % 15 == 0 else 12
            return self._tiny_shape(rng) if index % 3 else self._shape(rng, rng.randint(1, most))

        return self._generated(rng, () if self.problem.every_case else map(shape, count(1)))

    def small_cases(self, rng: Random) -> Iterator[Case]:
        """For the models of mistakes to sift."""
        shapes = (
            self._tiny_shape(rng) if n % 4 else self._shape(rng, 5 + n % 16 // 4) for n in count()
        )
        return self._generated(rng, () if self.problem.every_case else shapes)

    def cases_of_size(self, rng: Random, size: int | None) -> Iterator[Case]:
        """For `generate`. The size is the longer side, or None for any small one."""
        if size is not None and not 1 <= size <= self.problem.largest:
            raise InputError(f"the size must be from 1 to the limit of {self.problem.largest}")
        # It grows if nothing fits, as two marks do not on one cell.
        sides = ((size or rng.randint(3, 12)) + tries // 10 for tries in count())
        return self._generated(rng, (self._shape(rng, side) for side in sides))

    def smaller_cases(self, than: Case, rng: Random) -> Iterable[Case]:
        """Unrelated to it, for when no single cut helps."""
        yield from (case for case in self.fixed_tests if 0 < case.area < than.area)
        tiny = self._generated(rng, (self._tiny_shape(rng) for _ in range(200)))
        yield from islice((case for case in tiny if case.area < than.area), 40)

    def read(self, source: Source) -> Case:
        """A case that the user brings."""
        case = self.problem.read(source)
        if rule := self.problem.broken_rule(case):
            raise source.error(f"the judge would never give this input: {rule}")
        return case

    def allows(self, case: Case, original: Case) -> bool:
        """Whether shrinking `original` may try `case`."""
        return not self.problem.broken_rule(case)

    def expected(self, case: Case, cancelled: Event) -> str | None:
        """A right output, or None if the case is to be skipped."""
        if case in self._tests and (recorded := self._tests[case].answer) is not None:
            return recorded
        if self.validator and (why := self.validator(self.problem.input_text(case))):
            self._last_refusal = f"The validator: {why}"
            return None
        return self.answer(case, cancelled)

    def answer(self, case: Case, cancelled: Event) -> str | None:
        return "".join(f"{line}\n" for line in self.problem.solve(case))

    def answers(self, cases: Iterable[Case]) -> Iterable[str | None]:
        return (self.expected(case, Event()) for case in cases)

    def fault(self, case: Case, expected: str, actual: str) -> str | None:
        """What is wrong with a program's output."""
        if self.checker:
            return self.checker(self.problem.input_text(case), expected, actual)
        problem, right, given = self.problem, tidy_lines(expected), tidy_lines(actual)
        if not (problem.has_own_check and problem.input.function) or case.tests[0] is case:
            return problem.check(case, right, given)
        # Its author knows nothing of `all_at_once`. Each call returns one line.
        for at, test in enumerate(case.tests):
            if fault := problem.check(test, right[at : at + 1], given[at : at + 1]):
                return f"in call {at + 1}, {fault}"
        return None

    def answered_tests(self) -> dict[Case, str]:
        """The fixed tests that are not skipped, with a right output for each."""
        return self._answered

    @cached_property
    def _answered(self) -> dict[Case, str]:
        answers = zip(self.fixed_tests, self.answers(self.fixed_tests), strict=True)
        answered = {case: answer for case, answer in answers if answer is not None}
        self.require_enough(len(answered), len(self.fixed_tests) - len(answered))
        return answered

    @property
    def picture_title(self) -> str:
        return "The board" if self.is_own else "Why the expected answer is right"

    def require_enough(self, judged: int, skipped: int) -> None:
        """Raises if so much was skipped that a pass would mean nothing."""
        if skipped > _MOST_SKIPPED_PER_JUDGED * judged:
            raise InputError(
                f"{skipped:,} of {judged + skipped:,} inputs were refused, so next to nothing was "
                f"tested: {self.how_to_correct}\n{self._last_refusal}"
            )

    def skipping_notes(self, skipped: int) -> Iterator[str]:
        if skipped:
            who = ["the validator"] * bool(self.validator) + ["the reference"] * self.is_own
            yield f"Skipped: {counted(skipped, 'input')} that {' or '.join(who)} refused."

    @property
    def notes(self) -> Sequence[str]:
        """What was assumed about the problem, for the top of a report."""
        weights = ", ".join(f"{group.name} has {group.weight:g}" for group in self.groups)
        rounding = f"Numbers may differ by {_USUAL_TOLERANCE:g}. To change that, give --tolerance."
        is_guess = self.problem.tolerance == _USUAL_TOLERANCE and not self.has_a_tolerance
        return [*[f"The groups' weights: {weights}."] * bool(weights), *[rounding] * is_guess]

    def warnings(self, case: Case) -> Iterator[str]:
        """Why a failure on this case may not be the program's mistake."""
        return iter(())

    def _generated(self, rng: Random, shapes: Iterable[Shape]) -> Iterator[Case]:
        misses = 0
        for shape in shapes:
            case = self.generate(rng, shape)
            misses += 1
            if case and case.area < self.too_slow_from:
                misses = 0
                yield case
            elif misses == _MOST_MISSES:
                return

    def _tiny_shape(self, rng: Random) -> Shape:
        return self.problem.input.test.from_least(rng.choice(_TINY_SHAPES))

    def _shape(self, rng: Random, side: int) -> Shape:
        """One whose longer side is `side`. Half are not square."""
        spans, other = self.problem.input.test.side_spans, rng.choice([side, rng.randint(1, side)])
        shapes = [
            each
            for each in ((side, other), (other, side))
            if side in (min(each[0], spans[0][-1]), min(each[1], spans[-1][-1]))
        ]
        return rng.choice(shapes or [(side, other)])
