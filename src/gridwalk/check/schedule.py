"""The order in which cases are tried: the small and telling first, then the largest."""

import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, islice, product
from random import Random

from gridwalk.check.judge import right_output
from gridwalk.formats.source import Source
from gridwalk.maps.patterns import PATTERNS
from gridwalk.model.arguments import Shape
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.generation import case_of_size
from gridwalk.problems.kit.mistake import Variant
from gridwalk.problems.kit.problem import Problem

TINY_AREA = 16

_EDGE_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (5, 1), (2, 3), (3, 2), (3, 5), (5, 3)]
_TINY_SHAPES = [
    (rows, cols) for rows in range(1, 9) for cols in range(1, 9) if 5 < rows * cols <= TINY_AREA
]


def schedule(problem: Problem, seed: int, seconds: float) -> Iterator[Case]:
    """Each stage ends at its share of the time, so that a slow program still meets the largest."""
    began = time.monotonic()
    seen: set[int] = set()
    stages: list[tuple[Iterable[Case], float]] = [(problem.every_case(), 1)]
    if not problem.every_case():
        stages = [
            (edge_cases(problem, seed), 0.2),
            (_aimed_cases(problem, seed), 0.35),
            (islice(tiny_cases(problem, seed), 200), 0.45),
            (_growing_cases(problem, Random(f"growing {seed}")), 0.55),
            (_largest_cases(problem, Random(f"largest {seed}")), 1),
            (_endless_cases(problem, Random(f"endless {seed}")), 1),
        ]
    for cases, share in stages:
        for case in cases:
            if seen and time.monotonic() > began + share * seconds:
                break
            if hash(case) not in seen:
                seen.add(hash(case))
                yield case


def tiny_cases(problem: Problem, seed: int) -> Iterator[Case]:
    rng = Random(f"tiny {seed}")
    while True:
        yield problem.generate(rng, rng.choice(_TINY_SHAPES), rng.choice(PATTERNS))


def telling_cases(problem: Problem, variant: Variant, seed: int) -> Iterator[Case]:
    """Small cases on which a program with that mistake cannot print the right answer."""
    return (case for case, right in solved_pool(problem, seed) if not variant(case, right, right))


@cache
def solved_pool(problem: Problem, seed: int) -> list[tuple[Case, str]]:
    """Cases that are small enough for the models, smallest first, with their answers."""
    rng = Random(f"pool {seed}")
    cases = [problem.generate(rng, (1, 1), PATTERNS[0]), *islice(tiny_cases(problem, seed), 500)]
    cases += [
        case_of_size(problem, rng, min(5 + index // 5, problem.largest)) for index in range(120)
    ]
    return [
        (case, right_output(problem, case))
        for case in sorted(dict.fromkeys(cases), key=lambda case: case.area)
    ]


def edge_cases(problem: Problem, seed: int) -> Iterator[Case]:
    rng = Random(f"edges {seed}")
    yield from (problem.read(Source(sample)) for sample in problem.samples)
    for shape, pattern in product(_EDGE_SHAPES, PATTERNS[:4]):
        yield problem.generate(rng, shape, pattern)


def _aimed_cases(problem: Problem, seed: int) -> Iterator[Case]:
    for mistake in problem.mistakes():
        yield from islice(telling_cases(problem, mistake.variants[0], seed), 6)


def _growing_cases(problem: Problem, rng: Random) -> Iterator[Case]:
    for size in (5, 6, 7, 9, 12, 16, 24, 40):
        for _ in range(8):
            yield case_of_size(problem, rng, min(size, problem.largest))


def _largest_cases(problem: Problem, rng: Random) -> Iterator[Case]:
    side = problem.largest
    for pattern in PATTERNS:
        yield problem.generate(rng, (side, side), pattern)
    thin: list[Shape] = [(1, side), (side, 1), (2, side), (side, 2)]
    for shape in thin:
        yield problem.generate(rng, shape, PATTERNS[1])


def _endless_cases(problem: Problem, rng: Random) -> Iterator[Case]:
    for index in count(1):
        most = problem.largest if index % 50 == 0 else min(12, problem.largest)
        yield case_of_size(problem, rng, rng.randint(2, most))
