"""The PROBLEM of `check`, `grade`, `pack` and `generate`, with the options that add to it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, fields
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click

from gridwalk.catalogue import problem_named
from gridwalk.catalogue._finding import name_of, unknown
from gridwalk.check.own import calls, folders
from gridwalk.check.own.assumed import Guessed
from gridwalk.check.own.generated import Generated
from gridwalk.check.own.inference import inferred
from gridwalk.check.own.problem_file import blaming, problem_in
from gridwalk.check.own.reference import HELPER_LIMITS, OwnTask
from gridwalk.check.own.sampled import Sampled
from gridwalk.check.task import Task
from gridwalk.cli import judging, options, output
from gridwalk.model.errors import InputError
from gridwalk.model.files import refusal
from gridwalk.model.source import Source, naming, opened, source_in
from gridwalk.model.words import quoted, visible
from gridwalk.problems.problem import Calling, Problem
from gridwalk.running.command import BY_STDIN, Program
from gridwalk.running.helpers import Checker, HelperError, Validator
from gridwalk.running.languages import SUFFIXES
from gridwalk.running.processes import ProcessRunner
from gridwalk.running.program import CompileError, prepared


@dataclass(frozen=True)
class Asked:
    word: str
    reference: Path | None = None
    layout: str | None = None
    generator: Path | None = None
    tests: Path | None = None
    validator: Path | None = None
    checker: Path | None = None
    tolerance: float | None = None

    @property
    def is_a_sample(self) -> bool:
        return any(each is not None for each in (self.reference, self.layout, self.generator))

    @cached_property
    def built_in(self) -> str | None:
        """A name stands for a file only if an option needs one."""
        return None if self.is_a_sample else name_of(self.word)

    @cached_property
    def problem_file(self) -> Problem | None:
        """Its problem, if PROBLEM is one. The user's code runs only once."""
        path = Path(self.word)
        is_one = not (self.built_in or self.is_a_sample) and path.suffix.lower() == ".py"
        return problem_in(path) if is_one and path.is_file() else None

    @property
    def right_program(self) -> Path | None:
        """The reference, whether the option or a problem file names it."""
        named = self.problem_file and self.problem_file.reference
        return Path(self.word).parent / named if named else self.reference

    @property
    def inputs(self) -> list[Path]:
        """Every file and folder that the problem comes from."""
        path = Path(self.word)
        own = [] if self.built_in else [path, path.is_file() and folders.answer_beside(path)]
        named = self.right_program, self.generator, self.tests, self.validator, self.checker
        return [each for each in (*own, *named) if isinstance(each, Path)]

    @property
    def words(self) -> list[str]:
        """As they are typed."""
        given = [(f"--{n}", str(v)) for n, v in asdict(self).items() if v is not None]
        return [self.word, *(word for pair in given[1:] for word in pair)]


def _program_option(name: str, text: str) -> Callable[..., Any]:
    option: Callable[..., Any] = click.option(name, type=options.FILE, metavar="PROGRAM", help=text)
    return option


reference_option = _program_option("--reference", "For a sample: a right solution.")
layout_option = click.option(
    "--layout", metavar="TEXT", help="For a sample: corrects the assumed layout."
)


