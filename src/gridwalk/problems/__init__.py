"""The judge problems, one module each. `kit` holds what they are written with."""

from importlib import import_module

from gridwalk.problems.kit.problem import Problem

NAMES = (
    "coin",
    "maze",
    "knight",
    "pyramid",
    "city",
    "labyrinth",
    "grid-paths",
    "wall-break",
)


def problem_named(name: str) -> Problem:
    """Imports only that problem's module, since a judge times the whole process."""
    problem: Problem = import_module(f"{__name__}.{name.replace('-', '_')}").PROBLEM
    return problem
