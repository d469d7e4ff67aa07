"""A problem whose inputs come from the user's generator, and so are only text to us."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from threading import Event

from gridwalk.check.own.calls import arguments_in, own_calling
from gridwalk.check.own.reference import MOST_OUTPUT, OwnTask, last_words
from gridwalk.model.errors import InputError
from gridwalk.model.source import Source
from gridwalk.problems import Case, Input, Problem
from gridwalk.problems.arguments import as_json, first_differing_value
from gridwalk.problems.case import Text
from gridwalk.problems.problem import Calling
from gridwalk.running.runner import Runner

# With the sample, these make the fixed tests.
_FIXED_SIZES = [1] * 6 + [2] * 14 + [3] * 18 + [4] * 18 + [5] * 14 + [6, 7, 8, 10] * 7 + [12]
_LARGEST_SIZE = 12
_MOST_FAILURES_IN_A_ROW = 30


class AnyText(Problem):
    input = Input()
    untested = "anything that the generator does not print"

    def read(self, source: Source) -> Case:
        arguments = arguments_in(source) if "=" in source.text else []
        return Text("\n".join(map(as_json, arguments)) or source.text)

    def check(self, case: Case, expected: Sequence[str], actual: Sequence[str]) -> str | None:
        fault = super().check(case, expected, actual)
        is_a_call = fault and "[" in case.text and arguments_in(Source(case.text))
        return first_differing_value(expected, actual, self.tolerance) if is_a_call else fault


class Generated(OwnTask):
    how_to_correct = "correct the generator"

    def __init__(self, name: str, reference: Runner, generator: Runner, sample: Source) -> None:
        super().__init__(AnyText(name), reference)
        # The size that each input was asked for with.
        self._sizes: dict[Case, int] = {}
        self._generator, self._last_failure = generator, ""
        self.samples = [self.read(sample)]

    def begin(self, expected: Source | None) -> None:
        self.require_output(self.samples[0], expected, self.try_the_sample(self.samples[0]))

    def calling_for(self, source: Path | None) -> Calling:
        return own_calling(self.problem.calling, source, self.samples[0].text)

    def chosen_tests(self) -> Sequence[Case]:
        cases = self._shortest_first(enumerate(_FIXED_SIZES, 1))
        if len(cases) < 2 and self._last_failure:
            raise InputError(f"the generator fails: {self._last_failure}")
        if len(cases) < 2:
            raise InputError("the generator prints one input, whatever the seed and the size")
        return list(dict.fromkeys([*self.samples, *cases]))

    def random_cases(self, rng: Random) -> Iterator[Case]:
        return (case for case in self.cases_of_size(rng, None) if case.area < self.too_slow_from)

    def cases_of_size(self, rng: Random, size: int | None) -> Iterator[Case]:
        failures = 0
        while failures < _MOST_FAILURES_IN_A_ROW:
            chosen = rng.randint(2, rng.choice([5, _LARGEST_SIZE])) if size is None else size
            case = self._generate(rng.randrange(2**31), chosen, Event())
            failures = 0 if case and case.area < self.too_slow_from else failures + 1
            if case:
                yield case

    def allows(self, case: Case, original: Case) -> bool:
        return case.area < original.area

    def smaller_cases(self, than: Case, rng: Random) -> Iterable[Case]:
        most = self._sizes.get(than, _LARGEST_SIZE)
        calls = [(rng.randrange(2**31), rng.randint(1, most)) for _ in range(150)]
        return sorted([*self.fixed_tests, *self._shortest_first(calls)], key=lambda case: case.area)

    def _shortest_first(self, calls: Iterable[tuple[int, int]]) -> list[Case]:
        each = self._generator.each(lambda call, stop: self._generate(*call, stop), calls)
        cases = dict.fromkeys(each)
        return sorted(filter(None, cases), key=lambda case: case.area)

    def _generate(self, seed: int, size: int, cancelled: Event) -> Case | None:
        """A generator may refuse a size, as one that needs two cells refuses 1."""
        run = self._generator.run("", MOST_OUTPUT, cancelled, [str(seed), str(size)])
        if run is not None and run.verdict not in ("", "RE"):
            raise InputError(f"the generator fails at seed {seed} and size {size}: {run.cause}")
        if run is None or run.verdict or not run.stdout.strip():
            self._last_failure = last_words(run) if run and run.verdict else "it printed nothing"
            return None
        case = Text(run.stdout.replace("\r\n", "\n"))
        self._sizes.setdefault(case, size)
        return case