def problem_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds PROBLEM and its options. The command takes them first, as one `Asked`."""

    @click.argument("word", metavar="PROBLEM")
    @reference_option
    @layout_option
    @_program_option("--generator", "For a sample: prints an input, given a seed and a size.")
    @click.option(
        "--tests", type=options.FILE, metavar="FOLDER", help="Add your own .in and .out files."
    )
    @_program_option("--validator", "Reads an input, and exits with 0 or 42 if it is allowed.")
    @_program_option(
        "--checker", "Judges an output, where many are right. It is called as on Kattis."
    )
    @click.option(
        "--tolerance",
        type=options.Amount(0),
        metavar="X",
        help="How far a number may be from the right one.",
    )
    @wraps(command)
    def gathered(**given: Any) -> Any:
        return command(Asked(*(given.pop(each.name) for each in fields(Asked))), **given)

    decorated: Callable[..., Any] = gathered
    return decorated


@contextmanager
def task_of(asked: Asked, *, on_stderr: bool = True, trusted: bool = False) -> Iterator[Task]:
    """It says at once what was assumed, and leaves no process behind."""
    with judging.leaving_no_process(), ExitStack() as stack:
        try:
            task = _Maker(asked, stack, trusted).task()
            with output.surviving_a_closed_pipe():
                if task.notes:
                    click.echo("\n".join(map(visible, task.notes)) + "\n", err=on_stderr)
            yield task
        except HelperError as error:
            raise InputError(str(error)) from None


def _check_the_problem(asked: Asked) -> None:
    """Refuses a PROBLEM that is not built in, and is not what its options need."""
    path = Path(asked.word)
    suffix = path.suffix.lower()
    if not path.exists():
        if name := name_of(asked.word):
            cause = f"{name} is built in, so it takes no --reference, --layout or --generator"
            raise InputError(cause)
        if asked.reference or suffix == ".py":
            raise refusal(path, "there is no such sample file or problem file")
        raise unknown(asked.word)
    if path.is_file() and suffix in SUFFIXES and (asked.reference or suffix != ".py"):
        cause = f"{quoted(asked.word)} is a program, but PROBLEM comes first: a name or a sample"
        raise InputError(cause)
    if suffix == ".zip" and not asked.reference:
        raise refusal(path, "unpack this, and give the folder")
    if not asked.reference and (asked.is_a_sample or not (path.is_dir() or suffix == ".py")):
        raise InputError("a sample input needs --reference PROGRAM, a solution that is right")
    if asked.layout is not None and asked.generator:
        raise InputError("--layout and --generator cannot be used together")


class _Maker:
    """The programs that it starts last until the stack closes."""

    def __init__(self, asked: Asked, stack: ExitStack, trusted: bool) -> None:
        self._asked, self._stack, self._trusted = asked, stack, trusted
        self._path = Path(asked.word)
        self._is_a_folder = not asked.built_in and self._path.is_dir()
        places = [*filter(None, [self._path if self._is_a_folder else None, asked.tests])]
        self._tests = [test for each in places for test in folders.tests_in(each)]
        packages = [*map(folders.package_in, places)]
        self._package = packages[0] if packages else folders.Package()

    def task(self) -> Task:
        task, expected = self._bare_task()
        self._add_options(task)
        if isinstance(task, OwnTask):  # Only now is it known how outputs are compared.
            task.begin(expected)
            for sample in task.samples:
                if task.validator and (why := task.validator(task.problem.input_text(sample))):
                    raise InputError(f"the validator refuses the sample: {why}")
        task.add_tests(self._tests)
        return task

    def _bare_task(self) -> tuple[Task, Source | None]:
        """With the output that its sample should have, if that is known."""
        asked, name = self._asked, visible(self._path.resolve().stem)
        if asked.built_in:
            by_number = asked.word.lower() != asked.built_in
            return Task(problem_named(asked.built_in), by_number), None
        _check_the_problem(asked)
        if asked.reference:
            sample, expected = self._sample()
            return self._from_a_sample(name, sample, asked.reference), expected
        if not (problem := asked.problem_file):
            return folders.Recorded(name, self._package), None
        self._stack.enter_context(blaming(self._path))
        if reference := asked.right_program:
            calling = calls.own_calling(problem.calling, reference)
            return OwnTask(problem, self._runner(reference, "reference", calling)), None
        return Task(problem), None

    def _sample(self) -> tuple[Source, Source | None]:
        """With its expected output. A folder's is its first test."""
        if self._is_a_folder:
            name, given, answer, *_ = self._tests[0]
            return given, Source(answer, name) if answer and answer.strip() else None
        beside = folders.answer_beside(self._path)
        return source_in(self._path), source_in(beside) if beside else None

    def _from_a_sample(self, name: str, sample: Source, reference: Path) -> Task:
        calling = calls.own_calling(BY_STDIN, reference, sample.text)
        if generator := self._asked.generator:
            runner = self._runner(reference, "reference", calling)
            return Generated(name, runner, self._runner(generator, "generator"), sample)
        problem = Guessed(name, found := inferred(sample, self._asked.layout or ""), calling)
        return Sampled(problem, self._runner(reference, "reference", problem.calling), found)

    def _add_options(self, task: Task) -> None:
        """And what a package says, where no option says otherwise."""
        asked, package = self._asked, self._package
        if self._is_a_folder:
            task.limits = package.limits
            task.problem.ignores_case |= package.ignores_case
        if (tolerance := asked.tolerance) is not None or (tolerance := package.tolerance):
            task.problem.tolerance, task.has_a_tolerance = tolerance, True
        if checker := asked.checker or package.checker:
            if checker.is_dir():
                raise refusal(checker, "it is not one source file, so build it and give --checker")
            task.checker = Checker(self._program(checker, "checker"), package.flags).fault
            task.checker_file = checker
        if asked.validator:
            task.validator = Validator(self._program(asked.validator, "validator")).refusal

    def _runner(self, path: Path, role: str, calling: Calling = BY_STDIN) -> ProcessRunner:
        return ProcessRunner(self._program(path, role, calling), HELPER_LIMITS)

    def _program(self, path: Path, role: str, calling: Calling = BY_STDIN) -> Program:
        with naming(f"the {role}"):
            with opened(path):  # For the message, if it is missing.
                program = prepared([str(path.absolute())], trusted=self._trusted, calling=calling)
            try:
                return self._stack.enter_context(program)
            except CompileError as error:
                said = [visible(line[:200]) for line in str(error).splitlines()[:20]]
                cause = error.cause.replace("the program", "it")
                raise InputError("\n".join([cause, *said])) from None
