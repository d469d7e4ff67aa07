"""A problem that is known only by a sample and a reference, so that its promises are guesses."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from gridwalk.check.own import notation
from gridwalk.check.own.assumed import describe
from gridwalk.check.own.settling import Settling
from gridwalk.check.task import Doubt, Task
from gridwalk.problems import Case, Problem
from gridwalk.problems.case import Text

_CASE = Doubt("case", "letter case is free in the output")
_PATHS = Doubt("paths", "any path of the right length is accepted")
_PATH = re.compile(r"\b(?:[UDLR]{2,}|[NSEW]{2,})\b")
_MOST_ODD_TESTS = 50
# On this many cells, any right method is quick.
_ALWAYS_QUICK = 16


def _no_answer_is(word: str) -> Doubt:
    return Doubt("answers", f"no answer is {word or 'empty'}")


class Sampled(Settling):
    @cached_property
    def safe(self) -> Problem:
        return self.assumed.problem()

    def doubts(self, case: Case, expected: str) -> frozenset[Doubt]:
        if self.validator or isinstance(case, Text) or case in self.samples or self.name_of(case):
            return frozenset()
        odd = map(_no_answer_is, self._odd_in(expected))
        return frozenset({*self.assumed.broken_by(case), *odd})

    def share_to_settle(self, doubts: frozenset[Doubt]) -> float | None:
        """Never with an infinity, to which two right programs may add different amounts.

        A search that finds no route often ends at once, and prints 0 or -1 by chance.
        """
        others = {each for each in doubts if each not in map(_no_answer_is, ("-1", "0"))}
        return None if {each.name for each in others} - {"route"} else 0.7 if others else 0.25

    def may_be_too_large(self, case: Case) -> Doubt | None:
        """Some statements keep boards tiny, so that a program may try everything."""
        found, area = self.assumed.found, max(test.area for test in case.tests)
        has_sizes = found.told.names & {*notation.SIZES, "board"} or "size" in self.assumed.given_up
        is_small = area <= max(_ALWAYS_QUICK, *(test.area for test in found.sample.tests))
        if is_small or has_sizes or self.validator or self.name_of(case):
            return None
        return Doubt("size", f"no test has {area} cells or more")

    def excuse(self, expected: str, actual: str) -> Doubt | None:
        def lengths(output: str) -> list[str]:
            return _PATH.sub(lambda path: "." * len(path[0]), output).split()

        is_case = expected.lower().split() == actual.lower().split()
        doubt = _CASE if is_case else _PATHS if lengths(expected) == lengths(actual) else None
        return None if self.checker or (doubt and doubt.name in self.assumed.given_up) else doubt

    def odd_answers(self) -> set[str]:
        """The odd words that the reference has been seen to print."""
        seen = self.answers([*self.doubtful_tests, *self._answers])
        words = (word for each in seen if each and self._odd_in(each) for word in each.split())
        return {word for word in words if word.lower() in self._odd_words}

    def chosen_tests(self) -> Sequence[Case]:
        if self.validator:  # It rules on every input, so the guesses only say which to try first.
            return [*super().chosen_tests(), *self.answered(self._beyond())]
        return super().chosen_tests()

    @cached_property
    def doubtful_tests(self) -> Sequence[Case]:
        """Those with an odd answer come first, since the program itself may settle them."""
        if self.validator or not self.fixed_tests:
            return ()
        seen = [
            c for c, a in self._answers.items() if a and self._odd_in(a) and not isinstance(c, Text)
        ]
        seen = [case for case in seen if not self.assumed.broken_by(case)]
        odd = sorted(seen, key=lambda case: case.size)[:_MOST_ODD_TESTS]
        promised = self.assumed.found.told.listed("promise")
        return [
            case
            for case, answer in (self.answered(odd) | self.answered(self._beyond())).items()
            if not any(each.name in promised for each in self.doubts(case, answer))
        ]

    def random_cases(self, rng: Random) -> Iterator[Case]:
        cases = super().random_cases(rng)
        routes = self.assumed.named("route")
        if not (self.validator or routes):
            return cases
        # Every other one is wider. The judge runs it only if it is not in doubt.
        wider = self.problem if self.validator else self.assumed.problem(routes)
        pairs = zip(cases, Task(wider).random_cases(rng), strict=False)
        return (case for pair in pairs for case in pair if case.area < self.too_slow_from)

    def cases_of_size(self, rng: Random, size: int | None) -> Iterator[Case]:
        sizes = self.assumed.named("size") if size else []
        return Task(self.assumed.problem(sizes)).cases_of_size(rng, size)

    def allows(self, case: Case, original: Case) -> bool:
        broken_by = self.assumed.broken_by
        is_declared = not self.problem.broken_rule(case)
        return is_declared and (bool(self.validator) or broken_by(case) <= broken_by(original))

    @property
    def notes(self) -> Sequence[str]:
        return [*describe(self.assumed), *super().notes]

    def warnings(self, case: Case) -> Iterator[str]:
        if not (self.validator or self.name_of(case)):
            yield "Confirm that the statement allows this input: its limits are not known here."

    def _beyond(self) -> list[Case]:
        """For each kind of guess in turn, and then for all at once."""
        promised = self.assumed.found.told.listed("promise")
        doubts = [each for each in self.assumed.doubts if each.name not in promised]
        names = dict.fromkeys(each.name for each in doubts)
        groups = [*map(self.assumed.named, names), doubts]
        # A program may settle a doubt about routes, so those inputs can find more.
        times = (4 if {each.name for each in group} == {"route"} else 1 for group in groups)
        return [case for cases in map(self._breaking, groups, times) for case in cases]
