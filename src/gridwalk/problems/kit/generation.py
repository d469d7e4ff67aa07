"""Seeded inputs of every size, inside the judge's limits."""

from random import Random

from gridwalk.maps.patterns import PATTERNS
from gridwalk.model.errors import InputError
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.problem import Problem


def case_of_size(problem: Problem, rng: Random, size: int) -> Case:
    """A case whose longer side is `size`, where the problem has a choice. Half are not square."""
    if not 1 <= size <= problem.largest:
        raise InputError(f"the size must be from 1 to the judge's limit of {problem.largest}")
    other = rng.choice([size, rng.randint(1, size)])
    shape = (size, other) if rng.random() < 0.5 else (other, size)
    return problem.generate(rng, shape, rng.choice(PATTERNS))
