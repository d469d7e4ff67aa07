"""The built-in problems. Each is one file here, as a user's own is, and needs no other entry.

Its name holds the problem's names, so that finding one imports no other: `baekjoon_2178.py` is
`baekjoon-2178`, and `rooms__cses_1192.py` is both `rooms` and `cses-1192`. For `pack`, some have
a right program of the same name in `_solutions/`.
"""

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gridwalk.problems import Problem

_FOLDER = Path(__file__).parent
_FIRST = ("coin", "maze", "knight", "pyramid", "city")
_MODULES = [path.stem for path in _FOLDER.iterdir() if path.name[0].isalpha()]
_ALL = [each.replace("__", " ").replace("_", "-").split() for each in _MODULES]
# Those with a short name come first, and a judge's numbers are in order.
_ALL.sort(key=lambda names: (-len(names), re.sub(r"\d+", lambda n: n[0].zfill(9), names[0])))
# Each problem's names, by the first of them.
_NAMES = {names[0]: names for names in _ALL}
NAMES = tuple(dict.fromkeys([*_FIRST, *_NAMES]))


def names_of(name: str) -> list[str]:
    return _NAMES[name]


def named(word: str) -> list[str]:
    """The problems that a name or a judge's number may stand for.

    If two judges have a number, it stands for the problem that also has a short name.
    """
    if not word.isdecimal():
        return [name for name, names in _NAMES.items() if word.lower() in names]
    found = [name for name, names in _NAMES.items() if names[-1].endswith(f"-{word.lstrip('0')}")]
    return [name for name in found if _NAMES[name][1:]] or found


def file_of(name: str) -> Path:
    return _FOLDER / f"{'__'.join(_NAMES[name]).replace('-', '_')}.py"


def problem_named(name: str) -> Problem:
    module = import_module(f"{__name__}.{(stem := file_of(name).stem)}")
    solution = _FOLDER / "_solutions" / f"{stem}.cpp"
    return problems_in(module)[0](name, solution if solution.is_file() else None)


def problems_in(module: ModuleType) -> list[type[Problem]]:
    """Those that it defines, and not those that it imports."""
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return [c for c in classes if issubclass(c, Problem) and c.__module__ == module.__name__]
