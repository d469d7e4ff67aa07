"""From what the user named to something that runs: a command as it is, or a source file built."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from gridwalk.model.errors import InputError, warn
from gridwalk.model.source import placed
from gridwalk.model.words import counted, visible
from gridwalk.problems.problem import Calling
from gridwalk.running import harnesses, sanitizer
from gridwalk.running.command import BY_STDIN, MissingTool, Program, from_any_folder, require_script
from gridwalk.running.installations import located, readable_for
from gridwalk.running.languages import SUFFIXES, Language
from gridwalk.running.modules import Code, copy_program, helpers_beside
from gridwalk.running.processes import ProcessRunner, why_nothing_is_confined
from gridwalk.running.runner import Limits
from gridwalk.running.sources import copy_source, is_misread, main_class
from gridwalk.running.stack import reserve_deep_stack

_PACKAGE = Path(__file__).parent
_HARNESSES = _PACKAGE / "harnesses"
_PROBE_LIMITS = Limits.exactly(seconds=5, megabytes=512)
_COMPILER_LIMITS = Limits.exactly(seconds=60, megabytes=4096)
_MOST_COMPILER_OUTPUT, _MOST_MESSAGE = 2**24, 4000
# As gcc and clang word it. Both then quote the line, where a library's header would be in <>.
_MISSING_HEADER = re.compile(r'(?:No such file|file not found).*\n.*#\s*include\s*"([^"\n]+)"')
_USUAL_RUNNER = re.compile(rb"#! ?(/usr(/local)?)?/bin/(env +)?(python3?|node(js)?)\s*")
# macOS has a command for each of these tools that only says to install it.
_PLACEHOLDERS = {
    r"xcode-select: \w+: no developer tools|xcrun: error: invalid active developer path": (
        "Apple's command line tools: run xcode-select --install"
    ),
    r"The operation .*Unable to locate a Java Runtime|No Java runtime present": (
        "a JDK, and none is installed"
    ),
}


class CompileError(Exception):
    """Its text is the compiler's message, and `cause` is one line for a headline or a remark."""

    cause = "the program does not compile"


@contextmanager
def prepared(
    words: Sequence[str], *, trusted: bool = False, calling: Calling = BY_STDIN
) -> Iterator[Program]:
    """The user's own program, which runs even where it cannot be confined."""
    if len(words) == 1 and _is_source(words[0]):
        path = Path(words[0])
        language_of(path, calling)  # Its refusal comes before any about a missing compiler.
        if not trusted and (obstacle := why_not_confined(path)):
            warn(f"{visible(path.name)} is not confined, and runs with your rights: {obstacle}")
            trusted = True
        build = partial(built, path, trusted=trusted, calling=calling)
        helpers = helpers_beside(path)
        with ExitStack() as stack:
            program = None
            # To Java, another exercise's `Queue.java` or `A.java` can look like a helper.
            if helpers and helpers[0].family == "Java":
                with suppress(CompileError):
                    program = stack.enter_context(build())
            yield program or stack.enter_context(build(helpers=helpers))
    else:
        require_script(words)
        yield Program(from_any_folder(words) if calling.files else tuple(words), calling=calling)


def language_of(source: Path, calling: Calling) -> Language:
    language = SUFFIXES[source.suffix.lower()]
    return harnesses.harnessed(language) if calling.function else language


def why_not_confined(source: Path) -> str | None:
    """A language that fails in confinement must not pass for a program's own fault."""
    language = SUFFIXES[source.suffix.lower()]
    compiler = _tool(language, language.builds[0])
    return why_nothing_is_confined() or _why_it_fails(language, compiler, trusted=False)


def built(
    path: Path,
    cancelled: Event | None = None,
    *,
    helpers: Sequence[Code] = (),
    trusted: bool = False,
    calling: Calling = BY_STDIN,
) -> AbstractContextManager[Program]:
    """Compiled once, in a scratch folder that lasts as long as the `with` does.

    Unless it is trusted, both the compiler and the program are confined.
    """
    language = language_of(path, calling)
    if calling.function and language.name == "C++":
        plain = SUFFIXES[".cpp"]
        if not _why_it_fails(_sanitized(plain), _tool(plain, plain.builds[0]), trusted=trusted):
            language = _sanitized(language)
    return _built(path, language, cancelled or Event(), helpers, trusted, calling)


