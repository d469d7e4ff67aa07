"""A task whose answers come from the user's reference program."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from threading import Event

import numpy as np

from gridwalk.check.choosing import Chosen, changed
from gridwalk.check.own.calls import own_calling
from gridwalk.check.shrinking import COSTLY_VERDICTS
from gridwalk.check.task import LARGEST_REMEMBERED_AREA, Task
from gridwalk.maps.patterns import clear
from gridwalk.model.arguments import Shape
from gridwalk.model.errors import InputError
from gridwalk.model.moves import SIDES
from gridwalk.model.source import Source
from gridwalk.model.words import counted, visible
from gridwalk.problems import Case, Number, Problem, neighbours
from gridwalk.problems.case import Text
from gridwalk.problems.problem import Calling
from gridwalk.running.crashes import uncaught_exception
from gridwalk.running.runner import Limits, Run, Runner

HELPER_LIMITS = Limits.exactly(seconds=5, megabytes=2048)
MOST_OUTPUT = 2**26
# A reference that takes this much longer than on the sample gets no larger input.
_SLOW_SECONDS = 1
# Once slowish runs have taken this many seconds in all, that limit is as many times lower.
_PATIENCE = 5
# How far above the least side each fixed test's board may go, in turn. None is the largest.
_GROWTH = [1] * 6 + [2] * 10 + [3] * 21 + [4] * 26 + [5] * 16 + [7] * 10 + [11] * 5 + [None] * 5
_MOST_CHANGES = 30


class OwnTask(Task):
    is_own = True

    def __init__(self, problem: Problem, reference: Runner) -> None:
        super().__init__(problem)
        self.reference = reference
        self._answers: dict[Case, str | None] = {}
        self._sample_seconds = self._waited = 0.0
        # How many of the inputs that the fixed tests were chosen from had no answer.
        self._refused = 0
        # The hashes of the inputs on which it crashed or printed nothing.
        self._accidents: set[int] = set()

    def begin(self, expected: Source | None) -> None:
        """Runs the reference for the first time. `expected` is the output beside a sample."""
        for sample in self.samples:
            self.try_the_sample(sample)

    def try_the_sample(self, case: Case) -> str:
        run = self.reference.run(self.problem.input_text(case), MOST_OUTPUT, Event())
        assert run is not None
        if run.verdict:
            raise InputError(f"the reference fails on the sample: {last_words(run)}")
        if not run.stdout.strip():
            raise InputError("the reference prints nothing for the sample")
        self._sample_seconds = run.seconds + run.idle_seconds
        return run.stdout

    def require_output(self, case: Case, expected: Source | None, printed: str) -> None:
        self.allow_for_decimals(printed + (expected.text if expected else ""))
        why = expected and self.fault(case, expected.text, printed)
        if expected and why and not self.excuse(expected.text, printed):
            advice = "If many outputs are right, give --checker or --tolerance"
            raise expected.error(f"the reference does not print this: {why}. {advice}")

    def calling_for(self, source: Path | None) -> Calling:
        return own_calling(self.problem.calling, source)

    def read_test(self, source: Source) -> Case:
        """What the declaration cannot read is still a test."""
        try:
            case = self.problem.read(source)
        except InputError:
            return Text(source.text)
        is_same = self.problem.input_text(case).split() == source.text.split()
        return case if is_same or self.problem.input.function else Text(source.text)

    def answer(self, case: Case, cancelled: Event) -> str | None:
        if case in self._answers:
            return self._answers[case]
        if self.problem.input.function and case.tests[1:]:  # It may keep state itself.
            each = [self.answer(test, cancelled) for test in case.tests]
            return "".join(filter(None, each)) if all(each) else None
        if self.is_too_slow(case) and case not in self.samples:
            return None
        run = self.reference.run(self.problem.input_text(case), MOST_OUTPUT, cancelled)
        if run is None:
            return None
        self._note_the_time(case, run)
        if run.verdict:
            self._last_refusal = f"The reference: {last_words(run)}"
        if _is_an_accident(run):
            self._accidents.add(hash(case))
        is_refused = run.verdict or set(run.stdout.split()) & set(self.problem.never_printed)
        answer = None if is_refused else run.stdout
        # Until the fixed tests are chosen, any case may be one of them.
        if case.area <= LARGEST_REMEMBERED_AREA or "fixed_tests" not in vars(self):
            self._answers[case] = answer
        return answer

    def _note_the_time(self, case: Case, run: Run) -> None:
        extra = run.seconds + run.idle_seconds - self._sample_seconds
        self._waited += extra * (extra > _SLOW_SECONDS / _PATIENCE)
        is_slow = extra > _SLOW_SECONDS / (_PATIENCE if self._waited > _PATIENCE else 1)
        if is_slow or run.verdict in COSTLY_VERDICTS:
            self.note_too_slow(case)
        if run.verdict == "TLE":  # It may well hang again, and 5 s is long to wait each time.
            seconds = min(self._sample_seconds + 2 * _SLOW_SECONDS, HELPER_LIMITS.seconds)
            self.reference.limits = Limits.exactly(seconds, HELPER_LIMITS.megabytes)

    def is_too_slow(self, case: Case) -> bool:
        return case.area >= self.too_slow_from

    def note_too_slow(self, case: Case) -> None:
        self.too_slow_from = min(self.too_slow_from, case.area)

    def answers(self, cases: Iterable[Case]) -> Iterable[str | None]:
        return self.reference.each(self.expected, cases)

    def answered(self, cases: Iterable[Case | None]) -> dict[Case, str]:
        """Those that are not refused. The smallest run first, to learn early where it is slow."""
        ordered = sorted(dict.fromkeys(filter(None, cases)), key=lambda case: case.size)
        pairs = zip(ordered, self.answers(ordered), strict=True)
        return {case: answer for case, answer in pairs if answer is not None}

    @property
    def safe(self) -> Problem:
        """What the tests are drawn from."""
        return self.problem

    def generate(self, rng: Random, shape: Shape) -> Case | None:
        return drawn(self.safe, rng, shape) or self._like_a_sample(rng)

    def _like_a_sample(self, rng: Random) -> Case | None:
        """Where no random input keeps all the promises, small changes to a sample still may."""
        case = rng.choice(self.samples) if self.samples else None
        for _ in range(rng.randint(1, _MOST_CHANGES)):
            case = case and (changed(self.safe, case, rng) or case)
        return case

    def chosen_tests(self) -> Sequence[Case]:
        """By their answers, as a built-in problem's are, but from far fewer."""
        rng = Random("core")
        draws = [[*self._drawn_twice(rng, growth)] for growth in _GROWTH]
        draws.append([*self._extremes(rng)])
        cases = {case: None for each in draws for case in each}
        if not cases and not self.samples:
            raise InputError(f"no input keeps to all the rules: {self.how_to_correct}")
        answers = self.answered([*self.samples, *cases])
        self._refused = len(cases.keys() - answers)
        self.require_enough(len(answers), min(self._refused, len(_GROWTH) - len(answers)))
        pool = {case: None for case, answer in answers.items() if not self.doubts(case, answer)}
        accidents = sum(hash(case) in self._accidents for case in cases)
        if 3 * accidents > 2 * len(cases) or 10 * len(pool) < len(answers):
            # The few that it gets through are then no more likely to be allowed.
            raise InputError(
                "the reference has no ordinary answer to most inputs, so the statement promises "
                f"something that is not known here: give --validator, or {self.how_to_correct}"
            )
        chosen = Chosen(answers.__getitem__)
        # Where one more of a budget changes the answer, the budget binds.
        binding = [
            each[:1] for each in draws if self._budget and len({*map(answers.get, each)}) > 1
        ]
        for each in [*([case] for case in self.samples), *binding[::2], *draws[::-1]]:
            chosen.add_rarest(case for case in each if case in pool)
        while not chosen.is_varied and chosen.add_rarest(pool):
            pass
        return list(dict.fromkeys([*self.samples, *sorted(chosen.cases, key=lambda c: c.size)]))

    @cached_property
    def _budget(self) -> Number | None:
        """A lone test's first number that is no size and no coordinate."""
        test = self.safe.input
        numbers = (test.numbers[name] for name in test.stored if name not in test.sides)
        return next((each for each in numbers if not each.needs), None)

    def _with_budgets(self, case: Case | None, places: Iterable[int]) -> list[Case]:
        """The case with these of the budget's lowest values, where they are allowed."""
        if not (case and self._budget):
            return [*filter(None, [case])]
        cases = (case.but(**{self._budget.name: int(self._budget.least) + at}) for at in places)
        return [each for each in cases if not self.safe.broken_rule(each)] or [case]

    def _drawn_twice(self, rng: Random, growth: int | None) -> list[Case]:
        """Each costs a run of the reference. Often the second only has one more of the budget."""
        draws = (self.generate(rng, grown(self.safe, rng, growth)) for _ in range(1 + bool(growth)))
        if self._budget and growth and rng.random() < 0.7:
            return self._with_budgets(next(draws), rng.choice([(0, 1), (0, 1), (1, 2)]))
        return [*filter(None, draws)]

    def _extremes(self, rng: Random) -> Iterator[Case]:
        """The smallest boards, empty and full, with each low budget. Shortcuts go wrong there."""
        spans = self.safe.input.test.side_spans
        rows, cols = spans[0][0], spans[-1][0]
        for shape in (rows, cols), (rows, cols + 1), (rows + 1, cols), (rows + 1, cols + 1):
            for pattern in clear, lambda rng, shape: ~clear(rng, shape):
                yield from self._with_budgets(self.safe.generate(rng, shape, pattern), range(4))

    def skipping_notes(self, skipped: int) -> Iterator[str]:
        yield from super().skipping_notes(skipped + self._refused)
        if self.too_slow_from < math.inf:
            unit = "cell" if self.problem.input.parts else "character"
            size = counted(int(self.too_slow_from), unit)
            yield f"The reference was slow on {size}, so larger inputs were not tried."


