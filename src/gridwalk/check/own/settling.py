"""Settles what it can about a sample, by running the reference on inputs that would tell."""

import math
import re
from collections.abc import Collection
from itertools import islice
from random import Random

from gridwalk.check.own import notation, probing
from gridwalk.check.own.assumed import Assumed, Guessed
from gridwalk.check.own.inference import Inference
from gridwalk.check.own.reference import OwnTask, drawn, grown
from gridwalk.check.task import Doubt
from gridwalk.model.source import Source
from gridwalk.problems import Case, Problem
from gridwalk.problems.case import Text
from gridwalk.running.runner import Runner

_OTHER_CORNERS = "the top-right", "the bottom-left"
_LIKE_NO_ANSWER = re.compile(r"-1|0|\d{4,}|inf|None|")
# The growths of the boards that probe a guess, or that are tried beyond one.
_PROBES = (0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 9, None)
# The share of inputs that a reference may stumble on by chance.
_FEW = 0.15
# If every answer is the same, a guess is false. These are given up, in this order.
_SUSPECTS = ({"regions"}, {"route", "answers"}, {"border", "corners"}, {"counts", "order"})


class Settling(OwnTask):
    how_to_correct = "correct the layout with --layout"

    def __init__(self, problem: Guessed, reference: Runner, found: Inference) -> None:
        super().__init__(problem, reference)
        self.assumed, self._odd_words = Assumed(self.name, found), set[str]()
        self._endless: set[Doubt] = set()
        # The reference's output for the sample.
        self._shown = ""

    def begin(self, expected: Source | None) -> None:
        """Tries the reference on the sample, and asks it about the guesses."""
        sample = self.assumed.found.sample
        self._shown = self.try_the_sample(sample)
        self.require_output(sample, expected, self._shown)
        self._settle_the_tests()
        self._settle_the_structure()
        self._settle_the_order()
        self._settle_the_least_side()
        self._refute()
        for names in (*_SUSPECTS, set[str]()):
            if self._has_many_answers():
                break
            if "border" in names:
                given_up = self.assumed.given_up
                self._take(self.assumed.found.again(has_a_border=False))
                self.assumed.given_up = given_up
            self.assumed.given_up |= names
        found = self.assumed.found
        self.samples = [] if found.broken_rule else [found.sample]

    def _has_many_answers(self) -> bool:
        answers = self.answered(self._probes())
        self._odd_words = probing.odd_words(answers, self._shown)
        return len({a for a in [self._shown, *answers.values()] if not self._odd_in(a)}) > 1

    def is_too_slow(self, case: Case) -> bool:
        return super().is_too_slow(case) or bool(self._endless & self.assumed.broken_by(case))

    def note_too_slow(self, case: Case) -> None:
        """Where a promise is broken, the reference may run for ever on a board of any size."""
        if broken := {each for each in self.assumed.broken_by(case) if each.name != "size"}:
            self._endless |= broken
        elif not isinstance(case, Text):
            super().note_too_slow(case)

    def _odd_in(self, answer: str) -> set[str]:
        is_free = "answers" in self.assumed.given_up
        return set() if is_free else probing.words_in(answer) & self._odd_words

    def _probes(self) -> list[Case]:
        problem, rng = self.assumed.problem(), Random("probes")
        shapes = (grown(problem, rng, growth) for growth in _PROBES[:-2] * 3)
        return [*filter(None, (drawn(problem, rng, shape) for shape in shapes))]

    def _breaking(self, doubts: Collection[Doubt], times: int = 1) -> list[Case]:
        """Some cases that break these guesses, and keep the others."""
        problem, rng = self.assumed.problem(doubts), Random("beyond")
        cases = (drawn(problem, rng, grown(problem, rng, growth)) for growth in _PROBES * 3 * times)
        broken = filter(self.assumed.broken_by, filter(None, cases))
        return [*islice(broken, len(_PROBES) * times)]

    def _take(self, found: Inference) -> None:
        self.assumed = Assumed(self.name, found)
        self.problem.input = Guessed(self.name, found, self.problem.calling).input
        self._answers.clear()
        self.too_slow_from = math.inf

    def _settle_the_tests(self) -> None:
        """A leading 1 counts the tests if the reference answers twice for a 2 and two tests."""
        found, tests = self.assumed.found, self.problem.input.numbers.get("tests")
        if tests and tests.most == 1 and "tests" not in found.told.names:
            [twice] = self.answers([Case(tests=found.sample.tests * 2)])
            if twice and len(twice.split()) == 2 * len(self._shown.split()):
                self._take(found.again(has_tests=True))

    def _oblong(self, found: Inference) -> Problem:
        """Takes this reading, and returns its safe inputs in any shape."""
        self._take(found)
        return self.assumed.problem(self.assumed.named("square"))

    def _settle_the_structure(self) -> None:
        """Takes the likeliest reading whose inputs the reference reads as they are."""
        first, shares = self.assumed.found, {}
        for rank in () if first.input.function else range(first.rivals):
            found = first.again(rank=rank)
            shares[rank] = probing.misread_share(self, self._oblong(found), found.sample)
            if shares[rank] == (0, 0):
                break
        clean = [rank for rank in shares if shares[rank] == (0, 0) and sum(shares[0]) > _FEW]
        if not clean and shares and shares[0][0] > _FEW:
            raise first.text.source.error(
                f"this was read as `{notation.in_words(first.input)}`, but the reference reads "
                "more: give --layout, --generator or a problem file"
            )
        self._take(first.again(rank=clean[0]) if clean else first)

    def _settle_the_order(self) -> None:
        """Of the height and the width, if the sample's boards are square."""
        if not (first := self.assumed.found).is_order_open:
            return
        readings, scores = [first, first.again(is_swapped=True)], []
        for found in readings:
            problem = self._oblong(found)
            is_read = sum(probing.misread_share(self, problem, found.sample)) <= _FEW
            scores.append((probing.is_symmetric(self, problem, found.coordinates), is_read))
        self._take(readings[scores[1] > scores[0]])
        if scores[0] != scores[1]:
            self.assumed.given_up.add("square")

    def _settle_the_least_side(self) -> None:
        """Below the statement's least side, a reference often has only one thing to say."""
        assumed, test = self.assumed, self.problem.input.test
        shown = min(
            min(test.scope(each, {})[side] for side in test.sides)
            for each in assumed.found.sample.tests
        )
        for side in range(assumed.problem().input.test.side_spans[0][0], shown):
            problem, rng = assumed.problem(assumed.named("square")), Random(side)
            cases = [drawn(problem, rng, (side, side)) for _ in range(8)]
            if len(set(self.answered(cases).values())) > 1:
                return
            for name in test.sides:
                assumed.narrow(name, side + 1)

    def _refute(self) -> None:
        """Gives up the guesses that the reference shows to be chance."""

        def answers_without(doubts: Collection[Doubt]) -> set[str]:
            return set(self.answered(self._breaking(doubts)).values())

        def count_ordinary(answers: set[str]) -> int:
            return sum(not _LIKE_NO_ANSWER.fullmatch(each.strip()) for each in answers)

        assumed, shown = self.assumed, self._shown
        corners = [each for each in assumed.doubts if each.promise.startswith(_OTHER_CORNERS)]
        # Most routes run between the other two, and a wall on these changes nothing.
        if all(count_ordinary(answers_without([each])) > 1 for each in corners):
            assumed.drop(corners)
        if routes := assumed.named("route"):
            answers = answers_without(routes)
            is_crossed = assumed.has_a_budget and count_ordinary(answers) > 2
            if is_crossed or probing.is_deliberate(answers, shown) or "-1" in shown.split():
                assumed.drop(routes)
