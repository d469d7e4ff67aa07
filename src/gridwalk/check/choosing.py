"""Chooses a problem's fixed tests by their answers.

The solver is fast, so many cases are drawn, and those are kept that expose a known mistake or whose
answers differ. Only seeds and counts decide, so the tests are the same on every machine.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from random import Random

from gridwalk.model.arguments import Shape
from gridwalk.problems import Case, Mistake, Problem
from gridwalk.problems.problem import MOST_FIXED_TESTS

_SHAPES = [(1, 1), (1, 2), (2, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 5), (5, 3)]
_SHAPES += [(4, 4), (4, 6), (6, 4), (5, 5), (2, 7), (7, 2), (6, 6), (5, 7), (7, 5), (7, 7), (9, 9)]
_SHAPES += [(8, 13), (13, 8), (16, 16)]
_DRAWS_A_SHAPE, _CHANGES_A_SAMPLE, _TESTS_A_MISTAKE, _LEAST_TESTS = 20, 30, 2, 45
# The most that one answer may be right for. With two answers, half is the best there is.
_MOST_SHARE, _MOST_SHARE_OF_TWO = 0.3, 0.55


def fixed_tests(
    problem: Problem, given: Sequence[Case], mistakes: Sequence[Mistake], rng: Random
) -> list[Case]:
    """`given` are among them, whatever their answers."""
    output = cache(lambda case: "\n".join(problem.solve(case)))
    chosen = Chosen(output)
    draws = [_drawn(problem, rng, shape) for shape in _SHAPES]
    # A small change to a sample makes a tie, or cuts the last way through.
    near = (changed(problem, case, rng) for case in given[:5] for _ in range(_CHANGES_A_SAMPLE))
    draws.append(list(filter(None, near)))
    pool = sorted(dict.fromkeys(case for each in draws for case in each), key=lambda c: c.size)
    for case in filter(None, [*given, *problem.special_cases(rng)]):
        chosen.add_rarest([case])
    for each in draws:
        chosen.add_rarest(each)
    for mistake in mistakes:
        for fits in () if mistake.is_vague else mistake.variants[:3]:
            small = (c for c in [*chosen.cases, *pool] if c.area <= min(mistake.largest_area, 400))
            telling = (c for c in dict.fromkeys(small) if not fits(c, output(c), output(c)))
            for case in islice(telling, _TESTS_A_MISTAKE):
                chosen.add_rarest([case])
    while not chosen.is_varied and chosen.add_rarest(pool):
        pass
    return sorted(chosen.cases, key=lambda case: case.size)


def changed(problem: Problem, case: Case, rng: Random) -> Case | None:
    """With a cell or two changed, if that leaves it valid."""
    if not problem.input.boards:
        return None
    part, board = problem.input.boards[0], case.board.copy()
    for _ in range(rng.randint(1, 2)):
        like_another = board.flat[rng.randrange(board.size)]
        cell = rng.choice([like_another, rng.choice(part.ordinary)])
        board.flat[rng.randrange(board.size)] = cell
    return None if problem.broken_rule(case := case.but(board=board)) else case


def _drawn(problem: Problem, rng: Random, shape: Shape) -> list[Case]:
    shape = problem.input.test.from_least(shape)
    cases: list[Case] = []
    while len(cases) < _DRAWS_A_SHAPE:
        if not (case := problem.generate(rng, shape)):
            break
        cases.append(case)
    return cases


class Chosen:
    def __init__(self, output: Callable[[Case], str]) -> None:
        self._output = output
        self.cases: dict[Case, None] = {}
        self._answers: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()

    @property
    def is_varied(self) -> bool:
        most = _MOST_SHARE if len(self._answers) > 2 else _MOST_SHARE_OF_TWO
        commonest = max(self._answers.values(), default=math.inf)
        return len(self.cases) >= _LEAST_TESTS and commonest <= most * len(self.cases)

    def add_rarest(self, cases: Iterable[Case]) -> bool:
        """Adds the one whose answer, and then whose kind of answer, is the least common so far."""
        fresh = [(self._output(case), case) for case in cases if case not in self.cases]
        if not fresh or len(self.cases) == MOST_FIXED_TESTS:
            return False
        answer, case = min(fresh, key=lambda e: (self._answers[e[0]], self._kinds[_kind(e[0])]))
        self.cases[case] = None
        self._answers[answer] += 1
        self._kinds[_kind(answer)] += 1
        return True


def _kind(answer: str) -> str:
    """Answers are of one kind if they differ only in numbers above 1, such as 7 and 12."""
    return re.sub(r"\b([2-9]|\d\d+)\b", "n", answer[:40])
