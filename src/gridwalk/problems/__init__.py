"""The judge problems, one module each."""

from importlib import import_module
from typing import Any

from gridwalk.problems.problem import Problem

# Each problem, and its number on its judge if it has one.
NUMBERS = {
    "coin": None,
    "maze": None,
    "knight": None,
    "pyramid": "2448",
    "city": "31575",
    "labyrinth": "1193",
    "grid-paths": "1638",
    "wall-break": "14442",
    "rooms": "1192",
    "monsters": "1194",
    "knight-tour": "1689",
    "knight-moves": "3217",
}
NAMES = tuple(NUMBERS)


def name_of(word: str) -> str | None:
    """The problem that a name, in either case, or a judge's number stands for."""
    return next((name for name in NAMES if word.lower() in (name, NUMBERS[name])), None)


def problem_named(name: str) -> Problem[Any]:
    """Imports only that problem's module, since a judge times the whole process."""
    problem: Problem[Any] = import_module(f"{__name__}.{name.replace('-', '_')}").PROBLEM
    return problem