def drawn(problem: Problem, rng: Random, shape: Shape) -> Case | None:
    """Some boards of amounts are put in the order of a winding search from the first cell.

    Routes that must climb or fall are then long, where on random boards there are none.
    """
    case, boards = problem.generate(rng, shape), problem.input.test.boards
    if not case or not boards or not isinstance(boards[0].ordinary, range) or rng.random() < 0.6:
        return case
    wound = case.with_each_test(lambda test: _wound(test, boards[0].ordinary, rng))
    return case if problem.broken_rule(wound) else wound


def grown(problem: Problem, rng: Random, growth: int | None) -> Shape:
    """A shape at most so far above the least. With no `growth`, one of its sides is the largest."""
    spans = [
        span[: None if growth is None else growth + 1] for span in problem.input.test.side_spans
    ]
    sides = [max(rng.choice(span), rng.choice(span)) for span in spans]
    for axis in rng.choice([[0], [-1], [0, -1]]) if growth is None else ():
        sides[axis] = spans[axis][-1]
    return sides[0], sides[-1]


def last_words(run: Run) -> str:
    said = run.stderr.strip().splitlines()[-1:]
    return visible(f"{run.cause.partition(':')[0]} ({said[0][:200]})" if said else run.cause)


def _is_an_accident(run: Run) -> bool:
    """A crash, or no output. An exit status or a failed `assert` refuses an input on purpose."""
    if run.verdict != "RE":
        return not (run.verdict or run.stdout.strip())
    raised = uncaught_exception(run.stderr)
    return (run.status or 0) < 0 or bool(raised and not raised.startswith("Assert"))


def _wound(test: Case, allowed: Sequence[int], rng: Random) -> Case:
    if "board" not in test.values or test.board.ndim != 2 or test.area > LARGEST_REMEMBERED_AREA:
        return test
    order, stack = {test.last_cell: None}, [(0, 0)]
    while stack:
        if (cell := stack.pop()) not in order:
            order[cell] = None
            stack += neighbours(cell, test.shape, rng.sample([*SIDES.values()], len(SIDES)))
    board, (last, *cells) = test.board.copy(), order
    # A tie would end a route that must climb or fall.
    values = rng.sample(allowed, board.size) if len(allowed) >= board.size else board
    amounts = np.sort(values, axis=None)[:: rng.choice([1, -1, -1])]
    board[tuple(np.transpose([*cells, last]))] = amounts
    return test.but(board=board)