def _sanitized(language: Language) -> Language:
    return language._replace(builds=tuple(f"{each} {sanitizer.FLAGS}" for each in language.builds))


@contextmanager
def _built(
    path: Path,
    language: Language,
    cancelled: Event,
    helpers: Sequence[Code] = (),
    trusted: bool = False,
    calling: Calling = BY_STDIN,
) -> Iterator[Program]:
    with TemporaryDirectory(prefix="gridwalk-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        tree = folder / "sources"
        copies = copy_program(path, helpers, tree) if helpers else {}
        source = next(iter(copies), None) or copy_source(path, folder)
        linked = _linked(copies, calling)
        for each in (source, *linked) if calling.function else ():
            harnesses.adapt(each)
        executable = folder / ("Main.exe" if sys.platform == "win32" else "Main")
        names = {"python": sys.executable, "folder": name, "source": str(source), "main": ""}
        names |= {"package": str(_PACKAGE), "program": str(executable)}
        names |= {"harnesses": str(_HARNESSES), "function": calling.function}
        names |= {"arguments": str(calling.arguments), "in_place": str(int(calling.in_place))}
        names["types"] = harnesses.cpp_types(calling.types)
        shown = {str(copy): each.name for copy, each in copies.items()}
        shown_as = (*shown.items(),) or ((str(source), path.name), (source.name, path.name))
        shown_as += ((f"{source.parent}{os.sep}", ""),)
        readable = None if trusted else (*_installation(language), name)
        compiler = Program((), name, (*shown_as, *harnesses.SHOWN_AS), readable)
        try:
            more = [*map(str, linked)]
            for copy, crate in ((at, each.crate) for at, each in copies.items() if each.crate):
                library = {"source": str(copy), "program": str(folder / f"lib{crate}.rlib")}
                flags = ["--crate-type=lib", f"--crate-name={crate}"]
                _compile(language, names | library, flags, compiler, cancelled)
                more += ["--extern", f"{crate}={library['program']}"]
            _compile(language, names, more, compiler, cancelled)
        except CompileError as error:
            if header := _MISSING_HEADER.search(str(error)):
                error.cause = f"it includes {header[1]}, which is not among its own files"
            elif is_misread(path):
                error.cause = "it does not compile, and the file is not UTF-8: save it as UTF-8"
            raise
        if language.run == "{program}":
            executable.chmod(0o700)  # A confined linker may not.
            if sys.platform == "win32":
                reserve_deep_stack(executable)
        if "{main}" in language.run:
            names["main"] = main_class(folder, source) or ""
            if not names["main"]:
                raise InputError(placed("no class has `static void main(String[])`", path.name))
        command = _command(language, language.run, names)
        is_sanitized = sanitizer.FLAGS in language.builds[0]
        others = tuple(visible(each.name) for each in helpers)
        program = Program(command, None, shown_as, readable, calling, is_sanitized, others)
        if helpers and language.name == "Python":
            program = _importing(program, copies, tree)
        if calling.function:
            _require_function(program, cancelled)
        yield program


def _linked(copies: dict[Path, Code], calling: Calling) -> list[Path]:
    """The helpers that a compiler must be given. C++'s harness can be in only one file."""
    families = ("Java",) if calling.function else ("Java", "C")
    included = {name for each in copies.values() for name in each.includes}
    return [
        copy
        for copy, each in [*copies.items()][1:]
        if each.family in families and not each.is_header and not each.offers & included
    ]


def _importing(program: Program, copies: dict[Path, Code], tree: Path) -> Program:
    """Its author may have run it from any folder above it, or with `-m`."""
    source, first = next(iter(copies.items()))
    path = [each for each in source.parents if each.is_relative_to(tree)]
    path += [each for copy in copies for each in copy.parents if each.name == "src"]
    if re.search(r"\bfrom\s+\.", first.bare) and not program.has_harness:
        module = ".".join(source.relative_to(tree).with_suffix("").parts)
        program = program._replace(command=(program.command[0], "-m", module))
    return program._replace(import_path=tuple(map(str, dict.fromkeys(path))))


def _require_function(program: Program, cancelled: Event) -> None:
    """Any other failure will show again on the first case."""
    run = ProcessRunner(program, _PROBE_LIMITS).run("", _MOST_COMPILER_OUTPUT, cancelled)
    if run and run.status == harnesses.UNFIT:
        name, count = program.calling.function, counted(program.calling.arguments, "argument")
        owner = "the function " if program.runtime == "node" else "Solution."
        error = CompileError(f"The judge calls {owner}{name} with {count}.")
        error.cause = run.stderr.strip().rpartition("\n")[2]
        raise error


def _is_source(word: str) -> bool:
    """Some disks call every file executable, so a script counts only if it needs another runner."""
    is_a_whole_command = " " in word and not Path(word).exists()
    if Path(word).suffix.lower() not in SUFFIXES or is_a_whole_command:
        return False
    if sys.platform != "win32" and (executable := shutil.which(word)):
        with Path(executable).open("rb") as file:
            first = file.readline(200)
        if first.startswith((b"#!", b"\x7fELF")) and not _USUAL_RUNNER.fullmatch(first):
            warn(f"{visible(Path(word).name)} is executable, so it runs as it is, and not confined")
            return False
    return True


@cache
def _why_it_fails(language: Language, compiler: str, *, trusted: bool) -> str | None:
    with TemporaryDirectory() as folder:
        empty = Path(folder, f"empty{language.suffixes.split()[0]}")
        empty.write_text(language.empty_program)
        try:
            with _built(empty, language, Event(), trusted=trusted) as program:
                run = ProcessRunner(program, _COMPILER_LIMITS).run(
                    "", _MOST_COMPILER_OUTPUT, Event()
                )
            if not (run and run.verdict):
                return None
            said = run.stderr.strip() or run.cause
        except MissingTool:
            raise
        except (CompileError, InputError) as error:
            said = str(error)
    return visible(f"{compiler} does not work in confinement ({said.partition(chr(10))[0]})")


def _installation(language: Language) -> tuple[str, ...]:
    names = f"{language.builds[0].split()[0]} {language.helpers}".replace("|", " ").split()
    tools = filter(None, [_tool(language, language.builds[0]), *map(shutil.which, names)])
    ours = _PACKAGE / "include", _PACKAGE / "like_a_judge.cjs", _HARNESSES
    return *readable_for(tools), *map(str, ours)


def _compile(
    language: Language, names: dict[str, str], more: list[str], compiler: Program, cancelled: Event
) -> None:
    """`more` are the words that follow the source file's name."""
    messages: list[str] = []
    for build in language.builds:
        command = list(_command(language, build, names))
        after = command.index(names["source"]) + 1
        command[after:after] = more
        runner = ProcessRunner(
            compiler._replace(command=tuple(command)), _COMPILER_LIMITS, is_compiler=True
        )
        run = runner.run("", _MOST_COMPILER_OUTPUT, cancelled)
        if run is None:
            raise CompileError("The build was stopped.")
        if not run.verdict:
            return
        if run.verdict != "RE":
            raise CompileError(f"The compiler was stopped: {run.cause}.")
        for sign, tool in _PLACEHOLDERS.items():
            if re.match(sign, run.stderr, re.IGNORECASE):
                raise MissingTool(f"{language.name} needs {tool}")
        if found := re.search("sorry, unimplemented: (.*)", run.stderr):
            raise MissingTool(
                f"this compiler cannot build the program, but the judge's may: {found[1]}"
            )
        message = (run.stdout + run.stderr).strip()
        if not messages or not re.search(r"error.*(-std=|--edition)", message.partition("\n")[0]):
            messages.append(message)
    # The standard that its author wrote for is the one with the fewest complaints.
    raise CompileError(min(messages, key=lambda each: each.count("error"))[:_MOST_MESSAGE])


def _command(language: Language, template: str, names: dict[str, str]) -> tuple[str, ...]:
    first, *rest = (word.format(**names) for word in template.split())
    return first if template.startswith("{") else _tool(language, template), *rest


def _tool(language: Language, template: str) -> str:
    """The installed program that a command starts with."""
    if template.startswith("{python}"):
        return sys.executable
    tools, compiler = template.split()[0].split("|"), language.builds[0].split()[0]
    if found := next(filter(None, (located(tool, compiler) for tool in tools)), None):
        return found
    raise MissingTool(f"{language.name} needs {tools[0]}, which is not on the PATH")
