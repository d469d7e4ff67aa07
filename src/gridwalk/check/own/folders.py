"""Reads the tests that a teacher has: a folder of them, or a Kattis package."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from threading import Event
from typing import Any, NamedTuple

import yaml

from gridwalk.check.own.calls import own_calling
from gridwalk.check.own.generated import AnyText
from gridwalk.check.task import Task, Test
from gridwalk.model.errors import InputError
from gridwalk.model.files import refusal
from gridwalk.model.source import Source, decoded, naming, source_in
from gridwalk.problems import Case, JudgeLimits
from gridwalk.problems.problem import Calling
from gridwalk.running.languages import SUFFIXES

_ANSWERS = ".ans", ".out"
_HIDDEN = ".", "__MACOSX"
_WEIGHT = re.compile(r"\d+(\.\d+)?$")


class Package(NamedTuple):
    """What a Kattis package says beside its tests. A plain folder has these defaults."""

    limits: JudgeLimits = JudgeLimits()
    tolerance: float = 0
    ignores_case: bool = False
    checker: Path | None = None
    flags: tuple[str, ...] = ()
    # The absolute and the relative error that `tolerance` is the larger of.
    errors: tuple[float, float] = (0, 0)


class Recorded(Task):
    """A problem that is only its tests, so nothing is generated or shrunk."""

    def __init__(self, name: str, package: Package) -> None:
        super().__init__(AnyText(name))
        self.problem.untested = "anything but these tests"
        self.has_a_tolerance, self._package = package != Package(), package

    def fault(self, case: Case, expected: str, actual: str) -> str | None:
        """A package may allow only an absolute error, or only a relative one."""
        (absolute, relative), fault = self._package.errors, super().fault(case, expected, actual)
        if fault or self.checker or self.problem.tolerance != self._package.tolerance:
            return fault
        for right, given in zip(expected.split(), actual.split(), strict=False):
            with suppress(ValueError):
                if abs(float(right) - float(given)) > max(absolute, relative * abs(float(right))):
                    return f"{given} is too far from {right}"
        return None

    def add_tests(self, tests: Sequence[Test]) -> None:
        super().add_tests(tests)
        self.allow_for_decimals("".join(test.answer or "" for test in tests))

    def calling_for(self, source: Path | None) -> Calling:
        return own_calling(self.problem.calling, source, self.fixed_tests[0].text)

    def chosen_tests(self) -> list[Case]:
        return []

    def answer(self, case: Case, cancelled: Event) -> None:
        return None

    def read(self, source: Source) -> Case:
        if not self.name_of(case := self.problem.read(source)):
            raise source.error(
                "this is none of the tests, so its answer is unknown: give --reference"
            )
        return case

    def random_cases(self, rng: Random) -> Iterator[Case]:
        return iter(())

    def smaller_cases(self, than: Case, rng: Random) -> Iterable[Case]:
        return ()

    def cases_of_size(self, rng: Random, size: int | None) -> Iterator[Case]:
        raise InputError("a folder of tests cannot make new inputs: give --reference too")


def tests_in(folder: Path) -> list[Test]:
    """A subfolder is a group. In a package, those are the subfolders of `data/secret`."""
    if not folder.is_dir():
        raise refusal(
            folder, "this is no folder" + ": unpack it" * (folder.suffix.lower() == ".zip")
        )
    is_package = _is_package(folder := _unwrapped(folder))
    roots = [folder / "data" / name for name in ("sample", "secret")] if is_package else [folder]
    if not is_package and (folder / "secret").is_dir():
        roots = [folder / "sample", folder / "secret"]
    tests = []
    for root in roots:
        paths = sorted(filter(partial(_is_a_test, root), root.rglob("*")), key=_in_natural_order)
        inner = (path for path in paths if path.parent != root and root.name != "sample")
        groups = {path: path.relative_to(root).parts[0] for path in inner}
        weights = _weights(root, set(groups.values()))
        for path in paths:
            name, group = path.relative_to(folder).as_posix(), groups.get(path, "")
            weight = weights.get(group, 0)
            tests.append(Test(name, source_in(path), _answer_text(path), group, weight))
    if not tests:
        raise refusal(folder, "there is no test here: a test is NAME.in, with NAME.out or NAME.ans")
    if any(test.group for test in tests) and not any(test.weight for test in tests):
        raise refusal(folder, "every group's name ends in 0, so no group has any weight")
    return tests


def answer_beside(given: Path) -> Path | None:
    beside = (given.with_suffix(case(s)) for s in _ANSWERS for case in (str.lower, str.upper))
    return next((path for path in beside if path != given and path.is_file()), None)


def package_in(folder: Path) -> Package:
    if not _is_package(folder := _unwrapped(folder)):
        return Package()
    settings = _settings(folder / "problem.yaml")
    with naming(str(folder)):
        try:
            return _package(folder, settings)
        except (AttributeError, TypeError, ValueError):
            raise InputError(
                "a limit or a validator's flag in problem.yaml is not a number"
            ) from None


def _package(folder: Path, settings: dict[str, Any]) -> Package:
    if re.search("interactive|multi-pass", f"{settings.get('validation')} {settings.get('type')}"):
        raise InputError("this problem is interactive, which gridwalk cannot judge")
    flags = str(settings.get("validator_flags") or "").split()
    for name in "testdata.yaml", "secret/testdata.yaml", "secret/test_group.yaml":
        for key in "output_validator_flags", "output_validator_args":
            more = _settings(folder / "data" / name).get(key) or []
            flags += more.split() if isinstance(more, str) else map(str, more)
    stated = {name: float(value) for name, value in pairwise(flags) if name.endswith("_tolerance")}
    both = stated.get("float_tolerance", 0)
    absolute, relative = (
        stated.get(f"float_{k}_tolerance", both) for k in ("absolute", "relative")
    )
    limits = settings.get("limits") or {}
    beside = folder / "domjudge-problem.ini", folder / ".timelimit"
    notes = "\n".join(decoded(path.read_bytes()).text for path in beside if path.is_file())
    noted = re.search(r"(?:timelimit\s*=\s*['\"]?|^)(\d[\d.]*)", notes, re.M)
    seconds = float(limits.get("time_limit") or (noted[1] if noted else JudgeLimits().seconds))
    checkers = [p for p in sorted(folder.glob("output_validator*/**/*")) if p.suffix in SUFFIXES]
    if checkers[1:] or (not checkers and "custom" in str(settings.get("validation"))):
        checkers = [folder / "output_validators"]  # It is an error only if there is no --checker.
    return Package(
        JudgeLimits(seconds, int(limits.get("memory", 2048))),
        max(absolute, relative),
        "case_sensitive" not in flags,
        next(iter(checkers), None),
        tuple(flags),
        (absolute, relative),
    )


def _unwrapped(folder: Path) -> Path:
    """Unpacking a ZIP often leaves a folder round the groups."""
    inner = [each for each in folder.iterdir() if not each.name.startswith(_HIDDEN)]
    is_wrapper = len(inner) == 1 and inner[0].name not in ("data", "secret") and inner[0].is_dir()
    has_groups = is_wrapper and any(each.is_dir() for each in inner[0].iterdir())
    return _unwrapped(inner[0]) if has_groups else folder


def _is_package(folder: Path) -> bool:
    return any((folder / "data" / name).is_dir() for name in ("sample", "secret"))


def _is_a_test(root: Path, path: Path) -> bool:
    is_hidden = any(part.startswith(_HIDDEN) for part in path.relative_to(root).parts)
    return path.suffix.lower() == ".in" and not is_hidden


def _weights(root: Path, groups: set[str]) -> dict[str, float]:
    """Names such as subtask1, subtask2 and subtask3 only number the groups."""
    numbered = [name for name in groups if _WEIGHT.search(name)]
    numbers, stems = sorted(map(_number_ending, numbered)), {_WEIGHT.sub("", n) for n in numbered}
    steps = {b - a for a, b in pairwise(numbers)}
    is_numbering = len(stems) == 1 and steps == {1} and numbers[0] <= 1
    weights = {}
    for name in groups:
        stated = _settings(root / name / "testdata.yaml")
        stated |= _settings(root / name / "test_group.yaml")
        score = stated.get("max_score", stated.get("accept_score", "" if is_numbering else name))
        weights[name] = _number_ending(str(score))
    return weights


def _number_ending(text: str) -> float:
    return float(found[0]) if (found := _WEIGHT.search(text)) else 1


def _settings(path: Path) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(path.read_bytes()) if path.is_file() else None
    except yaml.YAMLError as error:
        raise refusal(path, f"this is not YAML: {str(error).splitlines()[0]}") from None
    return settings if isinstance(settings, dict) else {}


def _answer_text(given: Path) -> str | None:
    """It may be empty."""
    if (path := answer_beside(given)) is None:
        return None
    return re.sub("\r+\n?", "\n", decoded(path.read_bytes()).text.removeprefix("\ufeff"))


def _in_natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path))
