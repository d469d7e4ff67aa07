"""Loads a user's problem file, and reports its mistakes at their own lines."""

import ast
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from random import Random
from types import ModuleType

from gridwalk.catalogue import problems_in
from gridwalk.check.own.calls import source_text
from gridwalk.model.errors import InputError
from gridwalk.model.source import opened, placed
from gridwalk.model.words import visible
from gridwalk.problems import Board, Input, JudgeLimits, Problem, Promise, Repeat
from gridwalk.problems.outputs import tidy_lines

_SIDES = 1, 4, 7, 20
_MODEL = "`gridwalk problems --show baekjoon-2178` prints a model"
# What each attribute must be, and what its items must be.
_KINDS: dict[str, tuple[type, type | None, str]] = {
    "input": (Input, None, "a gp.Input"),
    "limits": (JudgeLimits, None, "a gp.JudgeLimits"),
    "tolerance": (Real, None, "a number"),
    "samples": (Sequence, str, 'a list of texts, such as ["1 2/.#"]'),
    "promises": (Sequence, Promise, "a list of gp.Promise"),
}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """An error that passes through the file's code is placed at its last line there."""
    try:
        yield
    except Exception as error:
        if isinstance(error, SyntaxError) and error.filename == str(path):
            raise _placed(error, path, error.lineno or 0, error.msg) from None
        if line := _last_line_in(path, error):
            raise _placed(error, path, line, str(error)) from None
        raise


def _last_line_in(path: Path, error: Exception) -> int | None:
    frames = traceback.extract_tb(error.__traceback__)
    return next((each.lineno for each in reversed(frames) if each.filename == str(path)), None)


def _placed(error: Exception, path: Path, line: int, said: str) -> InputError:
    cause = said if isinstance(error, InputError) else f"{type(error).__name__}: {said}"
    return InputError(placed(visible(cause), str(path), line))


def problem_in(path: Path) -> Problem:
    """The file runs with the user's rights, as any Python module does."""
    with opened(path), blaming(path):
        tree = ast.parse(source_text(path), str(path))
        classes = [each for each in ast.walk(tree) if isinstance(each, ast.ClassDef) and each.bases]
        # A learner's program in its place would wait for input.
        if not classes or "gridwalk" not in ast.unparse(tree):
            raise InputError(
                f"{visible(str(path))} is a program, and no problem file. PROBLEM comes first: a "
                f"name, a sample input or a problem file. {_MODEL}"
            )
        module = sys.modules["gridwalk_problem"] = ModuleType("gridwalk_problem")
        module.__file__ = str(path)
        exec(compile(tree, str(path), "exec"), vars(module))
        kinds = [each for each in problems_in(module) if not each.__subclasses__()]
        if len(kinds) != 1:
            cause = f"it must have one subclass of gp.Problem, not {len(kinds)}. {_MODEL}"
            raise InputError(placed(cause, str(path)))
        problem = kinds[0](visible(path.stem))
        [body] = [each for each in classes if each.name == kinds[0].__name__][-1:] or classes[-1:]
        _check(problem, path, body)
        return problem


def _check(problem: Problem, path: Path, body: ast.ClassDef) -> None:
    lines = {name: each.lineno for each in body.body for name in _defined_by(each)}

    @contextmanager
    def at(attribute: str) -> Iterator[None]:
        """An error that does not pass through the file's code is placed at the attribute."""
        try:
            yield
        except Exception as error:
            line = _last_line_in(path, error) or lines.get(attribute, body.lineno)
            raise _placed(error, path, line, str(error)) from None

    known = [*_KINDS, "answer", "explain", "reference", "statement", "mistakes"]
    used = {each.attr for each in ast.walk(body) if isinstance(each, ast.Attribute)}
    inherited = super(type(problem), problem)
    for name in (n for n in lines if n not in {*used, *known} and not hasattr(inherited, n)):
        for near in get_close_matches(name, known, 1, 0.8):
            with at(name):
                raise InputError(f"nothing uses `{name}`. Did you mean `{near}`?")
    for name, (kind, item, wanted) in _KINDS.items():
        value = getattr(problem, name, None)
        is_right = isinstance(value, kind) and not isinstance(value, str)
        if not is_right or (item and not all(isinstance(each, item) for each in value)):  # type: ignore[union-attr]
            with at(name):
                raise InputError(f"`{name}` must be {wanted}")
    with at("input"):
        _check_declaration(problem.input, {})
    with at("label"):
        problem.label.format(1)
    with at("repair"):
        bare = problem.altered(promises=())
        drawn = [*filter(None, (bare.generate(Random(0), (side, side)) for side in _SIDES))]
    with at("promises"):
        for case in drawn:
            problem.broken_rule(case)
    with at("samples"):
        cases = [*map(problem.typed, problem.samples)]
    with at("promises"):
        made = (problem.generate(Random(0), (side, side)) for side in _SIDES)
        if not (cases := [*cases, *filter(None, made)]):
            raise InputError("no random input keeps all the promises: add `samples` and a `repair`")
    with at("answer"):
        if problem.reference:
            return
        if type(problem).answer is Problem.answer:
            raise InputError("the class needs a method `answer(self, case)`, or a `reference`")
        try:
            is_missing = problem.answer(cases[0].tests[0]) is None
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise InputError("it must be `def answer(self, case)`") from None
        if is_missing:
            raise InputError("`answer` must return the answer, and not print it")
        # `--tolerance` may still allow a fraction.
        right = tidy_lines("\n".join(problem.altered(tolerance=1).solve(cases[0])))
    with at("check"):
        if problem.check(cases[0], right, right) is not None:
            raise InputError("`check` must return None for a right output, and else a text")


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    return [
        n.id
        for n in ast.walk(statement)
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]


def _check_declaration(declared: Input, outer: dict[str, int]) -> None:
    """`outer` has the numbers round it, at their largest."""
    scope = dict(outer)
    for number in declared.in_order:
        try:
            span = number.span(scope)
        except (NameError, SyntaxError, TypeError) as error:
            cause = "a bound is a whole number, or a formula of the other numbers"
            raise InputError(f"{number.name}: {cause} ({getattr(error, 'msg', error)})") from None
        if not span:
            raise InputError(f"{number.name} runs from {number.least} down to {number.most}")
        scope[number.name] = span[-1]
    for part in (each for each in declared.parts if isinstance(each, Board | Repeat)):
        if unknown := set(part.axes) - set(scope):
            raise InputError(
                f"the size {min(unknown)!r} is no number of the input: they are {', '.join(scope)}"
            )
        if isinstance(part, Board) and not part.separator and not part.has_short_cells:
            raise InputError(
                'cells of more than one character need a separator, such as separator=" "'
            )
        if isinstance(part, Repeat):
            _check_declaration(part.each, scope)
