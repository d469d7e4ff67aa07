"""Asks the reference what one sample cannot tell."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from operator import ne
from random import Random

from gridwalk.check.own.coordinates import Coordinates
from gridwalk.check.own.reference import OwnTask, drawn
from gridwalk.problems import Case, Problem
from gridwalk.problems.case import Text

_OBLONGS = [(3, 5), (5, 3), (4, 6), (6, 4), (3, 4), (4, 3), (4, 5), (5, 4), (3, 6), (6, 3)]
_MOST_ROUNDS, _LEAST_UNUSUAL = 5, 7
_WORD = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+")
# A program prints these by accident, and other words on purpose.
_ACCIDENTS = {"", "inf", "infinity", "nan", "none", "null", "undefined"}
# A number is an "infinity" if it is this large, and this many times any ordinary answer.
_LEAST_INFINITY, _GAP = 999, 20


def misread_share(task: OwnTask, problem: Problem, sample: Case) -> tuple[float, float]:
    """The shares of some inputs that the reference reads past the end of, and that it refuses.

    It reads past the end if more lines there change its answer. That tells nothing if they also
    change it where the sample's cells are only shuffled, since it then reads whatever comes.
    """
    rng = Random("reading")
    cases = {case: None for shape in _OBLONGS if (case := drawn(problem, rng, shape))}
    answers = task.answered(cases)

    def changed(answers: Mapping[Case, str]) -> int:
        texts = map(problem.input_text, answers)
        longer = task.answers(Text(text + text.splitlines(True)[-1] * 20) for text in texts)
        return sum(map(ne, answers.values(), longer))

    overread = changed(answers)
    shuffled = (sample.with_each_test(lambda test: _shuffled(test, rng)) for _ in _OBLONGS)
    if overread and changed(task.answered([sample, *shuffled])):
        overread = 0
    return overread / max(len(cases), 1), 1 - len(answers) / len(cases) if cases else 0


def _shuffled(case: Case, rng: Random) -> Case:
    if "board" not in case.values:
        return case
    places = rng.sample(range(case.board.size), case.board.size)
    return case.but(board=case.board.ravel()[places].reshape(case.board.shape))


def is_symmetric(task: OwnTask, problem: Problem, coordinates: Coordinates) -> bool:
    """Whether oblong boards keep their answers when they are turned over in some way.

    Most problems' do, but not if the reference cuts their cells into other rows than we do.
    """

    def transposed(test: Case) -> Case:
        swap = {a: b for pair in coordinates.pairs for a, b in (pair, pair[::-1])}

        def swapped(case: Case) -> Case:
            return case.but(**{a: case.values[b] for a, b in swap.items() if a in case.values})

        lists = {n: tuple(map(swapped, v)) for n, v in test.values.items() if isinstance(v, tuple)}
        return swapped(test).but(board=test.board.swapaxes(-1, -2).copy(), **lists)

    turns: list[Callable[[Case], Case]] = [transposed]
    turns += [lambda test: test.but(board=test.board[..., ::-1].copy())]
    turns += [lambda test: test.but(board=test.board[..., ::-1, :].copy())]
    rng, answers = Random("order"), dict[Case, str]()
    # With few different answers, it takes more boards to rule out chance.
    for _ in range(_MOST_ROUNDS):
        if len(answers) - max(Counter(answers.values()).values(), default=0) < _LEAST_UNUSUAL:
            answers |= task.answered(drawn(problem, rng, shape) for shape in _OBLONGS)

    def is_symmetry(turn: Callable[[Case], Case]) -> bool:
        turned = task.answers(case.with_each_test(turn) for case in answers)
        return all(
            right == (other or "") for right, other in zip(answers.values(), turned, strict=True)
        )

    return len(set(answers.values())) > 1 and any(map(is_symmetry, turns))


def words_in(answer: str) -> set[str]:
    """A 0 counts only as a line's whole answer. Beside other numbers, it is one of them."""
    words = set(_WORD.findall(answer.lower())) or {""}
    lines = (re.findall(r"[\d.]*\d", line.rpartition(":")[2]) for line in answer.splitlines())
    return words if any({*line} == {"0"} for line in lines) else words - {"0"}


def odd_words(answers: Mapping[Case, str], shown: str) -> set[str]:
    """What a program prints where there is no answer: -1, 0, or its infinity.

    They are not odd if the sample's output, `shown`, has them, or if answers lie all round them.
    """
    numbers = {
        word: float(word)
        for answer in [shown, *answers.values()]
        for word in words_in(answer)
        if word[-1:].isdigit()
    }
    sizes = sorted({1.0, *map(abs, numbers.values())})
    largest_cell = max((_largest(case) for case in answers), default=0)
    leaps = (
        b for a, b in pairwise(sizes) if b >= max(_LEAST_INFINITY, _GAP * a, _GAP * largest_cell)
    )
    infinity = next(leaps, float("inf"))
    odd = {word for word, value in numbers.items() if abs(value) >= infinity}
    if not any(-infinity < value < 0 and value != -1 for value in numbers.values()):
        odd |= {"-1", "0"}
    return (odd | _ACCIDENTS) - words_in(shown)


def is_deliberate(answers: Iterable[str], shown: str) -> bool:
    """Whether one has a word such as NO, which shows that the statement has a rule for it."""
    words = {word for answer in answers for word in words_in(answer)} - words_in(shown)
    return any(word.isalpha() for word in words - _ACCIDENTS)


def _largest(case: Case) -> int:
    values = [value for test in case.tests for value in test.values.values()]
    boards = [each for each in values if getattr(each, "dtype", None) == "int64"]
    return max([0, *(abs(n) for n in values if type(n) is int), *(abs(b).max() for b in boards)])
