"""Names a program's mistake, but only where its outputs match one model on every probe."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from random import Random

from gridwalk.check.judge import Judge, Trial, right_output, tidy_lines
from gridwalk.check.schedule import solved_pool, telling_cases
from gridwalk.maps.patterns import PATTERNS
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.mistake import Mistake, Variant
from gridwalk.problems.kit.problem import Problem

# The models are plain Python, and too slow beyond these.
_LARGEST_AREA = 400
_LARGEST_NUMBER = 100
# Up to here, even a slow program answers at once.
_QUICK_AREA = 100

_Suspects = list[tuple[Mistake, Variant]]


def diagnose(judge: Judge, failure: Trial, seed: int, deadline: float) -> str | None:
    problem = judge.problem
    if not (suspects := suspects_for(problem, failure)):
        return None
    trials: dict[Case, Trial] = {}

    def cross_examine(suspects: _Suspects, cases: Iterable[Case]) -> _Suspects:
        probes = list(dict.fromkeys(cases)) if suspects else []
        with closing(judge.try_each(probes, deadline)) as tried:
            for trial in tried:
                trials[trial.case] = trial
                if not (suspects := _matching(problem, suspects, trial)):
                    break
        return suspects if all(case in trials for case in probes) else []

    ordinary = _ordinary_cases(problem, Random(f"probes {seed}"))
    suspects = cross_examine(suspects, ordinary)
    if not problem.every_case():
        # Cases that a rival explanation gets wrong, and more of those that this one does.
        for mistake in problem.mistakes() if suspects else ():
            rival = telling_cases(problem, mistake.variants[0], seed)
            suspects = cross_examine(suspects, islice(rival, 3))
        if suspects:
            suspects = cross_examine(
                suspects, islice(telling_cases(problem, suspects[0][1], seed), 10)
            )

    exact = [suspect for suspect in suspects if not suspect[0].is_vague]
    if suspects and not exact:
        if not _fails_widely([trials[case] for case in ordinary]):
            return None
        # Any rare bug might have missed the few cases where a vague model says what is printed.
        _, variant = suspects[0]
        pool = [
            each for each in reversed(solved_pool(problem, seed)) if each[0].area <= _QUICK_AREA
        ]
        committed = (case for case, right in pool if not variant(case, right, None))
        suspects = cross_examine(suspects, islice(committed, 40))
    sentences = {mistake.sentence for mistake, _ in exact or suspects}
    return sentences.pop() if len(sentences) == 1 else None


def suspects_for(problem: Problem, failure: Trial) -> _Suspects:
    """The models that fail on this one case just as the program does."""
    if failure.case.area > _LARGEST_AREA:
        return []
    everyone = [(mistake, each) for mistake in problem.mistakes() for each in mistake.variants]
    return _matching(problem, everyone, failure)


def _fails_widely(trials: list[Trial]) -> bool:
    """Often, and on both tall and wide boards. Thin ones have mistakes of their own."""
    failed = [each.case.shape for each in trials if each.verdict != "AC"]
    is_tall = [rows > cols for rows, cols in failed if min(rows, cols) > 1]
    return len(is_tall) >= len(trials) / 8 and len(set(is_tall)) == 2


def _matching(problem: Problem, suspects: _Suspects, trial: Trial) -> _Suspects:
    if trial.verdict not in ("AC", "WA", "RE"):
        return []
    right = right_output(problem, trial.case)
    output = {"AC": right, "WA": "\n".join(tidy_lines(trial.actual)), "RE": None}[trial.verdict]
    return [
        (mistake, variant) for mistake, variant in suspects if variant(trial.case, right, output)
    ]


def _ordinary_cases(problem: Problem, rng: Random) -> list[Case]:
    if every := problem.every_case():
        return [case for case in every if max(case.numbers) <= _LARGEST_NUMBER]
    shapes = [(1, 1), (1, 2), (2, 1), (1, 4), (4, 1)]
    for _ in range(18):
        side, other = rng.sample(range(2, 8), 2)
        shapes += [(side, side), (side, other)]
    cases = (problem.generate(rng, shape, rng.choice(PATTERNS)) for shape in shapes)
    return list(dict.fromkeys(cases))
